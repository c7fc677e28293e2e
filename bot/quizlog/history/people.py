"""Players by name."""

import json
from collections.abc import Collection
from typing import NamedTuple

from quizlog.eventlog.name_keys import loosely, name_key
from quizlog.games.engine.events import PlayerId
from quizlog.text import without_invisible
from quizlog_storage.reader import Reader

ANONYMOUS = "anonymous"


class Player(NamedTuple):
    """A player as the table `players` stores them."""

    id: PlayerId
    network: str
    name: str
    # `account:NAME` or `nick:NAME`; None for someone known within one match only, or forgotten.
    identity: str | None
    # Whom they count as in standings: themselves, unless merged.
    counts_as: PlayerId


def stored_name(reader: Reader, player: str, otherwise: str | None = None) -> str:
    stored = reader.value("SELECT name FROM players WHERE id = ?", [player])
    return str(stored or otherwise or ANONYMOUS)


def network_of(reader: Reader, player: str) -> str | None:
    network: str | None = reader.value("SELECT network FROM players WHERE id = ?", [player])
    return network


def chosen_name(reader: Reader, player: str) -> str | None:
    chosen: str | None = reader.value(
        "SELECT name FROM players WHERE id = ? AND name_chosen", [player]
    )
    return chosen


def called(reader: Reader, name: str, network: str | None = None) -> list[Player]:
    """All who are shown under this name or have it as their nick or account; accounts first.

    `account:NAME`, `nick:NAME` and a player's id single one out.
    """
    name = without_invisible(name)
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


def meant(reader: Reader, name: str, network: str | None = None) -> list[Player]:
    """Like `called`, but an id means its player alone, even if another has taken it as a nick."""
    found = called(reader, name, network)
    return [each for each in found if each.id == name.lower()] or found


def by_identity(reader: Reader, network: str, identity: str) -> PlayerId | None:
    sql = "SELECT id FROM players WHERE network = ? AND identity = ?"
    found = reader.value(sql, [network, identity])
    # An import cannot know the server's case mapping, and stores the loosest.
    if not found and (loose := loosely(identity)) != identity:
        never_played = "NOT EXISTS (SELECT 1 FROM appearances WHERE player = id)"
        found = reader.value(f"{sql} AND {never_played}", [network, loose])
    return PlayerId(found) if found else None


def by_identities(reader: Reader, network: str, identities: Collection[str]) -> dict[str, PlayerId]:
    """The player of each identity that is stored in just this spelling."""
    found = reader.query(
        "SELECT identity, id FROM players"
        " WHERE network = ? AND identity IN (SELECT value FROM json_each(?))",
        [network, json.dumps(list(identities))],
    )
    return {identity: PlayerId(player) for identity, player in found}


def merged_into(reader: Reader, player: PlayerId) -> PlayerId | None:
    same_as = reader.value("SELECT same_as FROM players WHERE id = ?", [player])
    return PlayerId(same_as) if same_as else None


def counted_as_one(reader: Reader, player: PlayerId) -> tuple[PlayerId, ...]:
    """The player, and then all who are merged with them."""
    others = reader.query(
        "WITH root AS (SELECT coalesce(same_as, id) FROM players WHERE id = ?1)"
        " SELECT id FROM players WHERE (id IN root OR same_as IN root) AND id != ?1 ORDER BY id",
        [player],
    )
    return player, *(PlayerId(each) for (each,) in others)


def identities(reader: Reader, players: Collection[str]) -> list[tuple[str, str]]:
    """Each player with their identity, for those who have one."""
    sql = "SELECT id, identity FROM players WHERE id IN (SELECT value FROM json_each(?))"
    found = reader.query(sql, [json.dumps(list(players))]) if players else ()
    return [(player, identity) for player, identity in found if identity]
