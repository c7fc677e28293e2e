"""Brackets in an answer: `(Marie) Curie` has an optional part, `Siam (or Sayam)` an alternative."""

import re
from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from quizlog.questions.model import Question

_BRACKET = re.compile(r"\((?:[^()]|\([^()]*\))+\)|\[[^\[\]]+\]")
_ACCEPT = re.compile(
    r"""(?:(?:(?:or|also|we'll|we\ will)\ )*accept(?:ed|able)?(?:\ also)?|or(?:\ also|\ just)?
          |also(?:\ known\ as|\ called)?|a\.?k\.?a\.?|alt\.|alternatively
          |oder(?:\ auch)?|auch|bzw\.|oppure|anche|(?-i:o))[:,]?\ (?P<after>.+)
      | (?P<before>.+?)(?:\ is|\ are)?(?:\ also)?\ (?:accepted|acceptable)""",
    re.IGNORECASE | re.VERBOSE,
)
_REFUSE = re.compile(
    r"(?:but )?(?:do not|don't) (?:accept|prompt)\b|prompt\b|.*\bnot accept(?:ed|able)$", re.I
)
_BETWEEN_CLAUSES = re.compile(r"; ?|(?:,? but|,) (?=not )|,? (?=(?:but )?do(?: not|n't) |prompt )")
_BETWEEN_FORMS = re.compile(r",? (?:or|oder|oppure|/) |, (?![JS]r\b)")
_ANY_ONE = re.compile(r"\((?:any )?(?:1|one) of\) (.+)", re.IGNORECASE)
_BETWEEN_ITEMS = re.compile(r",? (?:or|and|&) |, ")
# What is left of "100 (or so)" and "The (Beatles)".
_NO_ANSWER = re.compile(
    r"so|more|less|fewer|not|both|either|similar|thereabouts|equivalents?|vice versa"
    r"|any(?:thing)? .*|the|an|der|die|das|il|la|mehr|weniger|ähnlich",
    re.IGNORECASE,
)
_FORMULA = re.compile(r"[=+*^<>{}_\\]|\)[0-9(]|[0-9]\(|\(\)|\) ?[-/x×] ?[0-9(]|[-/×] ?\(")
_ENDING = re.compile(r"\((?:e?s|e?n|e|in)\)")
_VALENCE = re.compile(r"\([IVX]+\) [a-z]")
_MOST_OPTIONAL_PARTS = 3
_LONGEST_ANSWER = 400


def spelt_out(question: Question) -> Question:
    """With every form that its brackets allow. Those of a list are items, and stay as they are."""
    if question.kind:
        return question
    forms = [form for answer in question.answers for form in _forms(answer)]
    if question.choices:
        # Between "Paris (France)" and "Paris (Texas)", the bracket is the answer.
        wrong = (choice for choice in question.choices if choice not in question.answers)
        taken = {form.casefold() for choice in wrong for form in _forms(choice)}
        forms = [*question.answers, *(form for form in forms if form.casefold() not in taken)]
    return replace(question, answers=tuple(dict.fromkeys(forms)))


def _forms(answer: str) -> list[str]:
    """The first is the answer less any remark to the quizmaster, which a mask must not show."""
    if len(answer) > _LONGEST_ANSWER:
        return [answer]
    if any_one := _ANY_ONE.fullmatch(answer):
        first, others = answer, _BETWEEN_ITEMS.split(any_one[1])
    else:
        first, others = _without_remarks(answer)
    shorter = [short for form in (first, *others) for short in _without_optional_parts(form)]
    return [first, *filter(_can_stand, others + shorter)]


def _can_stand(form: str) -> bool:
    return any(map(str.isalnum, form)) and not _NO_ANSWER.fullmatch(form)


def _without_remarks(answer: str) -> tuple[str, list[str]]:
    others: list[str] = []
    for found in reversed(list(_BRACKET.finditer(answer))):
        before, after = answer[: found.start()].split(), answer[found.end() :].strip()
        if not before or (offered := _offered(found[0][1:-1].strip())) is None:
            continue
        if not any(map(str.isalnum, after)):
            after = ""
        for form in filter(_can_stand, offered):
            # In "Mount (or Mt.) Everest" it stands for as many words as it has.
            kept = before[: -len(form.split())] if after else []
            others.append(" ".join([*kept, form, after]).strip())
        answer = " ".join([*before, after]).strip()
    return answer, others


def _offered(remark: str) -> list[str] | None:
    """The forms that a remark accepts, or None if the bracket is no remark."""
    clauses = _BETWEEN_CLAUSES.split(remark)
    if not (_ACCEPT.fullmatch(clauses[0]) or _REFUSE.match(clauses[0])):
        return None
    forms = []
    for clause in clauses:
        if found := not _REFUSE.match(clause) and _ACCEPT.fullmatch(clause):
            forms += _BETWEEN_FORMS.split(found["after"] or found["before"])
    return [form.strip(' "“”') for form in forms]


def _without_optional_parts(answer: str) -> Iterator[str]:
    if _FORMULA.search(_BRACKET.sub(lambda found: f"{found[0][0]}.{found[0][-1]}", answer)):
        return
    parts = [found for found in _BRACKET.finditer(answer) if _is_optional(found)]
    counts = range(len(parts), 0, -1) if len(parts) <= _MOST_OPTIONAL_PARTS else [len(parts)]
    for count in counts:
        for dropped in combinations(reversed(parts), count):
            form = answer
            for part in dropped:
                form = form[: part.start()] + form[part.end() :]
            yield " ".join(form.split()).replace(" ,", ",").strip(",")


def _is_optional(part: re.Match[str]) -> bool:
    """Whether the bracket may be left out, unlike in `f(x)`, `words[0]` and `iron (III) oxide`."""
    before, after = part.string[: part.start()], part.string[part.end() :]
    if _VALENCE.match(part.string, part.start()):
        return False
    if not before[-1:].isalnum():
        return True
    is_in_a_word = part[0][1:-1].islower() and len(part[0]) <= 4 and after[:1].islower()
    return is_in_a_word or (len(before) > 2 and _ENDING.fullmatch(part[0]) is not None)
