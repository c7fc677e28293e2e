"""JSON, JSON Lines and YAML with other programs' names for their keys."""

import json

import pytest
import yaml

from quizlog.questions.formats import limits
from quizlog.questions.formats.records import FileRefused
from quizlog.questions.model import Question

PLANETS = ["Venus", "Mars", "Saturn"]
RED = {"question": "Red planet?", "answer": "Mars"}
WRITERS = {
    "list": ("json", json.dumps),
    "one a line": ("json", lambda all_: "[\n" + ",\n".join(map(json.dumps, all_)) + ",\n]"),
    "wrapped": ("json", lambda all_: json.dumps({"title": "Quiz", "meta": {}, "data": all_})),
    "nested": ("json", lambda all_: json.dumps([{"name": "x", "questions": all_}], indent=1)),
    "by id": ("json", lambda all_: json.dumps(dict(enumerate(all_)), indent=2)),
    "lines": ("jsonl", lambda all_: "\n".join(map(json.dumps, all_))),
    "yaml": ("yaml", yaml.safe_dump),
    "yaml by id": ("yaml", lambda all_: yaml.safe_dump({"all": dict(enumerate(all_))})),
    "yaml documents": ("yaml", yaml.safe_dump_all),
    "nested yaml": ("yaml", lambda all_: yaml.safe_dump([{"name": "x", "questions": all_}])),
}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(
    ("record", "choices"),
    [
        (RED, []),
        ({"id": 7, "Q": "Red planet?", "A": "Mars"}, []),
        ({"clue": "Red planet?", "response": "<i>Mars</i>"}, []),
        ({"Frage": "Red planet?", "Antwort": "Mars"}, []),
        (RED | {"options": PLANETS}, PLANETS),
        (RED | {"alternatives": PLANETS}, PLANETS),
        (RED | {"choices": PLANETS, "answer": "B"}, PLANETS),
        (RED | dict(zip("ABC", PLANETS, strict=True)) | {"answer": "B"}, PLANETS),
        (RED | {"options": dict(zip("abc", PLANETS, strict=True)), "answer": "b"}, PLANETS),
        ({"question": "Red planet?", "answers": PLANETS, "correctIndex": 1}, PLANETS),
        ({"question": "Red planet?", "answers": PLANETS, "answer_number": 2}, PLANETS),
        (
            {"question": "Red planet?", "correctAnswer": "Mars", "incorrectAnswers": ["Venus"]},
            ["Mars", "Venus"],
        ),
        (
            {
                "question": "Red planet?",
                "answers": [{"text": name, "correct": name == "Mars"} for name in PLANETS],
            },
            PLANETS,
        ),
    ],
)
def test_the_usual_keys_in_the_usual_shapes(read, writer, record, choices):
    format_name, write = WRITERS[writer]
    reading = read(write([json.loads(json.dumps(record)) for _ in range(2)]))
    assert (reading.format, reading.skipped) == (format_name, [])
    assert reading.pairs == [("Red planet?", "Mars")] * 2
    assert list(reading.questions[0].choices) == choices


def test_a_list_may_hold_quizlogs_own_records(read):
    own = {"question": "Two?", "answers": ["a", "b"], "level": 2, "category": "C", "kind": "list"}
    assert read(json.dumps([own])).questions == read(json.dumps(own)).questions


def test_objects_may_stand_for_texts(read):
    record = {"question": {"text": "Legs?"}, "answer": 4, "category": {"id": 1, "title": "Cats"}}
    assert read(json.dumps([record])).questions == [Question("Legs?", ("4",), category="Cats")]


@pytest.mark.parametrize("write", [json.dumps, lambda record: json.dumps([record])])
def test_a_file_sets_no_distractors(read, write):
    (question,) = read(write({"question": "Q?", "answers": ["x"], "distractors": ["x"]})).questions
    assert question.distractors == ()


def test_numbers_count_from_where_the_file_shows(read):
    def keyed(*keys):
        return json.dumps([RED | {"options": PLANETS, "answer": key} for key in keys])

    assert [pair[1] for pair in read(keyed(0, 1)).pairs] == ["Venus", "Mars"]
    assert [pair[1] for pair in read(keyed(3, 1)).pairs] == ["Saturn", "Venus"]
    with pytest.raises(FileRefused, match="may be counted from 0 or from 1"):
        read(keyed(1, 2))


