"""Tells which edits still fit the question files."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import reduce
from typing import Literal

from msgspec.structs import replace

from quizlog.history.edits import StoredEdit
from quizlog.questions.edits import Change, changed
from quizlog.questions.model import Question, question_key

Status = Literal["in force", "in the file", "stale", "undone"]
# All that the files have under each of some keys.
Search = Callable[[Collection[int]], Mapping[int, Sequence[Question]]]


def statuses(edits: Sequence[StoredEdit], search: Search) -> dict[str, Status]:
    """Each edit's status, by the id of its ruling."""
    changes, new_keys, records = _changes(edits), _new_keys(edits), search(keys_to_search(edits))

    def status(each: StoredEdit) -> Status:
        if each.ruling.undone_by:
            return "undone"
        if each.event.player or any(map(each.edit.fits, records[each.key])):
            return "in force"
        successors = records[new_keys.get(each.key, each.key)]
        is_taken = any(_says_so(record, changes[each.key]) for record in successors)
        return "in the file" if is_taken else "stale"

    return {each.ruling.ruled.id: status(each) for each in edits}


def keys_to_search(edits: Sequence[StoredEdit]) -> set[int]:
    return {*(each.key for each in edits), *_new_keys(edits).values()}


def _changes(edits: Sequence[StoredEdit]) -> dict[int, list[Change]]:
    changes: dict[int, list[Change]] = defaultdict(list)
    for each in edits:
        changes[each.key] += [] if each.ruling.undone_by else [each.edit.change]
    return changes


def _new_keys(edits: Sequence[StoredEdit]) -> dict[int, int]:
    """From each key to the one that the question has once its file takes over the edits."""
    changes = _changes(edits)
    return {e.key: question_key(_after(e.asked, changes[e.key])) for e in edits if e.asked}


def _after(question: Question, changes: Iterable[Change]) -> Question:
    return reduce(changed, changes, question)


def _says_so(record: Question, changes: Iterable[Change]) -> bool:
    """Whether a file's record has the changes. It may have more answers, as when accepted."""
    wanted = _after(record, changes)
    is_the_rest_same = replace(wanted, answers=record.answers) == record
    return is_the_rest_same and record.answers[: len(wanted.answers)] == wanted.answers
