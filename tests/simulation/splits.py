"""Netsplits, real and typed, and the check that one which explains a silence is acted on."""

from tests.simulation.timeline import require

_REASON = "hub.test leaf.test"
_NOTICE_SECONDS = 2
# After these the bot may miss a split, or not know whom it took.
_BLINDING = {
    *("crash", "crash_at_a_point", "shutdown", "bad_disk", "lost_link", "second_link"),
    *("reload", "kick", "forget", "login"),
}


def netsplit(run, crowd):
    seconds = run.outage()
    if _has_its_turn(run, crowd.server, seconds):
        _split(run, crowd.server, _some_players(crowd), seconds)


def stalled_server_link(run, crowd):
    """Nothing from those behind it arrives, and they seem to be there until it is cut."""
    stall, seconds = run.random.uniform(5, 60), run.outage()
    if _has_its_turn(run, crowd.server, stall + seconds):
        crowd.server.cut_off = _some_players(crowd)
        run.timeline.later(stall, _cut, run, crowd, run.timeline.now, seconds)


def typed_splits(run, crowd):
    # On ircu the bot cannot ask for someone's account as often as this brings them back.
    if (person := crowd.anyone()) and not person.account and _has_its_turn(run, crowd.server, 20):
        for number in range(5):
            run.timeline.later(4 * number, _split, run, crowd.server, [person], 2)


def _some_players(crowd):
    return [each for each in crowd.server.people.values() if each.plays and crowd.chance(0.4)]


def _has_its_turn(run, server, seconds):
    """The wait for a split is not drawn out by a second one, so they come one at a time."""
    # A linked match waits for the splits of every network.
    among = None if run.document.get("links") else server.name
    if run.timeline.now < run.split_until.get(among, 0):
        return False
    run.split_until[among] = run.timeline.now + seconds + 1
    return True


def _split(run, server, people, seconds):
    now = run.timeline.now
    for person in filter(server.is_on, people):
        server.quit(person, _REASON)
        run.splits.setdefault((server.name, person.address), []).append((now, now + seconds))
        run.timeline.later(seconds, server.arrive, person)


def _cut(run, crowd, since, seconds):
    server, chronicle = crowd.server, run.checkers.chronicle
    people, server.cut_off = list(filter(server.is_on, server.cut_off)), []
    addresses = [{each.address} for each in people if crowd.channel in each.channels]
    for match in chronicle.played[server.name, crowd.channel][-1:]:
        wronged = [
            (each.number, player)
            for each in match.rounds
            for player in (each.closed or {}).get("wrong", ())
            if match.addresses[player] in addresses and player not in {*each.picks, *match.left}
            if player not in each.match.disqualified and each.windows[player][0] > since
        ]
        details = run, run.life, server, match, wronged, since
        run.timeline.later(_NOTICE_SECONDS, _require_amends, *details)
    _split(run, server, people, seconds)


def _require_amends(run, life, server, match, wronged, since):
    wires = [wire for wire in life.wires if wire.server is server] if life else []
    is_linked = wires and all(wire.is_whole and wire.lagged_at < since for wire in wires)
    if not is_linked or {*match.interruptions} - {"netsplit"} or run.injected.keys() & _BLINDING:
        return
    if match.ended is None or match.ended["status"] == "finished":
        left = [each for each in wronged if each not in match.amends]
        require(not left, "splits", f"{match.id} left it at that for {left}")
