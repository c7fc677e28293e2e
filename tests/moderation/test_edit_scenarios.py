"""Questions that are edited or retired, for all channels or for one."""

import pytest

from quizlog.history import reports
from quizlog.history.feed import Feed
from quizlog.history.question_stats import question_figures
from quizlog.questions.ids import question_id
from quizlog.questions.model import Question, question_key
from quizlog.remote import Denied
from quizlog.runtime import offline
from tests.support.matches import challenge
from tests.support.mending import GROUNDS, ITALY, ask, change_bank, play, ruling

EDIT = GROUNDS | {"kind": "edit", "match": "last", "round": 1}
ID = question_id(question_key(Question("Capitol of Italy?", ("Milan",))))


def open_reports(world):
    return [each.channel for each in reports.reports([world.reader])]


def test_edits_add_up_outlast_a_restart_and_are_undone_one_by_one(mending):
    play(mending)
    before = (mending.folder / "bank.jsonl").read_text()
    typo = mending.tell("mod", "edit 1 text Geo : Capital of Italy? : a typo")
    assert typo[0].endswith("is edited.")
    mending.tell("mod", "edit 1 answers Rome | Roma : it is Rome")
    mending.restart()
    assert play(mending, "#other") == Question("Geo : Capital of Italy?", ("Rome", "Roma"))
    mending.say("mod", f"!undo {ruling(typo)} no")
    assert play(mending) == Question("Capitol of Italy?", ("Rome", "Roma"))
    assert (mending.folder / "bank.jsonl").read_text() == before


def test_the_id_outlasts_an_edit(mending):
    play(mending)
    mending.tell("op", f"edit {ID} text Capital of Italy? : a typo")
    play(mending)
    mending.tell("op", f"edit {ID} answer Rome : wrong")
    assert play(mending) == Question("Capital of Italy?", ("Rome",))
    assert question_figures([mending.reader])[0][:3] == ("Capital of Italy?", "Rome", 3)


def test_an_operator_edits_and_closes_reports_in_their_own_channel_only(mending):
    for channel in "#other", "#games":
        play(mending, channel)
        mending.say(f"bob{channel[1:]}", "!report it is Rome", channel)
    said = mending.tell("op", "edit 1 answers Rome : it is")
    assert said[0].endswith("is edited for this channel.")
    assert open_reports(mending) == ["#other"]
    assert [play(mending, each).answers for each in ("#games", "#other")] == [("Rome",), ("Milan",)]
    theirs = mending.matches()[0].id
    assert "moderators only" in mending.say("op", f"!edit {theirs} 1 level 2 : easy")[0]
    mending.say("op", f"!undo {ruling(said)} no")
    assert open_reports(mending) == ["#other", "#games"]
    said = mending.tell("mod", "edit 1 answers Rome : it is")
    assert open_reports(mending) == []
    assert "moderators only" in mending.say("op", f"!undo {ruling(said)} no")[0]


@pytest.mark.parametrize(("nick", "typed"), [("op", "1 dull"), ("mod", "1 locally dull")])
def test_a_retirement_for_one_channel_leaves_the_other_playing(mending, nick, typed):
    play(mending)
    mending.say("bob", "!report dull")
    ask(mending, "#other")
    said = mending.say(nick, f"!retire {typed}")
    assert said[0].endswith("is retired in this channel. Reason: dull")
    assert mending.runner("#other").state.live_round
    assert (open_reports(mending), play(mending)) == ([], None)
    assert "retired already" in mending.say("op", "!retire 1 again")[0]
    mending.say("op", f"!undo {ruling(said)} no")
    assert play(mending).text == "Capitol of Italy?"


def test_a_live_round_is_voided_only_if_its_answer_is_edited(mending):
    ask(mending)
    for typed in "text Capital?", "level 2", "category Geo":
        assert "Milan" not in str(mending.tell("op", f"edit 1 {typed} : Milan is right"))
    assert mending.match.live_round.question.text == "Capitol of Italy?"
    assert "void" in str(mending.tell("op", "edit 1 answers Rome : wrong"))


def test_no_reply_tells_whether_a_guess_at_a_live_question_is_right(mending):
    ask(mending)
    assert mending.tell("mod", f"edit {ID} level 2 : x") == [
        f"-quiz to mod- No closed round has had the question {ID}."
    ]
    mending.say("ann", "Milan")
    first = mending.matches()[0].id
    mending.tell("mod", "edit 1 answers Rome : wrong")
    mending.tell("mod", "accept 1 Roma : too")
    ask(mending, "#other")
    assert "Done" in mending.tell("mod", f"accept {first} 1 Roma : a guess")[-1]
    edited = [each for each in Feed([mending.reader]).news() if each["type"] == "question.edited"]
    assert [each["change"] for each in edited] == [None]


