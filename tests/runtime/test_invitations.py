"""Channels that invite the bot, and how their stay ends."""

from unittest.mock import Mock

import pytest

from quizlog.remote import Denied
from quizlog.runtime import invited_channels
from quizlog.runtime.status import survey
from quizlog_storage.records import LogError
from tests.support.matches import hint_round

HELLO = (
    "Hello, I am a quiz bot. Type !help for the games. Channel operators can set me up with"
    " !settings, or send me away with !part."
)


@pytest.fixture
def service(world):
    def make(invites="ops", **network):
        made = world(network={"channels": [], "invites": invites, **network})
        made.wait(5)
        return made

    return make


def statuses(world):
    return {each["channel"]: each["status"] for each in world.request("channels", {})["channels"]}


def shell(world, action, channel):
    return world.request("membership", {"action": action, "channel": channel, "by": "root"})


def test_by_default_an_invitation_gets_a_short_reply(world):
    world = world()
    assert world.invite("ann", "#film") == [
        "-quiz to ann- I take no invitations. Ask whoever runs me to add #film."
    ]
    assert world.net.joined == {"#games"}


def test_an_operator_invites_and_the_bot_greets_once(service):
    world = service()
    assert world.invite("ann") == [f"<quiz> {HELLO}"]
    assert hint_round(world, "ann")[-1].startswith("<quiz> Correct ann")
    world.say("ann", "!stop")
    world.restart()
    assert world.net.joined == {"#games"}
    assert world.heard() == []
    world.reload()
    assert statuses(world) == {"#games": "active"}


@pytest.mark.parametrize("status", ["", "+"])
def test_anyone_else_is_told_why_and_nothing_is_stored(service, status):
    world = service()
    assert world.invite("bob", status=status) == [
        "-quiz to bob- Only an operator of #games can invite me, so I have left again."
    ]
    assert (world.net.joined, world.reader.last_seq()) == (set(), 0)


def test_nothing_is_played_before_the_invitation_is_on_disk(service):
    world = service()
    world.held_writes = []
    assert world.invite("ann") == []
    assert world.say("ann", "!trivia") == []
    world.release_writes()
    assert world.heard() == [f"<quiz> {HELLO}"]
    assert world.matches() == []


def test_someone_who_has_taken_an_operators_nick_meanwhile_does_not_vouch(service):
    world = service()
    world.net.join("ann", status="@")
    world.net.send(":ann!other@else.test INVITE quiz #games")
    world.wait(1)
    assert world.net.joined == set()


@pytest.mark.parametrize("name", ["0", "#a,#b", "games", "#" + "x" * 70])
def test_only_one_channels_name_is_ever_joined(service, name):
    world = service()
    assert "begins with #" in world.invite("ann", name)[0]
    assert not [raw for _, raw in world.net.received if raw.startswith(b"JOIN")]


def test_a_refused_join_is_explained_and_not_tried_for_ever(service):
    world = service()
    world.net.banned.add("#games")
    world.invite("ann")
    world.wait(15)
    assert world.heard() == ["-quiz to ann- I cannot join #games: You are banned"]
    lines = len(world.net.received)
    world.wait(40)
    assert len(world.net.received) == lines


def test_a_closed_channel_goes_to_the_nick_that_it_invited(service):
    world = service(connections=2)
    world.invite("ann")
    world.net.invite_only.add("#closed")
    world.invite("ann", "#closed")
    assert world.net.joined == {"#games", "#closed"}
    assert statuses(world)["#closed"] == "active"


def test_invitations_are_shared_among_the_connections(service):
    world = service(connections=2)
    world.invite("ann")
    world.invite("bob", "#film")
    assert (world.net.joined, world.net.side("quiz2").joined) == ({"#games"}, {"#film"})


def test_auto_opens_a_connection_at_the_servers_limit_and_then_says_that_it_is_full(service):
    world = service(connections="auto", max_connections=2)
    world.net.channel_limit = 1
    world.restart()
    for nick in ("ann", "bob"):
        world.invite(nick, f"#{nick}")
        world.wait(10)
    assert statuses(world) == {"#ann": "active", "#bob": "active"}
    world.heard()
    assert world.invite("cat", "#cat") == ["-quiz to cat- I am in as many channels as I can serve."]


def test_max_channels_counts_the_listed_ones(service):
    world = service(channels=["#games"], max_channels=2)
    world.invite("ann", "#ann")
    assert world.invite("bob", "#bob") == ["-quiz to bob- I am in as many channels as I can serve."]


