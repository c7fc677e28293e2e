"""The schema's history. A released migration never changes: add one, and raise FORMAT_VERSION.

Do not use `Table.transform` on `events`: it silently drops the triggers.
"""

from sqlite_utils import Database, Migrations

from quizlog_storage import statistics_tables
from quizlog_storage.files import APPLICATION_ID
from quizlog_storage.statistics_views import VIEWS_2
from quizlog_storage.views import VIEWS_1

migrations = Migrations("quizlog")

# The tables that can be made again from the events, each with its column that names a match.
PROJECTIONS: dict[str, str | None] = {
    "matches": "id",
    **dict.fromkeys(("appearances", "rounds", "points", "results"), "match"),
    **dict.fromkeys(("rulings", "disputes", "reports"), "match"),
    **dict.fromkeys(("linked", "visitors", "teams"), "match"),
    **dict.fromkeys(("players", "totals", "asked", "shuffles")),
    "channel_facts": "stream",
    **dict.fromkeys(("submissions", "edits")),
    "disqualified": "match",
    **dict.fromkeys(("seasons", "champions")),
}

_EVENTS = (
    """CREATE TABLE events (
        seq INTEGER PRIMARY KEY,
        match TEXT NOT NULL,
        position INTEGER NOT NULL,
        at INTEGER NOT NULL,
        elapsed INTEGER NOT NULL,
        type TEXT NOT NULL,
        version INTEGER NOT NULL,
        data TEXT NOT NULL,
        subject TEXT,
        personal TEXT,
        salt BLOB,
        personal_digest BLOB,
        hash BLOB NOT NULL,
        UNIQUE (match, position)
    )""",
    """CREATE TRIGGER events_are_not_deleted BEFORE DELETE ON events
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TRIGGER events_are_not_changed BEFORE UPDATE OF
        seq, match, position, at, elapsed, type, version, data, subject, personal_digest, hash
    ON events
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TRIGGER events_are_only_erased BEFORE UPDATE ON events
    WHEN NEW.personal IS NOT NULL OR NEW.salt IS NOT NULL OR NEW.seq != OLD.seq
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    # INSERT OR REPLACE fires neither update nor delete triggers, so it is stopped here.
    """CREATE TRIGGER events_go_last BEFORE INSERT ON events
    WHEN NEW.seq <= (SELECT max(seq) FROM events)
        OR EXISTS (SELECT 1 FROM events WHERE match = NEW.match AND position >= NEW.position)
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
)

_PROJECTIONS_1 = (
    """CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        first_seq INTEGER NOT NULL UNIQUE,
        network TEXT NOT NULL,
        channel TEXT NOT NULL,
        game TEXT NOT NULL,
        scoring TEXT NOT NULL,
        status TEXT NOT NULL,
        started_at INTEGER NOT NULL,
        ended_at INTEGER,
        winners TEXT NOT NULL DEFAULT '[]',
        seal TEXT,
        voided INTEGER NOT NULL DEFAULT 0
    ) WITHOUT ROWID""",
    "CREATE INDEX matches_running ON matches (first_seq) WHERE status = 'running'",
    "CREATE INDEX matches_by_channel ON matches (network, channel, game, first_seq)",
    # With `teams`, the only projection that holds personal data.
    """CREATE TABLE players (
        id TEXT PRIMARY KEY,
        network TEXT NOT NULL,
        identity TEXT,
        name TEXT,
        name_key TEXT,
        name_chosen INTEGER NOT NULL DEFAULT 0,
        same_as TEXT
    ) WITHOUT ROWID""",
    "CREATE INDEX players_by_identity ON players (identity, network)",
    "CREATE INDEX players_by_name ON players (name_key)",
    "CREATE INDEX players_merged ON players (same_as) WHERE same_as IS NOT NULL",
    """CREATE TABLE appearances (
        player TEXT NOT NULL,
        match TEXT NOT NULL,
        PRIMARY KEY (player, match)
    ) WITHOUT ROWID""",
    """CREATE TABLE rounds (
        match TEXT NOT NULL,
        round INTEGER NOT NULL,
        question INTEGER NOT NULL,
        posed_seq INTEGER NOT NULL,
        closed_seq INTEGER,
        closed_at INTEGER,
        outcome TEXT,
        winner TEXT,
        first_right_ms INTEGER,
        voided INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (match, round)
    ) WITHOUT ROWID""",
    """CREATE TABLE points (
        match TEXT NOT NULL,
        round INTEGER NOT NULL,
        player TEXT NOT NULL,
        at INTEGER NOT NULL,
        points INTEGER NOT NULL,
        PRIMARY KEY (match, round, player)
    ) WITHOUT ROWID""",
    "CREATE INDEX points_by_time ON points (at)",
    """CREATE TABLE results (
        match TEXT NOT NULL,
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        channel TEXT NOT NULL,
        at INTEGER NOT NULL,
        won INTEGER NOT NULL,
        correct INTEGER NOT NULL,
        asked INTEGER NOT NULL,
        percent REAL,
        levels TEXT NOT NULL,
        PRIMARY KEY (match, player)
    ) WITHOUT ROWID""",
    "CREATE INDEX results_best ON results (player, game, channel, percent DESC, asked DESC, at)",
    "CREATE INDEX results_by_time ON results (at)",
    # All-time sums, so that a leaderboard does not slow down as the log grows.
    """CREATE TABLE totals (
        game TEXT NOT NULL,
        network TEXT NOT NULL,
        channel TEXT NOT NULL,
        player TEXT NOT NULL,
        scoring TEXT NOT NULL,
        points INTEGER NOT NULL DEFAULT 0,
        games INTEGER NOT NULL DEFAULT 0,
        wins INTEGER NOT NULL DEFAULT 0,
        best_match TEXT,
        PRIMARY KEY (game, network, channel, player)
    ) WITHOUT ROWID""",
    "CREATE INDEX totals_by_player ON totals (player)",
    """CREATE TABLE rulings (
        id TEXT PRIMARY KEY,
        seq INTEGER NOT NULL,
        match TEXT NOT NULL,
        round INTEGER,
        kind TEXT NOT NULL,
        untold INTEGER NOT NULL,
        undone_by TEXT,
        question INTEGER,
        answer TEXT
    ) WITHOUT ROWID""",
    "CREATE INDEX rulings_by_question ON rulings (question)",
    "CREATE INDEX rulings_by_kind ON rulings (kind, undone_by, question)",
    "CREATE INDEX rulings_by_match ON rulings (match)",
    "CREATE INDEX rulings_untold ON rulings (seq) WHERE untold",
    """CREATE TABLE disputes (
        match TEXT NOT NULL,
        seq INTEGER NOT NULL,
        round INTEGER NOT NULL,
        player TEXT NOT NULL,
        PRIMARY KEY (match, seq)
    ) WITHOUT ROWID""",
    """CREATE TABLE reports (
        match TEXT NOT NULL,
        seq INTEGER NOT NULL,
        round INTEGER NOT NULL,
        player TEXT NOT NULL,
        question INTEGER NOT NULL,
        PRIMARY KEY (match, seq)
    ) WITHOUT ROWID""",
    """CREATE TABLE asked (
        network TEXT NOT NULL,
        channel TEXT NOT NULL,
        question INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        PRIMARY KEY (network, channel, question)
    ) WITHOUT ROWID""",
    """CREATE TABLE shuffles (
        network TEXT NOT NULL,
        channel TEXT NOT NULL,
        deck TEXT NOT NULL,
        seq INTEGER NOT NULL,
        PRIMARY KEY (network, channel, deck)
    ) WITHOUT ROWID""",
)


