"""Challenger's players, and an account of their points."""

import re
from collections import Counter

from tests.simulation.questions import choice_bank
from tests.simulation.timeline import require
from tests.simulation.wording import Wording

NAME, TITLE = "challenger", "Challenger"
BANKS = {"questions": choice_bank("c", 4)}

_ORDER = Wording(r"Round (\d+) of \d+, level \d\. (?:Order|Points): (.*)")
_FINAL = Wording(r"Final result: (?!\[1\. )")
_ENTRY = re.compile(r"\[(\S+) - (-?\d+)[\]/,]")
_POINT = Wording(r"A point for ([^!]*)!.* (ch\w+) ✓")


def settings(random, haste):
    seconds = {"signup": 7, "answer": 6, "pause": random.choice((0, 1))}
    return {f"{name}_seconds": each * haste for name, each in seconds.items()}


def start(crowd, person):
    crowd.say(person, crowd.random.choice(("!challenger", "!challenger", "!challenger different")))


def meanwhile(crowd, person):
    crowd.say(person, crowd.random.choice(("!go", "!say 1", "2")))


def hear(crowd, text):
    if "who can start early" in text:
        crowd.sign_up(text)
        crowd.seated = crowd.people
    elif "!say 1, 2, 3 or 4" in text:
        crowd.pick(text, skill=0.5)


def note(match, event):
    if event["type"] == "challenger.lap_drawn":
        match.notes.setdefault("laps", []).append(_table(match, event["order"]))
    elif event["type"] == "match.ended":
        match.notes["final"] = _table(match, [each["player"] for each in event.get("results", ())])
    elif event["type"] == "ruling.corrected":
        voided = {change["round"]: change["voided"] for change in event.get("rounds", ())}
        match.notes.setdefault("voided", {}).update(voided)


def check(chronicle, place, text):
    matches = [each for each in chronicle.played[place] if each.game == NAME]
    if order := _ORDER.search(text):
        lap = int(order[1])
        tables = [table for each in matches for table in each.notes.get("laps", [])[lap - 1 : lap]]
        _require_among(chronicle, order[2], tables)
    if _FINAL.search(text):
        _require_among(chronicle, text, [each.notes.get("final", []) for each in matches])
    if point := _POINT.search(text):
        stored = (each.closed.get("right", ()) for each in chronicle.closed_rounds(place, point[2]))
        holds = any(chronicle.may_be_all(point[1].split(", "), right) for right in stored)
        require(holds, "scores", f"no such points are in the log: {text!r}")


def _table(match, players):
    """Whatever rulings have added or taken, a score lies between none and all."""
    voided = match.notes.get("voided", {})
    judged = [each.closed for each in match.rounds if each.closed and not voided.get(each.number)]
    asked = Counter(
        player for each in judged for player in (*each.get("right", ()), *each.get("wrong", ()))
    )
    return [(player, max(0, min(match.points[player], asked[player]))) for player in players]


def _require_among(chronicle, text, tables):
    shown = _ENTRY.findall(text)
    holds = any(
        [int(points) for _, points in shown] == [points for _, points in table]
        and chronicle.may_be_all([name for name, _ in shown], [player for player, _ in table])
        for table in tables
    )
    require(holds, "scores", f"{text!r}, but the log has {tables}")
