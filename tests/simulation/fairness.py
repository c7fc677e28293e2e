"""Nobody is eliminated by an outage: silence may cost only those who had their full chance.

Nor by a rush: those whose answers the server dropped must be asked again, and heard.
The chance is judged by what the server saw, and not by what the bot believes.
"""

from tests.simulation.timeline import require

_ROUNDING_SECONDS = 0.002
_MOST_WAITS = 3
# No server counts a line for longer.
_RUSH_SECONDS = 20


def check_close(match, closed, crowd, splits, chronicle):
    """`splits` has, for each address, when netsplits took that person away and gave them back."""
    ended, gone = match.rounds[-1], match.left | match.disqualified | chronicle.given_up
    if closed["outcome"] == "timeout":
        # Whoever could have won it: the seated, or where there are no seats all but its host.
        addresses = {each.address for each in crowd.people}
        if match.seated:
            addresses = _addresses(match, match.seated) - _addresses(match, gone)
        hosts = {ended.host, *match.merged} if ended.host else ()
        addresses -= _addresses(match, {*hosts, *match.disqualified})
        _require_chance(ended, None, addresses, crowd, chronicle)
    for player in closed.get("wrong", ()):
        if player not in ended.picks and player not in gone:
            # Someone who came by two seats can answer for only one.
            others = _addresses(match, match.seated - {player})
            own = match.addresses[player] - others
            prompt = _require_chance(ended, player, own, crowd, chronicle)
            for address in own:
                require_wait(match, prompt, splits.get((crowd.server.name, address), ()))


def check_race(won, crowd):
    """Nobody wins a drawn question at its second showing, when the answer could be copied.

    A line may be repeated after a refusal. If play went on meanwhile, every answer was judged.
    """
    shown = [p.at for p in crowd.prompts if p.question == won.question and p.at >= won.posed_at]
    detail = f"round {won.number} of {won.match.id} was won after being shown at {shown}"
    require(won.host or not won.was_interrupted or len(shown) <= 1, "races", detail)


def check_waits(match):
    waits = match.interruptions[-_MOST_WAITS - 1 :].count("netsplit")
    require(waits <= _MOST_WAITS, "splits", f"{match.id} is held up again and again")


def _addresses(match, players):
    return {address for player in players for address in match.addresses[player]}


def _require_chance(ended, player, addresses, crowd, chronicle):
    where = f"round {ended.number} of {ended.match.id}"
    require(player in ended.windows, "outage", f"{addresses} were never asked in {where}")
    stored_at, window = ended.windows[player]
    now = crowd.timeline.now + _ROUNDING_SECONDS
    prompts = [
        each
        for each in crowd.prompts
        if stored_at <= each.at <= now - (each.seconds if each.is_repeat else window["seconds"])
        and each.private == window.get("private", False)
        and (not each.names or any(chronicle.may_be(name, player) for name in each.names))
    ]
    require(prompts, "outage", f"{where} closed, but the channel never had its full time")
    if _follows_an_unseen_rush(ended.match, prompts[0], crowd):
        addresses = addresses - prompts[0].dropped
    unanswered = [each for each in prompts if not each.answered & addresses]
    ignored = sorted(prompts[-1].answered & addresses)
    checker = "rush" if prompts[-1].dropped & addresses else "outage"
    require(unanswered, checker, f"{ignored} answered {where} in time, and counted as silent")
    return unanswered[-1]


def _follows_an_unseen_rush(match, prompt, crowd):
    """A known gap: coming back to a channel with no match, the bot takes it to have been calm."""
    returns = crowd.server.channels[crowd.channel].joined_at[1:]
    is_soon = any(0 < prompt.at - at < _RUSH_SECONDS for at in returns)
    return is_soon and not (match.interruptions or prompt.private)


def require_wait(match, prompt, splits):
    # A bot that is itself away does not see a split.
    if set(match.interruptions) - {"netsplit"} or len(match.interruptions) >= _MOST_WAITS:
        return
    # Only a person's first split is sure to be believed.
    for since, until in splits[:1]:
        if since < prompt.at + prompt.seconds and until > prompt.at:
            waited = prompt.at >= since + match.house["resume_seconds"]
            require(waited, "outage", f"{match.id} did not wait for the split at {since:.2f}")
