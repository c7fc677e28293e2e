"""Each stream is a SHA-256 chain; docs/reference/log.md has the recipe for other programs."""

import os
from collections.abc import Callable, Sequence
from hashlib import sha256

from quizlog_storage.records import Blob, Entry, Row

# The position and hash of a chain's last row.
Head = tuple[int, Blob]
START: Head = 0, b""

_SALT_BYTES = 16
# Forging a history that ends in a given seal takes about 2**64 hashes.
_SEAL_BYTES = 8


def link(
    entries: Sequence[Entry], last_seq: int, heads: dict[str, Head], look_up: Callable[[str], Head]
) -> list[Row]:
    """Make the rows that follow `last_seq`, and move the heads on. Missing ones are looked up."""
    # Drawn together, since each system call releases the GIL to another thread.
    salts, used = bytearray(os.urandom(_SALT_BYTES * len(entries))), 0
    rows = []
    for seq, entry in enumerate(entries, last_seq + 1):
        salt = digest = None
        if entry.personal is not None:
            # The salt is erased with the text, so the digest that stays cannot confirm a guess.
            salt, used = salts[used : used + _SALT_BYTES], used + _SALT_BYTES
            digest = bytearray(personal_digest(salt, entry.personal))
        position, previous = heads.get(entry.match) or look_up(entry.match)
        row = Row(
            seq, entry.match, position + 1, entry.at, entry.elapsed, entry.type, entry.version,
            entry.data, entry.subject, entry.personal, salt, digest, b"",
        )  # fmt: skip
        hashed = row_hash(row, previous)
        heads[entry.match], row.hash = (row.position, hashed), bytearray(hashed)
        rows.append(row)
    return rows


def personal_digest(salt: Blob, personal: str) -> bytes:
    return sha256(salt + personal.encode()).digest()


def row_hash(row: Row, previous: Blob) -> bytes:
    digest = row.personal_digest.hex() if row.personal_digest else ""
    body = (
        f"{row.seq!s}\n{row.match}\n{row.position!s}\n{row.at!s}\n{row.elapsed!s}\n{row.type}\n"
        f"{row.version!s}\n{row.subject or ''}\n{digest}\n{row.data}"
    )
    return sha256(previous + body.encode()).digest()


def seal(row: Row) -> str:
    """The short form of a chain's hash that players are given."""
    return row.hash[:_SEAL_BYTES].hex()
