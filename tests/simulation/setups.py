"""How one network is run, and how the bot is set up for it."""

from dataclasses import dataclass

from tests.simulation.families import NAMED, UNKNOWN

_FLOODS = (
    {"burst": 4, "per_second": 0.5},
    {"burst": 10, "per_second": 1},
    {"burst": 20, "per_second": 20},
)


@dataclass(frozen=True)
class Setup:
    family: type
    is_opped: bool = True
    # Whether its channels are +c from the start.
    is_colourless: bool = False
    has_history: bool = False
    # Capabilities of the family that this server does not offer.
    lacks: tuple = ()
    clock_error: float = 0
    # The bot's settings: None leaves the pace to it.
    flood: dict | None = None
    has_login: bool = False


def friendly(random):
    return Setup(random.choice(UNKNOWN), flood=random.choice(_FLOODS))


def any_setup(random):
    if random.random() < 0.25:
        flood = random.choice((None, *_FLOODS))
        return Setup(random.choice(UNKNOWN), is_opped=random.random() < 0.7, flood=flood)
    family = random.choice(NAMED)
    return Setup(
        family,
        is_opped=random.random() < 0.5,
        is_colourless=family.has_colour_mode() and random.random() < 0.25,
        has_history=family.KEEPS_HISTORY and random.random() < 0.6,
        lacks=random.choice(((), (), ("batch",), ("batch", "server-time"))),
        clock_error=random.choice((0, 0, -3600, -20, 20, 3600)),
        flood=random.choice(_FLOODS[1:]) if random.random() < 0.2 else None,
        has_login=family.JOINS_LOGINS and random.random() < 0.6,
    )
