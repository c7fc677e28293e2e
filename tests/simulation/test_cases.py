"""Whole games with default settings on every family, under all the checkers."""

import pytest

from tests.simulation import insides
from tests.simulation.cases import CHANNEL, Case, TeamsCase, WallCase
from tests.simulation.families import NAMED, Bare, Ergo, Hybrid, Ircu, Oftc, Snircd, Solanum, Unreal
from tests.simulation.setups import Setup

each_family = pytest.mark.parametrize("family", [*NAMED, Bare])
opped_or_not = pytest.mark.parametrize("is_opped", [True, False], ids=["opped", "unopped"])
# After a rush of 25 teams, as docs/reference/pace.md gives them. The bot cannot know that Bare
# drops nothing.
MOST_CALLS = {Solanum: 7, Oftc: 7, Hybrid: 2, Unreal: 2, Bare: 2}


@each_family
def test_every_game_is_played_to_its_end(family, folder):
    setup = Setup(
        family,
        is_opped=False,
        is_colourless=family.has_colour_mode(),
        has_history=family.KEEPS_HISTORY,
    )
    with Case(folder, setup, people=6) as case:
        for command in ("!scramble", "!1vs100", "!challenger", "!trivia"):
            match = case.play_out(command)
            assert match.ended["status"] == "finished", command
            assert any(each.picks for each in match.rounds), command
            assert not match.interruptions, command
        case.settle()


@each_family
@opped_or_not
def test_of_a_wall_of_100_only_the_silent_go_out(family, is_opped, folder):
    with WallCase(folder, Setup(family, is_opped), people=101) as case:
        match = case.play_out("!1vs100")
        case.settle()
        assert [len(wall) for wall in match.notes["walls"]] == [100, 97, 97]
        out = set(match.notes["walls"][0]) - set(match.ended["winners"])
        addresses = {address for player in out for address in match.addresses[player]}
        assert addresses == {each.address for each in case.crowd.silent}
        assert not match.interruptions
        assert "voided" not in [each.closed["outcome"] for each in match.rounds]
        if family is Solanum:
            assert (
                any(prompt.private and prompt.dropped for prompt in case.crowd.prompts) != is_opped
            )


@each_family
@opped_or_not
def test_of_25_teams_none_loses_an_answer_and_only_a_rush_takes_over_three_lines(
    family, is_opped, folder
):
    with TeamsCase(folder, Setup(family, is_opped)) as case:
        match = case.play_out("!quiznight s0")
        case.settle()
        assert [len(each["members"]) for each in match.ended["teams"]] == [4] * 25
        assert [each["points"] for each in match.ended["teams"]] == [5] * 12 + [0] * 13
        assert [len(each) for each in match.notes["answers"].values()] == [25, 25, 25, 24, 24]
        assert not match.interruptions
        most_calls = 0 if family is Solanum and is_opped else MOST_CALLS.get(family, 0)
        has_dropped = any(prompt.private and prompt.dropped for prompt in case.crowd.prompts)
        assert has_dropped == bool(most_calls and family is not Bare)
        said = [text for to, text in case.heard if to == CHANNEL]
        for number in range(1, 6):
            asked, closed = (n for n, text in enumerate(said) if f"[Q{number}]" in text)
            lines = said[asked : closed + 1]
            calls = [text for text in lines if "may have dropped your answer" in text]
            assert len(lines) - len(calls) <= 3
            assert len(calls) <= (most_calls if number > 3 else 0)
            assert not said[closed + 1].startswith("… ") or number == 5


@pytest.mark.parametrize("family", [Ircu, Snircd, Unreal])
@pytest.mark.parametrize("flood", [None, {"burst": 20, "per_second": 20}])
def test_trivia_goes_on_while_four_people_keep_asking_for_help(family, flood, folder):
    with Case(folder, Setup(family, is_opped=False, flood=flood), people=6) as case:
        askers = case.crowd.people[1:5]
        for second in range(0, 240, 3):
            topic = case.random.choice(("", " trivia", " hint", " challenger", " 1vs100"))
            case.timeline.later(second, case.crowd.say, askers[second % 4], f"!help{topic}")
        match = case.play_out("!trivia 15")
        case.timeline.run(240)
        assert (match.ended["status"], match.interruptions) == ("finished", [])
        assert sum(len(text) > 200 for _, text in case.heard) >= 30


@each_family
@opped_or_not
@pytest.mark.parametrize("way", ["say", "tell"])
def test_thirty_people_who_draw_notices_all_hear_back(family, is_opped, way, folder):
    with Case(folder, Setup(family, is_opped), people=30) as case:
        for person in case.crowd.people:
            getattr(case.crowd, way)(person, "!stop")
            case.timeline.run(4)
        case.timeline.run(30)
        case.settle()
        told = {text.split()[1][:-1] if to == CHANNEL else to for to, text in case.heard}
        assert told == {each.nick for each in case.crowd.people}
        assert [insides.replies_dropped(wire.protocol) for wire in case.life.wires] == [0]
        # Their nicks may have pushed the channel off the server's list of recent targets.
        assert not case.play_out("!trivia 2").interruptions


def test_two_links_with_one_login_on_ergo_serve_both_channels_and_answer_once(folder):
    with Case(folder, Setup(Ergo, has_login=True), people=6, connections=2) as case:
        assert len(case.server.connections) == 1
        for crowd in case.crowds.values():
            crowd.try_a_match()
        case.timeline.run(30)
        assert [crowd.has_recovered for crowd in case.crowds.values()] == [True, True]
        case.heard.clear()
        case.crowd.tell(case.crowd.operator, "!nonsense")
        case.timeline.run(30)
        assert len(case.heard) == 1
