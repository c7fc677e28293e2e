"""Countries and states, which tell "Paris, France" from "Paris, London"."""

import json
import re
from functools import cache
from pathlib import Path

from quizlog.questions.lenient.evidence import Evidence
from quizlog.questions.normalising import fold, spellings

# Written by tools/places.py.
_NAMES = Path(__file__).with_suffix(".json")
_STATES = """
    alabama, alaska, arizona, arkansas, california, colorado, connecticut, delaware, florida,
    hawaii, idaho, illinois, indiana, iowa, kansas, kentucky, louisiana, maine, maryland,
    massachusetts, michigan, minnesota, mississippi, missouri, montana, nebraska, nevada,
    new hampshire, new jersey, new mexico, new york, north carolina, north dakota, ohio, oklahoma,
    oregon, pennsylvania, rhode island, south carolina, south dakota, tennessee, texas, utah,
    vermont, virginia, washington, west virginia, wisconsin, wyoming, dc, usa
"""
# What that file lacks, by its country's code.
_OTHER_REGIONS = {
    "US": _STATES,
    "GB": "uk, england, scotland, wales, northern ireland",
    "CA": "ontario",
    "AU": "queensland",
    "NL": "holland",
    "TR": "turkey",
    "CZ": "czech republic",
}
_CAPITAL_OF = re.compile(
    r"\b(?:capital(?: city)? of|hauptstadt (?:von|de[rs])|capitale d\w*)\b(.*)"
)
# After a town, one of these may be a second guess.
ALSO_TOWNS = frozenset(
    {"new york", "washington", "singapore", "singapur", "monaco", "luxembourg", "luxemburg"}
    | {"lussemburgo", "mexico", "panama", "kuwait", "guatemala", "djibouti", "san marino"}
    | {"gibraltar", "vatican city", "hong kong", "macao", "kansas", "oklahoma"}
)


def may_lie_in(town: str, region: str, evidence: Evidence) -> bool:
    """False if the question or the list of time zones puts the town in another country."""
    known = regions(evidence.language)
    if found := _CAPITAL_OF.search(evidence.text):
        named = " " + " ".join(re.findall(r"\w+", found[1])) + " "
        countries = {code for name, code in known.items() if f" {name} " in named}
        # Georgia is a state too.
        if countries and "georgia" not in named:
            return known[region] in countries
    return towns(evidence.language).get(town, known[region]) == known[region]


@cache
def regions(language: str | None) -> dict[str, str]:
    """The country code of each country and state, by its names in English and the language."""
    countries = {
        name.strip(): code for code, names in _OTHER_REGIONS.items() for name in names.split(",")
    }
    return countries | _named("countries", language)


@cache
def towns(language: str | None) -> dict[str, str]:
    """The country of each town that a time zone is named after."""
    return _named("towns", language)


def _named(kind: str, language: str | None) -> dict[str, str]:
    by_language = json.loads(_NAMES.read_bytes())[kind]
    names = by_language["en"] | by_language.get(language, {})
    return {spelling: code for name, code in names.items() for spelling in spellings(fold(name))}
