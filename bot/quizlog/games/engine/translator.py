"""How games word their messages: translation, players' names and IRC formatting."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from quizlog.games.engine.events import Place, PlayerId
from quizlog.locales import phrase as phrase
from quizlog.locales import translations
from quizlog.questions.model import Question
from quizlog.text import BOLD, COLOUR

Names = Callable[[PlayerId], str]

_ZERO_WIDTH_SPACE = "\u200b"
_COMMAND = re.compile(r"(?<=\{p\})(?:(?P<name>\w+)|\{(?P<blank>\w+)\})")


class Message(NamedTuple):
    """A line that a game wants said, and how it is to be delivered."""

    text: str
    # A player, for a private notice; else it goes to the channel.
    to: PlayerId | None = None
    # It opens the window, whose countdown waits for it. It is dropped if the window has closed.
    prompt: bool = False
    # It shares the line before it, since lines are scarce.
    joins: bool = False
    # An optional private confirmation, sent only when the outbox has room.
    receipt: bool = False
    # Said in the channel despite `to`, but rate-limited like any reply to that player.
    openly: bool = False
    # Like a prompt it belongs to the window, and the game is told when it has been sent.
    cue: bool = False
    # If it cannot reach its player, the channel must not learn even that there was a notice.
    secret: bool = False
    # With `to`: it says that something was stored, so no limit on replies holds it back.
    acknowledges: bool = False
    # A remark and no result, so it waits for a spare line or shares the next.
    aside: bool = False
    # It is of use only while the window is open, and is dropped if that has closed.
    expires: bool = False

    @property
    def is_result(self) -> bool:
        return not (self.to or self.prompt or self.cue or self.aside or self.expires)


class Refusal:
    """Why a move changes nothing, worded later in the channel's language."""

    def __init__(self, message: str, **values: object) -> None:
        self.message = message
        self.values: Mapping[str, object] = values


@dataclass(frozen=True, slots=True)
class Translator:
    """Words lines in a channel's language, with its command prefix and its players' names."""

    language: str
    prefix: str
    bot: str
    channel: str
    name: Names
    seal: str = ""
    web_url: str | None = None
    # The words for those commands whose own name the channel has left to another bot.
    renamed: Mapping[str, str] = field(default_factory=dict)
    network: str = ""

    @property
    def place(self) -> Place:
        return Place(self.network, self.channel)

    def text(self, message: str, /, **values: object) -> str:
        """Translate a line. It may use {p} for the command prefix, {bot} and {channel}."""
        return self._filled(translations(self.language).gettext(message), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._filled(translations(self.language).ngettext(one, many, n), {"n": n, **values})

    def command(self, name: str) -> str:
        return self.prefix + self.renamed.get(name, name)

    def naming(self, name: Names) -> "Translator":
        return replace(self, name=name)

    def refusal(self, refusal: Refusal) -> str:
        return self.text(refusal.message, **refusal.values)

    def names(self, players: Iterable[PlayerId]) -> str:
        return ", ".join(map(self.name, players))

    def packed(self, players: Iterable[PlayerId]) -> str:
        """Names joined by spaces, since with a wall of 100 the commas would cost a line."""
        return " ".join(map(self.name, players))

    def tag(self, round_number: int) -> str:
        """The label, such as [Q3], by which `!dispute` and audits refer to a question."""
        return self.text("[Q{number}]", number=round_number)

    def tenths(self, amount: float) -> str:
        return f"{amount:.1f}".replace(".", "." if self.language == "en" else ",")

    def quiet_name(self, player: PlayerId) -> str:
        return quiet(self.name(player))

    def _filled(self, template: str, values: Mapping[str, object]) -> str:
        if self.renamed:
            template = _COMMAND.sub(partial(self._renamed, values), template)
        return template.format_map(
            {"p": self.prefix, "bot": self.bot, "channel": self.channel, **values}
        )

    def _renamed(self, values: Mapping[str, object], found: re.Match[str]) -> str:
        name = found["name"] or str(values[found["blank"]])
        return self.renamed.get(name, found[0])


# For the command line.
ENGLISH = Translator("en", "!", "", "", str)


def quiet(name: str) -> str:
    """Looks like the name, but does not trigger a highlight in its owner's client."""
    return name[:1] + _ZERO_WIDTH_SPACE + name[1:]


def bold(text: str) -> str:
    return f"{BOLD}{text}{BOLD}"


def red(text: str) -> str:
    # The bold marks keep a leading comma or a following digit out of the colour codes.
    return f"{COLOUR}04{BOLD}{text}{COLOUR}{BOLD}"


def answer_of(question: Question) -> str:
    return bold(", ".join(question.answers) if question.kind == "list" else question.answers[0])


def percent(amount: float) -> str:
    return f"{amount:.0f}%"


def seconds(amount: float) -> str:
    return f"{amount:g}"
