"""Reads a TOML file as editors save it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from quizlog_config.checking import Mistake
from quizlog_config.text_decoding import Decoded, decode_file

_LARGEST_BYTES = 4 * 2**20
# Strings and comments come first, so that nothing in them is corrected.
_SLIP = re.compile(
    r"""
      "{3} (?: \\. | [^\\] )*? (?: "{3,5} | \Z ) | " (?: \\. | [^\\"\n] )* "?
    | '{3} .*? (?: '{3,5} | \Z ) | ' [^'\n]* '?
    | \# [^\n]*
    | (?P<slip> = [^\S\n]* (?: True | TRUE | False | FALSE ) \b | \xa0 [^\S\n]* )
    """,
    re.VERBOSE | re.DOTALL,
)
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
    return parse(read_file(path).utf8.decode())


def read_file(path: Path) -> Decoded:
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
    try:
        return tomllib.loads(_SLIP.sub(_mended, re.sub(r"\r\n?", "\n", text)))
    except tomllib.TOMLDecodeError as error:
        advice = [f"; {fix}" for start, fix in _ADVICE.items() if start in str(error)]
        raise Mistake((), f"not valid TOML: {error}{''.join(advice)}") from None
    except RecursionError:
        raise Mistake((), "not valid TOML: nested too deeply") from None


def _mended(found: re.Match[str]) -> str:
    """TOML allows neither `True` nor a no-break space, as pasted from a web page."""
    return re.sub(r"\s", " ", found[0]).lower() if found["slip"] else found[0]
