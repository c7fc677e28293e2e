"""Several nicks share a network's channels."""

from hypothesis import given
from hypothesis import strategies as st

from quizlog.runtime.channel_spread import spread
from quizlog.runtime.status import survey

FOUR = ["#games", "#b", "#c", "#d"]


def homes(world):
    return {nick: sorted(side.joined) for nick, side in world.net.sides.items() if side.link}


def moved(before, after):
    return sum(name not in share for share, was in zip(after, before, strict=False) for name in was)


@given(st.integers(1, 40), st.integers(1, 6), st.integers(1, 4))
def test_more_connections_take_only_what_is_over_an_even_share(size, count, more):
    channels = [f"#{number}" for number in range(size)]
    before = spread(channels, count, [])
    after = spread(channels, count + more, before)
    even = -(-size // (count + more))
    assert sorted(name for share in after for name in share) == sorted(channels)
    assert max(map(len, after)) == even
    assert moved(before, after) == sum(max(0, len(share) - even) for share in before)


@given(st.sets(st.integers(0, 30), min_size=1), st.sets(st.integers(0, 30), min_size=1))
def test_a_changed_list_moves_no_channel(first, second):
    before = spread([f"#{number}" for number in first], 3, [])
    after = spread([f"#{number}" for number in second], 3, before)
    assert moved(before, after) == len(first - second)


def test_channels_keep_their_nicks_across_a_restart_with_another_list(world):
    bot = world(network={"channels": FOUR, "connections": 2})
    assert homes(bot) == {"quiz": ["#c", "#games"], "quiz2": ["#b", "#d"]}
    bot.document["networks"]["home"]["channels"] = ["#new", "#d", "#c", "#b"]
    bot.restart()
    assert homes(bot) == {"quiz": ["#c", "#new"], "quiz2": ["#b", "#d"]}


def test_a_channel_over_the_servers_limit_goes_to_a_nick_with_room(world, caplog):
    bot = world(network={"channels": [*FOUR, "#e"], "connections": 2})
    bot.document["networks"]["home"]["channels"] = ["#games", "#c", "#e", "#b"]
    bot.net.channel_limit = 2
    bot.restart()
    assert "cannot join #e: Too many channels (raise `connections`)" in caplog.text
    bot.wait(10)
    assert homes(bot) == {"quiz": ["#c", "#games"], "quiz2": ["#b", "#e"]}


def seat_two(bot, channel):
    for nick in ("ann", "bob"):
        bot.net.join(nick, channel)
    bot.say("ann", "!challenger", channel)
    bot.say("bob", "!play", channel)
    return bot.say("ann", "!go", channel)


def test_prompts_name_the_channels_nick_and_either_nick_takes_the_answer(world):
    bot = world(network={"channels": FOUR, "connections": 2})
    said = seat_two(bot, "#b")
    bot.wait(5)
    assert "/msg quiz2 " in "".join(said + bot.heard())
    bot.net.say("ann", "!say 1", "quiz")
    bot.net.say("bob", "2", "quiz2")
    bot.wait(0)
    attempts = [(each["player"], each["verdict"] != "refused") for each in bot.events("attempt")]
    assert attempts == [("ann", True), ("bob", True)]


def test_an_answer_that_two_nicks_wait_for_is_never_guessed(world):
    bot = world(network={"channels": FOUR, "connections": 2})
    seat_two(bot, "#games")
    seat_two(bot, "#b")
    bot.wait(5)
    bot.heard()
    assert "Which channel?" in bot.tell("ann", "!say 1")[0]
    bot.tell("ann", "!say #b 1")
    picks = [len(bot.runner(channel).state.round.picks) for channel in ("#games", "#b")]
    assert picks == [0, 1]


def test_a_nick_that_is_someone_elses_on_the_other_link_has_no_rights_there(world):
    bot = world(network={"channels": FOUR, "connections": 2})
    bot.say("op", "!scramble", "#b", status="@")
    bot.net.send(":op!stranger@elsewhere PRIVMSG quiz :!stop #b")
    bot.wait(0)
    assert bot.runner("#b")
    bot.tell("op", "!stop #b")
    assert not bot.runner("#b")


def test_one_links_loss_interrupts_only_its_own_channels(world):
    bot = world(network={"channels": FOUR, "connections": 2})
    bot.say("ann", "!scramble")
    bot.say("bob", "!scramble", "#b")
    bot.net.side("quiz2").drop()
    assert bot.runner("#b").state.interruption
    assert not bot.match.interruption
    assert bot.tell("bob", "!about")


def test_own_nicks_other_bots_and_the_ignored_are_not_heard(world):
    ignore = ["Spam*", "account:troll", "*!*@bad.test"]
    bot = world(network={"channels": FOUR, "connections": 2, "ignore": ignore})
    for source in (
        ":quiz2!q@bot.test",
        "@bot :a!a@a",
        ":spammer!s@s",
        "@account=Troll :b!b@b",
        ":c!c@bad.test",
    ):
        for target in ("quiz", "#games"):
            bot.net.send(f"{source} PRIVMSG {target} :!about")
    assert bot.heard() == []
    assert bot.say("ann", "!about")


def test_a_private_question_is_posed_again_when_the_bots_nick_changes(world):
    bot = world()
    seat_two(bot, "#games")
    bot.wait(5)
    bot.tell("ann", "1")
    bot.net.nick = "Guest7"
    bot.net.send(":quiz!quizlog@bot.test NICK Guest7")
    assert "/msg Guest7 " in "".join(bot.heard())
    assert len(bot.match.live_round.picks) == 1


def test_two_links_that_are_given_one_nick_become_one_and_no_line_counts_twice(world):
    bot = world(network={"channels": FOUR})
    bot.net.side("quiz2").nick = "quiz"
    bot.document["networks"]["home"]["connections"] = 2
    bot.restart()
    bot.wait(10)
    assert homes(bot) == {"quiz": sorted(FOUR)}
    assert bot.tell("host", "hint Rome : City")[-1].startswith("<quiz> [unscramble]")
    assert not bot.match.play.queue
    assert "one nick" in survey(bot.bot).advice[0]


def test_a_channel_does_not_move_away_from_a_result_on_a_dead_link(world):
    bot = world(network={"channels": FOUR})
    for channel in FOUR:
        bot.net.join("ann", channel)
        bot.say("ann", "!scramble", channel)
    bot.document["networks"]["home"]["connections"] = 2
    bot.reload()
    bot.wait(10)
    bot.net.write = lambda data: None
    for channel in FOUR:
        bot.say("ann", "!stop", channel)
    bot.wait(10)
    del bot.net.write
    bot.heard()
    bot.net.side("quiz").drop()
    bot.wait(60)
    assert sum("is over, seal" in line for line in bot.heard()) == len(FOUR)
    assert list(map(len, homes(bot).values())) == [2, 2]
