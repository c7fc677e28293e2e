"""Who is who."""

import pytest


@pytest.fixture
def game(world):
    game = world()
    game.win = lambda nick: win(game, nick)
    return game


def win(world, nick):
    world.tell("host", "hint #games Paris : Capital")
    return world.say(nick, "paris")[0].partition("[score]: ")[2]


def end_match(world):
    world.say("op", "!stop", status="@")


def test_a_score_follows_a_change_of_nick(game):
    game.win("aaa")
    game.net.rename("aaa", "zzz")
    assert game.win("zzz") == "[zzz - 2]"


def test_a_carried_score_follows_a_change_of_nick_before_its_owner_has_spoken(game):
    game.win("aaa")
    end_match(game)
    game.win("bbb")
    game.net.rename("aaa", "zzz")
    assert game.win("zzz") == "[zzz - 2] [bbb - 1]"


@pytest.mark.parametrize(
    ("nick", "address", "board"),
    [("aaa", "other@other.test", "[aaa - 1] [aaa(2) - 1]"), ("zzz", "aaa@aaa.test", "[zzz - 2]")],
)
def test_a_carried_score_stays_with_its_owners_address_after_a_restart(world, nick, address, board):
    game = world(capabilities="")
    win(game, "aaa")
    end_match(game)
    game.tell("host", "hint #games Paris : Capital")
    game.restart(after=2)
    game.net.quit("aaa")
    game.net.join(nick, address=address)
    game.heard()
    assert game.say(nick, "paris")[0].endswith(board)


def test_a_score_follows_a_login(game):
    game.win("aaa")
    game.net.log_in("aaa", "Ada")
    assert game.win("aaa") == "[aaa - 2]"


def test_a_guest_with_no_score_who_logs_in_plays_as_the_account(game):
    game.tell("host", "hint Rome : City")
    game.say("aaa", "oslo")
    game.net.log_in("aaa", "Ada")
    game.say("aaa", "rome")
    end_match(game)
    game.net.join("other", account="ada")
    assert game.win("other") == "[other - 2]"


def test_a_guest_who_logs_in_keeps_their_name_for_players_and_moderators(game):
    game.tell("host", "hint Rome : City")
    game.say("aaa", "oslo")
    game.net.log_in("aaa", "Ada")
    game.say("aaa", "roma")
    game.say("bbb", "rome")
    assert "[score]: [aaa - 1]" in " ".join(game.say("op", "!award 1 aaa fair", status="@"))
    assert game.win("aaa") == "[aaa - 2]"
    assert [each["player"] for each in game.events("attempt")] == ["aaa", "aaa", "bbb", "aaa"]


def test_one_account_has_one_entry(game):
    game.net.join("desk", account="ada")
    game.net.join("phone", account="ada")
    game.win("desk")
    assert game.win("phone") == "[phone - 2]"


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("nick", ["guest", "phone", "newcomer"])
def test_a_score_follows_a_login_to_an_account_that_has_only_guessed(game, nick, restart):
    game.net.join("phone", account="ada")
    game.tell("host", "hint Rome : City")
    game.say("phone", "oslo")
    game.say("guest", "rome")
    game.net.log_in("guest", "ada")
    game.net.join("newcomer", account="ada")
    if restart:
        game.restart()
    game.win(nick)
    assert list(game.match.play.board.points.values()) == [2]


def test_a_login_never_merges_two_entries(game):
    game.net.join("ada", account="ada")
    game.win("ada")
    game.win("guest")
    game.net.quit("ada")
    game.net.log_in("guest", "ada")
    game.win("guest")
    assert sorted(game.match.play.board.points.values()) == [1, 2]


@pytest.mark.parametrize("new_match", [False, True])
def test_a_guest_never_inherits_an_accounts_score(game, new_match):
    game.net.join("ada", account="ada")
    game.win("ada")
    game.net.quit("ada")
    if new_match:
        end_match(game)
    game.win("ada")
    assert list(game.match.play.board.points.values()) == [1, 1]


