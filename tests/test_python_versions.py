"""What the oldest supported Python gets wrong, which a run on a newer one would not show."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[0-9,]+\})\+")


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, as in Debian 12, `(?:ab)*+` can match wrongly. Write `(?>(?:ab)*)`."""
    found = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for folder in ("bot", "config", "storage")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and POSSESSIVE_GROUP.search(str(node.value))
    ]
    assert found == []
