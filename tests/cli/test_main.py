import pytest


@pytest.mark.parametrize(
    ("group", "command"), [("", "import-scores"), ("rule", "undo"), ("questions", "stats")]
)
def test_help_lists_the_commands_with_no_summary_cut_short(quizlog, group, command):
    listed = quizlog(f"{group} --help").stdout.partition("Commands:\n")[2].splitlines()
    assert command in [line.split()[0] for line in listed]
    assert [line for line in listed if line.endswith("...")] == []


def test_an_unknown_command_is_wrong_usage(quizlog):
    assert "No such command 'matchs'" in quizlog("matchs", status=2).stderr
