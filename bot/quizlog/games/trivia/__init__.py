"""Trivia: open questions with clues, for whoever is quickest."""

from quizlog.games.engine import pausing
from quizlog.games.engine.game import SCORE, Game, GameCommand
from quizlog.games.trivia import (
    events,
    finishes,
    messages,
    queries,
    replay,
    results,
    rules,
    starting,
    state,
)

GAME = Game(
    name="trivia",
    title="Trivia",
    help=messages.HELP,
    settings=state.Settings,
    opening=state.Play(),
    commands=(
        GameCommand(
            ("trivia",), "start", "Start Trivia.", "[rounds] [easy|medium|hard] [category]"
        ),
        GameCommand(("skip", "next"), "move", "Vote to skip a Trivia question."),
        GameCommand(
            ("clue",),
            "move",
            "Have Trivia's next clue early. It lowers the points for all.",
            when_bare=("hint",),
        ),
        GameCommand(
            ("categories",), "query", "List Trivia's categories, or those with a word.", "[word]"
        ),
        SCORE,
        *pausing.COMMANDS,
    ),
    events=events.ALL,
    assess=rules.assess,
    rules=rules.decide,
    apply=state.apply,
    speak=messages.speak,
    reason_words=messages.REASON_WORDS,
    is_rated_by_round=True,
    narrate=replay.narrate,
    summarise=replay.summarise,
    filters={"questions": (starting.FILTER,)},
    answer_query=queries.answer,
    may_stop=rules.may_stop,
    is_usual=True,
    holders=state.holders,
    outcome=results.outcome,
    carry_over=results.carry_over,
    recount=results.recount,
    finishes=finishes.finishes,
    starts_itself=starting.starts_itself,
    gives_way=lambda match: match.play.rounds == 0,
)
