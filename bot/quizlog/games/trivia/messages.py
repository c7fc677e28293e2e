"""What Trivia says: a question, two clues and a result."""

from collections.abc import Iterator, Sequence

from quizlog.games.engine import attempts
from quizlog.games.engine import events as shared
from quizlog.games.engine.match import Step
from quizlog.games.engine.shared_messages import winners_line
from quizlog.games.engine.translator import Message, Translator, answer_of, bold, phrase
from quizlog.games.trivia import events as facts
from quizlog.games.trivia import masks, results, rules, starting
from quizlog.games.trivia.state import (
    OTHER_SIDE,
    QUESTION,
    Play,
    Settings,
    TriviaMatch,
    is_list,
    worth_after,
)
from quizlog.questions import yes_or_no

HELP = phrase(
    "Trivia: be the first to type the answer in the channel, for 3 points, or 2 or 1 after the"
    " clues. {p}trivia [rounds] [easy|medium|hard] [category] starts it: 0 rounds is endless, and"
    " {p}categories lists them. See also {p}clue, {p}repeat, {p}skip and {p}score."
)
REASON_WORDS = {
    rules.ALREADY_FOUND: phrase("already found"),
    rules.RIGHT_SIDE: phrase("the right answer"),
    OTHER_SIDE: phrase("the other answer"),
    rules.NEITHER_SIDE: phrase("neither answer"),
    rules.SECOND_TRY: phrase("second try"),
}
_PAIRS = {
    "yes/no": phrase("Yes or no? One try each."),
    "true/false": phrase("True or false? One try each."),
}
_ENDS = {
    starting.NOBODY_SPOKE: phrase("Nobody is playing, so I stop: {p}trivia brings more."),
    rules.NO_QUESTIONS: phrase("I have no question left to ask."),
}
_TOP_PLAYERS = 5
# A line for every item of a long list would hold up all the connection's other games.
_FINDS_TOLD = 10


def speak(steps: Sequence[Step[Settings, Play]], tr: Translator) -> Iterator[Message]:
    for event, match in steps:
        match event:
            case shared.Attempted(verdict="refused", reason=attempts.NOT_IN_CHANNEL):
                text = tr.text("Answer in {channel}, where everyone can see it.")
                yield Message(text, to=event.player)
            case shared.Attempted(verdict="refused", reason=rules.SECOND_TRY):
                yield Message(tr.text("Only your first answer counts here."), to=event.player)
            case shared.WindowOpened() if event.name == QUESTION:
                yield Message(_question(match, tr), prompt=True)
            case facts.ClueGiven():
                yield Message(f"{tr.text('Clue:')} {_clue(match, event.number, tr)}", cue=True)
            case facts.ItemFound():
                yield _find(event, match, tr)
            case facts.SkipVoted() if event.votes < event.needed:
                yield _vote(event, tr)
            case shared.RoundClosed() if event.outcome != "voided":
                is_last_find = is_list(match) and event.outcome == "solved"
                yield Message(_result(event, match, tr), joins=is_last_find)
            case shared.MatchEnded():
                for index, text in enumerate(_ending(event, match, tr)):
                    yield Message(text, joins=index > 0 or event.status != "finished")
            case _:
                yield from (Message(text, joins=True) for text in _remarks(event, match, tr))


def _remarks(event: shared.Event, match: TriviaMatch, tr: Translator) -> Iterator[str]:
    match event:
        case facts.Ordered():
            if event.rounds:
                yield tr.plural("{n} question.", "{n} questions.", event.rounds)
            if event.category:
                yield tr.text("Category: {category}.", category=event.category)
            if event.level:
                yield tr.text("Level {level} of 5.", level=event.level)
            if not event.rounds:
                yield tr.text("I ask for as long as you play.")
            if match.starter or event.autostarted or event.rounds:
                yield tr.text("Type your answers in the channel.")
        case facts.RecordCarried(record=facts.Streak() as record) if match.round is None:
            yield record_line(record, tr)
        case facts.StreakReached(is_record=True, was_record=False):
            yield bold(tr.text("{length} in a row, a channel record!", length=event.length))
        case facts.StreakReached():
            yield tr.text("{length} in a row!", length=event.length)


def record_line(record: facts.Streak, tr: Translator) -> str:
    name = tr.quiet_name(record.player)
    return tr.text("Record: {length} in a row, by {name}.", length=record.length, name=name)


