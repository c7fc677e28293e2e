"""What every kind of score file is made into, and the headings of its columns."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from quizlog.questions.formats.records import Flaw

NAME_HEADING = re.compile(
    r"(?:player|user|nick|spieler|benutzer) ?(?:name)?|name|nome|giocatore|utente"
)
POINTS_HEADING = re.compile(
    r"(?:total ?|all ?time ?|trivia ?|quiz ?)?(?:points?|scores?|pts)(?: total| made)?|total"
    r"|(?:gesamt)?punkte|punktzahl|punti|punteggio"
)
CHANNEL_HEADING = re.compile(r"chan(?:nel)?(?: ?name| canonical)?|kanal|canale")
NETWORK_HEADING = re.compile(r"network(?: ?name)?|netz(?:werk)?|rete")
CHANNEL_NAME = re.compile(r"[#&]\S+")

# The line is None in JSON and in a database.
Row = tuple[int | None, list[str] | Flaw]

HEADER: Row = (None, ["name", "points", "channel"])


class BotFile(NamedTuple):
    """The rows of a bot's own file, under `HEADER`. A name may have several."""

    rows: Iterable[Row]
    # What someone who compares the result with the old bot needs to know.
    note: str | None = None


def is_heading(pattern: re.Pattern[str], text: str) -> bool:
    return pattern.fullmatch(" ".join(re.findall(r"[^\W_]+", text.lower()))) is not None
