r"""The native format: `Q#Answer`, `Q#A#B#C#letter` and `Q#A#B#C#D#letter#level`.

`\#` is a `#` in the text. An unescaped one is text too where it looks like text ("C#", "#1")
and only one reading of the line fits a layout.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from quizlog.questions.formats.records import Flaw, finish, quote
from quizlog.questions.levels import level_named
from quizlog.questions.model import Question

# The number of choices, by the number of fields.
_NATIVE_LAYOUTS = {2: 0, 5: 3, 7: 4}
# Four choices, then the letter or the text of the right one. It is a last resort, so that it
# makes no native line ambiguous.
_UNGRADED_FIELDS = 6
_LAYOUTS = {**_NATIVE_LAYOUTS, _UNGRADED_FIELDS: 4}
_LETTERS = {letter: index for index, pair in enumerate(["Aa", "Bb", "Cc", "Dd"]) for letter in pair}
_MOST_DOUBTFUL_SIGNS = 12
_ESCAPE_OR_SIGN = re.compile(r"\\\\(?=\\*#)|\\#|#")
_LOOKS_LIKE_TEXT = re.compile(
    r"""(?<=(?<![\w'’.])[A-Za-z])\#(?!\w)           # C#
      | (?<![^\s(\["'“‘])(?<![?.!:]\s)\#(?=\w)      # the #1 hit, a #hashtag
      | (?<=\#)\#(?=\d)                             # a field that starts with #1
      | (?<=[(\["'“‘])\#(?=[)\]"'”’])               # the sign itself, quoted
      | (?<=\#)\#(?=\#|$)                           # the sign itself, as a whole field
    """,
    re.VERBOSE,
)
_SIGN_IN_A_SENTENCE = re.compile(r"(?<=\w\s)#(?=\s)")
_ESCAPE_ADVICE = r"write \# for a # in the text"


def parse(line: str) -> Question | Flaw:
    fields = line.split("#")
    # Most lines have no escape, and no # but their separators.
    if len(fields) in _NATIVE_LAYOUTS and "\\" not in line:
        record = _from_fields(fields)
        if isinstance(record, Question) and (record.choices or not _cut_mid_sentence(line, record)):
            return record
    return _parse_doubtful(line)


def separator_looks_like_text(line: str) -> bool:
    """Whether the only # of a line may be no separator at all."""
    return line.count("#") == 1 and _LOOKS_LIKE_TEXT.search(line) is not None


def _cut_mid_sentence(line: str, question: Question) -> bool:
    """Like "What is C# used for?", which has lost its answer."""
    answer = question.answers[0]
    runs_on = answer.endswith("?") or answer.count(" ") >= 2
    return runs_on and not question.text.endswith("?") and separator_looks_like_text(line)


def _parse_doubtful(line: str) -> Question | Flaw:
    signs = [found.start() for found in _ESCAPE_OR_SIGN.finditer(line) if found[0] == "#"]
    if not signs:
        return Flaw("no # between question and answer")
    doubtful = _doubtful_signs(line, signs)
    if len(doubtful) > _MOST_DOUBTFUL_SIGNS:
        return Flaw(f"too many # to tell which are separators; {_ESCAPE_ADVICE}")
    for counts in (_NATIVE_LAYOUTS, [_UNGRADED_FIELDS]):
        readings = {each for count in counts for each in _readings(line, signs, doubtful, count)}
        if len(readings) > 1:
            return Flaw(f"can be read in {len(readings)} ways; {_ESCAPE_ADVICE}")
        if readings:
            return readings.pop()
    if len(signs) > 1 and signs[-1] == len(line) - 1 and line[-2] != "#":
        without_trailing_separator = parse(line[:-1])
        if isinstance(without_trailing_separator, Question):
            return without_trailing_separator
    record = _from_fields(_split(line, signs))
    return record if isinstance(record, Flaw) else Flaw("no answer: its only # is part of the text")


def _doubtful_signs(line: str, signs: list[int]) -> list[int]:
    """The signs that may be text."""
    like_text = {found.start() for found in _LOOKS_LIKE_TEXT.finditer(line)}
    spaced = {found.start() for found in _SIGN_IN_A_SENTENCE.finditer(line)}
    # "the # key" is text only in a line that does not pad its separators.
    if any(line[sign - 1 : sign + 2].count(" ") == 0 for sign in signs if sign):
        like_text |= spaced
    return [sign for sign in signs if sign in like_text]


def _readings(line: str, signs: list[int], doubtful: list[int], count: int) -> Iterator[Question]:
    surplus = len(signs) + 1 - count
    if surplus < 0:
        return
    for text_signs in combinations(doubtful, surplus):
        record = _from_fields(_split(line, [sign for sign in signs if sign not in text_signs]))
        if isinstance(record, Question) and not _cut_mid_sentence(line, record):
            yield record


def _split(line: str, separators: list[int]) -> list[str]:
    # Each field keeps its separator while it is unescaped, since `\\` is an escape only before #.
    bounds = pairwise([-1, *separators, len(line)])
    fields = [_ESCAPE_OR_SIGN.sub(_unescaped, line[start + 1 : end + 1]) for start, end in bounds]
    return [*(field[:-1] for field in fields[:-1]), fields[-1]]


def _unescaped(found: re.Match[str]) -> str:
    return found[0][-1]


def _from_fields(fields: Sequence[str]) -> Question | Flaw:
    count = _LAYOUTS.get(len(fields))
    if count is None:
        return Flaw(f"{len(fields)} fields, where 2, 5 or 7 are expected; {_ESCAPE_ADVICE}")
    if not count:
        return finish(Question(fields[0], (fields[1],)))
    choices = tuple(fields[1 : count + 1])
    key = fields[count + 1].strip()
    right = _LETTERS.get(key.rstrip(".)"), count)
    if len(fields) == _UNGRADED_FIELDS and key in (texts := [each.strip() for each in choices]):
        if right < count and texts[right] != key:
            return Flaw(f"{quote(key)} is both the text of one choice and the letter of another")
        right = texts.index(key)
    if right >= count:
        return Flaw(f"{quote(key)} is not a letter from A to {'ABCD'[count - 1]}")
    level = None
    if len(fields) > count + 2 and (level := level_named(fields[-1])) is None:
        return Flaw(f"{quote(fields[-1])} is not a level from 1 to 5")
    return finish(Question(fields[0], (choices[right],), choices, level, ordered=True))
