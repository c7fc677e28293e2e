"""Brings a world to some point of a match, on the banks in `banks`."""


def wall_round(world, wall=("bob", "cat")):
    """To the first question for the wall, with ann as contestant."""
    world.say("ann", "!1vs100")
    for nick in ("ann", *wall):
        world.say(nick, "!play")
    world.until("selection")
    world.say("ann", "go")
    world.until("wall")
    world.heard()
    return world


def challenge(world, players=("ann", "bob"), arguments=""):
    """To the first question."""
    world.say(players[0], f"!challenger {arguments}")
    for nick in players[1:]:
        world.say(nick, "!play")
    world.say(players[0], "!go")
    return world


def finish_challenge(world, **right):
    """Play on to the end, each nick being right so many times. Returns the last lines said."""
    while world.runner():
        world.until("answer")
        world.heard()
        window = world.match.window.opened
        names = world.runner().names
        for nick in [names.sightings[player].nick for player in world.match.unheard()]:
            right[nick] = right.get(nick, 0) - 1
            send = world.tell if window.private else world.say
            said = send(nick, "!say 1" if right[nick] >= 0 else "!say 2")
    return said


def hint_round(world, nick, times=1, channel="#games"):
    """A host sets a puzzle and the nick solves it. Returns what the bot says to that."""
    for _ in range(times):
        world.tell("host", f"!hint {channel} Paris : Capital")
        said = world.say(nick, "paris", channel)
    return said


def trivia_round(world, nick, times=1):
    """The nick answers the open question, or the next. Returns what the bot says to that."""
    for _ in range(times):
        world.until("question")
        world.heard()
        said = world.say(nick, world.match.round.question.answers[0])
    return said
