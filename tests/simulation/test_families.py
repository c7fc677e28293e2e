"""Each model against what its source says, and against what was measured on the real program."""

import ast
from pathlib import Path

import pytest

from tests.simulation import families
from tests.simulation.families import (
    Ergo,
    Hybrid,
    InspIRCd,
    Ircu,
    NgIRCd,
    Oftc,
    Snircd,
    Solanum,
    Unreal,
)
from tests.simulation.server import Fate, Server
from tests.simulation.setups import Setup
from tests.simulation.timeline import Timeline
from tests.simulation.users import Person


class Peer:
    def __init__(self, server):
        self.server, self.lines, self.is_open = server, [], True
        self.connection = server.accept(self)

    def deliver(self, data):
        self.lines.append(data.decode().rstrip("\r\n"))

    def hang_up(self):
        self.is_open = False

    def send(self, *lines, then=0.01):
        """Returns what comes back."""
        seen = len(self.lines)
        self.server.receive(self.connection, "".join(f"{each}\r\n" for each in lines).encode())
        self.server.timeline.run(then)
        return "\n".join(self.lines[seen:])


class Bench:
    """A server with 100 people in #c, and a client that has been there long enough to be rested."""

    def __init__(self, family, is_opped=False, wanted="", **setup):
        self.timeline, self.said = Timeline(), []
        setup = Setup(family, is_opped, **setup)
        self.server = Server("test", setup, self.timeline, lambda *said: self.said.append(said[2:]))
        self.people = [Person(f"p{n}", f"user@{n}.test", channels={"#c": ""}) for n in range(100)]
        for person in self.people:
            self.server.arrive(person)
        self.peer = self.connect(wanted)
        self.peer.send("JOIN #c", then=20)
        self.send, self.client = self.peer.send, self.peer.connection.client

    def connect(self, wanted=""):
        peer = Peer(self.server)
        login = ("AUTHENTICATE PLAIN", "AUTHENTICATE x") if self.server.setup.has_login else ()
        opening = "CAP LS 302", "NICK quiz", "USER q 0 * :q", f"CAP REQ :{wanted}"
        peer.send(*opening, *login, "CAP END", "PONG :1234567", then=20)
        return peer

    def arriving(self, number, seconds, is_public=False):
        """Of so many people's lines, spread evenly."""
        fates = []
        for person in self.people[:number]:
            speak = self.server.say if is_public else self.server.tell
            fates.append(speak(person, "#c" if is_public else self.client, "a"))
            self.timeline.run(seconds / number)
        return fates.count(Fate.RELAYED)

    def notify(self, people, shape="NOTICE {} :hello"):
        return "\n".join(self.send(shape.format(each.nick), then=2) for each in people)


def test_the_models_import_nothing_of_the_bot():
    for file in Path(families.__file__).parent.glob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text()))
        imports = [each for each in nodes if isinstance(each, ast.Import | ast.ImportFrom)]
        assert not [each for each in imports if "quizlog" in ast.unparse(each)], file


@pytest.mark.parametrize(
    ("family", "at_once", "in_five_seconds"),
    [
        *((family, 5, 15) for family in (Solanum, Hybrid, Oftc)),
        *((Ergo, 5, 15), (Ircu, 5, 8), (Unreal, 10, 15), (InspIRCd, 10, 15), (NgIRCd, 3, 18)),
    ],
)
def test_short_lines_are_delayed(family, at_once, in_five_seconds):
    bench = Bench(family)
    bench.send(*["PING x"] * 20)
    assert sum("PONG" in line for line in bench.peer.lines) == at_once
    bench.timeline.run(5)
    assert sum("PONG" in line for line in bench.peer.lines) == in_five_seconds


@pytest.mark.parametrize(("family", "at_once"), [(Ircu, 3), (Unreal, 4), (InspIRCd, 4)])
def test_some_charge_by_length(family, at_once):
    bench = Bench(family)
    bench.send(*["PRIVMSG #c :" + "x" * 240] * 4)
    assert len(bench.said) == at_once


