"""Runs with no faults and default settings, in which a test has people do what it likes."""

import re

from tests.simulation.crowd import Crowd
from tests.simulation.games import GAMES, quiz_night
from tests.simulation.questions import QUESTION, answer_to, right_choice
from tests.simulation.run import Run
from tests.simulation.server import Fate
from tests.simulation.timeline import Violation
from tests.simulation.users import Person

CHANNEL = "#games"
# As the manual gives them. The crowd needs those that the bot does not say.
_DEFAULT_SECONDS = {
    "hint": {"round_seconds": 60},
    "trivia": {"round_seconds": 45},
    "one_vs_100": {"selection_seconds": 30},
}
_RUSH_SECONDS = 8
_SILENT = 3


class Case(Run):
    def __init__(self, folder, setup, people, trace=None, connections=1):
        super().__init__(0, folder, trace, layout={"home": connections}, setup=lambda _: setup)
        self.stormy = self.may_abandon = False
        self.document["defaults"] = {
            name: {key: self.document["defaults"][name][key] for key in game.BANKS}
            for name, game in GAMES.items()
            if name in self.document["defaults"]
        }
        self.document["networks"]["home"]["connections"] = connections
        self.reconfigure()
        self.server, self.crowd = self.servers["home"], self.crowds["home", CHANNEL]
        # What people got to see: to whom, and the text.
        self.heard = []
        for crowd in self.crowds.values():
            crowd.settings, crowd.is_lively = _DEFAULT_SECONDS, False
        for number in range(len(self.crowd.people), people):
            person = Person(f"player{number:03}", f"user@p{number}.test", channels={CHANNEL: ""})
            self.people[person.address] = person
            self.server.arrive(person)

    def __enter__(self):
        super().__enter__()
        self.timeline.run(60)
        # So that they know whom to write to.
        self.crowd.hear(*self.server.bots_in(CHANNEL), "")
        return self

    def play_out(self, command):
        """The match that an operator starts with the command, once it has been sealed."""
        self.crowd.say(self.crowd.operator, command)
        self.until_heard(" is over, seal ", within=4000)
        return self.checkers.chronicle.played["home", CHANNEL][-1]

    def until_heard(self, words, within=120):
        """Returns the first line from now on that has the words."""
        give_up_at = self.timeline.now + within
        while self.timeline.now < give_up_at:
            since = len(self.heard)
            self.timeline.run(0.25)
            if found := [text for _, text in self.heard[since:] if words in text]:
                return found[0]
        raise Violation("progress", f"{words!r} was not said within {within} s")

    def settle(self):
        """Until every refused line has been judged."""
        while self.checkers.losses.open:
            self.timeline.run(10)

    def _said(self, server, bot, target, text):
        self.heard.append((target, text))
        super()._said(server, bot, target, text)


class _Wall(Crowd):
    """All answer right within 8 s, and again only when asked. Three never answer.

    The operator becomes the contestant, and is right once and then wrong.
    """

    rounds = 0

    @property
    def silent(self):
        return self.people[-_SILENT:]

    def sign_up(self, text):
        self.seated = self.people
        for person in self.people:
            self.soon(60, self._play, person)

    def guess(self, question, seconds, people):
        self.soon(3, self.say, self.operator, answer_to(question))

    def pick(self, text, skill):
        if asked := QUESTION.search(text):
            self._right = re.search(rf"\[(\w)\] {right_choice(asked[1])}", text)[1].lower()
        if "Your turn" in text:
            self.rounds += 1
            label = self._right if self.rounds == 1 else "ab"[self._right == "a"]
            prompt = self.prompted(30, private=False)
            self.soon(3, self.answer, prompt, self.operator, f"!say {label}")
        elif "within 30 s" in text:
            self._pick(self.prompted(30, private=True), self.people[1:])

    def say(self, person, text):
        return Fate.UNSENT if text == "!jolly" else super().say(person, text)

    def _pick(self, prompt, people, *_):
        silent = self.silent
        for person in (each for each in people if each not in silent):
            self.soon(_RUSH_SECONDS, self.answer, prompt, person, f"!say {self._right}")


class WallCase(Case):
    CROWD = _Wall


class _Teams(Crowd):
    """25 teams of 4. Every other one is right.

    One member answers for each: in three questions at any time, and in the fourth within 8 s. In
    the fifth all do within 8 s. The last team is silent in those two. They answer again only when
    their team is called.
    """

    def team_of(self, person):
        number = self.people.index(person) // 4
        return number, f"The Quizzly Bears {number:02}"

    def hear(self, bot, text):
        self._bot = bot
        if "to enter alone" in text or "Not signed up yet" in text:
            unseated, self._unseated = self._unseated, []
            for person in self.people if "alone" in text else unseated:
                self.soon(90 if "alone" in text else 12, self._join, person)
        elif asked := quiz_night.ASKED.search(text):
            question = QUESTION.search(text)[1]
            self._right = right_choice(question) if "[A]" in text else answer_to(question)
            prompt = self.prompted(float(asked[1]), True, asks=question)
            self._is_calm = "Topic 0" in text
            self._speakers = self.people[:: 1 if "[Q5]" in text else 4]
            self._answer_all(prompt, self._speakers, 28 if self._is_calm else _RUSH_SECONDS)
        elif quiz_night.CALLED.search(text):
            called = [each for each in self._speakers if self.team_of(each)[1] in text]
            names = tuple(self.team_of(each)[1] for each in called)
            details = {"is_repeat": True, "names": names, "asks": self.prompts[-1].asks}
            self._answer_all(self.prompted(15, True, **details), called, _RUSH_SECONDS)

    def _join(self, person):
        if self.say(person, f"!team {self.team_of(person)[1]}") is Fate.DROPPED:
            self._unseated.append(person)

    def _answer_all(self, prompt, people, seconds):
        for person in people:
            if (number := self.team_of(person)[0]) < 24 or self._is_calm:
                wrong = right_choice(f"{prompt.asks}/1")
                text = f"!say {self._right if number % 2 else wrong}"
                self.soon(seconds, self.answer, prompt, person, text)


class TeamsCase(Case):
    CROWD = _Teams

    def __init__(self, folder, setup):
        super().__init__(folder, setup, people=100)
        self.hold_quiz_nights(folder)
        self.document["defaults"][quiz_night.NAME] = {"ordered": True}
        self.reconfigure()
