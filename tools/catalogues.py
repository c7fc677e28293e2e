#!/usr/bin/env python3
"""Brings the gettext catalogues in step with the source: `make catalogues`.

New lines are added untranslated at the end, and those no longer said are dropped.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, pofile

PACKAGE = Path(__file__).resolve().parents[1] / "bot" / "quizlog"
LANGUAGES = ("de", "it")

Source = str | tuple[str, str]

_SPEAKING_PACKAGES = ("channels", "matches", "moderation", "commands", "runtime")
_SPEAKING = (
    "games/**/*.py",
    *(f"{part}/**/*.py" for part in _SPEAKING_PACKAGES),
    "history/flags/evidence.py",
    "questions/reasons.py",
    "web/scoreboard.py",
    "../../config/quizlog_config/channel_settings.py",
)
_KEYWORDS = {"text", "phrase", "Refusal", "Refused", "RulingRefused", "About", "plural"}
# What `!help` says of a command.
_ARGUMENTS = {"summary", "usage"}
_HEADER = (
    'msgid ""\nmsgstr ""\n"Language: {}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'
    '"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
)


def sources() -> dict[Path, list[Source]]:
    """For each catalogue's folder, its lines. One that several folders say is a shared line."""
    said_in: dict[Source, set[Path]] = defaultdict(set)
    for path in sorted(path for part in _SPEAKING for path in PACKAGE.glob(part)):
        is_a_games = path.parent.parent == PACKAGE / "games" and path.parent.name != "engine"
        for source in _said_in(path):
            said_in[source].add(path.parent if is_a_games else PACKAGE / "locales")
    by_folder: dict[Path, list[Source]] = defaultdict(list)
    for source, folders in said_in.items():
        by_folder[folders.pop() if len(folders) == 1 else PACKAGE / "locales"].append(source)
    return by_folder


def _said_in(path: Path) -> Iterator[Source]:
    """Babel's own extractor misses the calls inside f-strings."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = ast.unparse(call.func).rpartition(".")[2]
        texts = [str(each.value) for each in call.args[:2] if isinstance(each, ast.Constant)]
        if name in _KEYWORDS and texts:
            yield (texts[0], texts[1]) if name == "plural" else texts[0]
        named = [each.value for each in call.keywords if each.arg in _ARGUMENTS]
        for each in [*named, *(call.args[2:] if name == "GameCommand" else ())]:
            if isinstance(each, ast.Constant) and each.value:
                yield str(each.value)


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file)


def update(language: str) -> None:
    known = {
        message.id: message.string
        for path in PACKAGE.rglob(f"{language}.po")
        for message in read(path)
    }
    # Lines keep their places, so that moving code changes no catalogue.
    places = {line: place for place, line in enumerate(known)}
    for folder, lines in sources().items():
        catalogue = Catalog()
        for line in sorted(lines, key=lambda line: places.get(line, len(places))):
            catalogue.add(line, known.get(line)).flags.clear()
        with (folder / f"{language}.po").open("wb") as file:
            # Babel's own header holds dates, which would change with every run.
            file.write(_HEADER.format(language).encode())
            pofile.write_po(file, catalogue, width=0, omit_header=True, no_location=True)


if __name__ == "__main__":
    for each in LANGUAGES:
        update(each)
