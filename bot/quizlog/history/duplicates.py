"""A log may be given together with its backups, and must then count once."""

from collections.abc import Sequence

from quizlog_storage.reader import Reader


def without_copies(readers: Sequence[Reader]) -> list[Reader]:
    """Drop each log whose last event is in another too. The rest keep their order."""
    kept: list[Reader] = []
    for reader in sorted(readers, key=_progress, reverse=True) if readers[1:] else readers:
        if not any(_continues(other, reader) for other in kept):
            kept.append(reader)
    return [reader for reader in readers if reader in kept]


def _progress(reader: Reader) -> tuple[int, int]:
    return reader.last_seq(), reader.last_alive()


def _continues(longer: Reader, shorter: Reader) -> bool:
    sql, last = "SELECT hash FROM events WHERE seq = ?", [shorter.last_seq()]
    found = shorter.value(sql, last)
    return found is not None and found == longer.value(sql, last)
