"""What the bot learns of a server, asks of it and answers, apart from play."""

import re
import select
import socket

from tests.servers.daemons import HOST, HOST_NAME


def is_secure(asker, nick):
    asker.send(f"WHOIS {nick}")
    return asker.expect("671|318").command == "671"


def test_status_names_each_servers_profile(ngircd, inspircd, znc, bot):
    old, new = ngircd(), inspircd()
    networks = {"old": old.network(), "new": new.network(nick="direct"), "znc": znc(new).network()}
    status = bot(networks).joined().status()
    assert {link["network"]: link["profile"] for link in status["links"]} == {
        "old": "ngIRCd",
        "new": "InspIRCd",
        "znc": "InspIRCd",
    }
    assert status["advice"] == []


def test_user_modes_are_set(inspircd, bot):
    server = inspircd()
    (ann,) = server.players("ann")
    bot({"home": server.network(user_modes="+i")}).joined()
    (outsider,) = server.players("outsider", channels=())
    names = {}
    for asker in (ann, outsider):
        asker.send("NAMES #games")
        names[asker.nick] = sorted(asker.expect("353").params[-1].split())
    # +i hides the bot from those who are not in the channel.
    assert names == {"ann": ["@ann", "quiz"], "outsider": ["@ann"]}


def test_ctcp_version_and_ping_are_answered(inspircd, bot):
    server = inspircd()
    bot({"home": server.network()}).joined()
    ann, bob = server.players("ann", "bob")
    ann.say("quiz", "\x01VERSION\x01")
    assert re.fullmatch("\x01VERSION Quizlog.*\x01", ann.expect("NOTICE", sender="quiz").params[1])
    bob.say("quiz", "\x01PING 1700000000 42\x01")
    assert bob.expect("NOTICE", sender="quiz").params == ["bob", "\x01PING 1700000000 42\x01"]


def test_sts_upgrades_a_plain_link_and_holds_after_a_restart(inspircd, bot):
    server = inspircd(sts=True)
    (ann,) = server.players("ann")
    trust = {"SSL_CERT_FILE": str(server.ca_file)}
    home = server.network(host=HOST_NAME, bind=HOST)
    running = bot({"home": home}, env=trust).joined()
    assert is_secure(ann, "quiz")
    running.kill()
    ann.expect("QUIT", sender="quiz")

    # A policy covers every port of its host, so this one can stand in for the server's.
    with socket.create_server((HOST, 0)) as plain:
        bot({"home": home | {"port": plain.getsockname()[1]}}, env=trust).joined()
        assert is_secure(ann, "quiz")
        assert select.select([plain], [], [], 0)[0] == []


def test_sts_never_falls_back_to_plain_unless_it_is_turned_off(inspircd, bot):
    server = inspircd(sts=True)
    (ann,) = server.players("ann")
    home = server.network(host=HOST_NAME, bind=HOST)
    running = bot({"strict": home, "lax": home | {"nick": "lax", "sts": False}})
    running.wait_for("strict: .*certificate is not trusted", times=2)
    running.wait_for("lax: joined #games")
    assert not is_secure(ann, "lax")
    assert "strict: connected" not in running.output


def test_a_k_line_is_reported_and_not_retried_soon(inspircd, bot):
    server = inspircd()
    running = bot({"home": server.network()}).joined()
    server.admin().send("KLINE quizlog@* 1d :no bots here")
    running.wait_for("next try in")
    (wait,) = re.findall(r"next try in (.*)", running.output)
    assert seconds(wait) >= 1800
    status = running.status()
    assert not status["healthy"]
    assert re.search("banned.*no bots here", status["links"][0]["problem"])


def seconds(wait):
    number, unit = wait.split()[:2]
    return float(number) * {"s": 1, "m": 60, "h": 3600}[unit[0]]