def _question(match: TriviaMatch, tr: Translator) -> str:
    live, asking = match.current_round, match.play.asking
    question, parts = live.question, [tr.tag(live.number)]
    # `!repeat` must not show a clue that has yet to cost its point.
    clues = asking.shown if match.current_window.written else asking.clues
    if question.category and question.category.casefold() != (match.play.category or "").casefold():
        parts.append(f"{question.category}:")
    if question.text:
        parts.append(bold(question.text))
    if question.kind == "scramble":
        parts.append(tr.text("Unscramble: {scramble}", scramble=bold(asking.mask)))
        if not clues:
            return " ".join([*parts, f"({_points(worth_after(match, clues), tr)})"])
    return " ".join([*parts, "|", _clue(match, clues, tr)])


def _clue(match: TriviaMatch, clues: int, tr: Translator) -> str:
    question = match.current_round.question
    side = yes_or_no.right_side(question)
    mask = (
        tr.text(_PAIRS[side.pair])
        if side
        else masks.shown(question, clues, match.play.asking.found)
    )
    if not is_list(match):
        return f"{mask} ({_points(worth_after(match, clues), tr)})"
    left = tr.plural("{n} to find, for a point", "{n} to find, a point each", _left(match))
    return f"{mask} ({left})"


def _left(match: TriviaMatch) -> int:
    return len(match.current_round.question.answers) - len(match.play.asking.found)


def _points(points: int, tr: Translator) -> str:
    return tr.plural("{n} point", "{n} points", points)


def _find(found: facts.ItemFound, match: TriviaMatch, tr: Translator) -> Message:
    item = bold(match.current_round.question.answers[found.item])
    text = tr.text("A point for {name}: {item}.", name=tr.name(found.player), item=item)
    if not (left := _left(match)):
        return Message(text)
    text = f"{text} {tr.text('Still to find: {left}.', left=left)}"
    if len(match.play.asking.found) > _FINDS_TOLD:
        return Message(text, to=found.player, receipt=True)
    return Message(text)


def _vote(vote: facts.SkipVoted, tr: Translator) -> Message:
    text = tr.text(
        "Votes to {p}skip: {votes} of the {needed} needed.", votes=vote.votes, needed=vote.needed
    )
    if vote.votes > 1:
        return Message(text, to=vote.player, receipt=True)
    return Message(text, aside=True, expires=True)


def _result(closed: shared.RoundClosed, match: TriviaMatch, tr: Translator) -> str:
    live = match.current_round
    if closed.winner:
        totals = match.card.totals()
        return tr.text(
            "Correct {name}: {answer} (+{points}, now {total}) in {time} s, rank {rank}.",
            name=tr.name(closed.winner),
            answer=answer_of(live.question),
            points=closed.worth,
            total=totals[closed.winner],
            time=tr.tenths(match.clock - (live.asked_at or 0)),
            rank=1 + sum(points > totals[closed.winner] for points in totals.values()),
        )
    if closed.outcome == "solved":
        return f"{tr.text('That is all of them!')} {_finders(match, tr)}"
    how = tr.text("Skipped.") if closed.outcome == "skipped" else tr.text("Time is up.")
    if not is_list(match):
        return f"{how} {tr.text('The answer was: {answer}.', answer=answer_of(live.question))}"
    missed = bold(masks.listed(masks.missing(live.question, match.play.asking.found)))
    text = f"{how} {tr.text('Not found: {items}.', items=missed)}"
    return f"{text} {_finders(match, tr)}".rstrip()


def _finders(match: TriviaMatch, tr: Translator) -> str:
    points = match.current_round.points
    finders = sorted(match.card.eligible(points), key=lambda player: -points[player])
    return " ".join(f"[{tr.name(player)} +{points[player]}]" for player in finders)


def _ending(ended: shared.MatchEnded, match: TriviaMatch, tr: Translator) -> Iterator[str]:
    if ended.reason in _ENDS:
        yield tr.text(_ENDS[ended.reason])
    if results.ranking(match):
        yield scores_line(match, tr)
    elif ended.status == "finished" and ended.reason not in _ENDS:
        yield tr.text("Nobody scored.")
    if ended.winners:
        yield winners_line(ended.winners, tr)


def scores_line(match: TriviaMatch, tr: Translator) -> str:
    top = results.ranking(match)[:_TOP_PLAYERS]
    entries = " ".join(f"[{tr.quiet_name(player)} - {points}]" for player, points in top)
    return tr.text("Scores: {entries}", entries=entries)
