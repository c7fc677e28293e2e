import pytest
from click.testing import CliRunner

from quizlog.cli.main import main


@pytest.fixture
def quizlog(tmp_path, monkeypatch):
    """Runs a command in the test's folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(command, status=0):
        result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
