"""What a server says about itself in 004 and ISUPPORT, with defaults for what it leaves out."""

import re
import string
import unicodedata
from collections.abc import Iterable, Iterator

from quizlog.irc import server_profiles

_UPPER, _LOWER = string.ascii_uppercase, string.ascii_lowercase
_has_bracket = re.compile(r"[\[\]\\^]").search
_STRICT = str.maketrans(_UPPER + "[]\\", _LOWER + "{}|")
_FOLDS = {
    "ascii": str.maketrans(_UPPER, _LOWER),
    "rfc1459": str.maketrans(_UPPER + "[]\\^", _LOWER + "{}|~"),
    "rfc1459-strict": _STRICT,
    "strict-rfc1459": _STRICT,
}
_DEFAULTS = {
    "CASEMAPPING": "rfc1459",
    "CHANMODES": "beI,k,l,",
    "PREFIX": "(ov)@+",
}
_READ = {*_DEFAULTS, "BOT", "CHANLIMIT", "CNOTICE", "MAXCHANNELS", "MODES", "NETWORK", "WHOX"}
_USUAL_MODES = 3
# So many of the longest nicks still fit a line.
_MOST_MODES = 10


class ISupport:
    """A server's case mapping, channel modes, limits and profile."""

    def __init__(self) -> None:
        self._tokens = dict(_DEFAULTS)
        self.learn_version("")

    def learn_version(self, version: str) -> None:
        self._version = version
        self.learn(())

    def learn(self, tokens: Iterable[str]) -> None:
        for token in tokens:
            name, _, value = token.partition("=")
            if name in _READ:
                self._tokens[name] = value
            elif name.startswith("-"):
                self._tokens.pop(name[1:], None)
        self._tokens = _DEFAULTS | self._tokens
        self.profile = server_profiles.identify(self._version, self._tokens.get("NETWORK", ""))
        self.has_whox = "WHOX" in self._tokens
        self.has_cnotice = "CNOTICE" in self._tokens
        bot_mode = self._tokens.get("BOT", "")
        self.bot_mode = bot_mode if re.fullmatch("[A-Za-z]", bot_mode) else None
        self.modes_a_line = min(_count(self._tokens.get("MODES", "")) or _USUAL_MODES, _MOST_MODES)
        limit = re.search(r"#[^:,]*:([^,]*)", self._tokens.get("CHANLIMIT", ""))
        self.channel_limit = _count(limit[1] if limit else self._tokens.get("MAXCHANNELS", ""))
        self._fold = _FOLDS.get(self._tokens["CASEMAPPING"].lower() or "rfc1459")
        prefix = re.fullmatch(r"\((.*)\)(.*)", self._tokens["PREFIX"])
        modes, symbols = prefix.groups() if prefix else ("", "")
        self.mode_of_symbol = dict(zip(symbols, modes, strict=False))
        self._status_modes = modes
        # Status modes are listed from the highest down, and half-operators run a channel too.
        self.operator_modes = frozenset(modes[: max(modes.find("o"), modes.find("h")) + 1])

    def fold(self, name: str) -> str:
        """The form in which the server compares nicks and channel names."""
        if self._fold is None:
            # rfc7613 and rfc8265: width, case and composition are all mapped.
            return unicodedata.normalize("NFKC", name).lower()
        # For most names `lower` does the same, several times as quickly.
        if name.isascii() and (name.isalnum() or not _has_bracket(name)):
            return name.lower()
        return name.translate(self._fold)

    def status_changes(self, modes: str, arguments: list[str]) -> Iterator[tuple[str, str, bool]]:
        """The nick, status mode and whether it was given, for each one in a channel's MODE."""
        lists, always, when_set, *_ = [*self._tokens["CHANMODES"].split(","), "", ""]
        remaining = iter(arguments)
        for mode, adding in signed(modes):
            if mode in self._status_modes:
                yield next(remaining, ""), mode, adding
            elif mode in lists or mode in always or (adding and mode in when_set):
                next(remaining, None)

    def with_flags(self, flags: str, modes: str) -> str:
        """A channel's modes that take no argument, such as m and c, and k, after a MODE."""
        with_argument = "".join(self._tokens["CHANMODES"].split(",")[:3]) + self._status_modes
        for mode, adding in signed(modes):
            if mode == "k" or (mode not in with_argument and mode in string.ascii_letters):
                flags = flags.replace(mode, "") + mode * adding
        return flags


def _count(value: str) -> int | None:
    return int(value) if re.fullmatch("[1-9][0-9]{0,5}", value) else None


def signed(modes: str) -> Iterator[tuple[str, bool]]:
    """Each letter of a mode string, and whether it is being set."""
    adding = True
    for mode in modes:
        if mode in "+-":
            adding = mode == "+"
        else:
            yield mode, adding
