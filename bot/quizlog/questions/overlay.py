"""How a channel's amendments change a pool, which other channels share and so must stay as it is.

It is worked out once after each ruling, so a draw costs the same however many there are.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple
from weakref import WeakKeyDictionary

from quizlog.questions.amendments import Amendments
from quizlog.questions.bank import Bank, Pool
from quizlog.questions.categories import category_of
from quizlog.questions.filters import QuestionFilter, serves
from quizlog.questions.levels import Difficulties, dealt_again
from quizlog.questions.model import Question
from quizlog.questions.selection import Group, Selection

_MIDDLE_LEVEL = 3


class Mended(NamedTuple):
    """An edited, submitted or regraded question, and its record as file or author gave it."""

    question: Question
    record: Question
    group: Group
    author: str | None = None


class Overlay:
    """For one filter and one selection of a bank."""

    def __init__(
        self,
        bank: Bank,
        wanted: QuestionFilter,
        selection: Selection,
        amendments: Amendments,
        learnt: Difficulties | None = None,
    ) -> None:
        pool, all_mended = bank.pool(wanted), _all_mended(bank, wanted.whole, amendments, learnt)
        # A channel that has approved a question wants it, whatever else it selects.
        self.mended = {
            key: each
            for key, each in all_mended.items()
            if each and wanted.admits(each.group) and (each.author or selection.admits(each.group))
        }
        touched = amendments.retired | all_mended.keys()
        groups = {key: pool.group_of(key) for key in touched}
        held = {key: group for key, group in groups.items() if group and selection.admits(group)}
        # The pool's keys that are not to be drawn, and the keys to be drawn that it lacks.
        self.hidden = held.keys() - self.mended.keys()
        self.joined = [key for key in self.mended if key not in held]
        self.count = pool.groups.count(selection) - len(self.hidden) + len(self.joined)
        sizes = Counter(pool.groups.categories(selection))
        spellings = {name.casefold(): name for name in sizes}
        sizes.subtract(group.category for group in held.values())
        for name in (each.group.category for each in self.mended.values()):
            sizes[spellings.setdefault(name.casefold(), name)] += 1
        self.categories = {name: size for name, size in sizes.most_common() if name and size > 0}


class _Known(NamedTuple):
    mended: dict[QuestionFilter, dict[int, Mended | None]]
    overlays: dict[tuple[QuestionFilter, Selection], Overlay]


# An entry goes with its amendments at the next ruling, with its bank at a reload, or with its
# difficulties when newer ones are read.
_ByDifficulties = WeakKeyDictionary[Difficulties, _Known]
_KNOWN: WeakKeyDictionary[Amendments, WeakKeyDictionary[Bank, _ByDifficulties]] = (
    WeakKeyDictionary()
)
_NOTHING_LEARNT = Difficulties({})


def overlay(
    bank: Bank,
    wanted: QuestionFilter,
    selection: Selection,
    amendments: Amendments,
    learnt: Difficulties | None = None,
) -> Overlay:
    overlays = _known(bank, amendments, learnt).overlays
    if (wanted, selection) not in overlays:
        overlays[wanted, selection] = Overlay(bank, wanted, selection, amendments, learnt)
    return overlays[wanted, selection]


def _known(bank: Bank, amendments: Amendments, learnt: Difficulties | None) -> _Known:
    if amendments not in _KNOWN:
        _KNOWN[amendments] = WeakKeyDictionary()
    if bank not in _KNOWN[amendments]:
        _KNOWN[amendments][bank] = WeakKeyDictionary()
    return _KNOWN[amendments][bank].setdefault(learnt or _NOTHING_LEARNT, _Known({}, {}))


def _all_mended(
    bank: Bank, whole: QuestionFilter, amendments: Amendments, learnt: Difficulties | None
) -> Mapping[int, Mended | None]:
    """None for a question that no longer passes the filter."""
    known = _known(bank, amendments, learnt).mended
    if whole not in known:
        mended = dict(_mend(bank, whole, amendments))
        # What a moderator has edited is meant as it is.
        left_alone = mended.keys() | amendments.retired
        known[whole] = mended | (_regraded(bank.pool(whole), learnt, left_alone) if learnt else {})
    return known[whole]


def _regraded(pool: Pool, learnt: Difficulties, left_alone: Set[int]) -> dict[int, Mended]:
    found = ((key, pool.place_of(key)) for key in learnt.by_key.keys() - left_alone)
    places = {key: place for key, place in found if place is not None}
    groups = {key: pool.groups.of(place) for key, place in places.items()}
    levels = dealt_again({key: group.level for key, group in groups.items()}, learnt)
    moved = ((key, pool.record(places[key])) for key in places if levels[key] != groups[key].level)
    return {
        key: Mended(record, record, groups[key]._replace(level=levels[key]))
        for key, record in sorted(moved, key=lambda each: each[0])
    }


def _mend(
    bank: Bank, whole: QuestionFilter, amendments: Amendments
) -> Iterator[tuple[int, Mended | None]]:
    pool, keys = bank.pool(whole), dict.fromkeys([*amendments.edits, *amendments.approved])
    for key, records in bank.records(
        [key for key in keys if key not in amendments.retired]
    ).items():
        author = None
        if not records and key in amendments.approved:
            record, author = amendments.approved[key]
            records = [record]
        elif not any(amendments.edits_of(key, record) for record in records):
            continue
        versions = ((amendments.edited(key, record), record) for record in records)
        if not (found := next((each for each in versions if serves(each[0], whole)), None)):
            yield key, None
            continue
        question, record = found
        # A file's levels are spread, but a level that a moderator has set is meant as it is.
        is_set = any(edit.change.level for edit in amendments.edits_of(key, record))
        spread = None if is_set else pool.group_of(key)
        level = spread.level if spread else question.level or _MIDDLE_LEVEL
        yield key, Mended(question, record, Group(level, category_of(question)), author)
