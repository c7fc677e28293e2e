"""Hint: unscramble an answer, set by a host or drawn from a bank."""

from quizlog.games.engine.game import SCORE, Game, GameCommand
from quizlog.games.hint import events, messages, replay, results, rules, state

GAME = Game(
    name="hint",
    title="Hint",
    help=messages.HELP,
    settings=state.Settings,
    opening=state.Play(),
    commands=(
        GameCommand(("scramble",), "feed", "Have the bot host Hint.", "[rounds]"),
        GameCommand(
            ("hint",), "feed", "Host a puzzle of Hint. Send it privately.", "answer : question"
        ),
        SCORE,
    ),
    events=events.ALL,
    assess=rules.assess,
    rules=rules.decide,
    apply=state.apply,
    speak=messages.speak,
    reason_words=messages.REASON_WORDS,
    answer_query=messages.score,
    carry_over=state.carry_over,
    add_up=state.add_up,
    outcome=results.outcome,
    may_stop=state.may_stop,
    holders=state.holders,
    gives_way=lambda match: not match.play.ordered_rounds,
    is_rated_by_round=True,
    narrate=replay.narrate,
    summarise=replay.summarise,
    filters={"questions": (rules.FILTER,)},
)
