from contextlib import ExitStack

import pytest

from tests.servers.daemons import Inspircd, Ngircd, Znc
from tests.servers.programs import Bot


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def ngircd(tmp_path_factory, cleanup):
    """Starts a fresh server: `ngircd(stock=True)`."""
    return lambda **options: Ngircd(tmp_path_factory.mktemp("ngircd"), cleanup, **options)


@pytest.fixture
def inspircd(tmp_path_factory, cleanup):
    """Starts a fresh server: `inspircd(stock=True, fakelag=False, services=True)`."""
    return lambda **options: Inspircd(tmp_path_factory.mktemp("inspircd"), cleanup, **options)


@pytest.fixture
def znc(tmp_path_factory, cleanup):
    """Starts a fresh bouncer: `znc(inspircd())`."""
    return lambda server: Znc(tmp_path_factory.mktemp("znc"), cleanup, server)


@pytest.fixture
def bot(tmp_path, cleanup):
    """Starts the real bot: `bot({"home": server.network()}, hint={...}).joined()`.

    With URLs for `arguments` it has no config. A traceback in its output fails the test.
    """
    started = []

    def start(networks=None, arguments=(), env=None, banks=None, links=None, **defaults):
        defaults["hint"] = {"bonus_chance": 0, **defaults.get("hint", {})}
        document = networks and {"networks": networks, "defaults": defaults, "banks": banks or {}}
        document = document and document | {"links": links or {}}
        started.append(Bot(tmp_path, document, arguments, env))
        cleanup.callback(started[-1].kill)
        return started[-1]

    yield start
    for each in started:
        assert "Traceback" not in each.output, each.output
