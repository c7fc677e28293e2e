"""Finds all that a log holds of one person, so that it can be erased."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from quizlog.eventlog.codec import UnreadableEvent, decoded, upcast
from quizlog.eventlog.ledger_events import NameChosen, PlayerKnown, PlayersForgotten
from quizlog.eventlog.question_events import QuestionEdited, QuestionSubmitted
from quizlog.eventlog.stored_fields import upcast_events
from quizlog.eventlog.streams import LEDGER, is_match
from quizlog.games.engine.events import Attempted, PlayerId, PlayerSeen, TeamJoined
from quizlog.games.engine.ruling_events import Disputed, Reported, Ruled
from quizlog.history import people
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row

_PAGE = 50_000
# Shorter names are too often something else.
_SHORTEST_MENTION = 3
_NICK_CHARACTER = r"[\w\[\]\\`^{|}]"
# One step through the index for each stream, however many events it has.
_STREAMS = """
    WITH RECURSIVE streams (name) AS (
        SELECT min(match) FROM events
        UNION ALL SELECT (SELECT min(match) FROM events WHERE match > name) FROM streams
        WHERE name IS NOT NULL
    ) SELECT name FROM streams WHERE name IS NOT NULL"""
_TYPED = Attempted, Disputed, Reported, Ruled, TeamJoined
_TYPED_IN_MATCH = f"type IN {tuple(kind.TYPE for kind in _TYPED)}"
# These two hold another player's own name, which stays however much it resembles the erased one.
_TYPED_ELSEWHERE = f"type NOT IN {(PlayerKnown.TYPE, NameChosen.TYPE)}"


class Traces(NamedTuple):
    """What a log holds of one person."""

    players: list[PlayerId]
    names: list[str]
    # The events with a personal part of theirs, and those in which someone else typed their name.
    own: list[int]
    mentions: list[int]
    # How far the log was read.
    last_seq: int


def trace(reader: Reader, name: str, network: str) -> Traces:
    last_seq = reader.last_seq()
    players = _players(reader, name, network, last_seq)
    listed = json.dumps(players)
    own, names, of_questions = [], set(), []
    is_theirs = "subject IN (SELECT value FROM json_each(:players))"
    for columns in _scan(reader, last_seq, "* FROM events", is_theirs, players=listed):
        row = Row(*columns)
        own.append(row.seq)
        # What cannot be read is erased all the same.
        with suppress(UnreadableEvent):
            row = upcast(row)
        if row.type in (QuestionSubmitted.TYPE, QuestionEdited.TYPE):
            of_questions.append(row)
        parts = json.loads(row.personal or "{}")
        names |= {parts[key] for key in ("nick", "account", "name") if parts.get(key)}
    mentions = sorted(
        {*_mentions(reader, listed, names), *_on_submissions(reader, of_questions)} - {*own}
    )
    return Traces(players, sorted(names), own, mentions, last_seq)


def _players(reader: Reader, name: str, network: str, last_seq: int) -> list[PlayerId]:
    """Those who go by the name or were logged in under it, with all who are merged with them."""
    found = {player.id for player in people.called(reader, name, network)}
    # A nick used for part of a match names a player only if it is nobody's own.
    for key in ("account", "nick"):
        if key == "account" or not found:
            found |= _seen_as(reader, key, name.removeprefix(f"{key}:"), network, last_seq)
    rows = reader.query(
        "SELECT id FROM players WHERE coalesce(same_as, id) IN (SELECT coalesce(same_as, id)"
        " FROM players WHERE id IN (SELECT value FROM json_each(?))) ORDER BY id",
        [json.dumps(list(found))],
    )
    return [PlayerId(player) for (player,) in rows]


def _seen_as(reader: Reader, key: str, name: str, network: str, last_seq: int) -> set[PlayerId]:
    condition = (
        f"type = '{PlayerSeen.TYPE}' AND json_extract(personal, '$.{key}') = :name COLLATE NOCASE"
        " AND (SELECT network FROM players WHERE id = subject) = :network COLLATE NOCASE"
    )
    selection = f"subject FROM {upcast_events(reader)}"
    found = _scan(reader, last_seq, selection, condition, name=name, network=network)
    return {PlayerId(subject) for (subject,) in found}


def _scan(
    reader: Reader, last_seq: int, selection: str, condition: str, **values: str
) -> Iterator[tuple[Any, ...]]:
    sql = (
        f"SELECT {selection} WHERE seq > :after AND seq <= :until"
        f" AND personal IS NOT NULL AND {condition}"
    )
    for after in range(0, last_seq, _PAGE):
        yield from reader.query(
            sql, {**values, "after": after, "until": min(after + _PAGE, last_seq)}
        )


def _mentions(reader: Reader, players: str, names: set[str]) -> Iterator[int]:
    """The events in which these names were typed: in their matches, rulings and other streams."""
    words = "|".join(re.escape(name) for name in names if len(name) >= _SHORTEST_MENTION)
    if not words:
        return
    mention = re.compile(rf"(?<!{_NICK_CHARACTER})(?:{words})(?!{_NICK_CHARACTER})", re.IGNORECASE)
    matches = reader.query(
        "SELECT match FROM appearances WHERE player IN (SELECT value FROM json_each(?))"
        " UNION SELECT match FROM rulings UNION SELECT match FROM disputes"
        " UNION SELECT match FROM reports" + " UNION SELECT match FROM teams" * reader.has("teams"),
        # A team may be named after someone who never played.
        [players],
    )
    searched = {stream: _TYPED_IN_MATCH for (stream,) in matches} | {
        stream: _TYPED_ELSEWHERE for (stream,) in reader.query(_STREAMS) if not is_match(stream)
    }
    for stream, types in searched.items():
        sql = "SELECT seq, personal FROM events WHERE match = ? AND personal IS NOT NULL"
        for seq, personal in reader.query(f"{sql} AND {types}", [stream]):
            if mention.search(" ".join(map(str, json.loads(personal).values()))):
                ((_, event),) = decoded(reader.page(seq - 1, 1))
                # A right answer is evidence, and names nobody.
                if not (isinstance(event, Attempted) and event.verdict == "right"):
                    yield seq


def _on_submissions(reader: Reader, own: Sequence[Row]) -> list[int]:
    """The rulings that edit or settle these submissions, since their reasons tend to quote them."""
    events = [event for _, event in decoded(own)]
    numbers = [each.number for each in events if isinstance(each, QuestionSubmitted)]
    edits = [each.ruling for each in events if isinstance(each, QuestionEdited)]
    found = reader.query(
        "SELECT seq FROM rulings JOIN events USING (seq) WHERE personal IS NOT NULL AND ("
        " id IN (SELECT value FROM json_each(?)) OR iif(json_valid(data),"
        " json_extract(data, '$.submission'), NULL) IN (SELECT value FROM json_each(?)))",
        [json.dumps(edits), json.dumps(numbers)],
    )
    return [seq for (seq,) in found]


def own_since(reader: Reader, players: Sequence[str], last_seq: int) -> list[int]:
    """These players' events with a personal part that came after a search."""
    found = reader.query(
        "SELECT seq FROM events WHERE seq > ? AND personal IS NOT NULL"
        " AND subject IN (SELECT value FROM json_each(?))",
        [last_seq, json.dumps(players)],
    )
    return [seq for (seq,) in found]


def is_anyone_erased_since(reader: Reader, last_seq: int) -> bool:
    sql = "SELECT 1 FROM events WHERE match = ? AND type = ? AND seq > ? LIMIT 1"
    return bool(reader.value(sql, [LEDGER, PlayersForgotten.TYPE, last_seq]))


def erasures(reader: Reader) -> int:
    """How many erasures there have been, so that a cache knows when to drop what it has read."""
    sql = "SELECT count(*) FROM events WHERE match = ? AND type = ?"
    return int(reader.value(sql, [LEDGER, PlayersForgotten.TYPE]))
