"""Who has which right. The dispatcher enforces this, and `!help` shows it."""

from quizlog.commands.declaration import Member, Right
from quizlog.games.engine.inputs import Rank
from quizlog.games.engine.translator import Refusal


def lacks(member: Member, right: Right) -> Refusal | None:
    if right is Right.ANYONE:
        return None
    channel, person = member.channel, member.heard.person
    rank, start_by = channel.rank(person), channel.settings.start_by
    if right is Right.STARTER:
        if rank.meets(start_by):
            return None
        if start_by == "ops":
            return Refusal("Only channel operators may start games in {channel}.")
        return Refusal("Only voiced users and operators may start games in {channel}.")
    if right is Right.OWNER:
        if not channel.is_owner(person):
            return Refusal("That is for the operators of {channel}.")
        if not channel.settings.self_service:
            return Refusal("Only the bot's operator can change how I run {channel}.")
        return None
    if rank < Rank.OPS:
        return Refusal("That is for channel operators and moderators. You can {p}dispute a round.")
    if right is Right.CHANNEL_OPERATOR or (
        right is Right.MODERATOR and channel.is_moderator(person)
    ):
        return None
    return Refusal("That reaches beyond {channel}, so it is for moderators only.")
