"""Finds the part of an answer that matters, where a bank has added a remark or a description."""

import re

from quizlog.questions.lenient.evidence import Evidence
from quizlog.questions.lenient.given_names import GIVEN_NAMES
from quizlog.questions.lenient.places import regions
from quizlog.questions.lenient.vocabulary import AND, PERSON_NOUNS, THING_NOUNS, TITLES
from quizlog.questions.normalising import fold, spellings

_MOST = 8
# Not those of f(x) or Ca(OH)2, nor any that hold a part's number.
_BRACKETS = re.compile(r"""(?<!\S)(?:\((?![IVX]+\)|[Pp]art )[^()]*\)|\[[^\[\]]*\])(?![^\s,.])""")
_NICKNAME = re.compile(r"""(?<=\w )["“][^"”]+["”](?= \w)""")
_ALSO = re.compile(
    r"(?:, | \(|; )(?:or|oder|oppure|auch|aka|a\.k\.a\.) |,? \(?(?:also )?accept:? | aka ", re.I
)
_OR = re.compile(" (?:or|oder|oppure) ", re.I)
_REMARK = re.compile(r", (?:who|which|where|because|as|weil|perché) | (?:in|im|nel) [12][0-9]{3}$")
_WHEREABOUTS = re.compile(" (?:in|near|at|bei|presso) ")
_ORIGIN = re.compile(" (?:of|and the|& the) ", re.I)


def main_parts(answer: str, evidence: Evidence) -> list[str]:
    """Shorter texts that are as good as the answer, in its own spelling."""
    parts = [answer]
    for cut in (_alternatives, _unbracketed, _unremarked, _undescribed, _unplaced):
        shorter = [piece.strip(" ,;") for part in parts for piece in cut(part, evidence)]
        parts = list(dict.fromkeys([*parts, *filter(None, shorter)]))[:_MOST]
    return parts[1:]


def _plain(text: str) -> str:
    return spellings(fold(text))[0].strip(" .")


def _alternatives(text: str, evidence: Evidence) -> list[str]:
    if len(pieces := _ALSO.split(text)) == 2 and "," not in pieces[0]:
        return [piece if "(" in piece else piece.rstrip(")") for piece in pieces]
    # "Trick or treat" is one answer, so a bare "or" needs a sign from the question.
    if not evidence.wants_either or evidence.wants_title or "," in text:
        return []
    return pieces if len(pieces := _OR.split(text)) == 2 else []


def _unbracketed(text: str, evidence: Evidence) -> list[str]:
    return [" ".join(_NICKNAME.sub("", _BRACKETS.sub("", text)).split())]


def _unremarked(text: str, evidence: Evidence) -> list[str]:
    if evidence.wants_title:
        return []
    heads = _REMARK.split(text)[:1]
    if evidence.wants_place and _is_name(head := _WHEREABOUTS.split(text)[0]):
        heads.append(head)
    if evidence.wants_person and _is_name(head := _ORIGIN.split(text)[0]):
        first, *others = _plain(head).split()
        if others and first in GIVEN_NAMES:
            heads.append(head)
    return heads


def _is_name(text: str) -> bool:
    words = text.split()
    return bool(words) and all(word[0].isupper() for word in words) and text.lower() != "the"


def _undescribed(text: str, evidence: Evidence) -> list[str]:
    """Of "the Danish physicist Niels Bohr", the name."""
    words = text.split()
    for at in range(len(words) - 1, 0, -1):
        noun, rest = words[at - 1], " ".join(words[at:])
        folded = _plain(noun)
        describes = noun.islower() and (folded in PERSON_NOUNS or folded in THING_NOUNS)
        is_role = evidence.wants_person and folded in PERSON_NOUNS and folded not in TITLES
        is_one = AND.isdisjoint(words) and "," not in text
        if (describes or is_role) and is_one and _is_name(rest.removeprefix("the ")):
            return [rest] if len(rest) > 2 and not rest.isupper() else []
    return []


def _unplaced(text: str, evidence: Evidence) -> list[str]:
    """Of "Portland, Oregon", the town."""
    town, comma, rest = text.partition(", ")
    if not comma:
        town, _, rest = text.rpartition(" ") if evidence.wants_town else ("", "", "")
    if not (town and rest) or evidence.wants_title or not AND.isdisjoint(rest.split()):
        return []
    known = regions(evidence.language)
    is_code = bool(comma) and evidence.wants_place and re.fullmatch(r"[A-Z]\.?[A-Z]\.?", rest)
    is_region = is_code or _plain(rest.rpartition(", ")[2]) in known
    is_town = evidence.wants_town or _plain(town) not in known
    return [town] if is_region and is_town and _plain(text) not in known else []
