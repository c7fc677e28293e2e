"""Every game there is. A new one is a folder beside this file and one entry here."""

from typing import Any

from quizlog.games import challenger, hint, one_vs_100, quiz_night, trivia
from quizlog.games.engine import attempts, disqualifying, multiple_choice
from quizlog.games.engine.game import Game
from quizlog.games.engine.translator import Translator
from quizlog.questions import reasons

_ALL: tuple[Game[Any, Any], ...] = (
    one_vs_100.GAME,
    hint.GAME,
    challenger.GAME,
    trivia.GAME,
    quiz_night.GAME,
)

GAMES = {game.name: game for game in _ALL}
SETTINGS = {game.name: game.settings for game in _ALL}
REASON_WORDS = reasons.REASON_WORDS | attempts.REASON_WORDS | multiple_choice.REASON_WORDS
REASON_WORDS |= disqualifying.REASON_WORDS
REASON_WORDS |= {code: words for game in _ALL for code, words in game.reason_words.items()}


def game_called(topic: str) -> Game[Any, Any] | None:
    """By its name, its title or one of its commands, in any case."""
    typed = topic.lower().replace(" ", "")
    for game in _ALL:
        if typed in (game.name, game.topic) or any(typed in each.names for each in game.commands):
            return game
    return None


def started_by(word: str) -> Game[Any, Any] | None:
    """By its name, its title or the command that starts it."""
    typed = word.lower()
    return next((g for g in _ALL if typed in (g.name, g.topic, *g.commands[0].names)), None)


def reason_in_words(code: str, tr: Translator) -> str:
    """An attempt's reason. One that this version does not know is shown as stored."""
    return tr.text(REASON_WORDS[code]) if code in REASON_WORDS else code
