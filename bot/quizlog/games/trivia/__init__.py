"""Trivia: open questions with clues, for whoever is quickest."""

from quizlog.games.contract import Game, Verb
from quizlog.games.trivia import events, replay, results, rules, starting, state, voice

GAME = Game(
    name="trivia",
    title="Trivia",
    help=voice.HELP,
    settings=state.Settings,
    opening=state.Play(),
    verbs=(Verb(("trivia",), "start"), Verb(("skip",), "move"), Verb(("score",), "query")),
    events=events.ALL,
    assess=rules.assess,
    rules=rules.decide,
    apply=state.apply,
    speak=voice.speak,
    reason_words=voice.REASON_WORDS,
    narrate=replay.narrate,
    summarise=replay.summarise,
    needs={"questions": (starting.NEED,)},
    answer_query=voice.score,
    holders=state.holders,
    outcome=results.outcome,
    carry_over=results.carry_over,
    starts_itself=starting.starts_itself,
)
