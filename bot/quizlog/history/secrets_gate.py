"""Hides the secrets of live rounds. Code that shows a match must get its events from here."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from quizlog.eventlog.codec import Decoded, decoded
from quizlog.eventlog.stored_fields import may_hold
from quizlog.games.engine import events as facts
from quizlog.games.engine.ruling_events import Ruled
from quizlog_storage.reader import Reader


def public_events(
    reader: Reader, match_id: str, attempts_of: int | None = None
) -> Iterator[Decoded]:
    """A match's events as readers may see them.

    Attempts are most of a long match, so `attempts_of` leaves out those of the other rounds.
    """
    where = "true" if attempts_of is None else _without_other_attempts(attempts_of)
    events = list(decoded(reader.rows(match_id, where)))
    posed = asked = revealed = posed_seq = 0
    is_linked = any(isinstance(e, facts.MatchStarted) and e.also_in for _, e in events[:1])
    # Of linked channels, the first has a question once it is written, and all once it is confirmed.
    asking = facts.PromptConfirmed if is_linked else facts.PromptWritten
    for row, event in events:
        if isinstance(event, facts.RoundPosed):
            posed, posed_seq = event.round, row.seq
        elif isinstance(event, asking):
            asked = posed
        elif isinstance(event, facts.RoundClosed):
            revealed = event.round
        elif isinstance(event, facts.MatchEnded):
            revealed = posed
    # Until its reveal a round is numbered without gaps, since one would show that a guess scored.
    gapless = count(posed_seq)
    for row, shown in _shown(events, asked, revealed):
        is_live = posed > revealed and row.seq >= posed_seq
        yield replace(row, seq=next(gapless)) if is_live else row, shown


def _without_other_attempts(number: int) -> str:
    """SQL that drops other rounds' attempts, except damaged ones and those of a live round.

    An attempt is aimed at the latest round or the one before, so few rows' fields are looked at.
    """
    posed, closed, ended = facts.RoundPosed.TYPE, facts.RoundClosed.TYPE, facts.MatchEnded.TYPE
    posing = "(SELECT posed_seq FROM rounds WHERE match = ?1 AND round = {:d})".format
    return f"""type != '{facts.Attempted.TYPE}'
        OR seq > coalesce({posing(number)}, 0)
            AND seq < coalesce({posing(number + 2)}, seq + 1)
            AND {may_hold(facts.Attempted, "round", number)}
        OR position > (
            SELECT iif(type = '{posed}', position, NULL) FROM events
            WHERE match = ?1 AND type IN ('{posed}', '{closed}', '{ended}')
            ORDER BY position DESC LIMIT 1
        )"""


def _shown(events: list[Decoded], asked: int, revealed: int) -> Iterator[Decoded]:
    for row, event in events:
        if not isinstance(event, facts.Event):
            yield row, event
            continue
        number = (event.round or 0) if isinstance(event, facts.RoundEvent | Ruled) else 0
        # A question still in the outbox would give whoever reads the log a head start.
        if number <= max(asked, revealed) and (shown := event.shown(number <= revealed)):
            yield row, shown
