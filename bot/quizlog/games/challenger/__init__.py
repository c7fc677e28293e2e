"""Challenger: up to six players, four choices, five levels."""

from quizlog.games.challenger import events, messages, replay, results, rules, state
from quizlog.games.engine import scoring, shared_rules, signup
from quizlog.games.engine.game import SCORE, Game, GameCommand

GAME = Game(
    name="challenger",
    title="Challenger",
    help=messages.HELP,
    settings=state.Settings,
    opening=state.Play(),
    commands=(
        GameCommand(("challenger",), "start", "Start Challenger.", "[same|different] [10-30]"),
        GameCommand(("highscores",), "query", "Show Challenger's high scores."),
        SCORE,
        *signup.COMMANDS,
    ),
    events=events.ALL,
    assess=rules.assess,
    rules=rules.decide,
    apply=state.apply,
    speak=messages.speak,
    narrate=replay.narrate,
    summarise=replay.summarise,
    filters={"questions": tuple(rules.FILTERS.values())},
    learns_levels=lambda settings: settings.learnt_levels,
    scoring=scoring.BEST,
    answer_query=messages.answer_query,
    may_stop=shared_rules.is_starter,
    lines_a_question=3,
    outcome=results.outcome,
    labels=state.LABELS.shown,
)
