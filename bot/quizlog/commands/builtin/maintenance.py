"""What `quizlog forget` and `quizlog rebuild` ask of the process that writes the log."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from quizlog.commands.declaration import CommandContext, Declaration, Right
from quizlog.history.amendments import forget_amendments
from quizlog.moderation.erasure import Erasure, erase
from quizlog.remote import Denied
from quizlog_storage.migrations import PROJECTIONS


class Rebuilt(Struct, frozen=True):
    """A scratch file with projections of the events up to `last_seq`."""

    scratch: str
    last_seq: int


class Repair(Struct, frozen=True):
    """A scratch file in which a few rows of this table are staged."""

    scratch: str
    table: str


class RateAgain(Struct, frozen=True):
    """The stored ratings differ from what the events give."""


async def _mend(context: CommandContext, repair: Repair) -> None:
    if repair.table not in PROJECTIONS:
        raise Denied(f"the running bot has no projection {repair.table}; is it older?")
    async with context.store.exclusively():
        await context.store.on_writer(lambda log: log.mend(Path(repair.scratch), repair.table))
        forget_amendments()
        if repair.table == "channel_facts":
            context.directory.read_again()


async def _adopt(context: CommandContext, rebuilt: Rebuilt) -> None:
    async with context.store.exclusively():
        await context.store.on_writer(
            lambda log: log.adopt(Path(rebuilt.scratch), rebuilt.last_seq)
        )
        await context.store.on_writer(lambda log: log.distrust_ratings())
        forget_amendments()
        context.directory.read_again()


async def _rate_again(context: CommandContext, request: RateAgain) -> None:
    await context.store.on_writer(lambda log: log.distrust_ratings())


async def _forget(context: CommandContext, erasure: Erasure) -> dict[str, Any]:
    done = await erase(context.moderation, erasure)
    context.directory.read_again()
    return done


COMMANDS = [
    Declaration("forget", _forget, socket=("forget", Erasure), right=Right.BOT_OPERATOR),
    Declaration("adopt", _adopt, socket=("adopt", Rebuilt), right=Right.BOT_OPERATOR),
    Declaration("mend", _mend, socket=("mend", Repair), right=Right.BOT_OPERATOR),
    Declaration("rerate", _rate_again, socket=("rerate", RateAgain), right=Right.BOT_OPERATOR),
]
