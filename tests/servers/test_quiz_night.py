"""One Quiz night on ngIRCd and InspIRCd together."""

import re

from tests.servers.programs import QUIZLOG, run
from tests.support.nights import friday


def test_an_ordered_set_with_teams_on_both_reaches_the_right_winner_through_sigkill(
    ngircd, inspircd, bot, tmp_path
):
    old, new = ngircd(), inspircd()
    networks = {"old": old.network(), "new": new.network(defaults={"language": "de"})}
    options = friday(tmp_path, manual=True)
    options["links"] = {"friday": {"channels": ["old/#games", "new/#games"]}}
    running = bot(networks, **options)
    quinn, ann, bob, cat = old.players("quinn", "ann", "bob", "cat")
    # The same nick on the other network is someone else.
    xavi, other_ann = new.players("xavi", "ann")
    running.joined()

    quinn.say("#games", "!quiznight friday")
    match = re.search(r"match (\w+)", quinn.hear("Played together with new/#games"))[1]
    xavi.hear(f"Partie {match}")
    for player, team in (ann, "Owls"), (bob, "owls"), (xavi, "Füchse"), (other_ann, "fuchse"):
        player.say("#games", f"!team {team}")
        player.sync()
    cat.say("#games", "!play")
    quinn.hear("Signed up: .*cat")
    xavi.hear(r"Füchse \(.*ann")
    quinn.say("#games", "!go")

    def ask(words):
        quinn.hear("Waiting for !next")
        quinn.say("#games", "!next")
        for player in (ann, xavi):
            player.hear(words, target="#games")

    def answer(*answers):
        for player, text in answers:
            player.say("quiz", f"!say {text}")

    ask("capital of Italy")
    answer((ann, "rome"), (xavi, "Milan"), (cat, "Rome"))
    ask("through Cairo")
    answer((other_ann, "the river Nile"))
    # A receipt follows the commit.
    xavi.hear("Notiert von ann.*: the river Nile")
    answer((bob, "Congo"))
    bob.hear("Locked in: Congo")

    running.kill()
    for player in (quinn, ann, xavi):
        player.expect("QUIT", sender="quiz")
    assert "Nile" not in run([*QUIZLOG, "replay", match], running.folder)
    running = bot(networks, **options).joined()
    # The first result may be said again before this, and with it "Waiting for !next".
    for player in (quinn, ann, xavi):
        player.hear("through Cairo", target="#games")
    answer((ann, "Nile"))
    ann.hear("Your team has answered already")
    answer((cat, "Amazon"))
    assert ann.hear("The answer was").endswith("Nile. A point for Füchse!")
    xavi.hear(r"Nach Teil 1: .*Kanäle, im Schnitt")
    ask("Moonlight Sonata")
    answer((bob, "Mozart"), (xavi, "Beethoven"), (cat, "Bach"))
    ask("has a violin")
    answer((ann, "four"), (other_ann, "four"), (cat, "six"))

    here, there = ann.hear("Final result"), xavi.hear("Endstand")
    assert "[1. Füchse - 3] [2. Owls - 2] [3. cat - 1]" in here
    assert "[1. new/#games - 3.0] [2. old/#games - 1.5]" in here
    (found,) = running.read("matches", "--network", "new")
    assert (found["id"], found["network"], found["winners"]) == (match, "old", ["xavi", "ann"])
    assert [(each["name"], each["network"]) for each in found["teams"]] == [
        *(("Füchse", "new"), ("Owls", "old"), ("cat", "old"))
    ]
    assert found["seal"] in here
    assert found["seal"] in there
    attempts = running.read("audit", match, "--round", "2")["attempts"]
    assert [(each["network"], each["verdict"]) for each in attempts] == [
        *(("new", "right"), ("old", "wrong"), ("old", "refused"), ("old", "wrong"))
    ]
    run([*QUIZLOG, "verify"], running.folder)
