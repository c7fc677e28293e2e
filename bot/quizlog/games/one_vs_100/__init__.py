"""1 vs 100: one contestant against a wall of up to a hundred."""

from quizlog.games import scoring, seating
from quizlog.games.contract import Game, Verb
from quizlog.games.one_vs_100 import events, replay, rules, state, voice
from quizlog.games.shapes import Grid, Tokens

GAME = Game(
    name="one_vs_100",
    title="1 vs 100",
    help=voice.HELP,
    settings=state.Settings,
    opening=state.Play(),
    verbs=(
        Verb(("1vs100", "1contro100on"), "start"),
        Verb(("1contro100off",), "move"),
        Verb(("jolly", "joker"), "move"),
        *seating.VERBS,
    ),
    events=events.ALL,
    assess=rules.assess,
    rules=rules.decide,
    apply=state.apply,
    speak=voice.speak,
    reason_words=voice.REASON_WORDS,
    narrate=replay.narrate,
    summarise=replay.summarise,
    shapes=(Grid("wall", "eliminated"), Tokens("jokers_left", state.JOKERS)),
    needs={"selection_questions": (rules.OPEN,), "questions": (rules.THREE_CHOICES,)},
    scoring=scoring.WINS,
    in_play=state.in_play,
)
