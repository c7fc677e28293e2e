"""What someone from another quiz channel types, and what Trivia makes of it."""

import pytest

from quizlog.questions import yes_or_no
from quizlog.questions.categories import meant
from quizlog.questions.model import Question
from tests.support.banks import challenger_bank, trivia_bank, wall_banks


@pytest.fixture
def quiz(world, tmp_path):
    def make(*lines, **defaults):
        lines = lines or [f"Geography: Capital {n}?*Canberra" for n in range(9)]
        return world(trivia=trivia_bank(tmp_path, *lines), **defaults)

    return make


def win(world, nick, after=0):
    world.until("question")
    world.wait(after)
    world.heard()
    return world.say(nick, world.match.current_round.question.answers[0])[0]


def test_start_repeat_and_a_clue_for_someone_alone(quiz):
    quiz().play("""
        <ann> !repeat
        <quiz> For ann: No question is open just now.
        <ann> !start 3
        <quiz> Trivia, match *. 3 questions. *
        <quiz> [Q1] Geography: Capital *? | ******** (3 points)
        <ann> !hint
        <quiz> Clue: C*n***** (2 points)
        <ann> !question
        <quiz> [Q1] Geography: Capital *? | C*n***** (2 points)
        (29 s later)
        (2 s later)
        <quiz> Clue: Can*e*r* (1 point)
        <ann> !clue
        <quiz> For ann: There is no further clue.
        <ann> canberra
        <quiz> Correct ann: Canberra (+1, now 1) in 31.0 s, rank 1.
    """)


def test_nobody_can_spoil_a_round_for_others_at_once(quiz):
    world = quiz()
    world.say("ann", "!trivia")
    world.play("""
        <bob> !clue
        <quiz> For bob: Give the others a moment: ask again in 8 s.
        (7.5 s later)
        <bob> !clue
        <quiz> Clue: * (2 points)
        <bob> sydney
        <ann> !clue
        <quiz> For ann: Give the others a moment: ask again in 8 s.
        <ann> /msg quiz clue
        -quiz to ann- Type !clue in #games, where everyone can see it.
        <ann> canberra
        <quiz> Correct ann: Canberra (+2, now 2) *
    """)
    assert [each["player"] for each in world.events("trivia.clue_asked")] == ["bob"]


def test_repeat_shows_nothing_that_the_channel_has_not_had(quiz):
    world = quiz()
    world.say("ann", "!trivia")
    world.held_writes = []
    world.wait(15)
    assert world.say("ann", "!repeat") == []
    world.release_writes()
    assert [line.endswith("******** (3 points)") for line in world.heard() if "[Q1]" in line] == [
        True
    ]


def test_repeat_gives_the_time_that_is_left_in_the_other_games(world, tmp_path):
    world = world(challenger=challenger_bank(tmp_path))
    world.say("ann", "!challenger")
    world.wait(20)
    assert "within 40 s to join ann" in world.say("bob", "!repeat")[0]
    world.say("ann", "!start")
    world.wait(10)
    assert "20 s" in world.say("ann", "!repeat")[0]
    assert world.say("bob", "!score") == ["<quiz> Points: [ann - 0]"]


