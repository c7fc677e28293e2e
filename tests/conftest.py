import logging

import pytest
from twisted.logger import globalLogPublisher

from tests.support.world import World


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that pick a free port for another process take turns; the rest run beside them.

    They wait on real time, as those in a browser do, so they are left to `make test-slow`.
    """
    for item in items:
        if has_port := item.path.parent.name in ("servers", "process"):
            item.add_marker(pytest.mark.xdist_group("ports"))
        if has_port or "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def swallowed_errors():
    """Fails a test in which the reactor or the bot logged an exception and went on.

    A test that provokes one asserts on this list and clears it.
    """
    errors = []

    def observe(event):
        if event.get("log_failure"):
            errors.append(event["log_failure"].getTraceback())

    class Collector(logging.Handler):
        def emit(self, record):
            if record.exc_info:
                errors.append(self.format(record))

    collector = Collector()
    globalLogPublisher.addObserver(observe)
    logging.getLogger().addHandler(collector)
    yield errors
    logging.getLogger().removeHandler(collector)
    globalLogPublisher.removeObserver(observe)
    assert not errors, "\n".join(errors)


@pytest.fixture
def world(tmp_path):
    """Makes the real host on a fake clock and network: `world(hint={...}, colours=False)`."""
    made = []

    def make(**options):
        made.append(World(tmp_path, **options))
        return made[-1]

    yield make
    for each in made:
        each.kill()
