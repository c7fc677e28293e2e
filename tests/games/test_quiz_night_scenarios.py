"""Quiz night in one channel."""

import json
import re
from itertools import groupby

import pytest
from click.testing import CliRunner

from quizlog.cli.main import main
from quizlog.history import disputes, personal_data
from quizlog.history.audit import audit
from tests.support.nights import ANSWERS, friday, standings


@pytest.fixture
def night(world, tmp_path):
    """Quinn's night, at its first question. The Owls are ann and bob, and cat plays alone."""

    def make(until="answer", house=None, **settings):
        bot = world(**friday(tmp_path, **settings), **house or {})
        bot.say("quinn", "!quiznight friday")
        for nick, text in ("ann", "!team Owls"), ("bob", "!team owls"), ("cat", "!play"):
            bot.say(nick, text)
        bot.say("quinn", "!go")
        bot.until(until)
        bot.heard()
        return bot

    return make


def answer(bot, **texts):
    bot.until("answer")
    for nick, text in texts.items():
        bot.wait(1)
        bot.tell(nick, f"!say {text}")


def rule(bot, kind, **terms):
    return bot.request(
        "rule", {"kind": kind, "match": "last", "by": "x", "reason": "fair", **terms}
    )


def stored_teams(bot):
    return bot.reader.query("SELECT name, place, points FROM teams ORDER BY place")


def test_a_whole_night(world, tmp_path):
    world(**friday(tmp_path)).play("""
        <quinn> !quiznight Friday
        <quiz> Quiz night, match *. Set: friday. 4 questions. Parts: 2. Quizmaster: quinn, *
        <quiz> Within 120 s, type !play to enter alone, or !team NAME to found or join a team *
        <ann> !team The Owls
        <bob> !team the owls
        <cat> !play
        (2 s later)
        <quiz> Signed up: The Owls (ann bob), cat.
        <quinn> !go
        <quiz> Off we go! Teams: 2, players: 3. Latecomers may still enter.
        (5 s later)
        <quiz> [Q1] 1/4 Part 1. Places: What is the capital of Italy? | 30 s: /msg quiz !say ANSWER
        <ann> rome, surely
        <ann> /msg quiz !say rome
        -quiz to ann- Locked in: rome.
        -quiz to bob- Locked in by ann: rome
        <bob> /msg quiz milan
        -quiz to bob- Your team has answered already, and that answer stands.
        <cat> !say rome
        -quiz to cat- That does not count. Answer in secret: /msg quiz !say ANSWER
        (15 s later)
        <quiz> Half time! No answer yet from cat. /msg quiz !say ANSWER
        (15 s later)
        <quiz> [Q1] The answer was: Rome. A point for The Owls!
        (5 s later)
        <quiz> [Q2] 2/4 Places: Which river runs through Cairo? | 30 s: /msg quiz !say ANSWER
        <cat> /msg quiz the River Nile
        -quiz to cat- Locked in: the River Nile.
        <bob> /msg quiz !say Congo
        <quiz> [Q2] The answer was: Nile. A point for cat!
        <quiz> After part 1: [1. The Owls - 1] [1. cat - 1]
        (5 s later)
        <quiz> [Q3] 3/4 Part 2. Music: Who wrote the Moonlight Sonata? | 30 s: *
        <dan> !team Late
        -quiz to dan- You are in: Late (dan). Answer with /msg quiz !say
        <dan> /msg quiz !say beethoven
        -quiz to dan- Locked in: beethoven.
        <cat> /msg quiz !say beethoven
        -quiz to cat- Locked in: beethoven.
        (2 s later)
        <bob> /msg quiz !say beethoven
        <quiz> [Q3] The answer was: Ludwig van Beethoven. A point for The Owls, cat, Late!
        (5 s later)
        <quiz> [Q4] 4/4 Music: How many strings has a violin? [A] * | 30 s: /msg quiz !say a, b or c
        <cat> /msg quiz !say d
        -quiz to cat- That is not a choice. Answer with !say a, b or c.
        <cat> /msg quiz !say 4
        -quiz to cat- Locked in: [*] four.
        <dan> /msg quiz !say six
        -quiz to dan- Locked in: [*] six.
        <ann> /msg quiz !say four
        <quiz> [Q4] Right answer: [*] four ✓ A point for The Owls, cat!
        <quiz> Final result: [1. cat - 3] [2. The Owls - 3] [3. Late - 1] The winner is cat! \
Time breaks the tie: 0 ms against 2000 ms. Match * is over, seal *
        <bob> !score
        <quiz> You: [2. The Owls - 3] in 2.0 s. Standings: [1. cat - 3] *
    """)


