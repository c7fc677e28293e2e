"""What a question's text tells about its answer."""

import re
from typing import NamedTuple

from quizlog.questions.lenient.plurals import forms_of
from quizlog.questions.lenient.units import UNITS
from quizlog.questions.lenient.vocabulary import (
    CLASS_WORDS,
    FUNCTION_WORDS,
    PERSON_NOUNS,
    THING_NOUNS,
    TOWN_NOUNS,
    WORK_NOUNS,
    word_set,
)
from quizlog.questions.normalising import fold, spellings

_LONGEST = 1000
_LONGEST_PHRASE = 5
_WORD = re.compile(r"[^\W_]+")
_FILLER = (
    "is|was|are|were|s|the|a|name|surname|of|type|kind|sort|species|form|these|following"
    "|der|die|das|ein|eine|art|von|e|era|fu|il|lo|la|l|tipo|di|nome|del|della"
)
_PHRASE = rf"(?:[ '](?:{_FILLER})\b)*[ ']([\w' -]+)"
_ASKING = re.compile(
    r"\b(?:which|what|how many|how much|name the|welche[rnms]?|wie ?viele?|was fur|wie hiess"
    rf"|wie heisst|qual[ei]?|^che|(?:in|di|a|da|con) che|quant[aeio]|come si chiama)\b(?={_PHRASE})"
)
_POINTING = re.compile(rf"\b(?:this|these|diese[rs]?|quest[aeio])\b(?={_PHRASE})")
_WHO = re.compile(
    r"(?:^|[,.:;?!\"-] ?|\b(?:by|to|with|of|for|von|da|di|a) )(?:whom?|whose"
    r"|we[rnm]|wessen|chi)\b|\bwhom?\W*$|^(?:he|she)\b"
)
_SOMEONE = re.compile(
    r"\b(?:who|whom|whose|he|she|his|her|surname|(?:real|last|birth) name|nachname|cognome)\b"
)
_WHERE = re.compile(r"\b(?:where|wo|woher|wohin|dove)\b")
_WHEN = re.compile(r"\b(?:when|year|wann|jahr|quando|anno)\b")
_DAY = re.compile(r"\b(?:date|day|month|datum|tag|monat|data|giorno|mese)\b")
# Units that a question implies without naming them.
_IMPLIED = (
    (re.compile(r"\b(?:how old|age|wie alt|alter|eta)\b"), ("years", "old", "alt")),
    (re.compile(r"\b(?:celsius|fahrenheit|temperatur[ae]?|angle|winkel|angolo)\b"), ("degrees",)),
)
_EITHER = re.compile(r"\b(?:either|one of|name one|any of|eine[ns]? der|un[oa] de\w+)\b")
_CHOICE = re.compile(r"\b(?:or|oder|o|oppure)\b")
_ORDER = re.compile(
    r"\b(?:order|respective|sequence|arrange|rank|chronolog|stands? for|first and|top to|left to"
    r"|and (?:what|which|who|how)|\w+est to|reihenfolge|jeweils|ordine|rispettiv)"
)
_ONE_NAME = re.compile(
    r"\b(?:(?:first|middle|christian|given) name|nickname|gods?\b|goddess|myth|bibl|apost|discip"
    r"|vorname|gott|bibel|dio\b|dea\b|bibbia|character|fictional|cartoon|figur|personaggi"
    r"|spitzname|soprannome|which (?:people|tribe)|welches volk|quale popolo)"
)
_EXACT = re.compile(
    r"\b(?:full name|exact(?:ly)? (?:word|title|name)|plural|singular|mehrzahl|einzahl|singolare"
    r"|vollstandige\w* name|nome completo)"
)
_CODE = re.compile(
    r"\b(?:(?:chemical|element) symbol|abbreviat|chemische\w* (?:symbol|zeichen)|elementsymbol"
    r"|abkurzung|simbolo chimico|sigla|abbreviazione)"
)
_AROUND_BLANK = re.compile(r"((?:[\w']+ ){0,4})(?:_{2,}|\.{3,}|·{2,})((?: [\w']+){0,4})")
_NOUNS = PERSON_NOUNS | THING_NOUNS
# Pianist, historian, Malerin, Rennfahrer, ciclista, pittrice
_CALLING = re.compile(
    r"\w{3,}(?:[^lw]ist|[cr]ian|[^r]erin|torin|istin|ista|trice|loge|logo|meister|konig|kanzler"
    r"|spieler|fahrer|forscher|star)|\w+(?:list|lista)(?<!playlist)"
)
_COMPARING = word_set("largest biggest longest highest smallest famous only")


