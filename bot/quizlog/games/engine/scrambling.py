"""Shuffles the letters within each word of an answer."""

from random import Random
from typing import Any

from quizlog.games.engine.turn import Drawn, Turn
from quizlog.questions.filters import QuestionFilter
from quizlog.questions.judging import judge
from quizlog.questions.model import Question
from quizlog.text import visible_characters

# If only half of all shuffles are usable, this many all fail once in 2**64 times.
_SHUFFLES = 64
# A bank's answer can turn out to have no shuffle that is not also an answer. Such entries are never
# asked, so a deck ends up with nothing else: after this many, as many are drawn from a fresh one.
_DRAWS = 50


def draw_with_scramble(
    turn: Turn[Any, Any], bank: str, question_filter: QuestionFilter, repeat: bool = True
) -> tuple[Drawn, str] | None:
    """The next usable question, with a scramble if its kind or the filter calls for one."""
    for failed in range(2 * _DRAWS):
        drawn = turn.draw(bank, question_filter, repeat, reshuffle=failed >= _DRAWS)
        if drawn is None:
            break
        if not (question_filter.scramble or drawn.question.kind == "scramble"):
            return drawn, ""
        if scrambled := scramble(drawn.question, turn.match.channel_settings.language, turn.random):
            return drawn, scrambled
    return None


def scramble(question: Question, language: str, random: Random) -> str | None:
    """None if every shuffle would be a right answer itself."""
    words = [visible_characters(word) for word in question.answers[0].split(" ")]
    for _ in range(_SHUFFLES):
        scrambled = " ".join(_shuffled(word, random) for word in words)
        if not judge(question, scrambled, language).right:
            return scrambled
    return None


def _shuffled(word: list[str], random: Random) -> str:
    """Punctuation keeps its place, and no word is left readable if that can be helped."""
    movable = [letter for letter in word if letter[0].isalnum()]
    original = "".join(movable).casefold()
    can_change = len({letter.casefold() for letter in movable}) > 1
    for _ in range(_SHUFFLES if can_change else 0):
        random.shuffle(movable)
        if "".join(movable).casefold() != original:
            break
    moved = iter(movable)
    return "".join(next(moved) if letter[0].isalnum() else letter for letter in word)
