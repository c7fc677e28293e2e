"""Records with named fields, from JSON or YAML. The names are those of a table's headings."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Literal, NamedTuple

import msgspec

from quizlog.questions.formats import answer_keys, jeopardy, limits
from quizlog.questions.formats.answer_keys import Notation
from quizlog.questions.formats.cell_lists import items
from quizlog.questions.formats.columns import option_rank, positions_by_role
from quizlog.questions.formats.headings import Role, heading_name, role_of
from quizlog.questions.formats.records import Flaw, Records, graded, illustrated, quote, right_first
from quizlog.questions.formats.regexps import checked_regexp
from quizlog.questions.model import Question

Entry = dict[str, object]
# Each with its line. What a reader has settled already passes through.
Entries = Iterator[tuple[int, Entry | Question | Flaw]]

# Where an object stands for a text, as in {"question": {"text": "…"}}.
_TEXT_KEYS = ("text", "value", "title", "name", "answer", "option", "choice", "content", "label")
_VAGUE_QUESTION_KEYS = ("text", "title")
_RIGHT_FLAGS = ("correct", "iscorrect", "right", "isright", "isanswer")
_ANSWER_ROLES = (Role.RIGHT, Role.ANSWER, Role.ALTERNATIVES)
_FEWEST_UNNAMED_CHOICES = 3


class _Extras(msgspec.Struct):
    """The fields that only Quizlog's own records have."""

    kind: Literal["list", "scramble"] | None = None
    regexp: str | None = None
    ordered: bool = False
    stands_alone: bool | None = None


_EXTRAS = frozenset(_Extras.__struct_fields__)


class _Fields(NamedTuple):
    names: tuple[str, ...]
    question: str
    # The right answers, or what says which options are right.
    keys: list[str]
    key_name: str
    options: list[str]
    lettered: bool
    wrong: list[str]
    alternatives: list[str]
    category: str
    level: str
    picture: str
    extras: _Extras | None


class _Unreadable(Exception):
    """Why an entry is no question."""


def is_record(entry: Entry) -> bool:
    """Whether it is a question, not a wrapper around "questions" or a choice with a flag."""
    by_role = _layout(tuple(entry))
    if not (names := by_role[Role.QUESTION]) or isinstance(entry[names[0]], list):
        return False
    if names[0] in _VAGUE_QUESTION_KEYS:
        return not any(isinstance(entry[name], bool) for name in by_role[Role.RIGHT])
    value = entry[names[0]]
    return not isinstance(value, dict) or any(key in value for key in _TEXT_KEYS[:2])


def has_answer(entry: Entry) -> bool:
    by_role = _layout(tuple(entry))
    return any(by_role[role] for role in _ANSWER_ROLES)


def read(entries: Entries) -> Records:
    parsed = ((line, _parsed(each) if isinstance(each, dict) else each) for line, each in entries)
    surveyed = list(islice(parsed, limits.RECORDS_SURVEYED))
    known = [(line, each) for line, each in surveyed if isinstance(each, _Fields)]
    first_line, names = (known[0][0], known[0][1].names) if known else (1, ())
    plain = [f for _, f in known if f.keys and not (f.options or f.wrong)]
    style = jeopardy.style_of(names, [(f.question, f.keys[0]) for f in plain])
    notations = _notations([f for _, f in known if f.keys and f.options])
    if style.swapped:
        yield first_line, jeopardy.NOTE_ON_SWAP
    if answer_keys.by_number_from_zero in notations and answer_keys.by_number not in notations:
        yield first_line, answer_keys.NOTE_ON_ZERO
    for line, each in chain(surveyed, parsed):
        if not isinstance(each, _Fields):
            yield line, each
            continue
        record = _question(each, style, notations)
        if each.extras:
            record, note = checked_regexp(record)
            if note:
                yield line, note
        yield from graded(line, record, each.level)


