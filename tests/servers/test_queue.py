"""A moderator with no shell, on a server with stock limits, with the bot at its default pace."""

import re
import time

from tests.servers.programs import PATIENCE_SECONDS
from tests.support.banks import trivia_bank

ANSWER = "constantinople"


def bank(folder):
    questions = (f"Which city on the Bosporus was this, number {n}?*{ANSWER}" for n in range(200))
    return trivia_bank(folder, *questions)


def fill_the_queue(world):
    """Each dispute and each report is of another round, so each takes a ruling of its own."""
    world.say("ann", "!trivia 30")
    for number in range(30):
        world.until("question")
        world.wait(3 + number % 7)
        world.say("ann", ANSWER)
        world.say(f"r{number}", "!report the wording is unclear")
        if number < 20:
            world.say(f"d{number}", "!dispute I was first")
    world.stop()


class Regular:
    """Answers each question once."""

    def __init__(self, player):
        self.player, self.answered = player, set()

    def play(self):
        asked = set(re.findall(r"\[Q(\d+)\]", " ".join(self.player.heard(target="#games"))))
        if asked - self.answered:
            self.answered |= asked
            self.player.say("#games", ANSWER)


def ask(moderator, typed, ending, meanwhile=lambda: None):
    """The notices that a command draws, up to one with the pattern."""
    before = len(moderator.heard(target=moderator.nick))
    moderator.say("quiz", typed)
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not re.search(ending, text := " ".join(moderator.heard(target=moderator.nick)[before:])):
        assert time.monotonic() < give_up_at, (typed, text)
        meanwhile()
        time.sleep(0.1)
    return text


def test_20_disputes_and_30_reports_are_worked_off_while_a_game_goes_on(
    world, inspircd, bot, tmp_path
):
    fill_the_queue(world(trivia=bank(tmp_path)))
    server = inspircd(stock=True)
    (op,) = server.players("op")
    running = bot({"home": server.network()}, trivia=bank(tmp_path)).joined()
    ann = Regular(*server.players("ann"))
    ann.player.say("#games", "!trivia 0")
    verbs, ruled = ("dismiss", "void", "dismiss"), []
    for name, count in (("disputes", 20), ("reports", 30)):
        page = ask(op, name, r"Page 1 of|\]$", ann.play)
        assert f"Open {name} in #games: {count}." in page
        while items := re.findall(r"\[([dr]-\d+) ", page):
            for item in items:
                verb = verbs[len(ruled) % 3] if name == "disputes" else "dismiss"
                ask(op, f"{verb} {item} looked at it", "Done: ruling", ann.play)
                ruled.append(item)
            page = ask(op, name, r"Page 1 of|\]$|: 0\.", ann.play)
    assert (len(ruled), len(set(ruled))) == (50, 50)
    assert running.read("disputes") == running.read("reports") == []
    assert len(ann.answered) >= 5
    assert running.read("status")["links"][0]["failures"] == 0


def test_a_script_is_flagged_disqualified_and_banned_and_the_honest_keep_their_points(
    inspircd, bot, tmp_path
):
    server = inspircd(stock=True)
    (op,) = server.players("op")
    running = bot({"home": server.network()}, trivia=bank(tmp_path)).joined()
    ann, cheat = server.players("ann", "cheat")
    ann.say("#games", "!trivia 0")
    for number in range(1, 13):
        cheat.hear(rf"\[Q{number}\]")
        if number <= 2:
            ann.say("#games", ANSWER)
            cheat.hear("Correct ann")
        else:
            cheat.say("#games", ANSWER)
            cheat.hear("Correct cheat")
    op.hear("New for the moderators of #games: !flags", target="op")
    (flag,) = set(re.findall(r"\[(f-\d+) [^\]]*cheat", ask(op, "flags", r"\]")))
    ask(op, f"disqualify {flag} a script", "Done: ruling")
    ask(op, "ban cheat a script", "Done: ruling")
    assert "#games: 0." in ask(op, "flags", "#games")

    cheat.send("NICK angel")
    cheat.say("#games", ANSWER)
    cheat.sync()
    ann.say("#games", ANSWER)
    ann.hear(r"\[Q13\]")
    ann.say("#games", ANSWER)
    ann.hear("Correct ann")
    assert "angel" not in " ".join(ann.heard())
    (best,) = (each for each in running.read("top", "--game=trivia") if each["score"])
    won = re.findall(r"Correct ann: \w+ \(\+(\d)", " ".join(ann.heard()))
    assert (best["player"], best["score"], len(won)) == ("ann", sum(map(int, won)), 3)
    assert running.read("verify")["ok"]
