"""The comparison lets things be added, and nothing else."""

import pytest

from tests.released.comparing import differences

TABLE = {"columns": ["a", "b"], "rows": [[1, 2]]}


def test_keys_and_last_columns_may_be_added():
    wider = {"columns": ["a", "b", "c"], "rows": [[1, 2, 3]]}
    assert differences([{"a": 1}, TABLE], [{"a": 1, "b": 2}, wider]) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"a": None}, {}),
        ({"a": [{"b": 1}]}, {"a": [{"b": 2}]}),
        ({"a": {}}, {"a": None}),
        ([1], [1, 2]),
        ([1, 2], [2, 1]),
        (1, True),
        (1, 1.0),
        (TABLE, {"columns": ["a"], "rows": [[1]]}),
        (TABLE, {"columns": ["c", "a", "b"], "rows": [[3, 1, 2]]}),
        (TABLE, {"columns": ["a", "b"], "rows": [[1, 2], [1, 2]]}),
    ],
)
def test_any_other_change_is_found(old, new):
    assert differences(old, new)
