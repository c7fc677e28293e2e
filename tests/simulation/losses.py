"""No line that the server refused for colour, a rush or its target is lost unnoticed."""

import re
from dataclasses import dataclass
from math import inf

from tests.simulation import insides
from tests.simulation.claims import messages_in, undecorated
from tests.simulation.questions import OPEN_ANSWER, QUESTION
from tests.simulation.server import Watcher
from tests.simulation.timeline import require

# The wait for a new target is over two minutes on ircu.
_PATIENCE_SECONDS = {"colour": 60, "rush": 60, "targets": 200}
# A call to answer is stale if play has moved on this soon after it was refused, or after the rush.
_STALE_SECONDS = 30
# Without its colours a long message may be split elsewhere, so only a line's start is looked for.
_TELLING_LENGTH = 30
_RESULT = re.compile(rf"{OPEN_ANSWER.pattern}|✓|answer was: |is over, seal|^Final result|^Out \(")
_CALL = re.compile(
    rf"{QUESTION.pattern}|[Ww]ithin [\d.]+ s"
    r"|^(Clue|Half time|Signed up|And your|Votes|\[unscramble)"
)
_MOVING_ON = {"window.opened", "window.extended", "match.interrupted", "match.ended"}
_MOVING_ON |= {"match.paused", "linked.withdrawn"}
# The log has this interruption only once it can be written again.
_UNLOGGED_PAUSE = "I cannot write my log just now, so play is paused."


@dataclass(eq=False)
class _Loss:
    server: object
    wire: object
    target: str
    text: str
    cause: str
    at: float
    replies_dropped: int
    is_stale: bool = False
    # When it was last seen back in the bot's queue.
    queued_at: float = -inf


class Losses(Watcher):
    def __init__(self, timeline):
        self.open = []
        self._timeline = timeline
        self._moved_on_at, self._written_at = {}, {}

    def written(self, text):
        self._written_at[text] = self._timeline.now
        for loss in filter(_awaits_its_turn, self.open):
            loss.queued_at = self._timeline.now

    def noted(self, match, event):
        if event["type"] in _MOVING_ON:
            for place in match.places:
                self._move_on(place)

    def _move_on(self, place):
        now = self._moved_on_at[place] = self._timeline.now
        for loss in self.open:
            if (loss.server.name, loss.target) == place:
                calm_at = max(loss.at, loss.server.dropped_at.get(loss.target, 0))
                loss.is_stale |= now < calm_at + _STALE_SECONDS or self._is_queued(loss)

    def refused(self, server, connection, message, cause):
        # Trying again shows that the earlier loss was noticed. This one is judged in its place.
        self.relayed(server, message)
        for text in messages_in(message.text):
            self._note_loss(server, connection.peer, message, text, cause)

    def _note_loss(self, server, wire, message, text, cause):
        if text.startswith(("Locked in", "\x01")) or not wire.is_whole:
            return
        dropped = insides.replies_dropped(wire.protocol)
        loss = _Loss(server, wire, message.target, text, cause, self._timeline.now, dropped)
        # Play may have moved on while the line was on its way.
        moved_on_at = self._moved_on_at.get((server.name, message.target), -1)
        loss.is_stale = moved_on_at > self._written_at[message.text]
        self.open.append(loss)
        self._timeline.later(_PATIENCE_SECONDS[cause], self._judge, loss)

    def relayed(self, server, message):
        text = undecorated(message.text)
        if _UNLOGGED_PAUSE in messages_in(text):
            self._move_on((server.name, message.target))
        self.open = [
            loss
            for loss in self.open
            if loss.server is not server or not _is_made_good(loss, message.target, text)
        ]

    def shut_out(self, server, message):
        """A refused notice was tried in the channel, which is all that the bot can do for it."""
        text = undecorated(message.text)
        self.open = [
            loss
            for loss in self.open
            if loss.server is not server
            or loss.target.startswith("#")
            or not _is_made_good(loss, message.target, text)
        ]

    def _judge(self, loss):
        if loss not in self.open:
            return
        patience = _PATIENCE_SECONDS[loss.cause]
        is_lagging = self._timeline.now < loss.wire.lagged_at + patience
        is_lagging |= loss.wire.connection.intake.is_behind
        if (is_lagging and loss.wire.is_whole) or self._is_queued(loss):
            self._timeline.later(patience, self._judge, loss)
            return
        self.open.remove(loss)
        detail = f"refused for {loss.cause} at {loss.at:.2f}: {loss.target} {loss.text!r}"
        require(_was_cut_off(loss) or self._may_be_left(loss), "losses", detail)

    def _is_queued(self, loss):
        """Or was until lately, since a line that has left the queue may still be on its way."""
        return _awaits_its_turn(loss) or self._timeline.now < loss.queued_at + _STALE_SECONDS

    def _may_be_left(self, loss):
        is_public = loss.target.startswith("#")
        if is_public and _RESULT.search(loss.text):
            return False
        if is_public and _CALL.search(loss.text):
            return loss.is_stale
        if insides.replies_dropped(loss.wire.protocol) <= loss.replies_dropped:
            return False
        # One count stands for one reply, which may go on in further lines.
        for other in self.open:
            if other.wire is loss.wire and not other.text.startswith("… "):
                other.replies_dropped = max(other.replies_dropped, loss.replies_dropped + 1)
        return True


def _awaits_its_turn(loss):
    """On a slow and busy connection that can take minutes. `progress` finds an endless wait."""
    if not loss.wire.is_whole:
        return False
    waiting = insides.game_lines_waiting(loss.wire.protocol, loss.target)
    return any(_is_made_good(loss, loss.target, undecorated(text)) for text in waiting)


def _is_made_good(loss, target, text):
    if target == loss.target:
        # After `forget`, a result is worded afresh without the name.
        is_reworded = "anonymous" in text and any(a in text for a in OPEN_ANSWER.findall(loss.text))
        return is_reworded or loss.text[:_TELLING_LENGTH] in text
    return target.startswith("#") and f" || For {loss.target}: " in f" || {text}"


def _was_cut_off(loss):
    """What the bot has yet to say is not kept over a lost link, a kick or a mute."""
    server = loss.server
    if not loss.wire.is_whole:
        return True
    if not loss.target.startswith("#"):
        return loss.target not in server.people
    return loss.target in server.muted or server.channels[loss.target].shut_at >= loss.at
