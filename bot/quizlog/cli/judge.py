"""`quizlog questions judge`."""

import json
import sys
from collections.abc import Iterator

import click

from quizlog.cli.errors import Misused
from quizlog.cli.options import json_option
from quizlog_config.text_decoding import decode, decode_argument


# An answer may start with a dash, as -40 and -hood do.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("pair", metavar="[ANSWER GUESS]", nargs=-1)
@click.option(
    "--language",
    type=click.Choice(["en", "de", "it"], case_sensitive=False),
    help="Judge as in a channel of this language.",
)
@click.option("--typos", is_flag=True, help="Forgive typing errors, as Trivia does with `typos`.")
@click.option(
    "--lenient", is_flag=True, help="Accept what a fair quizmaster would, as Trivia does."
)
@click.option("--question", metavar="TEXT", default="", help="The question, taken as evidence.")
@json_option
def judge(
    pair: tuple[str, ...],
    language: str | None,
    typos: bool,
    lenient: bool,
    question: str,
    as_json: bool,
) -> None:
    """Print accept or reject, then the reason.

    With no arguments, does so for each line of ANSWER, a tab and GUESS on standard input.
    After another tab, a line may give its own question.
    """
    from quizlog.questions import judging
    from quizlog.questions.formats.brackets import spelt_out
    from quizlog.questions.formats.markup import without_tags
    from quizlog.questions.model import Question

    if len(pair) not in (0, 2):
        raise Misused("give an ANSWER and a GUESS, each in quotes, or neither")
    given = list(map(decode_argument, pair))
    for answer, guess, *own in [given] if given else _piped_lines():
        asked = Question("".join(own).strip() or decode_argument(question), (answer,))
        # As a file would give it, so that the verdict is the one of a game.
        asked = spelt_out(without_tags(asked))
        right, reason, _ = judging.judge(asked, guess, language, typos, lenient)
        verdict = "accept" if right else "reject"
        as_object = {"verdict": verdict, "reason": reason}
        click.echo(json.dumps(as_object) if as_json else f"{verdict}\t{reason}")


def _piped_lines() -> Iterator[list[str]]:
    for number, raw in enumerate(sys.stdin.buffer, 1):
        line = decode(raw).removeprefix("\ufeff").rstrip("\r\n")
        if "\t" in line:
            yield line.split("\t")[:3]
        elif line.strip():
            raise Misused(f"line {number} has no tab between answer and guess")
