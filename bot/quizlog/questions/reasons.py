"""The translatable wording of each reason code that `judge` gives."""

from quizlog.locales import phrase

REASON_WORDS = {
    "empty": phrase("empty"),
    "another number": phrase("another number"),
    "different answer": phrase("different answer"),
    "regexp": phrase("regexp"),
    "abbreviation": phrase("abbreviation"),
    "symbol name": phrase("symbol name"),
    "ampersand": phrase("ampersand"),
    "article": phrase("article"),
    "number words": phrase("number words"),
    "exact": phrase("exact"),
    "typing error": phrase("typing error"),
    "formatting": phrase("formatting"),
    "case and spacing": phrase("case and spacing"),
    "accents": phrase("accents"),
    "number format": phrase("number format"),
    "punctuation": phrase("punctuation"),
    "lead-in": phrase("lead-in"),
    "form of the name": phrase("form of the name"),
    "words of the question": phrase("words of the question"),
    "class word": phrase("class word"),
    "unit": phrase("unit"),
    "form of the date": phrase("form of the date"),
    "singular or plural": phrase("singular or plural"),
    "word order": phrase("word order"),
    "main part": phrase("main part"),
    "place and country": phrase("place and country"),
}
