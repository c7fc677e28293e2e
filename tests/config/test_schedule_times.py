from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from quizlog_config.schedule_times import leading, parse

BERLIN = ZoneInfo("Europe/Berlin")
FRIDAY_NIGHT = datetime(2027, 1, 15, 21, tzinfo=BERLIN)


@pytest.mark.parametrize(
    ("typed", "when"),
    [
        ("fri 20:00", "fri 20:00"),
        ("Every Friday at 8pm", "fri 20:00"),
        ("fridays 8:30 PM", "fri 20:30"),
        ("Freitag 9.05", "fri 09:05"),
        ("ven 12am", "fri 00:00"),
        ("wed, mon,Tues 12pm", "mon,tue,wed 12:00"),
        ("every day 7:00", "daily 07:00"),
        ("2027-02-28 20:00", "2027-02-28 20:00"),
        ("tomorrow 20:00", "2027-01-16 20:00"),
        ("once fri 20:00", "2027-01-22 20:00"),
        ("once fri 22:00", "2027-01-15 22:00"),
    ],
)
def test_times_as_people_type_them(typed, when):
    found, rest = leading(f"{typed}  trivia 50", FRIDAY_NIGHT)
    assert (str(found), rest) == (when, "trivia 50")
    assert parse(when) == found


@pytest.mark.parametrize(
    "typed",
    ["20:00", "fri 20", "fri 24:00", "fri 13pm", "do 20:00", "2027-02-30 20:00", "tomorrow 20:00"],
)
def test_what_is_ambiguous_or_no_time_is_refused_in_a_file(typed):
    with pytest.raises(ValueError, match=typed):
        parse(typed)


@pytest.mark.parametrize(
    ("first", "starts"),
    [
        ("2027-03-27", ["27 01:30", "28 01:30", "29 00:30"]),
        ("2027-10-30", ["30 00:30", "31 00:30", "01 01:30"]),
    ],
)
def test_each_day_has_one_start_when_the_clocks_change(first, starts):
    when, at, found = (
        parse("daily 02:30"),
        datetime.fromisoformat(f"{first}T00:00Z").timestamp(),
        [],
    )
    for _ in starts:
        at = when.next_after(at, BERLIN).utc
        assert when.latest_by(at + 3700, BERLIN).utc == at
        found.append(f"{datetime.fromtimestamp(at, UTC):%d %H:%M}")
    assert found == starts
