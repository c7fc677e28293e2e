"""Takes HTML out of a question that was copied from a page, unless HTML is its subject."""

import html
import re
from html.entities import html5

from msgspec.structs import replace

from quizlog.questions.model import Question

# Only with its semicolon: html.unescape alone would also rewrite "cut&copy" and "R&note".
_ENTITY = re.compile(r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_BLOCKS = "blockquote|br|center|dd|div|dl|dt|h[1-6]|hr|li|ol|p|pre|table|tbody|td|th|tr|ul"
_INLINE = (
    "a|abbr|audio|b|big|cite|code|del|em|font|i|iframe|img|ins|kbd|mark|nobr|q|s|small|source"
    "|span|strike|strong|sub|sup|tt|u|var|video|wbr"
)
# Known names and real attributes only. An HTML parser would also eat `a<b and c>d` and `List<T>`.
_TAG = re.compile(
    rf"""<(?P<closes>/?)(?:(?P<block>{_BLOCKS})|(?P<inline>{_INLINE}))
         (?P<attributes>\s[^<>=]*=[^<>]*)?\s*/?>""",
    re.IGNORECASE | re.VERBOSE,
)
_COMMENT = re.compile(r"<!--[^<>]*-->")
_EXPONENT = re.compile(r"<sup>([-+]?[0-9]+)</sup>", re.IGNORECASE)
_RAISED = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_ABOUT_MARKUP = re.compile(
    r"(?<![./\w])(?:x?html5?|xml|css|jsx|markup)\b|>[ -](?:tags?|elements?)\b", re.IGNORECASE
)


def decode_entities(text: str) -> str:
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(entity[0]) if name[0] == "#" else html5.get(f"{name};", entity[0])


def without_tags(question: Question) -> Question:
    """The same object if its tags are meant as text. Call it before entities are decoded."""
    if _ABOUT_MARKUP.search(question.text):
        return question
    choices = tuple(map(_untagged, question.choices))
    if len(set(choices)) < len(set(question.choices)):
        return question  # The choices differ in their tags alone.
    return replace(
        question,
        text=_untagged(question.text),
        answers=tuple(map(_untagged, question.answers)),
        choices=choices,
        category=question.category and _untagged(question.category),
    )


def _untagged(text: str) -> str:
    if "<" not in text:
        return text
    bare = _EXPONENT.sub(lambda found: found[1].translate(_RAISED), _COMMENT.sub("", text))
    tags = {(_name(tag), bool(tag["closes"])) for tag in _TAG.finditer(bare)}

    def replacement(tag: re.Match[str]) -> str:
        is_paired = (_name(tag), not tag["closes"]) in tags
        if is_paired or tag["attributes"] or _name(tag) in ("br", "hr") or _touches_text(tag):
            return " " if tag["block"] else ""
        return tag[0]

    return _TAG.sub(replacement, bare).strip() or text


def _name(tag: re.Match[str]) -> str:
    return (tag["block"] or tag["inline"]).lower()


def _touches_text(tag: re.Match[str]) -> bool:
    """Whether a lone tag sticks to a word, and so is markup, unlike in "What does <b> do?"."""
    if tag["closes"]:
        return bool(tag.string[: tag.start()][-1:].strip())
    return tag.string[tag.end() : tag.end() + 1].isalnum()
