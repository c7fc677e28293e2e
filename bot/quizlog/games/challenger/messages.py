"""What Challenger says."""

from collections.abc import Collection, Iterator, Sequence

from quizlog.games.challenger import events as facts
from quizlog.games.challenger import results, rules
from quizlog.games.challenger.state import LABELS, ChallengerMatch, Play, Settings
from quizlog.games.engine import events as shared
from quizlog.games.engine import multiple_choice, signup
from quizlog.games.engine.events import PlayerId, Result
from quizlog.games.engine.game import Query
from quizlog.games.engine.match import SIGNUP, Step
from quizlog.games.engine.shared_messages import winners_line
from quizlog.games.engine.translator import Message, Translator, bold, percent, phrase, red, seconds

HELP = phrase(
    "Challenger: {p}challenger [same|different] [10-30] starts it for one to six players,"
    " {p}play joins and {p}go begins early. With the same questions, answer in secret"
    " (/msg {bot} {p}say 2); with different ones or alone, in the channel on your turn"
    " ({p}say 2). See also {p}highscores, {p}stats, {p}name and {p}leave."
)
_MODES = {
    "same": phrase("{laps} rounds, with the same questions for all."),
    "different": phrase("{laps} rounds, with different questions for each."),
}
_ENDS = {
    rules.DESERTED: phrase("Everyone has left. {p}challenger starts another."),
    rules.NOBODY_PLAYED: phrase(
        "Nobody is playing, so I stop and nothing is scored. {p}challenger starts another."
    ),
    rules.NO_QUESTIONS: phrase("I have no question left to ask, so nothing is scored."),
}

ChallengerStep = Step[Settings, Play]


def speak(steps: Sequence[ChallengerStep], tr: Translator) -> Iterator[Message]:
    for step in steps:
        event, match = step
        yield from signup.speak(step, steps, tr)
        yield from multiple_choice.speak(step, steps, LABELS, tr)
        match event:
            case facts.Arranged() if not match.seats.closed:
                yield Message(tr.text(_MODES[event.mode], laps=event.laps), joins=True)
            case facts.LapDrawn():
                yield Message(_lap(event, match, tr), joins=True, aside=True)
            case shared.MatchResumed() if match.seats.closed:
                board = _board(match.seats.staying(), match, tr)
                yield Message(tr.text("Points: {board}", board=board), joins=True)
            case shared.WindowOpened(prompt=True) if event.name == SIGNUP:
                yield Message(_invitation(event, match, tr), prompt=True)
            case shared.WindowOpened(prompt=True):
                yield Message(_prompt(event, match, tr), prompt=True)
            # A player may leave while their question is still waiting in the outbox.
            case shared.RoundClosed(outcome="judged") if match.current_round.asked_at is not None:
                yield Message(_verdicts(event, match, tr))
            case shared.MatchEnded() if event.reason in _ENDS:
                yield Message(tr.text(_ENDS[event.reason]))
            case shared.MatchEnded(reason=rules.PLAYED):
                yield Message(_final(event, match, tr))
    for event, _ in steps:
        if isinstance(event, facts.HighScoresEntered):
            yield Message(_top(event.top, event.new, tr))


def answer_query(query: Query, tr: Translator) -> str:
    if query.command.name == "score":
        match = query.match
        if match is None or not match.seats.closed:
            return tr.text("Nobody has scored yet.")
        return tr.text(
            "Points: {board}", board=_board(match.seats.taken, match, tr.naming(tr.quiet_name))
        )
    if top := query.supply.high_scores(results.HIGH_SCORES):
        return _top(top, (), tr)
    return tr.text("No high scores yet. {p}challenger sets the first.")


def _lap(lap: facts.LapDrawn, match: ChallengerMatch, tr: Translator) -> str:
    heading = tr.text(
        "Round {lap} of {laps}, level {level}.",
        lap=len(match.play.levels),
        laps=match.play.laps,
        level=lap.level,
    )
    takes_turns = match.play.mode == "different" and len(lap.order) > 1
    line = phrase("Order: {board}") if takes_turns else phrase("Points: {board}")
    return f"{heading} {tr.text(line, board=_board(lap.order, match, tr))}"


def _board(players: Sequence[PlayerId], match: ChallengerMatch, tr: Translator) -> str:
    points = {each.player: each.right for each in results.results(match)}
    eligible = match.card.eligible(players)
    return " ".join(f"[{tr.name(player)} - {points[player]}]" for player in eligible) or "-"


def _invitation(window: shared.WindowOpened, match: ChallengerMatch, tr: Translator) -> str:
    if not match.seats.taken:
        return tr.text("Type {p}play within {wait} s to join!", wait=seconds(window.seconds))
    # A new clock is for whoever has just sat down, with nobody else there.
    first = match.seats.taken[0 if window.again else -1]
    return tr.text(
        "Type {p}play within {wait} s to join {name}, who can start early with {p}go.",
        wait=seconds(window.seconds),
        name=tr.name(first),
    )


def _prompt(window: shared.WindowOpened, match: ChallengerMatch, tr: Translator) -> str:
    wait, labels = seconds(window.seconds), LABELS.listed(tr)
    if window.private:
        call = tr.text(
            "Answer in secret within {wait} s: /msg {bot} {p}say {labels}", wait=wait, labels=labels
        )
    else:
        name = bold(tr.name(window.players[0]))
        call = tr.text(
            "Your turn, {name}: {p}say {labels} within {wait} s.",
            name=name,
            labels=labels,
            wait=wait,
        )
    return f"{LABELS.question(match.current_round, tr)} | {call}"


def _verdicts(closed: shared.RoundClosed, match: ChallengerMatch, tr: Translator) -> str:
    asked = match.current_round
    groups = {
        phrase("A point for {names}!"): closed.right,
        phrase("Wrong: {names}."): [each for each in closed.wrong if each in asked.picks],
        phrase("No answer: {names}."): [each for each in closed.wrong if each not in asked.picks],
    }
    parts = (tr.text(line, names=tr.names(some)) for line, some in groups.items() if some)
    return " ".join([*parts, LABELS.reveal(asked, tr)])


def _final(ended: shared.MatchEnded, match: ChallengerMatch, tr: Translator) -> str:
    table = " ".join(_standing(each, match, tr) for each in ended.results)
    parts = [tr.text("Final result: {table}", table=table)]
    if len(ended.results) > 1:
        parts.append(winners_line(ended.winners, tr))
    return " ".join([*parts, tr.text("Rematch: {p}challenger.")])


def _standing(result: Result, match: ChallengerMatch, tr: Translator) -> str:
    name = tr.name(result.player)
    if result.player in match.seats.left:
        # A percentage of the few questions that they stayed for would be misleading.
        return tr.text("[{name} - {points}, left]", name=name, points=result.right)
    return f"[{name} - {_share(result)}]"


def _top(top: Sequence[Result], new: Collection[PlayerId], tr: Translator) -> str:
    entries = []
    for place, result in enumerate(top, 1):
        entry = f"{place}. {tr.quiet_name(result.player)} {_share(result)}"
        marked = red(tr.text("[{entry} NEW]", entry=entry))
        entries.append(marked if result.player in new else f"[{entry}]")
    return tr.text("High scores: {entries}", entries=" ".join(entries))


def _share(result: Result) -> str:
    return f"{result.right}/{result.asked}, {percent(result.percent)}"
