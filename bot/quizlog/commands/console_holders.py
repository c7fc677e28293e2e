"""Finds a session's holder on IRC, since their rights are those that they have there now."""

from collections.abc import Mapping
from typing import NamedTuple

from quizlog.channels.channel import Channel
from quizlog.commands.console_sessions import Login
from quizlog.commands.declaration import Member, Right
from quizlog.commands.rights import lacks
from quizlog.console_messages import Holder
from quizlog.games.engine.events import Place
from quizlog.irc.events import Heard, Person


class Found(NamedTuple):
    """A holder's rights, and who they are in each channel where they may rule."""

    holder: Holder
    members: dict[str, Member]

    @property
    def people(self) -> dict[str, Person]:
        return {name: member.heard.person for name, member in self.members.items()}


def find(login: Login, channels: Mapping[Place, Channel]) -> Found:
    joined = [c for c in channels.values() if c.network == login.network and c.is_joined]
    rosters = dict.fromkeys(channel.roster for channel in joined)
    everyone = (person for roster in rosters for person, _ in roster.everyone())
    in_sight = [person for person in everyone if person.identity == login.identity]
    # Stands in for a holder who is in no channel. No nick has a colon, so it gets no op status.
    absent = Person(login.identity, "", login.name, login.identity, None)
    members = {c.name: member for c in joined if (member := _entitled(c, in_sight or [absent]))}
    holder = Holder(
        login.name,
        login.network,
        any(not lacks(each, Right.MODERATOR) for each in members.values()),
        tuple(members),
        tuple(name for name, each in members.items() if not lacks(each, Right.OWNER)),
    )
    return Found(holder, members)


def is_uncertain(login: Login, channels: Mapping[Place, Channel]) -> bool:
    """The bot has lost sight of a channel in which the holder had rights, or of their account."""
    for name, last in login.last_seen.items():
        if (channel := channels.get(Place(login.network or "", name))) is None:
            continue
        if not channel.is_joined:
            return True
        # After a new connection, some servers show an account only with its next line.
        now = channel.roster.find(last.nick)
        is_new = now is not None and now.presence is not last.presence and now.account is None
        if now and is_new and now.address in ("", last.address) and channel.is_owner(now):
            return True
    return False


def _entitled(channel: Channel, people: list[Person]) -> Member | None:
    """Of the account's clients, the one with the most rights there, if any may rule."""
    members = [
        member
        for person in people
        if _is_same_there(channel, person)
        and not lacks(member := Member(channel, Heard(person, None, "")), Right.CHANNEL_OPERATOR)
        and channel.listens_to(person)
    ]
    return max(members, key=_standing, default=None)


def _is_same_there(channel: Channel, person: Person) -> bool:
    """Status goes by nick, and to a connection that lags the nick may be someone else's."""
    with_nick = channel.roster.find(person.nick)
    return with_nick is None or with_nick.address in ("", person.address)


def _standing(member: Member) -> tuple[bool, bool]:
    return not lacks(member, Right.MODERATOR), not lacks(member, Right.OWNER)
