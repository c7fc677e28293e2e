"""`!report` flags a bad question, and `!reports` tells operators of the open ones."""

from quizlog.games.events import Words
from quizlog.games.rulings import Reported
from quizlog.games.voice import Refusal, Voice
from quizlog.history import reports
from quizlog.host.bench import amending
from quizlog.host.bench.dockets import Docket
from quizlog.host.general import moderation
from quizlog.host.general.errand import Errand, Reply, Response
from quizlog.text import shortened

_LISTED = 5
_LONGEST_TEXT = 60
_WITH_ROUNDS = """
    SELECT id FROM matches WHERE network = ? AND channel = ?
        AND EXISTS (SELECT 1 FROM rounds WHERE match = id)
    ORDER BY first_seq DESC LIMIT 2"""


def report(errand: Errand) -> Response:
    usage = Refusal("Type {p}report [round] and what is wrong with the question, in a few words.")
    return moderation.flag(errand, usage, _store)


def list_open(errand: Errand) -> Response:
    venue = errand.venue
    if refusal := moderation.lacks_rights(errand, venue.channel.name):
        return refusal

    def word(voice: Voice) -> str:
        here = venue.network, venue.channel.name
        found = [r for r in reports.reports([venue.stage.reader]) if (r.network, r.channel) == here]
        head = voice.text("Open reports in {channel}: {n}.", n=len(found))
        return " ".join([head, *map(_entry, found[-_LISTED:])])

    return Reply(word, privately=True, secret=True)


def _entry(found: reports.Report) -> str:
    question, reason = (
        shortened(text, _LONGEST_TEXT) for text in (found.question, found.reason or "…")
    )
    return f'[{found.match} {found.round}: "{question}" {found.player}: {reason}]'


async def _store(errand: Errand, number: int, reason: str) -> Response:
    venue, stage = errand.venue, errand.venue.stage
    player = errand.enrol()
    async with stage.exclusively():
        if not (latest := _last_asked(errand)):
            return Refusal("No question has been asked in {channel} yet.")
        docket, asked = latest
        if number > asked:
            # Then it is the first word of the reason, as in "1969 is right too".
            number, reason = 0, errand.arguments
        number, match_id = number or asked, docket.state.id
        _, key = amending.drawn(stage, match_id, number)
        if player not in reports.open_reporters(stage.reader, match_id, number):
            file, line = venue.decks.origin(docket.game, key) or (None, None)
            docket.record([Reported(number, player, key, file, line, Words(reason))])
    return Reply(
        lambda voice: voice.text(
            "Thanks. The question of round {round} of match {id} is reported.",
            round=number,
            id=match_id,
        )
    )


def _last_asked(errand: Errand) -> tuple[Docket, int] | None:
    """A question that is still in the outbox is not the one that anybody means."""
    stage, place = errand.venue.stage, (errand.venue.network, errand.venue.channel.name)
    for (match_id,) in stage.reader.query(_WITH_ROUNDS, place):
        docket = Docket(stage, *place, match_id)
        for each in (docket.state.round, docket.state.previous_round):
            if each and each.asked_at is not None:
                return docket, each.number
    return None
