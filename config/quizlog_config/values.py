"""Kinds of value that settings, the games' included, are made of."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple

import msgspec

from quizlog_config.text_decoding import check_encoding

STARTER = "starter:"

Seconds = Annotated[float, msgspec.Meta(gt=0, le=86_400)]
Pause = Annotated[float, msgspec.Meta(ge=0, le=86_400)]
Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]
Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]
Who = Literal["anyone", "voiced", "ops"]
Judging = Literal["lenient", "strict"]


def shaped(pattern: str, description: str) -> msgspec.Meta:
    """Text must match the pattern. An error message says that `description` was expected."""
    return msgspec.Meta(pattern=rf"\A(?:{pattern})\Z", description=description)


Credit = Annotated[str, shaped(r"[^\x00-\x1f]{1,200}", "one line of up to 200 characters")]


class About(NamedTuple):
    """What the manual says of a setting. `!settings` says it of a channel's, in translation."""

    meaning: str
    # Examples, where the type does not say what it takes.
    takes: str = ""
    # The range that owners may choose from, where the whole would trouble other channels.
    owners: tuple[int, int] | None = None


class Section(msgspec.Struct, frozen=True, kw_only=True):
    """A table of the config file."""

    # The settings that are lists of sources. One that is left out means the file named here, if
    # it lies beside the config, and otherwise the starter bank.
    BANKS: ClassVar[Mapping[str, str | None]] = {}
    # The key that a bare value stands for, where one may be given in place of the table.
    SHORT: ClassVar[str | None] = None
    ABOUT: ClassVar[Mapping[str, About]] = {}


class Source(Section, frozen=True):
    """Where questions come from: a file, a folder, a glob or `starter:LANGUAGE`."""

    SHORT: ClassVar[str | None] = "path"

    path: str
    format: str | None = None
    encoding: str | None = None
    credit: Credit | None = None

    ABOUT: ClassVar[Mapping[str, About]] = {
        "path": About("A file, a folder, a glob, or a starter bank such as `starter:en`."),
        "format": About("The files' format. Left out, their content decides."),
        "encoding": About(
            "The files' encoding. Left out, it is Unicode, or else Windows-1252.", "cp1250"
        ),
        "credit": About("What `!about` says of these questions, in up to 200 characters."),
    }

    def __post_init__(self) -> None:
        if self.encoding is not None:
            check_encoding(self.encoding)
