"""Asks commands, views, the API and the web view about the log in the current folder.

Each answer is made of JSON values, so that it can be stored and compared.
"""

import csv
import dataclasses
import io
import json
import re
import shlex
import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import msgspec
from click.testing import CliRunner

from quizlog import api
from tests.released import internals, sample
from tests.servers.programs import PATIENCE_SECONDS, QUIZLOG, Program

# A match's handle on its log, which docs/reference/stability.md leaves out.
INTERNAL_FIELD = "reader"


class _FixedClock(datetime):
    @classmethod
    def now(cls, tz=None):
        return sample.NOW.astimezone(tz)


def invoke(line):
    with patch(internals.COMMAND_LINE_CLOCK, _FixedClock):
        return CliRunner().invoke(internals.COMMAND_LINE, shlex.split(line), catch_exceptions=False)


def command(line):
    """The exit status, and the output unless it is meant for people."""
    result = invoke(line)
    # A crash exits with 1 too, and must not pass for a refusal.
    assert "a fault in Quizlog" not in result.stderr, f"{line}: {result.stderr}"
    answer = {"status": result.exit_code}
    if not result.stdout:
        return answer | {"printed": None}
    if line.startswith(("events", "questions convert")):
        return answer | {"printed": list(map(json.loads, result.stdout.splitlines()))}
    if "--json" in line:
        return answer | {"printed": json.loads(result.stdout)}
    if "--csv" in line:
        columns, *rows = csv.reader(io.StringIO(result.stdout))
        return answer | {"printed": {"columns": columns, "rows": rows}}
    return answer


def view(name, path="quizlog.db"):
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as log:
        found = log.execute(f"SELECT * FROM {name}")
        columns = [each[0] for each in found.description]
        # A view promises no order.
        rows = sorted(map(list, found), key=lambda row: list(map(json.dumps, row)))
    return {"columns": columns, "rows": rows}


def call(expression):
    """What a method of `History` returns or raises. It is written as in `top('hint')`."""
    names = {"History": api.History, "datetime": datetime, "UTC": UTC}
    try:
        if expression.startswith("History("):
            return {"returns": eval(expression, names).close()}
        with api.History("quizlog.db") as history:
            return {"returns": _plain(eval(f"history.{expression}", names | {"history": history}))}
    except (api.NotFound, api.BadCursor, api.LogError) as error:
        return {"raises": {kind.__name__: True for kind in _exported_bases(error)}}


def _exported_bases(error):
    return [kind for kind in type(error).__mro__ if kind.__name__ in api.__all__]


def field_names(kind):
    """Of a record class; empty for any other."""
    if dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind)]
    else:
        names = kind.__struct_fields__ if issubclass(kind, msgspec.Struct) else ()
    return [name for name in getattr(kind, "_fields", names) if name != INTERNAL_FIELD]


def _plain(value):
    if names := field_names(type(value)):
        return {name: _plain(getattr(value, name)) for name in names}
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if value is None or isinstance(value, str | int | float):
        return value
    return list(map(_plain, value))


@contextmanager
def web_view(*flags):
    """Runs `quizlog web`, and gives a function from a request such as `GET /` to its answer."""
    with TemporaryDirectory() as folder:
        config = str(Path("quizlog.toml").resolve())
        arguments = ["web", "--port", "0", "-c", config, *flags]
        program = Program([*QUIZLOG, *arguments], Path(folder, "web.out"))
        try:
            program.wait_for("Ctrl-C stops")
            port = int(re.search(r"127\.0\.0\.1:(\d+)", program.output)[1])
            yield lambda request: http(port, request)
        finally:
            program.kill()


def http(port, request):
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request(*request.split())
        response = connection.getresponse()
        answer = {"status": response.status, "type": response.getheader("Content-Type")}
        body = response.read()
    if answer["type"].startswith("application/json"):
        return answer | {"body": json.loads(body)}
    return answer | {"body": body.decode()} if answer["type"].startswith("text/plain") else answer
