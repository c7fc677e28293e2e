"""A ruling or a dispute reaches its own round, player and network, and no other."""

from quizlog.history import stored_rulings
from quizlog.history.audit import audit
from tests.support.matches import hint_round

GROUNDS = {"by": "ada", "reason": "fair is fair", "match": "last"}


def test_an_operator_cannot_undo_a_ruling_of_another_network(world):
    world = world(networks=("home", "away"))
    hint_round(world, "ann")
    made = world.request("rule", GROUNDS | {"kind": "void", "round": 1})
    away = world.networks["away"]
    away.join("op", "#games", "@")
    away.say("op", f"!undo {made['id']} mine now", "#games")
    world.wait(0)
    assert away.said[-1] == ("#games", f"For op: There is no ruling {made['id']}.")
    assert [each.undone_by for each in stored_rulings.select(world.reader)] == [None]


def test_an_audit_leaves_out_what_was_said_of_another_round_meanwhile(world):
    world = world()
    hint_round(world, "ann")
    world.tell("host", "hint Rome : City")
    world.say("bob", "!dispute 1 too fast")
    world.request("rule", GROUNDS | {"kind": "void", "round": 1})
    world.say("bob", "rome")
    first, second = ([s.type for s in audit(world.matches()[0], n).incidents] for n in (1, 2))
    assert first == ["hint.scrambled", "dispute.raised", "ruling.made"]
    assert second == ["hint.scrambled"]


def test_a_nick_with_brackets_is_singled_out_as_it_is_written(world):
    world = world()
    hint_round(world, "[Ann]")
    made = world.request("rule", GROUNDS | {"kind": "adjust", "player": "nick:[Ann]", "points": 2})
    assert "+2 for [Ann]" in made["line"]


def test_the_undoing_of_a_merge_is_as_far_beyond_an_operator_as_the_merge(world):
    world = world()
    world.say("ann", "!name Anna")
    world.say("bob", "!name Bobby")
    motion = {"kind": "merge", "player": "Anna", "into": "Bobby", "network": "home"}
    merged = world.request("rule", GROUNDS | motion)
    undone = world.request("rule", GROUNDS | {"kind": "undo", "undoes": merged["id"]})
    assert world.say("op", f"!undo {undone['id']} again", status="@")[-1].endswith(
        "so it is for moderators only."
    )