def test_the_winners_are_the_members_and_the_teams_are_stored(night):
    bot = night()
    for right in ANSWERS:
        answer(bot, bob=right, cat="five")
    (match,) = bot.matches()
    assert match.winners == ["ann", "bob"]
    assert json.loads(json.dumps(match.as_json()))["teams"][0] == {
        "rank": 1,
        "name": "Owls",
        "network": "home",
        "channel": "#games",
        "members": ["ann", "bob"],
        "points": 4,
        "ms": 4000,
    }
    assert stored_teams(bot) == [("Owls", 1, 4), (None, 2, 0)]
    assert bot.reader.query("SELECT player, score, games FROM standings_v1 ORDER BY 1") == [
        *(("ann", 1, 1), ("bob", 1, 1), ("cat", 0, 1))
    ]
    assert bot.reader.value("SELECT text FROM attempts_v1 WHERE player = 'bob'") == "Rome"
    assert bot.replay()["state"]["teams"][0]["after_round"] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("nick", "text", "reply"),
    [
        ("dan", "!team Owls", "That team is full: it takes 2."),
        ("dan", "!team", "Type !team and a name of up to 30 characters."),
        ("dan", "!team " + "x" * 31, "Type !team and a name of up to 30 characters."),
        ("cat", "!team Foxes", "Nobody can change teams once the questions have begun."),
        ("ann", "!play", "You are already signed up."),
        ("ann", "!pause", "That is for whoever started the match, and the operators of #games."),
        ("ann", "!next", "That is for whoever started the match, and the operators of #games."),
        ("quinn", "!next", "The question stays open until all have answered, or its time is up."),
        ("quinn", "!resume", "Play is not paused."),
        ("quinn", "!say rome", "You are not playing: enter with !play or !team NAME."),
    ],
)
def test_refusals(night, nick, text, reply):
    (line,) = night(team_size=2).say(nick, text)
    assert line.endswith(reply)


def test_a_disqualification_passes_no_point_on(night):
    bot = night()
    answer(bot, ann="Rome")
    bot.say("cat", "!say Rome")
    bot.wait(29)
    bot.tell("cat", "!say Rome")
    rule(bot, "disqualify", player="ann")
    assert standings(bot) == [("Owls", 0), ("cat", 0)]


def test_with_every_player_disqualified_no_table_is_left_blank(night):
    bot = night()
    answer(bot, ann="Rome", cat="Rome")
    bot.until("answer")
    for nick in ("ann", "bob", "cat"):
        rule(bot, "disqualify", player=nick)
    assert "Standings: -" in " ".join(bot.say("quinn", "!score"))
    bot.wait(120)
    heard = " ".join(bot.heard())
    assert "Everyone has left." in heard
    assert "Final result" not in heard


def test_an_answer_after_a_short_crash_is_not_shown_as_a_late_one_to_the_question_before(night):
    bot = night(pause_seconds=0)
    bot.tell("ann", "!say Rome")
    bot.held_writes = []
    bot.tell("cat", "!say Rome")
    bot.wait(0.1)
    while not any("Cairo" in line for line in bot.heard()):
        bot.held_writes.pop(0)()
        bot.wait(0.1)
    bot.kill()
    bot.held_writes = []
    bot.start()
    assert not bot.match.live_round.asked_at
    bot.tell("ann", "!say Nile")
    bot.release_writes()
    assert "Nile" not in json.dumps(bot.events("attempt"))


def test_teams_can_change_during_sign_up(world, tmp_path):
    bot = world(**friday(tmp_path))
    bot.say("ann", "!quiznight friday")
    for nick, text in ("ann", "!team A"), ("bob", "!play"), ("bob", "!team B"), ("ann", "!team B"):
        bot.say(nick, text)
    assert [(t.name, len(t.members)) for t in bot.match.seats.teams] == [("B", 2)]


def test_an_unknown_set_and_a_bank_too_large_for_order_are_explained(world, tmp_path):
    bot = world(**friday(tmp_path))
    assert (
        "no set monday. Choose one of: friday, starter:en" in bot.say("a", "!quiznight monday")[0]
    )
    assert "up to 200 questions in order" in bot.say("a", "!quiznight")[0]


