"""What 1 vs 100 says. A round with a full wall must fit ten lines."""

from collections.abc import Iterator, Sequence

from quizlog.games.engine import events as shared
from quizlog.games.engine import multiple_choice, signup
from quizlog.games.engine.match import SIGNUP, Step
from quizlog.games.engine.translator import Message, Translator, answer_of, bold, phrase, seconds
from quizlog.games.one_vs_100 import rules
from quizlog.games.one_vs_100.state import LABELS, Play, Settings, WallMatch

HELP = phrase(
    "1 vs 100: {p}1vs100 opens sign-up and {p}play joins. The first to answer an open question"
    " is the contestant, and the rest are the wall. In each round the wall answers in secret"
    " (/msg {bot} {p}say a), then the contestant in the channel ({p}say a, or {p}jolly for one"
    " of three jokers). A wrong answer or none puts you out. {p}leave gives up your seat."
)
REASON_WORDS = {
    rules.ELIMINATED: phrase("eliminated"),
    rules.ONLOOKERS_TALK: phrase("onlooker's talk"),
    rules.WITHOUT_SAY: phrase("without say"),
    rules.REMOVED_CHOICE: phrase("removed choice"),
    rules.SAME_CHOICE: phrase("same choice twice"),
}
_REFUSALS = {
    rules.ELIMINATED: phrase("You are out of this match. Join the next one!"),
    rules.WITHOUT_SAY: phrase("Is that your answer? Then type {p}say {label}"),
    rules.REMOVED_CHOICE: phrase("The joker removed that answer. {p}say {labels}"),
    rules.SAME_CHOICE: phrase("You have picked that one already. {p}say {labels}"),
}
_NEXT_JOKER = {
    "pass": phrase("Or {p}jolly to pass."),
    "two answers": phrase("Or {p}jolly to give two answers."),
    "one removed": phrase("Or {p}jolly to remove a wrong answer."),
}
_ENDS = {
    rules.TOO_FEW: phrase("It takes two players, so this is cancelled. {p}1vs100 tries again."),
    rules.NO_CONTESTANT: phrase("No contestant was found. {p}1vs100 tries again."),
    rules.NOBODY_WINS: phrase(
        "Contestant and wall fall together: nobody wins! Rematch: {p}1vs100."
    ),
    rules.DRAW: phrase("I have run out of questions: it is a draw! Rematch: {p}1vs100."),
    rules.CONTESTANT_WINS: phrase("The wall is down: {winners} wins! Rematch: {p}1vs100."),
}

WallStep = Step[Settings, Play]


def speak(steps: Sequence[WallStep], tr: Translator) -> Iterator[Message]:
    for step in steps:
        event, match = step
        yield from signup.speak(step, steps, tr)
        yield from multiple_choice.speak(step, steps, LABELS, tr)
        match event:
            case shared.MatchStarted():
                yield Message(tr.text("One contestant against all the rest."), joins=True)
            case shared.MatchResumed() if match.play.contestant:
                yield Message(_sides(match, tr), joins=True)
            case shared.WindowOpened(prompt=True):
                yield Message(_prompt(event, match, tr), prompt=True)
            case shared.Attempted(pick=int(pick)):
                yield from _after_pick(event, pick, steps[-1].match, tr)
            case shared.RoundClosed(outcome="judged"):
                yield from _results(event, match, tr)
            case shared.RoundClosed(outcome="solved" | "timeout"):
                yield Message(_selection_result(steps[-1].match, tr))
            case shared.MatchEnded(status="finished"):
                yield Message(_ending(event, tr), joins=True)


def _prompt(window: shared.WindowOpened, match: WallMatch, tr: Translator) -> str:
    wait = seconds(window.seconds)
    if window.name == SIGNUP and match.starter and match.starter not in match.seats.taken:
        # Unlike in Challenger, starting takes no seat.
        name = tr.name(match.starter)
        return tr.text(
            "Type {p}play within {wait} s to join! You too, {name}.", wait=wait, name=name
        )
    if window.name == SIGNUP:
        return tr.text("Type {p}play within {wait} s to join!", wait=wait)
    asked = match.current_round
    if window.name == "selection":
        call = tr.text("First to type the answer is the contestant! You have {wait} s.", wait=wait)
        return f"{tr.tag(asked.number)} {bold(asked.question.text)} | {call}"
    question = LABELS.question(asked, tr, match.play.removed)
    if window.name == "wall":
        call = tr.text(
            "Wall, answer in secret within {wait} s: /msg {bot} {p}say {labels}",
            wait=wait,
            labels=LABELS.listed(tr),
        )
        return f"{question} | {call}"
    call = _call_contestant(match, wait, tr)
    return f"{question} | {call}" if window.again or asked.asked_at is None else call


