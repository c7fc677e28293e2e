import pytest

from tests.support.mending import mending_world


@pytest.fixture
def mending(world, tmp_path):
    yield from mending_world(world, tmp_path)
