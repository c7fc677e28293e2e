"""Banks: the questions of some files, loaded once, and the pools that games draw from."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, chain, compress
from pathlib import Path

import msgspec

from quizlog.questions.categories import category_of
from quizlog.questions.filters import QuestionFilter, serves
from quizlog.questions.formats.reading import Problem, QuestionFile
from quizlog.questions.formats.records import FileRefused, locate
from quizlog.questions.levels import UNGRADED, spread
from quizlog.questions.model import Question, question_key
from quizlog.questions.selection import Group, Groups
from quizlog.questions.sources import find_files, name_of
from quizlog_config.values import Source

_pack = msgspec.msgpack.Encoder().encode_into
_unpack = msgspec.msgpack.Decoder(Question).decode


class BankError(Exception):
    """A bank cannot be loaded. The message names the file and the cause."""


class LoadedFile:
    """The questions of one file, packed: as objects they would take three times the memory."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.lines = array("I")
        self.problems: list[Problem] = []
        self.keys = array("q")
        self._packed = bytearray()
        self._offsets = array("q", [0])

    def add(self, question: Question, line: int) -> None:
        self.lines.append(line)
        _pack(question, self._packed, -1)
        self._offsets.append(len(self._packed))
        self.keys.append(question_key(question))

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, index: int) -> Question:
        return _unpack(self._packed[self._offsets[index] : self._offsets[index + 1]])

    def __iter__(self) -> Iterator[Question]:
        return map(self.__getitem__, range(len(self)))


class Pool:
    """The distinct questions that pass one filter, in the order of their keys."""

    def __init__(
        self,
        bank: "Bank",
        keys: "array[int]",
        places: "array[int]",
        groups: Groups,
        level: int | None = None,
    ) -> None:
        self.keys = keys
        self.groups = groups
        self._bank = bank
        self._places = places
        self._level = level

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, index: int) -> Question:
        return self.at_level(self.record(index))

    def record(self, index: int) -> Question:
        """The question as its file has it, whatever level this pool plays it at."""
        return self._bank[self._places[index]]

    def at_level(self, question: Question) -> Question:
        if self._level is None:
            return question
        return msgspec.structs.replace(question, level=self._level)

    def __iter__(self) -> Iterator[Question]:
        return map(self.__getitem__, range(len(self)))

    def in_file_order(self) -> list[int]:
        """The pool's indexes, in the order in which the files have their questions."""
        return sorted(range(len(self)), key=self._places.__getitem__)

    def place_of(self, key: int) -> int | None:
        place = bisect_left(self.keys, key)
        return place if place < len(self.keys) and self.keys[place] == key else None

    def group_of(self, key: int) -> Group | None:
        place = self.place_of(key)
        return None if place is None else self.groups.of(place)

    def part(self, question_filter: QuestionFilter) -> "Pool":
        chosen = self.groups.where(question_filter.admits)
        keys, places = (array("q", compress(part, chosen)) for part in (self.keys, self._places))
        return Pool(self._bank, keys, places, self.groups.part(chosen), question_filter.level)


