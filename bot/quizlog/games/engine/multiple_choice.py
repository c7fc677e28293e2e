"""Questions with choices: who may pick, what a pick means, and what is said about it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from quizlog.games.engine import attempts, dropped_lines
from quizlog.games.engine import events as facts
from quizlog.games.engine.attempts import Assessment
from quizlog.games.engine.events import PlayerId
from quizlog.games.engine.inputs import Typed
from quizlog.games.engine.match import Match, Round, Step
from quizlog.games.engine.translator import Message, Translator, bold, phrase, red
from quizlog.games.engine.turn import Turn
from quizlog.text import plain

RIGHT_CHOICE = "the right choice"
ANOTHER_CHOICE = "another choice"
NOT_PLAYING = "not playing"
NO_SUCH_CHOICE = "no such choice"
SECOND_ANSWER = "second answer"
OUT_OF_TURN = "out of turn"
IN_PUBLIC = "in public"
REASON_WORDS = {
    RIGHT_CHOICE: phrase("the right choice"),
    ANOTHER_CHOICE: phrase("another choice"),
    NOT_PLAYING: phrase("not playing"),
    NO_SUCH_CHOICE: phrase("no such choice"),
    SECOND_ANSWER: phrase("second answer"),
    OUT_OF_TURN: phrase("out of turn"),
    IN_PUBLIC: phrase("in public"),
}

_EXPLANATIONS = {
    NOT_PLAYING: phrase("You are not playing in this match."),
    NO_SUCH_CHOICE: phrase("That is not a choice. Answer with {p}say {labels}."),
    SECOND_ANSWER: phrase("You have answered already, and that answer stands."),
    OUT_OF_TURN: phrase("It is not your turn. I will call you."),
    IN_PUBLIC: phrase("That does not count. Answer in secret: /msg {bot} {p}say {labels}"),
    attempts.NOT_IN_CHANNEL: phrase("Answer in {channel}, where everyone can see it."),
    attempts.TOO_LATE: phrase("Too late for that question."),
    attempts.INTERRUPTED: phrase("Play is paused. Answer when I ask again."),
}
# More players get no receipts: those would use up the lines, and some servers limit targets.
_MOST_RECEIPTS = 10
# What is sure to fit one line beside the reminder's own words.
_REMINDER_NAME_BYTES = 270
# As in "b", "[B]" or "b)". Never with a colon: ":D" is a smile.
_LABEL = re.compile(r"[\[(]?(\w)[\])]? ?[.!]*")


class Labels(NamedTuple):
    """The labels that a game shows for its choices, and other labels that it accepts for them."""

    shown: str
    also_read: str = ""

    def read(self, typed: Typed) -> int | None:
        """The choice that a line picks. Without `!say`, all but a lone label is talk."""
        text = plain(typed.text).upper()
        found = _LABEL.fullmatch(text) if typed.said or len(text) == 1 else None
        for labels in self:
            if found and found[1] in labels:
                return labels.index(found[1])
        return None

    def listed(self, tr: Translator, without: Sequence[int | None] = ()) -> str:
        *others, last = (each.lower() for n, each in enumerate(self.shown) if n not in without)
        return tr.text("{others} or {last}", others=", ".join(others), last=last)

    def choice(self, asked: Round, place: int) -> str:
        return f"[{self.shown[place]}] {asked.question.choices[place]}"

    def choices(self, asked: Round, without: int | None = None) -> str:
        places = range(len(asked.question.choices))
        return " ".join(self.choice(asked, place) for place in places if place != without)

    def question(self, asked: Round, tr: Translator, without: int | None = None) -> str:
        return f"{tr.tag(asked.number)} {bold(asked.question.text)} {self.choices(asked, without)}"

    def reveal(self, asked: Round, tr: Translator) -> str:
        answer = red(f"{self.choice(asked, asked.right_choice)} ✓")
        return tr.text("Right answer: {answer}", answer=answer)


def ask(
    turn: Turn[Any, Any], window: str, seconds: float, players: Sequence[PlayerId], private: bool
) -> None:
    # Some servers drop private messages in a rush, so the silent are reminded halfway.
    cues = (seconds / 2,) if private else ()
    turn.emit(facts.WindowOpened(window, seconds, True, False, tuple(players), private, cues))


def assess(
    match: Match[Any, Any],
    typed: Typed,
    aimed_at: Round,
    labels: Labels,
    objection: Callable[[int], Assessment | None] = lambda pick: None,
    most_picks: int = 1,
) -> Assessment | None:
    """None unless the line is meant as a pick.

    `objection` lets the game refuse a well-formed pick by a seated player.
    """
    player, pick = typed.actor.player, labels.read(typed)
    is_seated = player in match.seats.staying()
    if not (typed.said or (is_seated and pick is not None)):
        return None
    if not is_seated:
        return Assessment("refused", NOT_PLAYING)
    if pick is None or pick >= len(aimed_at.question.choices):
        return Assessment("refused", NO_SUCH_CHOICE)
    if len(aimed_at.picks.get(player, ())) >= most_picks:
        return Assessment("refused", SECOND_ANSWER, pick)
    if aimed_at.closed_at is not None:
        return judged(aimed_at, pick)
    return objection(pick) or _misplaced(match, typed, pick) or judged(aimed_at, pick)


def judged(aimed_at: Round, pick: int) -> Assessment:
    if pick == aimed_at.right_choice:
        return Assessment("right", RIGHT_CHOICE, pick)
    return Assessment("wrong", ANOTHER_CHOICE, pick)


def judge_round(turn: Turn[Any, Any], players: Sequence[PlayerId]) -> facts.RoundClosed:
    """The event that reveals the live round, with each of these players right or wrong."""
    live = turn.match.current_round
    # A pick may have been locked in before its player was disqualified.
    eligible = turn.match.card.eligible(players)
    right = tuple(each for each in eligible if live.right_choice in live.picks.get(each, ()))
    wrong = tuple(each for each in players if each not in right)
    return facts.RoundClosed(live.number, "judged", right=right, wrong=wrong)


def speak(
    step: Step[Any, Any], steps: Sequence[Step[Any, Any]], labels: Labels, tr: Translator
) -> Iterator[Message]:
    """Explanations, receipts, the reminder and calls to answer again."""
    event, match = step
    if isinstance(event, facts.CueReached) and match.unheard():
        yield Message(_reminder(match, labels, tr, event.rushed), aside=True, expires=True)
    if isinstance(event, facts.WindowExtended) and event.called:
        private = match.current_window.opened.private
        yield dropped_lines.call(event, private, labels.listed(tr), tr)
    if not isinstance(event, facts.Attempted):
        return
    # Whoever is late for an open question has just seen it closed.
    is_obvious = event.reason == attempts.TOO_LATE and event.pick is None
    if event.reason in _EXPLANATIONS and not is_obvious:
        text = tr.text(_EXPLANATIONS[event.reason], labels=labels.listed(tr))
        # At an open question, who gets an explanation shows whose guess was right.
        yield Message(text, to=event.player, secret=not match.current_round.question.choices)
    elif event.counts and event.private and event.pick is not None and _has_receipts(steps):
        receipt = tr.text("Locked in: {label}.", label=labels.shown[event.pick])
        yield Message(receipt, to=event.player, receipt=True)


def _has_receipts(steps: Sequence[Step[Any, Any]]) -> bool:
    """None in a crowd, and none for the round's last pick, whose verdict would come first."""
    is_crowd = len(steps[0].match.current_window.opened.players) > _MOST_RECEIPTS
    return steps[-1].match.live_round is not None and not is_crowd


