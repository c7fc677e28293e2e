"""The metadata with which Datasette describes an export and offers the weekly report's queries."""

from textwrap import dedent

from quizlog.examples.weekly_report import QUERIES

_TABLES = {
    "matches_v1": "Each match, with its winners and its seal.",
    "players_v1": "Each player. One who is merged into another counts as that one.",
    "rounds_v1": "Each revealed question, with all its answers and choices.",
    "rounds_v2": "Each revealed question, with its id, its channel and how easy it proved.",
    "attempts_v1": "Each guess or pick, as it was judged. attempts_v2 says more.",
    "attempts_v2": "Each guess or pick, whether it was correct, and whether it counts.",
    "points_v1": "The points of each player in each round, after rulings.",
    "participants_v1": "Who took part in each match, and how they did.",
    "teams_v1": "The final standings of each Quiz night.",
    "standings_v1": "All-time scores for each game and channel.",
    "ratings_v1": "Each player's rating in each game.",
    "rating_changes_v1": "Each player's place in each rated match, and their rating after it.",
    "seasons_v1": "The champions of each game in each season that is over.",
    "questions_v1": "Each question that was asked, with its solve rate and difficulty.",
    "disputes_v1": "Players' objections to rounds, and the rulings that closed them.",
    "reports_v1": "Players' reports of faulty questions, and the rulings that closed them.",
    "rulings_v1": "What moderators have ruled.",
}
_COLUMNS = {
    "counts_as": "The player's own id, or that of the one they are merged into",
    "counts": "Judged in time, in a round that stands, and by a player who is not disqualified",
    "otherwise": "What a late or refused answer would have been",
    "ms": "Milliseconds since the question was sent",
    "ease": "1 if all had it at once, 0 if none did or no more than by guessing",
    "difficulty": "From 0 to 1, by solve rate and time",
    "provisional": "It rests on few matches",
    "voided": "A ruling or an outage has cancelled it",
}
# Datasette opens a query with its parameters blank.
_FIRST_DAY = """coalesce(nullif(:first_day, ''),
            (SELECT date(max(started_at), '-6 days') FROM matches_v1))"""


def metadata(database: str, columns: dict[str, list[str]]) -> dict[str, object]:
    """`database` is the export's name without its ending, and `columns` are those of each table."""
    tables = {
        table: {
            "description": _TABLES[table],
            "columns": {name: _COLUMNS[name] for name in names if name in _COLUMNS},
        }
        for table, names in columns.items()
    }
    queries = {
        title.lower().replace(" ", "_"): {
            "title": title,
            "description": "Of the seven days from first_day, such as 2027-01-31, in UTC."
            " Left blank, they are the seven days up to the latest match.",
            "sql": dedent(query.replace(":first_day", _FIRST_DAY)).strip(),
        }
        for title, query in QUERIES.items()
    }
    return {"title": "Quizlog", "databases": {database: {"tables": tables, "queries": queries}}}
