"""How the simulated players form teams, and what each team answers."""

from collections.abc import Iterator, Sequence
from random import Random

from quizlog.demo.client import Client
from quizlog.games.engine.match import Round

_NAMES = ("Night Owls", "Wild Guesses", "Burrowers", "Early Birds", "Far Shore", "Deep Divers")
_SIZE = 2
# Each team's chance to know an answer, so that there is a race.
_SKILLS = (0.7, 0.55, 0.4, 0.6, 0.65, 0.5)
_WRONG = ("pass", "no idea", "forty-two", "the other one")


def of(players: Sequence[Client]) -> Iterator[tuple[str, Sequence[Client]]]:
    """Neighbours play together, so each network must have an even number of them."""
    for name, start in zip(_NAMES, range(0, len(players), _SIZE), strict=False):
        yield name, players[start : start + _SIZE]


def answer(team: str, live: Round, labels: str, random: Random) -> str:
    knows, choices = random.random() < _SKILLS[_NAMES.index(team)], live.question.choices
    if choices:
        return labels[live.right_choice if knows else random.randrange(len(choices))].lower()
    return live.question.answers[0].lower() if knows else random.choice(_WRONG)
