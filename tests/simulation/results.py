"""Every round's answer and every match's seal is heard in its channel, however late."""

from collections import Counter

from tests.simulation.claims import undecorated
from tests.simulation.server import Watcher
from tests.simulation.timeline import require

_PATIENCE_SECONDS = 200
# As the manual says, the bot then gives a result up.
_MOST_REFUSALS = 3


class Results(Watcher):
    def __init__(self, run):
        self._run = run
        # By place and telling words, whether the bot's latest try is still to be answered.
        self._unheard = {}
        self._refusals = Counter()

    def noted(self, match, event):
        for place in match.places:
            if place not in match.withdrawn:
                self._owe(match, event, place)

    def _owe(self, match, event, place):
        if event["type"] == "match.ended" and "after an error" not in event["reason"]:
            self._unheard[place, match.seal] = False
        elif event["type"] == "round.closed" and match.rounds[-1].is_asked:
            answer = match.rounds[-1].answer
            if place in match.cut_off:
                return
            if event["outcome"] == "judged" and answer.startswith("ch"):
                self._unheard[place, f"{answer} ✓"] = False
            # The items of a list are told one by one, and not all in the channel.
            elif event["outcome"] != "voided" and not answer.startswith("it"):
                self._unheard[place, answer] = False

    def written(self, network, target, text):
        self._unheard |= dict.fromkeys(self._told_in(network, target, text), True)

    def relayed(self, server, message):
        for key in self._told_in(server.name, message.target, message.text):
            del self._unheard[key]

    def shut_out(self, server, message):
        # A mute that gives no error refuses nothing that the bot could count.
        if server.muted.get(message.target, True):
            for key in self._told_in(server.name, message.target, message.text):
                self._refusals[key] += 1

    def left_on_purpose(self):
        """A bot that stops takes its last lines for heard."""
        self._unheard = {key: False for key, is_sent in self._unheard.items() if not is_sent}

    def require_all_heard(self):
        for _ in range(_PATIENCE_SECONDS):
            owed = (key for key in self._unheard if self._refusals[key] < _MOST_REFUSALS)
            if not (unheard := [key for key in owed if key[0] not in self._run.unconfigured]):
                return
            self._run.timeline.run(1)
        require(False, "results", f"never heard: {unheard}")

    def _told_in(self, network, target, text):
        text = undecorated(text)
        return [key for key in self._unheard if key[0] == (network, target) and key[1] in text]
