"""What the web process asks of the bot for its console. Each request brings its session."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import msgspec

from quizlog.clock import Clock
from quizlog.commands import console_holders
from quizlog.commands.console_holders import Found
from quizlog.commands.declaration import CommandContext, Declaration, Principal, Right
from quizlog.console_messages import Answer, Call, Failure, Holder, Opened, Token
from quizlog.remote import Denied
from quizlog.token_bucket import TokenBuckets
from quizlog_storage.records import LogError

R = TypeVar("R")
# Runs a command, given who asks, its name on the control socket, and its arguments.
Execute = Callable[[Principal, str, dict[str, Any]], Awaitable[Any]]

# A preview stores nothing, so no other limit holds it, but it does take the bot's time.
_CALLS_AT_ONCE, _CALLS_A_SECOND = 120, 2


class ConsoleFailure(Denied):
    """A request of the console that never reached its command."""

    def __init__(self, failure: Failure, message: str) -> None:
        super().__init__(message)
        self.failure = failure


class ConsoleRequests:
    """Turns a session into a principal, and leaves each command's rights to the dispatcher."""

    def __init__(self, execute: Execute, clock: Clock) -> None:
        self._execute = execute
        self._clock = clock
        self._calls = TokenBuckets(_CALLS_AT_ONCE, _CALLS_A_SECOND)

    def commands(self) -> list[Declaration[Any]]:
        return [
            _declared("console log in", Token, _log_in),
            _declared("console log out", Token, _log_out),
            _declared("console holder", Token, _holder),
            _declared("console call", Call, self._call),
        ]

    async def _call(self, context: CommandContext, call: Call) -> Any:
        holder, members = _found(context, call.token)
        if not self._calls.take((holder.network, holder.name), self._clock.now()):
            raise ConsoleFailure("too many", "That was too many in a row. Try again in a minute.")
        signed = call.arguments | {"by": holder.name}
        if holder.is_operator:
            return await self._execute(None, call.command, signed)
        # In IRC too, a network's moderator can act for all of it from any channel.
        anywhere = next(iter(members.values())) if holder.is_moderator else None
        member = members.get(call.channel or "") or anywhere
        if member is None or call.network != holder.network:
            raise ConsoleFailure("forbidden", "That is not for one of your channels.")
        return await self._execute(member, call.command, signed | {"network": holder.network})


async def _log_in(context: CommandContext, link: Token) -> Opened:
    if (login := context.logins.links.end(link.token)) is None:
        raise ConsoleFailure("ended", "That link has been used, or is too old.")
    return Opened(context.logins.sessions.issue(login), login.is_tls)


async def _log_out(context: CommandContext, session: Token) -> None:
    context.logins.sessions.end(session.token)


async def _holder(context: CommandContext, session: Token) -> Holder:
    return _found(context, session.token).holder


def _found(context: CommandContext, token: str) -> Found:
    sessions, channels = context.logins.sessions, context.moderation.channels
    if (login := sessions.find(token)) is None:
        raise ConsoleFailure("ended", "Your session has ended.")
    if login.network is None:
        return Found(Holder(login.name), {})
    found = console_holders.find(login, channels)
    if found.members:
        login.last_seen.clear()
        login.last_seen.update(found.people)
        return found
    if console_holders.is_uncertain(login, channels):
        advice = "If it is in your channel, say something there and try again."
        raise ConsoleFailure("unavailable", f"The bot cannot see your rights just now. {advice}")
    sessions.end(token)
    raise ConsoleFailure("ended", "Your session has ended, since your rights on IRC have.")


def _declared(
    name: str, request: type[R], run: Callable[[CommandContext, R], Awaitable[Any]]
) -> Declaration[R]:
    return Declaration(
        name, partial(_answered, run), socket=(name, request), right=Right.BOT_OPERATOR
    )


async def _answered(
    run: Callable[[CommandContext, R], Awaitable[Any]], context: CommandContext, request: R
) -> dict[str, Any]:
    try:
        answer = Answer(await run(context, request))
    except ConsoleFailure as error:
        answer = Answer(None, error.failure, str(error))
    except Denied as error:
        answer = Answer(None, "refused", str(error))
    except LogError:
        # Its words name files, which are for the operator.
        answer = Answer(None, "unavailable", "The bot cannot write its log just now.")
    encoded: dict[str, Any] = msgspec.to_builtins(answer)
    return encoded
