"""Which questions are being asked right now, so that rulings reach them and lists hide them."""

from collections.abc import Iterator
from typing import NamedTuple

from quizlog.games.engine.events import Place, PlayerId, RoundPosed
from quizlog.games.engine.ruling_events import Ruled
from quizlog.history.question_rounds import posed
from quizlog_storage.reader import Reader

_LIVE = """
    SELECT network, channel, id, round FROM matches CROSS JOIN rounds ON match = id
    WHERE status = 'running' AND closed_seq IS NULL"""
_CLOSED = """
    SELECT round FROM rounds WHERE match = ? AND closed_seq IS NOT NULL AND question IS NOT NULL"""


class LiveRound(NamedTuple):
    """A round that is being asked, with its secrets."""

    place: Place
    match: str
    posed: RoundPosed


class LiveQuestions:
    """The questions that are being asked in some logs, as of one moment."""

    def __init__(self, *readers: Reader) -> None:
        live = [each for reader in readers for each in live_rounds(reader)]
        rounds = [each.posed for each in live]
        self.rounds = {(each.match, each.posed.round) for each in live}
        self.keys = {each.draw.key for each in rounds if each.draw}
        self._submitted = {(e.draw.author, e.draw.key) for e in rounds if e.draw}
        self._texts = {each.question.text.casefold() for each in rounds}

    def include(self, key: int | None, *texts: str | None) -> bool:
        """Whether a question with this key or one of these texts is live.

        Give no key that was made of a player's words: a match would confirm their guess.
        """
        return key in self.keys or any(text.casefold() in self._texts for text in texts if text)

    def include_round(self, reader: Reader, match_id: str | None, number: int | None) -> bool:
        """Whether a round's question is live anywhere, so that talk of it may give it away."""
        asked = posed(reader, match_id, number) if self._texts and match_id and number else None
        # Hosts give the same clue, such as "City", for different words.
        return bool(asked and asked.draw and self.include(asked.draw.key, asked.question.text))

    def hide_round(self, reader: Reader, match_id: str, number: int) -> bool:
        """Whether a round must be hidden, since it is live itself or its question is."""
        return (match_id, number) in self.rounds or self.include_round(reader, match_id, number)

    def earlier_rounds(self, reader: Reader, match_id: str) -> set[int]:
        """A match's closed rounds whose questions are being asked again."""
        closed = reader.query(_CLOSED, [match_id]) if self._texts else ()
        return {number for (number,) in closed if self.include_round(reader, match_id, number)}

    def may_be_quoted(self, reader: Reader, match_id: str | None, ruled: Ruled) -> bool:
        """Whether a ruling's reason, or the answer that it accepts, may quote a live question."""
        if ruled.is_on_submission:
            return any(author for author, _ in self._submitted)
        return self.include_round(reader, match_id, ruled.round)

    def is_by(self, author: PlayerId | None, key: int | None) -> bool:
        """Whether this submission of theirs is live, or with no author this question of a file."""
        return (author, key) in self._submitted


def live_rounds(reader: Reader) -> Iterator[LiveRound]:
    for network, channel, match_id, number in reader.query(_LIVE):
        if asked := posed(reader, match_id, number):
            yield LiveRound(Place(network, channel), match_id, asked)