@pytest.mark.parametrize("restart", [False, True])
def test_a_guest_who_drops_out_is_known_by_address_and_a_stranger_is_not(game, restart):
    game.win("aaa")
    game.net.quit("aaa")
    if restart:
        game.restart()
    game.net.join("aaa", address="stranger@elsewhere.test")
    assert game.win("aaa") == "[aaa - 1] [aaa(2) - 1]"
    game.net.join("aaa_", address="aaa@aaa.test")
    assert game.win("aaa_") == "[aaa_ - 2] [aaa(2) - 1]"


def test_a_carried_score_has_its_name_before_the_log_has_its_player(game):
    game.tell("host", "hint #games Paris : Capital")
    game.held_writes = []
    game.say("aaa", "paris")
    end_match(game)
    game.tell("host", "hint #games Paris : Capital")
    game.say("bbb", "!score")
    game.release_writes()
    game.wait(5)
    game.heard()
    assert game.say("bbb", "paris")[0].endswith("[aaa - 1] [bbb - 1]")


def test_the_bot_is_listed_with_its_address_and_so_passes_for_no_guest(world):
    game = world(capabilities="")
    game.net.opped.add("#games")
    game.restart()
    assert game.channel().roster.find("quiz").address == "quizlog@bot.test"


def test_two_guests_behind_one_address_are_two_players(game):
    game.net.join("one", address="web@gateway.test")
    game.net.join("two", address="web@gateway.test")
    game.win("one")
    assert game.win("two") == "[one - 1] [two - 1]"


def test_a_guests_nick_is_compared_under_the_servers_case_mapping(game):
    game.win("Ann[m]")
    end_match(game)
    game.net.quit("Ann[m]")
    assert game.win("ann{M}") == "[ann{M} - 2]"


def test_equal_names_on_two_networks_are_different_people(world):
    world = world(networks=("home", "away"))
    for network in world.networks.values():
        network.join("aaa", account="ada")
        network.say("aaa", "!scramble")
    world.wait(0)
    assert world.reader.query("SELECT network, name FROM players ORDER BY network") == [
        ("away", "aaa"),
        ("home", "aaa"),
    ]


def renamed(net):
    net.rename("host", "sly")


def reconnected(net):
    net.quit("host")
    net.join("sly", address="host@host.test")


def cloned(net):
    net.join("sly", address="host@host.test")


def on_one_account(net):
    net.log_in("host", "hal")
    net.join("sly", account="hal")


def logged_in_to_a_scorers_account(net):
    net.log_in("host", "ada")
    net.rename("host", "sly")


@pytest.mark.parametrize(
    "disguise", [renamed, reconnected, cloned, on_one_account, logged_in_to_a_scorers_account]
)
def test_a_host_cannot_score_under_any_nick(game, disguise):
    game.net.join("ada", account="ada")
    game.win("ada")
    game.tell("host", "hint Rome : City")
    disguise(game.net)
    assert game.say("sly", "rome") == ["-quiz to sly- You cannot score on your own puzzle."]


def test_an_address_that_everyone_shares_does_not_make_them_the_host(game):
    for nick in ("host", "aaa", "bbb"):
        game.net.join(nick, address="~u@cloak.test")
    assert game.win("aaa") == "[aaa - 1]"


def test_a_score_follows_a_login_that_the_bot_did_not_see(game):
    game.win("aaa")
    game.kill()
    game.net.log_in("aaa", "Ada")
    game.start()
    assert game.win("aaa") == "[aaa - 2]"


def test_an_account_does_not_take_over_another_at_the_same_address(game):
    game.win("aaa")
    game.net.log_in("aaa", "Ada")
    game.net.quit("aaa")
    game.net.join("bbb", account="Bea", address="aaa@aaa.test")
    assert game.win("bbb") == "[aaa - 1] [bbb - 1]"


def test_a_score_follows_its_owner_whose_nick_was_taken_while_the_bot_was_down(game):
    game.win("aaa")
    game.kill()
    game.net.rename("aaa", "zzz")
    game.net.join("aaa", address="thief@thief.test")
    game.start()
    assert game.win("zzz") == "[zzz - 2]"
