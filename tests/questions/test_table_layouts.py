"""Tables whose header is missing or does not mean what it says: Jeopardy exports and others."""

import json

import pytest

from quizlog.questions.formats.records import FileRefused
from tests.questions.test_tables import workbook

CLUES = [("This planet is called the red one", "Mars"), ("It flows north through Cairo", "Nile")]
ASKED = [("Which planet is red?", "Mars"), ("Which has rings?", "Saturn")]


def table(header, rows, delimiter="\t"):
    return "\n".join(delimiter.join(row) for row in [header.split(), *rows])


@pytest.mark.parametrize(
    "content",
    [
        table("answer question", CLUES),
        table("Question Answer", [(f"What is {answer}?", clue) for clue, answer in CLUES], ","),
        table("air_date question answer", [("2001", answer, clue) for clue, answer in CLUES]),
        json.dumps([{"answer": clue, "question": answer} for clue, answer in CLUES]),
    ],
)
def test_a_clue_that_is_headed_answer_is_the_question(read, content):
    reading = read(content)
    assert reading.pairs == CLUES
    assert '"answer" is read as the question' in reading.warnings[0]


@pytest.mark.parametrize(
    "content",
    [
        table("clue question", CLUES),
        table("clue correct_response", [(clue, f"What is {answer}?") for clue, answer in CLUES]),
        table("question answer clue", [(*pair, "a hint") for pair in CLUES]),
        table("answer question", [pair[::-1] for pair in CLUES]),
        json.dumps([{"air_date": "2001", "question": f"'{q}'", "answer": a} for q, a in CLUES]),
    ],
)
def test_other_exports_of_clues(read, content):
    reading = read(content)
    assert (reading.pairs, reading.problems) == (CLUES, [])


def test_an_exports_escaped_quotes_are_plain_ones(read):
    row = (r"\"M\" WORDS", "200", r"The \"red\" planet, it\'s said", "Mars")
    (question,) = read(table("category clue_value answer question", [row])).questions
    assert (question.category, question.text) == ('"M" WORDS', 'The "red" planet, it\'s said')


@pytest.mark.parametrize(
    "pair",
    [
        ("NASA", "National Aeronautics and Space Administration"),
        ("What is osmosis?", "The passing of water through a membrane"),
    ],
)
def test_long_answers_alone_swap_nothing(read, pair):
    assert read(table("question answer", [pair])).pairs == [pair]


@pytest.mark.parametrize(
    "headings",
    [
        *(
            f"Answer,{second}"
            for second in ("Answer 2", "Answer (2)", "answer_b", "Alt answer 1", "Accept")
        ),
        *(f"Answer,{second}" for second in ("Second answer", "Synonyms", "Answer alt")),
        "Antwort,Antwort 2",
        "Risposta,Risposta alternativa",
        "Correct answer,Correct answer 2",
        "Answer 1,Answer 2",
    ],
)
def test_a_second_answer_column_holds_alternatives(read, headings):
    reading = read(f"Question,{headings}\nRed planet?,Mars,the red one\nRings?,Saturn,\n")
    assert reading.pairs == [("Red planet?", "Mars", "the red one"), ("Rings?", "Saturn")]
    assert (reading.questions[0].choices, reading.problems) == ((), [])


def test_full_answer_columns_may_be_wrong_choices(read):
    reading = read("Question,Answer,Answer 2,Answer 3\nRed planet?,Mars,Venus,Saturn\n")
    assert "if they are wrong choices" in reading.warnings[0]


@pytest.mark.parametrize(
    "content",
    [
        *(table("", ASKED, delimiter) for delimiter in "\t,;"),
        table("", [pair[::-1] for pair in ASKED]),
        table("", [("7", "Space", *pair) for pair in ASKED], ","),
        table("", [(question, "Io", answer, "Sun", "B") for question, answer in ASKED]),
        table("Q A", ASKED),
        table("Pregunta Respuesta", ASKED),
        workbook(dict(enumerate(map(list, ASKED), 1)), {1: ["Made by", "ann"]}),
    ],
    ids=range(9),
)
def test_a_table_needs_no_header_where_its_rows_are_clear(read, content):
    reading = read(content)
    assert (reading.format, reading.pairs) == ("table", ASKED)


def test_a_tab_after_the_question_outweighs_a_colon_within_it(read):
    pairs = [(f"Space : {question}", answer) for question, answer in ASKED]
    assert read(table("", pairs)).pairs == pairs


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Red planet?\tMars\tVenus\nRings?\tSaturn\tIo\n", "3 columns and no header"),
        (table("", [pair[::-1] for pair in CLUES]), "the answer may come first"),
        ("ann\t120\nbob\t30\n", "no known format"),
        ("ann,120\nbob,30\n", "no known format"),
    ],
)
def test_unclear_rows_without_a_header_are_refused(read, content, cause):
    with pytest.raises(FileRefused, match=cause):
        read(content)


@pytest.mark.parametrize("response", ["{}", "What is {}?"])
def test_short_clues_before_their_responses(read, response):
    pairs = [("The red planet", "Mars"), ("Brightest rings", "Saturn")]
    reading = read(table("answer question", [(clue, response.format(a)) for clue, a in pairs]))
    assert reading.pairs == pairs
    assert '"answer" is read as the question' in reading.warnings[0]


def test_two_full_answer_columns_may_be_choices(read):
    with pytest.raises(FileRefused, match='if "Answer 1" is the right one'):
        read("Question,Answer 1,Answer 2\nRed planet?,Mars,the red one\n")