def test_new_answers_replace_those_that_were_accepted_before(mending):
    play(mending)
    for typed in "accept 1 Milano", "edit 1 answers Rome", "accept 1 Roma":
        mending.tell("mod", f"{typed} : why not")
    assert play(mending).answers == ("Rome", "Roma")


def test_a_category_and_a_level_move_a_question(mending):
    change_bank(mending, ITALY | {"category": "Food"})
    play(mending, order="food")
    mending.tell("op", "edit 1 category Places : no food")
    mending.tell("op", "edit 1 level hard : it is")
    assert "Places" in (listed := mending.say("bob", "!categories")[0])
    assert "Food" not in listed
    assert [play(mending, order=each) for each in ("food", "baby")] == [None, None]
    assert play(mending, order="hard places").level == 4


def test_edited_choices_are_offered_and_judged(mending):
    planet = {"answers": ["Venus"], "choices": ["Mars", "Venus", "Pluto", "Moon"]}
    change_bank(mending, *(planet | {"question": f"Red {n}?", "level": n} for n in range(1, 6)))
    text = challenge(mending).match.round.question.text
    mending.tell("op", "edit 1 answers Mars : it is red")
    mending.tell("op", "edit 1 choices Io | Titan | Vesta : harder")
    mending.say("op", "!stop")
    while (question := challenge(mending).match.round.question).text != text:
        mending.say("op", "!stop")
        mending.wait(30)
    assert (question.answers, set(question.choices)) == (
        ("Mars",),
        {"Mars", "Io", "Titan", "Vesta"},
    )


@pytest.mark.parametrize(
    "typed", ["s-0 level 2 : x", "\u017f-1 level 2 : x", "1 hue x : y", "1 level 2"]
)
def test_what_is_mistyped_gets_the_usage(mending, typed):
    assert "Type !edit [match] round" in mending.tell("op", f"edit {typed}")[0]


def test_the_file_wins_once_it_has_changed(mending, caplog):
    play(mending)
    stale = ruling(mending.tell("mod", "edit 1 answers Rome : wrong"))
    change_bank(mending, ITALY | {"answers": ["Milan", "Milano"]})
    assert caplog.messages[-1].endswith(f"have changed in their files: {stale}")
    mending.tell("mod", "edit 1 level 2 : of the file as it is now")
    assert play(mending) == Question("Capitol of Italy?", ("Milan", "Milano"), level=2)
    change_bank(mending, {"question": "Other?", "answers": ["yes"]})
    assert "has left the bank" in mending.tell("mod", "edit 1 level 2 : x")[0]


def test_an_edit_is_made_while_the_bot_is_down(mending):
    play(mending)
    mending.kill()
    offline.carry_out(mending.config.database, "rule", EDIT | {"answers": "Rome"}, mending.clock)
    mending.start()
    assert "is edited." in str(mending.heard())
    assert play(mending).answers == ("Rome",)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({}, "Say what to change"),
        ({"text": " "}, "A question has 1 to 400 bytes"),
        ({"answers": "Rome ||"}, "An answer has 1 to 200"),
        ({"choices": "|".join(map(str, range(21)))}, "up to 20 answers or choices"),
        ({"category": "x" * 41}, "A category has"),
        ({"level": "6"}, "A level is"),
        ({"level": "1", "round": 2}, "has no round 2"),
        ({"level": "1", "round": None}, "Give a match and a round"),
        ({"level": "1", "match": ID, "round": None, "locally": True}, "for which channel"),
        ({"level": "1", "match": "s-1"}, "no submission s-1"),
    ],
)
def test_a_bad_edit_is_refused_with_the_cause(mending, terms, cause):
    play(mending)
    with pytest.raises(Denied, match=cause):
        mending.request("rule", EDIT | terms)


def test_a_ruling_that_takes_no_round_takes_a_reports_id_for_its_match(mending):
    play(mending, guesses=[("bob", "Rome")])
    mending.say("bob", "!report it is Rome")
    match = mending.matches()[0].id
    play(mending)
    assert match in mending.say("op", "!adjust r-1 bob +2 he was right")[0]
    assert (
        f"bob is disqualified from match {match}" in mending.say("op", "!disqualify r-1 bob x")[0]
    )
