"""Trivia: open questions with clues, for whoever is quickest."""

from quizlog.games.engine.game import Game, GameCommand
from quizlog.games.trivia import events, messages, replay, results, rules, starting, state

GAME = Game(
    name="trivia",
    title="Trivia",
    help=messages.HELP,
    settings=state.Settings,
    opening=state.Play(),
    commands=(
        GameCommand(("trivia",), "start", "Start Trivia.", "[rounds] [category]"),
        GameCommand(("skip",), "move", "Vote to skip a Trivia question."),
        GameCommand(
            ("score",),
            "query",
            "Show the Hint board, or the scores of a running Trivia, and your place.",
        ),
    ),
    events=events.ALL,
    assess=rules.assess,
    rules=rules.decide,
    apply=state.apply,
    speak=messages.speak,
    reason_words=messages.REASON_WORDS,
    narrate=replay.narrate,
    summarise=replay.summarise,
    filters={"questions": (starting.FILTER,)},
    answer_query=messages.score,
    holders=state.holders,
    outcome=results.outcome,
    carry_over=results.carry_over,
    starts_itself=starting.starts_itself,
    gives_way=lambda match: match.play.rounds == 0,
)
