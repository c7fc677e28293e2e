"""New ids for matches, rulings and players."""

from collections.abc import Iterator
from random import Random

from quizlog.games.engine.events import PlayerId
from quizlog_storage.reader import Reader

# Maps each byte to Crockford's base 32, which leaves out letters that look like digits.
_SPELLING = b"0123456789abcdefghjkmnpqrstvwxyz" * 8


def new_match_id(random: Random, reader: Reader) -> str:
    while True:
        match_id = _token(random, 8)
        # An id of digits alone would be read as a round, or by a spreadsheet as a number.
        if match_id[0].isalpha() and not _is_used(reader, "matches", match_id):
            return match_id


def new_ruling_id(random: Random, reader: Reader) -> str:
    while _is_used(reader, "rulings", ruling_id := "r" + _token(random, 5)):
        pass
    return ruling_id


def new_player_id(random: Random) -> PlayerId:
    """Long enough to need no check."""
    return PlayerId(_token(random, 13))


def neighbouring_player_ids(random: Random) -> Iterator[PlayerId]:
    """For a few hundred players who are stored together: one page of an index takes them all."""
    prefix = _token(random, 4)
    while True:
        yield PlayerId(prefix + _token(random, 9))


def _token(random: Random, length: int) -> str:
    return random.randbytes(length).translate(_SPELLING).decode()


def _is_used(reader: Reader, table: str, wanted: str) -> bool:
    return bool(reader.value(f"SELECT 1 FROM {table} WHERE id = ?", [wanted]))
