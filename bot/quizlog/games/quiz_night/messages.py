"""What Quiz night says in a channel. A question takes a line, as do its reminder and its result."""

from collections.abc import Iterator, Sequence

from quizlog.games.engine import dropped_lines, signup
from quizlog.games.engine import events as shared
from quizlog.games.engine.game import Query
from quizlog.games.engine.match import SIGNUP, Step
from quizlog.games.engine.ruling_events import ScoresCorrected
from quizlog.games.engine.translator import (
    Message,
    Translator,
    answer_of,
    bold,
    phrase,
    seconds,
)
from quizlog.games.quiz_night import events as facts
from quizlog.games.quiz_night import lists, receipts, rules, standings
from quizlog.games.quiz_night.lists import LINE_BYTES
from quizlog.games.quiz_night.state import ANSWER, NEXT, NightMatch, Play, Settings, labels_of

HELP = phrase(
    "Quiz night: {p}quiznight [set] starts it. {p}play enters alone and {p}team NAME in a team,"
    " also late. Answer in secret: /msg {bot} {p}say ANSWER. A team's first answer is final, a"
    " right one is a point, and the quicker team wins a tie. The quizmaster has {p}go, {p}pause,"
    " {p}resume and {p}next. See also {p}score and {p}repeat."
)
_ENDS = {
    rules.DESERTED: phrase("Everyone has left."),
    rules.NOBODY_PLAYED: phrase("Nobody is playing, so I stop. {p}quiznight starts another."),
    rules.NO_QUESTIONS: phrase("I have no question left to ask."),
}
# Two lines, less the words around them.
_TABLE_BYTES = 2 * LINE_BYTES - 60

NightStep = Step[Settings, Play]


def speak(steps: Sequence[NightStep], tr: Translator) -> Iterator[Message]:
    for step in steps:
        event, match = step
        yield from _about_entering(step, steps, tr)
        yield from _about_question(step, steps, tr)
        match event:
            case facts.PartEnded():
                table = lists.table(match, tr, _TABLE_BYTES)
                yield Message(tr.text("After part {part}: {table}", part=event.part, table=table))
            case shared.WindowOpened() if event.name == NEXT:
                yield Message(tr.text("Waiting for {p}next."), joins=True, aside=True)
            case shared.ChannelReturned() if event.place == tr.place:
                text = tr.text("Quiz night is on: {p}play or {p}team NAME enters.")
                yield Message(text, joins=True)
                if match.play.played:
                    yield Message(_standings(match, tr, LINE_BYTES), aside=True)
            case ScoresCorrected(voided=False) if event.points and standings.table(match):
                yield Message(_corrected(event, match, tr))
            case shared.MatchEnded():
                yield from _ending(event, match, tr)


def answer_query(query: Query, tr: Translator) -> str:
    match = query.match
    if match is None or not match.seats.teams:
        return tr.text("Nobody has scored yet.")
    text = _standings(match, tr, LINE_BYTES - 120)
    for result in standings.table(match):
        if query.command.actor.player in result.members:
            entry, time = lists.entry(match, result, tr), tr.tenths(result.ms / 1000)
            return f"{tr.text('You: {entry} in {time} s.', entry=entry, time=time)} {text}"
    return text


def _about_entering(
    step: NightStep, steps: Sequence[NightStep], tr: Translator
) -> Iterator[Message]:
    event, match = step
    match event:
        case facts.Arranged():
            yield Message(" ".join(_arrangement(event, match, tr)), joins=True)
        case shared.WindowOpened() if event.name == SIGNUP:
            text = tr.text(
                "Within {wait} s, type {p}play to enter alone, or {p}team NAME to found or join a"
                " team of up to {most}.",
                wait=seconds(event.seconds),
                most=match.settings.team_size,
            )
            yield Message(text, prompt=True)
        case shared.SeatsCalled() if teams := lists.teams_here(match, event.players, tr):
            new = (
                lists.with_members(team, (p for p in team.members if p in event.players), tr)
                for team in teams
            )
            yield Message(tr.text("Signed up: {names}.", names=", ".join(new)), aside=True)
        case shared.SeatsClosed():
            text = tr.text(
                "Off we go! Teams: {teams}, players: {players}. Latecomers may still enter.",
                teams=len(match.seats.teams),
                players=len(match.seats.taken),
            )
            yield Message(text, joins=True, aside=True)
        case shared.TeamJoined() if match.seats.closed:
            yield receipts.for_latecomer(event, match, tr)
        case shared.SeatLeft() if not isinstance(steps[0].event, shared.ChannelWithdrawn):
            yield from signup.speak(step, steps, tr)


def _arrangement(event: facts.Arranged, match: NightMatch, tr: Translator) -> Iterator[str]:
    if event.set:
        yield tr.text("Set: {name}.", name=event.set)
    yield tr.plural("{n} question.", "{n} questions.", event.questions)
    if event.parts and event.parts > 1:
        yield tr.text("Parts: {parts}.", parts=event.parts)
    if match.starter:
        yield tr.text(
            "Quizmaster: {name}, who can start early with {p}go.", name=tr.name(match.starter)
        )
    if others := [str(place) for place in match.places if place != tr.place and match.also_in]:
        yield tr.text("Played together with {channels}.", channels=", ".join(others))


