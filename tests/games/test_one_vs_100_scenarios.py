"""1 vs 100 as a channel sees it."""

import pytest

from tests.support.banks import wall_banks
from tests.support.matches import wall_round


@pytest.fixture
def world(world, tmp_path):
    wall_banks(tmp_path)
    return world


@pytest.fixture
def game(world):
    return wall_round(world())


def wall_says(world, **picks):
    for nick, pick in picks.items():
        world.tell(nick, f"!say {pick}")
    world.until("contestant")
    world.heard()


def spend_jokers(world, count):
    for _ in range(count):
        wall_says(world, bob="a", cat="a")
        world.say("ann", "!jolly")
        world.say("ann", "!say a")
        if world.match.live_round:
            world.say("ann", "!say b")
        world.until("wall")
    wall_says(world, bob="a", cat="a")


def test_from_sign_up_to_the_first_results(world):
    world().play("""
        <ann> !1contro100on
        <quiz> 1 vs 100, match *. One contestant against all the rest.
        <quiz> Type !play within 90 s to join! You too, ann.
        <ann> !play
        <bob> !PLAY
        (2 s later)
        <quiz> Signed up: ann bob. 2 players so far: !play to join!
        (87 s later)
        <cat> !play
        (1 s later)
        <quiz> Signed up: cat. Off we go with 3 players!
        <quiz> [Q1] Open *? | First to type the answer is the contestant! You have 30 s.
        <dan> nice game
        <dan> go
        -quiz to dan- You are not playing in this match.
        <bob> /msg quiz say go
        -quiz to bob- Answer in #games, where everyone can see it.
        <bob> stop
        <ann> !say Go!
        <quiz> Correct: go. The contestant is ann, against a wall of 2 players!
        (5 s later)
        <quiz> [Q2] Closed *? [A] yes [B] no [C] never | Wall, answer in secret within 30 s: /msg quiz !say a, b or c
        <bob> /msg quiz !say a
        -quiz to bob- Locked in: A.
        (15 s later)
        <quiz> Half time! No answer yet from cat. /msg quiz !say a, b or c
        (15 s later)
        <quiz> Your turn, ann: !say a, b or c within 30 s. Or !jolly to pass.
        <ann> !say a
        <quiz> Out (1): cat. Still in (1): bob.
        <quiz> Right answer: [A] yes ✓ Well done, ann!
        (5 s later)
        <quiz> [Q3] Closed *
    """)


@pytest.mark.parametrize(
    ("bob", "ann", "ending", "winners"),
    [
        ("a", "!say a", "Well done, ann!", []),
        ("a", "!jolly", "", []),
        ("b", "!say a", "Well done, ann! The wall is down: ann wins! Rematch", ["ann"]),
        ("b", "!joker", "The wall is down: ann wins! Rematch", ["ann"]),
        ("a", "!say b", "Bad luck, ann. The wall wins! Survivor: bob. Rematch", ["bob"]),
        ("b", "!say b", "Bad luck, ann. Contestant and wall fall together: nobody wins!", []),
    ],
)
def test_each_outcome(game, bob, ann, ending, winners):
    wall_says(game, bob=bob, cat="c")
    lists, reveal = game.say("ann", ann)
    assert lists.endswith(
        "Out (1): cat. Still in (1): bob." if bob == "a" else "Out (2): bob cat. Nobody is left."
    )
    assert reveal.startswith(f"<quiz> Right answer: [A] yes ✓ {ending}".strip())
    (match,) = game.matches()
    goes_on = bob == "a" and ann != "!say b"
    assert (match.status, match.winners) == ("running" if goes_on else "finished", winners)


def test_the_contestants_silence_is_a_wrong_answer(game):
    wall_says(game, bob="a", cat="a")
    game.play("""
        (29.9 s later)
        (0.1 s later)
        <quiz> The wall holds. Still in (2): bob cat.
        <quiz> Right answer: [A] yes ✓ No answer from ann. The wall wins! Survivors: bob cat. *
    """)


