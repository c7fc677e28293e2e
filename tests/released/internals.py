"""All that these tests take from internal modules. When one of those moves, change only this."""

from quizlog.cli.main import main
from quizlog.commands.registry import IN_IRC
from quizlog.eventlog.codec import EVENT_TYPES
from quizlog.games.registry import SETTINGS
from quizlog_config.channel_settings import ChannelSettings
from quizlog_config.settings import Server, Site

COMMAND_LINE = main
# The `datetime` class whose `now` says which period is the current one.
COMMAND_LINE_CLOCK = "quizlog.cli.options.datetime"
# Every stored form that can be read, by its type name and version.
STORED_EVENTS = {(kind.TYPE, kind.VERSION): kind for kind in EVENT_TYPES}
# Aliases too.
IRC_COMMANDS = set(IN_IRC)
CONFIG_TABLES = {"top": Site, "network": Server, "channel": ChannelSettings, **SETTINGS}
