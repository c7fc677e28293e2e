"""Quiz night: everyone answers every question, alone or in teams, in one channel or in several."""

from quizlog.games.engine import pausing, scoring, shared_rules, signup
from quizlog.games.engine.game import SCORE, Game, GameCommand
from quizlog.games.engine.page_shapes import Details
from quizlog.games.quiz_night import (
    answers,
    events,
    messages,
    rehearsal,
    replay,
    rules,
    running_order,
    standings,
    state,
)

GAME = Game(
    name="quiz_night",
    title="Quiz night",
    help=messages.HELP,
    settings=state.Settings,
    opening=state.Play(),
    commands=(
        GameCommand(("quiznight",), "start", "Start Quiz night, with you as quizmaster.", "[set]"),
        GameCommand(
            ("team",),
            "move",
            "Found or join a team for Quiz night.",
            "NAME",
            is_limited=True,
            refuses_privately=True,
        ),
        GameCommand(
            ("next",),
            "move",
            "Have Quiz night's next question, as quizmaster or operator. In Trivia, vote to skip.",
        ),
        SCORE,
        *signup.COMMANDS,
        *pausing.COMMANDS,
    ),
    events=events.ALL,
    assess=answers.assess,
    rules=rules.decide,
    apply=state.apply,
    speak=messages.speak,
    narrate=replay.narrate,
    summarise=replay.summarise,
    filters={"questions": (running_order.FILTER,)},
    scoring=scoring.TEAM_WINS,
    reason_words=answers.REASON_WORDS,
    answer_query=messages.answer_query,
    in_play=lambda match: match.reachable(),
    may_stop=shared_rules.is_starter,
    lines_a_question=3,
    outcome=standings.outcome,
    teams=standings.of_finished,
    judges_again=answers.is_right,
    plays_sets=True,
    is_linkable=True,
    rehearse=rehearsal.rehearse,
    labels=state.LETTERS,
    shapes=(Details(("countdown", "teams", "channels")),),
)
