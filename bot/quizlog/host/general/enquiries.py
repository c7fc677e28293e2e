"""`!help`, `!about`, `!top` and `!stats`."""

from functools import cache, partial
from importlib.metadata import version
from typing import Any

from quizlog.games.contract import Game
from quizlog.games.registry import GAMES, game_called
from quizlog.games.voice import Refusal, Voice, phrase, quiet
from quizlog.history import people, standings
from quizlog.history.periods import PERIODS, Span
from quizlog.history.standings import Career, Scope
from quizlog.host.general.errand import Errand, Reply, Response
from quizlog.host.general.moderation import FORMS
from quizlog.host.venue import Venue

_TOP_PLAYERS = 10
_PERIODS = {
    "day": phrase("today"),
    "week": phrase("this week"),
    "month": phrase("this month"),
    "year": phrase("this year"),
    "all": phrase("all time"),
}
_MODERATING_TOPICS = ("dispute", "disputes", "audit", "rulings", *FORMS)
_MODERATING = phrase(
    "{p}dispute [round] reason flags a round. Operators see its attempts with"
    " {p}audit [match] round, and rule with {p}award, {p}void, {p}adjust,"
    " {p}dismiss, {p}merge and {p}undo."
)
_REPORTING_TOPICS = ("report", "reports", "retire", "accept")
_REPORTING = phrase(
    "{p}report [round] reason flags a bad question. Operators list them with {p}reports and can"
    " {p}dismiss one. Moderators can {p}retire a question, or {p}accept one more answer."
)
_TOPICS = dict.fromkeys(_MODERATING_TOPICS, _MODERATING) | dict.fromkeys(
    _REPORTING_TOPICS, _REPORTING
)


def help_(errand: Errand) -> Response:
    topic = errand.arguments.removeprefix(errand.venue.channel.house.prefix)
    game = game_called(topic)
    text = game.help if game else _TOPICS.get(topic.lower())
    return Reply((lambda voice: voice.text(text)) if text else _overview)


def about(errand: Errand) -> Response:
    return Reply(
        lambda voice: voice.text(
            "I am Quizlog {version}. So that matches can be replayed, I store moves and the lines"
            " typed at an open question, with nick, account and host. I keep no other talk.",
            version=_version(),
        )
    )


def top(errand: Errand) -> Response:
    words = errand.arguments.lower().split()
    periods = [word for word in words if word in PERIODS]
    topic = "".join(word for word in words if word not in PERIODS)
    game = game_called(topic) if topic else _latest_game(errand.venue)
    if game is None or len(periods) > 1:
        return Refusal(
            "Type {p}top, then a game ({games}) and a period ({periods}) if you like.",
            games=", ".join(each.topic for each in GAMES.values()),
            periods=", ".join(PERIODS),
        )
    return Reply(partial(_leaderboard, errand.venue, game, periods[0] if periods else "all"))


def stats(errand: Errand) -> Response:
    return Reply(partial(_record, errand))


def _overview(voice: Voice) -> str:
    games = ", ".join(
        f"{game.title} ({voice.prefix}{game.start_command}, {voice.prefix}help {game.topic})"
        for game in GAMES.values()
    )
    return voice.text(
        "Games: {games}. Also {p}top, {p}stats, {p}name, {p}dispute, {p}report and {p}about."
        " Operators can {p}stop a match.",
        games=games,
    )


def _latest_game(venue: Venue) -> Game[Any, Any]:
    newest = "SELECT max(first_seq) FROM matches WHERE network = ? AND channel = ? AND game = ?"
    place = venue.network, venue.channel.name
    return GAMES[max(GAMES, key=lambda game: venue.stage.reader.value(newest, [*place, game]) or 0)]


def _leaderboard(venue: Venue, game: Game[Any, Any], period: str, voice: Voice) -> str:
    scope = Scope(
        game.name, venue.network, venue.channel.name, Span.of_period(period, venue.stage.now())
    )
    entries = " ".join(
        f"[{each.rank}. {quiet(each.player)} - {round(each.score)}{game.scoring.unit}]"
        for each in standings.top([venue.stage.reader], scope, _TOP_PLAYERS)
    )
    nobody = voice.text("nobody yet. {p}{start} starts a game.", start=game.start_command)
    return voice.text(
        "Top of {game}, {period}: {entries}",
        game=game.title,
        period=voice.text(_PERIODS[period]),
        entries=entries or nobody,
    )


def _record(errand: Errand, voice: Voice) -> str:
    reader, wanted = errand.venue.stage.reader, errand.arguments or errand.player()
    found = people.called(reader, wanted, errand.venue.network) if wanted else []
    for player in found:
        if careers := standings.careers(reader, player.counts_as):
            name = quiet(people.stored_name(reader, player.counts_as))
            games = " ".join(_career(career, voice) for career in careers)
            return voice.text("Statistics of {name}: {games}", name=name, games=games)
    if errand.arguments:
        return voice.text("I have no statistics under that name.")
    return voice.text("You have no statistics yet. {p}help lists the games.")


def _career(career: Career, voice: Voice) -> str:
    game, wins = GAMES[career.game], voice.plural("{n} win", "{n} wins", career.wins)
    parts = game.scoring.describe(voice, career.score, career.games, wins)
    parts += (
        voice.text(
            "level {level}: {right}/{asked}", level=each.level, right=each.right, asked=each.asked
        )
        for each in career.levels
    )
    return f"[{game.title}: {', '.join(parts)}]"


@cache
def _version() -> str:
    return version("quizlog")
