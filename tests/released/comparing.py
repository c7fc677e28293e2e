"""Compares what version 0.1.0 gave with what today's code gives, which may be more."""

import json
from pathlib import Path

EXPECTED = Path(__file__).with_name("expected")
MISSING = "<missing>"


def expected(name):
    return json.loads((EXPECTED / f"{name}.json").read_text("utf-8"))


def differences(old, new, *path):
    """Each `(path, old, new)`. An object may gain keys, and a table columns at its end."""
    if isinstance(old, dict) and isinstance(new, dict):
        if old.keys() == {"columns", "rows"} == new.keys():
            new = _first_columns(new, len(old["columns"]))
        pairs = [(key, value, new.get(key, MISSING)) for key, value in old.items()]
    elif isinstance(old, list) and isinstance(new, list):
        if path[-1:] == ("required",) and set(new) < set(old):
            # What was required may become optional.
            return []
        if len(old) != len(new):
            return [(path, f"{len(old)} items", f"{len(new)} items")]
        pairs = zip(range(len(old)), old, new, strict=True)
    else:
        # Python takes True, 1 and 1.0 for equal. A script in another language may not.
        return [] if (type(old), old) == (type(new), new) else [(path, old, new)]
    return [found for key, was, now in pairs for found in differences(was, now, *path, key)]


def changes(name, observe):
    """The differences in an expected file whose keys say what to observe."""
    old = expected(name)
    return differences(old, as_json({case: observe(case) for case in old}))


def as_json(value):
    return json.loads(json.dumps(value))


def _first_columns(table, width):
    return {"columns": table["columns"][:width], "rows": [row[:width] for row in table["rows"]]}
