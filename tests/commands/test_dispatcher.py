"""Routing, rights, and what bad input can and cannot do."""

from itertools import combinations

import pytest

from quizlog.text import strip_formatting

PUBLIC_PACE = {"flood": {"burst": 4, "per_second": 0.5}}
MODERATORS = {"moderators": ["account:Ada", "*!*@staff.[x].test"]}


@pytest.mark.parametrize(
    ("user", "may"),
    [
        ({"status": "@"}, True),
        ({"account": "ada"}, True),
        ({"address": "x@Staff.[x].test"}, True),
        ({"status": "+"}, False),
        ({"address": "x@staff.x.test"}, False),
        ({}, False),
    ],
)
def test_stop_is_for_operators_and_moderators_and_never_for_a_nick(world, user, may):
    world = world(network=MODERATORS)
    world.tell("host", "hint Rome : City")
    world.net.join("ada", **user)
    (said,) = world.say("ada", "!STOP")
    assert ("Stopped by ada" if may else "Only channel operators and moderators") in said


def test_status_goes_with_the_person_and_not_with_the_nick(world):
    world = world()
    world.tell("host", "hint Rome : City")
    world.net.join("boss", status="@")
    world.net.rename("boss", "away")
    assert "Only channel operators" in world.say("boss", "!stop")[0]
    world.net.send(":server MODE #games +k-o key away")
    assert "Only channel operators" in world.say("away", "!stop")[0]


@pytest.mark.parametrize(
    ("start_by", "status", "may"),
    [("ops", "@", True), ("ops", "+", False), ("voiced", "+", True), ("voiced", "", False)],
)
def test_start_by(world, start_by, status, may):
    world = world(start_by=start_by)
    world.say("aaa", "!scramble", status=status)
    assert bool(world.matches()) == may


def test_asking_which_channel_names_a_few_of_the_senders_own(world):
    channels = [f"#c{number}" for number in range(8)]
    world = world(network={"channels": channels})
    for channel in channels[1:]:
        world.net.join("ann", channel)
    assert world.tell("ann", "top") == [
        "-quiz to ann- Which channel? Name one of #c1, #c2, #c3, #c4, #c5, …, as in: !top #c1 ..."
    ]


def test_private_commands_find_their_channel_or_ask(world):
    world = world(network={"channels": ["#games", "#Other"]})
    world.net.join("both", "#games")
    world.net.join("both", "#other")
    world.net.send(":out!o@o.test PRIVMSG quiz :hint #games Rome : City")
    world.play("""
        -quiz to out- Join #games first.
        <both> /msg quiz hint Rome : City
        -quiz to both- Which channel? Name one of #games, #other, as in: !hint #games ...
        <one> /msg quiz hint #other Rome : City
        -quiz to one- Join #other first.
        <one> /msg quiz hint #gmaes Rome : City
        -quiz to one- I am not in #gmaes.
        <one> /msg quiz Rome : City
        -quiz to one- I do not know that command. Try !help.
        <one> !hint Rome : City
        <quiz> For one: Send puzzles privately: /msg quiz !hint #games answer : question
        <both> /msg quiz HINT #OTHER #1 Crush : Song
        <quiz in #other> Hint, match *
        <quiz in #other> [unscramble]: #1 * [hint]: Song
    """)


def test_answers_count_in_the_channel_only_with_or_without_say(world):
    world = world()
    world.tell("host", "hint Rome : City")
    world.play("""
        <aaa> /msg quiz say rome
        -quiz to aaa- Answer in #games, where everyone can see it.
        <aaa> !say rome
        <quiz> Correct aaa: Rome [score]: [aaa - 1]
    """)


def test_help_and_about_use_the_channels_prefix(world):
    world(prefix=".").play("""
        <aaa> !help
        <aaa> .help
        <quiz> Games: *Hint (.scramble, .help hint)*
        <aaa> /msg quiz help hint
        -quiz to aaa- Hint: * /msg quiz .hint #games answer : question *
        <aaa> .about
        <quiz> I am Quizlog * I keep no other talk.
        <aaa> .weather
        <aaa> .stop
        <quiz> For aaa: No game is running in #games. .help lists them.
    """)


@pytest.mark.parametrize("colours", [True, False])
def test_colours_can_be_turned_off(world, colours):
    world = world(colours=colours)
    world.tell("host", "hint Rome : City")
    text = world.net.said[-1][1]
    assert (text != strip_formatting(text)) == colours


def test_a_latin_1_answer_is_understood(world):
    world = world()
    world.tell("host", "hint Köln : City")
    world.net.send(b":aaa!a@a PRIVMSG #games :k\xf6ln\r\n")
    assert "Correct aaa" in world.heard()[0]


def test_rubbish_neither_drops_the_link_nor_draws_a_line(world):
    world = world()
    world.tell("host", "hint Rome : City")
    sent = len(world.net.received)
    for raw in [b"\r\n\n", b":\r\n", b"@\r\n", b"PRIVMSG\r\n", b"\xff\0\xfe\r\n", b"x" * 99_999]:
        world.net.send(raw)
    world.net.send(b"\r\n")
    for _ in range(500):
        world.net.say("host", "\x01FINGER\x01", "quiz")
        world.net.send(":bot!b@b NOTICE quiz :!help")
    world.wait(5)
    assert (len(world.net.received), len(world.net.dials)) == (sent, 1)
    assert "Correct aaa" in world.say("aaa", "rome")[0]


def test_command_spam_keeps_the_pace_and_delays_no_result(world):
    world = world(network=PUBLIC_PACE)
    world.wait(10)
    world.tell("host", "hint Rome : City")
    for _ in range(30):
        for number in range(20):
            world.say(f"spam{number}", "!help")
        world.wait(1)
    assert "Correct aaa" in world.say("aaa", "rome")[-1]
    # Each spammer is told once that they are being ignored.
    world.wait(60)
    quiet = len(world.net.said)
    world.wait(100)
    assert len(world.net.said) == quiet
    times = [at for at, _ in world.net.received if at >= 10]
    assert len(times) > 12
    for (first, earlier), (last, later) in combinations(enumerate(times), 2):
        assert last - first + 1 <= 4 + (later - earlier) / 2 + 1e-3


def test_one_person_gets_few_replies_but_every_move_counts(world):
    world = world(network=PUBLIC_PACE)
    world.wait(10)
    for _ in range(50):
        world.say("aaa", "!about")
    world.tell("aaa", "hint Rome : City")
    world.wait(30)
    said = [text for _, text in world.net.said]
    assert sum("I am Quizlog" in text for text in said) == 4
    assert any("[hint]: City" in text for text in said)


def test_a_hosts_text_never_leads_a_line_or_overflows_one(world):
    world = world()
    world.tell("host", "hint Rome : " + "!op évil " * 48)
    lines = [raw for _, raw in world.net.received if raw.startswith(b"PRIVMSG")]
    assert [raw.decode()[16:18] for raw in lines[1:]] == ["[u", "… "]
    assert max(len(b":quiz!quizlog@bot.test " + raw) for raw in lines) <= 512


def test_a_persons_share_of_replies_grows_with_the_pace(world):
    world = world()
    assert all(world.say("ann", "!about") for _ in range(30))
