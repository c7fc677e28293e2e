"""A match's last lines are said after a mute, behind a bouncer too, and after SIGKILL."""

import pytest

from tests.servers import trivia


def answer_under_a_mute(ann, running):
    """ann has opened the channel, so +m does not silence her."""
    trivia.start(ann, rounds=1)
    ann.send("MODE #games +m", "PRIVMSG #games :paris")
    running.wait_for("home: cannot speak in #games")


@pytest.mark.parametrize("kind", ["ngircd", "inspircd", "znc"])
def test_they_are_said_once_the_mute_is_lifted(kind, request, bot, tmp_path):
    server = request.getfixturevalue("inspircd" if kind == "znc" else kind)()
    (ann,) = server.players("ann")
    reached = request.getfixturevalue("znc")(server) if kind == "znc" else server
    running = bot({"home": reached.network()}, trivia=trivia.settings(tmp_path)).joined()
    answer_under_a_mute(ann, running)
    ann.send("MODE #games -m")
    ann.hear(r"Correct ann: Paris \(\+3, now 3\)")
    assert any("The winner is" in str(line) for line in ann.lines) or ann.hear("The winner is")


def test_the_next_run_says_them(ngircd, bot, tmp_path):
    server = ngircd()
    (ann,) = server.players("ann")
    networks, settings = {"home": server.network()}, trivia.settings(tmp_path)
    running = bot(networks, trivia=settings).joined()
    answer_under_a_mute(ann, running)
    running.kill()
    ann.expect("QUIT", sender="quiz")
    ann.send("MODE #games -m")
    running = bot(networks, trivia=settings).joined()
    ann.hear(r"Correct ann: Paris \(\+3, now 3\)")