def test_addressing_the_bot(quiz):
    world = quiz("Song?*Help", "Film?*Stop Making Sense")
    world.random.randrange = lambda size: 0
    assert world.say("ann", "quiz: help")[0].startswith("<quiz> Games:")
    assert world.say("ann", "Quiz, hello") == [
        "<quiz> For ann: I do not know that command. Try !help."
    ]
    assert world.say("ann", "quiz night: Friday") == world.say("ann", "quizzer: help") == []
    world.say("op", "@quiz !trivia 2", status="@")
    for _ in range(2):
        world.until("question")
        world.heard()
        assert world.say("op", "quiz: stop the world") == []
        assert "Statistics" not in world.say("ann", "quiz: about")[0]
        answer = world.match.current_round.question.answers[0]
        assert world.say("op", f"quiz: {answer.lower()}")[0].startswith("<quiz> Correct op")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("entertainment film", ["Entertainment: Film"]),
        ("science and nature", ["Science & Nature"]),
        ("film", ["Entertainment: Film"]),
        ("SCIENCE", ["Science & Nature", "Science: Computers"]),
        ("geografia", ["Geografía"]),
        ("art", ["Art"]),
        ("?", []),
    ],
)
def test_a_category_as_people_type_it(typed, found):
    known = (
        "Entertainment: Film",
        "Science & Nature",
        "Science: Computers",
        "Geografía",
        "Art",
        "Artists",
    )
    assert meant(typed, known) == found


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("hard", (10, None, 4)),
        ("schwer 3", (3, None, 4)),
        ("2 history EASY", (2, "History", 2)),
        ("history 5", (5, "History", None)),
    ],
)
def test_rounds_level_and_category_in_any_order(world, typed, order):
    world = world()
    world.say("ann", f"!trivia {typed}")
    play = world.match.play
    assert (play.rounds, play.category, play.level) == order
    assert play.level in (None, world.match.current_round.question.level)


def test_a_category_may_have_a_levels_or_a_numbers_name(quiz):
    world = quiz("Hard Rock: A?*yes sir", "Class of 1984: B?*no sir")
    for typed, category in (("hard rock", "Hard Rock"), ("class of 1984", "Class of 1984")):
        world.say("ann", f"!trivia {typed}")
        assert (world.match.play.category, world.match.play.level) == (category, None)
        world.say("ann", "!stop")


def test_categories_are_listed_in_the_channel_and_levels_are_the_channels(world):
    world(levels=[1, 2]).play("""
        <ann> !categories hist
        <quiz> Categories: History (*). Start one as in: !trivia 10 history
        <ann> !trivia ?
        <quiz> For ann: Type !trivia [rounds] [category], with one of: *
        <ann> !trivia difficult
        <quiz> For ann: This channel has no such questions. !categories lists what it has.
        <ann> !trivia hard
        <quiz> For ann: This channel has no such questions. !categories lists what it has.
    """)


def test_many_refusals_go_by_notice(world):
    world = world()
    said = [world.say(f"p{n}", "!stop")[0].startswith("<quiz>") for n in range(6)]
    assert said == [True] * 4 + [False] * 2


@pytest.mark.parametrize("answer", ["Yes", "No"])
def test_yes_or_no_has_no_mask_no_clue_and_one_try(quiz, answer):
    world, other = quiz(f"Is it so?*{answer}"), {"Yes": "no", "No": "ja"}[answer]
    assert world.say("ann", "!trivia")[1].endswith("| Yes or no? One try each. (3 points)")
    world.play(f"""
        <ann> hmm
        <ann> {other}
        <ann> {answer}
        -quiz to ann- Only your first answer counts here.
        <bob> hmm
        (40 s later)
        <bob> {answer}!
        <quiz> Correct bob: {answer} (+3, now 3) *
    """)


@pytest.mark.parametrize(
    ("text", "answer", "is_pair"),
    [
        ("The man who wrote Emma was English.", "False", True),
        ("True or false: what goes up must come down?", "True", True),
        ("Was Mozart Austrian?", "Yes", True),
        ("Music: Which band recorded Roundabout?", "Yes", False),
        ("Rick Wakeman played keyboards in which band?", "Yes", False),
        ("Is Paris the city in which Chopin died?", "Yes", True),
        ("What is the symbol of silicon?", "Si", False),
        ("Was ist das Symbol von Nobelium?", "No", False),
        ("Bond's first enemy is Dr. ___", "No", False),
    ],
)
def test_a_name_is_not_taken_for_yes_or_no(text, answer, is_pair):
    assert (yes_or_no.right_side(Question(text, (answer,))) is not None) == is_pair


