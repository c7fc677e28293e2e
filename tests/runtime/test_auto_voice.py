import pytest

PLAYERS = ["ann", "bob", "cat", "dan", "eve"]


@pytest.fixture
def bot(world):
    """Five have signed up. The bot has ops, and eve was voiced before."""
    bot = world(voice_players=True)
    bot.net.opped.add("#games")
    bot.restart()
    bot.net.join("op", status="@")
    bot.net.join("eve", status="+")
    bot.say("ann", "!1vs100")
    for nick in PLAYERS:
        bot.say(nick, "!play")
    bot.wait(3)
    return bot


def voiced(bot):
    return sorted(nick for nick, user in bot.net.users.items() if user.channels["#games"] == "+")


def modes(bot):
    return [raw.decode().strip() for _, raw in bot.net.received if raw.startswith(b"MODE #games ")]


def test_players_are_voiced_in_batches_and_only_those_are_devoiced(bot):
    assert modes(bot) == ["MODE #games +vvv ann bob cat", "MODE #games +v dan"]
    bot.say("dan", "!leave")
    bot.net.rename("bob", "rob")
    bot.wait(3)
    assert voiced(bot) == ["ann", "cat", "eve", "rob"]
    bot.say("op", "!stop")
    bot.wait(600)
    assert voiced(bot) == ["eve"]
    assert len(modes(bot)) == 4
    assert bot.reader.query("SELECT value FROM notes WHERE key LIKE 'voice%'") == [("{}",)]


@pytest.mark.parametrize("away", [5, 1000])
def test_a_crash_leaves_nobody_voiced(bot, away):
    bot.restart(after=away)
    bot.wait(3)
    assert voiced(bot) == (PLAYERS if away == 5 else ["eve"])
    bot.say("op", "!stop")
    bot.restart()
    bot.wait(3)
    assert voiced(bot) == ["eve"]


def test_a_nick_changed_while_the_bot_is_down_loses_its_voice_too(bot):
    bot.kill()
    bot.net.rename("bob", "rob")
    bot.net.rename("eve", "bob")
    bot.restart(after=5)
    bot.say("op", "!stop")
    bot.wait(3)
    assert [bot.net.users[nick].address for nick in voiced(bot)] == ["eve@eve.test"]


def test_an_operators_word_stands(bot):
    for change, nick in (("-v", "ann"), ("-v", "bob"), ("+v", "bob")):
        bot.net.mode("#games", change, nick)
    bot.wait(40)
    assert "ann" not in voiced(bot)
    bot.say("op", "!stop")
    bot.wait(3)
    assert voiced(bot) == ["bob", "eve"]


def test_a_player_who_comes_back_is_voiced_again(bot):
    bot.net.quit("ann")
    bot.net.join("ann")
    bot.wait(3)
    assert voiced(bot) == PLAYERS


def test_without_ops_it_waits_for_them(bot):
    bot.net.mode("#games", "-o", "quiz")
    bot.say("op", "!stop")
    bot.wait(100)
    assert len(modes(bot)) == 2
    bot.net.mode("#games", "+o", "quiz")
    bot.wait(3)
    assert voiced(bot) == ["eve"]


@pytest.mark.parametrize("change", ["setting", "channel"])
def test_a_reload_takes_the_voices_back(bot, change):
    if change == "setting":
        bot.document["defaults"]["voice_players"] = False
    else:
        bot.document["networks"]["home"]["channels"] = ["#other"]
    bot.reload()
    bot.wait(3)
    assert voiced(bot) == ["eve"]


@pytest.fixture
def by_default(world):
    """Sign-up is open on a server where a voice helps. The bot has ops."""
    bot = world(version="solanum-1.0", network={"exempt": True})
    bot.net.opped.add("#games")
    bot.restart()
    bot.say("op", "!1vs100", status="@")
    return bot


def test_by_default_only_those_who_have_spoken_in_the_channel_are_voiced(by_default):
    bot = by_default
    bot.say("ann", "!play")
    bot.net.join("bob")
    bot.tell("bob", "!play")
    bot.wait(3)
    assert (voiced(bot), len(bot.match.seats.taken)) == (["ann"], 2)
    bot.say("bob", "hello")
    bot.wait(3)
    assert voiced(bot) == ["ann", "bob"]


@pytest.mark.parametrize(
    ("change", "expected"),
    [("+q *!*@ann.test", []), ("+b ann!*@*", []), ("+m", []), ("+l 50", ["ann"])],
)
def test_what_was_said_before_a_mute_earns_no_voice(by_default, change, expected):
    bot = by_default
    bot.say("ann", "hello")
    bot.net.send(f":op!op@op.test MODE #games {change}")
    bot.tell("ann", "!play")
    bot.wait(3)
    assert voiced(bot) == expected


@pytest.mark.parametrize(("change", "status"), [("+q *!*@ann.test", "+"), ("+z", "")])
def test_nor_does_a_line_that_may_have_passed_in_spite_of_a_mute(by_default, change, status):
    bot = by_default
    bot.net.send(f":op!op@op.test MODE #games {change}")
    bot.say("ann", "hello", status=status)
    bot.net.mode("#games", "-v", "ann")
    bot.tell("ann", "!play")
    bot.wait(3)
    assert voiced(bot) == []


@pytest.mark.parametrize("restart", [False, True])
def test_a_voice_from_the_bot_gives_no_right_to_start(bot, restart):
    bot.document["defaults"]["start_by"] = "voiced"
    bot.reload()
    bot.say("op", "!stop")
    if restart:
        bot.restart()
    assert "bob" in voiced(bot)
    assert "Only voiced users" in bot.say("bob", "!1vs100")[-1]
    bot.say("eve", "!1vs100")
    assert bot.runner()


def test_a_voice_that_an_operator_gives_afterwards_does(bot):
    bot.document["defaults"]["start_by"] = "voiced"
    bot.reload()
    for change in ("-v", "+v"):
        bot.net.mode("#games", change, "bob")
    bot.say("op", "!stop")
    bot.say("bob", "!1vs100")
    assert bot.runner()
