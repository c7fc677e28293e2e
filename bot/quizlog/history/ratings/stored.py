"""Reads the ratings that a log holds. They may be behind its events."""

from functools import partial

from quizlog.history.ratings import steps
from quizlog_storage.rating_rows import Progress, Rated, RatingStep
from quizlog_storage.reader import Reader

_OWN = "FROM main.ratings WHERE game = :game AND player = {} AND seq <= :through"
_HISTORY = f"SELECT * {_OWN.format(':player')} ORDER BY seq DESC LIMIT :most"
_LAST_EVENT = """
    SELECT seq, hash FROM main.events WHERE seq <= coalesce(?, 1e18) ORDER BY seq DESC LIMIT 1"""
# Skips from player to player in the key, so that more matches do not slow it down.
_LATEST_OF_ALL = f"""
    WITH RECURSIVE rated (id) AS (
        SELECT min(player) FROM main.ratings WHERE game = :game
        UNION ALL SELECT (SELECT min(player) FROM main.ratings WHERE game = :game AND player > id)
        FROM rated WHERE id IS NOT NULL
    )
    SELECT r.* FROM rated CROSS JOIN main.ratings r
    ON r.game = :game AND r.player = id AND r.seq = (SELECT max(seq) {_OWN.format("id")})"""


def progress(reader: Reader) -> Progress:
    """The start, for an older log. So it is for the public, whose ratings are of fewer matches."""
    if not reader.has("rating_progress"):
        return steps.START
    found = reader.query("SELECT method, checked, rated FROM rating_progress")
    return Progress(*found[0]) if found and found[0][0] == steps.METHOD else steps.START


def history(reader: Reader, game: str, player: str, through: int, most: int = -1) -> list[Rated]:
    """The newest first."""
    wanted = {"game": game, "player": player, "through": through, "most": most}
    return [Rated(*row) for row in reader.query(_HISTORY, wanted)] if through else []


def latest(reader: Reader, game: str, player: str, through: int) -> Rated | None:
    return next(iter(history(reader, game, player, through, 1)), None)


def latest_of_all(reader: Reader, game: str, through: int) -> list[Rated]:
    wanted = {"game": game, "through": through}
    return [Rated(*row) for row in reader.query(_LATEST_OF_ALL, wanted)] if through else []


def last_event(reader: Reader, through: int | None = None) -> tuple[int, bytes] | None:
    """Its `seq` and hash, by which to tell later that the log is still the same one."""
    return next(iter(reader.query(_LAST_EVENT, [through])), None)


def next_step(reader: Reader, since: Progress) -> RatingStep:
    """What the tables need next."""
    return steps.next_step(reader, steps.checked(reader, since), partial(latest, reader))
