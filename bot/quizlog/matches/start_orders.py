"""Reads the start that a schedule or the shell asks for, such as "trivia 50"."""

from random import Random
from typing import Any, NamedTuple

from quizlog.channels import playable
from quizlog.channels.decks import Decks
from quizlog.channels.refusals import Refused
from quizlog.games.engine import inputs
from quizlog.games.engine.events import Place
from quizlog.games.engine.game import Game
from quizlog.games.engine.translator import Refusal
from quizlog.games.engine.turn import Context
from quizlog.games.registry import started_by
from quizlog.matches.opening import first_event
from quizlog.matches.question_supply import BankOnlySupply
from quizlog.questions.bank import Library
from quizlog.text import plain, shortened
from quizlog_config.channel_settings import ChannelConfig

_LONGEST = 100


class StartOrder(NamedTuple):
    """A game, and what follows its start command."""

    game: Game[Any, Any]
    arguments: str

    def __str__(self) -> str:
        return f"{self.game.start_command} {self.arguments}".strip()

    def command(self, actor: inputs.Actor) -> inputs.Command:
        return inputs.Command(actor, self.game.start_command, self.arguments)


def read(text: str, config: ChannelConfig, library: Library) -> StartOrder:
    """Raises `Refused` unless the channel could play it."""
    word, _, arguments = plain(text).removeprefix(config.settings.prefix).partition(" ")
    if (game := started_by(word)) is None or len(arguments) > _LONGEST:
        games = ", ".join(each.start_command for each in playable.allowed_games(config))
        raise Refused(
            "I cannot start {start}. Choose from: {games}", start=shortened(text, 40), games=games
        )
    order = StartOrder(game, arguments)
    if refusal := not_played_here(game, config) or _objection(order, config, library):
        raise Refused(refusal.message, **refusal.values)
    return order


def not_played_here(game: Game[Any, Any], config: ChannelConfig) -> Refusal | None:
    if game.name in config.settings.games:
        return None
    games = ", ".join(each.title for each in playable.allowed_games(config))
    return Refusal("This channel does not play {game}, only {games}.", game=game.title, games=games)


def _objection(order: StartOrder, config: ChannelConfig, library: Library) -> Refusal | None:
    place, game = Place("", config.name), order.game
    state = game.start("", first_event(game, config, [place], None))
    supply = BankOnlySupply(Decks(place, config, library), place, game.name)
    begin = inputs.Begin(order.command(inputs.NOBODY))
    decision = game.decide(state, begin, Context(0, Random(0), supply))
    return decision if isinstance(decision, Refusal) else None
