"""Makes a command that lists what waits for a moderator, a page at a time."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from quizlog.commands.declaration import CommandContext, Declaration, LookUp, Reply, Right
from quizlog.games.engine.translator import Refusal, Translator
from quizlog.history.items import Item
from quizlog.text import plain, shortened
from quizlog_storage.reader import Reader

# Finds the items of a network and a channel (None for all), on the thread for slow reads.
Finder = Callable[[Reader, str, str | None], Sequence[Item]]

# About four lines, which a public network takes eight seconds for.
_PAGE_BYTES = 1_300
_LONGEST_ABOUT = 160
_TYPED = re.compile(r"(?P<all>all)? ?(?P<page>[1-9][0-9]{0,5})?", re.IGNORECASE)


class PageRequest(NamedTuple):
    """`everywhere` is the whole network."""

    number: int
    everywhere: bool


def list_command(name: str, heading: str, find: Finder, summary: str) -> Declaration[PageRequest]:
    """`heading` is a phrase with {where} and {n}."""
    return timed_list_command(name, heading, lambda now: find, summary)


def timed_list_command(
    name: str, heading: str, find_at: Callable[[float], Finder], summary: str
) -> Declaration[PageRequest]:
    """For a list that depends on the time, in seconds since 1970."""
    return Declaration(
        name,
        lambda context, page: _list(
            name, heading, find_at(context.now().timestamp()), context, page
        ),
        partial(_parse, name),
        right=Right.CHANNEL_OPERATOR,
        right_for=lambda context, page: Right.MODERATOR if page.everywhere else Right.ANYONE,
        usage="[all] [page]",
        summary=summary,
        listed=60,
    )


def _parse(name: str, context: CommandContext, text: str) -> PageRequest | Refusal:
    if found := _TYPED.fullmatch(text):
        return PageRequest(int(found["page"] or 1), bool(found["all"]))
    return Refusal("Type {p}{command}, and if you like all and the number of a page.", command=name)


def _list(
    name: str, heading: str, find: Finder, context: CommandContext, page: PageRequest
) -> LookUp:
    (network, channel), now = context.channel.place, context.now()

    def look_up(reader: Reader) -> Reply:
        items = find(reader, network, None if page.everywhere else channel)
        pages = _in_pages([_entry(item, now, page.everywhere) for item in items])
        number = min(page.number, len(pages))

        def word(tr: Translator) -> str:
            head = tr.text(heading, where=network if page.everywhere else channel, n=len(items))
            parts = [head, *pages[number - 1]]
            if len(pages) > 1:
                parts.append(tr.text("Page {page} of {pages}.", page=number, pages=len(pages)))
            if number < len(pages):
                command = f"{name}{' all' * page.everywhere} {number + 1}"
                parts.append(tr.text("More: {p}{command}", command=command))
            return " ".join(parts)

        return Reply(word, privately=True, secret=True, acknowledges=True)

    return LookUp(look_up)


def _entry(item: Item, now: datetime, with_channel: bool) -> str:
    at = datetime.fromisoformat(item.at).astimezone(now.tzinfo)
    when = f"{at:%H:%M}" if at.date() == now.date() else f"{at:%Y-%m-%d %H:%M}"
    where = [item.channel * with_channel, item.match, item.round and f"Q{item.round}"]
    about = item.about and f'"{shortened(item.about, _LONGEST_ABOUT)}"'
    words = [item.id, when, *where, about, f"{item.who}: {item.why or '…'}"]
    return plain(f"[{' '.join(str(word) for word in words if word)}]")


def _in_pages(entries: Sequence[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    size = 0
    for entry in entries:
        size += len(entry.encode()) + 1
        if size > _PAGE_BYTES and pages[-1]:
            pages.append([])
            size = len(entry.encode()) + 1
        pages[-1].append(entry)
    return pages
