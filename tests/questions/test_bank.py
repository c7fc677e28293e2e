from collections import Counter

import pytest

from quizlog.questions.bank import BankError, Library
from quizlog.questions.filters import QuestionFilter
from quizlog.questions.formats.reading import QuestionFile
from quizlog.questions.model import LEVELS, Question, question_key
from quizlog_config.values import Source


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    return write_file


def bank_of(*paths, library=None):
    return (library or Library()).bank(tuple(Source(path=str(path)) for path in paths))


def graded(levels):
    """Each question's text starts with the level in its file, or 0 for none."""
    return "".join(
        f"{level} question {n}?#w#x#y#z#A{f'#{level}' if level else ''}\n"
        for n, level in enumerate(levels)
    )


def stated_by_level(bank):
    pools = [bank.pool(QuestionFilter(choices=4, level=level)) for level in LEVELS]
    return ["".join(sorted(question.text[0] for question in pool)) for pool in pools]


def test_the_recipe_of_keys_does_not_change():
    assert question_key(Question("Capital of Peru?", ("Lima", "other"))) == 4448699639561767779


def test_a_pool_holds_distinct_questions_in_the_order_of_their_keys(write):
    one = write("one", "".join(f"Number {n}?#{n}\n" for n in range(20)) + "broken\n")
    bank = bank_of(one, write("two", "NUMBER 3?*3\nSuits?*x\nKAOS: Suits*hearts*clubs\n"))
    pool = bank.pool(QuestionFilter())
    assert (len(bank), len(pool)) == (23, 21)
    assert list(pool.keys) == sorted(pool.keys) == [question_key(pool[i]) for i in range(21)]
    assert bank.pool(QuestionFilter()) is pool
    assert [str(problem) for problem in bank.problems] == [
        f"{one}:21: skipped: no # between question and answer"
    ]


def test_a_repeat_with_choices_serves_where_the_first_cannot(write):
    bank = bank_of(write("bank", "Even?#2\nEven?#1#2#3#B\n"))
    assert (len(bank.pool(QuestionFilter())), len(bank.pool(QuestionFilter(choices=3)))) == (1, 1)


@pytest.mark.parametrize(
    ("stated", "played"),
    [
        ("1112345", ["111", "2", "3", "4", "5"]),
        ("1112222333", ["11", "12", "22", "23", "33"]),
        ("00000", ["0"] * 5),
        ("1234500000", ["01", "02", "03", "04", "05"]),
        ("24000", ["2", "0", "0", "0", "4"]),
    ],
)
def test_levels_are_spread(write, stated, played):
    assert stated_by_level(bank_of(write("bank", graded(map(int, stated))))) == played


def test_a_question_has_one_level_whatever_the_order_of_the_file(write):
    lines = graded([0] * 23).splitlines(keepends=True)
    banks = bank_of(write("one", "".join(lines))), bank_of(write("two", "".join(lines[::-1] * 2)))
    one, two = (
        [q for level in LEVELS for q in bank.pool(QuestionFilter(4, level))] for bank in banks
    )
    assert one == two
    assert len({question.text for question in one}) == len(one) == 23
    assert set(Counter(question.level for question in one).values()) == {4, 5}


def test_a_file_is_read_once(write, tmp_path, monkeypatch):
    opened = []
    records = QuestionFile.records
    monkeypatch.setattr(QuestionFile, "records", lambda file: opened.append(file) or records(file))
    library, path = Library(), write("one", "One?#1")
    assert bank_of(path, library=library) is bank_of(path, library=library)
    assert len(bank_of(path, tmp_path, tmp_path / "o*", library=library)) == 1
    assert len(opened) == 1


def test_an_old_bots_folder(write, tmp_path):
    for name in ("README.txt", "LICENSE", "quiz.tcl", "history~", ".hidden", ".git/config"):
        write(name, "Not for us, though it has a # in it")
    write("empty", "")
    write("history", "One?#1")
    write("more/kaos.db", "Two?*2")
    (tmp_path / "more/loop").symlink_to(tmp_path)
    assert len(bank_of(tmp_path)) == len(bank_of(tmp_path / "*")) == 2


def test_a_refused_file_in_a_folder_is_reported_first_and_the_rest_loads(write, tmp_path):
    write("history", "One?#1\nbroken\n")
    scores = write("scores", "ada|120\n")
    bank = bank_of(tmp_path)
    assert (len(bank), len(bank.problems)) == (1, 2)
    assert str(bank.problems[0]).startswith(f"{scores}: skipped: looks like a list of scores")
    with pytest.raises(BankError, match="a list of scores"):
        bank_of(tmp_path, scores)


def test_a_source_may_name_its_format(write):
    source = Source(path=str(write("lists", "Suits*hearts*clubs")), format="kaos")
    bank = Library().bank((source,))
    assert (len(bank), len(bank.pool(QuestionFilter()))) == (1, 0)


def test_the_starter_bank_is_a_source():
    assert len(bank_of("starter:en").pool(QuestionFilter(choices=4, level=1))) > 0


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("{}/missing", "missing: no such file or folder"),
        ("{}/*.csv", r"\*.csv: no file matches"),
        ("{}/docs", "docs: holds no question files"),
        ("{}/bot/sc*", "scores: is of no known format"),
        ("{}/docs/README", "README: is of no known format"),
        ("starter:xx", "no such starter bank"),
    ],
)
def test_errors_name_the_file_and_the_cause(write, tmp_path, source, message):
    write("docs/README", "Hello")
    write("bot/questions", "One?#1")
    write("bot/scores", "ada 3")
    with pytest.raises(BankError, match=message):
        bank_of(source.format(tmp_path))


def test_each_source_reads_a_file_in_its_own_encoding(tmp_path):
    (path := tmp_path / "old").write_bytes("Miasto włókniarzy?*Łódź\n".encode("cp1250"))
    bank = Library().bank((Source(str(path), encoding="cp1250"), Source(str(path))))
    assert [bank[0].answers, bank[1].answers] == [("Łódź",), ("£ódŸ",)]