def test_json_spares_the_records_around_a_bad_one(read):
    good = json.dumps(RED)
    long = json.dumps(RED | {"notes": "x" * limits.RECORD_CHARACTERS})
    bad = ['{"question": "a"b", "answer": "c"}', '{"qeustion": "A?", "answer": "a"}', long]
    reading = read(",\n".join(['{"all": [' + good, *bad, good, ""]))
    assert len(reading.questions) == 2
    assert [line for line, _ in reading.skipped] == [2, 3, 4, 5]
    assert "cut short" in reading.skipped[-1][1]


def test_json_may_be_one_long_line(read):
    assert len(read(json.dumps({"questions": [RED] * 3000})).questions) == 3000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"ann": 120}', "no keys for questions"),
        ('[["Red planet?", "Mars"]]', "are not objects"),
        ("[" + '{"question": "a"b"},\n' * 101, "more than 100 errors"),
        ("- question: &a x\n  answer: *a\n", "aliases"),
        ("- question: x\n  answer: " + "[" * 50 + "]" * 50, "nested"),
        ("- question: x?\n  answer: " + "x" * 200_000, "line is longer than the limit"),
    ],
    ids=range(6),
)
def test_what_is_refused(read, content, cause):
    with pytest.raises(FileRefused, match=cause):
        read(content)


@pytest.mark.parametrize(
    "bad",
    [
        "- question: Film: which?\n  answer: x",
        "- question: People?\n  answers:\n  - x\n  - !Kung people",
        "- question: A?\n  answer: a\n  question: B?\n  answer: b",
        "- qeustion: A?\n  answer: a",
        "- question: A?",
        "- question: A?\n  answer: a\n" + "  notes: x\n" * 7000,
    ],
    ids=range(6),
)
def test_yaml_spares_the_records_around_a_bad_one(read, bad):
    first, last = "- question: Bond?\n  answer: 007\n", "- {question: Long, answer: No}\n"
    reading = read(f"{first}{bad}\n{last * 200}")
    assert reading.pairs == [("Bond?", "007"), *[("Long", "No")] * 200]
    assert [line for line, _ in reading.skipped] == [3]


def test_a_yaml_record_points_out_a_number_that_it_takes_for_a_comment(read):
    reading = read('- question: "The #1 hit?"\n  answer: Mambo #5\n')
    assert reading.warnings == ['YAML takes "#5" for a comment; if it is text, put it in quotes']


@pytest.mark.parametrize("key", ["correct_id", "correctAnswerNo", "right_pos"])
def test_answers_beside_the_place_of_the_right_one_are_choices(read, key):
    records = [{"question": "Which?", "answers": PLANETS, key: place} for place in (0, 1)]
    assert read(json.dumps(records)).pairs == [("Which?", "Venus"), ("Which?", "Mars")]


def test_choices_alone_name_the_missing_key(read):
    with pytest.raises(FileRefused, match='no key such as "answer"'):
        read(json.dumps([{"question": "Which?", "choices": PLANETS}]))


@pytest.mark.parametrize("write", [json.dumps, yaml.safe_dump])
def test_a_question_may_be_a_text_like_its_choices(read, write):
    choices = [{"text": name, "correct": name == "Mars"} for name in PLANETS]
    reading = read(write({"questions": [{"text": "Red planet?", "answers": choices}]}))
    assert (reading.pairs, reading.problems) == ([("Red planet?", "Mars")], [])


def test_moxquizz_with_rules_between_its_records_is_no_yaml(read):
    assert read("Question: Film: which?\nAnswer: Up\n\n---\n" * 3).format == "moxquizz"


@pytest.mark.parametrize("writer", WRITERS)
def test_records_copied_from_a_page_or_a_chat(read, writer):
    text = WRITERS[writer][1]([dict(RED), dict(RED)])
    if "yaml" in writer:
        text = text.replace(" ", "\xa0")
    reading = read(f"```text\n{text}\n```\n")
    assert (reading.pairs, reading.problems) == ([("Red planet?", "Mars")] * 2, [])
