"""Messages for unknown names, so that a typing error is not taken for an empty result."""

from quizlog.cli import output
from quizlog.cli.errors import Refused
from quizlog.cli.options import is_chosen
from quizlog_storage.reader import Reader

_PLACES_SHOWN = 10


def doubt_place(readers: list[Reader], network: str | None, channel: str | None) -> None:
    """For an empty result: say so if nothing was ever played in the place asked for."""
    if others := _other_places(readers, network, channel):
        output.print_message(f"Nothing has been played there. The log has {others}")


def no_player(readers: list[Reader], name: str, network: str | None) -> Refused:
    problem = f"there is no player {name}{f' on {network}' if network else ''}"
    others = _other_places(readers, network, None)
    return Refused(f"{problem}; the log has only {others}" if others else problem)


def _other_places(readers: list[Reader], network: str | None, channel: str | None) -> str:
    """The places that the logs have, unless the one asked for is among them."""
    from quizlog.history.overview import places

    known = places(readers)
    if any(is_chosen(place, network, channel) for place in known):
        return ""
    listed = ", ".join(f"{name} on {net}" for net, name in known[:_PLACES_SHOWN])
    return listed + ", …" * (len(known) > _PLACES_SHOWN)
