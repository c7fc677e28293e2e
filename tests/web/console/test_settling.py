"""The queue, a round's buttons, previews and undoing."""

import threading

import pytest

from quizlog.history import disputes, people, stored_rulings, suggestions
from quizlog.web.console.slow_lists import SlowLists
from tests.support.cheating import top
from tests.support.matches import hint_round
from tests.support.mending import ask, play

MARKUP = '"><script>alert(1)</script>{{7*7}}'


def test_an_award_is_previewed_made_announced_and_undone(staffed):
    place = staffed()
    world, _ = place.world, place.disputed_round()
    browser = place.browser("op")
    assert "Dispute bob: that is its name too" in browser.text
    before = world.reader.last_seq()
    browser.press("Settle d-1").press("Award the round to bob")
    assert (
        "Round 1 won by ann won by bob Points of ann 3 0 Points of bob 0 3"
        " The match won by ann won by bob Open disputes of this round 1 0"
    ) in browser.text
    assert "Give a reason" in browser.press("Award").text
    assert world.reader.last_seq() == before
    browser.press("Award", reason="fair enough")
    assert "round 1 is awarded to bob, by op: fair enough" in browser.text
    assert "Nothing waits for you" in browser.text
    assert "is awarded to bob. Reason: fair enough" in world.heard()[0]
    assert top(world)["bob"] == 3

    assert "Points of bob 3 0 Points of ann 0 3" in browser.press("Undo").text
    assert "d-1 closed no longer closed by it" in browser.text
    assert "Dispute bob" in browser.press("Undo").text
    assert top(world)["ann"] == 3


def test_20_disputes_take_two_presses_each_and_one_can_be_left_for_later(staffed):
    place = staffed()
    for _ in range(21):
        place.disputed_round()
    browser = place.browser("op").press("Settle d-1").press("Next of 20 →")
    for number in range(2, 22):
        assert f"item=d-{number}" in browser.address
        verb = "Void" if number % 2 else "Dismiss"
        browser.press(verb).press(verb, reason="looked at it")
    assert browser.address.startswith("/console?done=")
    assert [each for each, _ in disputes.with_ids(place.world.reader)] == ["d-1"]


def test_a_ruling_made_meanwhile_brings_a_new_preview(staffed):
    place = staffed()
    address = place.disputed_round()
    browser = place.browser("op").open(address).press("Void")
    place.world.say("helper", "!award 1 bob fair")
    browser.press("Void", reason="unclear")
    assert "This is a new preview" in browser.text
    assert "Round 1 won by bob void" in browser.text
    assert "round 1 is void, by op: unclear" in browser.press("Void").text


def test_a_refusal_is_shown_in_place_of_the_button(staffed):
    place = staffed()
    address = place.disputed_round()
    browser = place.browser("op").open(address).press("Award the round to ann")
    assert (browser.status, "That player has round 1 already." in browser.text) == (422, True)
    assert "Award" not in browser.labels()


def test_dismissing_a_dispute_leaves_the_report_which_is_next(staffed):
    place = staffed()
    place.disputed_round()
    place.world.say("ann", "!report too easy")
    browser = place.browser("op").press("Settle d-1").press("Dismiss the disputes")
    assert "item=r-1" in browser.press("Dismiss", reason="no").address
    assert "Report ann: too easy" in browser.text
    assert "Open reports of this round 1 0" in browser.press("Retire").text
    assert "is retired in #games" in browser.press("Retire", reason="too easy").text
    assert ask(place.world) is None
    assert ask(place.world, "#other")


def test_a_wrong_guess_is_accepted_from_its_row(staffed):
    place = staffed()
    address = place.disputed_round()
    assert "Accept an answer" not in place.browser("op").open(address).labels()
    browser = place.browser("mod").open(address).press("Accept la capitale as an answer")
    assert "Answers Rome Rome / la capitale" in browser.text
    browser.press("Accept", reason="the same")
    assert "Rome | la capitale" in browser.press("Edit").html
    assert ask(place.world).answers == ("Rome", "la capitale")


def test_an_edit_sends_only_what_was_previewed(staffed):
    place = staffed()
    browser = place.browser("mod").open(place.disputed_round()).press("Edit")
    assert "There is nothing to change yet" in browser.press("Preview").text
    assert "A level is a number" in browser.press("Preview", level="9", text="Why : not?").text
    browser.press("Preview", level="2")
    assert "Question Capital of Italy? Why : not? Level 1 2" in browser.text
    browser.press("Save the edit", answers="Roma | Rome", locally="on", reason="reworded")
    assert "This is a new preview" in browser.text
    assert "is edited in #games" in browser.press("Save the edit").text
    question = play(place.world)
    assert (question.text, question.answers, question.level) == ("Why : not?", ("Roma", "Rome"), 2)
    assert play(place.world, "#other").text == "Capital of Italy?"


