"""1 vs 100: one contestant against a wall of up to a hundred."""

from quizlog.games.engine import scoring, signup
from quizlog.games.engine.game import Game, GameCommand
from quizlog.games.engine.page_shapes import Grid, Tokens
from quizlog.games.one_vs_100 import events, messages, replay, results, rules, state

GAME = Game(
    name="one_vs_100",
    title="1 vs 100",
    help=messages.HELP,
    settings=state.Settings,
    opening=state.Play(),
    commands=(
        GameCommand(("1vs100", "1contro100on"), "start", "Start 1 vs 100."),
        GameCommand(("1contro100off",), "move", "End 1 vs 100. For operators and moderators."),
        GameCommand(("jolly", "joker"), "move", "Play the contestant's next joker."),
        *signup.COMMANDS,
    ),
    events=events.ALL,
    assess=rules.assess,
    rules=rules.decide,
    apply=state.apply,
    speak=messages.speak,
    reason_words=messages.REASON_WORDS,
    narrate=replay.narrate,
    summarise=replay.summarise,
    shapes=(Grid("wall", "eliminated"), Tokens("jokers_left", state.JOKERS)),
    filters={"selection_questions": (rules.OPEN,), "questions": (rules.THREE_CHOICES,)},
    scoring=scoring.WINS,
    lines_a_question=5,
    may_stop=rules.may_stop,
    outcome=results.outcome,
    excuses_silence=True,
    in_play=state.in_play,
)
