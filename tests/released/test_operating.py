"""Operators get the metrics and JSON keys that they got from version 0.1.0."""

import pytest

from tests.released import operating, sample
from tests.released.comparing import differences, expected


@pytest.mark.xdist_group("ports")
def test_metrics_status_check_and_reload(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert differences(expected("running-bot"), operating.running_bot()) == []


def test_commands_that_write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sample.copy_to(tmp_path)
    assert differences(expected("writing-commands"), operating.writing_commands()) == []