class Bank:
    """Every question of some files. Its length counts repeats; its pools hold none."""

    def __init__(self, loaded_files: Sequence[LoadedFile]) -> None:
        # Refused files come first, since they matter most and only a few problems are shown.
        remarks = [each for file in sorted(loaded_files, key=bool) for each in file.problems]
        # Files and records that were skipped, and records that loaded with a doubt.
        self.problems = tuple(problem for problem in remarks if problem.skipped)
        self.warnings = tuple(problem for problem in remarks if not problem.skipped)
        self._loaded_files = loaded_files
        self._starts = [0, *accumulate(map(len, loaded_files))]
        self._pools: dict[QuestionFilter, Pool] = {}
        self._records: dict[int, list[Question]] = {}

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, place: int) -> Question:
        index = bisect_right(self._starts, place) - 1
        return self._loaded_files[index][place - self._starts[index]]

    def origin(self, key: int) -> tuple[str, int] | None:
        """The file and line in which a question first stands."""
        for loaded_file in self._loaded_files:
            if key in loaded_file.keys:
                return loaded_file.file, loaded_file.lines[loaded_file.keys.index(key)]
        return None

    def records(self, keys: Collection[int]) -> dict[int, list[Question]]:
        """All that the files have under each key. They are searched once for each."""
        if new := set(keys) - self._records.keys():
            self._records |= {key: [] for key in new}
            for file in self._loaded_files:
                for index in compress(range(len(file)), map(new.__contains__, file.keys)):
                    self._records[file.keys[index]].append(file[index])
        return {key: self._records[key] for key in keys}

    def pool(self, question_filter: QuestionFilter) -> Pool:
        if question_filter not in self._pools:
            build = self._part if question_filter.part else self._gather
            self._pools[question_filter] = build(question_filter)
        return self._pools[question_filter]

    def _part(self, question_filter: QuestionFilter) -> Pool:
        return self.pool(question_filter.whole).part(question_filter)

    def _gather(self, question_filter: QuestionFilter) -> Pool:
        every_key = chain.from_iterable(loaded_file.keys for loaded_file in self._loaded_files)
        questions = chain.from_iterable(self._loaded_files)
        first_place: dict[int, int] = {}
        stated = bytearray(len(self))
        categories = [""] * len(self)
        spellings: dict[str, str] = {}
        for place, (key, question) in enumerate(zip(every_key, questions, strict=True)):
            if key not in first_place and serves(question, question_filter):
                first_place[key] = place
                stated[place] = question.level or UNGRADED
                if category := category_of(question):
                    categories[place] = spellings.setdefault(category.casefold(), category)
        keys = _in_order(first_place)
        places = array("q", (first_place[key] for key in keys))
        del first_place  # Frees the largest object here before `spread` needs memory.
        levels = spread(bytes(stated[place] for place in places))
        return Pool(self, keys, places, Groups.of_each(levels, map(categories.__getitem__, places)))


def _in_order(keys: Iterable[int]) -> "array[int]":
    """Sorts in parts, since one long sort in a reload's thread would hold up the bot's."""
    parts = [array("q") for _ in range(256)]
    for key in keys:
        parts[(key >> 56) + 128].append(key)
    ordered = array("q")
    for part in parts:
        ordered.extend(sorted(part))
    return ordered


class Library:
    """Loads banks, and reads each file once. To see changed files, make a new library."""

    def __init__(self) -> None:
        self._banks: dict[tuple[Source, ...], Bank] = {}
        self._loaded_files: dict[tuple[Path, str | None, str | None], LoadedFile] = {}

    def bank(self, sources: tuple[Source, ...]) -> Bank:
        if sources not in self._banks:
            loaded_files = chain.from_iterable(map(self._files_of, sources))
            self._banks[sources] = Bank(list(dict.fromkeys(loaded_files)))
        return self._banks[sources]

    def _files_of(self, source: Source) -> list[LoadedFile]:
        """Raises only if no file loads, since bots keep scores and logs beside their questions."""
        loaded_files = [self._loaded_file(path, source) for path in _paths(source)]
        if not any(loaded_files):
            file, line, cause, _ = loaded_files[0].problems[0]
            raise BankError(locate(file, line, cause))
        return loaded_files

    def _loaded_file(self, path: Path, source: Source) -> LoadedFile:
        identity = (path.resolve(), source.format, source.encoding)
        if identity not in self._loaded_files:
            self._loaded_files[identity] = _load(path, source)
        return self._loaded_files[identity]


def _paths(source: Source) -> list[Path]:
    try:
        return find_files(source.path).files
    except FileRefused as refusal:
        raise BankError(refusal.about(source.path)) from refusal


def _load(path: Path, source: Source) -> LoadedFile:
    loaded_file = LoadedFile(name_of(path))
    try:
        file = QuestionFile(path, source.format, source.encoding)
        if note := file.encoding_note('encoding = "NAME" beside its path'):
            loaded_file.problems.append(note)
        for line, record in file.records():
            if isinstance(record, Question):
                loaded_file.add(record, line)
            else:
                loaded_file.problems.append(record)
    except FileRefused as refusal:
        loaded_file = LoadedFile(name_of(path))
        loaded_file.problems.append(Problem(str(path), refusal.line, refusal.cause))
    return loaded_file
