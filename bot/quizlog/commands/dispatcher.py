"""Carries out every command, from IRC, the shell or the web. Rights are checked here alone."""

import logging
from collections.abc import Awaitable
from dataclasses import replace
from functools import partial, reduce
from inspect import isawaitable
from operator import or_
from typing import Any, TypeVar

import msgspec
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from quizlog.channels.directory import ChannelDirectory
from quizlog.channels.output import Otherwise
from quizlog.channels.refusals import Refused
from quizlog.commands.aliases import BEYOND_THE_CHANNEL
from quizlog.commands.console_requests import ConsoleFailure, ConsoleRequests
from quizlog.commands.console_sessions import Logins
from quizlog.commands.declaration import (
    CommandContext,
    Declaration,
    LookUp,
    Member,
    Principal,
    Reply,
    Response,
    Right,
)
from quizlog.commands.registry import DECLARATIONS, IN_IRC, TypedCommand
from quizlog.commands.rights import lacks
from quizlog.console_messages import Failure as Cause
from quizlog.games.engine.translator import ENGLISH, Refusal, Translator
from quizlog.irc.events import Person
from quizlog.irc.outgoing import Urgency
from quizlog.matches.start_queue import StartQueue
from quizlog.moderation.erasure import REWRITING
from quizlog.moderation.request import RulingContext
from quizlog.remote import Denied
from quizlog_storage.records import LogError

log = logging.getLogger(__name__)

R = TypeVar("R")

UNWRITABLE = Refusal("I cannot write my log just now, so play is paused.")
_UNREADABLE = Refusal("I cannot read my log just now. Try again later.")
_MOST_LOOK_UPS = 100
_NOT_TAKEN = Refusal("That was too many in a row, so I did not take it. Try again in a minute.")


