"""Reads a TOML file as editors save it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from quizlog_config.checking import Mistake
from quizlog_config.decoding import Decoded, decode_file

_LARGEST_BYTES = 4 * 2**20
_CAPITALISED_BOOLEAN = re.compile(r"(True|TRUE|False|FALSE)\b")
_POSITION = re.compile(r"at line (\d+), column (\d+)")
_ADVICE = {
    "Invalid value": 'text and #channels need straight quotes, as in nick = "quiz";'
    " a switch is true or false",
    "Invalid statement": "a line is key = value, a [table] or a # comment",
    "Expected '='": "write key = value",
    "Unescaped": "put a path with backslashes in single quotes",
    "Cannot overwrite": "this key is given twice",
    "Cannot declare": "this table is given twice",
    "Invalid initial character for a key": 'a channel needs quotes, as in overrides."#quiz"',
}


def read_document(path: Path) -> dict[str, Any]:
    return parse(read_text(path).text)


def read_text(path: Path) -> Decoded:
    try:
        with path.open("rb") as file:
            raw = file.read(_LARGEST_BYTES + 1)
    except FileNotFoundError:
        raise Mistake((), "no such file; `quizlog init` writes one") from None
    except OSError as error:
        raise Mistake((), f"cannot be read: {error.strerror}") from None
    if len(raw) > _LARGEST_BYTES:
        raise Mistake((), "larger than 4 MiB, so it cannot be a config file")
    return decode_file(raw)


def parse(text: str) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", text)
    while True:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            mended = _mend(text, str(error))
            if mended == text:
                advice = [f"; {fix}" for start, fix in _ADVICE.items() if start in str(error)]
                raise Mistake((), f"not valid TOML: {error}{''.join(advice)}") from None
            text = mended
        except RecursionError:
            raise Mistake((), "not valid TOML: nested too deeply") from None


def _mend(text: str, error: str) -> str:
    """Mend `True`, or a no-break space pasted from a web page.

    Only where the parser stopped at it, so that no quoted text is touched.
    """
    position = _POSITION.search(error)
    if not position:
        return text
    lines = text.split("\n")
    row, column = int(position[1]) - 1, int(position[2]) - 1
    before, rest = lines[row][:column], lines[row][column:]
    if rest.startswith("\N{NO-BREAK SPACE}"):
        lines[row] = f"{before} {rest.lstrip()}"
    elif found := _CAPITALISED_BOOLEAN.match(rest):
        lines[row] = before + found[0].lower() + rest[found.end() :]
    return "\n".join(lines)
