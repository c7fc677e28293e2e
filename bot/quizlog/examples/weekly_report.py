"""Prints a week's report from a log or an export: python weekly_report.py quizlog.db [FIRST_DAY]

It needs only Python. Days are in UTC, and with none given it covers today and the six before.
"""

import sqlite3
import sys
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

# A match belongs to the week in which it began. Naming the matches first spares reading the rest.
WEEK = """match IN (SELECT id FROM matches_v1
        WHERE started_at >= :first_day AND started_at < date(:first_day, '+7 days'))"""

QUERIES = {
    "Top players": f"""
        SELECT game, name AS player, sum(points) AS points, sum(won) AS wins, count(*) AS matches
        FROM participants_v1 JOIN players_v1 p ON p.id = participants_v1.counts_as
        WHERE {WEEK} AND NOT (voided OR disqualified)
        GROUP BY game, p.id ORDER BY 3 DESC, 4 DESC, 2 LIMIT 10""",
    "Quickest answers": f"""
        SELECT name AS player, min(ms) AS ms, match, round
        FROM attempts_v2 JOIN players_v1 p ON p.id = attempts_v2.counts_as
        WHERE {WEEK} AND counts AND correct
        GROUP BY p.id ORDER BY 2, 1 LIMIT 10""",
    "Hardest questions": f"""
        SELECT question, answer, count(*) AS asked, sum(solved) AS solved
        FROM rounds_v2 WHERE {WEEK} AND ease IS NOT NULL AND NOT voided
        GROUP BY question_id ORDER BY avg(ease), 3 DESC, 1 LIMIT 10""",
    "Accuracy by category": f"""
        SELECT category, count(*) AS attempts, round(100 * avg(correct)) AS percent
        FROM attempts_v2 WHERE {WEEK} AND counts AND category IS NOT NULL
        GROUP BY category ORDER BY 3 DESC, 1""",
    "Head to head": f"""
        WITH week AS (SELECT * FROM rating_changes_v1 WHERE {WEEK})
        SELECT a.player, b.player AS other, count(*) AS matches,
            sum(a.place < b.place) AS ahead, sum(a.place > b.place) AS behind
        FROM week a JOIN week b USING (match)
        WHERE (a.player, a.player_id) < (b.player, b.player_id)
        GROUP BY a.player_id, b.player_id ORDER BY 3 DESC, 1, 2 LIMIT 10""",
    "Rating changes": f"""
        SELECT game, player, sum(change) AS change, count(*) AS matches
        FROM rating_changes_v1 WHERE {WEEK}
        GROUP BY game, player_id ORDER BY 3 DESC, 2 LIMIT 10""",
}


def print_report(path: Path, first_day: date) -> None:
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
        for title, query in QUERIES.items():
            found = db.execute(query, {"first_day": first_day.isoformat()})
            table = [[column[0] for column in found.description]]
            table += ([printable(value) for value in row] for row in found)
            widths = [max(map(len, column)) for column in zip(*table, strict=True)]
            print(title)
            for row in table:
                print(" ", "  ".join(map(str.ljust, row, widths)).rstrip())
            print()


def printable(value: object) -> str:
    """Questions and names come from players, and could hold a terminal's escape codes."""
    text = f"{value:g}" if isinstance(value, float) else str(value)
    return "".join(each if each.isprintable() else "?" for each in text)


def main(arguments: list[str]) -> None:
    if len(arguments) not in (1, 2) or arguments[0].startswith("-"):
        sys.exit(__doc__)
    week_ago = datetime.now(UTC).date() - timedelta(days=6)
    try:
        first_day = date.fromisoformat(arguments[1]) if arguments[1:] else week_ago
        print_report(Path(arguments[0]), first_day)
    except ValueError:
        sys.exit(f"{arguments[1]} is no day such as 2027-01-31")
    except sqlite3.Error as error:
        is_old = "no such table" in str(error)
        advice = "; for an older log, read a file from `quizlog export`" if is_old else ""
        sys.exit(f"cannot read {arguments[0]}: {error}{advice}")


if __name__ == "__main__":
    main(sys.argv[1:])
