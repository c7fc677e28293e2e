import pytest

from tests.simulation.run import scratch_folder


@pytest.fixture(scope="module")
def folder():
    with scratch_folder() as scratch:
        yield scratch