class Evidence(NamedTuple):
    """Each set has its words in singular and plural, and with the standard name of their unit."""

    language: str | None
    # Folded, and without accents.
    text: str
    words: frozenset[str]
    # Words written with a capital, where that marks a name.
    names: frozenset[str]
    # What is asked for, as "river" in "Which river...", and the words around a blank.
    asked: frozenset[str]
    # The noun among them that says what sort of thing the answer is, if it is a known one.
    sort: str | None
    is_blank: bool
    wants_person: bool
    wants_place: bool
    wants_date: bool
    year_is_enough: bool
    # Gods and apostles have no surname, so two names are two guesses.
    wants_one_name: bool
    wants_either: bool
    wants_order: bool
    wants_exact: bool
    wants_code: bool

    @property
    def wants_thing(self) -> bool:
        return self.sort in THING_NOUNS

    @property
    def wants_title(self) -> bool:
        return self.sort in WORK_NOUNS

    @property
    def wants_town(self) -> bool:
        return self.sort in TOWN_NOUNS


def read_question(question: str, language: str | None) -> Evidence:
    question = question[:_LONGEST]
    texts = spellings(fold(question))
    text = texts[0]
    capitals = " ".join(word for word in _WORD.findall(question)[1:] if word.istitle())
    names = set() if language == "de" else set(_WORD.findall(" ".join(spellings(fold(capitals)))))
    asking, who = _ASKING.search(text), _WHO.search(text)
    asks_who = who is not None and (
        not asking or (who.end() < asking.start() and "," not in who[0])
    )
    pointer = None if asks_who else asking or _POINTING.search(text)
    phrase = _noun_phrase(pointer[1], names) if pointer else []
    sort = _sort_of(phrase, language)
    asked = {word for word in phrase if word not in names or word in _NOUNS}
    asked.update(_WORD.findall(" ".join(map(" ".join, _AROUND_BLANK.findall(text)))))
    if _CHOICE.search(text):
        asked &= _NOUNS  # The others may be the alternatives on offer.
    implied = [word for sign, words in _IMPLIED if sign.search(text) for word in words]
    is_about_someone = bool(not sort and _SOMEONE.search(text) and not _WHERE.search(text))
    return Evidence(
        language=language,
        text=text,
        words=_in_all_forms({*_WORD.findall(" ".join(texts)), *implied}, language),
        names=frozenset(names),
        asked=_in_all_forms(asked, language),
        sort=sort,
        is_blank=not _WORD.search(text),
        wants_person=asks_who or sort in PERSON_NOUNS or is_about_someone,
        wants_place=sort in TOWN_NOUNS or bool(_WHERE.search(text)),
        wants_date=bool(_WHEN.search(text) or _DAY.search(text)),
        year_is_enough=bool(_WHEN.search(text)) and not _DAY.search(text),
        wants_one_name=bool(_ONE_NAME.search(text)),
        wants_either=bool(_EITHER.search(text)),
        wants_order=bool(_ORDER.search(text)),
        wants_exact=bool(_EXACT.search(text)),
        wants_code=bool(_CODE.search(text)),
    )


def _noun_phrase(following: str, names: set[str]) -> list[str]:
    """The words up to the end of the first run of known nouns, or else two."""
    phrase: list[str] = []
    end = 0
    for word in _WORD.findall(following)[:_LONGEST_PHRASE]:
        is_noun = word in _NOUNS or _is_calling(word)
        # In "Which Stephen King novel", a noun with a capital is not the end.
        if word in FUNCTION_WORDS or (end and not is_noun and phrase[end - 1] not in names):
            break
        phrase.append(word)
        end = len(phrase) if is_noun else end
    return [word for word in phrase[: end or 2] if word not in _COMPARING]


def _is_calling(word: str) -> bool:
    return word in PERSON_NOUNS or _CALLING.fullmatch(word) is not None


def _sort_of(phrase: list[str], language: str | None) -> str | None:
    if not phrase:
        return None
    if phrase[-1] in _NOUNS:
        return phrase[-1]
    if any(_is_calling(form) for word in phrase for form in forms_of(word, language)):
        return "person"
    # Later in the phrase, what looks like a plural may be a verb: plays, shows.
    return min(forms_of(phrase[0], language) & _NOUNS, default=None)


def _in_all_forms(words: set[str], language: str | None) -> frozenset[str]:
    forms = {form for word in words for form in forms_of(word, language)}
    standard = {table[word] for word in words for table in (UNITS, CLASS_WORDS) if word in table}
    return frozenset(forms | standard)
