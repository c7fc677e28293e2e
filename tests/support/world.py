"""The production bot, IRC client, games and log on a fake clock and network."""

import json
import re
import textwrap
from functools import cache
from random import Random

import pytest
from twisted.internet import task
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from quizlog.clock import Clock
from quizlog.eventlog.projections import Projections
from quizlog.eventlog.rebuild import rebuild, scratch_for
from quizlog.games.engine.events import Place
from quizlog.games.registry import SETTINGS
from quizlog.history.matches import Filter, find, newest_first
from quizlog.history.replay import excerpt
from quizlog.questions.bank import Library
from quizlog.runtime.bot import Bot
from quizlog.text import strip_formatting
from quizlog_config.loader import from_document
from quizlog_storage.log import Log
from tests.support.network import IRCV3, PLAIN_SERVER, FakeNetwork

EPOCH = 1_800_000_000
FAST = {"burst": 1000, "per_second": 1000}

_SPOKEN = re.compile(r"<([@+]?)(\S+?)(?: in (#\S+))?> (?:/msg quiz (.*)|(.*))")
_WAIT = re.compile(r"\(([\d.]+) s later\)")
# Ids and seals differ from run to run.
_VARYING = re.compile(r"(?<=[Mm]atch )[a-z][0-9a-z]{7}\b|\b[0-9a-f]{16}\b|(?<=artita )[a-z]\w{7}\b")

shared_library = cache(Library)


