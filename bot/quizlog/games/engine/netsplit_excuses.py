"""Makes up for silence that a netsplit explains after the fact.

A link between two servers stalls for a while before it is cut. Until then those behind it seem to
be in the channel, though they see no question and no answer of theirs arrives.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from quizlog.games.engine.events import PlayerId, SilenceExcused, Words
from quizlog.games.engine.inputs import Split
from quizlog.games.engine.match import Match, Silence, Step
from quizlog.games.engine.ruling_events import Disputed
from quizlog.games.engine.translator import Message, Translator
from quizlog.games.engine.turn import Turn

# Servers give up a silent link after a few minutes.
_LONGEST_STALL_SECONDS = 300.0
_REASON = "Silent just before a netsplit, so perhaps cut off"


def review(turn: Turn[Any, Any], split: Split, excuses_silence: bool) -> None:
    match = turn.match
    if match.ending and match.ending.status != "finished":
        return
    excused: dict[int, list[PlayerId]] = defaultdict(list)
    for silence in match.silences:
        if not _is_explained(silence, split, turn.now):
            continue
        # Only once, since on some servers anyone can quit with the words of a split.
        if excuses_silence and not match.ending and silence.player not in match.excused:
            excused[silence.round].append(silence.player)
        else:
            turn.emit(Disputed(silence.round, silence.player, Words(_REASON), by_split=True))
    for number, players in excused.items():
        turn.emit(SilenceExcused(number, tuple(players)))


def _is_explained(silence: Silence, split: Split, now: float) -> bool:
    quiet = split.quiet_seconds.get(silence.player)
    return quiet is not None and now - silence.until <= min(quiet, _LONGEST_STALL_SECONDS)


def speak(steps: Sequence[Step[Any, Any]], tr: Translator) -> Iterator[Message]:
    events = [step.event for step in steps]
    excused = [p for each in events if isinstance(each, SilenceExcused) for p in each.players]
    if excused:
        text = tr.text(
            "A netsplit had cut off {names}. Their silence does not count, and they are in"
            " for the next question.",
            names=tr.packed(excused),
        )
        yield Message(text)
    if flags := [each for each in events if isinstance(each, Disputed) and each.by_split]:
        yield Message(_flagged(flags, steps[-1].match, tr))


def _flagged(flags: Sequence[Disputed], match: Match[Any, Any], tr: Translator) -> str:
    return tr.text(
        "A netsplit may have cut off {names}. Flagged for the moderators: {rounds} of match {id}.",
        names=tr.packed(dict.fromkeys(each.player for each in flags)),
        rounds=" ".join(map(tr.tag, sorted({each.round for each in flags}))),
        id=match.id,
    )
