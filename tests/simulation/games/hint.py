"""Hint's players, and an account of its board."""

import re
from collections import Counter

from tests.simulation.questions import QUESTION, answer_to, open_bank
from tests.simulation.timeline import require
from tests.simulation.wording import Wording

NAME, TITLE = "hint", "Hint"
BANKS = {"questions": open_bank("h")}

_RESULT = Wording(r"(?:Correct (\S+):|Time is up:) (zq\w+)(?!\.| \(\+)\b")
_ENTRY = re.compile(r"\[(\S+) - (\d+)\]")


def settings(random, haste):
    return {
        "round_seconds": random.choice((8, 20)) * haste,
        "pause_seconds": random.choice((0, 3)) * haste,
        "idle_seconds": 20 * haste,
        "bonus_chance": 0.2,
        "winning_score": random.choice((0, 0, 5)),
        "timeout_loss": random.choice((0, 1)),
        "melt_rounds": random.choice((0, 3)),
        "top_players": random.choice((0, 5)),
    }


def start(crowd, person):
    crowd.say(person, f"!scramble {crowd.random.randint(2, 8)}")


def meanwhile(crowd, person):
    if crowd.chance(0.35):
        question = f"h{crowd.random.randrange(1000, 10**9)}"
        # With the bot's own words around it, the longest takes two lines.
        padding = crowd.random.choice(("", "", "é€🎲 " * 41))
        clears = " -n" if crowd.chance(0.1) else ""
        puzzle = f"{answer_to(question)} : {padding}{question}?{clears}"
        crowd.tell(person, f"!hint {crowd.channel} {puzzle}")


def hear(crowd, text):
    asked = QUESTION.search(text)
    if asked and (asked[1][0] == "h" or (asked[1][0] == "u" and "[hint]" in text)):
        crowd.guess(asked[1], crowd.settings[NAME]["round_seconds"], crowd.people)


def note(match, event):
    notes = match.notes
    board, debts = notes.setdefault("board", {}), notes.setdefault("debts", Counter())
    # How merged players share an entry is a matter of rules, which have their own tests.
    notes["merged"] = notes.get("merged") or event["type"] == "player.aliased" or "shares" in event
    match event["type"]:
        case "hint.board_carried":
            board |= _scores(event["board"])
            debts.update(_scores(event.get("debts", ())))
        case "hint.rounds_ordered" | "hint.puzzle_queued" if "begun" not in notes:
            notes["begun"] = True
            _require_carried(match)
        case "hint.board_cleared":
            board.clear()
            debts.clear()
        case "points.won":
            _add(board, {event["player"]: event["points"]})
        case "hint.points_lost":
            _add(board, {player: -lost for player, lost in _scores(event["losses"]).items()})
        case "hint.board_corrected":
            correct(board, debts, _scores(event["changes"]))
    _note_melting(match, event)
    if event["type"] in ("round.closed", "hint.points_lost"):
        match.rounds[-1].after = None if notes["merged"] else dict(board)


def _note_melting(match, event):
    """Each player's idle rounds. None after an award or a merge, which have their own tests."""
    notes, most = match.notes, match.settings["melt_rounds"]
    idle = notes.get("idle", {})
    match event["type"]:
        case "hint.board_carried":
            idle = match.previous.notes["idle"]
        case "ruling.made" if event["kind"] == "award":
            idle = idle | {event["player"]: None}
        case "round.closed" if event["outcome"] != "voided":
            idle = {each: None if n is None else n + 1 for each, n in idle.items()}
            idle[event.get("winner")] = 0
        case "hint.points_lost" if event["cause"] == "melting":
            losers = _scores(event["losses"])
            early = [each for each in losers if idle.get(each) not in (None, most)]
            require(not early, "scores", f"{match.id} melts {early} after {idle}")
            idle = idle | dict.fromkeys(losers, 0)
        case "window.opened" if most:
            late = [each for each, n in idle.items() if n is not None and n >= most]
            require(not late, "scores", f"{match.id} does not melt {late} after {idle}")
    is_known = not notes["merged"] and (
        event["type"] != "hint.board_carried" or not match.previous.notes["merged"]
    )
    notes["idle"] = {each: idle.get(each, 0) if is_known else None for each in notes["board"]}


def check(chronicle, place, text):
    if result := _RESULT.search(text):
        rounds = chronicle.closed_rounds(place, result[2])
        shown = _ENTRY.findall(text)
        require(
            any(_fits(chronicle, each, result[1], shown) for each in rounds),
            "scores",
            f"{text!r}, but the log has {[(each.closed, each.after) for each in rounds]}",
        )


def _scores(listed):
    return {score["player"]: score["points"] for score in listed}


def _require_carried(match):
    now, left = match.notes, match.previous.notes if match.previous else {"board": {}}
    if not (now["merged"] or left.get("merged")):
        detail = f"{match.id} began with {now['board']}, and not with {left['board']}"
        require(now["board"] == left["board"], "scores", detail)


def _add(board, changes):
    for player, points in changes.items():
        board[player] = board.get(player, 0) + points
        if board[player] <= 0:
            del board[player]


def correct(board, debts, changes):
    """What a ruling cannot take from a player at zero is set against later rulings."""
    for player, points in changes.items():
        repaid = min(debts[player], max(points, 0))
        debts[player] += max(-points - board.get(player, 0), 0) - repaid
        _add(board, {player: points - repaid})


def _fits(chronicle, closed, winner, shown):
    if bool(winner) != ("winner" in closed.closed):
        return False
    if closed.after is None:
        return closed.match.notes["merged"]
    best = sorted(closed.after.values(), reverse=True)
    return (
        (not winner or chronicle.may_be(winner, closed.closed["winner"]))
        and [int(points) for _, points in shown]
        == best[: closed.match.settings["top_players"] or None]
        and all(_holds(chronicle, closed.after, name, int(points)) for name, points in shown)
    )


def _holds(chronicle, board, name, points):
    return any(held == points and chronicle.may_be(name, each) for each, held in board.items())
