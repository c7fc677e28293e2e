import pytest

from quizlog.questions.formats import hash as hash_format
from quizlog.questions.formats.records import FileRefused, Flaw
from quizlog.questions.model import Question


def test_hash_layouts_may_share_a_file(read):
    assert read("Open?#yes\n Three? # x # y # z # b \nFour?#w#x#y#z#D#5\n").questions == [
        Question("Open?", ("yes",)),
        Question("Three?", ("y",), ("x", "y", "z"), ordered=True),
        Question("Four?", ("z",), ("w", "x", "y", "z"), level=5, ordered=True),
    ]


@pytest.mark.parametrize(
    ("line", "text", "answer", "choices"),
    [
        (r"What is \# called?#hash", "What is # called?", "hash", ()),
        (r"Root of Windows?#C:\\#/#~#A", "Root of Windows?", "C:\\", ("C:\\", "/", "~")),
        (r"What is \n?#a new line", r"What is \n?", "a new line", ()),
        ("Language of Unity?#C#", "Language of Unity?", "C#", ()),
        ("Who made C#?#Microsoft", "Who made C#?", "Microsoft", ()),
        ("Is C# older than F#?#yes", "Is C# older than F#?", "yes", ()),
        ("Who had a #1 hit?#Abba", "Who had a #1 hit?", "Abba", ()),
        ("#1 in the charts?#Abba", "#1 in the charts?", "Abba", ()),
        ("Her rank?##1", "Her rank?", "#1", ()),
        ("Sign for sharp?##", "Sign for sharp?", "#", ()),
        ("What is the # key called?#hash", "What is the # key called?", "hash", ()),
        ("Newest?#C##Java#Lisp#A", "Newest?", "C#", ("C#", "Java", "Lisp")),
        ("Key?#C# minor#D#E#a", "Key?", "C# minor", ("C# minor", "D", "E")),
        ("Note?#C#D#E#A", "Note?", "C", ("C", "D", "E")),
        ("Note?#C##D##F##G#B#2", "Note?", "D#", ("C#", "D#", "F#", "G")),
        ("Capital?#Oslo#", "Capital?", "Oslo", ()),
        ("Even?#1#2#3#5#B", "Even?", "2", ("1", "2", "3", "5")),
        ("Even?#one#two#three#five#two", "Even?", "two", ("one", "two", "three", "five")),
    ],
)
def test_hash_line_with_one_reading(line, text, answer, choices):
    question = hash_format.parse(line)
    assert (question.text, question.answers, question.choices) == (text, (answer,), choices)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Which?#C##1#2#A", "can be read in 2 ways"),
        ("What is C# used for?", "no answer"),
        ("Vitamin?#C#ascorbic acid", "3 fields"),
        ("Which?#x#y#z#D", "not a letter from A to C"),
        ("Which?#w#x#y#z#A#6", "not a level"),
        ("Which?#one##three#A", "blank choice"),
        ("Note?#C#D#E#A#A", "both the text of one choice and the letter of another"),
        ("Which?#", "blank answer"),
        ("Which?", "no #"),
        ("Scale?" + "#C#" * 30, "too many #"),
    ],
)
def test_hash_line_that_is_skipped(line, cause):
    flaw = hash_format.parse(line)
    assert isinstance(flaw, Flaw)
    assert cause in flaw.cause


def test_a_header_and_comments_are_no_questions(read):
    reading = read("# My quiz\nQuestion#Answer\n\nOne?#1\n// later\n# Two?#2\n")
    assert reading.pairs == [("One?", "1")]
    assert [line for line, _ in reading.skipped] == [6]


def test_a_comment_that_reads_as_a_question_is_pointed_out(read):
    reading = read("# of legs on an ant*six\nLegs on a cat*four\n")
    assert reading.pairs[0] == ("# of legs on an ant", "six")
    assert "looks like a comment" in reading.warnings[0]


def test_star_alternatives_lists_and_scrambles(read):
    reading = read(
        "Legs of a cat * four * 4 *\nkaos: Suits*hearts*clubs*spades\nUWord*lantern\n"
        "Scramble*pebble\nKAOS fought which agent*Smart\nwrapped line\nNo answer* *\n*orphan\n"
    )
    assert reading.questions == [
        Question("Legs of a cat", ("four", "4")),
        Question("kaos: Suits", ("hearts", "clubs", "spades"), kind="list"),
        Question("", ("lantern",), kind="scramble"),
        Question("", ("pebble",), kind="scramble"),
        Question("KAOS fought which agent", ("Smart",)),
    ]
    assert reading.skipped == [
        (6, "no * between question and answer"),
        (7, "blank answer"),
        (8, "blank question"),
    ]


