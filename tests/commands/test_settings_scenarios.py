"""`!settings`, `!set` and `!unset`: who may, what is taken, and what outlasts what."""

import pytest

from quizlog.channels.setting_keys import KEYS
from quizlog.games.engine.events import Place
from quizlog.history.channel_changes import changes
from quizlog.history.personal_data import trace
from quizlog.runtime.status import survey
from tests.support.banks import challenger_bank
from tests.support.books import tables


@pytest.fixture
def owned(world, tmp_path):
    (tmp_path / "film.txt").write_text("".join(f"Film {n}?#reel{n}\n" for n in range(5)))
    (tmp_path / "secret.txt").write_text("Secret?#hidden\n")
    challenger_bank(tmp_path, each_level=1)

    def make(**defaults):
        banks = {"film": "film.txt", "levels": "levels.txt"}
        made = world(banks=banks, **{"self_service": True} | defaults)
        made.net.join("op", status="@", account="op")
        return made

    return make


def answer(world, text, nick="op"):
    (line,) = world.say(nick, text)
    return (
        line.removeprefix("<quiz> ")
        .removeprefix(f"-quiz to {nick}- ")
        .removeprefix(f"For {nick}: ")
    )


def test_every_key_has_a_meaning_and_says_what_it_takes(owned):
    world = owned(locked=[])
    for key in KEYS.keys() - {"self_service", "locked"}:
        world.wait(1)
        assert KEYS[key].about.meaning, key
        said = answer(world, f"!settings {key}")
        assert said.startswith(f"{key} = ")
        assert said.partition("It takes: ")[2], said


def test_an_owner_looks_sets_and_unsets(owned):
    owned(hint={"bonus_chance": 0.1}).play("""
        <op> !settings
        -quiz to op- All settings of #games have their defaults. Type !settings and one of: language, *
        <op> !settings trivia.round_seconds
        -quiz to op- trivia.round_seconds = 45. How long a question stays open, in seconds. It takes: 5 … 3600
        <op> !set trivia.round_seconds 30
        <quiz> Done: trivia.round_seconds = 30.
        <op> !set questions FILM
        <quiz> Done: one_vs_100.selection_questions = film; hint.questions = film; trivia.questions = film; quiz_night.questions = film.
        <op> !settings trivia
        -quiz to op- Settings of #games: trivia.round_seconds = 30; * trivia.questions = film.
        <op> !unset questions
        <quiz> Done: *trivia.questions = starter:en; *
        <op> !set language de
        <quiz> Erledigt: language = de.
        <op> !settings
        -quiz to op- Einstellungen von #games: language = de; trivia.round_seconds = 30. *
        <op> !unset language
        <quiz> Done: language = en.
        <op> !unset language
        <quiz> For op: Nothing is set for language, so it has its default.
    """)


