import json

from quizlog.cli import output


def test_no_cell_becomes_a_formula(capsys):
    output.print_csv(["a"], [["=1+1"], [" @x"], [["-a", "b"]], [-1], ['say "a,b"']])
    lines = capsys.readouterr().out.splitlines()
    assert lines == ["a", "'=1+1", "' @x", "'-a b", "-1", '"say ""a,b"""']


def test_no_text_drives_the_terminal(capsys):
    output.print_table(["Name", "N"], [["\x1b[2J\n", "1"]])
    assert capsys.readouterr().out == "Name       N\n\\x1b[2J\\n  1\n"


def test_a_streamed_list_is_json_even_when_empty(capsys):
    for values in ([], [1], [{"a": "é"}, 2]):
        output.print_json_list(iter(values))
        assert json.loads(capsys.readouterr().out) == values


def test_columns_line_up_after_wide_letters_and_combining_marks(capsys):
    output.print_table(["Name", "N"], [["山田太", "1"], ["Jo\u0308rg", "2"]])
    assert capsys.readouterr().out == "Name    N\n山田太  1\nJo\u0308rg    2\n"
