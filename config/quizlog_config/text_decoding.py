"""The one place where bytes become text: files, IRC lines, standard input and arguments."""

import codecs
import json
from collections.abc import Iterator
from typing import NamedTuple

_MIXED = "quizlog-windows-1252"
# Windows-1252 leaves five bytes undefined; like browsers, read those as Latin-1.
_WINDOWS_1252 = [bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)]
_CHUNK_BYTES = 2**20


class EncodingError(Exception):
    """The named encoding is unknown, or the bytes are not in it."""


class Decoded(NamedTuple):
    """A file in UTF-8, and where in that Windows-1252 was first assumed, if anywhere."""

    utf8: bytes
    assumed_at: int | None = None

    @property
    def assumed(self) -> bool:
        return self.assumed_at is not None


def _read_as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return _WINDOWS_1252[error.object[error.start]], error.start + 1


# Old banks and IRC mix both even in one word, and detectors pick one for all that they are given.
codecs.register_error(_MIXED, _read_as_windows_1252)


def decode(raw: bytes) -> str:
    """UTF-8, and each byte that is not UTF-8 as Windows-1252. Never fails."""
    return raw.decode("utf-8", _MIXED)


def decode_argument(argument: str) -> str:
    """Python leaves surrogates in a command-line argument where its bytes are not UTF-8."""
    return decode(argument.encode(errors="surrogateescape"))


def decode_file(raw: bytes, encoding: str | None = None) -> Decoded:
    """With no encoding named: UTF-8, UTF-16, UTF-32 or Windows-1252. Never fails then."""
    if encoding is not None:
        return Decoded(_decode_named(raw, encoding).removeprefix("\ufeff").encode(errors="replace"))
    if wide := _wide_encoding(raw):
        return Decoded(raw.decode(wide, "replace").encode())
    raw = raw.removeprefix(codecs.BOM_UTF8)
    if (stray := _first_stray_byte(raw)) is None:
        return Decoded(raw)
    return Decoded(b"".join(map(str.encode, _in_chunks(raw, _MIXED))), stray)


def check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        advice = 'use a name such as "cp1250", "koi8-r" or "utf-8"'
        raise EncodingError(f'unknown encoding "{name}"; {advice}') from None


def _decode_named(raw: bytes, encoding: str) -> str:
    check_encoding(encoding)
    # A code page takes nearly any bytes, so it would garble UTF-8 without an error.
    is_unicode = codecs.lookup(encoding).name.startswith("utf")
    if not (is_unicode or raw.isascii()) and _first_stray_byte(raw) is None:
        raise EncodingError(f"is UTF-8, not {encoding}; name no encoding for it")
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        byte = error.object[error.start]
        raise EncodingError(f"is not {encoding}: line {line} has the byte 0x{byte:02X}") from None


def _wide_encoding(raw: bytes) -> str | None:
    # These two names mean a byte order mark. Without one, `json` goes by the first character only.
    if (marked := json.detect_encoding(raw)) in ("utf-16", "utf-32"):
        return marked
    # UTF-16 shows in the zero half of each space, digit and Latin letter.
    head = raw[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) * 8 > len(head) and min(even, odd) * 10 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _first_stray_byte(raw: bytes) -> int | None:
    """Where the bytes stop being UTF-8."""
    valid = 0
    try:
        for text in _in_chunks(raw, "strict"):
            valid += len(text.encode())
    except UnicodeDecodeError as error:
        return valid + error.start
    return None


def _in_chunks(raw: bytes, errors: str) -> Iterator[str]:
    """As one `str`, a large bank could take four times its size."""
    chunks = (raw[at : at + _CHUNK_BYTES] for at in range(0, len(raw), _CHUNK_BYTES))
    return codecs.iterdecode(chunks, "utf-8", errors)
