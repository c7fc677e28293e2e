"""Writes the judge's names of countries and towns, from the Unicode CLDR as Babel ships it.

Babel is 36 MB, so the bot reads this extract instead. Run `python tools/places.py`.
"""

import json
from pathlib import Path

from babel import Locale
from babel.core import get_cldr_version, get_global

TARGET = Path(__file__).parents[1] / "bot/quizlog/questions/lenient/places.json"
LANGUAGES = "en", "de", "it"


def countries(locale: Locale) -> dict[str, str]:
    """Codes of digits stand for continents."""
    return {name: code for code, name in locale.territories.items() if code.isalpha()}


def towns(locale: Locale) -> dict[str, str]:
    """Those that time zones are named after. A zone's own name is the English one."""
    found = {}
    for zone, code in get_global("zone_territories").items():
        own = zone.rpartition("/")[2].replace("_", " ") if locale.language == "en" else None
        for name in filter(None, (own, locale.time_zones.get(zone, {}).get("city"))):
            found[name] = code
    return found


if __name__ == "__main__":
    places = {
        "source": f"Unicode CLDR {get_cldr_version()}, (c) Unicode, Inc., Unicode License v3",
        "countries": {code: countries(Locale(code)) for code in LANGUAGES},
        "towns": {code: towns(Locale(code)) for code in LANGUAGES},
    }
    TARGET.write_text(json.dumps(places, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")
