"""Writes each unit in one way, so that "100 kilometres" is "100 km". Nothing is converted."""

from quizlog.questions.lenient.vocabulary import by_first, word_set
from quizlog.questions.normalising import Tokens


def _with_metres(symbol: str, *prefixes: str) -> str:
    words = ("metre", "metres", "meter", "meters", "metern", "metro", "metri")
    return " ".join([symbol, *(prefix + word for prefix in prefixes for word in words)])


_LENGTHS = (
    _with_metres("m", ""),
    _with_metres("km", "kilo", "chilo") + " kms",
    _with_metres("cm", "centi", "zenti"),
    _with_metres("mm", "milli"),
    _with_metres("nm", "nano"),
)
UNITS = by_first(",".join(_LENGTHS)) | by_first("""
    mile miles mi meile meilen miglio miglia, ft foot feet fuss piedi, yd yds yard yards,
    inch inches zoll pollici, kg kgs kilo kilos kilogram kilograms kilogramm chilo chili
    chilogrammi,
    g gram grams gramme grammes gramm grammo grammi, mg milligram milligrams milligramm milligrammi,
    t ton tons tonne tonnes tonnen tonnellate, £ lb lbs pound pounds gbp pfund sterline libbre,
    oz ounce ounces, l litre litres liter liters litro litri, gal gallon gallons,
    ml millilitre millilitres milliliter milliliters millilitri,
    s sec secs seconds sek sekunde sekunden secondi, min mins minute minutes minuten minuto minuti,
    h hr hrs hour hours std stunde stunden ora ore, day days tag tage tagen giorno giorni,
    week weeks woche wochen settimana settimane, month months monat monate monaten mese mesi,
    year years yr yrs jahr jahre jahren anno anni, century centuries jahrhundert jh secolo,
    ° degree degrees deg grad grado gradi, c celsius centigrade centigradi, f fahrenheit, k kelvin,
    % percent prozent percento, $ dollar dollars usd dollaro dollari, € euro euros eur,
    volt volts, w watt watts, kw kilowatt kilowatts, hz hertz, khz kilohertz, mhz megahertz,
    db decibel decibels dezibel, hp horsepower, kcal kilocalories kilokalorien, ha hectares hektar,
    bit bits, byte bytes, kb kilobyte kilobytes, mb megabyte megabytes, gb gigabyte gigabytes,
    sq square quadrati, cu cubic cubi, bc bce, ad ce
""")
_COMPOUNDS = {
    **dict.fromkeys(("kph", "kmh", "stundenkilometer"), ("km", "h")),
    **dict.fromkeys(("quadratkilometer", "qkm", "kmq"), ("sq", "km")),
    **dict.fromkeys(("quadratmeter", "qm", "mq"), ("sq", "m")),
    "mph": ("mile", "h"),
    "kubikmeter": ("cu", "m"),
}
_PER = word_set("per pro an a al all")
_POWERS = {"2": "sq", "3": "cu", "sq": "sq", "cu": "cu"}
_CURRENCIES = word_set("$ € £")


def with_standard_units(tokens: Tokens) -> Tokens:
    """Rewrite the units that follow a number. A currency sign is moved there first."""
    if len(tokens) > 1 and tokens[0] in _CURRENCIES and tokens[1][0].isdigit():
        tokens = [tokens[1], tokens[0], *tokens[2:]]
    written: Tokens = []
    in_amount = False
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        unit = UNITS.get(token)
        power = _POWERS.get(unit or token)
        if not in_amount:
            written.append(token)
        elif power and written[-1] in ("m", "km", "cm", "mm") and following not in UNITS:
            written.insert(-1, power)
        elif unit in ("c", "f") and written[-1] == "°":
            written[-1] = unit
        elif not (token in _PER and following in UNITS):
            written += _COMPOUNDS.get(token, [unit or token])
        goes_on = unit is not None or token in _PER or token == "º"
        in_amount = token[0].isdigit() or (in_amount and goes_on)
    return written
