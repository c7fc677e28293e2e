"""Prints a replay as text."""

import time
from datetime import tzinfo

from quizlog.cli.output import print_line, worded
from quizlog.games.engine.page_shapes import without_details
from quizlog.games.registry import GAMES
from quizlog.history.replay import Excerpt, Scene

_LONGEST_PAUSE_SECONDS = 10.0
_VERDICT_COLOURS = {"right": "green", "late": "yellow", "refused": "yellow"}
_TYPE_COLOURS = {"round.posed": "cyan", "match.interrupted": "red", "match.resumed": "red"}


def print_replay(shown: Excerpt, timezone: tzinfo, speed: float | None = None) -> None:
    match = shown.summary
    seal = f", seal {match.seal}" if match.seal else ""
    print_line(f"Match {match.id}: {match.game} in {match.channel} on {match.network}")
    started = f"{match.started_at.astimezone(timezone):%Y-%m-%d %H:%M:%S %Z}"
    print_line(f"Started {started}, {match.status}{', void' * match.voided}{seal}")
    width = max(3, len(str(shown.scenes[-1].seq)))
    print_line("")
    print_line(f"{'Seq':>{width}}  {'Time':>9}")
    elapsed = shown.scenes[0].elapsed_ms
    for scene in (scene for scene in shown.scenes if scene.line):
        if speed:
            time.sleep(
                min(max(0, scene.elapsed_ms - elapsed) / 1000 / speed, _LONGEST_PAUSE_SECONDS)
            )
        elapsed = scene.elapsed_ms
        minutes, milliseconds = divmod(elapsed, 60_000)
        # A ruling may come days after the match.
        stamp = f"{minutes}:{milliseconds / 1000:06.3f}" if minutes < 1000 else f"{minutes // 60} h"
        print_line(f"{scene.seq:>{width}}  {stamp:>9}  {scene.line}", _colour(scene))
    print_line("")
    print_line(f"State after event {shown.state_seq}:")
    shapes = GAMES[match.game].shapes if match.game in GAMES else ()
    for key, value in without_details(shown.state, shapes).items():
        if value:
            print_line(f"  {key.replace('_', ' ')}: {worded(value)}")


def _colour(scene: Scene) -> str | None:
    return _VERDICT_COLOURS.get(scene.fields.get("verdict") or "") or _TYPE_COLOURS.get(scene.type)
