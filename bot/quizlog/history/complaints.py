"""Disputes and reports by their ids, and as the moderators' lists show them."""

from collections.abc import Iterator
from typing import NamedTuple

from quizlog.games.engine.events import PlayerId
from quizlog.games.engine.ruling_events import Complaints, Ruled
from quizlog.history import disputes, reports
from quizlog.history.items import Item, item_id, number_of
from quizlog_storage.reader import Reader

_TABLES: dict[str, Complaints] = {"d": "disputes", "r": "reports"}
_NTH = """
    SELECT match, round, network FROM {} c JOIN matches ON id = c.match
    ORDER BY seq LIMIT 1 OFFSET ?"""


class Target(NamedTuple):
    """The round that a dispute or report is about."""

    kind: Complaints
    match: str
    round: int
    network: str


def is_id(typed: str) -> bool:
    return any(number_of(letter, typed) for letter in _TABLES)


def target(reader: Reader, typed: str) -> Target | None:
    for letter, table in _TABLES.items():
        if number := number_of(letter, typed):
            return next(
                (Target(table, *r) for r in reader.query(_NTH.format(table), [number - 1])), None
            )
    return None


def open_disputes(reader: Reader, network: str, channel: str | None) -> list[Item]:
    return [
        Item(id_, d.at, d.channel, d.player, d.reason, d.match, d.round)
        for id_, d in disputes.with_ids(reader)
        if d.network == network and channel in (None, d.channel)
    ]


def open_reports(reader: Reader, network: str, channel: str | None) -> list[Item]:
    return [
        Item(id_, r.at, r.channel, r.player, r.reason, r.match, r.round, r.question)
        for id_, r in reports.with_ids(reader)
        if r.network == network and channel in (None, r.channel)
    ]


def would_close(reader: Reader, stream: str, ruled: Ruled) -> Iterator[tuple[Complaints, int]]:
    """How many open ones of its own round a ruling would close."""
    own = stream, ruled.round or 0
    if disputes.are_closed_by(ruled):
        yield "disputes", len(list(disputes.with_ids(reader, of_round=own)))
    if ruled.question is not None or ruled.closes == "reports":
        yield "reports", sum((e.match, e.round) == own for _, e in reports.with_ids(reader))


def closed_by(reader: Reader, ruling_id: str) -> Iterator[tuple[str, PlayerId]]:
    """The ids of those that a ruling has closed, each with who raised it."""
    for letter, table in _TABLES.items():
        alias, module = ("d", disputes) if letter == "d" else ("p", reports)
        found = reader.query(
            "SELECT number, player"
            f" FROM (SELECT row_number() OVER (ORDER BY seq) AS number, * FROM {table}) {alias}"
            f" WHERE {module.closing_ruling(reader)} = ?",
            [ruling_id],
        )
        yield from ((item_id(letter, number), PlayerId(player)) for number, player in found)
