import pytest

from quizlog_config.document import parse


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("a = {b=TRUE,\xa0c\xa0=\xa0False}", {"b": True, "c": False}),
        ("# it's\n[a.True]\n\xa0 False = True # \"", {"True": {"False": True}}),
        ('a = "\\" = True\xa0"', '" = True\xa0'),
        ("a = ['\\',\xa0'= True']", ["\\", "= True"]),
        ('a = """\n"b" = True\xa0""""\xa0', '"b" = True\xa0"'),
        ("a = '''it's\nb = True'''\xa0", "it's\nb = True"),
    ],
)
def test_capitals_and_no_break_spaces_are_mended_but_not_in_text_or_keys(written, meant):
    assert parse(written) == {"a": meant}