@lru_cache(maxsize=256)
def _layout(names: tuple[str, ...]) -> dict[Role, list[str]]:
    """The names that have each role."""
    headings = list(names)
    vague = [name for name in _VAGUE_QUESTION_KEYS if name in names]
    roles = set(map(role_of, names))
    if vague and Role.QUESTION not in roles and not roles.isdisjoint(_ANSWER_ROLES):
        headings[names.index(vague[0])] = "prompt"
    by_role = positions_by_role(headings)
    return defaultdict(list, {role: [names[i] for i in found] for role, found in by_role.items()})


def _parsed(entry: Entry) -> _Fields | Flaw:
    try:
        return _fields(entry)
    except (_Unreadable, msgspec.ValidationError) as error:
        return Flaw(str(error))


def _fields(entry: Entry) -> _Fields:
    names = tuple(entry)
    by_role = _layout(names)

    def texts(role: Role) -> list[str]:
        found = by_role[role]
        return [text for name in found for text in _texts(name, entry[name])] if found else []

    def first(role: Role) -> str:
        """The first text, or nothing: a bad category or level should not cost the question."""
        try:
            return next(filter(None, texts(role)), "")
        except _Unreadable:
            return ""

    if not by_role[Role.QUESTION]:
        raise _Unreadable('no key such as "question"')
    key_name, keys, options, lettered = _keys_and_options(entry, by_role)
    return _Fields(
        names,
        next(filter(None, texts(Role.QUESTION)), ""),
        keys,
        key_name,
        options,
        lettered,
        texts(Role.WRONG) + _listed(texts(Role.WRONGS)),
        [each for each in _listed(texts(Role.ALTERNATIVES)) if each not in options],
        first(Role.CATEGORY),
        first(Role.LEVEL),
        first(Role.PICTURE),
        None if _EXTRAS.isdisjoint(names) else _extras(entry),
    )


def _extras(entry: Entry) -> _Extras:
    given = {name: entry[name] for name in _EXTRAS & entry.keys()}
    if given.get("kind") not in ("list", "scramble"):
        given.pop("kind", None)  # Other programs have kinds of their own.
    return msgspec.convert(given, _Extras, strict=False)


def _keys_and_options(
    entry: Entry, by_role: dict[Role, list[str]]
) -> tuple[str, list[str], list[str], bool]:
    """The key's name, what it holds, all the choices, and whether those are lettered."""
    key_names = by_role[Role.RIGHT] or sorted(by_role[Role.ANSWER], key=len)
    key_name = key_names[0] if key_names else ""
    keys = _texts(key_name, entry.get(key_name))
    if names := by_role[Role.OPTION]:
        options = ["".join(_texts(name, entry[name])[:1]) for name in names]
        return key_name, keys, options, option_rank(names[0]) == "a"
    for name in (*by_role[Role.OPTIONS], *by_role[Role.ANSWER]):
        if flagged := _flagged(name, entry[name]):
            return name, flagged, _texts(name, entry[name]), False
    # These two may hold the choices as well as other right answers.
    vague = [name for name in by_role[Role.ALTERNATIVES] if name.lower() == "alternatives"]
    for name in (*by_role[Role.OPTIONS], *key_names[1:], *vague):
        value, listed = entry[name], _listed(_texts(name, entry[name]))
        if name in by_role[Role.OPTIONS] or isinstance(value, dict) or _points_into(keys, listed):
            return key_name, keys, listed, isinstance(value, dict)
    if not by_role[Role.RIGHT]:
        keys += (text for name in key_names[1:] for text in _texts(name, entry[name]))
    if isinstance(entry.get(key_name), dict) and len(keys) > 1:
        raise _Unreadable(f"{quote(key_name)} does not say which of them is right")
    return key_name, keys, [], False


def _points_into(keys: list[str], listed: list[str]) -> bool:
    if len(keys) != 1 or not listed:
        return False
    if len(listed) < _FEWEST_UNNAMED_CHOICES:
        return keys == ["0"] and listed != ["zero"]
    places = (answer_keys.by_text, answer_keys.by_letter, *answer_keys.BY_NUMBER)
    return any(place(keys[0], listed) for place in places)


