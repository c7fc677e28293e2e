"""Seats are for those who are in the channel, and a match stops once none of them plays."""

from collections import Counter, defaultdict

from tests.simulation.timeline import require

# How old the bot's knowledge may be when its event is stored, and how old after these faults.
_USUAL_SECONDS, _LONGEST_SECONDS = 1, 200
_DELAYS = {"lag", "bad_disk"}
_SILENT_ROUNDS = 3


class Seating:
    def __init__(self, run, chronicle):
        self._run, self._chronicle = run, chronicle
        # By match: each player's unanswered questions in a row, and the tries at the live one.
        self._silent, self._tried = defaultdict(Counter), defaultdict(set)
        self._extended, self._deserted = set(), set()

    def noted(self, match, event):
        match event["type"]:
            case "seats.closed":
                known = (p for p in match.seated if match.place_of(p) not in match.cut_off)
                for player in {*known} - match.left - self._chronicle.given_up:
                    is_gone = all(stays <= self._known_at() for stays in self._stays(match, player))
                    require(not is_gone, "seats", f"{match.id} starts with {player}, who is gone")
            case "seat.left" if event.get("absent"):
                if match.place_of(event["player"]) not in match.withdrawn:
                    self._require_absence(match, event["player"])
        if match.seated:
            self._follow_silence(match, event)

    def _known_at(self):
        is_delayed = _DELAYS & self._run.injected.keys()
        return self._run.timeline.now - (_LONGEST_SECONDS if is_delayed else _USUAL_SECONDS)

    def _people(self, match, player):
        return [self._run.people[each] for each in match.addresses[player] if each]

    def _stays(self, match, player):
        return [each.here_until for each in self._people(match, player)]

    def _require_absence(self, match, player):
        others = (each for each in match.seated - {player})
        has_two_seats = any(match.addresses[player] & match.addresses[each] for each in others)
        if has_two_seats or player in self._chronicle.given_up:
            return
        was_away = any(
            each.here_since >= self._known_at() or each.here_until <= self._run.timeline.now
            for each in self._people(match, player)
        )
        require(was_away, "seats", f"{player} lost a seat in {match.id} while in the channel")

    def _follow_silence(self, match, event):
        silent, tried = self._silent[match.id], self._tried[match.id]
        match event["type"]:
            case "round.posed":
                require(match.id not in self._deserted, "seats", f"{match.id} plays to nobody")
                tried.clear()
            case "window.opened":
                self._extended.discard(match.id)
            case "window.extended":
                self._extended.add(match.id)
            case "attempt" | "attempts.capped":
                del silent[event["player"]]
                if event["round"] == match.rounds[-1].number:
                    tried.add(event["player"])
            case "round.closed" if event["outcome"] != "voided":
                asked = {*event.get("right", ()), *event.get("wrong", ())} or match.seated
                silent.update(() if match.id in self._extended else asked - tried)
                if all(silent[each] >= _SILENT_ROUNDS for each in match.seated - match.left):
                    self._deserted.add(match.id)
            case "match.ended" if event["reason"] == "nobody played":
                silent_or_out = (
                    silent[each] >= _SILENT_ROUNDS or each in match.disqualified
                    for each in match.seated - match.left
                )
                is_deserted = match.id in self._deserted or all(silent_or_out)
                require(is_deserted, "seats", f"{match.id} had players left")
