"""Notes the metrics and JSON keys of a running bot, and of the commands that change a log.

Their values hold paths, random ids and the time of day, so only names and types are kept.
"""

import socket
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

from prometheus_client.parser import text_string_to_metric_families

from tests.released import outputs
from tests.servers.programs import Bot, wait_until

_RULINGS = (
    "award ze72vqxd --round 2 --player Robert",
    "adjust wmc19bfy --player ann --points 1",
    "dismiss nwjsn4j4 --round 1",
    "accept ze72vqxd --round 1 --answer Other",
    "retire ze72vqxd --round 3",
    "void ze72vqxd --round 1",
    "merge gus ann --network home",
)
_IMPORT = "import-scores scores.csv --game hint --network home --channel #games"
_WRITING = (
    *(f"rule {each} --reason why --by ada" for each in _RULINGS),
    f"{_IMPORT} --dry-run",
    f"{_IMPORT} --reason why --by ada",
    "forget eve --network away --yes",
    "rebuild",
    "backup copy.db",
    # No bot is running.
    "status",
)


class _Server(StreamRequestHandler):
    """Lets the bot in, and has a player start a match."""

    def handle(self):
        with suppress(ConnectionError):
            for line in self.rfile:
                for answer in self._answers(line.decode().split()):
                    self.wfile.write(f"{answer}\r\n".encode())

    def _answers(self, words):
        match words:
            case "USER", *_:
                yield ":server 001 quiz :Welcome"
                yield ":server 422 quiz :No MOTD"
            case "PING", token:
                yield f":server PONG server {token}"
            case "JOIN", channel:
                yield f":quiz!quiz@bot.test JOIN {channel}"
                yield f":server 353 quiz = {channel} :quiz ann"
                yield f":server 366 quiz {channel} :End"
            case "MODE", channel:
                yield f":server 324 quiz {channel} +n"
            case "WHO", channel, *_:
                yield f":server 315 quiz {channel} :End"
                yield f":ann!ann@ann.test PRIVMSG {channel} :!scramble"


@contextmanager
def _irc_server():
    with ThreadingTCPServer(("127.0.0.1", 0), _Server) as server:
        Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def running_bot():
    """Needs the current folder to be empty."""
    with _irc_server() as port:
        with socket.create_server(("127.0.0.1", 0)) as free:
            metrics_port = free.getsockname()[1]
        network = {"host": "127.0.0.1", "port": port, "tls": False, "channels": ["#games"]}
        network["flood"] = {"burst": 100, "per_second": 100}
        bot = Bot(Path.cwd(), {"metrics_port": metrics_port, "networks": {"home": network}})
        try:
            bot.joined()
            wait_until(_has_match_and_lag, lambda: bot.output)
            found = _metrics(outputs.http(metrics_port, "GET /metrics")["body"])
            return found | {line: _keys_of(line) for line in ("check", "status", "reload")}
        finally:
            bot.kill()


def writing_commands():
    """Needs a copy of the sample log in the current folder."""
    Path("scores.csv").write_text("name,points\nann,3\nlee,2\n")
    found = {line: _keys_of(line) for line in _WRITING}
    rulings = outputs.command("rulings --json")["printed"]
    merge = next(each["id"] for each in rulings if each["kind"] == "merge")
    return found | {"rule undo": _keys_of(f"rule undo {merge} --by ada")}


def _has_match_and_lag():
    """A metric shows its labels only once it has a value."""
    status = outputs.command("status --json")["printed"]
    return status.get("matches") and status["links"][0]["lag_seconds"] is not None


def _metrics(page):
    # The rest are the library's own, and differ between systems.
    return {
        sample.name: {"type": family.type, "labels": sorted(sample.labels)}
        for family in text_string_to_metric_families(page)
        for sample in family.samples
        if sample.name.startswith("quizlog_")
    }


def _keys_of(line):
    answer = outputs.command(f"{line} --json")
    return answer | {"printed": _types(answer["printed"])}


def _types(value):
    if isinstance(value, dict):
        return {key: _types(each) for key, each in value.items()}
    if isinstance(value, list):
        return {"list": _types(value[0])} if value and isinstance(value[0], dict) else {"list": {}}
    return "number" if type(value) in (int, float) else type(value).__name__
