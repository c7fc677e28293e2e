"""The one shape that every question takes, whatever file it came from."""

from hashlib import blake2b
from typing import Literal

import msgspec

LEVELS = (1, 2, 3, 4, 5)


class Question(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A question and its answers. Its JSON form is the `jsonl` format, and is stored in the log."""

    text: str = msgspec.field(name="question")
    # Every accepted form; the first is the one shown, and the right one among `choices`.
    # For a list question, every item to be found.
    answers: tuple[str, ...]
    choices: tuple[str, ...] = ()
    level: int | None = None
    category: str | None = None
    kind: Literal["list", "scramble"] | None = None
    # A guess in which this is found is right too.
    regexp: str | None = None
    # The file lettered its choices, so they keep their order.
    ordered: bool = False
    # Whether it can be asked without its choices; None leaves that to its wording.
    stands_alone: bool | None = None
    # Of one that is asked without its choices: the wrong ones, which no leniency may accept.
    distractors: tuple[str, ...] = ()


def question_key(question: Question) -> int:
    """A question's id, the same in every run and file. Logs store it, so it must not change."""
    identity = f"{question.text}\n{question.answers[0]}".casefold().encode()
    return int.from_bytes(blake2b(identity, digest_size=8).digest(), "big", signed=True)
