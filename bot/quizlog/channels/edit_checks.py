"""Checks the edits in a log against the banks of the channels in which they hold."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from quizlog.channels import own_settings, places
from quizlog.channels.decks import Decks
from quizlog.channels.playable import allowed_games
from quizlog.games.engine.events import Place
from quizlog.history import channel_records, stale_edits
from quizlog.history.edits import StoredEdit, stored_edits
from quizlog.history.stale_edits import Status
from quizlog.questions.bank import Bank, BankError, Library
from quizlog.questions.model import Question
from quizlog_config.settings import Config
from quizlog_storage.reader import Reader

_MOST_NAMED = 10


def statuses(
    reader: Reader, edits: Sequence[StoredEdit], config: Config, library: Library
) -> dict[str, Status]:
    """The status of each edit, by the id of its ruling."""
    banks = _banks(reader, config, library) if edits else {}
    everywhere = {bank for each in banks.values() for bank in each}
    by_scope: dict[Place | None, list[StoredEdit]] = defaultdict(list)
    for each in edits:
        by_scope[each.place if each.ruling.ruled.local else None].append(each)
    shared = by_scope.pop(None, [])
    found = stale_edits.statuses(shared, partial(_search, everywhere))
    for place, own in by_scope.items():
        # A mended file may hold this channel's edits and the shared ones together.
        keys, rulings = {each.key for each in own}, {each.ruling.ruled.id for each in own}
        holding = [
            each
            for each in edits
            if each.key in keys and (each.place == place or not each.ruling.ruled.local)
        ]
        searched = banks.get(place, everywhere) if place else everywhere
        there = stale_edits.statuses(holding, partial(_search, searched))
        found |= {ruling: there[ruling] for ruling in rulings}
    return found


def warnings(reader: Reader, config: Config, library: Library) -> list[str]:
    found = statuses(reader, stored_edits(reader), config, library)
    if not (stale := [ruling for ruling, status in found.items() if status == "stale"]):
        return []
    named = " ".join(stale[:_MOST_NAMED]) + " …" * (len(stale) > _MOST_NAMED)
    return [f"stale edits, whose questions have changed in their files: {named}"]


def _banks(reader: Reader, config: Config, library: Library) -> Mapping[Place, set[Bank]]:
    records, networks = channel_records.of_all(reader), {net.name: net for net in config.networks}
    active = [place for place, record in records.items() if record.status == "active"]
    found: dict[Place, set[Bank]] = defaultdict(set)
    for place in places.known(config, [each for each in active if each.network in networks]):
        record = records.get(place) or channel_records.ChannelRecord()
        settings = own_settings.applied(networks[place.network], place.channel, record).config
        decks = Decks(place, settings, library)
        for game in allowed_games(settings):
            # `quizlog check` tells of a bank that cannot be read.
            with suppress(BankError):
                found[place] |= {decks.bank(game.name, setting) for setting in game.filters}
    return found


def _search(banks: Iterable[Bank], keys: Collection[int]) -> dict[int, list[Question]]:
    each_bank = [bank.records(keys) for bank in banks]
    return {key: [record for found in each_bank for record in found[key]] for key in keys}