@pytest.mark.parametrize("line", ["Who starred in M*A*S*H*Alda", "What is 2*3?*6"])
def test_a_star_that_may_be_text_is_pointed_out(read, line):
    assert "may be cut short" in read(f"Legs of a cat*4*four\n{line}\n").warnings[0]


def test_lines_that_a_spreadsheet_has_quoted(read):
    reading = read('"Who sang ""Help""?#The Beatles"\n"One, two…?#three"\n"Hi" means?#"hello"\n')
    assert reading.pairs == [
        ('Who sang "Help"?', "The Beatles"),
        ("One, two…?", "three"),
        ('"Hi" means?', '"hello"'),
    ]


def test_a_file_of_unmarked_lists_needs_its_format(read):
    lists = "Seasons*spring*summer*autumn*winter\n"
    with pytest.raises(FileRefused, match=r"could be kaos .* or star"):
        read(lists)
    assert read(lists, "KAOS").questions[0].kind == "list"


def test_a_third_field_is_never_guessed_at(read):
    reading = read("Sign for plus`+\nThe world`s longest river`Nile\nZero minus one`-1\n")
    assert reading.pairs == [("Sign for plus", "+"), ("Zero minus one", "-1")]
    assert reading.skipped == [(2, "more than one backtick")]


def test_pipe_as_a_spreadsheet_exports_it(read):
    reading = read('"Who sang ""Help""?"|The Beatles|\nHis last word?|"Rosebud"\n')
    assert reading.pairs == [('Who sang "Help"?', "The Beatles"), ("His last word?", '"Rosebud"')]


def test_hint_splits_at_the_first_spaced_colon_or_a_lone_one(read):
    reading = read("12:00 : Time : noon\nOslo:Capital of Norway\na:b:c\n", "hint")
    assert reading.pairs == [("Time : noon", "12:00"), ("Capital of Norway", "Oslo")]
    assert reading.skipped == [(3, "more than one colon")]


@pytest.mark.parametrize(
    ("content", "format_name"),
    [
        ("Who had a #1 hit with Waterloo*abba", "star"),
        ("What is 2*3?#6", "hash"),
        ("2+2#4", "hash"),
        ("What does a|b mean?#either", "hash"),
        ("Key of the sonata`C# minor", "backtick"),
        ("Music : Who wrote Bolero`Ravel", "backtick"),
        ("Acronyms : UN`United Nations Organisation", "backtick"),
        ("Music : Who wrote Bolero*Ravel", "star"),
        ("Oslo : Capital of Norway", "hint"),
        ("Oslo:What is the capital of Norway?", "hint"),
        ("C# : Which language does Unity use?", "hint"),
        ("capital of norway|oslo", "pipe"),
        ("answer|question\noslo|capital of norway", "pipe-answer-first"),
        ("My quiz\nCapital of Norway?#Oslo", "hash"),
        ("Pick one of P, Q, A, B*q", "star"),
        (
            "Songs : A #1 hit`Help\n" * 4000 + "stray|line\n" * 99 + "Legs of a cat`4\n" * 9000,
            "backtick",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_detection(read, content, format_name):
    assert read(content).format == format_name


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Legs of a cat*4\nLegs of an ant`6", "could be star or backtick"),
        ("Acronyms : UN*United Nations Organisation", "could be hint or star"),
        ("oslo|capital of norway", "could be pipe or pipe-answer-first"),
        ("Oslo#What is the capital of Norway?", "swapped"),
        ("Oslo#capital of Norway\nLima#capital of Peru\nRome#capital of Italy", "swapped"),
        ("What is the capital of Norway? : Oslo", "swapped"),
        ("Capital of Norway?#Oslo#Rome#Lima#Bern", '"Bern" is not a letter'),
        ("Capital of Norway?|Oslo|Geography", r"more than one \|"),
        ("Oslo is cold, they say\nLima is far away, I hear", "a table needs a header"),
        ("Q: Capital of Norway?\nA: Oslo", "no known format"),
        ("About\n\nNote: these are mine.\n* one\n* two\n", "no known format"),
        ("ada|120\n[bob]|33\n", "a list of scores"),
        ("120 : ada\n33 : bob\n", "a list of scores"),
        ("Even?\nA. 1\nB. 2\nANSWER: B\n", "Aiken"),
        ("Two and two? {#4}\n", "GIFT"),
        ("Even?{\n~1#no\n=2#yes\n~3#no}\n", "GIFT"),
        ('{"scores": {"ada": 3}}', "is JSON, but"),
    ],
)
def test_a_doubtful_or_foreign_file_is_refused(read, content, cause):
    with pytest.raises(FileRefused, match=cause):
        read(content)


def test_the_wrong_format_is_refused_with_the_first_cause(read):
    with pytest.raises(FileRefused, match=r"no question when read as star \(line 1: no \*"):
        read("Capital of Norway?#Oslo", "star")
