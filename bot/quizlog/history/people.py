"""Players by name."""

import unicodedata
from typing import NamedTuple

from quizlog.games.events import PlayerId
from quizlog.text import without_case_or_accents
from quizlog_storage.reader import Reader

ANONYMOUS = "anonymous"

_RFC_1459 = str.maketrans("[]\\^", "{}|~")


class Player(NamedTuple):
    id: PlayerId
    network: str
    name: str
    # `account:NAME` or `nick:NAME`; None for someone known within one match only, or forgotten.
    identity: str | None
    # Whom they count as in standings: themselves, unless merged.
    counts_as: PlayerId


def name_key(name: str) -> str:
    """Names that differ only in case or accents are one name."""
    return without_case_or_accents(name)


def loosely(identity: str) -> str:
    """As the most forgiving server folds it, for when the server's own mapping is not known."""
    return unicodedata.normalize("NFKC", identity).lower().translate(_RFC_1459)


def stored_name(reader: Reader, player: str) -> str:
    return str(reader.value("SELECT name FROM players WHERE id = ?", [player]) or ANONYMOUS)


def chosen_name(reader: Reader, player: str) -> str | None:
    chosen: str | None = reader.value(
        "SELECT name FROM players WHERE id = ? AND name_chosen", [player]
    )
    return chosen


def called(reader: Reader, name: str, network: str | None = None) -> list[Player]:
    """All who are shown under this name or have it as their nick or account; accounts first.

    `account:NAME`, `nick:NAME` and a player's id single one out.
    """
    lower = name.lower()
    rows = reader.query(
        "SELECT id, network, name, identity, coalesce(same_as, id) FROM players"
        " WHERE (name_key = ?1 OR id = ?2 OR identity IN"
        " (?2, 'account:' || ?2, 'nick:' || ?2, ?4, 'account:' || ?4, 'nick:' || ?4))"
        " AND (?3 IS NULL OR network = ?3 COLLATE NOCASE)"
        " ORDER BY name_key IS NOT ?1, NOT name_chosen, identity IS NULL, identity, id",
        [name_key(name), lower, network, loosely(name)],
    )
    return [
        Player(PlayerId(id_), net, shown or ANONYMOUS, identity, PlayerId(counts_as))
        for id_, net, shown, identity, counts_as in rows
    ]