class Dispatcher:
    """The one way in for all requests."""

    def __init__(
        self, moderation: RulingContext, starts: StartQueue, directory: ChannelDirectory
    ) -> None:
        self._store = store = moderation.store
        self._context = partial(
            CommandContext,
            store=store,
            matches=moderation.matches,
            starts=starts,
            moderation=moderation,
            declarations=IN_IRC,
            directory=directory,
            logins=Logins(moderation.clock),
        )
        # The running bot adds its own, such as `status` and `reload`.
        self.declarations = [
            *DECLARATIONS,
            *ConsoleRequests(self._from_console, moderation.clock).commands(),
        ]

    def execute(
        self, principal: Principal, declaration: Declaration[R], request: R
    ) -> Response | Awaitable[Response]:
        context = self._context(principal)
        return (
            self._objection(principal, declaration)
            or (principal and lacks(principal, declaration.right_for(context, request)))
            or declaration.run(context, request)
        )

    def from_irc(self, member: Member, typed: TypedCommand) -> None:
        declaration, context = typed.declaration, self._context(member)
        assert declaration.parse is not None
        if self._store.is_rewriting:
            # Any other answer would wait for the log.
            member.channel.output.tell_ignored(REWRITING, member.heard.person)
            return
        # Someone without the right is told that, and not how the command is typed.
        try:
            request = self._objection(member, declaration) or declaration.parse(
                context, typed.arguments
            )
        except Refused as refused:
            request = refused.refusal
        openly = not declaration.refuses_privately
        if typed.is_aliased and not isinstance(request, Refusal):
            rights = declaration.right, declaration.right_for(context, request)
            request = BEYOND_THE_CHANNEL if Right.MODERATOR in rights else request
        if isinstance(request, Refusal):
            self.respond(member, request, openly)
            return
        channel, person = member.channel, member.heard.person
        limit = declaration.limit_for(context, request)
        if limit and not channel.allowances.take_event(limit, channel.name, person):
            channel.output.tell_ignored(_NOT_TAKEN, person)
            return
        response = self.execute(member, declaration, request)
        if isawaitable(response):
            # The allowance is not given back: the command may store the person, and then refuse.
            later = self._respond_later(member, response, openly)
            Deferred.fromCoroutine(later).addErrback(_log_failure)
            return
        if limit and isinstance(response, Refusal):
            channel.allowances.return_event(limit, channel.name, person)
        self.respond(member, response, openly)

    async def from_socket(self, name: str, arguments: object) -> Any:
        """Returns the answer as JSON values, or raises `Denied` or `LogError`."""
        response = self.execute(None, *self._read(name, arguments))
        return await response if isawaitable(response) else response

    def respond(self, member: Member, response: Response, openly: bool = False) -> None:
        """With `openly`, a refusal goes where the command came from, as clients hide notices."""
        output, person = member.channel.output, member.heard.person
        if isinstance(response, Refusal):
            is_open = openly and member.heard.channel is not None and output.take_open_refusal()
            response = Reply(
                partial(_refusal, response, person if is_open else None), privately=not is_open
            )
        if isinstance(response, Reply) and (response.acknowledges or output.may_reply(person)):
            self._reply(member, response)
        elif isinstance(response, LookUp) and output.may_reply(person):
            self._look_up(member, response)

    async def _from_console(self, member: Principal, name: str, arguments: object) -> Any:
        """Like `from_socket`, but with the rights and allowances that the member has in IRC."""
        declaration, request = self._read(name, arguments)
        if not declaration.in_console:
            raise ConsoleFailure("forbidden", "That cannot be done from the console.")
        if self._store.is_rewriting:
            raise _failure("unavailable", member, REWRITING)
        if member is None:
            return await self.from_socket(name, arguments)
        context, channel, person = self._context(member), member.channel, member.heard.person
        lacking = lacks(member, declaration.right)
        if lacking := lacking or lacks(member, declaration.right_for(context, request)):
            raise _failure("forbidden", member, lacking)
        limit = declaration.limit_for(context, request)
        if limit and not channel.allowances.take_event(limit, channel.name, person):
            raise _failure("too many", member, _NOT_TAKEN)
        response = self.execute(member, declaration, request)
        if isinstance(response, Refusal):
            raise _failure("unavailable", member, response)
        return await response if isawaitable(response) else response

    def _read(self, name: str, arguments: object) -> tuple[Declaration[Any], Any]:
        named = (each for each in self.declarations if each.socket and each.socket[0] == name)
        by_type = {each.socket[1]: each for each in named if each.socket}
        if not by_type:
            raise Denied("the running bot does not know this request; is it older?")
        try:
            request = msgspec.convert(arguments, reduce(or_, by_type))
        except msgspec.ValidationError as error:
            raise Denied(str(error)) from error
        return by_type[type(request)], request

    def _look_up(self, member: Member, look_up: LookUp) -> None:
        reads = self._store.slow_reads
        if reads.waiting >= _MOST_LOOK_UPS:
            member.channel.output.tell_ignored(_NOT_TAKEN, member.heard.person)
        else:
            found = reads.run(look_up.find).addErrback(_unreadable)
            found.addCallback(partial(self._reply, member)).addErrback(_log_failure)

    def _reply(self, member: Member, reply: Reply) -> None:
        output = member.channel.output
        privately = reply.privately or member.heard.channel is None
        urgency = Urgency.ACKNOWLEDGEMENT if reply.acknowledges else Urgency.REPLY
        text = reply.word(output.translator())
        otherwise: Otherwise = "apology" if reply.secret else "openly"
        # A reply may hold game facts too, so it waits for the commit like any other line.
        self._store.after_commit(
            partial(output.reply, text, member.heard.person, privately, urgency, otherwise)
        )

    def _objection(self, principal: Principal, declaration: Declaration[Any]) -> Refusal | None:
        if principal is None:
            return None
        if declaration.writes and not self._store.writable:
            return UNWRITABLE
        return lacks(principal, declaration.right)

    async def _respond_later(
        self, member: Member, pending: Awaitable[Response], openly: bool
    ) -> None:
        try:
            response = await pending
        except Refused as refused:
            response = refused.refusal
        except LogError:
            response = UNWRITABLE
        self.respond(member, response, openly)


def _refusal(refusal: Refusal, named: Person | None, tr: Translator) -> str:
    text = tr.refusal(refusal)
    return tr.text("For {name}: {text}", name=named.nick, text=text) if named else text


def _failure(cause: Cause, member: Principal, refusal: Refusal) -> ConsoleFailure:
    english = replace(ENGLISH, channel=member.channel.name) if member else ENGLISH
    return ConsoleFailure(cause, english.refusal(refusal))


def _unreadable(failure: Failure) -> Reply:
    failure.trap(LogError)
    log.warning("a command was not answered: %s", failure.value)
    return Reply(partial(_refusal, _UNREADABLE, None), privately=True)


def _log_failure(failure: Failure) -> None:
    log.error("a command failed", exc_info=failure.value)
