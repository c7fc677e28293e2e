"""Networks, their people, and a config to match, all drawn from one seed."""

from itertools import count

from tests.simulation.claims import messages_in
from tests.simulation.commands import ACCOUNT
from tests.simulation.crowd import Crowd
from tests.simulation.games import GAMES, quiz_night
from tests.simulation.server import Server
from tests.simulation.setups import friendly
from tests.simulation.timeline import Timeline
from tests.simulation.users import Person


class Town:
    CROWD = Crowd

    def __init__(self, random, folder, layout, haste=1.0, draw_setup=friendly):
        """`layout` gives each network's number of channels. The banks are written to `folder`."""
        self.timeline = Timeline()
        self.random = random
        self.servers, self.crowds, self.people = {}, {}, {}
        self._numbers = count(1)
        games = [game for game in GAMES.values() if game is not quiz_night]
        settings = {
            each.NAME: each.settings(random, haste) | _banks(each, folder) for each in games
        }
        self.document = {"networks": {}, "defaults": settings}
        for name, size in layout.items():
            setup = draw_setup(random)
            server = self.servers[name] = Server(name, setup, self.timeline, self._said)
            channels = ["#games", "#quiz", "#third", "#fourth"][:size]
            self.document["networks"][name] = {
                "host": "127.0.0.1",
                "tls": False,
                "channels": channels,
                "moderators": ["*!user@2.test"],
            } | _link_settings(setup, folder)
            for status in ["@"] + [""] * random.randint(2, 5):
                server.arrive(self.new_person(dict.fromkeys(channels, status)))
            for channel in channels:
                self.crowds[name, channel] = self.CROWD(
                    self.timeline, random, server, channel, games, settings, haste
                )

    def hold_quiz_nights(self, folder):
        """All the channels are linked, and play little else."""
        settings = quiz_night.settings(self.random, 1) | _banks(quiz_night, folder)
        self.document["defaults"][quiz_night.NAME] = settings
        self.document["banks"] = {name: [f"{name}.csv"] for name in quiz_night.SETS}
        for name, text in quiz_night.SETS.items():
            if not (folder / f"{name}.csv").exists():
                (folder / f"{name}.csv").write_text(text)
        if len(self.crowds) > 1:
            self.document["links"] = {"all": {"channels": list(map("/".join, self.crowds))}}
        for crowd in self.crowds.values():
            crowd.favourite = quiz_night

    def new_nick(self):
        return f"{self.random.choice(('ann', 'Bob', 'c|at', 'dee^'))}{next(self._numbers)}"

    def new_person(self, channels):
        nick = self.new_nick()
        account = nick if self.random.random() < 0.4 else None
        person = Person(nick, f"user@{next(self._numbers)}.test", account, channels)
        self.people[person.address] = person
        return person

    def _said(self, server, bot, target, text):
        if crowd := self.crowds.get((server.name, target)):
            for message in messages_in(text):
                crowd.hear(bot, message)


def _link_settings(setup, folder):
    settings = {"flood": setup.flood} if setup.flood else {}
    if setup.has_login:
        (folder / "password").write_text("not-a-real-password")
        settings["sasl"] = {"account": ACCOUNT, "password_file": "password"}
    return settings


def _banks(game, folder):
    files = {setting: f"{game.NAME}-{setting}.txt" for setting in game.BANKS}
    for setting, name in files.items():
        if not (folder / name).exists():
            (folder / name).write_text(game.BANKS[setting])
    return files
