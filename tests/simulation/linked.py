"""Every channel of a Quiz night has the same time, and none learns an answer before another.

Both are judged by what the servers saw, and not by what the bot believes.
"""

from math import inf

from tests.simulation import fairness
from tests.simulation.claims import messages_in
from tests.simulation.families import UNKNOWN
from tests.simulation.games import quiz_night
from tests.simulation.questions import QUESTION
from tests.simulation.timeline import require

_ROUNDING_SECONDS = 0.002
# The PINGs that start and end a channel's time wait for the bot's pace, and then the server's.
_GRACE_SECONDS, _GRACE_UNPACED = 12, 1.5


class Linked:
    def __init__(self, run, chronicle):
        self._run, self._chronicle = run, chronicle
        # By place and question, when the bot wrote it.
        self._written = {}

    def written(self, network, target, line):
        for text in messages_in(line):
            if quiz_night.ASKED.search(text):
                key = (network, target), QUESTION.search(text)[1]
                self._written.setdefault(key, []).append(self._run.timeline.now)
            elif quiz_night.RECEIPT.search(text):
                self._check_receipt(network, target, text)

    def noted(self, match, event):
        if match.game != quiz_night.NAME:
            return
        if event["type"] == "attempt" and event["verdict"] in ("right", "wrong"):
            self._check_answer(match, event)
        elif event["type"] == "round.closed" and event["outcome"] == "judged":
            gone = match.left | match.disqualified | self._chronicle.given_up
            for player in event.get("wrong", ()):
                if player not in match.rounds[-1].picks and player not in gone:
                    self._check_silence(match, player)

    def _check_receipt(self, network, nick, text):
        """A team's answer may be the right one, so only that team is told it."""
        matches = (each for each in self._chronicle.matches.values() if each.teams)
        told = [
            any(
                self._chronicle.may_be(nick, player) and match.place_of(player)[0] == network
                for player in match.teammates(answer["player"])
            )
            for match in matches
            for answers in match.notes.get("answers", {}).values()
            for answer in answers.values()
            if len(answer.get("text", "")) > 10 and answer["text"] in text
        ]
        require(any(told) or not told, "early reveal", f"{nick} on {network} is told {text!r}")

    def _prompts(self, match, player, since):
        crowd, asked = self._run.crowds[match.place_of(player)], match.rounds[-1]
        return [each for each in crowd.prompts if each.asks == asked.question and each.at >= since]

    def _check_answer(self, match, attempt):
        """One that counts was sent in its channel's time, and is timed from its delivery there."""
        player, asked, now = attempt["player"], match.rounds[-1], self._run.timeline.now
        place, where = match.place_of(player), f"round {asked.number} of {match.id}"
        written = self._written.get((place, asked.question), [])
        first = min((at for at in written if at >= asked.windows[None][0]), default=inf)
        is_timed = attempt["ms"] / 1000 <= now - first + _ROUNDING_SECONDS
        require(is_timed, "equal time", f"{where} reached {place} at {first}, and has {attempt}")
        prompts = self._prompts(match, player, asked.posed_at)
        sent = [
            at
            for each in prompts
            for address, text, at in each.sent
            # Any other text may have been meant for an earlier question.
            if address in match.addresses[player] and asked.answer in text
            if attempt.get("text") == asked.answer
        ]
        # A call to answer again can wait long for the end of a rush, and they need not.
        called_at = max(asked.called_at.get(each, -inf) for each in match.teammates(player))
        if not sent or called_at > prompts[-1].at:
            return
        if self._is_prompt(place, prompts[0].at) and not self._has_two_ways(match, place):
            # After an outage the bot asks again, and takes answers before that line has arrived.
            ends = (max(each.at, written[-1]) + each.seconds for each in prompts)
            until = max(ends) + self._grace(place)
            require(min(sent) <= until, "equal time", f"{where} took {attempt}, sent at {sent}")

    def _grace(self, place):
        setup = self._run.servers[place[0]].setup
        is_unpaced = setup.family in UNKNOWN and setup.flood and setup.flood["per_second"] >= 20
        return _GRACE_UNPACED if is_unpaced else _GRACE_SECONDS

    def _is_prompt(self, place, since):
        """On a lagging or stalled link the bot cannot tell when the time is up, and gives more."""
        wires = [wire for wire in self._run.life.wires if wire.server.name == place[0]]
        is_calm = all(w.lagged_at < since and w.lag < 1 and not w.is_half_open for w in wires)
        return is_calm and "bad_disk" not in self._run.injected

    def _has_two_ways(self, match, place):
        """People are in all of their network's channels, and answer a question in any."""
        return sum(each[0] == place[0] for each in match.places) > 1

    def _check_silence(self, match, player):
        asked, now = match.rounds[-1], self._run.timeline.now + _ROUNDING_SECONDS
        place, where = match.place_of(player), f"round {asked.number} of {match.id}"
        names = [match.team_names.get(match.teams[player])]
        prompts = [
            each
            for each in self._prompts(match, player, asked.windows[None][0])
            if each.at + each.seconds <= now
            and (not each.names or any(self._is_called(n, player, names) for n in each.names))
        ]
        require(prompts, "early reveal", f"{where} is revealed before the time is up in {place}")
        # Someone who came by two seats can answer for only one.
        others = {address for each in match.seated - {player} for address in match.addresses[each]}
        own = match.addresses[player] - others
        if player in match.latecomers.get(asked.number, ()):
            return
        unanswered = [each for each in prompts if not each.answered & own]
        checker = "rush" if prompts[-1].dropped & own else "equal time"
        require(unanswered, checker, f"{own} answered {where} in time, and counted as silent")
        for address in own:
            splits = self._run.splits.get((place[0], address), ())
            fairness.require_wait(match, unanswered[-1], splits)

    def _is_called(self, name, player, team_names):
        return (
            name in team_names or name.startswith("Team ") or self._chronicle.may_be(name, player)
        )