@pytest.mark.parametrize(
    ("family", "length", "most", "reason"),
    [
        (Solanum, 10, 25, "Excess Flood"),
        (Ircu, 400, 2, "Excess Flood"),
        (Hybrid, 400, 11, "Excess Flood"),
        (Unreal, 400, 21, "Excess Flood"),
        (InspIRCd, 400, 19, "RecvQ exceeded"),
    ],
)
def test_one_line_too_many_in_a_write_is_fatal(family, length, most, reason):
    line = "PRIVMSG #c :" + "x" * length
    assert "ERROR" not in Bench(family).send(*[line] * most)
    assert reason in Bench(family).send(*[line] * (most + 1))


def test_ircu_disconnects_for_long_lines_two_seconds_apart():
    bench = Bench(Ircu)
    for _ in range(10):
        bench.send("PRIVMSG #c :" + "x" * 400, then=2)
    assert not bench.peer.is_open


@pytest.mark.parametrize(
    ("family", "number", "seconds", "arriving"),
    [
        # Measured: 14 of 30, and 8 to 10 of 100.
        (Solanum, 30, 8, 12),
        (Solanum, 100, 1, 10),
        (Solanum, 100, 100, 100),
        (Oftc, 30, 8, 12),
        (Hybrid, 100, 1, 10),
        (Hybrid, 30, 8, 30),
        (Unreal, 100, 1, 30),
        *((family, 100, 1, 100) for family in (Ircu, InspIRCd, NgIRCd, Ergo)),
    ],
)
def test_a_rush_of_private_messages(family, number, seconds, arriving):
    assert Bench(family).arriving(number, seconds) == arriving


@pytest.mark.parametrize(
    ("family", "private", "public"),
    [(Solanum, 100, 100), (Hybrid, 10, 100), (Oftc, 10, 100), (Unreal, 30, 45)],
)
def test_where_voice_lifts_the_limit(family, private, public):
    bench = Bench(family, is_opped=True)
    for person in bench.people:
        bench.send(f"MODE #c +v {person.nick}", then=1)
    assert (bench.arriving(100, 0.5), bench.arriving(100, 0.5, is_public=True)) == (private, public)


def test_only_an_operator_gives_voice_and_only_to_so_many_at_once():
    five = "MODE #c +vvvvv p0 p1 p2 p3 p4"
    assert " 482 " in Bench(Solanum).send(five)
    assert Bench(Solanum, is_opped=True).send(five).endswith(" p0 p1 p2 p3")


@pytest.mark.parametrize(
    ("family", "told", "blocked_seconds"),
    [(Solanum, "Message to #c throttled", 12), (Unreal, "404 quiz #c :Channel is being", 5)],
)
def test_the_bots_own_line_is_dropped_in_a_rush(family, told, blocked_seconds):
    bench = Bench(family)
    bench.arriving(50, 0, is_public=True)
    assert told in bench.send("PRIVMSG #c :one", then=blocked_seconds - 2)
    bench.send("PRIVMSG #c :two", then=2)
    bench.send("PRIVMSG #c :three")
    assert bench.said == [("#c", "three")]


@pytest.mark.parametrize(
    ("family", "free", "told", "wait"),
    # On ircu the JOIN has taken one.
    [(Solanum, 10, 707, 60), (Ircu, 9, 439, 128), (Snircd, 19, 439, 128), (Unreal, 4, 439, 15)],
)
def test_new_targets_run_out_and_come_back_one_by_one(family, free, told, wait):
    bench = Bench(family)
    assert f" {told} quiz p{free} " in bench.notify(bench.people[: free + 1])
    assert len(bench.said) == free
    bench.timeline.run(wait - 2)
    bench.notify(bench.people[50:52])
    assert bench.said[free:] == [("p50", "hello")]


