"""Which flag an id in a ruling means."""

from quizlog.history.flags import listing
from quizlog.history.flags.listing import Flag
from quizlog.history.items import number_of
from quizlog.moderation.request import RulingContext, RulingRefused


def is_flag_id(typed: str) -> bool:
    return number_of(listing.LETTER, typed) is not None


def is_elsewhere(context: RulingContext, flag_id: str, channel: str) -> bool:
    """For `reaches_beyond`. An id that names nothing is left for `flag_called` to refuse."""
    place = listing.place_of(context.reader, flag_id)
    return place is not None and place.channel != channel


async def flag_called(context: RulingContext, network: str | None, flag_id: str) -> Flag:
    """The flag with that id, even if it is closed. Refuses an unknown one."""
    flag = await context.store.read_for_change(
        lambda reader: listing.find(reader, flag_id, network)
    )
    if flag is None:
        raise RulingRefused("There is no flag {id}.", id=flag_id[:64])
    return flag