def test_one_persons_limit_follows_their_account_and_their_address(service):
    world = service(max_invites=1)
    world.invite("ann", "#one", account="ann", address="a@home.test")
    limit = "You have invited me to as many channels as one person may: 1."
    assert limit in world.invite("ann2", "#two", account="ann", address="a@work.test")[0]
    assert limit in world.invite("guest", "#three", address="a@home.test")[0]
    world.say("ann", "!part", "#one")
    assert HELLO in world.invite("ann", "#four")[0]


def test_a_flood_of_invitations_costs_few_joins(service):
    world = service()
    for number in range(40):
        world.invite("pest", f"#c{number}", status="")
    assert sum(raw.startswith(b"JOIN") for _, raw in world.net.received) == 5


def test_an_ignored_person_gets_no_reply(service):
    world = service(ignore=["pest"])
    assert world.invite("pest") == []
    assert world.net.joined == set()


def test_part_ends_the_stay_and_keeps_the_scores(service):
    world = service()
    world.invite("ann")
    hint_round(world, "ann")
    world.play("""
        <bob> !part
        <quiz> For bob: That is for the operators of #games.
        <ann> !part otherbot
        <quiz> For ann: Type only !part to have me leave #games.
        <ann> !part
        -quiz to ann- I have left #games. Its scores stay, should you invite me again.
    """)
    world.restart()
    assert (world.net.joined, statuses(world)) == (set(), {"#games": "left"})
    assert world.invite("ann") == [f"<quiz> {HELLO}"]
    assert "[1. ann - 1]" in world.say("ann", "!top hint")[0]


def test_a_kick_ends_an_invited_channel_but_not_a_listed_one(service):
    world = service(channels=["#games"])
    world.invite("ann", "#film")
    for channel in ("#games", "#film"):
        world.net.kick_bot(channel)
    world.wait(10)
    assert world.net.joined == {"#games"}
    world.restart()
    assert world.net.joined == {"#games"}


def test_a_kick_is_stored_once_the_log_can_be_written_again(service, monkeypatch):
    world = service()
    world.invite("ann")
    with monkeypatch.context() as full:
        full.setattr(world.log, "store", Mock(side_effect=LogError("the disk is full")))
        world.net.kick_bot()
        world.wait(20)
        assert (world.net.joined, statuses(world)) == (set(), {"#games": "active"})
    world.wait(20)
    assert (world.net.joined, statuses(world)) == (set(), {"#games": "left"})


def test_a_servers_kick_does_not_end_it(service):
    world = service()
    world.invite("ann")
    world.net.joined.clear()
    world.net.send(":irc.test KICK #games quiz :Net Rider")
    world.wait(5)
    assert world.net.joined == {"#games"}


def test_a_channel_that_stays_empty_is_left_and_a_visitor_starts_the_count_again(
    service, monkeypatch
):
    assert invited_channels.EMPTY_HOURS == 30 * 24
    monkeypatch.setattr(invited_channels, "EMPTY_HOURS", 2)
    world = service()
    world.invite("ann")
    world.net.join("ChanServ", status="@")
    world.net.part("ann", "#games")
    world.wait(3610)
    world.net.join("bob")
    world.net.part("bob", "#games")
    world.wait(2 * 3600)
    assert statuses(world) == {"#games": "active"}
    world.restart()
    world.wait(3610)
    assert (world.net.joined, statuses(world)) == (set(), {"#games": "left"})


def test_a_ban_in_an_invited_channel_is_only_a_warning_and_is_tried_rarely(service):
    world = service()
    world.invite("ann")
    world.net.banned.add("#games")
    world.restart()
    world.wait(3000)
    status = survey(world.bot)
    assert status.healthy
    assert status.warnings == ["home #games: not joined: You are banned"]
    assert sum(raw.startswith(b"JOIN") for _, raw in world.net.received) < 15


def test_a_moderator_is_told_and_approves_from_irc(service):
    world = service("approve", channels=["#games"], moderators=["*!*@ada.test"])
    world.net.join("ada")
    waiting = "Invitations waiting: 1. [#film: ann] Answer with !approve, !reject or !refuse"
    assert world.invite("ann", "#film") == [
        "-quiz to ann- Thanks. I join #film once a moderator has agreed.",
        f"-quiz to ada- {waiting} and the channel.",
    ]
    assert "#film" in survey(world.bot).warnings[0]
    world.restart()
    assert world.net.joined == {"#games"}
    world.play(f"""
        <@op> !approve #film
        <quiz> For op: That reaches beyond #games, so it is for moderators only.
        <ada> hello
        -quiz to ada- {waiting} *
        <ada> /msg quiz approve #Film
        -quiz to ada- Done: I join #film.
        <quiz in #film> {HELLO}
    """)
    assert survey(world.bot).warnings == []


