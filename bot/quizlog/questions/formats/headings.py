"""What the heading of a column says it holds, in English, German and Italian."""

import re
from enum import Enum, auto
from functools import lru_cache

from quizlog.text import without_case_or_accents


class Role(Enum):
    """What a column of a table holds."""

    QUESTION = auto()
    ANSWER = auto()
    # Says outright that it holds the right answer, or which option is right.
    RIGHT = auto()
    ALTERNATIVES = auto()
    OPTION = auto()
    OPTIONS = auto()
    WRONG = auto()
    WRONGS = auto()
    LEVEL = auto()
    CATEGORY = auto()
    PICTURE = auto()


_ANSWER = "(?:answer|ans|antwort|risposta)"
_ANSWERS = "(?:answers|antworten|risposte)"
_OPTION = f"(?:{_ANSWER}|option|opt|choice|auswahl|opzione|scelta)"
_OPTIONS = f"(?:{_ANSWERS}|options|choices|optionen|opzioni)"
_RIGHT = "(?:correct|right|richtige?|korrekte?|corretta|esatta|giusta)"
_WRONG = "(?:wrong|incorrect|false|falsche?|errat[ae]|sbagliat[ae])"
NUMBER_WORDS = ("one", "two", "three", "four", "five")
_NTH = f"(?:[0-9]|[a-h]|{'|'.join(NUMBER_WORDS)})"
_ALTERNATIVE = (
    "(?:alts?|alternat(?:es?|iv[aei]?[ns]?)|(?:also)?accept(?:ed|able)?|alias(?:es)?|aka"
    "|synonym[es]?|sinonim[io]|variant(?:s|en?|i)?)"
)
_COUNT = "(?:[0-9]{1,2})"
# Matched against a heading's letters and digits alone; the first that fits wins.
_HEADINGS = {
    Role.QUESTION: "(?:quiz|trivia)?(?:questions?|fragen?|domand[ae])(?:text)?|q|prompt|clue"
    "|cluetext|questiontitle",
    Role.ANSWER: f"(?:{_ANSWER}|{_ANSWERS})(?:text)?",
    Role.RIGHT: f"{_RIGHT}(?:{_OPTION}|{_ANSWERS})?"
    "(?:index|idx|id|number|num|no|nr|position|pos|key|letter|text|value)?"
    f"|{_ANSWER}(?:{_RIGHT}|key|index|idx|number|letter)|solution|losung|loesung|soluzione",
    Role.ALTERNATIVES: f"{_ALTERNATIVE}(?:{_ANSWER}|{_ANSWERS}|spellings?)?{_COUNT}?"
    f"|(?:{_ANSWER}|{_ANSWERS})(?:{_ALTERNATIVE}{_COUNT}?|[1-9][0-9])|{_RIGHT}{_ANSWER}[2-9]"
    f"|(?:second|2nd|third|3rd|additional|zweite|seconda|weitere){_ANSWER}"
    f"|(?:additional|weitere|other{_RIGHT}){_ANSWERS}",
    Role.WRONGS: f"{_WRONG}{_OPTIONS}|{_ANSWERS}{_WRONG}|distractors",
    Role.WRONG: f"(?:{_WRONG}{_OPTION}?|{_ANSWER}{_WRONG}|distractor){_NTH}?",
    Role.OPTIONS: f"{_OPTIONS}|answer{_OPTIONS}|possibleanswers|antwortmoglichkeiten",
    Role.OPTION: f"(?:answer)?{_OPTION}{_NTH}|[a-h]",
    Role.LEVEL: "level|difficulty(?:level)?|schwierigkeit(?:sgrad)?|stufe|livello|difficolta",
    Role.CATEGORY: "[ck]at[ae]r?gor(?:y|ie|ia)|topic|subject|thema|argomento",
    Role.PICTURE: "(?:question)?(?:image|img|picture|photo|media|audio|video|bild|foto|immagine)"
    "(?:url|link|file|filename|path|src)?",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _HEADINGS.items()}
# Kahoot's "Question - max 120 characters", or "Answer (required)", but not "Answer (2)".
_REMARK = re.compile(r"\s[-–—]\s.*|\((?![0-9]\)).*", re.DOTALL)
_LONGEST_HEADING = 120


def heading_name(heading: str) -> str:
    """A heading without its remark, case, accents, spaces and punctuation."""
    bare = without_case_or_accents(_REMARK.sub("", heading))
    return "".join(filter(str.isalnum, bare))


def role_of(heading: str) -> Role | None:
    # "Question #" holds a number.
    if len(heading) > _LONGEST_HEADING or heading.endswith("#"):
        return None
    return _role_of(heading)


# The keys of JSON and YAML come again in every record.
@lru_cache(maxsize=1024)
def _role_of(heading: str) -> Role | None:
    name = heading_name(heading)
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(name)), None)
