"""The SQL that brings a log's projection into line with a scratch file's, a few rows at a time.

`survey` and `stage` run on the scratch file, with the log attached as `log`. `apply` runs on the
log, with the scratch file attached as `scratch`.
"""

from math import ceil

from sqlite_utils import Database

ROWS_A_STEP = 200


def survey(db: Database, table: str) -> int:
    """Note the keys of the rows that differ, and return how many steps they take."""
    key, is_same = _key(db, table), _is_same(db, table)
    differing = " UNION ".join(
        f"SELECT {key} FROM {one}.{table} a"
        f" WHERE NOT EXISTS (SELECT 1 FROM {other}.{table} b WHERE {is_same})"
        for one, other in (("log", "main"), ("main", "log"))
    )
    _replace(db, "differing", differing)
    return ceil(db.table("differing").count / ROWS_A_STEP)


def stage(db: Database, table: str, step: int) -> None:
    """Set aside one step's rows, as the log has them now and as it should."""
    key, first = _key(db, table), step * ROWS_A_STEP + 1
    keys = f"SELECT * FROM differing WHERE rowid BETWEEN {first} AND {first + ROWS_A_STEP - 1}"
    for name, source in (("wrong_rows", "log"), ("right_rows", "main")):
        _replace(db, name, f"SELECT t.* FROM ({keys}) CROSS JOIN {source}.{table} t USING ({key})")


def apply(db: Database, table: str) -> None:
    """A row that play has changed since it was staged is left as it is."""
    key, is_same = _key(db, table), _is_same(db, table)
    db.execute(
        f"DELETE FROM main.{table} WHERE ({key}) IN (SELECT {key} FROM scratch.wrong_rows a"
        f" WHERE EXISTS (SELECT 1 FROM main.{table} b WHERE {is_same}))"
    )
    db.execute(f"INSERT OR IGNORE INTO main.{table} SELECT * FROM scratch.right_rows")


def _key(db: Database, table: str) -> str:
    return ", ".join(db.table(table).pks)


def _is_same(db: Database, table: str) -> str:
    return " AND ".join(f"a.{name} IS b.{name}" for name in db.table(table).columns_dict)


def _replace(db: Database, name: str, query: str) -> None:
    db.execute(f"DROP TABLE IF EXISTS main.{name}")
    db.execute(f"CREATE TABLE main.{name} AS {query}")
