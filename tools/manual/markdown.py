"""The parts of a generated page."""

from collections.abc import Iterable, Sequence


class Undescribed(Exception):
    """A command or setting has no description."""


def described(name: str, description: str | None) -> str:
    if not description:
        raise Undescribed(f"{name} has no description in its declaration")
    return " ".join(description.split())


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = headings, ["---"] * len(headings), *rows
    return "\n".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines
    )


def document(*blocks: str) -> str:
    notice = "<!-- `make manual` writes this page from the declarations in the code. -->"
    return "\n\n".join(block.strip() for block in (notice, *blocks)) + "\n"
