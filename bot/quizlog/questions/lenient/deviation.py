"""The ways in which a guess may differ from the answer."""

from enum import StrEnum


class Deviation(StrEnum):
    """Each value is a reason code, which the log stores."""

    LEAD_IN = "lead-in"
    NAME = "form of the name"
    QUESTION_WORDS = "words of the question"
    CLASS_WORD = "class word"
    UNIT = "unit"
    DATE = "form of the date"
    PLURAL = "singular or plural"
    ORDER = "word order"
    MAIN_PART = "main part"
    PLACE = "place and country"
