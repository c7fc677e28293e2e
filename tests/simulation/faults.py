"""What goes wrong. Each fault mends by itself, after a time that is mostly short."""

from tests.simulation.life import CRASH_POINTS
from tests.simulation.moderating import (
    ban,
    disqualification,
    edit,
    forget,
    late_ruling,
    queue_work,
    rebuild,
    report,
    ruling,
    score_import,
    submission,
)
from tests.simulation.splits import netsplit, stalled_server_link, typed_splits
from tests.simulation.users import Person


def import_cut_short(run, crowd):
    score_import(run, crowd)
    run.timeline.later(run.random.uniform(0, 0.5), _crash_after_a_commit, run.life)


def _crash_after_a_commit(life):
    life.fuse = "after commit"


def crash(run, crowd):
    run.life.crash()


def crash_at_a_point(run, crowd):
    run.life.fuse = run.random.choice(CRASH_POINTS)


def shutdown(run, crowd):
    if not run.life.stopping:
        run.life.stop()


def lost_link(run, crowd):
    for wire in _wires(run, crowd):
        wire.cut()
    if crowd.chance(0.3):
        _for_a_while(run, crowd.server, "reachable", False, True)


def half_open_link(run, crowd):
    for wire in _wires(run, crowd):
        wire.stall(*run.random.choice((["up"], ["down"], ["up", "down"])))


def lag(run, crowd):
    for wire in _wires(run, crowd):
        _for_a_while(run, wire, "lag", run.random.choice((1, 3, 8, 15, 30)), 0.1)


def dropped_private_messages(run, crowd):
    _for_a_while(run, crowd.server, "drops_private", True, False)


def kick(run, crowd):
    crowd.server.kick_bots(crowd.channel)
    if crowd.chance(0.3):
        crowd.server.banned.add(crowd.channel)
        run.timeline.later(run.outage(), crowd.server.banned.discard, crowd.channel)


def mute(run, crowd):
    # A server that neither echoes nor refuses a line leaves nothing to tell a mute by.
    is_told = "echo-message" not in crowd.server.capabilities or crowd.chance(0.7)
    crowd.server.muted[crowd.channel] = is_told
    run.timeline.later(run.outage(), crowd.server.unmute, crowd.channel)


def nick_change(run, crowd):
    if person := crowd.anyone():
        crowd.server.rename(person, run.new_nick())


def nick_theft(run, crowd):
    victim, thief = crowd.anyone(), crowd.anyone()
    if victim:
        nick = victim.nick
        crowd.server.rename(victim, run.new_nick())
        crowd.server.rename(thief, run.random.choice((nick, nick, "quiz")))


def login(run, crowd):
    if (person := crowd.anyone()) and not person.account:
        crowd.server.log_in(person, run.new_nick())


def dropout(run, crowd):
    if person := crowd.anyone():
        crowd.server.quit(person, "Ping timeout")
        person.nick = run.random.choice((person.nick, run.new_nick()))
        run.timeline.later(run.outage(), crowd.server.arrive, person)
        tells_accounts = {"extended-join", "account-tag"} & {*crowd.server.capabilities}
        is_unlisted = not tells_accounts and person.listed_at < person.here_since
        if person.account and is_unlisted and crowd.prompts:
            # The bot cannot learn any more whose answer that was.
            crowd.prompts[-1].answered.discard(person.address)


def flood(run, crowd):
    for number in range(60):
        stranger = Person(f"drone{number}", f"drone@{number}.test", channels={crowd.channel: ""})
        crowd.server.arrive(stranger)
        crowd.say(stranger, "!help")
        crowd.server.quit(stranger, "Killed")
    run.timeline.later(0.5, run.inspect_queues)


