"""The people of one channel. They know only what the bot says there, and the banks."""

import re
from collections import deque
from dataclasses import dataclass, field

from tests.simulation.questions import QUESTION, answer_to, right_choice
from tests.simulation.server import Fate
from tests.simulation.wording import Wording

_SECONDS = re.compile(r"within ([\d.]+) s")
_LABELS = re.compile(r"!say ((?:\w, )*\w or \w)")
_CALLED = Wording(r"(?:Your turn|stands|two answers|is wrong), (\S+?)[:.!] ")
_PICK_AGAIN = Wording(r"may have dropped your answers?, (.+?)\. (Send|Say) it again")
_PLAY_AGAIN = Wording(r"may have dropped some lines\. Not signed up yet")
_GUESS_AGAIN = Wording(r"may have dropped some lines\. Say your answer again")
_CHATTER = (
    *("\x01VERSION\x01", "\x01PING 12345\x01"),
    *("!score", "!top", "!stats", "!help", "!highscores", "!play", "!jolly", "!say a", "!say 9"),
    *("hello", "b", "!say", "\x0304red\x02", "caf\udce9", "\x01ACTION waves\x01", "🎲" * 100),
)


@dataclass
class Prompt:
    """A call to answer that reached the channel, and the addresses of those who did so in time."""

    at: float
    seconds: float
    private: bool
    bot: object
    answered: set = field(default_factory=set)
    # Those whose answers the server dropped.
    dropped: set = field(default_factory=set)
    # After a rush the bot asks again: everyone, or those whom it names.
    is_repeat: bool = False
    names: tuple = ()
    # Only of one that is raced for.
    question: str | None = None
    # Only in Quiz night: its question, what to answer, and who sent what when.
    asks: str | None = None
    right: str | None = None
    sent: list = field(default_factory=list)