@migrations()
def format_1(db: Database) -> None:
    for statement in (*_EVENTS, *_PROJECTIONS_1):
        db.execute(statement)
    for name, query in VIEWS_1.items():
        db.create_view(name, query)
    db.table("heartbeat").insert({"id": 1, "at": 0}, pk="id")
    # What the bot must remember about itself. It is no game fact, and cannot be rebuilt.
    db.execute("CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")


@migrations()
def format_2(db: Database) -> None:
    """Streams beside the ledger, and events above version 1.

    It locks out older versions, which would take such streams for matches and erase too little.
    """
    # Which of a channel's events are in force. What they say is read from the events themselves.
    db.execute(
        """CREATE TABLE channel_facts (
            stream TEXT NOT NULL,
            topic TEXT NOT NULL,
            seq INTEGER NOT NULL,
            PRIMARY KEY (stream, topic, seq)
        ) WITHOUT ROWID"""
    )
    db.execute(
        """CREATE TABLE submissions (
            id INTEGER PRIMARY KEY,
            seq INTEGER NOT NULL,
            network TEXT NOT NULL,
            channel TEXT NOT NULL,
            player TEXT NOT NULL,
            ruling TEXT
        ) WITHOUT ROWID"""
    )
    db.execute("CREATE INDEX submissions_by_ruling ON submissions (ruling, network, channel)")
    db.execute("CREATE TABLE edits (ruling TEXT PRIMARY KEY, seq INTEGER NOT NULL) WITHOUT ROWID")
    db.execute("PRAGMA user_version = 2")


@migrations()
def format_2_teams(db: Database) -> None:
    """Teams, and matches in several channels. No earlier log has either."""
    db.execute(
        """CREATE TABLE linked (
            match TEXT NOT NULL,
            network TEXT NOT NULL,
            channel TEXT NOT NULL,
            PRIMARY KEY (match, network, channel)
        ) WITHOUT ROWID"""
    )
    db.execute("CREATE INDEX linked_by_channel ON linked (network, channel)")
    db.execute(
        """CREATE TABLE visitors (
            match TEXT NOT NULL,
            player TEXT NOT NULL,
            network TEXT NOT NULL,
            channel TEXT NOT NULL,
            PRIMARY KEY (match, player)
        ) WITHOUT ROWID"""
    )
    db.execute(
        """CREATE TABLE teams (
            match TEXT NOT NULL,
            team INTEGER NOT NULL,
            network TEXT NOT NULL,
            channel TEXT NOT NULL,
            name TEXT,
            name_key TEXT,
            alone INTEGER NOT NULL,
            members TEXT NOT NULL,
            place INTEGER NOT NULL,
            points INTEGER NOT NULL,
            ms INTEGER NOT NULL,
            PRIMARY KEY (match, team)
        ) WITHOUT ROWID"""
    )


@migrations()
def format_2_statistics(db: Database) -> None:
    """Seasons, ratings and their views. The ratings are filled in later, a step at a time."""
    for name, columns in statistics_tables.TABLES.items():
        db.execute(f"CREATE TABLE {name} {columns}")
    db.execute("CREATE INDEX ratings_by_seq ON ratings (seq)")
    db.execute(statistics_tables.FILL_DISQUALIFIED)
    for name, query in VIEWS_2.items():
        db.execute(f"CREATE VIEW {name} AS {query}")
