"""Flags as moderators see them: those of a span of time, or the one with an id."""

from collections.abc import Iterator
from typing import NamedTuple

from quizlog.games.engine.events import Place, PlayerId
from quizlog.history.flags import reading
from quizlog.history.flags.closing import standing_closings
from quizlog.history.flags.detector import DAY_MS, Detector, Finding
from quizlog.history.flags.signs import Kind
from quizlog.history.items import item_id, number_of
from quizlog.history.matches import iso, moment
from quizlog.history.people import stored_name
from quizlog_storage.reader import Reader

LETTER = "f"
# The span that is read unless a start is given.
DAYS = 30
MOST_EVENTS = 300_000

_ROUNDS_KEPT = 100


class FlaggedRound(NamedTuple):
    """A round that is evidence, with the player's time in it."""

    match: str
    round: int
    ms: int


class Flag(NamedTuple):
    """What one test has found against one player, in one channel, on one day."""

    id: str
    at: str
    player: str
    player_id: PlayerId
    network: str
    channel: str
    kind: Kind
    # All that hold evidence, oldest first.
    matches: list[str]
    # The first of them, if there are many.
    rounds: list[FlaggedRound]
    answers: int
    wrong: int
    # The answers' times or, where picks follow another player's, the gaps.
    least_ms: int
    most_ms: int
    follows: str | None
    closed_by: str | None


class Listing(NamedTuple):
    """Flags, oldest first, and the time before which there are matches that were not read."""

    flags: list[Flag]
    unread_before: int | None


def flags(
    reader: Reader,
    network: str | None = None,
    channel: str | None = None,
    since: int | None = None,
    include_closed: bool = False,
) -> Listing:
    """List flags, by a slow read. With `since` it reads all from then on, however much that is."""
    if since is None:
        last = reading.last_played(reader, network, channel) or 0
        since = reading.midnight(last) - DAYS * DAY_MS
        within = reading.matches_for(reader, network, channel, since)
        played, is_cut = reading.newest(within, MOST_EVENTS)
        start = max(since, played[-1].started_at) if is_cut else since
        unread_before = start if reading.has_match_before(reader, start) else None
    else:
        played, unread_before = list(reading.matches_for(reader, network, channel, since)), None
    found = (
        (finding.first.seq, _flag(reader, place, finding))
        for place, finding in _findings(reader, played)
        if max(each.at for each in finding.answers.values()) >= since
        and (include_closed or finding.closing is None)
    )
    return Listing([flag for _, flag in sorted(found)], unread_before)


def place_of(reader: Reader, flag_id: str) -> Place | None:
    """A flag's channel, quickly, for a check of rights. It does not show that the flag exists."""
    attempt = reading.revealed_attempt(reader, number_of(LETTER, flag_id) or 0)
    return attempt[0] if attempt else None


def find(reader: Reader, flag_id: str, network: str | None = None) -> Flag | None:
    """The flag with this id, by a slow read. It may be closed, and of any age."""
    seq = number_of(LETTER, flag_id) or 0
    attempt = reading.revealed_attempt(reader, seq)
    if attempt is None or network not in (None, attempt[0].network):
        return None
    place, day = attempt[0], reading.midnight(attempt[1])
    played = list(reading.matches_for(reader, *place, day, day + DAY_MS))
    # Undoing a ruling can join two flags, and the id of the later must go on working.
    holders = [
        each
        for _, each in _findings(reader, played)
        if each.first.seq <= seq and seq in each.answers
    ]
    latest = max(holders, key=lambda each: each.first.seq, default=None)
    return _flag(reader, place, latest) if latest else None


def _findings(reader: Reader, played: list[reading.Played]) -> Iterator[tuple[Place, Finding]]:
    """The flags that these matches raise, read a channel at a time to bound the memory."""
    by_place: dict[Place, list[reading.Played]] = {}
    for match in played:
        by_place.setdefault(match.place, []).append(match)
    closings = standing_closings(reader)
    for place, matches in by_place.items():
        detector, events = Detector(place, closings), reading.events_of(reader, matches)
        # A flag is whole only once all are read.
        yield from [(place, each) for stored in events for each in detector.take(*stored)]


def _flag(reader: Reader, place: Place, finding: Finding) -> Flag:
    first, answers = finding.first, [each for _, each in sorted(finding.answers.items())]
    times = list(finding.gaps_ms.values()) or [each.ms for each in answers]
    return Flag(
        item_id(LETTER, first.seq),
        iso(moment(first.at)),
        stored_name(reader, first.player),
        first.player,
        *place,
        finding.kind,
        list(dict.fromkeys(each.match for each in answers)),
        [FlaggedRound(each.match, each.round, each.ms) for each in answers[:_ROUNDS_KEPT]],
        len(answers),
        sum(not each.is_right for each in answers),
        min(times),
        max(times),
        finding.followed and stored_name(reader, finding.followed),
        finding.closing.ruling if finding.closing else None,
    )
