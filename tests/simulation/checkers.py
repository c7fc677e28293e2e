"""Watches one run from outside: the bot's lines as they leave it, and the log as it grows."""

import json
import re
import sqlite3
from collections import Counter
from weakref import WeakKeyDictionary

from tests.simulation import claims, fairness, insides, traces
from tests.simulation.chronicle import Chronicle
from tests.simulation.games import GAMES
from tests.simulation.linked import Linked
from tests.simulation.losses import Losses
from tests.simulation.pacing import Pacing
from tests.simulation.repeats import Repeats
from tests.simulation.results import Results
from tests.simulation.seating import Seating
from tests.simulation.syntax import words_of
from tests.simulation.timeline import Violation, require

LONGEST_QUEUE = 40
_UNPACED = {"CAP", "USER", "AUTHENTICATE", "QUIT"}
_CTCP_REPLY = re.compile(rb"(C?NOTICE [^:]+:)\x01((?:VERSION|PING)[^\x01]*)\x01")

_CHANGED_SINCE = """
    SELECT 1 FROM events WHERE seq > ?1 AND (type GLOB 'ruling.*' OR type = 'attempt'
        AND match IN (SELECT match FROM events WHERE type = 'match.ended' AND seq <= ?1))"""
_CLOSINGS = """
    SELECT match, json_extract(data, '$.season') FROM events WHERE type = 'season.closed'"""
# Not if the clock was put back into a closed season, or the bot had no time to see a ruling.
_BEST_OF_SEASONS = """
    SELECT network, channel, season, game, score, coalesce((
        SELECT sum(points) FROM points JOIN matches m ON m.id = match
            JOIN players p ON p.id = player
        WHERE (m.network, m.channel, m.game) = (c.network, c.channel, c.game)
            AND at >= since AND at < before
        GROUP BY coalesce(same_as, p.id) HAVING sum(points) > 0 ORDER BY 1 DESC), 0)
    FROM champions c JOIN seasons USING (network, channel, season)
    WHERE game IN ('hint', 'trivia') AND NOT EXISTS (
        SELECT 1 FROM events WHERE seq > closed_seq AND (at < before OR type GLOB 'ruling.*'
            AND at > (SELECT max(at) - 30000 FROM events)))"""


