"""Wrote `expected/`: `python -m tests.released.record`.

It was run in a tree of commit 8487414, with this folder and the log copied into it. The files say
what that commit did, so no later one may write them again.
"""

import json
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.released import declarations, operating, outputs, sample
from tests.released.comparing import EXPECTED

GAMES = ("hint", "one_vs_100", "challenger", "trivia")
VIEWS = ("matches", "rounds", "attempts", "players", "standings", "points", "rulings")
# With an account, renamed, merged, imported, erased, on another network, and unknown.
PLAYERS = ("ann", "Robert", "dan", "gus", "zelda", "eve", "nobody")
FILTERS = (
    "--network away",
    "--network home --channel #hint",
    "--since 2026-03-01 --until 2026-03-01",
    "--until 2026-02-28",
    *(f"--period {each}" for each in ("day", "week", "month", "year", "all")),
)
SPAN = "since=datetime(2026, 2, 28, 23, tzinfo=UTC), before=datetime(2026, 3, 2, tzinfo=UTC)"


def commands(matches, rounds, cursor):
    first = matches[-1]["id"]
    lists = [
        "matches",
        "matches --game trivia --player Robert --limit 2",
        *(f"top --game {game}" for game in GAMES),
        "top --game hint --limit 1",
        *(f"player {name}" for name in PLAYERS),
        "player ann --game hint --network home",
        "questions stats",
        "questions stats --game trivia --limit 3",
        *(f"{each}{flag}" for each in ("disputes", "reports") for flag in ("", " --all")),
        "rulings",
        *(f"audit {match} --round {number}" for match, number in rounds),
    ]
    yield from (f"{each} {form}" for each in lists for form in ("--json", "--csv"))
    for each in ("matches", "top --game hint", "top --game trivia", "player ann"):
        yield from (f"{each} {limit} --csv" for limit in FILTERS)
    yield from (f"questions stats --game hint {limit} --csv" for limit in FILTERS)
    for match in matches:
        yield f"replay {match['id']} --json"
        seal = f" --seal {match['seal']}" if match["seal"] else ""
        yield f"verify {match['id']}{seal} --db quizlog.db --json"
    yield from (
        "matches --db quizlog.db --until 2026-02-28 --csv",
        "replay last --json",
        f"replay {first} --round 2 --json",
        f"replay {first} --at 9 --json",
        "events",
        f"events --since {cursor} --json",
        "verify --db quizlog.db --json",
        "questions check trivia.txt --json",
        "questions convert trivia.txt",
        "questions judge Bogotá bogota --json",
        "questions judge Canberra canbera --json",
        "questions judge Canberra canbera --typos --json",
        # Refusals and wrong usage.
        f"verify {first} --seal 0000000000000000 --db quizlog.db --json",
        "replay unknown1 --json",
        f"audit {first} --round 99 --json",
        f"audit {first} --json",
        "top --game chess --json",
        "matches --json --csv",
        "matches --period day --since 2026-03-01 --json",
        "matches --db absent.db --json",
        "matches -c absent.toml --json",
        "events --since nonsense",
        "forget ann --network home",
        "unknown",
    )


def calls(matches, rounds, cursor):
    yield from (f"replay({each['id']!r})" for each in matches)
    yield from (f"audit({match!r}, {number})" for match, number in rounds if number < 4)
    yield from (f"top({game!r})" for game in GAMES)
    yield from (f"player({name!r})" for name in PLAYERS)
    yield from (
        "matches()",
        "matches(game='hint', network='home', channel='#games', player='Robert')",
        f"matches({SPAN})",
        "replay('last')",
        "replay('unknown1')",
        "audit('last', 99)",
        "top('hint', network='home', channel='#games', limit=2)",
        f"top('trivia', {SPAN})",
        "top('chess')",
        "player('ann', network='away')",
        "questions()",
        "questions(game='trivia')",
        "disputes()",
        "disputes(include_closed=True)",
        "reports()",
        "reports(include_closed=True)",
        "events()",
        f"events({cursor!r})",
        "events('nonsense')",
        "History('absent.db')",
    )


def requests(matches, rounds):
    first = matches[-1]["id"]
    both = [
        "matches",
        "matches?game=hint&network=home&channel=%23games&player=ann",
        "matches?since=2026-03-01&until=2026-03-01",
        "matches?limit=2",
        f"matches?limit=2&after={matches[1]['id']}",
        *(f"matches/{each['id']}" for each in matches[:4]),
        f"matches/{first}",
        f"matches/{first}?at=9",
        "matches/last",
        "matches/unknown1",
        f"matches/{first}/rounds/2",
        f"matches/{matches[0]['id']}/rounds/1",
        "disputes",
        "top",
        *(f"top?game={game}" for game in GAMES),
        "top?game=hint&network=home&channel=%23games&period=all&limit=1",
        "top?game=trivia&until=2026-02-28",
        "top?game=chess",
        *(f"players/{name}" for name in PLAYERS),
        "players/ann?network=away",
        "unknown",
    ]
    yield from (f"GET {root}{each}" for root in ("/api/", "/") for each in both)
    yield from (f"GET /api/matches/{each['id']}" for each in matches)
    yield from (f"GET /api/matches/{each['id']}/latest" for each in matches[3:5])
    yield from (f"GET /api/matches/{match}/rounds/{n}" for match, n in rounds if n < 3)
    yield from ("GET /", "GET /players", "HEAD /", "POST /", "POST /api/matches")


def observed():
    yield from ((name, take()) for name, take in declarations.SNAPSHOTS.items())
    with folder():
        yield "running-bot", operating.running_bot()
    with folder():
        sample.copy_to(Path())
        matches = outputs.command("matches --json")["printed"]
        rounds = [tuple(row[:2]) for row in outputs.view("rounds_v1")["rows"]]
        # A live round of each running match.
        live = {"one_vs_100": 2, "challenger": 1, "hint": 2, "trivia": 1}
        rounds += [(each["id"], live[each["game"]]) for each in matches if not each["ended_at"]]
        cursor = outputs.command("events")["printed"][-12]["cursor"]
        lines = commands(matches, rounds, cursor)
        yield "commands", {each: outputs.command(each) for each in lines}
        yield "views", {f"{each}_v1": outputs.view(f"{each}_v1") for each in VIEWS}
        outputs.invoke("export stats.db")
        yield "export", {f"{each}_v1": outputs.view(f"{each}_v1", "stats.db") for each in VIEWS}
        yield "calls", {each: outputs.call(each) for each in calls(matches, rounds, cursor)}
        for name, flags in (("routes", ()), ("public-routes", ("--public",))):
            with outputs.web_view(*flags) as ask:
                yield name, {each: ask(each) for each in requests(matches, rounds)}
        yield "writing-commands", operating.writing_commands()


@contextmanager
def folder():
    with TemporaryDirectory() as name, chdir(name):
        yield


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


if __name__ == "__main__":
    if EXPECTED.exists():
        raise SystemExit(f"{EXPECTED} exists, and stands for what was released")
    files = dict(observed())
    EXPECTED.mkdir()
    for name, cases in files.items():
        lines = ",\n".join(f"{compact(key)}: {compact(value)}" for key, value in cases.items())
        (EXPECTED / f"{name}.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")
