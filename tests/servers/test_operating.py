"""A day in an operator's life, on InspIRCd."""

import json
import re
import signal
import socket
from urllib.request import ProxyHandler, build_opener

from tests.servers.daemons import HOST, free_ports
from tests.servers.programs import QUIZLOG, attempt

PASSWORD = "correct-horse-7"


def command(running, *arguments):
    return attempt([*QUIZLOG, *arguments], running.folder)


def test_reloads_and_a_server_restart_in_mid_match_lose_nothing(inspircd, bot):
    server = inspircd()
    dead_port, metrics_port = free_ports(2)
    home = server.network(
        port=dead_port, fallbacks=[{"host": HOST, "port": server.port}], bind=HOST
    )
    running = bot({"home": home}, arguments=["--log-format", "json"])
    host, ann = server.players("host", "ann")
    running.wait_for("joined #games")
    for puzzle in ("Paris : Capital", "Rolling Stones : Band"):
        host.say("quiz", f"!hint {puzzle}")
    ann.hear("Capital")
    ann.say("#games", "paris")
    ann.hear("Band")

    home |= {"channels": ["#games", "#new"], "connections": 2}
    good = {"metrics_port": metrics_port, "networks": {"home": home}}
    running.configure(good | {"defaults": {"hint": {"questions": "missing.txt"}}})
    refused = command(running, "reload")
    assert refused.returncode == 1
    assert re.search(r"hint\.questions: .*missing\.txt.*\n.*keeps its old", refused.stderr)
    running.configure(good)
    with socket.create_server((HOST, metrics_port)):
        running.process.send_signal(signal.SIGHUP)
        running.wait_for("reload refused.*metrics_port: cannot listen")
    running.process.send_signal(signal.SIGHUP)
    running.wait_for("joined #new")
    assert running.output.count("connected as quiz ") == 1

    status = running.read("status")
    assert [(each["channel"], each["nick"]) for each in status["channels"]] == [
        ("#games", "quiz"),
        ("#new", "quiz2"),
    ]
    with build_opener(ProxyHandler({})).open(f"http://{HOST}:{metrics_port}/metrics") as page:
        metrics = page.read().decode()
    assert 'quizlog_link_joined{connection="quiz2",network="home"} 1.0' in metrics
    assert 'quizlog_matches{game="hint",network="home",status="running"} 1.0' in metrics
    assert "Stones" not in metrics + json.dumps(status)

    server.program.kill()
    running.wait_for(r"home \(quiz2?\): (?!cannot reach)", times=2)
    down = command(running, "status")
    assert (down.returncode, "Problem: home quiz2: " in down.stdout) == (1, True)
    server.restart()
    (ann,) = server.players("ann")
    running.wait_for("joined #games", times=2)
    ann.say("#games", "!score")
    ann.hear(r"\[score\]")
    ann.say("#games", "rolling stones")
    ann.hear(r"Correct ann: Rolling Stones .*\[ann - 2\]")
    events = running.read("replay", "last")["events"]
    assert [each["cause"] for each in events if each["type"] == "match.interrupted"] == ["link"]
    assert running.stop() == 0
    assert all(json.loads(line)["message"] for line in running.output.splitlines())


def test_nickserv_a_key_bot_mode_and_voices(inspircd, bot):
    server = inspircd(services=True)
    server.make_account("quiz", PASSWORD)
    op, ann, other = server.players("op", "ann", "otherbot")
    other.send("MODE otherbot +B")
    # Only for those who are logged in.
    op.send("MODE #games +Rk sesame")
    op.expect("MODE", "sesame")
    home = server.network(nickserv={"password_env": "PASSWORD"}, keys={"#games": "sesame"})
    running = bot({"home": home}, env={"PASSWORD": PASSWORD}, voice_players=True).joined()
    op.send("MODE #games +o quiz", "WHOIS quiz")
    op.expect("335")
    other.say("#games", "!scramble")
    other.sync()
    ann.say("#games", "!challenger")
    assert "Challenger" in ann.hear("")
    assert ann.expect("MODE", "ann", sender="quiz").params[1] == "+v"
    assert "cannot join" not in running.output
    assert re.findall(r"\w+ home: .*NickServ.*", running.output) == [
        "INFO home: logged in by NickServ"
    ]
    for path in running.folder.iterdir():
        assert not path.is_file() or PASSWORD.encode() not in path.read_bytes(), path
    assert "sesame" not in running.output

    running.kill()
    op.expect("QUIT", sender="quiz")
    running = bot({"home": home}, env={"PASSWORD": PASSWORD}, voice_players=True).joined()
    op.send("MODE #games +o quiz", "PRIVMSG #games :!stop")
    assert ann.expect("MODE", "ann", sender="quiz").params[1] == "-v"