@pytest.mark.parametrize("role", ["mod", "operator"])
def test_no_page_shows_the_answer_of_a_live_question(staffed, role):
    place = staffed(public=True)
    world = place.world
    earlier = place.disputed_round(complaint="!dispute Rome is not all")
    world.say("bob", "!report Rome is wrong")
    world.say("op", "!adjust ann +1 lag")
    world.tell("mod", "!edit #games 1 level 2 : Rome is harder")
    browser = place.browser(role)
    assert "Rome" in browser.text
    ask(world, "#other")
    world.wait(1)
    live = f"/matches/{world.runner('#other').state.id}/rounds/1"
    actions = ("", "/void", "/dismiss", "/award?player=bob", "/accept", "/edit", "/retire")
    ruling = stored_rulings.standing(world.reader, "edit")[0].id
    match = earlier.removesuffix("/rounds/1")
    for address in (match, f"/api{match}", f"/api{earlier}"):
        assert browser.open(address).status == 409
    assert browser.open(f"/api{match}/latest").status == 200
    lists = "/console", f"/console/rulings?done={ruling}", f"/console/rulings/{ruling}/undo"
    for address in (*lists, f"/api{live}", *(a + b for a in (earlier, live) for b in actions)):
        assert "Rome" not in browser.open(address).html, address
    assert "being asked again" in browser.open(earlier).text
    right, wrong = (
        browser.open(f"{live}/accept").press("Preview", answer=guess).text.replace(guess, "")
        for guess in ("rome", "oslo")
    )
    assert right == wrong
    assert "Round 1 live void" in browser.open(live).press("Void").text


def test_a_hosts_puzzle_has_no_buttons_for_questions(staffed):
    place = staffed()
    hint_round(place.world, "ann")
    labels = place.browser("mod").open("/matches/last/rounds/1").labels()
    assert "Void" in labels
    assert {"Edit", "Retire", "Accept an answer"}.isdisjoint(labels)


def test_what_players_type_stays_text(staffed):
    place = staffed()
    address = place.disputed_round(complaint=f"!dispute {MARKUP}")
    place.world.tell("bob", f"!submit Is {MARKUP} safe? : <script>alert(2)")
    browser = place.browser("mod")
    pages = [browser.html, browser.open(address).html, browser.press("Void").html]
    pages += [browser.press("Void", reason=MARKUP).html, browser.open("/console/rulings").html]
    pages.append(browser.open("/console/submissions/s-1/edit").html)
    assert ["<script>alert" in page for page in pages] == [False] * 6
    assert ["{{7*7}}" in page for page in pages] == [True] * 6


def test_a_submission_is_edited_and_approved(staffed):
    place = staffed()
    place.world.net.join("bob")
    place.world.tell("bob", "!submit Wher is Ulm? : Germany")
    browser = place.browser("helper").press("Edit").press("Preview", text="Where is Ulm?")
    assert "Submission bob: Where is Ulm?" in browser.press("Save the edit", reason="typo").text
    assert "submission s-1 is approved" in browser.press("Approve").press("Approve").text
    assert "Nothing waits" in browser.text


def cheat(world):
    for number in range(12):
        world.tell("host", f"!hint #games word{number} : Puzzle")
        world.wait(0.06)
        world.say("cheat", f"word{number}")


def test_a_flag_leads_to_its_rounds_and_is_closed_by_a_disqualification(staffed):
    place = staffed(hint={"winning_score": 50})
    cheat(place.world)
    browser = place.browser("op")
    assert "Flag cheat 12 right answers too fast" in browser.text
    assert "word0" in browser.press("Q1").text
    assert "Points of cheat 12 0" in browser.open("/console").press("Disqualify").text
    assert "Nothing waits" in browser.press("Disqualify", reason="a script").text


@pytest.mark.parametrize(
    ("role", "label", "verb"),
    [("mod", "Accept", "Accept"), ("op", "Add the answer", "Save the edit")],
)
def test_a_suggestion_is_acted_on(staffed, role, label, verb):
    place = staffed()
    play(place.world, guesses=[(nick, "Urbs") for nick in ("bob", "cat", "dan")])
    browser = place.browser(role)
    assert "“Urbs” may be right too (3 players in 1 round)" in browser.text
    assert "Nothing waits" in browser.press(label).press(verb).text
    assert ask(place.world).answers == ("Rome", "Urbs")


def test_evidence_that_is_kept_shows_nothing_that_is_live_or_edited_since(staffed):
    world = staffed().world
    play(world, guesses=[(nick, "Urbs") for nick in ("bob", "cat", "dan")])
    kept = suggestions.evidence(world.reader, None, None)
    counts = [len(list(suggestions.from_evidence(world.reader, kept)))]
    for step in (ask, lambda w: w.say("ann", "rome"), lambda w: w.say("op", "!edit 1 level 2 : x")):
        step(world)
        counts.append(len(list(suggestions.from_evidence(world.reader, kept))))
    assert counts == [1, 0, 1, 0]