class World:
    def __init__(
        self,
        folder,
        network=None,
        capabilities=IRCV3,
        seed=1,
        networks=("home",),
        version=PLAIN_SERVER,
        banks=None,
        **defaults,
    ):
        self.time = task.Clock()
        self.folder = folder
        self.wall_offset = EPOCH
        self.networks = {
            name: FakeNetwork(self.time, capabilities, version=version) for name in networks
        }
        self.net = self.networks[networks[0]]
        server = {"host": "irc.test", "tls": False, "channels": ["#games"], "flood": FAST}
        defaults["hint"] = {"bonus_chance": 0, **defaults.get("hint", {})}
        self.document = {
            "networks": dict.fromkeys(networks, server | (network or {})),
            "defaults": defaults,
            "banks": banks or {},
        }
        self.random = Random(seed)
        # Commits wait here while it is a list, as behind a slow disk.
        self.held_writes = None
        # Likewise the slow reads.
        self.held_reads = None
        self.log = None
        # The port of each try to connect, and whether it was by TLS.
        self.places = []
        self._read = 0
        self.start()

    def start(self):
        self.config = from_document(self.document, self.folder, SETTINGS)
        self.log = Log(self.config.database, Projections())
        self._calls = []
        self.clock = Clock(
            self.time.seconds, lambda: self.time.seconds() + self.wall_offset, self._later
        )
        self.bot = Bot(
            self.config,
            self.log,
            shared_library(),
            self.clock,
            self,
            self._dialler,
            self.random,
        )
        self.reader = self.bot.store.reader
        self.bot.start()
        self.wait(0)

    def kill(self):
        """As by SIGKILL: no timer rings, and nothing more is written or said."""
        if self.log:
            for call in self._calls:
                if call.active():
                    call.cancel()
            for network in self.networks.values():
                for side in network.sides.values():
                    side.link = None
            self.held_writes = None
            self.reader.close()
            self.log.close()
            self.log = None

    def stop(self):
        stopped = Deferred.fromCoroutine(self.bot.stop())
        self.wait(10)
        assert stopped.called
        self.kill()

    def reload(self, library=None):
        """Apply `document`, which the test has changed."""
        self.config = from_document(self.document, self.folder, SETTINGS)
        self.bot.reload(self.config, library or shared_library())
        self.wait(0)

    def request(self, command, arguments):
        """As the command line does, through the control socket."""
        outcomes = []
        asked = self.bot.dispatcher.from_socket(command, json.loads(json.dumps(arguments)))
        Deferred.fromCoroutine(asked).addBoth(outcomes.append)
        self.wait(0)
        if isinstance(outcomes[0], Failure):
            outcomes[0].raiseException()
        return outcomes[0]

    def rebuild(self):
        with scratch_for(self.config.database) as scratch:
            last_seq = max(rebuild(scratch, lambda row, cause: pytest.fail(cause)), default=0)
            self.request("adopt", {"scratch": str(scratch.path), "last_seq": last_seq})

    def note_heard(self):
        """As a heartbeat does, so that a crash now repeats no result."""
        if self.log:
            self.bot.missed.save()
            self.bot.season_news.save()
            self.wait(0)

    def restart(self, after=0):
        self.note_heard()
        self.kill()
        self.wait(after)
        self.start()

    def on_writer(self, write):
        if self.held_writes is None:
            self._later(0, write)
        else:
            self.held_writes.append(write)

    def on_reader(self, read):
        if self.held_reads is None:
            self._later(0, read)
        else:
            self.held_reads.append(read)

    def on_owner(self, call):
        self._later(0, call)

    def release_writes(self):
        held, self.held_writes = self.held_writes, None
        for write in held:
            write()
        self.wait(0)

    def release_reads(self):
        held, self.held_reads = self.held_reads, None
        for read in held:
            read()
        self.wait(0)

    def wait(self, seconds):
        end = self.time.seconds() + seconds
        self.time.advance(0)
        while (calls := self.time.getDelayedCalls()) and calls[0].getTime() <= end:
            self.time.advance(calls[0].getTime() - self.time.seconds())
        self.time.advance(max(0, end - self.time.seconds()))

    def until(self, window, channel="#games"):
        """Let time pass until that window is counting down."""
        for _ in range(2000):
            current = self.runner(channel).state.window
            if current.name == window and current.since is not None:
                return
            self.wait(0.5)
        raise AssertionError(f"no {window} window came")

    def say(self, nick, text, channel="#games", status=""):
        """Say a line, and return what the bot answers."""
        self._type(nick, text, channel, status)
        return self.heard()

    def tell(self, nick, text):
        self._type(nick, text, None)
        return self.heard()

    def heard(self):
        """What the bot has said since last asked, as transcript lines without decoration."""
        self.wait(0)
        news, self._read = self.net.said[self._read :], len(self.net.said)
        return [_transcribed(*each) for each in news]

    def play(self, transcript):
        """Act out the people's lines, and check that the bot says the rest and nothing else.

        `<@op>` has channel status, `-quiz to ann-` is a notice, and `*` stands for any text.
        """
        expected = []
        for line in map(str.strip, textwrap.dedent(transcript).strip().splitlines()):
            if line.startswith(("<quiz", "-quiz")):
                expected.append(line)
                continue
            self._expect(expected, before=line)
            expected = []
            if waited := _WAIT.fullmatch(line):
                self.wait(float(waited[1]))
            else:
                status, nick, channel, private, public = _SPOKEN.fullmatch(line).groups()
                self._type(
                    nick, private or public, None if private else channel or "#games", status
                )
        self._expect(expected, before="the end")

    def invite(self, nick, channel="#games", status="@", **who):
        """Someone joins a channel and invites the bot. Returns what it says in the next moment."""
        self.net.join(nick, channel, status, **who)
        self.net.invite(nick, channel)
        self.wait(1)
        return self.heard()

    def channel(self, name="#games", network="home"):
        return self.bot.channels[Place(network, name)]

    def runner(self, channel="#games", network="home"):
        """Of the match that is running there, if one is."""
        return self.bot.matches.running.get(self.channel(channel, network))

    @property
    def match(self):
        return self.runner().state

    def matches(self):
        return list(newest_first([self.reader], Filter()))

    def replay(self, match="last"):
        return excerpt(find([self.reader], match)).as_json()

    def events(self, kind, match="last"):
        return [event for event in self.replay(match)["events"] if event["type"] == kind]

    def _dialler(self, network):
        self.places.append((network.port, network.server.tls))
        return self.networks[network.name].side(network.server.nick).dial

    def _later(self, seconds, call):
        self._calls = [each for each in self._calls if each.active()]
        self._calls.append(self.time.callLater(seconds, call))
        return self._calls[-1]

    def _type(self, nick, text, channel, status=""):
        if nick not in self.net.users:
            self.net.join(nick, channel or "#games", status)
        self.net.say(nick, text, channel or "quiz")
        self.wait(0)

    def _expect(self, expected, before):
        heard = self.heard()
        # Where a line fits, it is shown as expected, so that a failure's diff is only the fault.
        shown = [
            pattern if _fits(line, pattern) else line
            for line, pattern in zip(heard, expected, strict=False)
        ]
        assert shown + heard[len(shown) :] == expected, f"before {before}"


def _transcribed(target, text):
    text = strip_formatting(text).replace("\u200b", "")
    if not target.startswith("#"):
        return f"-quiz to {target}- {text}"
    return f"<quiz> {text}" if target == "#games" else f"<quiz in {target}> {text}"


def _fits(line, pattern):
    pattern = re.escape(_VARYING.sub("*", pattern)).replace(r"\*", ".*")
    return re.fullmatch(pattern, line)