def _flagged(name: str, value: object) -> list[str]:
    """The right ones among choices such as {"text": "Mars", "correct": true}."""
    if not (isinstance(value, list) and value and isinstance(value[0], dict)):
        return []
    right = [
        text
        for choice in value
        if isinstance(choice, dict)
        for key, flag in choice.items()
        if heading_name(key) in _RIGHT_FLAGS and str(flag).lower() in ("true", "yes", "1")
        for text in _texts(name, choice)
    ]
    if not right and len(value) > 1 and role_of(name) is Role.ANSWER:
        raise _Unreadable(f"none of its {quote(name)} is marked as correct")
    return right


def _texts(name: str, value: object, depth: int = 0) -> list[str]:
    if isinstance(value, str):
        return [value.strip()]
    if value is None:
        return [""] if depth else []  # A gap among the choices keeps the others in their places.
    if isinstance(value, bool):
        return [str(value)]
    if isinstance(value, list) and not depth:
        return [text for item in value for text in _texts(name, item, 1)]
    if isinstance(value, dict) and depth < 2:
        if key := next((key for key in _TEXT_KEYS if key in value), None):
            return _texts(name, value[key], 2)
        if not depth and all(key.isdigit() or role_of(key) is Role.OPTION for key in value):
            return [
                t for key in sorted(value, key=option_rank) for t in _texts(name, value[key], 1)
            ]
    raise _Unreadable(f"{quote(name)} is neither text nor a list of texts")


def _listed(texts: list[str]) -> list[str]:
    return items(texts[0]) if len(texts) == 1 else texts


def _notations(records: list[_Fields]) -> list[Notation]:
    """Programs count from 0 as often as from 1, so the numbers or their key's name must tell."""
    rows = [(record.keys[0], record.options) for record in records]
    notations = answer_keys.best_notations(rows, from_one=False)
    name = heading_name(records[0].key_name) if records else ""
    if set(answer_keys.BY_NUMBER) <= set(notations) and name.endswith(("index", "idx", "number")):
        is_number = name.endswith("number")
        notations.remove(answer_keys.by_number_from_zero if is_number else answer_keys.by_number)
    return notations


def _question(fields: _Fields, style: jeopardy.Style, notations: list[Notation]) -> Question | Flaw:
    text, answers, options = fields.question, list(filter(None, fields.keys)), fields.options
    if not answers:
        return Flaw("blank answer" if fields.key_name else 'no key such as "answer"')
    if any(options):
        right = _right_options(answers[0], options, notations)
        if isinstance(right, Flaw):
            return right
        for key in answers[1:]:
            further = _right_options(key, options, notations)
            right += [key] if isinstance(further, Flaw) else further
        answers, choices = right, tuple(filter(None, options)) if len(options) > 1 else ()
    else:
        text, answers[0] = style.question_and_answer(text, answers[0])
        choices = right_first(answers[0], (each for each in fields.wrong if each != answers[0]))
    question = Question(
        text,
        (*answers, *fields.alternatives),
        choices,
        category=style.unescaped(fields.category) or None,
        ordered=fields.lettered,
    )
    if fields.extras:
        question = msgspec.structs.replace(question, **msgspec.structs.asdict(fields.extras))
    return illustrated(question, fields.picture)


def _right_options(key: str, options: list[str], notations: list[Notation]) -> list[str] | Flaw:
    if key.isdigit() and set(answer_keys.BY_NUMBER) <= set(notations):
        return Flaw(
            f"{quote(key)} may be counted from 0 or from 1; give the choice's text, or name the"
            ' key "answer_index" (from 0) or "answer_number" (from 1)'
        )
    positions = answer_keys.right_positions(key, options, notations)
    return positions if isinstance(positions, Flaw) else [options[at] for at in positions]