class Crowd:
    def __init__(self, timeline, random, server, channel, games, settings, haste=1.0):
        """`haste` shortens the waits between things that people do of their own accord."""
        self.timeline, self.random = timeline, random
        self.server, self.channel = server, channel
        self.settings = settings
        self.haste = haste
        self.awake = True
        # Whether they do anything that the bot has not asked for.
        self.is_lively = True
        self.game = None
        # A game that they start more often than all the others.
        self.favourite = None
        self.has_recovered = False
        self._is_trying = False
        self.seated = []
        self.prompts = deque(maxlen=100)
        self._games = games
        self._bot = None
        self._right = self._last_call = self._last_guess = None
        self._unseated = []
        timeline.later(random.uniform(1, 4) * haste, self._act)

    @property
    def people(self):
        return [each for each in self.server.members(self.channel) if each.plays]

    @property
    def operator(self):
        return next((each for each in self.people if each.channels[self.channel]), None)

    def anyone(self):
        return self.random.choice(self.people or [None])

    def hear(self, bot, text):
        self._bot = bot
        if text.startswith("For ") or (self.favourite and self.favourite.hear(self, text)):
            return
        if self._is_asked_again(text):
            return
        for game in filter(None, [*self._games, self.favourite]):
            if f"{game.TITLE}, match " in text:
                self.game, self.seated = game, []
        if " is over, seal " in text:
            self.game = None
            self.has_recovered = self._is_trying
        for game in self._games:
            game.hear(self, text)

    def try_a_match(self):
        """An operator starts a match and stops it. Hearing its end sets `has_recovered`."""
        self._is_trying = True
        self._games[0].start(self, self.operator)
        self.stop_the_match()

    def stop_the_match(self):
        self.say(self.operator, "!stop")

    def say(self, person, text):
        return bool(person) and self.server.say(person, self.channel, text)

    def tell(self, person, text):
        """They write to whichever of the bot's connections spoke last, under its present nick."""
        return bool(person) and self.server.tell(person, self._bot, text)

    def soon(self, seconds, task, *arguments):
        if self.awake:
            self.timeline.later(self.random.uniform(0, seconds), task, *arguments)

    def chance(self, share):
        return self.random.random() < share

    def sign_up(self, text):
        if "Type !play within" in text:
            self._unseated = []
            for person in self.people:
                if self.chance(0.8):
                    self.seated.append(person)
                    self.soon(_window(text), self._play, person)

    def guess(self, question, seconds, people):
        """An open question, which the first right answer wins."""
        self._last_guess = question, people
        self._guess(self.prompted(seconds, private=False, question=question), question, people)

    def _guess(self, prompt, question, people):
        seconds = prompt.seconds
        for person in people:
            if self.chance(0.3):
                self.soon(seconds / 2, self.say, person, self.random.choice(_CHATTER[-7:]))
            if self.chance(0.3):
                self.soon(seconds * 1.2, self.answer, prompt, person, answer_to(question))

    def pick(self, text, skill):
        """A question with choices, for all in secret or for the one who is called."""
        if asked := QUESTION.search(text):
            right = re.search(rf"\[(\w)\] {right_choice(asked[1])}", text)
            self._right = right[1].lower()
        labels, called = _LABELS.search(text), _CALLED.search(text)
        if labels and _SECONDS.search(text):
            prompt = self.prompted(_window(text), private=not called)
            name = called and called[1].partition("(")[0]
            people = [each for each in self.people if name in each.names] if name else self.seated
            self._last_call = prompt, people, re.split(", | or ", labels[1]), skill
            self._pick(*self._last_call, share=0.9)
        elif labels and self._last_call and text.startswith(("Half time", "And your second")):
            self._pick(*self._last_call, share=0.4)

    def _is_asked_again(self, text):
        if called := _PICK_AGAIN.search(text):
            names = tuple(name.partition("(")[0] for name in called[1].split())
            prompt = self.prompted(_window(text), called[2] == "Send", is_repeat=True, names=names)
            people = [each for each in self.people if {*names} & {*each.names}]
            self._pick(prompt, people, re.split(", | or ", _LABELS.search(text)[1]), 0.8, 0.9)
        elif _GUESS_AGAIN.search(text):
            prompt = self.prompted(_window(text), private=False, is_repeat=True)
            if self._last_guess:
                self._guess(prompt, *self._last_guess)
        elif _PLAY_AGAIN.search(text):
            unseated, self._unseated = self._unseated, []
            for person in unseated:
                self.soon(_window(text) / 2, self._play, person)
        else:
            return False
        return True

    def _play(self, person):
        """The server tells them if it drops the line, and they wait to be asked again."""
        if self.say(person, "!play") is Fate.DROPPED:
            self._unseated.append(person)

    def _pick(self, prompt, people, labels, skill, share):
        for person in people:
            if self.chance(share):
                knows = self._right in labels and self.chance(skill)
                label = self._right if knows else self.random.choice(labels)
                text = f"!say {self.channel} {label}" if prompt.private else f"!say {label}"
                # Most are quick; some just make it, or just miss.
                seconds = prompt.seconds * (1.1 if self.chance(0.3) else 0.3)
                self.soon(seconds, self.answer, prompt, person, text)

    def prompted(self, seconds, private, **details):
        self.prompts.append(Prompt(self.timeline.now, seconds, private, self._bot, **details))
        return self.prompts[-1]

    def answer(self, prompt, person, text):
        if prompt.private:
            fate = self.server.tell(person, prompt.bot, text)
        else:
            fate = self.say(person, text)
        prompt.sent.append((person.address, text, self.timeline.now))
        if not fate or self.timeline.now >= prompt.at + prompt.seconds - 0.01:
            return
        if fate is Fate.DROPPED:
            prompt.dropped.add(person.address)
        # A raced question is asked again only once, and costs nobody anything if it times out.
        if fate is Fate.RELAYED or not prompt.is_repeat or prompt.names:
            prompt.answered.add(person.address)

    def _act(self):
        if not (self.awake and self.is_lively):
            return
        self.timeline.later(self.random.uniform(1, 8) * self.haste, self._act)
        person = self.anyone()
        # They may have missed the end of a match, so they try now and then in any case.
        if self.game is None or self.chance(0.1):
            is_favourite = self.favourite and self.chance(0.9)
            (self.favourite if is_favourite else self.random.choice(self._games)).start(
                self, person
            )
        elif self.chance(0.04):
            self.say(person, self.random.choice(("!stop", "!leave")))
        elif person and self.chance(0.04):
            person.names.append(f"Named{self.random.randrange(1000)}")
            self.say(person, f"!name {person.names[-1]}")
        elif self.chance(0.3):
            self.random.choice((self.say, self.tell))(person, self.random.choice(_CHATTER))
        else:
            self.game.meanwhile(self, person)


def _window(text):
    return float(_SECONDS.search(text)[1])
