"""Trivia's players, and an account of its clues, points and streaks."""

import json
import re

from tests.simulation.questions import QUESTION, answer_to, items_of
from tests.simulation.timeline import require
from tests.simulation.wording import Wording

NAME, TITLE = "trivia", "Trivia"

_WIN = Wording(r"Correct (\S+): (zq\w+) \(\+(\d), now (-?\d+)\)")
_CLUE = Wording(r"^Clue: (.+) \(\d")
_FIND = Wording(r"A point for (\S+): (it\w+)\.")
_ITEM = re.compile(r"\bit[a-p]{10}\b")


def _entry(number):
    name, kind = f"t{number}", {0: "list", 1: "scramble"}.get(number % 5)
    answers = items_of(name) if kind == "list" else [answer_to(name)]
    category = ("Even", "Odd")[number % 2]
    return {"question": f"{name}?", "answers": answers, "kind": kind, "category": category}


BANKS = {"questions": "".join(json.dumps(_entry(number)) + "\n" for number in range(150))}


def settings(random, haste):
    return {
        "round_seconds": random.choice((6, 15)) * haste,
        "pause_seconds": random.choice((0, 3)) * haste,
        "typos": random.random() < 0.5,
        "autostart": random.random() < 0.1,
    }


def start(crowd, person):
    rounds, category = crowd.random.randint(0, 6), crowd.random.choice(("", "", " odd"))
    crowd.say(person, f"!trivia {rounds}{category}")


def meanwhile(crowd, person):
    if crowd.chance(0.4):
        crowd.say(person, "!skip")
    elif crowd.chance(0.5):
        crowd.say(person, "!clue")


def hear(crowd, text):
    asked = QUESTION.search(text)
    if not (asked and (asked[1][0] == "t" or (asked[1][0] == "u" and "points)" in text))):
        return
    seconds, is_list = crowd.settings[NAME]["round_seconds"], "to find" in text
    crowd.guess(asked[1], seconds, () if is_list else crowd.people)
    for item in items_of(asked[1]) * 2 if is_list else ():
        if crowd.chance(0.6):
            crowd.soon(seconds * 1.2, crowd.say, crowd.anyone(), item)


def note(match, event):
    notes = match.notes
    if not notes:
        notes |= {"masks": set(), "finders": {}, "streak": (None, 0), "record": 0, "ruled": False}
    match event["type"]:
        case "round.posed":
            is_list = event["question"].get("kind") == "list"
            notes |= {
                "given": [0],
                "clues": 0,
                "items": event["question"]["answers"] if is_list else None,
            }
            notes["found"] = set()
        case "trivia.clue":
            require(event["number"] > notes["given"][-1], "recovery", f"{match.id} repeats a clue")
            notes["given"].append(event["number"])
            notes["masks"].add(event["mask"])
        case "cue.written":
            notes["clues"] = min(each for each in notes["given"] if each > notes["clues"])
        case "prompt.written":
            notes["clues"] = notes["given"][-1]
        case "points.won":
            due = 1 if notes["items"] else 3 - notes["clues"]
            require(event["points"] == due, "scores", f"{match.id} pays {event}, and not {due}")
        case "trivia.item_found":
            require(event["item"] not in notes["found"], "scores", f"{match.id} pays twice")
            notes["found"].add(event["item"])
            notes["finders"].setdefault(notes["items"][event["item"]], set()).add(event["player"])
        case "round.closed":
            match.rounds[-1].after = 3 - notes["clues"], match.points[event.get("winner")]
        case "match.ended" if event["status"] == "finished":
            best = max([1, *match.points.values()])
            due = {player for player, points in match.points.items() if points == best}
            require(set(event.get("winners", ())) == due, "scores", f"{due} won {match.id}")
    _note_streaks(match, event)


def _note_streaks(match, event):
    """How rulings change a streak is a matter of rules, which have their own tests."""
    notes = match.notes
    earlier = match.previous.notes if match.previous else {"record": 0, "ruled": False}
    notes["ruled"] |= event["type"].startswith("ruling.") or earlier["ruled"]
    match event["type"]:
        case "trivia.record_carried":
            notes["record"] = event.get("record", {}).get("length", 0)
            notes["ruled"] |= bool(match.rounds)
        case "round.posed" if event["round"] == 1 and not notes["ruled"]:
            require(notes["record"] == earlier["record"], "scores", f"{match.id} lost the record")
        case "trivia.continued":
            notes["streak"] = earlier["streak"]
        case "round.closed" if event["outcome"] != "voided" and not notes["items"]:
            (player, length), winner = notes["streak"], event.get("winner")
            notes["streak"] = winner, length + 1 if winner and winner == player else 1
        case "trivia.streak" if not notes["ruled"]:
            told = event["player"], event["length"], event.get("is_record", False)
            due = *notes["streak"], event["length"] > notes["record"]
            require(told == due, "scores", f"{match.id} has the streak {told}, and not {due}")
            notes["record"] = max(notes["record"], event["length"])


def check(chronicle, place, text):
    accounts = [match.notes for match in chronicle.played[place] if match.game == NAME]
    unstored = f"the log does not have this: {text!r}"
    if won := _WIN.search(text):
        told = int(won[3]), int(won[4])
        fits = (
            each.after == told and chronicle.may_be(won[1], each.closed.get("winner"))
            for each in chronicle.closed_rounds(place, won[2])
        )
        require(any(fits), "scores", unstored)
    if clue := _CLUE.search(text):
        require(any(clue[1] in notes["masks"] for notes in accounts), "committed", unstored)
    if find := _FIND.search(text):
        finders = (each for notes in accounts for each in notes["finders"].get(find[2], ()))
        require(any(chronicle.may_be(find[1], each) for each in finders), "committed", unstored)
    if QUESTION.search(text) or clue:
        require(not _ITEM.search(text), "secrets", f"said too soon: {text!r}")
