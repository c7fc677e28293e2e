"""Says the results of a decision that no runner is there to word."""

from quizlog.channels.channel import Channel
from quizlog.games.registry import GAMES
from quizlog.history.decisions import StoredDecision
from quizlog.history.display_names import DisplayNames
from quizlog_storage.chain import seal


def say(decision: StoredDecision, names: DisplayNames, channel: Channel) -> None:
    rows, steps = decision
    state = steps[-1].match
    settings = state.channel_settings if channel.place == state.home else None
    tr = channel.output.translator(names.name, settings, seal(rows[-1]))
    for message in GAMES[state.game].announce(steps, tr):
        if message.is_result:
            channel.output.say(message.text, after=rows[0].seq - 1)
