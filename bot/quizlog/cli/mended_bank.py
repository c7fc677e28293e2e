"""What `quizlog questions convert --with-edits` makes of the questions in some files."""

from collections.abc import Iterator
from pathlib import Path

from quizlog.cli.config_and_logs import open_logs
from quizlog.cli.errors import Misused, Refused
from quizlog.games.engine.events import Place
from quizlog.history import channel_history, stale_edits, submissions
from quizlog.history.amendments import AmendmentCache
from quizlog.history.edits import stored_edits
from quizlog.history.live_questions import LiveQuestions
from quizlog.questions.model import Question, question_key
from quizlog_storage.reader import Reader


class MendedBank:
    """With a channel, as it is played there; otherwise with the rulings that hold everywhere."""

    def __init__(
        self, config: Path | None, database: Path | None, network: str | None, channel: str | None
    ) -> None:
        with open_logs(config, (database,) if database else ()) as (readers, _):
            if len(readers) > 1:
                raise Misused("say which log: give --db FILE")
            place = _place(readers[0], network, channel)
            self._amendments = amended = AmendmentCache(readers[0]).at(place)
            edits = stored_edits(readers[0])
            live = LiveQuestions(readers[0]).keys
        self._edits = [e for e in edits if not e.ruling.ruled.local or e.place == place]
        self._records: dict[int, list[Question]] = {}
        self._wanted = stale_edits.keys_to_search(self._edits) | amended.approved.keys()
        # A live question cannot just be left out. Only answers from the log are secret here,
        # since whoever converts the files can read them anyway.
        answered = (key for key, own in amended.edits.items() if any(e.change.answers for e in own))
        if not live.isdisjoint({*answered, *amended.added_answers, *amended.approved}):
            raise Refused("a live round's answer would be printed; try again once it has closed")

    def mended(self, record: Question) -> Question | None:
        """None for one that is retired."""
        if (key := question_key(record)) in self._wanted:
            self._records.setdefault(key, []).append(record)
        return None if key in self._amendments.retired else self._amendments.mended(key, record)

    def submitted(self) -> Iterator[Question]:
        """The approved submissions that no file holds. Call it after `mended` has seen all."""
        for key, (record, _) in self._amendments.approved.items():
            if key not in self._records and key not in self._amendments.retired:
                yield self._amendments.mended(key, record)

    def stale(self) -> Iterator[str]:
        found = stale_edits.statuses(
            self._edits, lambda keys: {key: self._records.get(key, []) for key in keys}
        )
        for each in self._edits:
            if found[ruling := each.ruling.ruled.id] == "stale":
                cause = "has changed" if each.key in self._records else "is not in these files"
                yield f"edit {ruling} is stale, and left out: its question {cause}"


def _place(reader: Reader, network: str | None, channel: str | None) -> Place | None:
    if channel is None:
        if network:
            raise Misused("--network needs --channel")
        return None
    submitted = submissions.submissions(reader, network, channel, include_settled=True)
    played = channel_history.places_called(reader, network, channel)
    found = sorted({*played, *(Place(each.network, each.channel) for each in submitted)})
    if not found:
        raise Misused(f"the log has no match or submission in {channel}")
    if len(found) > 1:
        raise Misused(f"say which network: --network {' or '.join(each[0] for each in found)}")
    return found[0]
