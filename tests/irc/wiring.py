"""A session whose server is the test itself."""

from pathlib import Path
from random import Random

from quizlog.irc.client import NetworkClient
from quizlog.irc.connect_queue import ConnectQueue
from quizlog.irc.events import Failed
from quizlog.irc.outgoing import Outgoing
from quizlog.irc.session import Session
from quizlog.irc.sts import Policies
from quizlog_config.loader import from_document

FAST = {"burst": 1000, "per_second": 1000}


def network(folder=Path(), **settings):
    table = {"host": "irc.test", "channels": ["#games"], "flood": FAST} | settings
    return from_document({"networks": {"home": table}}, folder, {}).networks[0]


def client(network, dialler, clock, listener, seed=1, queue=None, stored=lambda policies: None):
    shared = queue or ConnectQueue(clock), Policies({}, stored)
    return NetworkClient(network, dialler, clock, Random(seed), listener, *shared)


class Wired:
    def __init__(self, **settings):
        self.now = 0.0
        self.session = Session(network(**settings), self.now)
        self.state, self.roster = self.session.state, self.session.state.roster
        self._news = []
        self.opening = self.wait(0)

    def feed(self, *lines):
        """Lines from the server. Returns what the bot sends at once."""
        for line in lines:
            raw = line if isinstance(line, bytes) else line.encode()
            self._news += self.session.receive(raw, self.now)
        return self.wait(0)

    def wait(self, seconds):
        """Returns what the bot sends meanwhile. It is woken only when it asked to be."""
        end, sent = self.now + seconds, b""
        for _ in range(10_000):
            data, news = self.session.transmit(self.now)
            sent += data
            self._news += news
            if any(isinstance(each, Failed) for each in news):
                break
            if self.session.wake_at() > end:
                self.now = end
                break
            self.now = max(self.now, self.session.wake_at())
        else:
            raise AssertionError("the session never rests")
        return sent.decode().split("\r\n")[:-1]

    def news(self, kind=object):
        """The happenings of a kind since last asked."""
        news, self._news = self._news, []
        return [each for each in news if isinstance(each, kind)]

    def welcome(self, capabilities="", isupport="NETWORK=Test", nick="quiz", version="ngircd-26"):
        return self.feed(
            f"CAP * LS :{capabilities}",
            f"CAP * ACK :{capabilities}",
            f"001 {nick} :Welcome",
            f"004 {nick} irc.test {version} i b",
            f"005 {nick} {isupport} :are supported",
            f"376 {nick} :End of MOTD",
        )

    def enter(self, names="@op +voiced ann", channel="#games", status="", modes="+n"):
        """Answers the bot's questions about the channel, and returns its other lines."""
        nick, ordinary = self.state.nick, {f"WHO {channel}", f"MODE {channel}"}
        sent = self.feed(
            f":{nick}!quizlog@bot.test JOIN {channel}",
            f"353 {nick} = {channel} :{status}{nick} {names}",
            f"366 {nick} {channel} :End of NAMES",
        )
        sent += self.feed(
            *[f"315 {nick} {channel} :End"] * (f"WHO {channel}" in sent),
            f"324 {nick} {channel} {modes}",
        )
        return [line for line in sent if line not in ordinary]


def seated(capabilities="", isupport="NETWORK=Test", **settings):
    """A session that is in #games, with op, voiced and ann."""
    wired = Wired(**settings)
    wired.welcome(capabilities, isupport)
    wired.enter()
    wired.news()
    return wired


def seated_on(version, capabilities="", isupport="NETWORK=Test", flood=None, **channel):
    """The same on that server, at a line in two seconds and with its allowance full."""
    wired = Wired(flood=flood or {})
    wired.welcome(capabilities, isupport, version=version)
    wired.wait(20)
    wired.enter(**channel)
    wired.wait(30)
    wired.feed("NOTICE quiz :alive")
    wired.news()
    return wired


def say(wired, *texts, lane="#games", apart=True, **how):
    """With `apart`, each is padded so that no two fit one line. `texts` removes the padding."""
    for text in texts:
        wired.session.say(Outgoing(lane, lane, text + "~" * 240 * apart, **how), wired.now)


def texts(lines):
    return [line.partition(" :")[2].rstrip("~") for line in lines]
