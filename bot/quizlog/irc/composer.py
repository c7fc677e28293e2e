"""Makes one line of as many waiting messages as fit."""

from collections.abc import Iterable, Sequence

from quizlog.irc.outgoing import Outgoing, Part, Queued, SentLine
from quizlog.irc.wire import LINE_BYTES, encode

# Questions have single bars in them.
BETWEEN_MESSAGES = " || "


def compose(
    first: Queued,
    others: Iterable[Sequence[Queued]],
    head: tuple[str, ...],
    source_bytes: int,
    plain: bool,
    now: float,
) -> SentLine:
    """The next line of `first`, followed by whole messages from the front of each of `others`."""
    room = LINE_BYTES - source_bytes - len(encode(*head, trailing=""))
    parts = [first.next_part(room, plain)]
    for queue in others if parts[0].last else ():
        for queued in queue:
            left = room - len(_text(parts).encode()) - len(BETWEEN_MESSAGES)
            if not _may_follow(queued, first.message, left, now):
                break
            parts.append(queued.next_part(left, plain))
    text = _text(parts)
    raw = encode(*head, trailing=f"\x01{text}\x01" if first.message.ctcp else text)
    return SentLine(raw, head, text, parts)


def _may_follow(queued: Queued, first: Outgoing, room: int, now: float) -> bool:
    message = queued.message
    return (
        (message.target, message.notice) == (first.target, first.notice)
        and not (queued.lines or message.ctcp or first.ctcp)
        and (message.not_before is None or message.not_before <= now)
        and len(queued.rest.encode()) <= room
    )


def _text(parts: list[Part]) -> str:
    return BETWEEN_MESSAGES.join(part.text for part in parts)
