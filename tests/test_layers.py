"""Rules of the layout that import-linter cannot hold."""

import ast
import re
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "bot" / "quizlog"


def files_with(found_in):
    sources = {path: ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}
    found = (path for path, tree in sources.items() if any(map(found_in, ast.walk(tree))))
    return {path.relative_to(PACKAGE).as_posix() for path in found}


def test_sql_stands_only_in_the_layers_of_the_log_and_its_history():
    def is_sql(node):
        text = node.value if isinstance(node, ast.Constant) else None
        return isinstance(text, str) and re.search(r"\b(SELECT|INSERT|UPDATE|WHERE) ", text)

    # That one reads another program's database.
    files = files_with(is_sql) - {"cli/score_files/triviatime.py"}
    assert {path.split("/")[0] for path in files} == {"eventlog", "examples", "history"}


def test_only_the_store_turns_events_into_entries():
    def makes_an_entry(node):
        return isinstance(node, ast.Call) and ast.unparse(node.func).endswith("to_entry")

    assert files_with(makes_an_entry) == {"eventlog/store.py"}
