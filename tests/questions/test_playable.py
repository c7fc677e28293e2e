"""What is mended or reported in a question of any format."""

import json

import pytest

from quizlog.questions.judging import judge

PERU = "Capital of Peru?*Lima\n"


def star(read, line):
    return read(f"{line}\n{PERU}", "star")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("<i>Moby Dick</i>", "Moby Dick"),
        ('<P><span class="x">Tom</span> &amp; <B>Jerry</B></P>', "Tom & Jerry"),
        ("one<br />two<br>three <!-- note -->", "one two three"),
        ("<em>The Tempest", "The Tempest"),
        ("H<sub>2</sub>O, 10<sup>2</sup>, 1<sup>st</sup>", "H2O, 10², 1st"),
        ('<a href="https://example.org/wiki/Lima.html">Lima</a>', "Lima"),
        ("&lt;i&gt;x&lt;/i&gt;", "<i>x</i>"),
        ("a<b and c>d", "a<b and c>d"),
        ("List<String>", "List<String>"),
        ("<br>", "<br>"),
        ("<b></b>", "<b></b>"),
        ("What does <b> do", "What does <b> do"),
    ],
)
def test_tags_go_unless_they_are_text(read, written, shown):
    assert star(read, f"{written}*{written}").pairs[0] == (shown, shown)


def test_a_question_about_html_keeps_its_tags(read):
    assert star(read, "Bold x in HTML?*<b>x</b>").pairs[0][1] == "<b>x</b>"
    (question,) = read("Bold?#<b>x</b>#<i>x</i>#<u>x</u>#A").questions
    assert question.choices == ("<b>x</b>", "<i>x</i>", "<u>x</u>")


@pytest.mark.parametrize(
    ("written", "answers"),
    [
        ("(Marie) Curie", ["(Marie) Curie", "Curie"]),
        ("Mercury [planet]", ["Mercury [planet]", "Mercury"]),
        ("(Sir) Tom (T.) Lee", ["(Sir) Tom (T.) Lee", "Tom Lee", "(Sir) Tom Lee", "Tom (T.) Lee"]),
        ("ant(s)", ["ant(s)", "ant"]),
        ("colo(u)r", ["colo(u)r", "color"]),
        ("Siam (or Sayam)", ["Siam", "Sayam"]),
        ("Siam (Sayam also accepted)", ["Siam", "Sayam"]),
        ("Wien (oder Vienna)", ["Wien", "Vienna"]),
        ('UK (accept: "Britain", GB or Albion)', ["UK", "Britain", "GB", "Albion"]),
        ("UK [accept Britain; prompt on isles; do not accept England]", ["UK", "Britain"]),
        ("UK (England not accepted)", ["UK"]),
        ("Mount (or Mt.) Everest", ["Mount Everest", "Mt. Everest"]),
        ("Twain (or (Sam) Clemens)", ["Twain", "(Sam) Clemens", "Clemens"]),
        ("(1 of) Spain, France", ["(1 of) Spain, France", "Spain", "France", "Spain, France"]),
        ("100 (or so)", ["100"]),
        *(
            (unchanged, [unchanged])
            for unchanged in (
                *("f(x)", "words[0]", "(1, 2)", "2 (a + b) = c", "Ca(OH)2", ":-)"),
                *("iron (III) oxide", "The (Beatles)", "Truth or Dare"),
            )
        ),
    ],
)
def test_brackets_in_an_answer(read, written, answers):
    assert list(star(read, f"Which?*{written}").questions[0].answers) == answers
    converted = json.dumps({"question": "Which?", "answers": answers})
    assert list(read(converted).questions[0].answers) == answers


def test_an_answer_is_right_with_and_without_its_optional_part(read):
    question = star(read, "She discovered radium*(Marie) Curie").questions[0]
    verdicts = [judge(question, guess).right for guess in ("curie", "marie curie", "marie")]
    assert verdicts == [True, True, False]


def test_brackets_stay_where_they_tell_choices_or_items_apart(read):
    (question,) = read("Which?#Paris (France)#Paris (Texas)#Rome#A").questions
    assert question.answers == ("Paris (France)",)
    (question,) = read("Which?#Siam (or Sayam)#Laos#Burma#A").questions
    assert question.answers == ("Siam (or Sayam)", "Siam", "Sayam")
    assert star(read, "KAOS: Two*(red) ant*bee").questions[0].answers == ("(red) ant", "bee")


