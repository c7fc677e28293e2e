"""A question's key as people see and type it."""

import re

ID = r"q-[0-9a-f]{16}"


def question_id(key: int) -> str:
    """Guesses can be tried against it, so never show that of a live question."""
    return f"q-{key.to_bytes(8, signed=True).hex()}"


def key_of(typed: str) -> int | None:
    if not re.fullmatch(ID, typed, re.IGNORECASE):
        return None
    return int.from_bytes(bytes.fromhex(typed[2:]), signed=True)