def test_the_first_joker_passes_and_the_wall_is_still_judged(game):
    wall_says(game, bob="a", cat="b")
    game.play("""
        <ann> !jolly
        <quiz> Joker: ann passes. Out (1): cat. Still in (1): bob.
        <quiz> Right answer: [A] yes ✓
    """)


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [("a", "b", "Well done"), ("b", "a", "Well done"), ("b", "c", "Bad luck")],
)
def test_the_second_joker_gives_two_answers_and_no_verdict_between(game, first, second, verdict):
    spend_jokers(game, 1)
    others = " or ".join(label for label in "abc" if label != first)
    game.play(f"""
        (29 s later)
        <ann> !jolly
        <quiz> Joker: two answers, ann! !say a, b or c, one at a time, within 30 s.
        (29 s later)
        <ann> !say {first}
        <quiz> And your second answer, ann? !say {others}
        <ann> !say {first}
        <quiz> You have picked that one already. !say {others}
        <ann> !jolly
        <quiz> For ann: One joker a question. Answer with !say.
        <ann> !say {second}
        <quiz> The wall holds. *
        <quiz> Right answer: [A] yes ✓ {verdict}, ann*
    """)


def test_a_lone_pick_stands_at_timeout(game):
    spend_jokers(game, 1)
    game.say("ann", "!jolly")
    game.say("ann", "!say a")
    game.wait(30)
    assert "Well done, ann!" in game.heard()[-1]


@pytest.mark.parametrize("seed", range(4))
def test_the_third_joker_removes_a_wrong_answer_and_the_letters_stay(world, seed):
    game = wall_round(world(seed=seed))
    spend_jokers(game, 2)
    game.wait(29)
    (said,) = game.say("ann", "!jolly")
    gone, left = ("b", "c") if "[B] no" in said else ("c", "b")
    assert said.endswith(f" is wrong, ann! !say a or {left} within 30 s.")
    game.play(f"""
        (29 s later)
        <ann> !say {gone}
        <quiz> The joker removed that answer. !say a or {left}
        <ann> !say a
        <quiz> The wall holds. *
        <quiz> Right answer: [A] yes ✓ Well done, ann!
    """)


@pytest.mark.parametrize(
    ("spent", "picks", "told"),
    [(1, "ba", "two answers for ann."), (2, "a", "is removed for ann.")],
)
def test_a_joker_is_told_even_if_the_answer_overtakes_its_line(game, spent, picks, told):
    spend_jokers(game, spent)
    for text in ("!jolly", *(f"!say {pick}" for pick in picks)):
        game.net.say("ann", text)
    *_, lists, verdict = said = game.heard()
    assert str(said).count("Joker:") == 1
    assert f"{told} The wall holds." in lists
    assert "Well done" in verdict


def test_there_is_no_fourth_joker(game):
    spend_jokers(game, 3)
    assert game.say("ann", "!jolly") == [
        "<quiz> For ann: All three jokers are spent. Answer with !say."
    ]


def test_wrong_moves_change_nothing_and_are_explained(game):
    game.play("""
        <ann> !say a
        -quiz to ann- It is not your turn. I will call you.
        <ann> !jolly
        <quiz> For ann: It is not your turn. I will call you.
        <bob> !jolly
        <quiz> For bob: Only the contestant has jokers.
        <bob> !say b
        -quiz to bob- That does not count. Answer in secret: /msg quiz !say a, b or c
        <bob> /msg quiz say d
        -quiz to bob- That is not a choice. Answer with !say a, b or c.
        <bob> /msg quiz A
        -quiz to bob- Locked in: A.
        <bob> /msg quiz b
        -quiz to bob- You have answered already, and that answer stands.
        <dan> /msg quiz say a
        -quiz to dan- You are not playing in this match.
        <dan> !play
        -quiz to dan- Sign-up is over. Join the next match!
        <dan> !challenger
        <quiz> For dan: Match * of 1 vs 100 is running in #games. !help 1vs100 explains it.
        <dan> !1contro100off
        <quiz> For dan: Only channel operators and moderators may stop a match.
        (30 s later)
        <quiz> Half time! No answer yet from cat. *
        <quiz> Your turn, ann: *
        <cat> /msg quiz say a
        -quiz to cat- Too late for that question.
        <ann> /msg quiz say b
        -quiz to ann- Answer in #games, where everyone can see it.
        <ann> b
        -quiz to ann- Is that your answer? Then type !say b
        <ann> !say a
        <quiz> Out (1): cat. Still in (1): bob.
        <quiz> Right answer: [A] yes ✓ Well done, ann!
        (4 s later)
        <ann> !say a
        -quiz to ann- No question is open just now.
        (1 s later)
        <quiz> [Q3] *
        <cat> /msg quiz say a
        -quiz to cat- You are out of this match. Join the next one!
        <@op> !1contro100off
        <quiz> Stopped by op. The answer was: yes. Match * is over, seal *.
    """)


