"""A log as the public may see it: some channels only, and nothing personal but names.

Temporary views shadow the tables, so no query can forget to leave something out.
`secrets_gate` applies on top, as with any reader.
"""

from collections.abc import Collection
from pathlib import Path

from quizlog.eventlog.stored_fields import upcast_events
from quizlog.games.engine.events import Attempted, Place, PlayerSeen, TeamJoined
from quizlog.games.engine.ruling_events import Ruled
from quizlog.history.numbered_reader import NumberedReader

_IN_CHANNEL = "EXISTS (SELECT 1 FROM shown s WHERE s.network = t.network AND s.channel = t.channel)"
# A linked match is public only if all its channels are, since its standings tell of them all.
_IS_PUBLIC = f"""{_IN_CHANNEL} AND NOT EXISTS (SELECT 1 FROM main.linked l WHERE l.match = t.id
    AND (l.network, l.channel) NOT IN (SELECT * FROM shown))"""
_IN_MATCH = "EXISTS (SELECT 1 FROM temp.matches m WHERE m.id = t.match)"
# An answer's text is shown only after the reveal: before it, having one would be a verdict.
_IS_ANSWER = """json_extract(data, '$.private') IS NULL
    AND (json_extract(data, '$.pick') IS NOT NULL
        OR 'right' IN (json_extract(data, '$.verdict'), json_extract(data, '$.otherwise')))
    AND EXISTS (
        SELECT 1 FROM main.rounds r WHERE r.match = t.match
            AND r.round = json_extract(data, '$.round') AND closed_seq IS NOT NULL)"""
_PERSONAL = f"""CASE
    WHEN personal IS NULL OR NOT (json_valid(personal) AND json_valid(data)) THEN NULL
    WHEN type = '{PlayerSeen.TYPE}'
        THEN json_object('nick', json_extract(personal, '$.nick'), 'address', '')
    WHEN type = '{TeamJoined.TYPE}' OR type = '{Attempted.TYPE}' AND {_IS_ANSWER}
        THEN json_object('text', json_extract(personal, '$.text'))
    END"""
_DATA = f"""CASE WHEN type = '{Ruled.TYPE}' AND json_valid(data)
    THEN json_remove(data, '$.moderator') ELSE data END"""
_HAS_PLAYED = "EXISTS (SELECT 1 FROM temp.appearances a WHERE a.player = {0})"
# A report is hidden while its round is live.
_IS_NAMED = f"""EXISTS (SELECT 1 FROM temp.totals o WHERE o.player = {{0}}) OR {_HAS_PLAYED}
    OR {{0}} IN (
        SELECT player FROM temp.disputes
        UNION ALL SELECT player FROM main.reports CROSS JOIN temp.rounds USING (match, round)
        WHERE closed_seq IS NOT NULL)"""
# An import names an account's player after the account, until they play or choose a name.
# A guest who is merged into them lends theirs.
_NAME = f"""CASE WHEN identity GLOB 'account:*' AND NOT name_chosen
        AND NOT EXISTS (SELECT 1 FROM main.appearances a WHERE a.player = t.id)
        AND EXISTS (SELECT 1 FROM main.totals o WHERE o.player = t.id)
    THEN (SELECT merged.{{0}} FROM main.players merged
        WHERE merged.same_as = t.id AND {_HAS_PLAYED.format("merged.id")} ORDER BY merged.id)
    ELSE {{0}} END AS {{0}}"""
_VIEWS = {
    **dict.fromkeys(("matches", "totals", "seasons", "champions"), ("*", _IN_CHANNEL)),
    **dict.fromkeys(
        ("appearances", "rounds", "points", "results", "rulings", "disputes"), ("*", _IN_MATCH)
    ),
    **dict.fromkeys(("linked", "visitors", "teams"), ("*", _IN_MATCH)),
    "events": (
        f"seq, match, position, at, elapsed, type, version, {_DATA} AS data, subject,"
        f" {_PERSONAL} AS personal, NULL AS salt, personal_digest, hash",
        _IN_MATCH,
    ),
    "players": (
        f"id, network, NULL AS identity, {_NAME.format('name')}, {_NAME.format('name_key')},"
        " name_chosen, same_as",
        f"{_IS_NAMED.format('t.id')} OR EXISTS (SELECT 1 FROM main.players merged"
        f" WHERE merged.same_as = t.id AND ({_IS_NAMED.format('merged.id')}))",
    ),
}
# For every table and view that is not named above.
_NOTHING = ("*", "0")


class PublicReader(NumberedReader):
    """Reads the matches of the given channels, and no other stream."""

    def __init__(self, path: Path, places: Collection[Place]) -> None:
        super().__init__(path)
        self.places = frozenset(places)
        try:
            self._narrow(places)
        except BaseException:
            self.close()
            raise

    def _narrow(self, places: Collection[Place]) -> None:
        self.query("PRAGMA temp_store = MEMORY")
        self.query(
            "CREATE TEMP TABLE shown (network TEXT, channel TEXT, PRIMARY KEY (network, channel))"
        )
        for place in places:
            self.query("INSERT INTO shown VALUES (?, ?)", place)
        for (name,) in self.query(
            "SELECT name FROM main.sqlite_master"
            " WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite%'"
        ):
            columns, condition = _VIEWS.get(name, _NOTHING)
            if name == "matches" and self.has("linked"):
                condition = _IS_PUBLIC
            source = upcast_events(self) if name == "events" else f'main."{name}"'
            self.query(
                f'CREATE TEMP VIEW "{name}" AS SELECT {columns} FROM {source} t WHERE {condition}'
            )
