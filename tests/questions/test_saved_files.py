"""Every format gives the same questions however the file was saved."""

import codecs
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from quizlog.questions.formats import limits
from quizlog.questions.formats.reading import READERS
from quizlog.questions.formats.records import FileRefused

PAIRS = [("Which city’s river is the Limmat?", "Zürich"), ("What is a small café?", "bistro")]
RECORDS = {
    "hash": "{0}#{1}",
    "hint": "{1} : {0}",
    "star": "{0}*{1}",
    "pipe": "{0}|{1}",
    "pipe-answer-first": "{1}|{0}",
    "backtick": "{0}`{1}",
    "moxquizz": "Question: {0}\nAnswer: {1}\n",
    "opentriviaqa": "#Q {0}\n^ {1}\nA {1}\nB other\n",
    "opentdb": '{{"question": "{0}", "correct_answer": "{1}", "incorrect_answers": ["x"]}}',
    "yaml": "{0}:\n- {1}",
    "table": "{0},{1}",
    "jsonl": '{{"question": "{0}", "answers": ["{1}"]}}',
}
SAVED = {
    "clean": str.encode,
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "mixed in one line": lambda text: text.encode().replace("ü".encode(), b"\xfc"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "ctrl-z": lambda text: text.encode() + b"\x1a",
    "blank lines around": lambda text: f"\n \n{text}\n\t\n".encode(),
    "padding": lambda text: "".join(f"  {line} \t\n" for line in text.split("\n")).encode(),
}


def clean_file(format_name):
    header = "Question,Answer\n" if format_name == "table" else ""
    return header + "".join(RECORDS[format_name].format(*pair) + "\n" for pair in PAIRS)


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("format_name", RECORDS)
def test_a_saved_file_reads_as_the_clean_one(read, format_name, way):
    reading = read(SAVED[way](clean_file(format_name)))
    assert (reading.format, reading.pairs, reading.problems) == (format_name, PAIRS, [])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Tom &amp; Jerry&#039;s &quot;caf&eacute;&quot;", 'Tom & Jerry\'s "café"'),
        ("cut&copy; R&D; a&b", "cut© R&D; a&b"),
        ("cut&copy or R&note", "cut&copy or R&note"),
        ("one\x85line\u2028only", "one line only"),
        ("\x02bold\x02 \x0304red\x03 \x1b[32mgreen\x1b[0m", "bold red green"),
        ("bell\x07\x1b]0;title  here", "bell ]0;title here"),
    ],
)
def test_text_becomes_one_clean_line(read, written, meant):
    assert read(f"{written}*x", "star").pairs == [(meant, "x")]


def test_joined_files_leave_no_mark_in_the_middle(read):
    assert read("\ufeffOne?#1\n\ufeffTwo?#2\n").pairs == [("One?", "1"), ("Two?", "2")]


def test_line_numbers_hold_throughout_a_large_file(read):
    reading = read("How many sides has a square?#four\n" * 40_000 + "broken\n")
    assert (len(reading.questions), reading.skipped[0][0]) == (40_000, 40_001)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \r\n", "is empty"),
        (b"\x7fELF" + bytes(range(8)) * 50, "not text"),
        (b"One?#1\n" * 500 + "Two or three?#2\n".encode("utf-16"), "turns into UTF-16"),
        (b"{\\rtf1 One?#1}", "rich text"),
        (b"\xd0\xcf\x11\xe0", "save it as XLSX"),
        (b"One?#1\nTwo?#" + b"2" * limits.LINE_BYTES, "longer than the limit"),
        (b"x" * 5 * limits.LINE_BYTES, "longer than the limit"),
    ],
    ids=range(7),
)
def test_what_is_no_question_file_is_refused(read, content, cause):
    with pytest.raises(FileRefused, match=cause):
        read(content)


def test_a_file_over_the_size_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    with pytest.raises(FileRefused, match="larger than the limit"):
        read("Capital of Peru?#Lima")


def test_endless_problems_refuse_the_file(read, monkeypatch):
    monkeypatch.setattr(limits, "PROBLEMS_IN_A_FILE", 3)
    with pytest.raises(FileRefused, match="more than 3 problems"):
        read("One?#1\n" + "broken\n" * 4, "hash")


DAMAGE = st.lists(
    st.tuples(
        st.integers(0, 250), st.sampled_from([*"#*|`:,\"'\\[]{}^-&!\n\t\x1b\x00 ", "", "&#27;"])
    ),
    max_size=6,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None)
@given(st.sampled_from(list(RECORDS)), DAMAGE, st.sampled_from([None, None, *READERS]))
def test_damage_gives_clean_questions_or_a_refusal(read, written_as, damage, read_as):
    text = clean_file(written_as)
    for place, replacement in damage:
        text = text[:place] + replacement + text[place + 1 :]
    try:
        fields = [field for pair in read(text, read_as).pairs for field in pair]
    except FileRefused as refusal:
        fields = [refusal.about("file")]
    assert all(field and field.isprintable() for field in fields)
