"""Group commit, with both threads stepped by hand."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from quizlog_storage import writer as writing
from quizlog_storage.log import Log
from quizlog_storage.records import Entry

ENTRY = Entry("a", 0, 0, "round.posed", 1, "{}")


class Bench:
    def __init__(self, path):
        self.log = Log(path, self._project)
        self.writer = writing.Writer(self.log, self, self)
        self.batches, self.told, self.owner, self.disk = [], [], [], []
        self.on_owner, self.on_writer = self.owner.append, self.disk.append
        self.is_full = False

    def submit(self, name, count=1):
        self.writer.submit([ENTRY] * count, lambda rows: self.told.append((name, len(rows))))

    def run(self, *queues):
        while queue := next(filter(None, queues), None):
            queue.pop(0)()

    def settle(self):
        self.run(self.owner, self.disk)
        assert not self.writer.is_busy

    def write_failed(self, error):
        self.told.append(str(error).rpartition(": ")[2])

    def writer_behind(self, behind):
        self.told.append("behind" if behind else "caught up")

    def _project(self, db, rows):
        if self.is_full:
            raise OSError(28, "No space")
        self.batches.append(len(rows))


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path / "quiz.db")
    with closing(bench.log):
        yield bench


def test_what_gathers_during_a_commit_shares_the_next_and_is_released_in_order(bench):
    bench.submit("a")
    bench.submit("b", 2)
    bench.run(bench.owner)
    bench.submit("c", 3)
    bench.submit("reply", 0)
    bench.submit("d", 4)
    bench.run(bench.owner)
    assert (bench.told, len(bench.disk), bench.writer.is_busy) == ([], 1, True)
    bench.settle()
    assert bench.batches == [3, 7]
    assert bench.told == [("a", 1), ("b", 2), ("c", 3), ("reply", 0), ("d", 4)]


def test_with_nothing_to_store_the_disk_is_not_waited_for(bench):
    bench.submit("reply", 0)
    bench.run(bench.owner)
    assert bench.told == [("reply", 0)]


def test_a_failed_commit_takes_all_that_was_decided_after_it(bench):
    bench.is_full = True
    bench.submit("lost")
    bench.run(bench.owner)
    bench.submit("built on it")
    bench.settle()
    bench.is_full = False
    bench.submit("afresh")
    bench.settle()
    assert (bench.told, bench.batches) == (["No space", ("afresh", 1)], [1])


def test_a_batch_that_cannot_be_chained_fails_like_a_commit(bench):
    bench.writer.submit([ENTRY, replace(ENTRY, data="\ud800")], bench.told.append)
    bench.settle()
    bench.writer.submit([ENTRY], lambda rows: bench.told.append(rows[0].position))
    bench.settle()
    assert bench.told == ["surrogates not allowed", 1]


@pytest.mark.parametrize("is_full", [False, True])
def test_input_stops_while_the_writer_is_behind(bench, monkeypatch, is_full):
    monkeypatch.setattr(writing, "BEHIND_ENTRIES", 10)
    monkeypatch.setattr(writing, "CAUGHT_UP_ENTRIES", 5)
    bench.is_full = is_full
    bench.submit("a", 10)
    assert bench.told == []
    bench.submit("b")
    bench.run(bench.owner)
    assert bench.told == ["behind"]
    bench.settle()
    assert bench.told[-1] == "caught up"


def test_one_matchs_fault_does_not_silence_the_rest_of_its_batch(bench, swallowed_errors):
    bench.writer.submit([ENTRY], lambda rows: 1 / 0)
    bench.submit("other")
    bench.settle()
    assert bench.told == [("other", 1)]
    assert "ZeroDivisionError" in swallowed_errors.pop()


def test_what_may_overlap_a_commit_gets_its_rows_before_anything_is_released(bench):
    bench.submit("a")
    bench.writer.submit(
        [ENTRY] * 2,
        lambda rows: bench.told.append("committed"),
        lambda rows: bench.told.append([row.seq for row in rows]),
    )
    bench.settle()
    assert bench.told == [[2, 3], ("a", 1), "committed"]


def test_rows_that_were_not_stored_leave_no_gap(bench):
    bench.log.append([ENTRY])
    bench.log.prepare([ENTRY] * 5)
    assert [(row.seq, row.position) for row in bench.log.append([ENTRY])] == [(2, 2)]
