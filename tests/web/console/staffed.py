"""Two networks with people of every role, and the console beside the bot."""

import re
from datetime import datetime

from quizlog import remote
from quizlog.runtime.operator_requests import OperatorRequests
from quizlog.web.access import Access
from quizlog.web.console.site import ConsoleSite
from quizlog.web.console.slow_lists import SlowLists
from tests.servers.programs import PATIENCE_SECONDS
from tests.support.mending import write_bank
from tests.web.console.text_browser import Browser

WEB_URL = "https://quiz.example.net/quiz"
ITALY = {"question": "Capital of Italy?", "answers": ["Rome"], "level": 1}
CONFIG = """
[networks.home]
host = "irc.test"
channels = ["#games", "#other"]
overrides."#other".public = true
"""


class Staffed:
    """op and owner are in #games, rival in #other, and twin in the other network's #games."""

    def __init__(self, make_world, folder, public=False, **defaults):
        write_bank(folder, ITALY)
        (folder / "quizlog.toml").write_text(CONFIG)
        self.world = world = make_world(
            networks=("home", "away"),
            network={
                "channels": ["#games", "#other"],
                "moderators": ["account:mod"],
                "invites": "approve",
                "overrides": {"#games": {"moderators": ["account:helper"]}},
            },
            trivia={"questions": "bank.jsonl"},
            **{"web_url": WEB_URL, "self_service": True, **defaults},
        )
        for nick, channel, status in (
            ("op", "#games", "@"),
            ("helper", "#games", ""),
            ("mod", "#other", ""),
            ("rival", "#other", "@"),
        ):
            world.net.join(nick, channel, status, account=nick)
        world.networks["away"].join("twin", "#games", "@", account="op")
        self.site = ConsoleSite(
            Access(
                (world.config.database,),
                public=public,
                config=folder / "quizlog.toml",
                console=True,
            ),
            lambda zone: datetime.fromtimestamp(world.clock.utc(), zone),
            self._ask,
            world.time.seconds,
            SlowLists(world.time.seconds, PATIENCE_SECONDS),
        )
        world.bot.dispatcher.declarations += OperatorRequests(None, world.bot, None).commands()

    def link(self, nick):
        """`operator` gets it from the shell."""
        world = self.world
        if nick == "operator":
            return world.request("login link", {"by": "root", "address": None, "otherwise": ""})[
                "link"
            ]
        net = world.networks["away" if nick == "twin" else "home"]
        net.say(nick, "!login", "quiz")
        world.wait(0)
        world.heard()
        return re.search(r"https?://\S+", [text for to, text in net.said if to == nick][-1])[0]

    def visitor(self, **headers):
        return Browser(self.site, headers)

    def browser(self, nick):
        browser = self.visitor().log_in(self.link(nick))
        assert browser.address == "/console", browser.text
        return browser

    def disputed_round(self, channel="#games", complaint="!dispute that is its name too"):
        """bob guesses wrongly, ann wins, and bob complains. Returns the round's address."""
        world = self.world
        world.wait(30)
        for nick in ("ann", "bob"):
            world.net.join(nick, channel)
        world.say("ann", "!trivia 1", channel)
        world.wait(3)
        world.say("bob", "la capitale", channel)
        world.say("ann", world.runner(channel).state.round.question.answers[0], channel)
        world.say("bob", complaint, channel)
        return f"/matches/{world.matches()[0].id}/rounds/1"

    def _ask(self, log, command, arguments, seconds):
        if self.world.log is None:
            raise remote.NotRunning(log)
        return self.world.request(command, arguments)
