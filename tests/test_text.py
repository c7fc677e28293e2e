import pytest

from quizlog.text import without_case_or_accents


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("Ann[Away]", "ann[away]"),
        ("JÖRG", "jorg"),
        ("Jo\u0308rg", "jorg"),
        ("Straße", "strasse"),
        ("İＡς", "iaσ"),
        ("Łódź", "łodz"),
    ],
)
def test_names_fold_as_existing_logs_store_them(name, stored):
    assert without_case_or_accents(name) == stored