def test_a_slow_list_holds_up_no_page_rests_between_reads_and_goes_with_an_erasure(staffed):
    world, now, go_on, reads = staffed().world, [0.0], threading.Event(), []
    lists = SlowLists(lambda: now[0], patience=0)

    def slow(reader):
        assert go_on.wait(60)
        now[0] += 5
        reads.append(now[0])
        return len(reads)

    def value():
        go_on.clear()
        (kept,) = lists.get(world.reader, {"slow": slow})
        go_on.set()
        assert all(each.is_done.wait(60) for each in lists._lists.values())
        return kept and kept.value

    assert [value(), value()] == [None, 1]
    hint_round(world, "ann")
    assert [value(), value()] == [1, 1]
    now[0] += 50
    assert [value(), value()] == [1, 2]
    ann = {"players": [str(people.called(world.reader, "ann")[0].id)]}
    world.request("forget", {"own": [], "mentions": [], "last_seq": 0} | ann)
    assert [value(), value()] == [None, 3]


def test_the_queue_is_filtered_and_paged(staffed):
    place = staffed()
    for channel in ("#games", "#other", "#other"):
        place.disputed_round(channel)
    browser = place.browser("mod")
    assert "All 3 Disputes 3 Reports 0" in browser.text
    assert "Settle d-1" not in browser.open("/console?channel=%23other").labels()
    assert "Settle d-3" in browser.open("/console?limit=2").press("Next →").labels()
    assert "ends before this page" in browser.open("/console?page=9").text
    assert "Nothing of this kind" in browser.open("/console?kind=flag").text


def test_an_operator_of_a_channel_has_the_allowance_of_rulings_that_irc_gives(staffed):
    place = staffed()
    address = place.disputed_round()
    browser = place.browser("op").open(address).press("Void")
    for _ in range(30):
        place.world.say("op", "!adjust ann +1 again")
    assert "too many in a row" in browser.press("Void", reason="x").text
    place.world.wait(5)
    assert "round 1 is void" in browser.press("Void").text


def test_an_open_edit_form_takes_back_nothing_and_voids_nothing(staffed):
    place = staffed()
    world, address = place.world, place.disputed_round()
    browser = place.browser("mod").open(address).press("Edit")
    world.tell("mod", "!edit #games 1 answers Rome | Roma : both")
    browser.press("Preview", level="2")
    ask(world, "#other")
    assert "done=" in browser.press("Save the edit", reason="harder").address
    assert world.runner("#other").state.live_round
    world.wait(200)
    question = ask(world)
    assert (question.answers, question.level) == (("Rome", "Roma"), 2)


def test_an_edit_that_was_begun_while_its_question_was_live_can_be_saved_afterwards(staffed):
    place = staffed()
    address = place.disputed_round()
    ask(place.world, "#other")
    browser = place.browser("mod").open(f"{address}/edit").press("Preview", level="2")
    place.world.wait(200)
    assert "is edited, by mod" in browser.press("Save the edit", reason="harder").text


def test_a_preview_says_that_a_live_round_would_be_voided_and_in_the_channels_words(staffed):
    place = staffed(language="de")
    address = place.disputed_round()
    ask(place.world, "#other")
    warning = "Where it is being asked live void"
    assert warning in place.browser("mod").open(f"{address}/retire").text
    text = place.browser("op").open(f"{address}/retire").text
    assert (warning in text, "Runde 1" in text) == (False, True)


def test_after_accepting_an_answer_the_dispute_is_still_there_to_be_awarded(staffed):
    place = staffed()
    place.disputed_round()
    place.disputed_round()
    browser = place.browser("mod").press("Settle d-1").press("Accept la capitale as an answer")
    assert "item=d-1" in browser.press("Accept", reason="the same").address
    browser.press("Award the round to bob").press("Award", reason="the same")
    assert "item=d-2" in browser.address


def test_the_way_through_the_queue_keeps_its_filter_and_passes_what_is_live(staffed):
    place = staffed()
    for channel in ("#other", "#games", "#other", "#other"):
        place.disputed_round(channel)
    browser = place.browser("mod").open("/console?channel=%23other").press("Settle d-1")
    assert "item=d-3" in browser.press("Void").press("Void", reason="x").address
    browser.press("Void")
    ask(place.world)
    assert browser.press("Void", reason="x").address.startswith("/console?channel=%23other&done=")


def test_a_public_round_whose_question_is_live_is_shown_as_to_visitors(staffed):
    place = staffed(public=True)
    address = place.disputed_round("#other")
    ask(place.world)
    browser = place.browser("rival").open(address)
    assert (browser.status, "its name too" in browser.text) == (200, False)


def test_a_disputer_can_be_awarded_under_a_new_name_or_with_no_attempt(staffed):
    place = staffed()
    world, address = place.world, place.disputed_round()
    world.say("bob", "!name Bobby")
    world.say("cat", "!dispute lag ate my line")
    browser = place.browser("op").open(address)
    assert "Bobby la capitale wrong" in browser.text
    assert "cat made no attempt" in browser.text
    browser.press("Award the round to cat").press("Award", reason="lag")
    assert top(world)["cat"] == 3
