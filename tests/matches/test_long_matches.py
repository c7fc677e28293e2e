"""Every channel waits while the bot reads a match, so it reads no attempts that it can spare."""

import sqlite3
from contextlib import closing

import pytest

from quizlog.eventlog import codec
from quizlog.games.registry import GAMES
from quizlog.history import match_loading, secrets_gate
from quizlog.history.audit import audit
from tests.support.banks import challenger_bank, trivia_bank, wall_banks
from tests.support.matches import challenge, finish_challenge, hint_round, trivia_round, wall_round

ROUNDS = 12
PLAYS = {
    "hint": lambda bot: (bot.say("ann", "!scramble"), bot.say("ann", "paris")),
    "trivia": lambda bot: (bot.say("ann", "!trivia 3"), trivia_round(bot, "ann", times=3)),
    "challenger": lambda bot: finish_challenge(challenge(bot), ann=7, bob=2),
    "one_vs_100": lambda bot: (wall_round(bot).tell("bob", "a"), bot.wait(70)),
}


@pytest.fixture
def played(world):
    """Each round has a wrong, a right and a late answer, the last after the next is posed."""
    bot = world()
    for nick in ("ann", "bob", "cat"):
        bot.net.join(nick)
    bot.net.join("op", status="@")
    bot.tell("host", "!hint Paris : Capital")
    for _ in range(ROUNDS):
        bot.tell("host", "!hint Paris : Capital")
        bot.until("puzzle")
        for nick, guess in (("bob", "rome"), ("ann", "paris"), ("cat", "paris")):
            bot.net.say(nick, guess)
        bot.wait(0)
    bot.say("op", "!stop")
    bot.restart(after=60)
    bot.wait(60)
    return bot


def test_an_audit_loses_nothing_with_the_other_rounds_attempts(played, monkeypatch):
    played.say("op", "!award 1 bob lag")
    (match,) = played.matches()
    audits = [audit(match, number) for number in range(1, ROUNDS + 1)]
    monkeypatch.setattr(secrets_gate, "_without_other_attempts", lambda number: "true")
    for number, found in enumerate(audits, 1):
        assert found == audit(match, number)
        assert [each.verdict for each in found.attempts] == ["wrong", "right", "late"]


def test_an_audit_shows_an_attempt_too_damaged_to_name_its_round(played):
    with closing(sqlite3.connect(played.config.database)) as log:
        log.executescript(
            "DROP TRIGGER events_are_not_changed; DROP TRIGGER events_are_only_erased;"
            " UPDATE events SET data = 'garbage'"
            " WHERE seq = (SELECT min(seq) FROM events WHERE type = 'attempt')"
        )
    *_, incident = audit(played.matches()[0], 1).incidents
    assert "(attempt) cannot be read" in incident.line


def test_an_audit_numbers_what_happens_in_a_live_round_as_a_replay_does(world):
    bot = world()
    hint_round(bot, "ann")
    bot.tell("host", "!hint Paris : Capital")
    for text in ("rome", "oslo", "!dispute 1 unfair"):
        bot.say("bob", text)
    *_, incident = audit(bot.matches()[0], 1).incidents
    assert [incident.seq] == [each["seq"] for each in bot.events("dispute.raised")]


@pytest.mark.parametrize(
    ("command", "answer", "attempts"),
    [
        ("!audit 1", 'bob: "rome" wrong', 3),
        ("!award 1 bob lag", "is awarded to bob", 3),
        ("!void 1 unfair", "is void", 0),
        ("!dispute 1 unfair", "is flagged", 0),
        ("!score", f"[ann - {ROUNDS}]", 0),
    ],
)
def test_a_command_reads_one_rounds_attempts_at_most(
    played, monkeypatch, command, answer, attempts
):
    read, from_row = [], codec.from_row
    monkeypatch.setattr(codec, "from_row", lambda row: read.append(row.type) or from_row(row))
    assert answer in " ".join(played.say("op", command))
    assert "round.posed" in read
    assert read.count("attempt") == attempts


@pytest.mark.parametrize("name", PLAYS)
def test_what_outlives_a_match_needs_none_of_its_attempts(world, tmp_path, name):
    wall_banks(tmp_path)
    bank = trivia_bank(tmp_path, "Capital?*Paris")
    bot = world(challenger=challenger_bank(tmp_path), trivia=bank, hint=bank)
    game = GAMES[name]
    PLAYS[name](bot)
    bot.say("op", "!stop", status="@")
    live = bot.bot.matches.ended(bot.channel()).state
    loaded = match_loading.load(bot.reader, live.id).state
    assert live.card.played
    assert (loaded.card, loaded.ending) == (live.card, live.ending)
    assert game.outcome(loaded) == game.outcome(live)
    assert game.summarise(loaded, str) == game.summarise(live, str)
