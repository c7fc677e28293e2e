"""What Trivia says: a question, two clues and a result."""

from collections.abc import Iterator, Sequence

from quizlog.games.engine import attempts
from quizlog.games.engine import events as shared
from quizlog.games.engine.game import Query
from quizlog.games.engine.match import Step
from quizlog.games.engine.translator import Message, Translator, answer_of, bold, phrase
from quizlog.games.trivia import events as facts
from quizlog.games.trivia import masks, results, rules, starting
from quizlog.games.trivia.state import QUESTION, Play, Settings, TriviaMatch, is_list, worth_after

HELP = phrase(
    "Trivia: be the first to type the answer in the channel, for 3 points, or 2 or 1 after the"
    " clues. {p}trivia [rounds] [category] starts it: 0 rounds is endless, and {p}trivia ? lists"
    " the categories. {p}skip votes to move on, and {p}score shows the scores."
)
REASON_WORDS = {rules.ALREADY_FOUND: phrase("already found")}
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
            case shared.WindowOpened() if event.name == QUESTION:
                yield Message(_question(match, tr), prompt=True)
            case facts.ClueGiven():
                yield Message(f"{tr.text('Clue:')} {_clue(match, tr)}", cue=True)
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


def score(query: Query, tr: Translator) -> str:
    match, asker = query.match, query.command.actor.player
    ranked = dict(results.ranking(match)) if match else {}
    parts = [_scores(match, tr) if match and ranked else tr.text("Nobody has scored yet.")]
    if asker in ranked:
        own = tr.plural(
            "You are number {place} of {all}, with {n} point.",
            "You are number {place} of {all}, with {n} points.",
            ranked[asker],
            place=1 + sum(points > ranked[asker] for points in ranked.values()),
            all=len(ranked),
        )
        parts.append(own)
    if match and (record := results.streaks(match).record):
        parts.append(_record(record, tr))
    return " ".join(parts)


def _remarks(event: shared.Event, match: TriviaMatch, tr: Translator) -> Iterator[str]:
    match event:
        case facts.Ordered():
            if event.rounds:
                yield tr.plural("{n} question.", "{n} questions.", event.rounds)
            if event.category:
                yield tr.text("Category: {category}.", category=event.category)
            if not event.rounds:
                yield tr.text("I ask for as long as you play.")
            if match.starter or event.autostarted or event.rounds:
                yield tr.text("Type your answers in the channel.")
        case facts.RecordCarried(record=facts.Streak() as record) if match.round is None:
            yield _record(record, tr)
        case facts.StreakReached(is_record=True):
            yield bold(tr.text("{length} in a row, a channel record!", length=event.length))
        case facts.StreakReached():
            yield tr.text("{length} in a row!", length=event.length)


def _record(record: facts.Streak, tr: Translator) -> str:
    name = tr.quiet_name(record.player)
    return tr.text("Record: {length} in a row, by {name}.", length=record.length, name=name)


def _question(match: TriviaMatch, tr: Translator) -> str:
    live, asking = match.current_round, match.play.asking
    question, parts = live.question, [tr.tag(live.number)]
    if question.category and question.category.casefold() != (match.play.category or "").casefold():
        parts.append(f"{question.category}:")
    if question.text:
        parts.append(bold(question.text))
    if question.kind == "scramble":
        parts.append(tr.text("Unscramble: {scramble}", scramble=bold(asking.mask)))
        if not asking.clues:
            return " ".join([*parts, f"({_points(worth_after(match, asking.clues), tr)})"])
    return " ".join([*parts, "|", _clue(match, tr)])


def _clue(match: TriviaMatch, tr: Translator) -> str:
    question, asking = match.current_round.question, match.play.asking
    mask = masks.shown(question, asking.clues, asking.found)
    if not is_list(match):
        return f"{mask} ({_points(worth_after(match, asking.clues), tr)})"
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
        return tr.text(
            "Correct {name}: {answer} (+{points}, now {total}).",
            name=tr.name(closed.winner),
            answer=answer_of(live.question),
            points=closed.worth,
            total=match.card.totals()[closed.winner],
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
    won = sorted(match.current_round.points.items(), key=lambda each: -each[1])
    return " ".join(f"[{tr.name(player)} +{points}]" for player, points in won)


def _ending(ended: shared.MatchEnded, match: TriviaMatch, tr: Translator) -> Iterator[str]:
    if ended.reason in _ENDS:
        yield tr.text(_ENDS[ended.reason])
    if results.ranking(match):
        yield _scores(match, tr)
    elif ended.status == "finished" and ended.reason not in _ENDS:
        yield tr.text("Nobody scored.")
    if ended.winners:
        names, count = bold(tr.names(ended.winners)), len(ended.winners)
        yield tr.plural(
            "The winner is {names}!", "The win is shared by {names}!", count, names=names
        )


def _scores(match: TriviaMatch, tr: Translator) -> str:
    top = results.ranking(match)[:_TOP_PLAYERS]
    entries = " ".join(f"[{tr.quiet_name(player)} - {points}]" for player, points in top)
    return tr.text("Scores: {entries}", entries=entries)
