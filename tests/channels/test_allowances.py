"""What one person can cause is bounded, and they are told once when something is not taken."""

from quizlog.runtime.status import survey
from tests.support.banks import challenger_bank, trivia_bank, wall_banks

SLOW = {"flood": {"burst": 4, "per_second": 0.5}}
NOT_TAKEN = "That was too many in a row, so I did not take it. Try again in a minute."
UNANSWERED = "I cannot answer everything just now. Ask again in a minute."


def notices(bot, nick):
    return " || ".join(text for target, text in bot.net.said if target == nick)


def test_every_dispute_that_is_stored_is_acknowledged_and_the_rest_are_named_once(world, tmp_path):
    bank = trivia_bank(tmp_path, *(f"Question {number}?*Rome" for number in range(30)))
    bot = world(network=SLOW, trivia=bank)
    bot.say("ann", "!trivia 20")
    for _ in range(20):
        bot.until("question")
        bot.say("ann", "rome")
    for number in range(1, 21):
        bot.say("bob", f"!dispute {number} unfair")
        bot.wait(4)
    bot.wait(60)
    stored = [each["round"] for each in bot.events("dispute.raised")]
    assert len(stored) == 13
    assert all(f"Round {number} of match" in notices(bot, "#games") for number in stored)
    assert notices(bot, "bob") == NOT_TAKEN


def test_whoever_asks_too_often_is_told_once(world):
    bot = world(network=SLOW)
    for _ in range(60):
        bot.say("bob", "!about")
        bot.wait(1)
    assert notices(bot, "bob") == UNANSWERED


def test_whoever_loses_a_reply_to_a_busy_connection_is_told_and_so_is_the_operator(world):
    bot = world(network=SLOW)
    bot.wait(30)
    for number in range(11):
        bot.net.join(f"p{number}")
        bot.net.say(f"p{number}", "!help trivia", "quiz")
    bot.wait(40)
    answers = [notices(bot, f"p{number}") for number in range(11)]
    assert all(answers)
    assert UNANSWERED in answers
    (warning,) = survey(bot.bot).warnings
    assert "replies are being dropped" in warning
    bot.wait(60)
    assert survey(bot.bot).warnings == []


def test_changes_of_nick_store_a_few_events_and_the_last_one_counts(world, tmp_path):
    bot = world(challenger=challenger_bank(tmp_path))
    bot.say("n0", "!challenger")
    for number in range(500):
        bot.net.rename(f"n{number}", f"n{number + 1}")
    bot.until("answer")
    assert len(bot.events("player.seen")) == 1 + 5 + 1
    assert "Your turn, n500" in bot.heard()[-1]


def test_taking_and_leaving_a_seat_stores_a_few_events(world, tmp_path):
    wall_banks(tmp_path)
    bot = world()
    bot.say("ann", "!1vs100")
    for _ in range(250):
        bot.say("bob", "!play")
        bot.say("bob", "!leave")
    assert (len(bot.events("seat.taken")), len(bot.events("seat.left"))) == (10, 10)
    assert notices(bot, "bob").count(NOT_TAKEN) == 1


def test_starts_are_bounded_but_refused_ones_do_not_count(world, tmp_path):
    bot = world(challenger=challenger_bank(tmp_path))
    for _ in range(20):
        bot.say("bob", "!challenger 99")
    for _ in range(50):
        bot.say("bob", "!challenger")
        bot.say("bob", "!stop")
    assert len(bot.matches()) == 10


def test_a_channel_operators_rulings_are_bounded_and_a_moderators_are_not(world):
    bot = world(network={"moderators": ["*!*@mod.test"]})
    bot.tell("host", "!hint Rome : City")
    bot.say("ann", "rome")
    for nick, status in (("op", "@"), ("mod", "")):
        for _ in range(40):
            bot.say(nick, "!adjust ann 1 typo", status=status)
    assert [notices(bot, nick).count("Done") for nick in ("op", "mod")] == [30, 40]


def test_refused_complaints_under_ever_new_nicks_store_a_few_events(world):
    bot = world()
    bot.net.join("p0")
    for number in range(100):
        bot.net.rename(f"p{number}", f"p{number + 1}")
        bot.say(f"p{number + 1}", "!dispute no")
    assert bot.reader.last_seq() == 10


def test_each_of_many_who_choose_a_name_at_once_is_told(world):
    bot = world(network={"flood": "auto"}, version="InspIRCd-3")
    bot.wait(60)
    people = [f"u{number}" for number in range(30)]
    for nick in people:
        bot.tell(nick, f"!name Name{nick}")
    bot.wait(60)
    assert all(notices(bot, nick).startswith("From now on") for nick in people)


def test_each_puzzle_that_is_queued_is_acknowledged(world):
    bot = world(network=SLOW)
    bot.wait(60)
    for answer in ("Paris", "London", "Berlin", "Madrid", "Vienna", "Lisbon"):
        bot.tell("host", f"!hint {answer} : Capital")
    bot.wait(30)
    assert notices(bot, "host").count("in the queue") == 5
    assert UNANSWERED not in notices(bot, "host")