def _about_question(
    step: NightStep, steps: Sequence[NightStep], tr: Translator
) -> Iterator[Message]:
    event, match = step
    match event:
        case shared.WindowOpened() if event.name == ANSWER:
            yield Message(_question(event, match, tr), prompt=True)
        case shared.Attempted():
            yield from receipts.for_attempt(event, match, steps[-1].match.live_round is None, tr)
        case shared.CueReached() if text := _reminder(match, event.rushed, tr):
            yield Message(text, aside=True, expires=True)
        case shared.WindowExtended() if teams := lists.teams_here(match, event.called, tr):
            labels = receipts.what_to_say(match.current_round.question, tr)
            yield dropped_lines.call(event, True, labels, tr, lists.names(teams, tr))
        # All may leave while the question is still in the outbox.
        case shared.RoundClosed(outcome="judged") if match.current_round.asked_at is not None:
            yield Message(_result(event, match, tr))


def _question(window: shared.WindowOpened, match: NightMatch, tr: Translator) -> str:
    live, play = match.current_round, match.play
    question, parts = live.question, [tr.tag(live.number), f"{play.question}/{play.questions}"]
    if not play.played_in_part and play.parts != 1:
        parts.append(tr.text("Part {part}.", part=play.part))
    if (category := play.category or question.category) and not question.text.startswith(category):
        parts.append(f"{category}:")
    parts += filter(None, [bold(question.text), labels_of(question).choices(live)])
    call = tr.text(
        "{wait} s: /msg {bot} {p}say {labels}",
        wait=seconds(window.seconds),
        labels=receipts.what_to_say(question, tr),
    )
    return f"{' '.join(parts)} | {call}"


def _reminder(match: NightMatch, rushed: bool, tr: Translator) -> str:
    if not (teams := lists.teams_here(match, match.unheard(), tr)):
        return ""
    labels = receipts.what_to_say(match.current_round.question, tr)
    line = phrase("Half time! No answer yet from {names}. /msg {bot} {p}say {labels}")
    named = [
        tr.text(line, names=lists.names(teams, tr, cut), labels=labels) for cut in (False, True)
    ]
    counted = tr.plural(
        "Half time! {n} answer is missing. Not sure about yours? /msg {bot} {p}say {labels}",
        "Half time! {n} answers are missing. Not sure about yours? /msg {bot} {p}say {labels}",
        len(teams),
        labels=labels,
    )
    if rushed:
        # If they all sent theirs again now, most would be dropped again.
        counted = tr.text(
            "Half time! {n} answers are missing, and the server may have dropped some."
            " Wait until I call your name.",
            n=len(teams),
        )
    return lists.first_to_fit([*named, counted])


def _result(closed: shared.RoundClosed, match: NightMatch, tr: Translator) -> str:
    live = match.current_round
    reveal = tr.text("The answer was: {answer}.", answer=answer_of(live.question))
    if live.question.choices:
        reveal = labels_of(live.question).reveal(live, tr)
    right, wrong = lists.teams_of(match, closed.right), lists.teams_of(match, closed.wrong)
    counts = {"right": len(right), "all": len(right) + len(wrong)}
    count = tr.text("Right: {right} of {all}.", **counts)
    wordings = []
    for cut in (False, True):
        wordings.append(tr.text("A point for {names}!", names=lists.names(right, tr, cut)))
        but = tr.text("A point for all but {names}.", names=lists.names(wrong, tr, cut))
        wordings.append(but if wrong else tr.text("A point for all!"))
    if here := lists.teams_here(match, closed.right, tr):
        wordings.append(f"{count} {tr.text('Here: {names}.', names=lists.names(here, tr, True))}")
    wordings = [*wordings, count] if right else [tr.text("Nobody had it.")]
    room = LINE_BYTES - len(tr.text("Waiting for {p}next.").encode()) * match.settings.manual
    return lists.first_to_fit([f"{tr.tag(live.number)} {reveal} {each}" for each in wordings], room)


def _standings(match: NightMatch, tr: Translator, room: int) -> str:
    return tr.text("Standings: {table}", table=lists.table(match, tr, room))


def _corrected(event: ScoresCorrected, match: NightMatch, tr: Translator) -> str:
    table = lists.table(match, tr, LINE_BYTES)
    text = tr.text("After ruling {id}: {table}", id=event.ruling, table=table)
    return " ".join([text, *_winners(event.teams, match, tr)])


def _ending(ended: shared.MatchEnded, match: NightMatch, tr: Translator) -> Iterator[Message]:
    if ended.reason in _ENDS:
        yield Message(tr.text(_ENDS[ended.reason]))
    is_void = match.card.voided or ended.reason == "voided"
    if match.play.played and standings.table(match) and not is_void:
        table = lists.table(match, tr, _TABLE_BYTES)
        yield Message(tr.text("Final result: {table}", table=table))
    if text := " ".join(_winners(ended.teams, match, tr)):
        yield Message(text, joins=True)


def _winners(
    table: Sequence[shared.TeamResult], match: NightMatch, tr: Translator
) -> Iterator[str]:
    if not (best := standings.winning(table)):
        return
    names = ", ".join(
        lists.with_members(team, each.members, tr)
        for each in best
        for team in lists.teams_of(match, each.members)
    )
    teams = lists.teams_of(match, [player for each in best for player in each.members])
    names = lists.first_to_fit([names, lists.names(teams, tr)], LINE_BYTES // 2)
    yield tr.plural(
        "The winner is {names}!", "The win is shared by {names}!", len(best), names=bold(names)
    )
    for second in table[len(best) : len(best) + 1]:
        if second.points == best[0].points:
            yield tr.text(
                "Time breaks the tie: {first} ms against {second} ms.",
                first=best[0].ms,
                second=second.ms,
            )
