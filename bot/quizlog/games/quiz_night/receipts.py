"""What Quiz night tells single players: that they are in, and what became of an answer."""

from collections.abc import Iterator

from quizlog.games.engine import attempts, multiple_choice
from quizlog.games.engine.events import TYPED_PICK, Attempted, TeamJoined
from quizlog.games.engine.translator import Message, Translator, phrase
from quizlog.games.quiz_night import answers, lists
from quizlog.games.quiz_night.state import NightMatch, labels_of
from quizlog.questions.model import Question
from quizlog.text import plain, shortened

_EXPLANATIONS = {
    multiple_choice.NOT_PLAYING: phrase("You are not playing: enter with {p}play or {p}team NAME."),
    multiple_choice.NO_SUCH_CHOICE: phrase("That is not a choice. Answer with {p}say {labels}."),
    multiple_choice.SECOND_ANSWER: phrase("You have answered already, and that answer stands."),
    multiple_choice.OUT_OF_TURN: phrase("You are in again from the next question."),
    multiple_choice.IN_PUBLIC: phrase(
        "That does not count. Answer in secret: /msg {bot} {p}say {labels}"
    ),
    answers.TEAM_HAS_ANSWERED: phrase("Your team has answered already, and that answer stands."),
    answers.NO_ANSWER: phrase("Type your answer after {p}say."),
    attempts.TOO_LATE: phrase("Too late for that question."),
    attempts.INTERRUPTED: phrase("Play is paused. Answer when I ask again."),
}
# These ask for nothing to be done, so they never go to the channel in place of a notice.
_BY_THE_DOZEN = answers.TEAM_HAS_ANSWERED, multiple_choice.SECOND_ANSWER, attempts.TOO_LATE
_LONGEST_QUOTE = 80


def what_to_say(question: Question, tr: Translator) -> str:
    return labels_of(question).listed(tr) if question.choices else tr.text("ANSWER")


def for_latecomer(event: TeamJoined, match: NightMatch, tr: Translator) -> Message:
    (team,) = lists.teams_of(match, [event.player])
    text = tr.text(
        "You are in: {team}. Answer with /msg {bot} {p}say",
        team=lists.with_members(team, team.members, tr),
    )
    return Message(text, to=event.player, acknowledges=True)


def for_attempt(
    event: Attempted, match: NightMatch, closes_round: bool, tr: Translator
) -> Iterator[Message]:
    if event.reason in _EXPLANATIONS:
        labels = what_to_say(match.current_round.question, tr)
        text = tr.text(_EXPLANATIONS[event.reason], labels=labels)
        yield Message(text, to=event.player, secret=event.reason in _BY_THE_DOZEN)
    # After the reveal a receipt would tell nothing.
    if closes_round or not event.counts or event.pick is None or event.personal is None:
        return
    live, answer = match.current_round, plain(event.personal.text)
    if event.pick != TYPED_PICK:
        answer = labels_of(live.question).choice(live, event.pick)
    answer = shortened(answer, _LONGEST_QUOTE)
    text = tr.text("Locked in: {label}.", label=answer)
    yield Message(text, to=event.player, receipt=True, secret=True)
    text = tr.text("Locked in by {name}: {answer}", name=tr.name(event.player), answer=answer)
    (team,) = lists.teams_of(match, [event.player])
    for player in match.seats.staying(team.members):
        if player != event.player:
            yield Message(text, to=player, receipt=True, secret=True)
