"""Finds the channel that a private message is for, whichever of the bot's nicks it came to."""

from collections.abc import Mapping

from quizlog.games import inputs
from quizlog.games.voice import Refusal
from quizlog.host import commands
from quizlog.host.commands import Request
from quizlog.host.desk import Desk
from quizlog.host.general.table import GENERAL
from quizlog.irc.happenings import Heard

# The desks that can be reached, each with the message as its own connection would have heard it.
Hearings = Mapping[Desk, Heard]

_MOST_LISTED = 5


def route(hearings: Hearings) -> None:
    present = {desk: heard for desk, heard in hearings.items() if desk.attendance.present}
    shared = [desk for desk, heard in present.items() if desk.venue.has_member(heard.person)]
    # Whose language to answer in, where no channel is meant.
    nearest = next(iter([*shared, *hearings]))
    heard = hearings[nearest]
    request = commands.in_private(heard.text)
    if request is None and any(_takes_as_answer(*each) for each in present.items()):
        request = Request("say", heard.text.strip(), ())
    if request is None:
        nearest.refuse(heard, Refusal("I do not know that command. Try {p}help."))
    elif request.arguments.startswith(("#", "&")):
        if refusal := _to_named_channel(request, present):
            nearest.refuse(heard, refusal)
    elif request.name in GENERAL and GENERAL[request.name].anywhere:
        nearest.request(heard, request)
    elif len(meant := _meant(request, present, shared)) == 1:
        meant[0].request(hearings[meant[0]], request)
    elif meant:
        nearest.refuse(heard, _which_of(meant, request))
    else:
        nearest.refuse(heard, Refusal("Join {channel} first."))


def _which_of(meant: list[Desk], request: Request) -> Refusal:
    names = [desk.venue.channel.name for desk in meant]
    listed = names if len(names) <= _MOST_LISTED else [*names[:_MOST_LISTED], "…"]
    return Refusal(
        "Which channel? Name one of {channels}, as in: {p}{command} {example} ...",
        channels=", ".join(listed),
        command=request.name,
        example=names[0],
    )


def _to_named_channel(request: Request, present: Hearings) -> Refusal | None:
    spelling, _, arguments = request.arguments.partition(" ")
    for desk, heard in present.items():
        venue = desk.venue
        if venue.view.channels.named(spelling) != venue.channel.name:
            continue
        is_operator = venue.rank(heard.person) >= inputs.Rank.OPS
        if venue.has_member(heard.person) or is_operator or desk.awaits(heard):
            desk.request(heard, request._replace(arguments=arguments))
        else:
            desk.refuse(heard, Refusal("Join {channel} first."))
        return None
    return Refusal("I am not in {named}.", named=spelling[:64])


def _takes_as_answer(desk: Desk, heard: Heard) -> bool:
    """Whether a private line with no command is meant for this channel's match."""
    return desk.awaits(heard) or (len(heard.text.strip()) == 1 and desk.seats(heard))


def _meant(request: Request, present: Hearings, shared: list[Desk]) -> list[Desk]:
    """The channels that a private command without one could be for."""
    if request.name == "say":
        for concerns in (Desk.awaits, Desk.seats):
            if desks := [desk for desk, heard in present.items() if concerns(desk, heard)]:
                return desks
    # A stop or a puzzle in the wrong channel cannot be taken back, so those are never guessed.
    if request.name == "say" or any(verb.kind == "move" for _, verb in request.games):
        return [desk for desk in shared if desk.room.current] or shared[:1]
    return shared
