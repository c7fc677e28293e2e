"""Everything said in IRC exists in every language, with the same blanks and commands."""

import re
from string import Formatter

import pytest

from quizlog.commands.registry import in_private
from quizlog.games.engine.translator import Translator
from tests.support.banks import challenger_bank, wall_banks
from tests.support.matches import challenge, finish_challenge, hint_round, wall_round
from tools.catalogues import LANGUAGES, read, sources

SOURCES = sources()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    return sorted(name for _, name, _, _ in Formatter().parse(text) if name is not None)


def commands(text):
    return sorted(re.findall(r"\{p\}(\w+)", text))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("folder", SOURCES, ids=lambda folder: folder.name)
def test_a_catalogue_is_complete_and_matches_its_source(folder, language):
    messages = [message for message in read(folder / f"{language}.po") if message.id]
    assert {message.id for message in messages} == set(SOURCES[folder]), "run `make catalogues`"
    for message in messages:
        assert not message.fuzzy
        for source, translated in zip(forms(message.id), forms(message.string), strict=True):
            assert translated, f"not translated: {source}"
            assert (blanks(translated), commands(translated)) == (blanks(source), commands(source))


def test_every_command_that_a_line_names_exists():
    lines = (form for each in SOURCES.values() for source in each for form in forms(source))
    named = {command for line in lines for command in commands(line)}
    assert "play" in named
    assert [command for command in named if in_private(command) is None] == []


@pytest.mark.parametrize(
    ("language", "one", "many"), [("de", "1 Punkt", "0 Punkte"), ("it", "1 punto", "0 punti")]
)
def test_plurals(language, one, many):
    voice = Translator(language, "!", "quiz", "#games", str)
    assert [voice.plural("{n} point", "{n} points", n) for n in (1, 0)] == [one, many]


def test_each_channel_has_its_own_language(world):
    overrides = {"#de": {"language": "de"}, "#it": {"language": "it"}}
    world = world(network={"channels": ["#games", "#de", "#it"], "overrides": overrides})
    said = []
    for channel in ("#games", "#de", "#it"):
        world.net.join("host", channel)
        world.net.join("ann", channel)
        said += hint_round(world, "ann", channel=channel)
    assert said == [
        "<quiz> Correct ann: Paris [score]: [ann - 1]",
        "<quiz in #de> Richtig, ann: Paris [Punkte]: [ann - 1]",
        "<quiz in #it> Esatto ann: Paris [punti]: [ann - 1]",
    ]


@pytest.mark.parametrize("language", ["en", *LANGUAGES])
def test_no_line_of_a_match_starts_with_a_name_that_another_bot_could_have(
    world, tmp_path, language
):
    wall_banks(tmp_path)
    world = wall_round(world(language=language, challenger=challenger_bank(tmp_path)))
    for _ in range(4):
        world.until("wall")
        world.tell("bob", "a")
        world.until("contestant")
        for text in ("!jolly", "!say a", "!say b"):
            world.say("ann", text)
    world.wait(100)
    finish_challenge(challenge(world, arguments="different"), ann=4, bob=2)
    hint_round(world, "ann")
    assert [match.status for match in world.matches()] == ["running", "finished", "finished"]
    firsts = {re.search(r"\w+", text)[0] for _, text in world.net.said}
    assert firsts.isdisjoint({"ann", "bob", "cat"})
