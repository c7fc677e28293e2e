"""What readers are shown of rulings, against an account made from the stored events alone."""

import json
from collections import Counter

from tests.simulation import insides
from tests.simulation.games import hint
from tests.simulation.timeline import require

_EVENTS = """
    SELECT match, type, data FROM events WHERE type IN (
        'ruling.made', 'ruling.corrected', 'hint.board_corrected', 'dispute.raised',
        'question.reported'
    ) ORDER BY seq"""
_COMPLAINTS = {"dispute.raised": "disputes", "question.reported": "reports"}


def inspect(log, chronicle, path):
    """Once the bot is gone."""
    if not chronicle.rulings:
        return
    events = [(match, kind, json.loads(data)) for match, kind, data in log.execute(_EVENTS)]
    with insides.history(path) as history:
        _check_complaints(history, events, chronicle.rulings)
        for match_id in sorted({match for match, kind, _ in events if kind == "ruling.corrected"}):
            _check_listings(history, chronicle.matches[match_id])
            _check_board(history, chronicle.matches[match_id], events)


def _check_listings(history, match):
    for player in (player for player, points in match.points.items() if points):
        listed = [each.id for each in history.matches(player=player)]
        require(match.id in listed, "traces", f"{match.id} is not among the matches of {player}")


def _check_board(history, match, events):
    """Refunded losses, merges and cleared boards are matters of rules, with their own tests."""
    if match.game != hint.NAME or match.notes["merged"] or match.settings["timeout_loss"]:
        return
    replay = history.replay(match.id)
    if any(scene.type == "hint.board_cleared" for scene in replay.scenes):
        return
    own = [(kind, event) for stream, kind, event in events if stream == match.id]
    booked = {event.get("ruling") for kind, event in own if kind == "hint.board_corrected"}
    board, debts = dict(match.notes["board"]), match.notes["debts"].copy()
    for kind, event in own:
        if kind == "ruling.corrected" and event["ruling"] not in booked:
            changes = Counter()
            for change in event.get("points", ()):
                changes[change["player"]] += change["points"]
            hint.correct(board, debts, changes)
    shown = sorted(each["points"] for each in replay.state["board"])
    require(shown == sorted(board.values()), "traces", f"{match.id} shows {shown}, not {board}")


def _check_complaints(history, events, rulings):
    """No dismissal closes both kinds, and none closes what came after it."""
    closers = {
        "disputes": {each.closed_by for each in history.disputes(include_closed=True)},
        "reports": {each.closed_by for each in history.reports(include_closed=True)},
    }
    raised = set()
    for match, kind, event in events:
        if kind in _COMPLAINTS:
            raised.add((match, event["round"], _COMPLAINTS[kind]))
        elif kind == "ruling.made" and event["kind"] == "dismiss":
            closed = {name for name, ids in closers.items() if event["id"] in ids}
            due = {event["closes"]} if (match, event["round"], event["closes"]) in raised else set()
            require(closed <= due, "traces", f"{rulings[event['id']]} closed {closed}")
