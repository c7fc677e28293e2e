"""Questions that can be told from all other text, and whose answers follow from their names."""

import re
from hashlib import sha256

# The first letter says which game asks it. With u it was submitted, and any may.
QUESTION = re.compile(r"\b([a-z]\d+)\?")
# So many fixed letters that no scramble has them all in their places.
OPEN_ANSWER = re.compile(r"\bzqxwvutsr[a-p]{10}\b")

_LETTERS = str.maketrans("0123456789", "ghijklmnop")


def answer_to(question):
    return "zqxwvutsr" + _word(question)


def items_of(question):
    return ["it" + _word(f"{question}/{place}") for place in range(3)]


def right_choice(question):
    return "ch" + _word(question)


def open_bank(letter, size=150):
    return "".join(f"{letter}{n}?#{answer_to(f'{letter}{n}')}\n" for n in range(size))


def choice_bank(letter, choices, size=150):
    lines = []
    for n in range(size):
        options = [right_choice(f"{letter}{n}/{place}") for place in range(choices)]
        options[n % choices] = right_choice(f"{letter}{n}")
        level = [str(n % 5 + 1)] if choices == 4 else []
        lines.append("#".join([f"{letter}{n}?", *options, "ABCD"[n % choices], *level]) + "\n")
    return "".join(lines)


def _word(question):
    return sha256(question.encode()).hexdigest()[:10].translate(_LETTERS)