class Checkers:
    def __init__(self, run):
        self.chronicle = Chronicle(run.people)
        self._run = run
        self._log = sqlite3.connect(run.config.database, isolation_level=None)
        # For each connection, its allowance of lines and when that was worked out.
        self._allowances = WeakKeyDictionary()
        self.losses, self._repeats = Losses(run.timeline), Repeats(run)
        self._seating = Seating(run, self.chronicle)
        self._linked = Linked(run, self.chronicle)
        self.results = Results(run)
        for server in run.servers.values():
            server.watchers += [Pacing(), self.losses, self._repeats, self.results]

    def close(self):
        self._log.close()

    def written(self, wire, data):
        require(data.endswith(b"\r\n"), "lines", f"half a line: {data!r}")
        for raw in data.split(b"\r\n")[:-1]:
            command, *words = words_of(raw)
            self._run.trace(wire.server.name, "bot:", raw.decode())
            if command in ("CPRIVMSG", "CNOTICE"):
                command, channel = command[1:], words.pop(1)
                raw = raw[1:].replace(f" {channel}".encode(), b"", 1)
            relayed = len(f":{wire.connection.client.source} \r\n") + len(raw)
            require(relayed <= 512, "lines", f"{relayed} bytes as relayed: {raw!r}")
            bare = b"".join(reply.groups()) if (reply := _CTCP_REPLY.fullmatch(raw)) else raw
            require(not {*bare} & {*b"\0\1\r\n"}, "lines", f"a control character in {raw!r}")
            if wire.server.setup.flood and command not in _UNPACED and wire.connection.welcomed:
                self._pace(wire)
            if command in ("PRIVMSG", "NOTICE"):
                self.losses.written(words[-1])
                self.results.written(wire.server.name, *words)
                self._linked.written(wire.server.name, *words)
                claims.check_line(self.chronicle, wire.server.name, *words, self._run.timeline.now)

    def committed(self):
        run = self._run
        for match, event in self.chronicle.read(self._log, run.timeline.now):
            run.trace("log", match.id if match else "ledger", event)
            if match is None:
                continue
            self._repeats.noted(match, event)
            self.losses.noted(match, event)
            self._seating.noted(match, event)
            self.results.noted(match, event)
            fairness.check_waits(match)
            GAMES[match.game].note(match, event)
            self._linked.noted(match, event)
            if event["type"] == "points.won" or event.get("outcome") == "solved":
                fairness.check_race(match.rounds[-1], run.crowds[match.place])
            if event["type"] == "round.closed" and not match.teams:
                fairness.check_close(
                    match, event, run.crowds[match.place], run.splits, self.chronicle
                )
            elif event["type"] == "attempt":
                self._check_not_banned(match, event["player"])
            elif event["type"] == "match.started":
                self._check_alone(match)
            elif event["type"] == "match.ended" and event["status"] == "abandoned":
                is_due = run.may_abandon and event["reason"] == "interrupted for too long"
                is_due |= match.place in run.unconfigured and "configured" in event["reason"]
                require(is_due, "progress", f"{match.id} was abandoned: {event['reason']}")

    def _check_alone(self, match):
        for place in match.places:
            running = (each for each in self.chronicle.played[place] if not each.ended)
            others = [each.id for each in running if place not in each.withdrawn]
            require(others == [match.id], "recovery", f"{others} run in one channel")

    def _check_not_banned(self, match, player):
        """A jump of the clock may end a ban that has a duration."""
        bans = (
            ban for each in match.addresses[player] if each for ban in self.chronicle.bans_on(each)
        )
        held = [ban for ban in bans if not ban.get("seconds")]
        require(not held, "bans", f"{player} plays in {match.id} in spite of {held}")

    def logged(self, record):
        self._run.trace("operator", record.levelname, record.getMessage())
        require(not record.exc_info, "exceptions", record.exc_text)
        claims.check_secrets(self.chronicle, record.getMessage())

    def answered(self, command, arguments, outcome):
        self._run.trace("answer", command, repr(outcome))
        if isinstance(outcome, Exception):
            require(isinstance(outcome, insides.REFUSALS), "exceptions", repr(outcome))
        elif command == "rule":
            require(outcome["id"] in self.chronicle.rulings, "committed", f"no {outcome} is stored")
        elif command == "forget":
            self._inspect_erasure(arguments["players"])

    def started(self, bot):
        networks = self._run.document["networks"]
        running = {
            match.id
            for match in self.chronicle.running()
            if match.place[1] in networks[match.place[0]]["channels"]
        }
        require(bot.in_play() == running, "recovery", f"{bot.in_play()} came back of {running}")

    def inspect_states(self, bot):
        for match_id, live, recovered in bot.states():
            # Not with `require`, since wording two states takes long.
            if live != recovered:
                raise Violation("recovery", f"{match_id} is {live}, but loads as {recovered}")

    def inspect_queues(self, bot):
        longest = bot.longest_queue()
        require(longest <= LONGEST_QUEUE, "queues", f"a queue holds {longest} items")

    def inspect_replay(self, bot):
        live = [match.live_round for match in self.chronicle.running() if match.live_round]
        if not live:
            return
        live = self._run.random.choice(live)
        shown, lines = bot.replay(live.match.id)
        for event in shown["events"]:
            if event["round"] == live.number:
                told = [event.get(key) for key in ("verdict", "pick", "otherwise", "answer")]
                # In a report or a ruling it is the question's key, which names it in the bank.
                asked = event.get("question")
                told += [asked.get("answers") or None if isinstance(asked, dict) else asked]
                told += [event.get("text") if event.get("private") else None]
                require(told == [None] * 6, "secrets", f"a replay of a live round has {event}")
        # What was typed in the channel is no secret.
        attempts = (event for event in shown["events"] if event["type"] == "attempt")
        typed = {event.get("text") for event in attempts if not event.get("private")}
        for answer in claims.OPEN_ANSWER.findall(json.dumps([shown, lines])):
            if answer not in typed:
                claims.check_secrets(self.chronicle, answer)

    def inspect_log(self):
        """Once the bot is gone."""
        hashes = [hash_ for (hash_,) in self._log.execute("SELECT hash FROM events ORDER BY seq")]
        require(hashes == self.chronicle.hashes, "committed", "stored events have changed")
        live = self._tables()
        run, path = self._run, self._run.config.database
        self._inspect_books()
        traces.inspect(self._log, self.chronicle, path)
        self._inspect_imports()
        if run.random.random() < 0.2:
            faults = insides.faults_in_chains(path)
            require(not faults, "projections", f"verify finds {faults}")
        with insides.projected(path) as scratch:
            insides.without_a_bot(path, "adopt", scratch, run.utc, run.random)
        self._inspect_seasons()
        rebuilt_tables = self._tables()
        # A bot that was killed may not have stored all ratings, nor have seen what changed them.
        ((_, _, checked, rated),) = live.pop("rating_progress") or [(1, 1, 0, 0)]
        is_checked = not self._log.execute(_CHANGED_SINCE, [checked]).fetchone()
        for tables in (live, rebuilt_tables):
            tables["ratings"] = {r for r in tables["ratings"] if is_checked and r[2] <= rated}
        del rebuilt_tables["rating_progress"]
        for table, rebuilt in rebuilt_tables.items():
            differing = rebuilt ^ live[table]
            require(not differing, "projections", f"a rebuild changes {table}: {differing}")

    def _inspect_seasons(self):
        """Each is closed once, and but for a ruling its champions are those with most points."""
        closings = self._log.execute(_CLOSINGS).fetchall()
        require(len(closings) == len(set(closings)), "seasons", f"closed twice: {closings}")
        for *season, kept, most in self._log.execute(_BEST_OF_SEASONS):
            require(kept == most, "seasons", f"{season} is won with {kept}, and not {most}")

    def _inspect_books(self):
        """The tables that standings are read from have every point, and nothing of the erased."""
        booked = "SELECT match, player, sum(points) FROM points GROUP BY 1, 2 HAVING sum(points)"
        won = {
            (match.id, player, points)
            for match in self.chronicle.matches.values()
            for player, points in match.points.items()
            if points
        }
        differing = won ^ set(self._log.execute(booked))
        require(not differing, "projections", f"events and points differ in {differing}")
        due = self.chronicle.imported.copy()
        for _, player, points in won:
            due[player] += points
        summed = Counter(
            dict(self._log.execute("SELECT player, sum(points) FROM totals GROUP BY 1"))
        )
        require(summed == due, "projections", f"the totals are {summed}, and not {due}")
        self._inspect_erasure(self.chronicle.forgotten)

    def _inspect_imports(self):
        """All of a stored ruling's scores are booked, and none of one that was cut short."""
        rulings, booked = self.chronicle.rulings, self.chronicle.booked_by
        due = Counter({key: r["points"] for key, r in rulings.items() if r["kind"] == "import"})
        due.update({key: -due[r["undoes"]] for key, r in rulings.items() if r.get("undoes")})
        require(booked == due, "imports", f"{booked} is booked, and not {due}")

    def _inspect_erasure(self, players):
        kept = self._log.execute(
            "SELECT subject, personal FROM events WHERE personal IS NOT NULL"
            " UNION SELECT id, name FROM players WHERE coalesce(name, identity) IS NOT NULL"
        )
        kept = [row for row in kept if row[0] in players]
        require(not kept, "erasure", f"the log still has {kept}")
        asked = {answer for (_, answer), rounds in self.chronicle.answered_by.items() if rounds}
        theirs = {each for each, author in self.chronicle.submitted.items() if author in players}
        if unasked := theirs - asked:
            stored = str(self._tables())
            kept = [answer for answer in unasked if answer in stored]
            require(not kept, "erasure", f"the log still has the submitted answers {kept}")

    def _tables(self):
        names = self._log.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: set(self._log.execute(f"SELECT * FROM {name}")) for (name,) in names}

    def _pace(self, wire):
        flood, now = wire.server.setup.flood, self._run.timeline.now
        left, then = self._allowances.get(wire, (flood["burst"], now))
        left = min(flood["burst"], left + (now - then) * flood["per_second"]) - 1
        require(left > -0.001, "pace", f"too many lines for {flood} on {wire.server.name}")
        self._allowances[wire] = left, now
