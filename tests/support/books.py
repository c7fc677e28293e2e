"""Checks a log's derived tables against its events."""

from contextlib import closing

from quizlog.history.verify import Verification
from quizlog_storage.migrations import PROJECTIONS
from quizlog_storage.reader import Reader


def faults(path):
    with closing(Reader(path)) as reader:
        verification = Verification(reader)
        list(verification.run())
    return list(map(str, verification.faults))


def tables(reader):
    return {table: reader.query(f"SELECT * FROM {table}") for table in PROJECTIONS}
