"""30 channels on a server that allows a client 20, and disconnects whoever floods."""

import time

import pytest

from tests.servers.programs import PATIENCE_SECONDS, wait_until

CHANNELS = [f"#c{number}" for number in range(30)]
SPAM = ("!help", "!top", "!about", "!stats", "!score")
# Within the server's allowance for the spammers themselves.
SPAM_SECONDS = 2


def seated(server):
    players = server.players(*(f"p{number}" for number in range(30)), channels=())
    for player, channel in zip(players, CHANNELS, strict=True):
        player.join(channel)
    return dict(zip(CHANNELS, players, strict=True))


def heard(player, channel):
    return " ".join(player.heard(sender=None, target=channel))


@pytest.fixture
def crowd_bot(bot, tmp_path):
    (tmp_path / "bank.txt").write_text("".join(f"Question {n}#Paris\n" for n in range(200)))
    return lambda network, **how: bot({"home": network}, hint={"questions": "bank.txt"}, **how)


def test_a_second_connection_is_opened_and_spam_costs_no_link_or_question(inspircd, crowd_bot):
    server = inspircd(stock=True, fakelag=False)
    running = crowd_bot(server.network(*CHANNELS, connections="auto", max_connections=2))
    players = seated(server)
    wait_until(
        lambda: [link["joined"] for link in running.status().get("links", ())] == [15, 15],
        lambda: running.output,
    )
    unsolved, answered = set(CHANNELS[:2] + CHANNELS[-2:]), set()
    for channel in unsolved:
        players[channel].say(channel, "!scramble 1")
    give_up_at, turn = time.monotonic() + 2 * PATIENCE_SECONDS, 0
    while unsolved:
        assert time.monotonic() < give_up_at, running.output
        for channel, player in players.items():
            if "[hint]" in heard(player, channel) and channel not in answered:
                answered.add(channel)
                player.say(channel, "paris")
            player.say(channel, SPAM[turn % len(SPAM)])
        turn += 1
        time.sleep(SPAM_SECONDS)
        unsolved = {each for each in unsolved if "Correct" not in heard(players[each], each)}
    links = running.read("status")["links"]
    assert [link["failures"] for link in links] == [0, 0]
    assert all(link["queued_replies"] + link["replies_dropped"] for link in links)


def test_the_recipe_lifts_the_limits_on_channels_and_lines(inspircd, crowd_bot):
    server = inspircd(stock=True, fakelag=False, exempting=True)
    oper = {"name": server.oper_name, "password_env": "OPER"}
    running = crowd_bot(server.network(*CHANNELS, oper=oper), env={"OPER": server.oper_password})
    players = seated(server)
    running.joined()
    for channel, player in players.items():
        player.say(channel, "!scramble 1")
    for channel, player in players.items():
        player.hear("hint")
        player.say(channel, "paris")
    for player in players.values():
        player.hear("Correct")
    (link,) = running.status()["links"]
    assert (link["exempt"], link["joined"], link["failures"]) == (True, 30, 0)
    assert server.oper_password not in running.output


def test_with_a_wrong_oper_password_it_keeps_to_the_limits(inspircd, crowd_bot):
    """This server takes the failure for a flood, so a second try would end the next link too."""
    server = inspircd(stock=True, fakelag=False, exempting=True)
    oper = {"name": server.oper_name, "password_env": "OPER"}
    running = crowd_bot(server.network(oper=oper), env={"OPER": "mistyped"}).joined()
    (link,) = running.status()["links"]
    assert (link["exempt"], link["lines_a_minute"], link["failures"]) == (False, 60, 1)
    assert running.output.count("OPER failed") == 1
    assert "OPER failed" in link["advice"][0]
