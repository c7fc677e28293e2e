"""By how much a round was won, or each item of a list."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from quizlog.history.replay import Scene
from quizlog.questions.judging import judge
from quizlog.questions.model import Question


class Margin(NamedTuple):
    """The first right answer, and the next one by someone else."""

    first: Scene
    second: Scene
    # Of a list, the answer that both gave.
    item: str | None = None

    @property
    def gap_ms(self) -> int:
        return self.second.elapsed_ms - self.first.elapsed_ms


def margins(question: Question, tried: Sequence[Scene], language: str) -> list[Margin]:
    """One for the round, or for each item of a list. A question with choices has no race."""
    if question.choices:
        return []
    races = _by_item(question, tried, language) if question.kind == "list" else {None: tried}
    return [found for item, own in races.items() if (found := margin_in(own, item))]


def margin_in(tried: Sequence[Scene], item: str | None = None) -> Margin | None:
    """A final answer, which has a `pick`, scores whoever was first, and so is in no race."""
    first = None
    for scene in (e for e in tried if e.fields["pick"] is None and names_the_answer(e)):
        if first is None:
            first = scene if scene.fields["verdict"] == "right" else None
        elif scene.fields["player_id"] != first.fields["player_id"]:
            return Margin(first, scene, item)
    return None


def names_the_answer(attempt: Scene) -> bool:
    """Whether an attempt had the right answer, even if it did not count."""
    return "right" in (attempt.fields["verdict"], attempt.fields["otherwise"])


def _by_item(
    question: Question, tried: Sequence[Scene], language: str
) -> dict[str | None, Sequence[Scene]]:
    """A list's right attempts by item. Which one each named is found by judging it again."""
    right = [each for each in tried if names_the_answer(each) and "text" in each.fields]
    if all(each.fields["verdict"] == "right" for each in right):
        return {}
    found = defaultdict(list)
    for each in right:
        # It is known to be right, so the most forgiving judge serves for any settings.
        item = judge(question, each.fields["text"], language, typos=True, lenient=True).answer
        if item is not None:
            found[question.answers[item]].append(each)
    return dict(found.items())
