"""Players' own questions, from `!submit` to the bank, and out of it again."""

import pytest

from quizlog.history import submissions
from quizlog.history.amendments import amendments
from quizlog.history.feed import Feed
from quizlog.history.personal_data import trace
from quizlog.moderation.kinds.reject import Reject
from quizlog.moderation.rulings import draft
from quizlog.runtime import offline
from tests.support.matches import challenge, finish_challenge
from tests.support.mending import GROUNDS, ask, change_bank, play, ruling

PERU = "Capital of Peru?"


def submit(world, text=f"{PERU} : Lima", nick="bob"):
    return world.tell(nick, f"submit {text}")[0]


def asked(world, channel="#games"):
    return {play(world, channel).text for _ in range(4)}


def listed(world):
    found = submissions.submissions(world.reader, include_settled=True)
    return [(each.player, each.status, each.question, each.answers) for each in found]


def test_an_approved_question_is_asked_in_its_channel_until_that_is_undone(mending):
    mending.play("""
        <bob> !submit Capital of Peru? : Lima
        <quiz> For bob: Send that privately: /msg quiz submit #games question : answer
        <bob> /msg quiz submit Capital of Peru? : Lima | Ciudad de los Reyes
        -quiz to bob- Thanks. Your question waits for the moderators of #games as s-1.
        <op> !submissions
        -quiz to op- * in #games: 1. [s-1 08:00 bob: Capital of Peru? : Lima | Ciudad de los Reyes]
        <bob> !approve s-1
        <quiz> For bob: That is for channel operators and moderators. *
    """)
    assert asked(mending) == {"Capitol of Italy?"}
    said = mending.say("op", "!approve s-1")
    assert said[0].endswith("a player's question joins the bank.")
    assert "settled already" in mending.say("op", "!reject s-1 no")[0]
    assert PERU in asked(mending)
    mending.restart()
    assert (PERU in asked(mending), PERU in asked(mending, "#other")) == (True, False)
    mending.say("op", f"!undo {ruling(said)} no")
    assert asked(mending) == {"Capitol of Italy?"}
    assert listed(mending)[0][1] == "waiting"


def test_a_draw_names_the_author_and_a_ruling_whom_it_settles(mending):
    submit(mending)
    bob = mending.channel().players.find("nick:bob")
    request, context = Reject(**GROUNDS, submission="s-1"), mending.bot.moderation
    assert request.decide(context, draft(context, request, None)).settles == [("s-1", bob)]
    mending.say("op", "!approve s-1")
    while play(mending).text != PERU:
        pass
    assert mending.events("round.posed")[0]["draw"]["author"] == "bob"


def test_only_the_operators_of_its_own_channel_settle_it(mending):
    submit(mending)
    mending.net.join("op", "#other")
    assert "moderators only" in mending.say("boss", "!approve s-1", "#other", "@")[0]
    assert "Type !reject, an id" in mending.say("op", "!reject s-1")[0]
    assert "no submission s-2" in mending.say("op", "!reject s-2 no")[0]
    assert "Which channel?" in mending.tell("op", "reject s-1 too easy")[0]
    assert "too easy" not in str(mending.tell("op", "reject #games s-1 too easy"))
    assert listed(mending) == [("bob", "rejected", PERU, ["Lima"])]


def test_limits_and_bad_input(mending):
    assert "Type !submit question : answer" in submit(mending, "no answer")
    assert "holds its own answer" in submit(mending, "Where is Lima? : Lima")
    assert "1 to 400 bytes" in submit(mending, f"{'x' * 401} : y")
    submit(mending)
    assert "waiting already, as s-1" in submit(mending)
    said = [submit(mending, f"Number {n}? : yes") for n in range(5)]
    assert ["Thanks" in each for each in said] == [True] * 4 + [False]
    assert "You have 5 questions waiting" in said[-1]
    said = [submit(mending, f"Number {n}? : yes", f"p{n // 5}") for n in range(96)]
    assert ("as s-100" in said[-2], "Too many" in said[-1]) == (True, True)


def test_it_is_mended_and_approved_while_the_bot_is_down(mending):
    submit(mending, "Captial of Peru? : Lima")
    mending.tell("op", f"edit s-1 text {PERU} : a typo")
    mending.kill()
    request = GROUNDS | {"kind": "approve", "submission": "S-1"}
    offline.carry_out(mending.config.database, "rule", request, mending.clock)
    mending.start()
    assert PERU in asked(mending)


