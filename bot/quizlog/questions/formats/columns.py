"""Which column of a table holds what, going by its header."""

import re
from collections import defaultdict
from dataclasses import dataclass

from quizlog.questions.formats.headings import NUMBER_WORDS, Role, heading_name, role_of
from quizlog.questions.formats.records import FileRefused, quote

_SINGULAR_ANSWER = ("answer", "antwort", "risposta")
# What a pub quiz calls its categories.
_PARTS = ("part", "round", "teil", "runde", "parte", "manche")
_LAST_RESORT = re.compile("(?:correct)?responses?|correctquestion|accept(?:ed|able)answers")


@dataclass(frozen=True)
class Columns:
    """A table's headings, and the positions of the columns that have each role."""

    headings: tuple[str, ...]
    by_role: dict[Role, list[int]]

    @property
    def key(self) -> int:
        """The column with the right answer, or with its letter or number."""
        return (self.by_role[Role.RIGHT] or self.by_role[Role.ANSWER])[0]

    @property
    def has_options(self) -> bool:
        """Whether the right answer stands among the choices, and not apart from them."""
        return bool(self.by_role[Role.OPTION] or self.by_role[Role.OPTIONS])

    @property
    def runs_on(self) -> bool:
        """Whether a plural last heading stands for the columns to its right too."""
        last = len(self.headings) - 1
        return last in self.by_role[Role.WRONGS] + self.by_role[Role.OPTIONS]

    @property
    def is_kahoot(self) -> bool:
        return any(heading_name(heading).startswith("timelimit") for heading in self.headings)

    @property
    def letters_options(self) -> bool:
        names = [heading_name(self.headings[index]) for index in self.by_role[Role.OPTION]]
        return [name[-1] for name in names[:2]] == ["a", "b"]

    def cells(self, row: list[str], role: Role) -> list[str]:
        indexes = self.by_role[role]
        cells = [row[index] for index in indexes]
        if self.runs_on and len(self.headings) - 1 in indexes:
            cells += row[len(self.headings) :]
        return cells

    def cell(self, row: list[str], role: Role) -> str:
        indexes = self.by_role[role]
        return row[indexes[0]] if indexes else ""


def is_header(cells: list[str]) -> bool:
    roles = [role for cell in cells if (role := role_of(cell))]
    if Role.QUESTION not in roles:
        return False
    if Role.ANSWER in roles or Role.RIGHT in roles:
        return True
    # Without an answer column, it takes more to tell a header from a list such as "P, Q, A".
    filled = [cell for cell in cells if cell]
    if positions_by_role(cells)[Role.ANSWER]:
        return len(filled) == 2 or any(len(cell) > 1 and role_of(cell) for cell in filled)
    return len(set(roles)) > 1 and all(role_of(cell) and len(cell) > 1 for cell in filled[:2])


def option_rank(heading: str) -> str:
    name = heading_name(heading)
    spelled = (str(rank) for rank, word in enumerate(NUMBER_WORDS, 1) if name.endswith(word))
    return next(spelled, name[-1:])


def positions_by_role(header: list[str]) -> dict[Role, list[int]]:
    """What each heading means beside the others."""
    names = [heading_name(heading) for heading in header]
    by_role: dict[Role, list[int]] = defaultdict(list)
    for index, heading in enumerate(header):
        if role := role_of(heading):
            by_role[role].append(index)
    if by_role[Role.RIGHT] and by_role[Role.ANSWER] and not by_role[Role.OPTION]:
        # Beside "Correct answer", a column of "Answers" holds the choices.
        plural = [i for i in by_role[Role.ANSWER] if names[i] not in _SINGULAR_ANSWER]
        by_role[Role.OPTIONS] += plural
    # A key of "2" means the column headed "Answer 2", wherever that stands.
    by_role[Role.OPTION].sort(key=lambda index: option_rank(header[index]))
    if not (by_role[Role.RIGHT] or by_role[Role.ANSWER]):
        _find_answer(by_role, names)
    if not by_role[Role.CATEGORY]:
        by_role[Role.CATEGORY] = [i for i, name in enumerate(names) if name in _PARTS][:1]
    if len(by_role[Role.QUESTION]) == 2:
        # Beside a question and its answer, a clue is a hint.
        asked = [index for index in by_role[Role.QUESTION] if not names[index].startswith("clue")]
        by_role[Role.QUESTION] = asked or by_role[Role.QUESTION]
    options = [names[index] for index in by_role[Role.OPTION]]
    ranks = "".join(map(option_rank, options))
    if not by_role[Role.RIGHT] and all(name.startswith(_SINGULAR_ANSWER) for name in options):
        # "Answer 2" goes on from "Answer", where choices would start with "Answer 1".
        goes_on = by_role[Role.ANSWER] and not ranks.startswith(("0", "1", "a"))
        by_role[Role.ALTERNATIVES] += by_role.pop(Role.OPTION) if goes_on else []
    return by_role