def test_twenty_are_drawn_in_parts_of_one_category(world):
    bot = world()
    bot.say("ann", "!quiznight")
    bot.say("ann", "!play")
    bot.say("ann", "!go")
    while bot.runner():
        answer(bot, ann="a")
    asked = [each["question"] for each in bot.events("round.posed")]
    assert len({each["question"] for each in asked}) == 20
    assert [len(list(run)) for _, run in groupby(each["category"] for each in asked)] == [5] * 4
    assert sum(text.startswith("After part") for _, text in bot.net.said) == 3


def test_a_manual_night_waits_for_next_even_after_a_void_question(night):
    bot = night("next", manual=True)
    bot.wait(600)
    assert (bot.heard(), bot.replay()["state"]["waiting_for_next"]) == ([], True)
    assert "[Q1] 1/4" in bot.say("quinn", "!next")[0]
    rule(bot, "void", round=1)
    bot.wait(60)
    assert bot.heard()[-1] == "<quiz> Waiting for !next."
    assert "[Q2] 2/4" in bot.say("op", "!next", status="@")[0]


def test_a_pause_stops_the_clock_outlasts_a_restart_and_levels_the_times(night):
    bot = night()
    bot.wait(9)
    answer(bot, ann="rome")
    assert bot.say("quinn", "!pause") == ["<quiz> Paused by quinn, until !resume or for 15 min."]
    assert bot.tell("cat", "!say rome") == [
        "-quiz to cat- Play is paused. Answer when I ask again."
    ]
    bot.wait(300)
    bot.restart(after=5)
    bot.wait(300)
    assert re.fullmatch(r"<quiz> Match \w+ is still paused: !resume goes on.", *bot.heard())
    assert bot.replay()["state"]["paused"]
    assert "[Q1] 1/4" in bot.say("quinn", "!resume")[-1]
    answer(bot, cat="rome")
    assert [(t["points"], t["ms"]) for t in bot.replay()["state"]["teams"]] == [(1, 5500)] * 2


def test_a_pause_that_nobody_ends_runs_out(night):
    bot = night()
    bot.say("quinn", "!pause")
    bot.wait(901)
    assert [line[:25] for line in bot.heard()] == [
        *("<quiz> The pause is over.", "<quiz> [Q1] 1/4 Part 1. P")
    ]


def test_trivia_can_be_paused_and_next_still_skips(world):
    world().play("""
        <ann> !trivia
        <quiz> Trivia, match *
        <quiz> [Q1] *
        <ann> !pause
        <quiz> Paused by ann, until !resume or for 15 min.
        <quiz> The open question is void. The answer was: *
        (600 s later)
        <ann> !resume
        <quiz> The pause is over.
        (3 s later)
        <quiz> [Q2] *
        <ann> !next
        <quiz> Skipped. The answer was: *
    """)


def test_readers_see_who_has_answered_and_nothing_of_what(night):
    bot = night()
    answer(bot, ann="Rome")
    shown = bot.replay()
    assert [(t["name"], t["answered"], t["points"]) for t in shown["state"]["teams"]] == [
        *(("Owls", True, 0), ("cat", False, 0))
    ]
    assert shown["state"]["countdown"] == {"window": "answer", "seconds": 30, "ends_at_ms": 35000}
    assert not re.search('Rome|"right"', json.dumps(shown))


def test_a_stranger_with_a_teammates_nick_is_not_told_the_answer(night):
    bot = night()
    bot.net.quit("bob")
    bot.net.join("bob", address="x@elsewhere.test")
    assert bot.tell("ann", "!say rome") == ["-quiz to ann- Locked in: rome."]


