"""One log with every ruling of the queue, and then with each undone, as all its readers see it."""

import re

import pytest

from quizlog.api import History
from tests.support.banks import trivia_bank
from tests.support.books import faults, tables
from tests.web.visitor import Visitor

pytestmark = pytest.mark.slow


def fill_the_queue(world):
    """Returns the ids of two flags."""
    for nick in ("cheat", "cheat", "swift"):
        world.say("ann", "!trivia 6")
        for _ in range(6):
            world.wait(0.06)
            answer = world.match.current_round.question.answers[0]
            world.say(nick, answer)
            world.wait(2)
            world.say("ann", answer)
            world.wait(3)
        world.wait(60)
    for number in (1, 2, 3):
        world.say(f"p{number}", f"!report {number} unclear")
        world.tell(f"p{number}", f"submit Number {number}? : unsaid")
    world.say("ann", "!dispute 1 too quick")
    return re.findall(r"\[(f-\d+) [^\]]*\(", " ".join(world.say("op", "!flags")))


def read_everywhere(world):
    live = tables(world.reader)
    world.rebuild()
    assert (tables(world.reader), faults(world.config.database)) == (live, [])
    pages = Visitor(world.folder).crawl("/")
    public = Visitor(world.folder, public=True).crawl("/")
    with History(world.config.database) as history:
        replays = [history.replay(each.id).as_json() for each in history.matches()]
        assert "unsaid" not in str([pages, public, replays, *history.events()])
        return [(each.player, each.score) for each in history.top("trivia")]


@pytest.mark.parametrize("language", ["en", "de", "it"])
def test_they_are_made_read_and_undone(world, tmp_path, language):
    world = world(
        network={"moderators": ["account:mod"]},
        trivia=trivia_bank(tmp_path, *(f"Who is {n}?*person{n}" for n in range(30))),
        language=language,
    )
    world.net.join("op", status="@")
    world.net.join("mod", account="mod")
    first, *_, last = fill_the_queue(world)
    before, made = read_everywhere(world), []
    for nick, typed in (
        ("op", "edit r-1 answers somebody : wrong"),
        ("op", "retire r-2 old"),
        ("mod", "accept r-3 anybody : right too"),
        ("op", "award d-1 ann fair"),
        ("op", "edit s-1 text Which number? : unsaid is fine"),
        ("op", "approve s-1 unsaid is right"),
        ("op", "reject s-2 unsaid is wrong"),
        ("op", f"disqualify {first} a script"),
        ("op", f"clear {last} a test"),
        ("op", "ban cheat 7d a script"),
        ("mod", "ban swift a script"),
        ("mod", "unban swift"),
    ):
        world.wait(20)
        world.heard()
        said = world.tell(nick, typed)
        made.append((nick, re.search(r"(r\w{5})\.$", said[-1])[1]))
    assert read_everywhere(world) != before
    for nick, ruling in made:
        world.wait(20)
        world.tell(nick, f"undo {ruling} a mistake")
    assert world.reader.value("SELECT count(undone_by) FROM rulings") == len(made)
    assert read_everywhere(world) == before
