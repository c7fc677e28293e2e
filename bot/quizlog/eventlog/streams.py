"""Names of streams. A stream is one chain of events, and its name tells its kind.

A match is named by its id, the ledger `ledger`, and any other stream `KIND:PLACE`.
"""

# No match's id is so short.
LEDGER = "ledger"


def named(kind: str, *place: str) -> str:
    """Such as `channel:home/#games`. Case counts, so give a channel's name in one spelling."""
    return f"{kind}:{'/'.join(place)}"


def kind_of(stream: str) -> str:
    kind, colon, _ = stream.partition(":")
    return kind if colon or stream == LEDGER else "match"


def is_match(stream: str) -> bool:
    return kind_of(stream) == "match"


def label(stream: str) -> str:
    return f"{'match' if is_match(stream) else 'stream'} {stream}"


def as_json(stream: str) -> dict[str, str | None]:
    """Released outputs give the ledger under `match`, so it stays there too."""
    if is_match(stream):
        return {"match": stream}
    return {"match": LEDGER if stream == LEDGER else None, "stream": stream}
