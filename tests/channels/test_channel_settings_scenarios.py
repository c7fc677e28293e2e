"""What `games`, `categories`, `levels`, `timezone`, `moderators`, `ignore` and `aliases` do."""

import json
import re

import pytest

from quizlog.players.ranks import _pattern
from tests.support.banks import challenger_bank, trivia_bank
from tests.support.matches import hint_round


def asked(world, rounds):
    said = world.say("ann", f"!trivia {rounds}")
    for _ in range(rounds):
        said += world.say("ann", "yes")
        world.wait(5)
    return re.findall(r"\[Q\d+\] (.*?)\?", "\n".join(said + world.heard()))


def test_only_the_channels_games_are_listed_and_started(world):
    world = world(games=["hint", "challenger"], trivia={"autostart": True})
    world.play("""
        <ann> !trivia
        <quiz> For ann: This channel does not play Trivia, only Hint, Challenger.
        <ann> !help
        <quiz> Games: Hint (!scramble, !help hint), Challenger (!challenger, !help challenger). Also *
        <ann> hello
    """)
    assert world.matches() == []


def test_categories_hold_through_a_reshuffle_and_in_the_list(world, tmp_path):
    lines = [f"{name}: Q{n}?*yes" for name in ("Film", "Sport", "Art") for n in range(2)]
    world = world(categories=["film", "ART"], trivia=trivia_bank(tmp_path, *lines))
    questions = asked(world, 10)
    assert len(questions) == 10
    assert sorted(questions[:4]) == sorted(set(questions))
    assert sorted(set(questions)) == ["Art: Q0", "Art: Q1", "Film: Q0", "Film: Q1"]
    assert "Sport" not in world.say("ann", "!trivia sport")[0]


def test_levels_hold_except_in_challenger(world, tmp_path):
    bank = challenger_bank(tmp_path, each_level=3)
    (tmp_path / "open.jsonl").write_text(
        "".join(
            json.dumps({"question": f"Level {level}?", "answer": "yes", "level": level}) + "\n"
            for level in range(1, 6)
        )
    )
    world = world(levels=[1, 4], trivia={"questions": "open.jsonl"}, challenger=bank)
    assert set(asked(world, 6)) == {"Level 1", "Level 4"}
    assert "Challenger, match" in world.say("ann", "!challenger")[0]


def test_days_and_times_are_the_channels(world):
    world = world(timezone="pacific/honolulu")
    hint_round(world, "ann")
    assert "Asked at 22:00" in world.say("op", "!audit 1", status="@")[0]
    world.wall_offset += 3 * 3600
    assert "nobody yet" in world.say("ann", "!top hint day")[0]


def test_a_channels_moderators_rule_there_and_nowhere_else(world):
    overrides = {"#games": {"moderators": ["account:mod"]}}
    world = world(network={"channels": ["#games", "#other"], "overrides": overrides})
    for channel in ("#games", "#other"):
        world.net.join("mod", channel, account="mod")
        world.net.join("ann", channel)
        world.say("ann", "!trivia", channel)
    assert "Only its starter" in world.say("mod", "!stop", "#other")[0]
    assert "Stopped by mod" in world.say("mod", "!stop")[0]
    assert "for moderators only" in world.say("mod", "!accept 1 this : too")[0]
    assert "retired in this channel" in world.say("mod", "!retire 1 bad")[0]
    assert "account:mod" not in json.dumps(world.replay(world.matches()[-1].id))


def test_the_ignored_are_not_heard_there_but_elsewhere_and_operators_always_are(world):
    overrides = {"#games": {"ignore": ["*!*@*.test"], "trivia": {"autostart": True}}}
    world = world(network={"channels": ["#games", "#other"], "overrides": overrides})
    assert world.say("pest", "!about") == world.tell("pest", "trivia") == []
    assert world.matches() == []
    world.net.join("pest", "#other")
    assert world.tell("pest", "trivia")[0].startswith("<quiz in #other> Trivia")
    assert "I am Quizlog" in world.say("op", "!about", status="@")[-1]


def test_no_mask_takes_long_and_brackets_are_plain():
    assert not _pattern("*a" * 45 + "b").fullmatch("a" * 100)
    assert _pattern("[x]?!*").fullmatch("[x]y!u@h")
    assert not _pattern("[x]?!*").fullmatch("xy!u@h")


def test_aliases_add_words_and_leave_others_to_another_bot(world):
    world(
        aliases={"top": "off", "Best": "!top", "help": "off", "qh": "help", "go5": "trivia 5"}
    ).play("""
        <ann> !top
        <ann> !help
        <ann> !best hint
        <quiz> Top of Hint, all time: nobody yet. !scramble starts a game.
        <ann> !best chess
        <quiz> For ann: Type !best, then a game *
        <ann> !qh
        <quiz> Games: 1 vs 100 (!1vs100, !qh 1vs100), * Also !repeat, !best, !rank, *
        <ann> !qh best
        <quiz> Type !best [game] *
        <ann> /msg quiz top hint
        -quiz to ann- Top of Hint, *
        <ann> /msg quiz !best hint
        -quiz to ann- Top of Hint, *
        <ann> !go5 history
        <quiz> Trivia, match *. 5 questions. Category: History. *
        <quiz> [Q1] *
    """)


@pytest.mark.parametrize("text", ["!x", "x"])
def test_one_channels_alias_never_acts_in_another(world, text):
    overrides = {"#other": {"aliases": {"x": "stop"}}}
    world = world(network={"channels": ["#games", "#other"], "overrides": overrides})
    world.say("op", "!trivia", status="@")
    world.net.join("op", "#other")
    world.tell("op", text)
    assert world.runner() is not None
