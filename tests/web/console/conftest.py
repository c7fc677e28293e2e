import pytest

from tests.support.books import faults
from tests.web.console.staffed import Staffed


@pytest.fixture
def staffed(world, tmp_path):
    """Makes a `Staffed`, and afterwards checks that its log verifies."""
    yield lambda **options: Staffed(world, tmp_path, **options)
    assert faults(tmp_path / "quizlog.db") == []
