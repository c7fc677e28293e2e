import pytest

from quizlog.commands.registry import IN_IRC
from quizlog.games.registry import GAMES


@pytest.mark.parametrize("language", ["en", "de", "it"])
def test_every_command_is_explained_in_a_line_with_no_stray_start(world, language):
    world = world(language=language)
    (overview,) = world.say("ann", "!help")
    starts = {name for game in GAMES.values() for name in game.commands[0].names}
    for name in [*IN_IRC, "rulings"]:
        world.wait(1)
        first, *_ = world.say("ann", f"!help {name}")
        assert first != overview
        assert first.removeprefix("<quiz> ")[0].isalnum(), first
        assert name in {*starts, "rulings"} or f"!{IN_IRC[name].name}" in first


def test_a_command_a_ruling_and_a_game(world):
    world().play("""
        <ann> !help !TOP
        <quiz> Type !top [game] [day|week|month|year|all|last month|2026-11]: Show the channel's best: *
        <ann> !help retire
        <quiz> Type !retire [match] round [locally] reason. That question is then asked no more. *
        <ann> !help skip
        <quiz> Type !skip: Vote to skip a Trivia question.
        <ann> !help scramble
        <quiz> Hint: be the first *
    """)


def test_each_is_shown_the_commands_that_they_may_use(world):
    world = world(network={"moderators": ["account:ada"]}, self_service=True)
    world.net.join("ada", account="ada")
    guest, op, ada = (
        " ".join(world.say(nick, "!help", status=status)).replace("<quiz> … ", "")
        for nick, status in (("ann", ""), ("op", "@"), ("ada", ""))
    )
    assert "For you" not in guest
    assert op.partition("For you: ")[2].startswith(
        "!settings !set !unset !part !audit !bans !disputes !flags !reports !rulings !submissions"
        " !adjust !approve !award !ban !clear !dismiss !disqualify !edit !reject !retire !unban"
        " !undo !void !link."
    )
    assert "!accept" in ada
    assert "!invites" in ada
