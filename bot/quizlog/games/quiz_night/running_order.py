"""Which question comes next, and which part it belongs to."""

from collections.abc import Collection
from typing import NamedTuple

from quizlog.games.engine.translator import Refusal
from quizlog.games.engine.turn import Drawn, set_bank
from quizlog.games.quiz_night.events import Arranged, Numbered
from quizlog.games.quiz_night.state import NightTurn
from quizlog.questions.categories import category_of
from quizlog.questions.filters import QuestionFilter
from quizlog.questions.model import Question
from quizlog.text import shortened

FILTER = QuestionFilter(as_written=True)
MOST_ORDERED = 200
DRAWN = 20
# Drawn questions come so many to a part, since a part for each would mean standings after each.
_PART = 5
_SMALLEST_CATEGORY = 3
_CATEGORIES_TRIED = 4


class Part(NamedTuple):
    """A run of questions of one category, in a set that is asked in order."""

    number: int
    category: str | None


class Next(NamedTuple):
    """A question to be asked, and its place in the night."""

    drawn: Drawn
    numbered: Numbered


def parts_of(questions: Collection[Question]) -> list[Part]:
    """Each question's. One with no category stays in the part before it, as in a spreadsheet."""
    named = [question.category or "" for question in questions]
    # "Music: Who sang…" names a category only where all questions are written like that.
    if not any(named) and all(prefixes := list(map(category_of, questions))):
        named = prefixes
    parts, part = [], Part(0, None)
    for name in named:
        if not part.number or (name and name.casefold() != (part.category or "").casefold()):
            part = Part(part.number + 1, name or None)
        parts.append(part)
    return parts


def arrange(turn: NightTurn, typed: str) -> Arranged | Refusal:
    sets = turn.supply.sets()
    name = typed if typed in sets else next((s for s in sets if s.lower() == typed.lower()), None)
    listed = shortened(", ".join(sets), 250)
    if typed and name is None:
        return Refusal(
            "There is no set {name}. Choose one of: {sets}", name=shortened(typed, 40), sets=listed
        )
    if turn.settings.ordered:
        questions = turn.supply.in_file_order(_bank(name), FILTER, MOST_ORDERED)
        if questions is None:
            return Refusal(
                "I ask up to {most} questions in order, and that bank has more."
                " Type {p}quiznight and a set: {sets}",
                most=MOST_ORDERED,
                sets=listed,
            )
        arranged = Arranged(len(questions), len(set(parts_of(questions.values()))), name)
    else:
        arranged = Arranged(min(DRAWN, turn.supply.count(_bank(name), FILTER)), None, name)
    if not arranged.questions:
        return Refusal("That bank has no open question, and none with choices.")
    return arranged


def upcoming(turn: NightTurn) -> Next | None:
    """None at the end. It changes nothing, so it also tells whether a part is over."""
    if turn.play.set is not None and turn.play.set not in turn.supply.sets():
        return None
    return _in_order(turn) if turn.settings.ordered else _at_random(turn)


def _bank(name: str | None) -> str:
    return "questions" if name is None else set_bank(name)


def _in_order(turn: NightTurn) -> Next | None:
    """The first that has not been asked, so that a file which is mended meanwhile does no harm."""
    bank, play = _bank(turn.play.set), turn.play
    questions = turn.supply.in_file_order(bank, FILTER, MOST_ORDERED) or {}
    parts = dict(zip(questions, parts_of(questions.values()), strict=True))
    left = [key for key in questions if key not in turn.match.drawn]
    if not left or turn.round >= MOST_ORDERED:
        return None
    category = parts[left[0]].category
    is_new = play.is_part_over or (category or "").casefold() != (play.category or "").casefold()
    number = turn.round + 1
    numbered = Numbered(number, number, turn.round + len(left), play.part + is_new, category)
    return Next(turn.supply.take(bank, FILTER, turn.random, left[0]), numbered)


def _at_random(turn: NightTurn) -> Next | None:
    play = turn.play
    if play.played >= play.questions:
        return None
    goes_on = not play.is_part_over and play.played_in_part < _PART
    choices = [(play.part, play.category)] if goes_on else []
    choices += ((play.part + 1, category) for category in (*_new_categories(turn), None))
    for part, category in choices:
        if drawn := _draw(turn, category):
            numbered = Numbered(turn.round + 1, play.played + 1, play.questions, part, category)
            return Next(drawn, numbered)
    return None


def _new_categories(turn: NightTurn) -> list[str | None]:
    """A few to try, each as likely as its share of the bank. None stands for all the rest."""
    bank = _bank(turn.play.set)
    sizes = turn.supply.categories(bank, FILTER)
    large = {name: size for name, size in sizes.items() if size >= _SMALLEST_CATEGORY}
    weights: dict[str | None, int] = {
        name: size for name, size in large.items() if name not in turn.play.categories_had
    }
    weights[None] = turn.supply.count(bank, FILTER) - sum(large.values())
    if not any(weights.values()):
        return []
    return turn.random.choices(list(weights), list(weights.values()), k=_CATEGORIES_TRIED)


def _draw(turn: NightTurn, category: str | None) -> Drawn | None:
    bank, had = _bank(turn.play.set), turn.match.drawn
    if category is None:
        return turn.supply.draw(bank, FILTER, turn.random, had, False)
    return turn.supply.draw_unasked(bank, FILTER, turn.random, had, category)
