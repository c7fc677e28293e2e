"""Quiz night's teams, and an account of their points. `linked.py` judges their time."""

import re
from collections import Counter

from tests.simulation.questions import QUESTION, answer_to, right_choice
from tests.simulation.timeline import require
from tests.simulation.wording import Wording

NAME, TITLE = "quiz_night", "Quiz night"
ASKED = Wording(r"\| ([\d.]+) s: /msg \S+ !say ")
RECEIPT = Wording(r"^Locked in(?: by \S+)?: ")
# Too rare for the fixed seeds. The teams of `cases.py` lose answers if it is reworded.
CALLED = re.compile(r"dropped your answer, (.+?)\. Send it again within ([\d.]+) s")
_SIGN_UP = Wording(r"Within ([\d.]+) s, type !play to enter alone")
_WAITING = Wording(r"Waiting for !next|until !resume|is still paused")
_TABLE = Wording(r"(?:After part \d+|Final result): (\[1\. .*?)(?: \| |$)")
_ENTRY = re.compile(r"\[\d+\. .+? - (-?\d+)\]")
_SETS, _SET_SIZE, _SET_SECONDS = 15, 5, 6


def _sheet(numbers):
    rows = ["Category,Question,Answer,Wrong 1,Wrong 2,Wrong 3"]
    for n in numbers:
        choices = [right_choice(f"n{n}{wrong}") for wrong in ("", "/1", "/2", "/3")]
        cells = choices if n % 3 == 0 else [answer_to(f"n{n}"), "", "", ""]
        rows.append(",".join([f"Topic {n // 3}", f"n{n}?", *cells]))
    return "\n".join(rows) + "\n"


BANKS = {"questions": _sheet(range(1000, 1150))}
SETS = {f"s{n}": _sheet(range(n * _SET_SIZE, (n + 1) * _SET_SIZE)) for n in range(_SETS)}


def settings(random, haste):
    seconds = {"signup": 7, "answer": 6, "pause": random.choice((0, 1))}
    return {f"{name}_seconds": each * haste for name, each in seconds.items()} | {
        "team_size": 2,
        "ordered": random.random() < 0.6,
        "manual": random.random() < 0.2,
    }


def start(crowd, person):
    """Each time with another set, so that no answer is known from an earlier match."""
    name = f"s{int(crowd.timeline.now / _SET_SECONDS) % _SETS}"
    crowd.say(person, f"!quiznight {name}" if crowd.chance(0.9) else "!quiznight")


def meanwhile(crowd, person):
    if crowd.chance(0.3):
        _enter(crowd, person)
    elif crowd.chance(0.3):
        crowd.say(crowd.operator, crowd.random.choice(("!go", "!pause", "!next")))
    else:
        crowd.say(person, crowd.random.choice(("!repeat", "!score", "!say a", "!resume")))


def hear(crowd, text):
    """True if the line is for its players alone."""
    if sign_up := _SIGN_UP.search(text):
        for person in crowd.people:
            if crowd.chance(0.8):
                crowd.soon(float(sign_up[1]), _enter, crowd, person)
    elif asked := ASKED.search(text):
        _ask(crowd, text, float(asked[1]))
    elif crowd.prompts and crowd.prompts[-1].right and (called := CALLED.search(text)):
        _call(crowd, called[1].split(", "), float(called[2]))
    else:
        if _WAITING.search(text):
            # Also once the others have gone to sleep.
            command = "!next" if "!next" in text else "!resume"
            crowd.timeline.later(crowd.random.uniform(0, 5), crowd.say, crowd.operator, command)
        return False
    return True


def _enter(crowd, person):
    team = f"T{crowd.server.name}{crowd.random.randrange(3)}"
    if person and crowd.say(person, f"!team {team}" if crowd.chance(0.7) else "!play"):
        person.names.append(team)