def rush(run, crowd):
    """Strangers flood the channel or the bot's nick for some seconds."""
    server, seconds = crowd.server, run.random.choice((0.5, 3, 10))
    is_public = crowd.chance(0.5)
    for _ in range(run.random.choice((4, 12))):
        channels = {crowd.channel: ""} if is_public else {}
        nick = run.new_nick()
        stranger = Person(nick, f"drone@{nick[-1]}.drones.test", channels=channels, plays=False)
        server.arrive(stranger)
        for _ in range(5):
            speak = crowd.say if is_public else crowd.tell
            run.timeline.later(run.random.uniform(0, seconds), speak, stranger, "spam")
        run.timeline.later(seconds, server.quit, stranger, "Killed")


def visitors(run, crowd):
    """More people draw a notice than a server allows new targets. They stay to hear back."""
    for _ in range(25):
        visitor = run.new_person({crowd.channel: ""})
        visitor.plays = False
        crowd.server.arrive(visitor)
        speak = run.random.choice((crowd.say, crowd.tell))
        run.timeline.later(run.random.uniform(0, 40), speak, visitor, "!stop")
        run.timeline.later(300, crowd.server.quit, visitor, "Bye")


def colour_ban(run, crowd):
    crowd.server.forbid_colour(crowd.channel, True)
    run.timeline.later(run.outage(), crowd.server.forbid_colour, crowd.channel, False)


def second_link(run, crowd):
    """On Ergo, with a login, it gets the nick and the channels of the first."""
    run.document["networks"][crowd.server.name]["connections"] = 2
    run.reconfigure()


def clock_jump(run, crowd):
    run.clock_error += run.random.choice((-86_400, -3600, -5, 5, 3600))
    # Only the wall clock can tell how long a dead process was away.
    run.may_abandon = True


def bad_disk(run, crowd):
    trouble = run.random.choice(("full", "locked", "read-only", "slow", "lying"))
    run.trace("disk", trouble)
    _for_a_while(run, run, "disk", trouble, None)


def reload(run, crowd):
    """The operator changes the config. A bot that is down finds it changed when it starts."""
    network = run.document["networks"][crowd.server.name]
    change = run.random.choice(("connections", "connections", "nick", "voice", "channel"))
    run.trace("config", change)
    if change == "connections":
        network["connections"] = run.random.randint(1, 2)
    elif change == "nick":
        network["nick"] = run.random.choice(("quiz", "host"))
    elif change == "voice":
        defaults = run.document["defaults"]
        defaults["voice_players"] = not defaults.get("voice_players")
    elif len(network["channels"]) > 1 and crowd.channel in network["channels"]:
        network["channels"].remove(crowd.channel)
        run.unconfigured.add((crowd.server.name, crowd.channel))
        run.timeline.later(run.outage(), _restore, run, network, crowd.channel)
    run.reconfigure()


def _restore(run, network, channel):
    network["channels"].append(channel)
    run.reconfigure()


FAULTS = (
    *(reload, reload, ruling, ruling, ruling, ruling, report, score_import, forget, rebuild),
    *(late_ruling, queue_work, ban, disqualification, edit, submission),
    *(crash, crash_at_a_point, crash_at_a_point, shutdown, bad_disk, bad_disk, clock_jump),
    *(lost_link, half_open_link, lag, dropped_private_messages, netsplit, kick, mute, flood),
    *(nick_change, nick_theft, login, dropout, rush, rush, visitors, colour_ban, second_link),
    import_cut_short,
    *(stalled_server_link, typed_splits),
)
NEED_A_PROCESS = {
    import_cut_short,
    crash,
    crash_at_a_point,
    shutdown,
    lost_link,
    half_open_link,
    lag,
}


def _wires(run, crowd):
    """Those of the bot's connections to the network that the fault strikes."""
    wires = [wire for wire in run.life.wires if wire.server is crowd.server]
    return wires if crowd.chance(0.5) else wires[-1:]


def _for_a_while(run, owner, attribute, broken, mended):
    setattr(owner, attribute, broken)
    run.timeline.later(run.outage(), setattr, owner, attribute, mended)
