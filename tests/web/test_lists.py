"""Filters, paging, and finding a player."""

import re
from html import unescape

import pytest

from quizlog.history.personal_data import trace
from tests.support.banks import challenger_bank
from tests.support.matches import challenge, finish_challenge, hint_round


@pytest.fixture
def played(world):
    """Hint's board is annika 3, bob 2, cat 2, dan 1, and five disputes are open."""
    world = world(hint={"winning_score": 9})
    for nick, times in {"annika": 3, "bob": 2, "cat": 2, "dan": 1}.items():
        hint_round(world, nick, times)
    for number in range(5):
        world.say(f"critic{number}", "!dispute unfair")
    world.id = world.matches()[0].id
    return world


def link(page, text):
    return unescape(re.search(rf'href="([^"]*)">(?:<bdi>)?{text}', page)[1])


def listed(page):
    return re.findall(r"<code>(\w+)</code>", page)


def test_a_page_past_the_end_says_so_and_leads_to_the_last(played, visitor):
    for target, last in {
        "/disputes?limit=2&page=9": "?limit=2&page=3",
        "/disputes?page=2": "?page=1",
        "/top?page=2": "?page=1",
        "/top?game=hint&limit=3&page=3": "?game=hint&limit=3&page=2",
        f"/matches/{played.id}/rounds/1?page=2": "/rounds/1?page=1",
        f"/?game=hint&after={played.id}": "?game=hint",
    }.items():
        page = visitor().page(target)
        assert "The list ends before this page." in page
        assert not re.search("No dispute|Nobody has|No match", page)
        assert link(page, "←").endswith(last)
    assert "<title>Hint leaderboard" in visitor().page("/top?page=2")
    assert visitor().json("/api/disputes?page=2") == {"disputes": [], "next": None}


def test_the_home_page_counts_the_disputes_and_leads_to_all(played, visitor):
    page = visitor().page("/")
    assert "5 open disputes" in page
    assert page.count("in #games on home, by") == 4
    assert link(page, "See all 5") == "./disputes"


@pytest.mark.parametrize("target", ["/", "/top", "/?game=hint"])
def test_an_empty_log_gives_the_next_step(world, visitor, target):
    world()
    assert "Start the bot with quizlog run" in visitor().text(target)
    assert "public = true" in visitor(public=True).text(target)


@pytest.mark.parametrize("path", ["/", "/top"])
@pytest.mark.parametrize(
    ("query", "told", "remedy"),
    [
        ("since=2027-02-01&until=2027-01-01", "“From” is after “Until”.", "Swap them"),
        ("since=soon", "“From” takes a day such as 2027-01-31, not “soon”.", "Leave it out"),
        ("until=2027-02-30", "“Until” takes a day", "Leave it out"),
        ("period=eon", "“Period” takes one of day,", "Leave it out"),
        ("game=chess", "“Game” takes one of", "Leave it out"),
        ("period=day&since=2027-01-01", "a period or dates, not both", "Use the dates"),
    ],
)
def test_a_mistake_is_explained_beside_the_filled_form(played, visitor, path, query, told, remedy):
    page = visitor().page(f"{path}?channel=%23games&player=bob&{query}", 400)
    assert told in page
    assert "<option selected>#games</option>" in page
    for name, value in [("player", "bob"), *re.findall(r"(since|until)=([^&]*)", query)]:
        assert f'name="{name}" value="{value}"' in page
    mended = link(page, remedy)
    assert mended.startswith("?channel=%23games&player=bob")
    assert "<table" in visitor().page(path + mended)


def test_the_json_of_reversed_days_is_still_an_empty_list(played, visitor):
    assert visitor().json("/api/matches?since=2027-02-01&until=2027-01-01")["matches"] == []


@pytest.mark.parametrize("typed", ["anika", "Nanika", "nni", "Ännikka"])
def test_a_mistyped_name_stays_in_the_box_and_near_ones_are_offered(played, visitor, typed):
    guest = visitor()
    page = guest.page(f"/players?name={typed}", 404)
    assert f'name="name" value="{typed}"' in page
    assert link(page, "annika") == "./players?name=annika"
    assert "bob" not in page
    for path in ("/", "/top"):
        assert "Did you mean annika?" in guest.text(f"{path}?player={typed}")
        assert link(guest.page(f"{path}?player={typed}"), "annika") == "?player=annika"


def test_their_matches_are_theirs_alone(world, visitor):
    def their_matches(player):
        return visitor().page(link(visitor().page(f"/players/{player}"), "Their matches")[2:])

    world = world(hint={"winning_score": 1})
    hint_round(world, "ann")
    world.wait(10)
    world.net.join("annie", account="ann")
    hint_round(world, "annie")
    guest, account = (world.events("attempt", m.id)[0]["player_id"] for m in world.matches()[::-1])
    # Not even a nick that is her id adds a match.
    world.wait(10)
    hint_round(world, guest)
    _, second, first = (each.id for each in world.matches())
    assert (listed(their_matches(guest)), listed(their_matches(account))) == ([first], [second])
    assert f'<option value="{guest}" selected>ann</option>' in their_matches(guest)
    world.request("forget", trace(world.reader, "account:ann", "home")._asdict())
    assert listed(their_matches(account)) == [second]


def test_a_record_has_the_rank_of_its_board(played, visitor, tmp_path):
    for nick, rank in {"annika": 1, "bob": 2, "cat": 2, "dan": 4}.items():
        assert f"Rank{rank} of 4" in visitor().text(f"/players/{nick}")
    assert "Rank" not in visitor().text("/players/host")
    board, _, row = link(visitor().page("/players/dan"), "4 <small>").partition("#")
    assert f'<tr id="{row}" aria-current="true">' in visitor().page(board[2:])


def test_among_equal_best_results_the_earlier_has_the_better_rank(world, visitor, tmp_path):
    world = world(challenger=challenger_bank(tmp_path))
    for ann, bob in ((3, 7), (7, 3)):
        finish_challenge(challenge(world), ann=ann, bob=bob)
        world.wait(10)
    for each in visitor().json("/api/top?game=challenger")["standings"]:
        assert f"Rank{each['rank']} of 2" in visitor().text(f"/players/{each['player']}")


def test_a_board_opens_at_the_player_who_is_looked_for(played, visitor):
    found = visitor().text("/top?game=hint&limit=1&player=CAT")
    assert "cat on home has rank 2." in found
    assert "Points 2 cat home 2 ←" in found
    assert "Points 4 dan home" in visitor().text("/top?game=hint&limit=1&player=cat&page=4")
    assert "host is not on this board." in visitor().text("/top?game=hint&player=host")


def test_bars_have_one_scale_on_every_page(played, visitor):
    pages = (visitor().page(f"/top?game=hint&limit=2&page={n}") for n in (1, 2))
    assert re.findall(r'<progress[^>]* max="(\d+)"', "".join(pages)) == ["3"] * 4
