"""The fields for editing a question, whether a round drew it or a player submitted it."""

from collections.abc import Sequence
from dataclasses import replace

from quizlog.console_messages import Difference
from quizlog.questions.model import Question
from quizlog.text import plain
from quizlog.web.console.console_visit import ConsoleVisit
from quizlog.web.console.ruling_form import Field, Proposal

# By their names in the ruling.
_PARTS = {
    "text": ("Question", ""),
    "answers": ("Answers", "Put | between them. The first is the one that is shown."),
    "choices": ("Wrong choices", "Put | between them. With none, it is asked without choices."),
    "category": ("Category", ""),
    "level": ("Level", "1 to 5."),
}
# How the ruling is told to take a part away.
_NONE = {"choices": "-", "category": "-"}


def editing(
    console: ConsoleVisit, proposal: Proposal, question: Question | None, more: Sequence[Field] = ()
) -> Proposal:
    """Only what was changed in the form is sent, whatever has become of the question since.

    With no question, since it is live, the fields start empty.
    """
    before = _as_typed(question) if question else dict.fromkeys(_PARTS, "")
    shown = {name: plain(console.typed(f"was.{name}", now)) for name, now in before.items()}
    after = {name: plain(console.typed(name, was)) for name, was in shown.items()}
    if question and (further := plain(console.typed("further_answer"))):
        after["answers"] += f" | {further}"
    changed = [name for name in _PARTS if after[name] != shown[name]]
    for name in _PARTS.keys() - changed:
        shown[name] = after[name] = before[name]
    terms = {name: after[name] or _NONE.get(name, "") for name in changed}
    return replace(
        proposal,
        terms={**(proposal.terms or {}), **terms} if terms else None,
        fields=[
            *(
                Field(name, label, after[name], hint, was=shown[name])
                for name, (label, hint) in _PARTS.items()
            ),
            *more,
        ],
        facts=[
            fact for fact in proposal.facts if not (question and fact[0] in ("Question", "Answer"))
        ],
        differences=[
            Difference(
                _PARTS[name][0],
                before[name] or ("none" if question else "…"),
                after[name] or "none",
            )
            for name in changed
        ],
    )


def _as_typed(question: Question) -> dict[str, str]:
    wrong = [each for each in question.choices if each != question.answers[0]]
    parts = {
        "text": question.text,
        "answers": " | ".join(question.answers),
        "choices": " | ".join(wrong or question.distractors),
        "category": question.category or "",
        "level": str(question.level or ""),
    }
    return {name: plain(value) for name, value in parts.items()}
