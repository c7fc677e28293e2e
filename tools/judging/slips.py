"""What `typos` forgives: common misspellings, and real words one slip from the answer.

Usage: python -m tools.judging.slips LANGUAGE WORDS [MISSPELLINGS] [--errors]

WORDS has a word a line, and should not be the judge's own dictionary.
MISSPELLINGS has lines of `wrong->right`, as codespell's dictionary.txt does.
"""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

from quizlog.questions.judging import judge
from quizlog.questions.model import Question
from tools.judging.shares import Case, arguments, report

_WORD = re.compile("[a-z]{5,}")
_SAMPLE = 20_000


def one_slip_from(word: str) -> set[str]:
    slips: set[str] = set()
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        slips.update((head + tail[1:], head + tail[:2][::-1] + tail[2:]))
        slips.update(head + letter + end for letter in ascii_lowercase for end in (tail, tail[1:]))
    return slips - {word}


def neighbours(words: set[str]) -> Iterator[Case]:
    for word in random.Random(0).sample(sorted(words), min(_SAMPLE, len(words))):
        for other in sorted(one_slip_from(word) & words):
            yield Question("", (word,)), other


def misspellings(path: str, words: set[str]) -> Iterator[Case]:
    for line in Path(path).read_text("utf-8").splitlines():
        wrong, _, right = line.partition("->")
        if right in words and wrong.isalpha() and wrong not in words:
            yield Question("", (right,)), wrong


def main(language: str, word_list: str, *misspelt: str) -> None:
    words = set(filter(_WORD.fullmatch, Path(word_list).read_text("utf-8").lower().split()))

    def passes(question: Question, guess: str) -> bool:
        return judge(question, guess, language, typos=True).right

    report("real words one slip away", neighbours(words), passes, False)
    for path in misspelt:
        report("misspellings", misspellings(path, words), passes, True)


if __name__ == "__main__":
    main(*arguments())
