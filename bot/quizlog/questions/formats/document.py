"""A file's bytes as lines of text, whatever its encoding and line endings."""

import codecs
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from quizlog.questions.formats import limits
from quizlog.questions.formats.records import FileRefused, quote
from quizlog_config.text_decoding import Decoded, EncodingError, decode_file

_CHUNK_BYTES = limits.MIB
_SAMPLE_WINDOWS = 8
_SAMPLE_WINDOW_BYTES = 16 * 1024
_STRAY_NULS = 8
_EXAMPLE_BYTES = 30
_FENCE = re.compile(rb"```\w*(?=\n)")
_WORKBOOK = b"PK\x03\x04"
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Office file; save it as XLSX or CSV",
    b"{\\rtf": "is rich text; save it as plain text",
    b"%PDF-": "is a PDF file",
    b"\x1f\x8b": "is compressed; unpack it first",
    b"SQLite format 3": "is an SQLite database; export its questions as CSV",
}


class Document:
    """A file's content, kept as UTF-8: as a `str`, one wide character would quadruple its size."""

    def __init__(self, raw: bytes, encoding: str | None = None) -> None:
        self.is_workbook = raw.startswith(_WORKBOOK)
        self.raw, self._assumed_at = (
            Decoded(raw) if self.is_workbook else _normalised(raw, encoding)
        )

    @classmethod
    def load(cls, path: Path, encoding: str | None = None, most_bytes: int = 0) -> "Document":
        most_bytes = most_bytes or limits.FILE_BYTES
        too_large = FileRefused(f"is larger than the limit of {most_bytes // limits.MIB} MiB")
        try:
            if path.stat().st_size > most_bytes:
                raise too_large
            with path.open("rb") as file:
                raw = file.read(most_bytes + 1)  # A pipe does not tell its size.
        except OSError as error:
            raise FileRefused(f"cannot be read: {error.strerror}") from error
        if len(raw) > most_bytes:
            raise too_large
        return cls(raw, encoding)

    def encoding_note(self, option: str) -> tuple[int, str] | None:
        """For a file that is not Unicode and names no encoding: a line, and how it was read."""
        if (at := self._assumed_at) is None:
            return None
        start = max(self.raw.rfind(b"\n", 0, at) + 1, at - _EXAMPLE_BYTES)
        example = self.raw[start : at + _EXAMPLE_BYTES].partition(b"\n")[0].decode(errors="ignore")
        return self.raw.count(b"\n", 0, at) + 1, (
            f"not Unicode, so read as Windows-1252: {quote(example)};"
            f" if that is wrong, name the encoding with {option}"
        )

    @cached_property
    def line_count(self) -> int:
        return self.raw.count(b"\n") + 1

    def text(self) -> str:
        return self.raw.decode()

    def lines(self) -> Iterator[tuple[int, str]]:
        """Every line with its number, blank ones included."""
        start, number = 0, 1
        while start < len(self.raw):
            end = self.raw.find(b"\n", start + _CHUNK_BYTES)
            end = len(self.raw) if end < 0 else end
            chunk = self.raw[start:end]
            _refuse_long_lines(chunk, number)
            lines = chunk.decode().split("\n")
            yield from enumerate(lines, number)
            start, number = end + 1, number + len(lines)

    def filled_lines(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, trimmed."""
        return ((number, text) for number, line in self.lines() if (text := line.strip()))

    @cached_property
    def sample(self) -> list[str]:
        """Filled lines from all over the file, since one stretch of a sorted bank is all alike."""
        if len(self.raw) <= _SAMPLE_WINDOWS * _SAMPLE_WINDOW_BYTES:
            windows = [self.raw]
        else:
            step = len(self.raw) // _SAMPLE_WINDOWS
            windows = [self._window(index * step) for index in range(_SAMPLE_WINDOWS)]
        lines = b"\n".join(windows).decode(errors="ignore").split("\n")
        return [text for line in lines if (text := line.strip())]

    def _window(self, start: int) -> bytes:
        window = self.raw[start : start + _SAMPLE_WINDOW_BYTES]
        whole_lines = window.partition(b"\n")[2] if start else window
        return whole_lines.rpartition(b"\n")[0] or whole_lines


def _normalised(raw: bytes, encoding: str | None) -> Decoded:
    """UTF-8 with line feeds alone and no byte order mark."""
    for start, cause in _FOREIGN.items():
        if raw.startswith(start):
            raise FileRefused(cause)
    try:
        raw, assumed_at = decode_file(raw, encoding)
    except EncodingError as error:
        raise FileRefused(str(error)) from error
    if assumed_at:
        assumed_at = len(_tidied(raw[:assumed_at]))
    # DOS editors end a file with Ctrl-Z.
    raw = _unfenced(_tidied(raw).rstrip(b"\x1a\x00"))
    if raw.count(b"\x00") > _STRAY_NULS:
        line = raw.count(b"\n", 0, raw.index(b"\x00")) + 1
        raise FileRefused("is not text, or turns into UTF-16 here; save it as UTF-8", line)
    if not re.search(rb"\S", raw):
        raise FileRefused("is empty")
    return Decoded(raw, assumed_at)


def _tidied(raw: bytes) -> bytes:
    # Joining files leaves marks in the middle.
    raw = raw.replace(codecs.BOM_UTF8, b"")
    if b"\r" in raw:
        raw = raw.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return raw


def _unfenced(raw: bytes) -> bytes:
    """Without the Markdown fence of text copied from a chat. Spaces keep every position."""
    opening = _FENCE.match(raw)
    if not opening or not (raw := raw.rstrip()).endswith(b"\n```"):
        return raw
    return b" " * opening.end() + raw[opening.end() :].removesuffix(b"```")


def _refuse_long_lines(chunk: bytes, first_number: int) -> None:
    start = 0
    while len(chunk) - start > limits.LINE_BYTES:
        last_break = chunk.rfind(b"\n", start, start + limits.LINE_BYTES + 1)
        if last_break < 0:
            raise FileRefused(
                f"the line is longer than the limit of {limits.LINE_BYTES // 1024} KiB",
                first_number + chunk.count(b"\n", 0, start),
            )
        start = last_break + 1