def _call_contestant(match: WallMatch, wait: str, tr: Translator) -> str:
    play, asked, name = match.play, match.current_round, _contestant(match, tr)
    values = {"name": name, "wait": wait, "labels": _open_labels(match, tr)}
    if _picks(match):
        return tr.text(
            "Your first answer stands, {name}. The second, within {wait} s: {p}say {labels}",
            **values,
        )
    if play.joker == "two answers":
        return tr.text(
            "Joker: two answers, {name}! {p}say {labels}, one at a time, within {wait} s.", **values
        )
    if play.removed is not None:
        return tr.text(
            "Joker: {removed} is wrong, {name}! {p}say {labels} within {wait} s.",
            removed=LABELS.choice(asked, play.removed),
            **values,
        )
    call = tr.text("Your turn, {name}: {p}say {labels} within {wait} s.", **values)
    return f"{call} {tr.text(_NEXT_JOKER[play.jokers[0]])}" if play.jokers else call


def _after_pick(
    attempt: shared.Attempted, pick: int, match: WallMatch, tr: Translator
) -> Iterator[Message]:
    if attempt.reason in _REFUSALS:
        labels, label = _open_labels(match, tr), LABELS.shown[pick].lower()
        text = tr.text(_REFUSALS[attempt.reason], labels=labels, label=label)
        # The contestant is asked again in the channel, where they are looking.
        is_asked_again = attempt.reason in (rules.REMOVED_CHOICE, rules.SAME_CHOICE)
        yield Message(text, to=attempt.player, openly=is_asked_again)
    elif attempt.counts and attempt.player == match.play.contestant and match.live_round:
        yield Message(
            tr.text(
                "And your second answer, {name}? {p}say {labels}",
                name=_contestant(match, tr),
                labels=_open_labels(match, tr),
            )
        )


def _selection_result(match: WallMatch, tr: Translator) -> str:
    answer = answer_of(match.current_round.question)
    if match.play.contestant:
        return tr.text("Correct: {answer}.", answer=answer) + " " + _sides(match, tr)
    missed = tr.text("Time is up. It was: {answer}.", answer=answer)
    return missed if match.ending else missed + " " + tr.text("Here comes another.")


def _sides(match: WallMatch, tr: Translator) -> str:
    return tr.plural(
        "The contestant is {name}, against a wall of {n} player!",
        "The contestant is {name}, against a wall of {n} players!",
        len(match.play.wall),
        name=_contestant(match, tr),
    )


def _ending(ended: shared.MatchEnded, tr: Translator) -> str:
    winners = bold(tr.packed(ended.winners))
    if ended.reason != rules.WALL_WINS:
        return tr.text(_ENDS[ended.reason], winners=winners)
    return tr.plural(
        "The wall wins! Survivor: {winners}. Rematch: {p}1vs100.",
        "The wall wins! Survivors: {winners}. Rematch: {p}1vs100.",
        len(ended.winners),
        winners=winners,
    )


def _results(closed: shared.RoundClosed, match: WallMatch, tr: Translator) -> Iterator[Message]:
    play, name = match.play, _contestant(match, tr)
    failed = [player for player in closed.wrong if player != play.contestant]
    if joker := _untold_joker(match, tr):
        yield Message(joker)
    out = phrase("Out ({n}): {names}.") if failed else phrase("The wall holds.")
    still_in = phrase("Still in ({n}): {names}.") if play.wall else phrase("Nobody is left.")
    lists = (
        tr.text(line, n=len(players), names=tr.packed(players))
        for line, players in ((out, failed), (still_in, play.wall))
    )
    yield Message(" ".join(lists), joins=bool(joker))
    yield Message(LABELS.reveal(match.current_round, tr))
    if play.contestant in closed.right:
        yield Message(tr.text("Well done, {name}!", name=name), joins=True)
    elif _picks(match):
        yield Message(tr.text("Bad luck, {name}.", name=name), joins=True)
    elif play.joker != "pass":
        yield Message(tr.text("No answer from {name}.", name=name), joins=True)


def _untold_joker(match: WallMatch, tr: Translator) -> str:
    """Names a joker that no prompt has: a pass, or one whose prompt a quick answer cancelled."""
    play, name = match.play, _contestant(match, tr)
    if play.joker == "pass":
        return tr.text("Joker: {name} passes.", name=name)
    if play.joker is None or match.current_window.written:
        return ""
    if play.removed is None:
        return tr.text("Joker: two answers for {name}.", name=name)
    removed = LABELS.choice(match.current_round, play.removed)
    return tr.text("Joker: {removed} is removed for {name}.", removed=removed, name=name)


def _picks(match: WallMatch) -> tuple[int, ...]:
    contestant = match.play.contestant
    return match.current_round.picks.get(contestant, ()) if contestant else ()


def _open_labels(match: WallMatch, tr: Translator) -> str:
    return LABELS.listed(tr, (match.play.removed, *_picks(match)[:1]))


def _contestant(match: WallMatch, tr: Translator) -> str:
    assert match.play.contestant is not None
    return bold(tr.name(match.play.contestant))
