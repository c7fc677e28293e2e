"""1 vs 100 and Challenger, played to their ends by real clients."""

import re

from tests.support.banks import challenger_bank, wall_banks
from tests.support.matches import hint_round
from tests.support.world import World

HUNDRED = [f"player{number:03}" for number in range(100)]
# No window runs out on a loaded machine: each closes when its last answer is in.
WALL_WAITS = {"wall_seconds": 300, "contestant_seconds": 300, "pause_seconds": 0}


def wall_answers(ann, right, wrong):
    ann.hear("Wall, answer in secret")
    for players, pick in ((right, "a"), (wrong, "b")):
        for player in players:
            player.say("quiz", f"!say {pick}")
    ann.hear("Your turn, ann")


def named(text):
    return re.findall(r"player\d+", text)


def test_a_wall_of_a_hundred_falls_on_inspircd(inspircd, bot, tmp_path):
    wall_banks(tmp_path)
    server = inspircd()
    running = bot({"home": server.network()}, one_vs_100=WALL_WAITS)
    ann, *wall = server.players("ann", *HUNDRED)
    running.joined()
    ann.say("#games", "!1contro100on")
    ann.hear("Type !play")
    for player in (ann, *wall):
        player.say("#games", "!play")
    ann.hear(r"\[Q1\]")
    assert sorted(named(" ".join(ann.heard()))) == HUNDRED
    ann.say("#games", "go")
    ann.hear("The contestant is ann, against a wall of 100")

    wall_answers(ann, right=wall[:60], wrong=wall[60:])
    ann.say("#games", "!jolly")
    wall_answers(ann, right=wall[:5], wrong=wall[5:60])
    for move, reply in (("!jolly", "two answers, ann"), ("!say c", "second answer")):
        ann.say("#games", move)
        ann.hear(reply)
    ann.say("#games", "!say a")
    wall_answers(ann, right=[], wrong=wall[:5])
    ann.say("#games", "!jolly")
    ann.hear("is wrong, ann")
    ann.say("#games", "!say a")
    ann.hear("The wall is down: ann wins!")

    _, *rounds = re.split(r"\[Q[234]\]", "\n".join(ann.heard(target="#games")))
    results = [[sorted(named(part)) for part in each.split("Still in")] for each in rounds]
    assert results == [
        [HUNDRED[60:], HUNDRED[:60]],
        [HUNDRED[5:60], HUNDRED[:5]],
        [HUNDRED[:5]],
    ]
    assert max(len(each.splitlines()) for each in rounds) <= 10
    (match,) = running.read("matches")
    assert (match["status"], match["winners"]) == ("finished", ["ann"])


def test_both_modes_of_challenger_on_ngircd(ngircd, bot, tmp_path):
    server = ngircd()
    settings = challenger_bank(tmp_path) | {"answer_seconds": 300, "pause_seconds": 0}
    running = bot({"home": server.network()}, challenger=settings)
    ann, bob = server.players("ann", "bob")
    running.joined()

    def begin(mode):
        ann.say("#games", f"!challenger {mode}")
        bob.hear(f"{mode} questions")
        bob.say("#games", "!play")
        bob.sync()
        ann.say("#games", "!go")

    begin("same")
    for number in range(1, 11):
        ann.hear(rf"\[Q{number}\].*Answer in secret")
        ann.say("quiz", "!say 1" if number <= 7 else "!say 3")
        bob.say("quiz", "a" if number <= 4 else "d")
    ann.hear(r"\[ann - 7/10, 70%\] \[bob - 4/10, 40%\] The winner is ann!")
    ann.hear(r"High scores: \[1. ann 7/10, 70% NEW\] \[2. bob 4/10, 40% NEW\]")

    begin("different")
    for number in range(1, 21):
        if "Your turn, bob" in ann.hear(rf"\[Q{number}\].*Your turn"):
            bob.say("#games", "!say 1")
        else:
            ann.say("#games", "!say 2")
    ann.hear(r"\[bob - 10/10, 100%\] \[ann - 0/10, 0%\] The winner is bob!")
    ann.hear(r"High scores: \[1. bob 10/10, 100% NEW\] \[2. ann 7/10, 70%\]")
    assert [match["winners"] for match in running.read("matches")] == [["bob"], ["ann"]]


def test_a_season_that_ended_during_a_crash_and_ratings_on_ngircd(ngircd, bot, tmp_path):
    """The log is of a month long past, in which the bot was last running."""
    past = World(tmp_path, season="month")
    past.wall_offset = 1_700_000_000
    past.wait(6)
    hint_round(past, "ann", 2)
    hint_round(past, "bob")
    past.say("op", "!stop", status="@")
    past.kill()
    server = ngircd()
    (ann,) = server.players("ann")
    running = bot({"home": server.network()}, season="month")
    ann.hear(r"Season 2023-11 is over. Champions: \[Hint: ann - 2\]")
    for typed, reply in (
        ("!season", "left: nobody yet.* Champion of 2023-11"),
        ("!top 2023-11", r"2023-11: \[1. ann - 2\]"),
        ("!versus bob", "ahead 1, behind 0, level 0; rating 1553"),
    ):
        ann.say("#games", typed)
        ann.hear(reply)
    assert [each["champions"] for each in running.read("seasons")] == [["ann"]]