def test_nothing_shows_its_answer_while_it_is_asked(mending):
    submit(mending)
    approved = ruling(mending.say("op", "!approve s-1 Lima is right"))
    while ask(mending).text != PERU:
        mending.say("ann", "Milan")
    mending.tell("op", "edit s-1 text Capital of that land? : shorter")
    mending.say("op", f"!undo {approved} to have a look")
    assert mending.say("op", "!submissions")[0].endswith("bob: …]")
    assert listed(mending) == [("bob", "waiting", None, None)]
    own = [each for each in Feed([mending.reader]).news() if each["type"].startswith("question.")]
    assert (len(own), "Lima" in str(own)) == (2, False)


def test_a_copy_of_a_live_question_confirms_no_guess(mending):
    ask(mending)
    for number, guess in enumerate(("Milan", "Turin"), 1):
        assert "Thanks" in submit(mending, f"Capitol of Italy? : {guess}", "op")
        assert len(mending.tell("op", f"edit s-{number} answers x : a try")) == 2
    assert listed(mending) == [("op", "waiting", None, None)] * 2
    assert mending.match.live_round


def test_it_is_not_sure_to_come_next_in_a_bank_that_is_used_up(mending):
    change_bank(mending, *({"question": f"Number {n}?", "answers": ["yes"]} for n in range(8)))
    assert len({play(mending).text for _ in range(7)}) == 7
    submit(mending)
    mending.say("op", "!approve s-1")
    assert play(mending).text != PERU
    assert PERU in {play(mending).text for _ in range(9)}


def test_forgetting_its_author_erases_it_with_its_edits_and_takes_it_from_the_bank(mending):
    submit(mending)
    submit(mending, "Who is bob? : a player", "cat")
    mending.tell("op", "edit s-1 text Capital of Peru, today? : Peru has had others")
    mending.say("op", "!approve s-1 Peru is a good one")
    assert len(amendments(mending.reader, mending.channel().place).approved) == 1
    mending.request("forget", trace(mending.reader, "bob", "home")._asdict())
    assert listed(mending) == [("anonymous", "erased", None, None), ("cat", "erased", None, None)]
    assert asked(mending) == {"Capitol of Italy?"}
    assert mending.say("op", "!submissions")[0].endswith("#games: 0.")
    assert not any(b"Peru" in each.read_bytes() for each in mending.folder.glob("quizlog.db*"))


def ask_peru(world):
    while ask(world).text != PERU:
        world.say("ann", "Milan")
    world.heard()


@pytest.mark.parametrize("account", [None, "bobby"])
def test_its_author_cannot_score_under_a_new_nick_logged_out_or_by_an_award(mending, account):
    mending.net.join("bob", account=account)
    submit(mending)
    mending.say("op", "!approve s-1")
    mending.net.log_in("bob", None)
    mending.net.rename("bob", "rob")
    ask_peru(mending)
    assert mending.say("rob", "Lima") == ["-quiz to rob- You cannot score on your own question."]
    assert "Correct cat" in mending.say("cat", "Lima")[0]
    assert "submitted the question" in mending.say("op", "!award 1 bob he knew it")[0]


def test_a_crowd_at_its_authors_address_can_score(mending):
    for nick in ("bob", "cat", "dan"):
        mending.net.join(nick, address="web@gateway.test")
    submit(mending)
    mending.say("op", "!approve s-1")
    ask_peru(mending)
    assert "your own question" in mending.say("bob", "Lima")[0]
    assert "Correct cat" in mending.say("cat", "Lima")[0]


@pytest.mark.parametrize(("player", "is_asked"), [("cat", True), ("bob", False)])
def test_a_game_with_seats_does_not_draw_it_while_its_author_plays(mending, player, is_asked):
    choices = {"answers": ["yes"], "choices": ["yes", "no", "never", "maybe"]}
    change_bank(
        mending, *({"question": f"No. {n}?", "level": n % 5 + 1} | choices for n in range(10))
    )
    submit(mending)
    mending.tell("op", "edit s-1 choices Quito | Cusco | Oslo : for Challenger")
    mending.say("op", "!approve s-1")
    posed = []
    for _ in range(4):
        mending.wait(60)
        finish_challenge(challenge(mending, ("ann", player)), ann=99, **{player: 99})
        posed += mending.events("round.posed")
    assert (PERU in str(posed)) == is_asked