def _misplaced(match: Match[Any, Any], typed: Typed, pick: int) -> Assessment | None:
    """Refuses a pick that is out of turn, or was not sent where the window asks for it."""
    window = match.current_window.opened
    if typed.actor.player not in window.players:
        return Assessment("refused", OUT_OF_TURN, pick)
    if typed.private != window.private:
        return Assessment("refused", IN_PUBLIC if window.private else attempts.NOT_IN_CHANNEL, pick)
    return None


def _reminder(match: Match[Any, Any], labels: Labels, tr: Translator, rushed: bool) -> str:
    unheard, listed = match.unheard(), labels.listed(tr)
    names = tr.packed(unheard)
    if len(names.encode()) <= _REMINDER_NAME_BYTES:
        return tr.text(
            "Half time! No answer yet from {names}. /msg {bot} {p}say {labels}",
            names=names,
            labels=listed,
        )
    if rushed:
        # If they all sent theirs again now, most would be dropped again.
        return tr.text(
            "Half time! {n} answers are missing, and the server may have dropped some."
            " Wait until I call your name.",
            n=len(unheard),
        )
    return tr.plural(
        "Half time! {n} answer is missing. Not sure about yours? /msg {bot} {p}say {labels}",
        "Half time! {n} answers are missing. Not sure about yours? /msg {bot} {p}say {labels}",
        len(unheard),
        labels=listed,
    )