@pytest.mark.parametrize("filler", ["...", "…", "-", "???", '""', "|", "\u200b"])
def test_an_alternative_with_nothing_to_compare_is_dropped(read, filler):
    reading = star(read, f"Big cat?*lion*{filler}*leo")
    assert reading.pairs[0] == ("Big cat?", "lion", "leo")
    assert "nothing to compare" in reading.warnings[0]


@pytest.mark.parametrize(
    "line", ["Three dots?*ellipsis*...", "And?*ampersand*&", "Big cat?*lion*🦁", "Take away?*-*–"]
)
def test_a_sign_that_is_an_answer_stays(read, line):
    reading = star(read, line)
    assert (reading.pairs[0], reading.problems) == (tuple(line.split("*")), [])


@pytest.mark.parametrize(
    "text",
    [
        'The bird seen <a href="http://example.org/b.jpg" target="_blank">here</a> cannot fly',
        "<a href='http://example.org/b'><i>This</i> bird</a> cannot fly",
        'Name <a href="b.mp3">the singer</a>',
        'Which bird? <img src="b.png">',
        "The bird seen here cannot fly",
        "Which bird is shown in this picture?",
        "Look at the image below. Which bird cannot fly?",
        "[audio] Which bird sings?",
        "Whose flag is this?",
        "Which country does this flag belong to?",
        "Which bird is shown in the picture?",
        "Name the bird in this picture.",
        "Which bird is shown below?",
        "Listen to this clip and name the bird",
        "![a bird](b.png) Which bird?",
        "[img]b.png[/img] Which bird?",
        "Which bird? birds/b.jpg",
        "Welcher Vogel ist auf diesem Bild zu sehen?",
        "Quale uccello si vede in questa foto?",
    ],
)
def test_a_question_without_its_picture_is_skipped(read, text):
    reading = star(read, f"{text}*kiwi")
    ((line, cause),) = reading.skipped
    assert (line, cause[:5], len(reading.questions)) == (1, "needs", 1)


@pytest.mark.parametrize(
    "text",
    [
        "Which bird is shown in this picture? https://example.org/b.png",
        '(<a href="b.jpg">Ann reports from this zoo.</a>) Which bird cannot fly?',
        '<a href="b.jpg">Darwin</a> studied which birds?',
        "Polar lights can be seen here",
        "Bogart plays Rick in this picture from 1942",
        "This video game stars a plumber",
        "It cannot fly and lays huge eggs. What bird is this?",
        "Which bird is pictured on the dollar coin?",
        "Which star is seen above the pole?",
        "Which bird is shown above the shield of Fiji?",
        "Who ages in the picture of Dorian Gray?",
        "Which program opens song.mp3?",
        "It has a cedar on white and red. Which country has this flag?",
    ],
)
def test_a_question_that_only_mentions_one_stays(read, text):
    reading = star(read, f"{text}*kiwi")
    assert (len(reading.questions), reading.problems) == (2, [])


PICTURED = [
    ("Which bird is it?", "https://example.org/b"),
    ("Name this bird of prey", "birds/b.png"),
    ("Which bird cannot fly?", "birds/b.png"),
    ("This bird cannot fly", "none"),
]


@pytest.mark.parametrize(
    "content",
    [
        "Question,Answer,Image URL\n" + "".join(f"{q},kiwi,{at}\n" for q, at in PICTURED),
        json.dumps([{"question": q, "answer": "kiwi", "img": at} for q, at in PICTURED]),
        "\n".join(
            json.dumps({"question": q, "answers": ["kiwi"], "image": at}) for q, at in PICTURED
        ),
    ],
    ids=["table", "json", "jsonl"],
)
def test_a_picture_beside_a_question_that_points_at_it(read, content):
    reading = read(content)
    assert [question.text for question in reading.questions] == [
        "Which bird is it? https://example.org/b",
        "Which bird cannot fly?",
        "This bird cannot fly",
    ]
    assert [cause[:31] for _, cause in reading.skipped] == ['needs its picture "birds/b.png"']
