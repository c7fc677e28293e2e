"""What counts as evidence, from the events of one match."""

from itertools import count

import pytest

from quizlog.games.engine import events as facts
from quizlog.games.engine.events import Place
from quizlog.history.flags.detector import DAY_MS, Detector
from quizlog.questions.model import Question

CHOICES = Question("?", ("a",), ("a", "b", "c", "d"))
UNEVEN = (2000, 9000, 4000, 12000, 3000, 7000, 14000, 5000, 10000, 2500) * 3


class Table:
    def __init__(self):
        self.detector = Detector(Place("home", "#games"), {})
        self.seqs, self.round, self.now = count(1), 0, 0
        # Each as its kind, its player and the round that raised it.
        self.raised = []

    def feed(self, *events, ms=0):
        for event in events:
            for each in self.detector.take("m", next(self.seqs), self.now + ms, event):
                self.raised.append((each.kind, each.first.player, self.round))

    def pose(self, question=None):
        self.round, self.now = self.round + 1, self.now + 30_000
        question = question or Question("?", (f"answer {self.round}",))
        self.feed(facts.RoundPosed(self.round, question), facts.PromptWritten())

    def attempt(self, ms, text="rome", verdict="right", reason="", player="ann", **more):
        words = facts.Words(text)
        event = facts.Attempted(self.round, player, ms, verdict, reason, personal=words, **more)
        self.feed(event, ms=ms)

    def close(self):
        self.feed(facts.RoundClosed(self.round, "judged"))

    def play(self, times, question=None, before=(), **attempt):
        for ms in times:
            self.pose(question)
            self.feed(*before)
            self.attempt(ms, **attempt)
            self.close()
        return self.raised

    def pick(self, *picks, private=True):
        self.pose(CHOICES)
        for player, ms, pick in picks:
            verdict = "wrong" if pick else "right"
            self.attempt(ms, "x", verdict, player=player, pick=pick, private=private)
        self.close()


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize(("text", "ms"), [("7", 590), ("rome", 710), ("a very long answer", 950)])
def test_the_limit_of_speed_grows_with_what_was_typed(text, ms):
    assert Table().play([ms] * 9, text=text) == [("fast", "ann", 6)]
    assert Table().play([ms + 1] * 9, text=text) == []


def test_spikes_of_lag_hide_no_script(table):
    assert table.play([60, 2000, 70, 3000, 65, 900, 60, 1500, 80, 75]) == [("fast", "ann", 10)]


def test_quick_answers_now_and_then_are_no_sign(table):
    assert table.play([ms for slow in UNEVEN for ms in (300, slow)]) == []


@pytest.mark.parametrize(
    ("verdict", "reason", "raised"),
    [
        ("late", "the round was over", [("fast", "ann", 6)]),
        ("refused", "too soon", [("fast", "ann", 6)]),
        ("refused", "play was interrupted", []),
    ],
)
def test_answers_that_would_have_been_right(table, verdict, reason, raised):
    assert table.play([60] * 10, verdict=verdict, reason=reason, otherwise="right") == raised


@pytest.mark.parametrize(
    "before", [facts.PromptWritten(), facts.CueReached(), facts.MatchInterrupted("link")]
)
def test_a_question_that_was_seen_earlier_is_not_timed(table, before):
    assert table.play([60] * 20, before=[before]) == []


def test_lines_meant_for_the_previous_question_are_no_sign(table):
    assert table.play([60] * 20, verdict="wrong") == []
    same = Question("?", ("Rome",))
    for _ in range(20):
        table.play([2000], same, verdict="wrong")
        table.play([60], same)
    assert table.raised == []


def test_wrong_guesses_before_the_right_one_hide_no_script(table):
    for _ in range(6):
        table.pose()
        table.attempt(30, verdict="wrong")
        table.attempt(60)
        table.close()
    assert table.raised == [("fast", "ann", 6)]


@pytest.mark.parametrize("no", ["no", "Nein!", "\x02no\x02"])
def test_blind_guesses_are_told_from_a_script_by_the_wrong_ones(table, no):
    question = Question("?", ("Yes",))
    for ms in range(200, 500, 20):
        table.play([ms], question, text="yes")
        table.play([ms], question, text=no, verdict="wrong")
    assert table.raised == []
    assert Table().play(range(200, 500, 20), question, text="yes") == [("fast", "ann", 10)]


def test_nothing_is_raised_until_the_round_is_revealed(table):
    table.play([60] * 5)
    table.pose()
    table.attempt(60)
    assert table.raised == []
    table.feed(facts.MatchEnded("stopped", "stopped"))
    assert table.raised == [("fast", "ann", 6)]


def test_even_times():
    times = [3000, 3100, 3020, 3150, 5000, 3070, 3010, 3090, 3140, 3030, 3060]
    assert Table().play(times) == [("even", "ann", 11)]
    assert Table().play([*times[:-1], 3151]) == []


def test_evidence_lasts_a_day_and_each_day_has_its_flag(table):
    table.play([60] * 5)
    table.now += DAY_MS
    assert table.play([60] * 20) == [("fast", "ann", 11)]
    table.now = 2 * DAY_MS
    assert table.play([60] * 20) == [("fast", "ann", 11), ("fast", "ann", 26)]


@pytest.mark.parametrize(("private", "raised"), [(True, [("follows", "bob", 10)]), (False, [])])
def test_picks_in_step_with_another_player(table, private, raised):
    for n, ms in enumerate(UNEVEN):
        table.pick(("ann", ms, 0), ("bob", ms + 500 + 100 * (n % 5), 0), private=private)
    assert table.raised == raised


def test_a_slower_player_who_is_right_as_often_is_no_follower(table):
    for ms, gap in zip(UNEVEN, UNEVEN[3:], strict=False):
        table.pick(("ann", ms, 0), ("bob", ms + gap, 0))
    assert table.raised == []


@pytest.mark.parametrize(("own_pick_in", "raised"), [(None, [("follows", "bob", 20)]), (12, [])])
def test_the_same_mistakes_in_an_unbroken_run(table, own_pick_in, raised):
    for n, (ms, gap) in enumerate(zip(UNEVEN, UNEVEN[3:], strict=False)):
        table.pick(("ann", ms, n % 2), ("bob", ms + gap, 3 if n == own_pick_in else n % 2))
    assert table.raised == raised
