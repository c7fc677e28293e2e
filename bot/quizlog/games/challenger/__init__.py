"""Challenger: up to six players, four choices, five levels."""

from quizlog.games import scoring, seating
from quizlog.games.challenger import events, replay, results, rules, state, voice
from quizlog.games.contract import Game, Verb

GAME = Game(
    name="challenger",
    title="Challenger",
    help=voice.HELP,
    settings=state.Settings,
    opening=state.Play(),
    verbs=(
        Verb(("challenger",), "start"),
        Verb(("go",), "move"),
        Verb(("highscores",), "query"),
        *seating.VERBS,
    ),
    events=events.ALL,
    assess=rules.assess,
    rules=rules.decide,
    apply=state.apply,
    speak=voice.speak,
    narrate=replay.narrate,
    summarise=replay.summarise,
    needs={"questions": tuple(rules.NEEDS.values())},
    scoring=scoring.BEST,
    answer_query=voice.high_scores,
    starter_stops=True,
    lines_a_minute=7,
    outcome=results.outcome,
    labels=state.LABELS.shown,
)
