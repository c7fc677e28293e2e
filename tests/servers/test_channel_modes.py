"""Channels that refuse colour, or that send the bot elsewhere."""

import re

import pytest

from tests.servers import trivia

FORMATTING = re.compile("[\x02\x03\x0f\x16\x1d\x1f]")
# The first is among the modes of the channel. The second shows only when a line is refused.
BANS_ON_COLOUR = ["+c", "+b c:*!*@*"]


def set_mode(op, mode):
    op.send(f"MODE #games {mode}")
    op.expect("MODE", sender=op.nick)


def finish(ann, running):
    """Plays from an open first question of two."""
    assert "(+3, now 3)" in trivia.answer(ann)
    ann.hear(r"\[Q2\]")
    assert "(+3, now 6)" in trivia.answer(ann)
    ann.hear("The winner is ann!")
    events = running.read("replay", "last")["events"]
    assert "match.interrupted" not in [event["type"] for event in events]
    assert re.findall(r"\[Q\d\]|Correct", " ".join(ann.heard())) == [
        *("[Q1]", "Correct"),
        *("[Q2]", "Correct"),
    ]


def formatted(lines):
    return [line for line in lines if FORMATTING.search(line.params[-1])]


@pytest.mark.parametrize("mode", BANS_ON_COLOUR)
def test_a_match_is_played_plain_where_colour_is_refused(inspircd, bot, tmp_path, mode):
    server = inspircd()
    (ann,) = server.players("ann")
    set_mode(ann, mode)
    running = bot({"home": server.network()}, trivia=trivia.settings(tmp_path)).joined()
    trivia.start(ann, rounds=2)
    finish(ann, running)
    assert formatted(ann.lines) == []


@pytest.mark.parametrize("mode", BANS_ON_COLOUR)
def test_no_line_is_lost_when_colour_is_banned_in_mid_match(inspircd, bot, tmp_path, mode):
    server = inspircd()
    (ann,) = server.players("ann")
    running = bot({"home": server.network()}, trivia=trivia.settings(tmp_path)).joined()
    trivia.start(ann, rounds=2)
    set_mode(ann, mode)
    before = formatted(ann.lines)
    assert before
    finish(ann, running)
    assert formatted(ann.lines) == before


def test_a_question_that_is_refused_behind_a_bouncer_is_replaced(inspircd, znc, bot, tmp_path):
    """ZNC echoes a line by itself, before its server has refused it."""
    server = inspircd()
    (ann,) = server.players("ann")
    set_mode(ann, "+b c:*!*@*")
    bot({"home": znc(server).network()}, trivia=trivia.settings(tmp_path)).joined()
    ann.say("#games", "!trivia 3")
    ann.hear(r"\[Q2\]")
    assert "(+3, now 3)" in trivia.answer(ann)
    assert formatted(ann.lines) == []


def test_the_bot_leaves_a_channel_that_it_was_forwarded_to(inspircd, bot):
    server = inspircd()
    (op,) = server.players("op", channels=["#games", "#overflow"])
    set_mode(op, "+lL 1 #overflow")
    running = bot({"home": server.network()})
    op.expect("JOIN", sender="quiz", target="#overflow")
    op.expect("PART", sender="quiz", target="#overflow")
    (channel,) = running.status()["channels"]
    assert (channel["channel"], channel["joined"]) == ("#games", False)
    assert "#overflow" in channel["problem"]
    assert op.heard() == []
