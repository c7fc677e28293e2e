"""Users at their worst, with the servers' stock limits and the bot's default pace."""

import re

CTCP_ANSWER = re.compile(r"\x01(VERSION Quizlog [\d.]+|PING 1)\x01")


def test_no_line_drops_the_link_or_makes_the_bot_flood(ngircd, inspircd, bot):
    # ngIRCd disconnects for a line that is too long, and this InspIRCd for a flood.
    servers = {"old": ngircd(stock=True), "new": inspircd(stock=True, fakelag=False)}
    running = bot({name: server.network() for name, server in servers.items()})
    nicks = ["host", "ann", *(f"pest{number}" for number in range(6))]
    tables = [server.players(*nicks) for server in servers.values()]
    running.joined()
    for host, _, *pests in tables:
        for pest in pests:
            pest.send(
                "PRIVMSG quiz :\x01VERSION\x01",
                "PRIVMSG #games :\x01PING 1\x01",
                b"PRIVMSG #games :\xff\xfe\xc3 \x03\x02",
                "PRIVMSG #games :!help",
                "PRIVMSG quiz :" + "x" * 400,
            )
        host.send(b"PRIVMSG quiz :!hint #games Caf\xe9 cr\xe8me : \x01Drink " + b"\xe9" * 380)
    for _, ann, *_ in tables:
        ann.hear("Drink")
        ann.hear("^… é+$")
    for _, ann, *_ in tables:
        ann.send(b"PRIVMSG #games :caf\xe9 cr\xe8me")
    for _, ann, *pests in tables:
        ann.hear("Correct ann: Café crème")
        lines = (line for player in (ann, *pests) for line in player.heard())
        said = "\n".join(line for line in lines if not CTCP_ANSWER.fullmatch(line))
        assert "\x01" not in said
        assert "\ufffd" not in said
    assert running.output.count("connected as") == 2
    assert "ERROR" not in running.output