def test_one_player_is_too_few_and_leaving_frees_a_seat(world):
    world().play("""
        <ann> !1vs100
        <quiz> 1 vs 100, *
        <quiz> Type !play *
        <ann> !play
        <ann> !play
        -quiz to ann- You are already signed up.
        <bob> !play
        <bob> !leave
        -quiz to bob- Your seat is free again.
        (90 s later)
        <quiz> Signed up: ann. 1 player so far: !play to join!
        <quiz> It takes two players, so this is cancelled. !1vs100 tries again. Match * is over*
    """)


def test_selection_is_replaced_three_times_and_a_voided_one_does_not_count(world):
    world = world()
    world.say("ann", "!1vs100")
    world.say("ann", "!play")
    world.say("bob", "!play")
    world.until("selection")
    world.restart(after=61)
    world.until("selection")
    world.net.say("ann", "no idea")
    world.wait(200)
    said = world.heard()
    assert said.count("<quiz> Time is up. It was: go. Here comes another.") == 3
    assert "Time is up. It was: go. No contestant was found." in said[-1]
    assert [e["outcome"] for e in world.events("round.closed")] == ["voided", *["timeout"] * 4]
    assert len({event["question"]["question"] for event in world.events("round.posed")}) == 5


def test_nobody_waits_for_those_who_left(game):
    game.play("""
        <bob> /msg quiz a
        -quiz to bob- Locked in: A.
        <cat> !leave
        -quiz to cat- You have left; I will not wait for you.
        <quiz> Your turn, ann: *
        <ann> !leave
        <quiz> Out (1): cat. Still in (1): bob.
        <quiz> Right answer: [A] yes ✓ No answer from ann. The wall wins! Survivor: bob. *
        -quiz to ann- You have left; I will not wait for you.
    """)


def test_with_the_whole_wall_gone_the_contestant_is_still_shown_the_question(game):
    wall_says(game, bob="a", cat="b")
    game.say("ann", "!say a")
    game.say("bob", "!leave")
    game.play("""
        (5 s later)
        <quiz> [Q3] Closed *? [A] yes [B] no [C] never | Your turn, ann: *
    """)


def test_a_match_that_has_asked_every_question_is_a_draw(world, tmp_path):
    wall_banks(tmp_path, questions=2)
    game = wall_round(world())
    for _ in range(2):
        wall_says(game, bob="a", cat="a")
        game.say("ann", "!say a")
        game.wait(5)
    assert "it is a draw!" in game.heard()[-1]
    assert game.matches()[0].winners == []


def test_a_bank_without_choices_is_reported_before_sign_up(world):
    said = world(one_vs_100={"questions": "questions_selection.txt"}).say("ann", "!1vs100")
    assert said == ["<quiz> For ann: This channel's bank has no question with three choices."]


def test_a_private_answer_is_never_guessed_into_one_of_two_matches(world):
    world = world(network={"channels": ["#games", "#other"]})
    for channel in ("#games", "#other"):
        for nick in ("ann", "bob", "cat"):
            world.net.join(nick, channel)
        for nick, text in (
            ("ann", "!1vs100"),
            ("ann", "!play"),
            ("bob", "!play"),
            ("cat", "!play"),
        ):
            world.say(nick, text, channel)
    world.wait(90)
    for channel in ("#games", "#other"):
        world.say("ann", "go", channel)
    world.wait(5)
    world.heard()
    world.play("""
        <bob> /msg quiz say a
        -quiz to bob- Which channel? Name one of #games, #other, as in: !say #games ...
        <bob> /msg quiz say #other b
        -quiz to bob- Locked in: B.
        <bob> /msg quiz say c
        -quiz to bob- Locked in: C.
    """)
    picks = [world.runner(each).state.round.picks for each in ("#games", "#other")]
    assert [list(each.values()) for each in picks] == [[(2,)], [(1,)]]