@pytest.mark.parametrize(
    ("typed", "now"),
    [
        ("colours off", "colours = false"),
        ("Colours = False", "colours = false"),
        ("colours=no", "colours = false"),
        ('language "EN"', "language = en"),
        ("voice_players AUTO", "voice_players = auto"),
        ("1vs100.wall-seconds 12.5", "one_vs_100.wall_seconds = 12.5"),
        ("games Trivia, 1 vs 100 scramble", "games = trivia, one_vs_100, hint"),
        ('games ["hint", "trivia"]', "games = hint, trivia"),
        ("games -hint -challenger", "games = one_vs_100, trivia, quiz_night"),
        ("games all", "games = one_vs_100, hint, challenger, trivia, quiz_night"),
        ("levels 1-3, 5", "levels = 1, 2, 3, 5"),
        ("games *", "games = one_vs_100, hint, challenger, trivia, quiz_night"),
        ("levels all", "levels = all"),
        ("ignore none", "ignore = none"),
        ("ignore *", "ignore = *"),
        ("timezone america/new york", "timezone = America/New_York"),
        ("categories geo, HISTORY", "categories = Geography, History"),
        ("ignore [bot] account:troll", "ignore = [bot], account:troll"),
        ("levels -5", "levels = 1, 2, 3, 4"),
        ("aliases quiz !trivia 20", "aliases.quiz = trivia 20"),
        ("prefix =", "prefix = ="),
    ],
)
def test_values_as_people_type_them(owned, typed, now):
    assert answer(owned(), f"!set {typed}") == f"Done: {now}."


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("colors off", "There is no setting colors. Did you mean colours?"),
        ("round_seconds 9", "Did you mean hint.round_seconds, trivia.round_seconds?"),
        ("bank film", "Did you mean questions?"),
        ("database x", "There is no setting database. !settings lists them."),
        ("language fr", "I cannot set language to fr. It takes: de, en, it"),
        ("trivia.round_seconds 0.01", "It takes: 5 … 3600"),
        ("trivia.round_seconds nan", "It takes: 5 … 3600"),
        ("trivia.pause_seconds 2,5", "It takes: 1 … 3600"),
        ("resume_seconds 0", "It takes: 60 … 900"),
        ("hint.top_players 0", "It takes: 1 … 10"),
        ("games none", "It takes: one_vs_100, hint, challenger, trivia"),
        ("games chess", "It takes: one_vs_100, hint, challenger, trivia"),
        ("levels 6", "It takes: 1 … 5, all"),
        ("moderators bob", "It takes: account:NAME, *!*@HOST"),
        ("moderators all", "I cannot set moderators to all."),
        ("timezone Berlin", "There is no time zone Berlin. Type one such as Europe/Berlin."),
        ("timezone ../../etc/passwd", "There is no time zone"),
        ("timezone zone.tab", "There is no time zone"),
        ("categories histroy", "Did you mean History?"),
        ("aliases.help refuse #rival", "An alias cannot stand for what only moderators may do."),
        ("aliases.top name Fool", "An alias of name cannot have words after it."),
        (
            "games -trivia,-hint,-challenger,-1vs100,-quiznight",
            "That would leave nothing in games.",
        ),
        ("games none", "I cannot set games to none."),
        ("aliases.q dance", "There is no command dance."),
        ("aliases x", "It takes: aliases.WORD COMMAND, aliases.WORD off"),
        ("ignore " + "a " * 31, "A list takes up to 30 entries"),
        ("schedule fri", "!schedule add"),
        ("web_url https://evil.test", "Only the bot's operator can change web_url."),
        ("locked none", "Only the bot's operator can change locked."),
        ("self_service off", "Only the bot's operator can change self_service."),
        ("questions secret.txt", "Choose one of: film, levels, starter:en, starter:de, starter:it"),
        ("trivia.questions film secret.txt", "There is no bank"),
        ("trivia.questions *", "There is no bank"),
        ('trivia.questions ["a", {path = "secret.txt"}]', "There is no bank"),
        ("trivia.questions ,", "There is no bank"),
    ],
)
def test_a_bad_value_is_explained_and_stores_nothing(owned, typed, why):
    world = owned()
    assert why in answer(world, f"!set {typed}")
    assert world.reader.last_seq() == 0


@pytest.mark.parametrize("text", ["!settings", "!set colours off", "!unset colours", "!part"])
def test_only_owners_may_and_only_with_self_service(owned, text):
    world = owned(moderators=["account:mod"])
    world.net.join("mod", account="mod")
    world.net.join("voiced", status="+")
    for nick in ("guest", "voiced", "mod"):
        assert answer(world, text, nick) == "That is for the operators of #games."
    world.document["defaults"]["self_service"] = False
    world.reload()
    assert answer(world, text) == "Only the bot's operator can change how I run #games."
    assert world.reader.last_seq() == 0


def test_a_change_is_said_only_once_stored_and_outlasts_kill_reload_and_rebuild(owned):
    world = owned()
    world.held_writes = []
    assert world.say("op", "!set trivia.questions film") == []
    world.release_writes()
    assert world.heard() == ["<quiz> Done: trivia.questions = film."]
    world.say("op", "!set ignore pest")
    world.restart()
    world.reload()
    before = tables(world.reader)
    world.rebuild()
    assert tables(world.reader) == before
    assert world.say("pest", "!trivia") == []
    assert "Film" in world.say("ann", "!trivia")[-1]
    made = changes(world.reader, Place("home", "#games"))
    assert [(each["by"], each["via"], each["change"]) for each in made] == [
        ("op", "irc", 'trivia.questions = ["film"]'),
        ("op", "irc", 'ignore = ["pest"]'),
    ]