def test_ircu_stops_saying_that_targets_have_run_out():
    targets = Ircu.TARGETS()
    refusals = [targets.join_refusal("quiz", "#c", number, now=0) for number in range(16)]
    assert [bool(each.reply) for each in refusals[10:]] == [True] * 4 + [False] * 2


@pytest.mark.parametrize(
    ("family", "slots", "free"), [(Solanum, 10, 5), (Ircu, 9, 8), (Unreal, 4, 0)]
)
def test_the_last_to_have_written_may_be_answered(family, slots, free):
    def is_answered(writer):
        bench = Bench(family)
        bench.notify(bench.people[80 : 80 + slots])
        bench.arriving(9, 0)
        return bench.notify([bench.people[writer]]) == ""

    assert list(map(is_answered, range(9))) == [False] * (9 - free) + [True] * free


def test_status_lifts_the_limit_on_targets_on_solanum_and_by_cnotice_on_ircu():
    cnotice = "CNOTICE {} #c :hello"
    for family, shape in ((Solanum, "NOTICE {} :hello"), (Ircu, cnotice)):
        bench = Bench(family, is_opped=True)
        bench.notify(bench.people, shape)
        assert len(bench.said) == 100
    assert " 439 " in bench.notify(bench.people[:12])
    assert " 489 " in Bench(Ircu).notify(bench.people[:1], cnotice)


@pytest.mark.parametrize(
    ("family", "coloured", "bold"),
    [
        *((family, "x", "x") for family in (Solanum, Oftc)),
        *((family, None, "\x02x") for family in (Ircu, Unreal)),
        *((family, None, None) for family in (Snircd, Hybrid, InspIRCd)),
    ],
)
def test_colour_is_stripped_or_refused(family, coloured, bold):
    bench = Bench(family, is_opped=True, is_colourless=True)
    assert "324 quiz #c +cnt" in bench.send("MODE #c")
    for text, relayed in (("\x0304x", coloured), ("\x02x", bold)):
        bench.said.clear()
        assert (" 404 " in bench.send(f"PRIVMSG #c :{text}")) == (relayed is None)
        assert bench.said == ([("#c", relayed)] if relayed else [])


@pytest.mark.parametrize(
    ("family", "accepted", "pause"),
    [(Solanum, 5, 70), (Ircu, 3, 41), (Unreal, 3, 60), (Hybrid, 1, 2), (Ergo, 32, 600)],
)
def test_dials_are_throttled(family, accepted, pause):
    server = Server("test", Setup(family), Timeline(), None)
    peers = [Peer(server) for _ in range(accepted + 1)]
    assert [peer.is_open for peer in peers] == [True] * accepted + [False]
    assert peers[-1].lines[0].startswith("ERROR :")
    server.timeline.run(pause)
    assert Peer(server).is_open


@pytest.mark.parametrize("wanted", ["", "batch server-time"])
def test_history_is_played_on_joining(wanted):
    bench = Bench(InspIRCd, wanted=wanted, has_history=True, clock_error=3600)
    bench.server.say(bench.people[0], "#c", "!stop")
    bench.server.kick_bots("#c")
    played = bench.send("JOIN #c", "MODE #c").splitlines()
    (line,) = [each for each in played if each.endswith("PRIVMSG #c :!stop")]
    assert ("batch=" in line, "time=" in line) == (bool(wanted), bool(wanted))
    assert " 324 " in played[-1]


def test_ergo_makes_one_client_of_two_logins():
    bench = Bench(Ergo, has_login=True)
    second = bench.connect()
    assert any(line.startswith(":quiz!") and "JOIN #c" in line for line in second.lines)
    assert second.send("JOIN #c") == ""
    bench.server.tell(bench.people[0], bench.client, "!help")
    assert bench.peer.lines[-1] == second.lines[-1] == ":p0!user@0.test PRIVMSG quiz :!help"
    second.send("QUIT")
    assert bench.server.bots_in("#c") == [bench.client]
