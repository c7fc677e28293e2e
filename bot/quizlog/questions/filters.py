"""The filters by which games select questions, and how a selected question is then asked."""

import random
import re
from typing import NamedTuple

from msgspec.structs import replace

from quizlog.questions.choices import names_letters, refers_to_rest
from quizlog.questions.model import Question
from quizlog.questions.selection import Group
from quizlog.text import without_case_or_accents

MOST_CHOICES = 8
_LONGEST_TYPED_ANSWER = 40
_MOST_TYPED_WORDS = 5
_VERDICTS = frozenset(
    {"true", "false", "yes", "no"}
    | {"wahr", "falsch", "richtig", "ja", "nein"}
    | {"vero", "falso", "sì", "si"}
)
# Wording that points at the choices, or that many things outside them would satisfy.
_CHOICE_BOUND_WORDS = frozenset(
    word
    for language in (
        "following listed below not cannot never except true false correct incorrect statement"
        " statements isn't aren't wasn't weren't doesn't didn't don't hasn't haven't can't"
        " isnt arent wasnt werent doesnt didnt dont hasnt havent",
        "folgende folgendem folgenden folgender folgendes genannten davon nicht kein keine keinem"
        " keinen keiner keines nie niemals außer ausser wahr falsch richtig aussage aussagen",
        "seguente seguenti non tranne eccetto vero vera falso falsa affermazione affermazioni",
    )
    for word in language.split()
)
_CHOICE_BOUND_PHRASES = re.compile(
    r"""\b(?:
        (?:of|among|from)\ (?:these|those) | (?:which|odd)\ ones? | an\ example
      | (?:welche[mnrs]?|wer|wen|was|eine[mnrs]?)\ (?:(?:von|unter)\ )?diese[nr]
      | (?:di|tra|fra)\ quest[ei]
    )\b""",
    re.VERBOSE,
)
# Each phrase holds one of these. Searching only then halves the time for a large bank.
_PHRASE_WORDS = frozenset(
    {"these", "those", "one", "ones", "example", "diesen", "dieser", "queste", "questi"}
)
_WORD = re.compile(r"\w[\w'-]*")


class QuestionFilter(NamedTuple):
    """The kind of question that a game asks for. No choices means an open question."""

    choices: int = 0
    level: int | None = None
    scramble: bool = False
    # Beside open questions, lists and scramble entries will do.
    any_kind: bool = False
    # Compared without case.
    category: str | None = None
    # The game has a filter for each level, so a channel's `levels` cannot hold for it.
    needs_every_level: bool = False
    # Open questions, and those with choices with all that they have, up to `MOST_CHOICES`.
    as_written: bool = False

    @property
    def whole(self) -> "QuestionFilter":
        """The same filter for every level and category."""
        return self._replace(level=None, category=None)

    def admits(self, group: Group) -> bool:
        return self.level in (None, group.level) and (
            self.category is None or self.category.casefold() == group.category.casefold()
        )

    @property
    def part(self) -> str:
        """The suffix for its level and category in a deck's name. Logs store these."""
        level = f".{self.level}" if self.level else ""
        return level + (f":{self.category.casefold()}" if self.category else "")


def describe(question_filter: QuestionFilter) -> str:
    kind = (
        f"questions with {question_filter.choices} choices"
        if question_filter.choices
        else "open questions"
    )
    kind = "answers to scramble" if question_filter.scramble else kind
    kind = "open questions or questions with choices" if question_filter.as_written else kind
    return f"{kind} at level {question_filter.level}" if question_filter.level else kind


def serves(question: Question, question_filter: QuestionFilter) -> bool:
    """Whether the question passes the filter, but for level and category, which `Bank` checks."""
    if question_filter.as_written:
        return serves(question, _as_written(question))
    if question_filter.any_kind and question.kind:
        return question.kind == "list" or scrambles(question.answers[0])
    if question_filter.scramble:
        fits = question.kind == "scramble" or _is_open(question)
        return fits and scrambles(question.answers[0])
    if question_filter.choices:
        return question.kind is None and _can_cut(question, question_filter.choices)
    return _is_open(question)