def _ask(crowd, text, seconds):
    question = QUESTION.search(text)[1]
    label = re.search(rf"\[(\w)\] {right_choice(question)}", text)
    prompt = crowd.prompted(seconds, True, right=label[1] if label else answer_to(question))
    prompt.asks = question
    _answer(crowd, prompt, crowd.people, share=0.5)


def _call(crowd, names, seconds):
    names, asked = tuple(name.partition("(")[0] for name in names), crowd.prompts[-1]
    prompt = crowd.prompted(seconds, True, is_repeat=True, names=names, right=asked.right)
    prompt.asks = asked.asks
    _answer(crowd, prompt, [each for each in crowd.people if {*names} & {*each.names}], share=0.8)


def _answer(crowd, prompt, people, share):
    for person in people:
        wrong = crowd.random.choice("abcd") if len(prompt.right) == 1 else "that too"
        text = f"!say {crowd.channel} {prompt.right if crowd.chance(0.6) else wrong}"
        if crowd.chance(share):
            seconds = prompt.seconds * (1.1 if crowd.chance(0.4) else 0.3)
            crowd.soon(seconds, crowd.answer, prompt, person, text)
        elif crowd.chance(0.5):
            # Long after their own time, when another channel's may still be running.
            crowd.soon(prompt.seconds + 15, crowd.answer, prompt, person, text)


def note(match, event):
    notes = match.notes
    match event["type"]:
        case "attempt" if event["verdict"] in ("right", "wrong"):
            answers = notes.setdefault("answers", {}).setdefault(event["round"], {})
            team = match.teams[event["player"]]
            require(team not in answers, "scores", f"a second answer of a team counts: {event}")
            answers[team] = event
            if match.rounds[-1].was_repeated:
                notes.setdefault("uneven", set()).add(event["round"])
        case "ruling.made" | "round.answer_added" | "ruling.disqualified":
            notes["is_ruled_on"] = True
        case "quiz_night.part_ended" | "match.ended":
            points = _points(match)
            notes.setdefault("tables", []).append(sorted(points.values(), reverse=True))
            if event.get("status") == "finished" and "is_ruled_on" not in notes:
                _check_result(match, event, points)


def check(chronicle, place, text):
    if table := _TABLE.search(text):
        matches = [each for each in chronicle.played[place] if each.game == NAME]
        shown = [int(points) for points in _ENTRY.findall(table[1])]
        tables = [table for each in matches for table in each.notes.get("tables", ())]
        # Rulings are matters of rules, with their own tests.
        is_ruled_on = any("is_ruled_on" in each.notes for each in matches)
        # A long table goes on in a second line.
        is_stored = any(each[: len(shown)] == shown for each in tables)
        require(is_ruled_on or is_stored, "scores", f"{text!r}, but the log has {tables}")


def _right_answers(match):
    judged = (each for each in match.rounds if (each.closed or {}).get("outcome") == "judged")
    return [
        (each, team, answer)
        for each in judged
        for team, answer in match.notes.get("answers", {}).get(each.number, {}).items()
        if answer["verdict"] == "right"
    ]


def _points(match):
    points = Counter(dict.fromkeys(match.teams.values(), 0))
    points.update(team for _, team, _ in _right_answers(match))
    return points


def _check_result(match, ended, points):
    stored = {each["team"]: each for each in ended.get("teams", ())}
    require(
        {team: each["points"] for team, each in stored.items()} == dict(points),
        "scores",
        f"{match.id} ends with {stored}, and not {points}",
    )
    times = Counter()
    for asked, team, answer in _right_answers(match):
        right = [other["ms"] for each, _, other in _right_answers(match) if each is asked]
        times[team] += (
            sum(right) // len(right)
            if asked.number in match.notes.get("uneven", ())
            else answer["ms"]
        )
    best = min(((-points[team], times[team]) for team in points), default=(0, 0))
    won = {p for p, team in match.teams.items() if best[0] and (-points[team], times[team]) == best}
    require({*ended.get("winners", ())} == won, "scores", f"{won} should have won {match.id}")
