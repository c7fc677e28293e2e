"""What the bot remembers about itself from one run to the next, apart from the events."""

from typing import Generic, TypeVar

import msgspec

from quizlog.eventlog.store import EventStore

T = TypeVar("T")


class SavedValue(Generic[T]):
    """One value in the table `notes`. If it is missing or damaged, it is `blank`."""

    def __init__(self, store: EventStore, key: str, kind: type[T], blank: T) -> None:
        self._store = store
        self._key = key
        stored = store.reader.value("SELECT value FROM notes WHERE key = ?", [key])
        try:
            self.value = msgspec.json.decode(stored, type=kind) if stored else blank
        except msgspec.DecodeError:
            self.value = blank

    def keep(self, value: T) -> None:
        if value != self.value:
            self.value = value
            self.write()

    def write(self) -> None:
        self._store.note(self._key, msgspec.json.encode(self.value).decode())