def test_rulings_correct_the_standings_at_once_and_can_be_undone(night):
    bot = night()
    answer(bot, ann="Roma", cat="Rome")
    answer(bot, ann="Nile", cat="Congo")
    accepted = rule(bot, "accept", round=1, answer="Roma")
    assert bot.heard()[0] == f"<quiz> After ruling {accepted['id']}: [1. Owls - 2] [2. cat - 1]"
    with pytest.raises(Exception, match="team has round 2 already"):
        rule(bot, "award", round=2, player="bob")
    rule(bot, "award", round=2, player="cat")
    assert standings(bot) == [("Owls", 2), ("cat", 2)]
    answer(bot, ann="Bach", cat="Bach")
    answer(bot, ann="five", cat="six")
    assert stored_teams(bot) == [("Owls", 1, 2), (None, 2, 2)]
    bot.request("rule", {"kind": "undo", "undoes": accepted["id"], "by": "x", "reason": "no"})
    assert (stored_teams(bot), bot.matches()[0].winners) == (
        [(None, 1, 2), ("Owls", 2, 1)],
        ["cat"],
    )
    rule(bot, "void", round=1)
    assert bot.matches()[0].winners == ["ann", "bob"]
    rule(bot, "disqualify", player="ann")
    assert (stored_teams(bot), bot.matches()[0].winners) == (
        [(None, 1, 1), ("Owls", 2, 0)],
        ["cat"],
    )
    before = stored_teams(bot)
    bot.rebuild()
    assert stored_teams(bot) == before
    rule(bot, "void")
    assert stored_teams(bot) == []


def test_an_accepted_answer_closes_a_dispute_if_it_earns_a_point(night):
    bot = night()
    answer(bot, ann="Roma", cat="Rome")
    bot.say("bob", "!dispute Roma is Rome")

    def closed_by():
        return [each.closed_by for each in disputes.disputes([bot.reader], include_closed=True)]

    rule(bot, "accept", round=1, answer="Rom")
    assert closed_by() == [None]
    accepted = rule(bot, "accept", round=1, answer="Roma")
    assert closed_by() == [accepted["id"]]
    bot.request("rule", {"kind": "undo", "undoes": accepted["id"], "by": "x", "reason": "no"})
    assert closed_by() == [None]


def test_an_audit_names_no_race_since_all_who_are_right_score(night):
    bot = night()
    answer(bot, ann="Rome", cat="Rome")
    audited = audit(bot.matches()[0], 1)
    assert (audited.points, audited.race) == ({"ann": 1, "cat": 1}, None)


def test_an_answer_accepted_while_its_round_is_live_counts_for_those_who_gave_it(night):
    bot = night()
    answer(bot, ann="Roma")
    rule(bot, "accept", round=1, answer="Roma")
    assert standings(bot) == [("Owls", 0), ("cat", 0)]
    answer(bot, cat="roma")
    assert standings(bot) == [("Owls", 1), ("cat", 1)]


def test_three_silent_questions_end_it(night):
    bot = night()
    bot.wait(110)
    assert (bot.matches()[0].status, len(bot.events("round.posed"))) == ("finished", 3)


@pytest.mark.parametrize(("name", "left"), [("Owls", "Owls"), ("Zelda and co", None)])
def test_forget_erases_a_team_name_only_if_it_names_the_person(world, tmp_path, name, left):
    bot = world(**friday(tmp_path))
    bot.say("bob", "!quiznight friday")
    for nick in ("zelda", "bob"):
        bot.say(nick, f"!team {name}")
    bot.say("bob", "!go")
    for right in ANSWERS:
        answer(bot, zelda=right)
    traces = personal_data.trace(bot.reader, "zelda", "home")._asdict()
    bot.request("forget", {key: value for key, value in traces.items() if key != "names"})
    assert stored_teams(bot) == [(left, 1, 4)]
    assert f"[1. {left or 'Team 1'} - 4]" in bot.say("bob", "!score")[0]
    assert b"zelda" not in bot.config.database.read_bytes().lower()


def test_a_schedule_starts_a_night_with_no_quizmaster(world, tmp_path):
    schedule = [{"when": "daily 08:05", "start": "quiznight friday"}]
    bot = world(**friday(tmp_path), schedule=schedule)
    bot.wait(301)
    assert (bot.match.game, bot.match.starter, bot.match.play.set) == ("quiz_night", None, "friday")


def test_an_answer_that_several_teams_gave_is_suggested(night):
    bot = night()
    bot.say("dan", "!play")
    answer(bot, ann="Roma", cat="roma", dan="ROMA")
    shown = CliRunner().invoke(main, ["questions", "suggestions", "--db", bot.config.database])
    assert "roma" in shown.stdout.lower()


def test_go_waits_for_a_first_player(world, tmp_path):
    bot = world(**friday(tmp_path))
    bot.say("quinn", "!quiznight friday")
    (said,) = bot.say("quinn", "!go")
    assert said.endswith("Nobody has signed up yet. Type !play to join!")