def test_rank_record_and_statistics(quiz):
    world = quiz()
    world.say("ann", "!trivia")
    said = [
        win(world, nick, after)
        for nick, after in (("ann", 2), ("ann", 1.2), ("ann", 3), ("bob", 1))
    ]
    assert ["a channel record!" in line for line in said] == [False, True, False, False]
    assert said[2].endswith("3 in a row!")
    assert said[3].endswith("in 1.0 s, rank 2.")
    world.play("""
        <ann> !me
        <quiz> Statistics of ann: [Trivia: 9 points, 0 wins, rank 1 in #games] Best streak: 3. Fastest answer: 1.2 s. Best category: Geography.
        <bob> !rank
        <quiz> Rank of bob in Trivia, all time: 2 of 2, with a score of 3. Next is ann, with 9.
        <bob> !rank hint
        <quiz> You have no rank in Hint here yet.
    """)
    world.say("op", "!award 2 bob was first", status="@")
    assert world.say("ann", "!me")[0].endswith("] Fastest answer: 2.0 s. Best category: Geography.")
    assert "Fastest answer: 1.0 s." in world.say("bob", "!me")[0]


def test_invisible_characters_are_ignored_everywhere(quiz):
    world = quiz()
    world.say("ann", "\ufeff!tri\u200bvia")
    assert world.say("ann", "\u200ecan\u00adberra\u200d")[0].startswith("<quiz> Correct ann")
    assert world.say("bob", "!stats a\u200bnn")[0].startswith("<quiz> Statistics of ann")
    assert "Rank of ann" in world.tell("bob", "rank a\u200bnn\u2060")[0]


def test_who_may_stop(quiz):
    world = quiz()
    world.say("ann", "!trivia 50")
    for nick in ("ann", "bob"):
        world.say(nick, "sydney")
    assert "Only its starter" in world.say("bob", "!stop")[0]
    assert "Stopped by ann" in world.say("ann", "!stop")[0]
    world.say("ann", "!scramble 50")
    assert "Stopped by ann" in world.say("ann", "!stop")[0]
    world.request("start", {"channel": "#games", "start": "trivia 0"})
    world.say("bob", "sydney")
    assert "Stopped by bob" in world.say("bob", "!stop")[0]


def test_go_shortens_the_sign_up_of_1_vs_100(world, tmp_path):
    wall_banks(tmp_path)
    world = world()
    world.say("ann", "!1vs100")
    world.play("""
        <bob> !play
        <ann> !go
        <quiz> For ann: It takes 2 players. Type !play to join!
        <ann> !stop
        <quiz> For ann: Only channel operators and moderators may stop a match.
        <cat> !play
        <bob> !go
        <quiz> For bob: Only the starter may close sign-up early.
        <ann> !go
        <quiz> Signed up: bob cat. Off we go with 2 players!
        <quiz> [Q1] Open *
    """)


def test_score_is_of_the_game_that_the_channel_plays(quiz):
    world = quiz()
    assert world.say("ann", "!score") == [
        "<quiz> Nobody has scored yet. Type !trivia to start a game."
    ]
    world.say("ann", "!trivia 1")
    win(world, "ann")
    assert "The last Trivia ended like this. Scores: [ann - 3]" in world.say("ann", "!score")[0]
    world.say("ann", "!scramble")
    assert world.say("ann", "!score") == ["<quiz> Nobody has scored yet."]


def test_the_seal_and_the_banks_credit_are_explained(world, tmp_path):
    bank = trivia_bank(tmp_path, "A?*b")
    bank["questions"]["credit"] = "A. Quizzer, CC BY-SA 4.0"
    world = world(trivia=bank)
    assert world.say("ann", "!help seal")[0].startswith("<quiz> A seal is a fingerprint")
    assert world.say("ann", "!about")[0].endswith("Questions: A. Quizzer, CC BY-SA 4.0")


def test_another_games_commands_and_scores_are_not_taken_for_the_running_ones(world):
    world = world()
    world.say("ann", "!scramble")
    assert world.say("bob", "!hint") == [
        "<quiz> For bob: The puzzle's line has the only hint. !repeat says it again."
    ]
    assert world.say("bob", "!clue") == [
        "<quiz> For bob: Hint has no !clue. !help hint explains the game."
    ]
    world.say("ann", world.match.current_round.question.answers[0])
    world.say("ann", "!stop")
    world.say("ann", "!1vs100")
    assert world.say("bob", "!score")[0].startswith("<quiz> Hint: [score]: ")