@pytest.mark.parametrize("locked", ["trivia.typos", "trivia", "typos"])
def test_a_key_that_is_locked_later_is_the_operators_again(owned, locked):
    world = owned()
    world.say("op", "!set trivia.typos on")
    world.document["defaults"]["locked"] = [locked]
    world.reload()
    assert not world.channel().config.games["trivia"].typos
    assert "No longer allowed: trivia.typos." in answer(world, "!settings")
    assert "trivia.typos is not in force" in survey(world.bot).warnings[0]
    world.request("setting", {"channel": "#games", "key": "trivia.typos", "value": "on"})
    assert answer(world, "!unset trivia.typos").startswith("Only the bot's operator")
    assert world.channel().config.games["trivia"].typos


def test_a_bank_that_leaves_the_config_never_becomes_a_path(owned, tmp_path):
    (tmp_path / "film").write_text("Secret?#hidden\n")
    world = owned()
    world.say("op", "!set trivia.questions film")
    del world.document["banks"]["film"]
    world.reload()
    assert [each.path for each in world.channel().config.games["trivia"].questions] == [
        "starter:en"
    ]


def test_no_path_is_shown(owned):
    world = owned(trivia={"questions": "secret.txt"})
    for text in ("!settings trivia", "!settings questions", "!settings trivia.questions"):
        assert "trivia.questions = the operator's files" in answer(world, text)


def test_a_change_says_what_it_leaves_unplayable_and_may_not_leave_nothing(owned):
    owned().play("""
        <op> !set challenger.questions film
        <quiz> Done: challenger.questions = film. No questions are left for Challenger.
        <op> !set games challenger
        <quiz> For op: That would leave no game with questions. *
    """)


def test_one_channels_change_leaves_another_and_a_running_match_alone(owned):
    world = owned(network={"channels": ["#games", "#other"]})
    world.say("ann", "!trivia")
    other = world.channel("#other").decks
    assert answer(world, "!set trivia.round_seconds 10").endswith("from the next match.")
    assert world.match.settings.round_seconds == 45
    assert world.channel("#other").decks is other


def test_changes_are_limited(owned):
    world = owned()
    said = [line for _ in range(40) for line in world.say("op", "!set colours off")]
    assert sum("Done" in line for line in said) == 30
    assert "too many in a row" in said[-1]


def forget(world, name):
    found = trace(world.reader, name, "home")._asdict()
    world.request("forget", {k: found[k] for k in ("players", "own", "mentions", "last_seq")})


def test_erasing_a_person_takes_their_entry_and_their_name_and_no_setting(owned):
    world = owned()
    world.net.join("carla", status="@", account="carla")
    world.net.join("brenda", account="brenda")
    world.say("brenda", "!name Bren")
    world.say("carla", "!set moderators account:brenda account:dora")
    world.say("ann", "!trivia 1")
    forget(world, "brenda")
    forget(world, "carla")
    assert world.channel().settings.moderators == ("account:dora",)
    assert changes(world.reader, Place("home", "#games"))[0]["by"] == "anonymous"
    world.stop()
    stored = world.config.database.read_bytes()
    assert (b"brenda" in stored, b"carla" in stored, b"dora" in stored) == (False, False, True)


def test_an_alias_never_acts_with_a_moderators_rights(owned):
    world = owned(network={"channels": ["#games", "#rival"], "moderators": ["account:mod"]})
    world.say("ann", "!trivia", channel="#rival")
    rivals = world.runner("#rival").state.id
    world.net.join("mod", account="mod")
    answer(world, "!set aliases.stats void")
    assert "An alias cannot" in answer(world, f"!stats {rivals} 1 no reason", "mod")
    assert world.events("ruling.made") == []