def _find_answer(by_role: dict[Role, list[int]], names: list[str]) -> None:
    """Headings that mean the answer only where no other does."""
    has_clue = any(name.startswith("clue") for name in names)
    for index, name in enumerate(names):
        is_lone = by_role[Role.OPTION] == [index] and name in ("a", "answer1")
        if is_lone or _LAST_RESORT.fullmatch(name) or (has_clue and name == "question"):
            for indexes in by_role.values():
                indexes[:] = [other for other in indexes if other != index]
            by_role[Role.ANSWER] = [index]
            return


def columns_of(header: list[str], line: int, rows: list[list[str]]) -> Columns:
    """Refuses a header that leaves the question or the right answer in doubt."""
    by_role = positions_by_role(header)
    options = by_role[Role.OPTION]
    if not (by_role[Role.RIGHT] or by_role[Role.ANSWER]) and _are_answers(header, options, rows):
        by_role[Role.ANSWER], by_role[Role.OPTION] = options[:1], []
        by_role[Role.ALTERNATIVES] += options[1:]
    keys = by_role[Role.RIGHT] or by_role[Role.ANSWER]
    _settle_options(by_role, header, line)
    if not keys and by_role[Role.OPTION]:
        raise FileRefused(
            f'no column is headed "Answer" or "Correct answer"; if {quote(header[options[0]])} is'
            ' the right one, head it "Answer", and the others "Alternative 1"… or "Wrong 1"…',
            line,
        )
    if not keys:
        raise FileRefused('no column is headed "Answer" or "Correct answer"', line)
    for rivals in (by_role[Role.QUESTION], keys):
        if len(rivals) > 1:
            names = " and ".join(quote(header[index]) for index in rivals)
            raise FileRefused(f"the columns {names} hold the same thing; rename all but one", line)
    return Columns(tuple(header), by_role)


def _are_answers(header: list[str], options: list[int], rows: list[list[str]]) -> bool:
    """Whether "Answer 1", "Answer 2"… are all right: a question never has one choice alone."""
    if not all(heading_name(header[index]).startswith(_SINGULAR_ANSWER) for index in options):
        return False
    lone = sum(sum(i < len(row) and row[i] != "" for i in options) == 1 for row in rows)
    return lone > 0 and lone * 4 >= len(rows)


def _settle_options(by_role: dict[Role, list[int]], header: list[str], line: int) -> None:
    """Refuses a gap in the options' numbers, with which keys would point at the wrong option."""
    options = by_role[Role.OPTION]
    ranks = "".join(option_rank(header[index]) for index in options)
    if any(order.startswith(ranks) for order in ("0123456789", "123456789", "abcdefgh")):
        return
    if "23456789".startswith(ranks) and options[0] - 1 in by_role[Role.RIGHT]:
        # In "Correct answer, Answer 2, Answer 3", the right one stands for "Answer 1".
        by_role[Role.WRONG] += by_role.pop(Role.OPTION)
        return
    names = ", ".join(quote(header[index]) for index in options)
    raise FileRefused(f"the choices {names} are not numbered or lettered in full", line)
