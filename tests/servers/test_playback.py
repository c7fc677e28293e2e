"""Lines that a channel's history or a bouncer plays back are neither commands nor guesses."""

import pytest

from tests.servers import trivia
from tests.servers.programs import wait_until
from tests.support.banks import challenger_bank

with_and_without_batch = pytest.mark.parametrize("batch", [True, False], ids=["batch", "no batch"])


@pytest.fixture
def start_bot(bot, tmp_path):
    settings = trivia.settings(tmp_path)
    return lambda server: bot({"home": server.network()}, trivia=settings).joined()


def keep_history(op):
    op.send("MODE #games +H 20:1d")
    op.expect("MODE", "20:")


def kill(running, witness):
    running.kill()
    witness.expect("QUIT", sender="quiz")


def catch_up(player):
    """The reply to a live command comes after all that the bot did about earlier lines."""
    player.say("#games", "!about")
    player.hear("Quizlog")


def statuses(running):
    return [match["status"] for match in running.read("matches")]


def points(running):
    return {each["player"]: each["score"] for each in running.read("top", "--game=trivia")}


def assert_only_live_guesses_count(running, ann):
    """For a first question that has been interrupted, and so is replaced."""
    catch_up(ann)
    assert statuses(running) == ["running"]
    wait_until(lambda: any("[Q2]" in line for line in ann.heard()), ann.heard)
    ann.say("#games", "rome")
    assert "(+3, now 3)" in trivia.answer(ann)
    assert trivia.guesses(running) == ["rome", "paris"]


@with_and_without_batch
def test_an_adjustment_in_the_history_is_not_made_again(inspircd, start_bot, batch):
    server = inspircd(batch=batch)
    op, ann = server.players("op", "ann")
    running = start_bot(server)
    trivia.start(ann)
    trivia.answer(ann)
    keep_history(op)
    op.say("#games", "!adjust ann 5 typo")
    ann.hear("Ruling")
    for number in (3, 4):
        kill(running, ann)
        running = start_bot(server)
        ann.hear(rf"\[Q{number}\]")
    assert "(+3, now 11)" in trivia.answer(ann)

    op.say("#games", "!adjust ann 5 typo")
    ann.hear("Ruling")
    assert points(running) == {"ann": 16}


@with_and_without_batch
@pytest.mark.parametrize("old_line", ["!stop", "paris"])
def test_the_history_does_not_touch_a_resumed_match(inspircd, start_bot, batch, old_line):
    server = inspircd(batch=batch)
    (ann,) = server.players("ann")
    running = start_bot(server)
    trivia.start(ann)
    kill(running, ann)
    keep_history(ann)
    ann.say("#games", old_line)
    ann.sync()
    assert_only_live_guesses_count(start_bot(server), ann)


@pytest.mark.parametrize("kind", ["ngircd", "inspircd"])
def test_a_bouncers_buffer_does_not_touch_a_resumed_match(kind, request, znc, start_bot):
    server = request.getfixturevalue(kind)()
    bouncer = znc(server)
    (ann,) = server.players("ann")
    running = start_bot(bouncer)
    trivia.start(ann)
    running.kill()
    bouncer.await_detachment()
    old_lines = [("#games", "paris"), ("#games", "!stop"), ("quiz", "!adjust #games ann 5 typo")]
    for target, text in old_lines:
        ann.say(target, text)
        bouncer.await_line(f"{target} :{text}")

    running = start_bot(bouncer)
    assert_only_live_guesses_count(running, ann)
    assert all(bouncer.has_relayed(text) for _, text in old_lines)
    assert ann.heard(target="ann") == []
    ann.say("quiz", "!adjust #games ann 1 lag")
    ann.hear("Ruling")
    assert points(running) == {"ann": 4}


def test_a_private_answer_in_a_bouncers_buffer_is_no_guess(inspircd, znc, bot, tmp_path):
    server = inspircd()
    bouncer = znc(server)
    ann, bob = server.players("ann", "bob")
    settings = challenger_bank(tmp_path) | {"answer_seconds": 300, "pause_seconds": 0}
    running = bot({"home": bouncer.network()}, challenger=settings).joined()
    ann.say("#games", "!challenger same")
    bob.hear("same questions")
    bob.say("#games", "!play")
    bob.sync()
    ann.say("#games", "!go")
    ann.hear(r"\[Q1\]")
    running.kill()
    bouncer.await_detachment()
    ann.say("quiz", "!say 3")
    bouncer.await_line("!say 3")

    running = bot({"home": bouncer.network()}, challenger=settings).joined()
    ann.hear("Answer in secret")
    for player in (ann, bob):
        player.say("quiz", "!say 1")
    ann.hear("Answer in secret")
    assert bouncer.has_relayed("!say 3")
    events = running.read("replay", "last")["events"]
    assert [each["verdict"] for each in events if each["type"] == "attempt"] == ["right"] * 2
    assert [line for line in ann.heard(target="ann") if "in: 1" not in line] == []


def test_history_that_comes_through_a_bouncer_is_not_obeyed(inspircd, znc, start_bot):
    server = inspircd()
    bouncer = znc(server)
    (ann,) = server.players("ann")
    keep_history(ann)
    ann.say("#games", "!challenger")
    ann.sync()
    running = start_bot(bouncer)
    catch_up(ann)
    assert bouncer.has_relayed("!challenger")
    assert statuses(running) == []

    trivia.start(ann)
    # The bouncer comes back and joins by itself, while the bot's own link stays up.
    admin = server.admin()
    with bouncer.program.paused():
        admin.send("KILL quiz :out")
        ann.expect("QUIT", sender="quiz")
        ann.send("PRIVMSG #games :paris", "PRIVMSG #games :!stop")
        ann.sync()
    bouncer.await_line("!stop")
    running.wait_for("joined #games", times=2)
    assert_only_live_guesses_count(running, ann)
    assert bouncer.has_relayed("!stop")


def test_a_match_waits_while_the_bouncer_has_no_server(inspircd, znc, start_bot):
    server = inspircd()
    (ann,) = server.players("ann")
    running = start_bot(znc(server))
    trivia.start(ann)
    server.program.kill()
    running.wait_for("the bouncer has lost #games")
    assert [match["status"] for match in running.status()["matches"]] == ["interrupted"]
