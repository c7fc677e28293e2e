"""Hint: unscramble an answer, set by a host or drawn from a bank."""

from quizlog.games.contract import Game, Verb
from quizlog.games.hint import events, replay, rules, state, voice

GAME = Game(
    name="hint",
    title="Hint",
    help=voice.HELP,
    settings=state.Settings,
    opening=state.Play(),
    verbs=(Verb(("scramble",), "feed"), Verb(("hint",), "feed"), Verb(("score",), "query")),
    events=events.ALL,
    assess=rules.assess,
    rules=rules.decide,
    apply=state.apply,
    speak=voice.speak,
    reason_words=voice.REASON_WORDS,
    answer_query=voice.score,
    carry_over=state.carry_over,
    holders=state.holders,
    lines_a_minute=2,
    narrate=replay.narrate,
    summarise=replay.summarise,
    needs={"questions": (rules.NEED,)},
)
