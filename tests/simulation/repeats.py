"""No line is acted on that was played back from history, or again because it came on two links."""

from itertools import count, product

from tests.simulation.questions import answer_to
from tests.simulation.server import Watcher
from tests.simulation.timeline import require
from tests.simulation.users import Person

_NICK, _ADDRESS = "earlier", "earlier@history.test"
_OLD_LINES = ("!help", "!play", "a guess", "!stop", "!trivia 2")


class Repeats(Watcher):
    """Each channel with history has an operator who speaks only just before the bot joins."""

    def __init__(self, run):
        self._run = run
        self._puzzles = set()
        self._numbers = count(10**9)
        self._speakers = {}
        for name, server in run.servers.items():
            if server.setup.has_history:
                channels = dict.fromkeys(run.document["networks"][name]["channels"], "@")
                self._speakers[server] = Person(_NICK, _ADDRESS, channels=channels, plays=False)
                server.arrive(self._speakers[server])

    def plays_back(self, server, channel):
        for text in _OLD_LINES:
            server.remember(self._speakers[server], channel, text)

    def attached(self, server, client):
        """A puzzle leaves a mark of its own in the log, so it shows a command that ran twice."""
        for channel, seconds in product(client.channels, (0, 5)):
            if person := self._run.crowds[server.name, channel].anyone():
                question = f"h{next(self._numbers)}"
                puzzle = f"!hint {channel} {answer_to(question)} : {question}?"
                server.timeline.later(seconds, server.tell, person, client, puzzle)

    def relayed(self, server, message):
        is_answer = message.target == _NICK or message.text.startswith(f"For {_NICK}:")
        # Any operator who is there gets this, unasked.
        is_answer &= not message.text.startswith("New for the moderators")
        require(not is_answer, "repeats", f"a line from history was answered: {message.text!r}")

    def noted(self, match, event):
        require(event.get("address") != _ADDRESS, "repeats", f"history was acted on in {match.id}")
        if event["type"] == "hint.puzzle_queued" and event.get("puzzle") and "carried" not in event:
            puzzle = event["puzzle"]["question"]["question"]
            require(puzzle not in self._puzzles, "repeats", f"{puzzle} was taken twice")
            self._puzzles.add(puzzle)
