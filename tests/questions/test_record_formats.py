"""MoxQuizz, OpenTriviaQA, Open Trivia DB, YAML and JSON Lines."""

import base64
import json
from urllib.parse import quote

import pytest

from quizlog.questions.formats.records import FileRefused
from quizlog.questions.model import Question


def test_moxquizz_record(read):
    reading = read(
        "# Question: demo\n# Answer: demo\n\nCatergory: Music\nQuestion: Bolero: who wrote it?\n"
        "# a comment\nAnswer: Maurice #Ravel#\nRegexp: \\mRavell?\\M\nTip: R....\nLevel: Hard\n"
    )
    assert reading.problems == []
    assert reading.questions == [
        Question(
            "Bolero: who wrote it?",
            ("Maurice Ravel", "Ravel"),
            level=4,
            category="Music",
            regexp=r"\bRavell?\b",
        )
    ]


@pytest.mark.parametrize(
    ("written", "answers"),
    [
        ("The #Smurf#s", ("The Smurfs", "Smurf")),
        ("#Oslo#", ("Oslo",)),
        ("C#", ("C#",)),
        ("C# and F#", ("C# and F#",)),
        ("#1 and #2", ("#1 and #2",)),
        ("Visual #C##", ("Visual C#", "C#")),
    ],
)
def test_moxquizz_marks(read, written, answers):
    reading = read(f"Question: What?\nAnswer: {written}")
    assert (reading.questions[0].answers, reading.problems) == (answers, [])


@pytest.mark.parametrize("written", ["Maurice #Ravel", "Maurice Ravel#"])
def test_moxquizz_points_out_half_a_mark(read, written):
    assert "no partner" in read(f"Question: Who?\nAnswer: {written}").warnings[0]


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("Level: silly", "unknown level"),
        ("Regexp: (one", "is broken"),
        (r"Regexp: (o)\1", "needs backtracking"),
        ("Regexp: (one|)", "would accept any guess"),
        ("and a wrapped line", "has no key"),
    ],
)
def test_moxquizz_keeps_a_question_with_an_unusable_part(read, line, warning):
    reading = read(f"Question: First number?\nAnswer: one\n{line}\n")
    assert reading.questions == [Question("First number?", ("one",))]
    assert warning in reading.warnings[0]


def test_moxquizz_reports_lost_records(read):
    reading = read("Question: A?\n\nQuestion: B?\nAnswer: b\nRegexp: b+\nQuestion: C?\nAnswer: c")
    assert reading.questions == [Question("C?", ("c",))]
    assert reading.skipped == [
        (1, "no Answer"),
        (3, "replaced by the question on line 6; add a blank line"),
    ]


def test_opentriviaqa(read):
    reading = read(
        "\n#Q Add these:\n\n- one\nA half\n^ 1.5\nA 1.5\nB 2\nC 2\n\n"
        "#Q Blank?\n^ x\nA \nB x\n#Q Absent?\n^ z\nA x\nB y\n#Q Lone?\n^ x\nA x\n#Q No key?\nA x\n"
    )
    assert reading.questions == [
        Question("Add these: - one A half", ("1.5",), ("1.5", "2", "2"), ordered=True)
    ]
    assert reading.skipped == [
        (11, "blank choice"),
        (15, 'the answer "z" is not among the choices'),
        (19, "fewer than two choices"),
        (22, "no ^ line with the right answer"),
    ]


def test_opentriviaqa_reports_a_record_without_its_mark(read):
    reading = read("#Q One?\n^ X\nA x\nB y\n\nTwo?\n^ y\nA x\nB y\n")
    assert (reading.pairs, [line for line, _ in reading.skipped]) == ([("One?", "x")], [6])


def entry(encode=str, **changes):
    fields = {"type": "multiple", "difficulty": "hard", "category": "Web", "correct_answer": "<b>"}
    record = {name: encode(text) for name, text in {**fields, "question": "Bold tag?"}.items()}
    return record | {"incorrect_answers": [encode("None of these"), encode("C++")]} | changes


BOLD = Question("Bold tag?", ("<b>",), ("<b>", "C++", "None of these"), 4, "Web")


