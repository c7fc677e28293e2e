"""The players of 1 vs 100, and an account of its wall."""

import re

from tests.simulation.questions import QUESTION, choice_bank, open_bank
from tests.simulation.timeline import require
from tests.simulation.wording import Wording

NAME, TITLE = "one_vs_100", "1 vs 100"
BANKS = {"selection_questions": open_bank("s"), "questions": choice_bank("w", 3)}

_LISTS = Wording(
    r"(?:Out \(\d+\): ([^.]*)|The wall holds)\. (?:Still in \(\d+\): ([^.]*)|Nobody is left)\."
)
_JOKER = Wording(r"Your turn, ([^\s:(]+).*Or !jolly")
_CHOSEN = Wording(r"The contestant is (\S+), against a wall of (\d+)")
_WINNERS = Wording(r"The wall is down: (\S+) wins!|Survivors?: ([^.]*)\.")


def settings(random, haste):
    seconds = {"signup": 8, "selection": 8, "wall": 10, "contestant": 9, "pause": 2}
    return {f"{name}_seconds": each * haste for name, each in seconds.items()}


def start(crowd, person):
    crowd.say(person, "!1vs100")


def meanwhile(crowd, person):
    crowd.tell(person, crowd.random.choice("abc"))


def hear(crowd, text):
    asked = QUESTION.search(text)
    if asked and (asked[1][0] == "s" or (asked[1][0] == "u" and "First to type" in text)):
        crowd.guess(asked[1], crowd.settings[NAME]["selection_seconds"], crowd.seated * 2)
    elif "s to join!" in text:
        crowd.sign_up(text)
    elif re.search(r"!say [a-c][, ]", text):
        crowd.pick(text, skill=0.8)
        if (offered := _JOKER.search(text)) and crowd.chance(0.4):
            for person in (each for each in crowd.people if offered[1] in each.names):
                crowd.soon(crowd.haste, crowd.say, person, "!jolly")


def note(match, event):
    if event["type"] == "one_vs_100.contestant_chosen":
        match.notes |= {"contestant": event["player"], "wall": event["wall"]}
        match.notes["walls"] = [event["wall"]]
    elif event["type"] == "silence.excused":
        back = {*match.notes["wall"], *event["players"]}
        match.notes["wall"] = [player for player in match.notes["walls"][0] if player in back]
        match.notes["walls"].append(match.notes["wall"])
    elif event["type"] == "round.closed" and event["outcome"] == "judged":
        wall, wrong = match.notes["wall"], event.get("wrong", ())
        match.notes["wall"] = [player for player in wall if player not in wrong]
        match.notes["walls"].append(match.notes["wall"])
        match.rounds[-1].after = [each for each in wall if each in wrong], match.notes["wall"]


def check(chronicle, place, text):
    matches = [each for each in chronicle.played[place] if each.game == NAME]
    if chosen := _CHOSEN.search(text):
        holds = any(
            chronicle.may_be(chosen[1], each.notes["contestant"]) and len(wall) == int(chosen[2])
            for each in matches
            for wall in each.notes.get("walls", ())
        )
        require(holds, "scores", f"no such contestant is in the log: {text!r}")
    if lists := _LISTS.search(text):
        out, still_in = (names.split() for names in lists.groups(""))
        stored = (each.after for match in matches for each in match.rounds if each.after)
        holds = any(
            chronicle.may_be_all(out, failed) and chronicle.may_be_all(still_in, wall)
            for failed, wall in stored
        )
        require(holds, "scores", f"no such round is in the log: {text!r}")
    if won := _WINNERS.search(text):
        names = (won[1] or won[2]).split()
        stored = (each.ended.get("winners", ()) for each in matches if each.ended)
        holds = any(chronicle.may_be_all(names, winners) for winners in stored)
        require(holds, "scores", f"no such winners are in the log: {text!r}")
