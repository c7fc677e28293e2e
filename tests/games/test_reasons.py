"""The codes that the log stores as reasons. One may be added here, and none changed."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

import pytest

import quizlog
from quizlog.games.engine import attempts, disqualifying, multiple_choice
from quizlog.games.engine.translator import Translator
from quizlog.games.registry import GAMES, REASON_WORDS, reason_in_words
from quizlog.questions import judging, reasons
from quizlog.questions.lenient.deviation import Deviation
from tests.support.matches import hint_round

PACKAGE = Path(quizlog.__file__).parent
OF_ATTEMPTS = {
    "judge": {
        *("exact", "formatting", "case and spacing", "accents", "punctuation", "number format"),
        *("abbreviation", "symbol name", "ampersand", "article", "number words", "regexp"),
        *("typing error", "empty", "another number", "different answer"),
        *("lead-in", "form of the name", "words of the question", "class word", "unit"),
        *("form of the date", "singular or plural", "word order", "main part"),
        "place and country",
    },
    "attempts": {
        "the round was over",
        "play was interrupted",
        "not in the channel",
        "too soon",
        "own question",
    },
    "multiple_choice": {
        *("the right choice", "another choice", "not playing", "no such choice"),
        *("second answer", "out of turn", "in public"),
    },
    "disqualifying": {"disqualified"},
    "one_vs_100": {
        *("eliminated", "onlooker's talk", "without say", "removed choice", "same choice twice"),
    },
    "hint": {"own puzzle", "host's talk"},
    "challenger": set(),
    "quiz_night": {"the team has answered", "no answer"},
    "trivia": {
        "already found",
        "the right answer",
        "the other answer",
        "neither answer",
        "second try",
    },
}
OF_ENDS = {
    "one_vs_100": {
        *("the contestant wins", "the wall wins", "nobody wins", "no questions left"),
        *("no contestant", "too few players"),
    },
    "hint": {
        *("winning score", "board cleared", "idle", "hundredth round"),
        *("all rounds played", "nobody spoke", "no questions"),
    },
    "challenger": {"all rounds played", "everyone left", "nobody played", "no questions"},
    "trivia": {"all rounds played", "nobody spoke", "hundredth round", "no questions left"},
    "quiz_night": {"all rounds played", "everyone left", "nobody played", "no questions"},
    "shared": {
        *("stopped", "voided", "interrupted for too long", "suspended after an error"),
        *("its channel is no longer configured", "made way for another match"),
    },
}
# The calls that take a reason, and its place among their arguments.
ATTEMPT_CALLS = {"Assessment": 1, "Judgement": 1}
END_CALLS = {"finish": 0, "_finish": 1, "MatchEnded": 1, "HostingStopped": 0, "_abandon": 1}


def codes_given(calls):
    """Each code that the source passes to one of the calls, with the game that does so."""
    for path in PACKAGE.rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        owner = path.parent.name if path.parent.name in GAMES else "shared"
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call):
                place = calls.get(ast.unparse(node.func).rpartition(".")[2], len(node.args))
                for argument in node.args[place : place + 1]:
                    for value in values_of(argument, import_module(module)):
                        if isinstance(value, str):
                            yield owner, value


def values_of(node, module):
    """What an expression can be, as far as literals and a module's constants tell."""
    match node:
        case ast.Constant():
            return [node.value]
        case ast.IfExp():
            return values_of(node.body, module) + values_of(node.orelse, module)
        case ast.Name():
            return [getattr(module, node.id, None)]
        case ast.Attribute():
            return [getattr(each, node.attr, None) for each in values_of(node.value, module)]
    return []


def test_the_stored_reasons_of_attempts_are_unchanged():
    found = {code for _, code in codes_given(ATTEMPT_CALLS)} | set(judging._REASONS.values())
    found |= set(Deviation)
    for node in ast.walk(ast.parse(inspect.getsource(judging._difference))):
        if isinstance(node, ast.Return):
            found.update(values_of(node.value, judging))
    assert found == set().union(*OF_ATTEMPTS.values())


def test_the_stored_reasons_for_ending_a_match_are_unchanged():
    expected = {(owner, code) for owner, codes in OF_ENDS.items() for code in codes}
    assert set(codes_given(END_CALLS)) == expected


def test_each_reason_is_worded_by_its_owner_alone():
    tables = {name: game.reason_words for name, game in GAMES.items()}
    for owner, module in {
        "judge": reasons,
        "attempts": attempts,
        "multiple_choice": multiple_choice,
        "disqualifying": disqualifying,
    }.items():
        tables[owner] = module.REASON_WORDS
    assert {owner: set(table) for owner, table in tables.items()} == OF_ATTEMPTS
    assert len(REASON_WORDS) == sum(map(len, tables.values()))


@pytest.mark.parametrize(
    ("code", "shown"), [("exact", "genau"), ("right", "right"), ("from {later}", "from {later}")]
)
def test_a_reason_is_translated_and_an_unknown_one_shown_as_stored(code, shown):
    assert reason_in_words(code, Translator("de", "!", "quiz", "#games", str)) == shown


def test_rewording_a_reason_changes_the_audit_and_not_the_log(world, monkeypatch):
    world = world()
    hint_round(world, "ann")
    (code,) = (attempt["reason"] for attempt in world.events("attempt"))
    monkeypatch.setitem(REASON_WORDS, code, "as good as gold")
    hint_round(world, "ann")
    assert "right, as good as gold]" in " ".join(world.say("mod", "!audit 2", status="@"))
    assert [attempt["reason"] for attempt in world.events("attempt")] == [code, code]
