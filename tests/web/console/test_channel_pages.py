"""Settings, schedules, bans, invitations and the status."""

from quizlog.games.engine.events import Place

GAMES = "/console/channel?network=home&channel=%23games"
SAVE = "Save the settings"


def own_keys(world):
    return set(world.bot.directory.record(Place("home", "#games")).settings)


def test_a_form_that_is_sent_as_it_came_changes_nothing(staffed):
    place = staffed(aliases={"best": "top"}, categories=[], ignore=["otherbot"], levels=[1, 2])
    for role in ("op", "operator"):
        browser = place.browser(role).open(GAMES)
        assert str(place.world.folder) not in browser.html
        assert "saved" not in browser.press(SAVE).text
    assert own_keys(place.world) == set()


def test_settings_are_saved_and_reset_and_a_wrong_one_stays_in_the_form(staffed):
    place = staffed()
    world, browser = place.world, place.browser("op").open(GAMES)
    typed = {"set.language": "de", "set.trivia.round_seconds": "1", "set.ignore": "otherbot"}
    browser.press(SAVE, typed, alias_word="best", alias_meaning="top")
    assert "3 changes saved" in browser.text
    assert "I cannot set trivia.round_seconds to 1" in browser.text
    assert 'value="1"' in browser.html
    settings = world.channel().settings
    assert (settings.language, settings.ignore, settings.aliases) == (
        "de",
        ("otherbot",),
        {"best": "top"},
    )
    assert "1 change saved" in browser.press(SAVE, {"set.trivia.round_seconds": "30"}).text
    browser.press("Reset language").press(SAVE, {"set.aliases.best": "", "set.ignore": "none"})
    assert own_keys(world) == {"trivia.round_seconds", "ignore"}
    made = world.reader.query("SELECT data, personal FROM events WHERE type LIKE 'channel.set%'")
    assert {('"via":"web"' in data, '"by":"op"' in who) for data, who in made} == {(True, True)}


def test_an_old_page_takes_back_nobodys_change(staffed):
    place = staffed()
    browser = place.browser("op").open(GAMES)
    place.world.say("op", "!set language it")
    browser.press(SAVE, {"set.colours": "false"})
    settings = place.world.channel().settings
    assert (settings.language, settings.colours) == ("it", False)


def test_locks_and_self_service_hold_for_owners_and_not_for_the_operator(staffed):
    place = staffed()
    typed = {"set.web_url": "https://elsewhere.test"}
    assert (
        "Only the bot's operator can change web_url"
        in place.browser("op").open(GAMES).press(SAVE, typed).text
    )
    browser = place.browser("operator").open(GAMES).press(SAVE, {"set.self_service": "false"})
    assert "1 change saved" in browser.text
    labels = place.browser("op").open(GAMES).labels()
    assert (SAVE in labels, "Ban someone" in labels) == (False, True)


def test_the_schedule(staffed):
    place = staffed(schedule=[{"when": "mon 19:00", "start": "trivia"}])
    browser = place.browser("op").open(GAMES)
    assert "mon 19:00 trivia From the operator's config" in browser.text
    assert "Not saved, schedule" in browser.press("Add", when="some day", start="trivia 50").text
    assert "fri 20:00 trivia 50 Remove" in browser.press("Add", when="fri 8pm").text
    assert "fri 20:00: trivia 50" in place.world.say("ann", "!schedule")[0]
    assert "trivia 50" not in browser.press("Remove fri 20:00").text


def test_a_ban_is_made_listed_and_lifted(staffed):
    place = staffed()
    world = place.world
    for nick in ("bob", "twin"):
        world.net.join(nick, address="web@gateway.test")
    browser = place.browser("helper").open(GAMES).press("Ban someone")
    assert (
        "A duration is such as"
        in browser.press("Ban", player="bob", duration="3", reason="rude").text
    )
    assert "bob: rude By helper Until 16 Jan 2027" in browser.press("Ban", duration="1d").text
    assert "Others with the same user@host are banned too" in browser.text
    assert "gateway" not in browser.html
    assert "You are banned" in world.say("bob", "!top")[-1]
    assert "Nobody is banned" in browser.press("Lift the ban of bob").press("Lift the ban").text
    assert "bob may play again" in world.heard()[0]


def test_a_ban_for_the_network_is_its_moderators_alone(staffed):
    place = staffed()
    place.world.net.join("bob")
    form = {"player": "bob", "reason": "rude", "everywhere": "on"}
    assert place.browser("op").open(GAMES).press("Ban someone").press("Ban", form).status == 403
    assert (
        "On all of home"
        in place.browser("mod").open(GAMES).press("Ban someone").press("Ban", form).text
    )
    assert "Lift the ban of bob" not in place.browser("op").open(GAMES).labels()


def test_a_channel_with_a_slash_in_its_name_is_approved_and_has_its_page(staffed):
    place = staffed()
    place.world.invite("founder", "#a/b&c", account="founder")
    browser = place.browser("operator").press("Status")
    assert "#a/b&c on home, from founder" in browser.text
    assert "quiz on home Connected" in browser.text
    assert "lines a minute" in browser.text
    assert "The invitation is answered" in browser.press("Approve").text
    place.world.wait(5)
    browser = place.browser("founder").press("Channels").press("Settings, schedule and bans")
    assert "1 change saved" in browser.press(SAVE, {"set.language": "it"}).text
    assert place.world.channel("#a/b&c").settings.language == "it"


def test_lifting_one_of_two_bans_leaves_the_other(staffed):
    place = staffed()
    place.world.net.join("bob")
    place.world.say("op", "!ban bob here rude")
    place.world.say("mod", "!ban bob spam", "#other")
    browser = place.browser("op").open(GAMES).press("Lift the ban of bob").press("Lift the ban")
    text = browser.open(GAMES).text
    assert ("bob: rude" in text, "bob: spam" in text) == (False, True)


def test_half_an_alias_is_kept_in_the_form(staffed):
    browser = staffed().browser("op").open(GAMES).press(SAVE, alias_meaning="top")
    assert "Give both the word" in browser.text
    assert 'name="alias_meaning" value="top"' in browser.html
