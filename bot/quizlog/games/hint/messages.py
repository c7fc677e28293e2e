"""What Hint says: one line to ask, and one to close."""

from collections.abc import Callable, Iterator, Sequence

from quizlog.games.engine import attempts
from quizlog.games.engine import events as shared
from quizlog.games.engine.events import PlayerId
from quizlog.games.engine.game import Query
from quizlog.games.engine.match import Step
from quizlog.games.engine.shared_messages import own_place_line
from quizlog.games.engine.translator import Message, Translator, answer_of, bold, phrase
from quizlog.games.hint import events as facts
from quizlog.games.hint import rules
from quizlog.games.hint.state import HintMatch, Play, Settings

HELP = phrase(
    "Hint: be the first to type the unscrambled answer in the channel."
    " Set a puzzle with /msg {bot} {p}hint {channel} answer : question"
    " (a final -n clears the board), or let me host with {p}scramble [rounds]."
    " {p}score shows the board."
)
REASON_WORDS = {rules.OWN_PUZZLE: phrase("own puzzle"), rules.HOSTS_TALK: phrase("host's talk")}
_REFUSALS = {
    rules.OWN_PUZZLE: phrase("You cannot score on your own puzzle."),
    attempts.NOT_IN_CHANNEL: phrase("Answer in {channel}, where everyone can see it."),
}
_HOSTING_ENDS = {
    "all rounds played": phrase("That was my last puzzle: {p}scramble brings more."),
    "nobody spoke": phrase("Nobody is playing, so I stop: {p}scramble brings more."),
    "no questions": phrase("I have no puzzle left to ask."),
}
_ENDS = {
    "idle": phrase("No puzzle came, so Hint rests. The board is kept."),
    "hundredth round": phrase("That was the hundredth round. The board is kept."),
}

HintStep = Step[Settings, Play]


def speak(steps: Sequence[HintStep], tr: Translator) -> Iterator[Message]:
    for index, (event, match) in enumerate(steps):
        match event:
            case shared.Attempted(verdict="refused", reason=str(reason)) if reason in _REFUSALS:
                # A visible refusal would tell the channel that the host has just typed the answer.
                reveals_answer = reason == rules.OWN_PUZZLE
                yield Message(tr.text(_REFUSALS[reason]), to=event.player, secret=reveals_answer)
            case shared.WindowOpened(name="puzzle"):
                yield Message(_puzzle(match, tr), prompt=True)
            case shared.RoundClosed(outcome="solved" | "timeout"):
                yield Message(_result(event, steps[index:], tr))
            case facts.PuzzleQueued(carried=False) if match.live_round or match.interruption:
                queued = tr.text(
                    "Your puzzle is number {place} in the queue.", place=len(match.play.queue)
                )
                yield Message(queued, to=event.host, acknowledges=True)
            case _:
                yield from (Message(text, joins=True) for text in _remarks(steps, index, tr))


def score(query: Query, tr: Translator) -> str:
    match = query.match
    if match and not (match.ending or match.play.board.points):
        return tr.text("Nobody has scored yet.")
    if match is None or not match.play.board.points:
        return tr.text("The board is empty. {p}scramble starts a game.")
    asker = match.play.board.entry_of(query.command.actor.player)
    board = _board(match, tr, tr.quiet_name)
    ranked = [score.player for score in match.play.board.ranking()]
    if asker not in ranked:
        return f"{board} {tr.text('You are not on the board yet.')}"
    own = own_place_line(ranked.index(asker) + 1, len(ranked), match.play.board.points[asker], tr)
    return f"{board} {own}"


def _remarks(steps: Sequence[HintStep], index: int, tr: Translator) -> Iterator[str]:
    event, match = steps[index]
    match event:
        case shared.MatchStarted():
            yield tr.text("Type the unscrambled answer in the channel.")
        case shared.MatchResumed() if match.play.board.points:
            yield _board(match, tr, tr.quiet_name)
        case facts.BoardCorrected():
            yield _board(match, tr, tr.quiet_name)
        case facts.RoundsOrdered():
            yield tr.plural("I will set {n} puzzle.", "I will set {n} puzzles.", event.rounds)
        case facts.BoardCleared(by=player) if player:
            yield tr.text("The board is cleared by {name}.", name=tr.name(player))
        case facts.HostingStopped():
            yield tr.text(_HOSTING_ENDS[event.reason])
        case shared.MatchEnded(winners=[winner]):
            yield tr.text("The winner is {name}!", name=bold(tr.name(winner)))
        case shared.MatchEnded() if event.reason in _ENDS:
            yield tr.text(_ENDS[event.reason])
        case shared.MatchEnded(status="stopped" | "abandoned") if match.play.queue:
            yield tr.plural(
                "The puzzle in the queue is dropped.",
                "The {n} puzzles in the queue are dropped.",
                len(match.play.queue),
            )


def _puzzle(match: HintMatch, tr: Translator) -> str:
    parts = [tr.text("[unscramble]: {scramble}", scramble=bold(match.play.scramble))]
    if clue := match.current_round.question.text:
        parts.append(tr.text("[hint]: {clue}", clue=clue))
    if (worth := match.play.worth) > 1:
        parts.append(bold(tr.plural("[bonus]: {n} point", "[bonus]: {n} points", worth)))
    return " ".join(parts)


def _result(closed: shared.RoundClosed, steps: Sequence[HintStep], tr: Translator) -> str:
    match = steps[0].match
    answer = answer_of(match.current_round.question)
    if closed.winner:
        name = tr.name(closed.winner)
        parts = [tr.text("Correct {name}: {answer}", name=name, answer=answer)]
    else:
        parts = [tr.text("Time is up: {answer}", answer=answer)]
    for event, after in steps:
        if isinstance(event, facts.PointsLost) and event.losses:
            parts.append(_losses(event, after, tr))
            match = after
    if match.play.board.points:
        # Only those who played in this round are highlighted.
        playing = match.current_round.attempts
        parts.append(_board(match, tr, lambda p: tr.name(p) if p in playing else tr.quiet_name(p)))
    # With no board after it, the answer would run into a remark that shares its line.
    runs_on = not parts[-1].endswith("]") and any(
        remark for index in range(len(steps)) for remark in _remarks(steps, index, tr)
    )
    return " ".join(parts) + ("." if runs_on else "")


def _losses(lost: facts.PointsLost, match: HintMatch, tr: Translator) -> str:
    if lost.cause == "timeout":
        return tr.plural(
            "[loss]: everyone loses {n} point",
            "[loss]: everyone loses {n} points",
            match.settings.timeout_loss,
        )
    return tr.plural(
        "[melting]: {n} player loses a point",
        "[melting]: {n} players lose a point",
        len(lost.losses),
    )


def _board(match: HintMatch, tr: Translator, name: Callable[[PlayerId], str]) -> str:
    top = match.play.board.ranking()[: match.settings.top_players or None]
    entries = " ".join(f"[{name(score.player)} - {score.points}]" for score in top)
    return tr.text("[score]: {board}", board=entries or "-")