def pose(question: Question, question_filter: QuestionFilter, random: random.Random) -> Question:
    """The question as it is asked, with its choices cut and shuffled. It must pass the filter."""
    if question_filter.as_written:
        return pose(question, _as_written(question), random)
    if question_filter.scramble or not question_filter.choices:
        wrong = () if question_filter.scramble else _distractors(question)
        return replace(question, choices=(), ordered=False, distractors=wrong)
    choices = _cut(question, question_filter.choices, random)
    if not question.ordered and not any(map(names_letters, choices)):
        movable = [choice for choice in choices if not refers_to_rest(choice)]
        random.shuffle(movable)
        choices = [choice if refers_to_rest(choice) else movable.pop() for choice in choices]
    return replace(question, choices=tuple(choices))


def is_judged_whole(posed: Question) -> bool:
    """Whether an added answer would be another wording, not a list's item or a second choice."""
    return not posed.choices and posed.kind != "list"


def scrambles(text: str) -> bool:
    """Whether shuffling within words can give something that is not the text itself."""
    start = text[:2].lower()
    if start.isascii() and start.isalnum() and start[0] != start[-1]:
        return True
    # Letter by letter, since folding a whole word would turn one "ß" into two letters.
    return any(
        len({without_case_or_accents(letter) for letter in word if letter.isalnum()}) > 1
        for word in text.split()
    )


def _as_written(question: Question) -> QuestionFilter:
    count = min(len(_offered(question)), MOST_CHOICES)
    return QuestionFilter(choices=count if count > 1 else 0)


def _is_open(question: Question) -> bool:
    if question.kind is not None:
        return False
    if question.stands_alone is not None:
        return question.stands_alone
    if not question.choices:
        return True
    answer = question.answers[0]
    return (
        len(answer) <= _LONGEST_TYPED_ANSWER
        and answer.count(" ") < _MOST_TYPED_WORDS
        and answer.lower().rstrip(".") not in _VERDICTS
        and not refers_to_rest(answer)
        and not _needs_choices(question.text.lower().replace("’", "'"))
    )


def _needs_choices(text: str) -> bool:
    words = _WORD.findall(text)
    if not _CHOICE_BOUND_WORDS.isdisjoint(words):
        return True
    return not _PHRASE_WORDS.isdisjoint(words) and _CHOICE_BOUND_PHRASES.search(text) is not None


def _distractors(question: Question) -> tuple[str, ...]:
    return tuple(each for each in dict.fromkeys(question.choices) if each not in question.answers)


def _offered(question: Question) -> list[str]:
    """The distinct choices, less any further right ones: a player picks a single answer."""
    right, *also_right = question.answers
    distinct = dict.fromkeys(question.choices)
    return [choice for choice in distinct if choice == right or choice not in also_right]


def _can_cut(question: Question, count: int) -> bool:
    if len(question.choices) < count or question.answers[0] not in question.choices:
        return False
    offered = _offered(question)
    if len(offered) == len(question.choices) == count:
        return True
    if not any(map(refers_to_rest, offered)):
        return len(offered) >= count
    # Dropping a choice moves the letters, and "All of these" needs two things to speak of.
    return (
        not names_letters(question.answers[0])
        and sum(not names_letters(choice) for choice in offered) >= count
        and sum(not refers_to_rest(choice) for choice in offered) >= 2
    )


def _cut(question: Question, count: int, random: random.Random) -> list[str]:
    offered = _offered(question)
    if len(offered) == len(question.choices) == count:
        return offered
    right = question.answers[0]
    wrong = [choice for choice in offered if choice != right and not names_letters(choice)]
    random.shuffle(wrong)
    # Two ordinary choices always stay, so that one which refers to them still makes sense.
    ordinary = [choice for choice in [right, *wrong] if not refers_to_rest(choice)]
    kept = list(dict.fromkeys([right, *ordinary[:2], *wrong]))[:count]
    return [choice for choice in offered if choice in kept]
