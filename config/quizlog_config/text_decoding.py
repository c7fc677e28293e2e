"""The one place where bytes become text: files, IRC lines, standard input and arguments."""

import codecs
import json
import re
from io import BytesIO
from typing import NamedTuple

_STRETCH = re.compile(rb"[\x00-\x7f]+|[\x80-\xff]+")


class EncodingError(Exception):
    """The named encoding is unknown, or the bytes are not in it."""


class Decoded(NamedTuple):
    """A file in UTF-8, and whether it was not Unicode, so that Windows-1252 was assumed."""

    utf8: bytes
    assumed: bool = False


def decode(raw: bytes) -> str:
    """A line in UTF-8, Windows-1252 or both. Never fails."""
    # Most lines are ASCII, and ftfy is slow to import.
    if raw.isascii():
        return raw.decode()
    text, is_utf8 = _guess(raw)
    if is_utf8:
        return text
    # Old banks and IRC mix both in one line, and ftfy picks one for all that it is given.
    parts = _STRETCH.findall(raw)
    return "".join(part.decode() if part.isascii() else _guess(part)[0] for part in parts)


def decode_argument(argument: str) -> str:
    """Python leaves surrogates in a command-line argument where its bytes are not UTF-8."""
    return decode(argument.encode(errors="surrogateescape"))


def decode_file(raw: bytes, encoding: str | None = None) -> Decoded:
    """With no encoding named: UTF-8, UTF-16, UTF-32 or Windows-1252. Never fails then."""
    if encoding is not None:
        return Decoded(_decode_named(raw, encoding).removeprefix("\ufeff").encode(errors="replace"))
    # ftfy knows neither UTF-32 nor UTF-16 without a byte order mark.
    if not (wide := json.detect_encoding(raw)).startswith("utf-8"):
        return Decoded(raw.decode(wide, "replace").encode())
    raw = raw.removeprefix(codecs.BOM_UTF8)
    # Line by line, and with no copy of a UTF-8 file, to spare memory on large banks.
    if all(line.isascii() or decode(line).encode() == line for line in BytesIO(raw)):
        return Decoded(raw)
    return Decoded(b"".join(decode(line).encode() for line in BytesIO(raw)), assumed=True)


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
    if not (is_unicode or raw.isascii()) and _guess(raw)[1]:
        raise EncodingError(f"is UTF-8, not {encoding}; name no encoding for it")
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        byte = error.object[error.start]
        raise EncodingError(f"is not {encoding}: line {line} has the byte 0x{byte:02X}") from None


def _guess(raw: bytes) -> tuple[str, bool]:
    """The text, and whether it was UTF-8."""
    import ftfy

    # Without the spaces, ftfy takes a leading "ÿþ" for UTF-16, and a final "À\n" for NUL.
    text, encoding = ftfy.guess_bytes(b" %b " % raw)
    return text[1:-1], encoding.startswith("utf-8")
