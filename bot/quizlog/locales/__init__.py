"""The gettext catalogues: the shared one here, and each game's in its folder.

English is the source language and needs none.
"""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

_HERE = Path(__file__).parent


def phrase(message: str) -> str:
    """Marks a line for the catalogues, where it is translated later."""
    return message


def catalogues(language: str) -> list[Path]:
    name = f"{language}.po"
    return [*_HERE.glob(name), *sorted(_HERE.parent.glob(f"games/*/{name}"))]


@cache
def translations(language: str) -> NullTranslations:
    """Compiled when first used, so that no build step can leave a catalogue stale."""
    chain = NullTranslations()
    for path in catalogues(language):
        chain.add_fallback(_compiled(path))
    return chain


def _compiled(path: Path) -> GNUTranslations:
    import polib

    return GNUTranslations(BytesIO(polib.pofile(str(path), encoding="utf-8").to_binary()))