def test_a_moderator_can_approve_when_the_bot_is_in_no_channel(service):
    world = service("approve", moderators=["account:ada"])
    world.invite("ann")
    world.net.join("ada", "#elsewhere", account="ada")
    assert "[#games: ann]" in world.tell("ada", "invites")[0]
    assert world.tell("ada", "approve #games")[-1] == f"<quiz> {HELLO}"


def test_the_inviter_hears_of_a_rejection_and_a_request_expires(service):
    world = service("approve")
    world.invite("ann")
    world.invite("bob", "#film")
    shell(world, "remove", "#games")
    assert world.heard() == ["-quiz to ann- The invitation to #games was not approved."]
    world.wall_offset += 8 * 86_400
    world.wait(3610)
    assert statuses(world) == {"#games": "left", "#film": "left"}


def test_a_refused_channel_stays_refused_in_any_spelling_until_it_is_allowed(service):
    world = service()
    world.invite("ann", "#a[b]")
    shell(world, "refuse", "#A[b]")
    world.restart()
    assert world.net.joined == set()
    assert world.invite("ann", "#A{B}") == ["-quiz to ann- I may not join #a[b]."]
    shell(world, "allow", "#a[b]")
    assert HELLO in world.invite("ann", "#a[b]")[0]


def test_the_shell_adds_a_channel_whatever_invites_says_and_leaves_listed_ones_alone(world):
    world = world()
    assert shell(world, "add", "#Film") == {
        "network": "home",
        "channel": "#film",
        "status": "active",
    }
    assert world.heard() == [f"<quiz in #film> {HELLO}"]
    with pytest.raises(Denied, match="The config file lists #games"):
        shell(world, "remove", "#games")


def test_a_stranger_is_answered_and_learns_no_invited_channels_name(service):
    world = service()
    world.net.join("eve", "#elsewhere")
    assert world.tell("eve", "help")[0].endswith("/invite quiz #channel")
    world.invite("ann", "#secret")
    said = world.tell("eve", "top") + world.tell("eve", "help hint")
    assert said[0] == "-quiz to eve- Join one of my channels first."
    assert "#secret" not in " ".join(said)


def test_an_invitation_right_after_a_kick_is_a_new_one(service):
    world = service()
    world.invite("ann")
    world.net.kick_bot()
    world.net.invite("ann", "#games")
    world.wait(10)
    assert (world.net.joined, statuses(world)) == ({"#games"}, {"#games": "active"})


def test_a_connection_for_the_servers_limit_takes_no_channel_from_the_first(service):
    world = service(connections="auto", max_connections=2)
    world.net.channel_limit = 4
    world.restart()
    for nick in "abcde":
        world.invite(nick, f"#{nick}")
        world.wait(40)
    assert world.net.joined == {"#a", "#b", "#c", "#d"}
    assert world.net.side("quiz2").joined == {"#e"}


@pytest.mark.parametrize("mode", ["+i", "+k secret"])
def test_a_closed_channel_stays_with_its_nick_when_connections_are_added(service, mode):
    world = service()
    for nick in "ab":
        world.invite(nick, f"#{nick}")
        world.net.send(f":{nick}!x@y MODE #{nick} {mode}")
    world.wait(1)
    world.document["networks"]["home"]["connections"] = 2
    world.reload()
    world.wait(60)
    assert world.net.joined == {"#a", "#b"}


def test_a_channel_that_locks_its_nick_out_can_invite_another(service):
    world = service(connections=2)
    world.invite("ann")
    world.invite("bob", "#film")
    assert world.invite("bob", "#film") == ["-quiz to bob- My nick in #film is quiz2."]
    world.net.invite_only.add("#film")
    world.restart()
    world.wait(20)
    assert world.net.side("quiz2").joined == set()
    world.invite("bob", "#film")
    world.wait(5)
    assert world.net.joined == {"#games", "#film"}


def test_the_operator_can_take_self_service_from_an_invited_channel(service):
    world = service()
    world.invite("ann")
    assert "self_service = true" in world.say("ann", "!settings self_service")[0]
    assert "have their defaults" in world.say("ann", "!settings")[0]
    change = {"channel": "#games", "key": "self_service", "value": "false", "by": "root"}
    world.request("setting", change)
    assert "Only the bot's operator" in world.say("ann", "!set language de")[0]


def test_a_single_start_that_passed_while_the_bot_had_left_is_gone(service):
    world = service()
    world.invite("ann")
    world.say("ann", "!schedule add tomorrow 20:00 trivia")
    world.say("ann", "!part")
    world.wall_offset += 3 * 86400
    world.invite("ann")
    world.wait(10)
    world.heard()
    assert world.say("ann", "!schedule") == ["<quiz> Nothing is scheduled in #games."]
