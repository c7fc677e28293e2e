"""A flag's evidence in words."""

from quizlog.games.engine.translator import ENGLISH, Translator, phrase
from quizlog.history.flags.listing import Flag
from quizlog.history.flags.signs import Kind

_EVIDENCE: dict[Kind, str] = {
    "fast": phrase("{n} right answers too fast to read and type, in {least} to {most} ms"),
    "even": phrase("{n} right answers at too even times, in {least} to {most} ms"),
    "follows": phrase(
        "{n} private picks the same as {name}'s and {least} to {most} ms later,"
        " {wrong} of them wrong"
    ),
}


def evidence(flag: Flag, tr: Translator = ENGLISH) -> str:
    times = {"least": flag.least_ms, "most": flag.most_ms}
    figures = {"n": flag.answers, "wrong": flag.wrong, "name": flag.follows}
    return tr.text(_EVIDENCE[flag.kind], **times, **figures)
