"""The tables beneath `statistics_views.py`, each as what follows its name in CREATE TABLE."""

TABLES = {
    "disqualified": """(
        match TEXT NOT NULL,
        player TEXT NOT NULL,
        ruling TEXT NOT NULL,
        PRIMARY KEY (match, player, ruling)
    ) WITHOUT ROWID""",
    "seasons": """(
        network TEXT NOT NULL,
        channel TEXT NOT NULL,
        season TEXT NOT NULL,
        since INTEGER NOT NULL,
        before INTEGER NOT NULL,
        closed_seq INTEGER,
        PRIMARY KEY (network, channel, season)
    ) WITHOUT ROWID""",
    "champions": """(
        network TEXT NOT NULL,
        channel TEXT NOT NULL,
        season TEXT NOT NULL,
        game TEXT NOT NULL,
        players TEXT NOT NULL,
        teams TEXT NOT NULL,
        score NUMERIC NOT NULL,
        corrected INTEGER NOT NULL,
        PRIMARY KEY (network, channel, season, game)
    ) WITHOUT ROWID""",
    # A player's rating after each match. `seq` is that of the match's end.
    "ratings": """(
        game TEXT NOT NULL,
        player TEXT NOT NULL,
        seq INTEGER NOT NULL,
        place INTEGER NOT NULL,
        matches INTEGER NOT NULL,
        rating INTEGER NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        PRIMARY KEY (game, player, seq)
    ) WITHOUT ROWID""",
    "rating_progress": """(
        id INTEGER PRIMARY KEY,
        method INTEGER NOT NULL,
        checked INTEGER NOT NULL,
        rated INTEGER NOT NULL
    )""",
}

# For a log that was written before the table was. Only one with such a ruling is searched.
FILL_DISQUALIFIED = """
    WITH found AS (
        SELECT match, type, data FROM (SELECT 1 FROM rulings WHERE kind = 'disqualify' LIMIT 1)
        CROSS JOIN events
        WHERE type IN ('ruling.disqualified', 'ruling.reinstated') AND json_valid(data)
    )
    INSERT OR IGNORE INTO disqualified
    SELECT match, value, json_extract(data, '$.ruling') FROM found, json_each(data, '$.players')
    WHERE found.type = 'ruling.disqualified' AND (match, json_extract(data, '$.ruling')) NOT IN (
        SELECT match, json_extract(data, '$.undoes') FROM found WHERE type = 'ruling.reinstated')"""