@pytest.mark.parametrize(
    "document",
    [
        {"response_code": 0, "results": [entry(correct_answer=" &lt;b&gt; ")]},
        {"questions": [entry(id=7, tags={"a": []})], "count": 1},
        [entry()],
        [{"results": []}, {"results": [entry()]}],
        {"results": [entry(quote)]},
        {"results": [entry(lambda text: base64.b64encode(text.encode()).decode())]},
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_opentdb_shapes_and_encodings(read, document, indent):
    assert read(json.dumps(document, indent=indent)) == ("opentdb", [BOLD], [])


def test_opentdb_spares_the_records_around_a_bad_one(read):
    good = json.dumps(entry())
    reading = read(f'{{"results": [\n{good},\n{{"question": "a"b"}},\n{{}},\n{good},\n')
    assert reading.questions == [BOLD, BOLD]
    assert [line for line, _ in reading.skipped] == [3, 4, 5]
    assert "cut short" in reading.skipped[-1][1]


def test_opentdb_may_be_one_long_line(read):
    assert len(read(json.dumps({"results": [entry()] * 2000})).questions) == 2000


def test_yaml_keeps_answers_as_written(read):
    reading = read(
        "---\nAUTHOR: me\nDESCRIPTION: >-\n  Two\n  lines\nCONFIG:\n  delay: 3\n# a comment\n"
        'Bond\'s number?:\n- 007\n- 7.0\n"Film: is it long?":\n  - No  # really\n  -\n'
        "Bond's number?: [seven, null]\n? A long key\n: - one\nScalar?: 1:30\n"
    )
    assert reading.problems == []
    assert reading.pairs == [
        ("Bond's number?", "007", "7.0"),
        ("Film: is it long?", "No"),
        ("Bond's number?", "seven", "null"),
        ("A long key", "one"),
        ("Scalar?", "1:30"),
    ]


@pytest.mark.parametrize(
    "bad",
    [
        "Film: which?:\n- x",
        "Film?:\n- Alien: Covenant",
        "Band?:\n- *NSYNC",
        "People?:\n- !Kung people",
        'Quote?:\n- "open',
        "Nothing?:\n",
        "No colon\n- x",
    ],
)
def test_yaml_spares_the_entries_around_a_bad_one(read, bad):
    reading = read(f"One?:\n- 1\n{bad}\nTwo?:\n- 2\n")
    assert reading.pairs == [("One?", "1"), ("Two?", "2")]
    assert [line for line, _ in reading.skipped] == [3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a: &a [x, x]\nb: &b [*a, *a]\nc: [*b, *b]\n", "aliases"),
        ("a: " + "[" * 50 + "]" * 50, "nested"),
    ],
    ids=["aliases", "depth"],
)
def test_yaml_bombs_are_refused(read, content, cause):
    with pytest.raises(FileRefused, match=cause):
        read(content)


def test_jsonl_checks_each_line(read):
    reading = read(
        '{"question": "Ampersand\\nin HTML?", "answers": ["&amp;"], "level": "2", "id": 1}\n'
        '{"question": "Level?", "answers": ["x"], "level": 9}\n'
        '{"question": "Choices?", "answers": ["x"], "choices": ["y", "z"]}\n'
        '{"question": "Answer?", "answer": "Z", "options": ["x", "y"]}\n{"question": \n'
    )
    assert reading.questions == [Question("Ampersand in HTML?", ("&amp;",), level=2)]
    assert [line for line, _ in reading.skipped] == [2, 3, 4, 5]


def test_jsonl_as_other_programs_write_it(read):
    reading = read(
        '{"id": 1, "question": "Capital of Peru?", "answer": "Lima", "difficulty": "easy"}\n'
        '{"question": "Legs?", "answers": [4, "four"]}\n{"question": "None?"}\n'
    )
    assert reading.questions == [
        Question("Capital of Peru?", ("Lima",), level=2),
        Question("Legs?", ("4", "four")),
    ]
    assert reading.skipped == [(3, 'no key such as "answer"')]


def test_yaml_points_out_a_number_that_it_takes_for_a_comment(read):
    reading = read('Song?:\n- Mambo #5\n"The #1 hit?":\n- "Jump #2"\n- x # see #3\n #4 is gone\n')
    assert reading.pairs == [("Song?", "Mambo"), ("The #1 hit?", "Jump #2", "x")]
    assert reading.warnings == ['YAML takes "#5" for a comment; if it is text, put it in quotes']
