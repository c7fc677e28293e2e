"""The site with its console: the addresses that it adds, and what each visitor may read."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from http import HTTPStatus
from pathlib import Path

from quizlog import remote
from quizlog.console_messages import Holder
from quizlog.history import overview
from quizlog.history.numbered_reader import NumberedReader
from quizlog.history.public_view import OutsidersReader, Place
from quizlog.web import pages
from quizlog.web.access import Access, opened
from quizlog.web.console import (
    bans,
    channel_page,
    item_rulings,
    overview_pages,
    queue,
    round_page,
    round_rulings,
    rulings,
    sessions,
)
from quizlog.web.console.bot_client import Ask, NotDone
from quizlog.web.console.console_visit import ConsoleVisit, Redirect
from quizlog.web.console.sessions import LOGIN_COOKIE, SESSION_COOKIE, Session, Sessions
from quizlog.web.console.slow_lists import SlowLists
from quizlog.web.messages import Request, Response
from quizlog.web.pages import View
from quizlog.web.routes import READING, Handler, Routes
from quizlog.web.site import Site, root_of
from quizlog.web.visit import Problem
from quizlog_storage.reader import Reader

# A GET shows each of these, and a POST previews or makes its ruling.
_FORMS: dict[str, Handler] = {
    "/matches/<match>/rounds/<number:round>/<action>": round_rulings.form,
    "/console/submissions/<item>/<action>": item_rulings.on_submission,
    "/console/flags/<item>/<action>": item_rulings.on_flag,
    "/console/rulings/<ruling>/undo": rulings.undo,
    "/console/channel/ban": bans.ban,
    "/console/channel/unban": bans.unban,
}
# A channel is named in the query, since its name may hold a slash, which proxies decode in a path.
_PAGES: dict[str, Handler] = {
    "/console": queue.page,
    "/console/rulings": rulings.page,
    "/console/channels": overview_pages.channels,
    "/console/channel": channel_page.page,
    "/console/status": overview_pages.status,
}
_CHANGES: dict[str, Handler] = {
    "/console/channel/settings": channel_page.change_settings,
    "/console/channel/schedule": channel_page.change_schedule,
    "/console/channel/invitation": overview_pages.answer_invitation,
}


@dataclass(frozen=True)
class Bar:
    """What the top of every page shows to someone who has, or had, a session."""

    holder: Holder | None = None
    csrf: str = ""
    # Why there is no holder.
    notice: str = ""
    # The ruling that has just been made.
    done: rulings.Listed | None = None


class ConsoleSite(Site):
    """Without a session, visitors see the public channels, or with no --public nothing."""

    def __init__(
        self,
        access: Access,
        now: Callable[..., datetime] = datetime.now,
        ask: Ask = remote.ask,
        seconds: Callable[[], float] = time.monotonic,
        slow_lists: SlowLists | None = None,
    ) -> None:
        super().__init__(access, now)
        self._sessions = Sessions(access.logs, ask, seconds)
        self._slow_lists = slow_lists or SlowLists()
        self._sessionless = {self._login_page, self._log_in, self._log_out}
        self.routes = Routes(
            READING | _PAGES | _FORMS | {"/login": self._login_page},
            _CHANGES | _FORMS | {"/login": self._log_in, "/logout": self._log_out},
        )

    def _routed(self, request: Request, is_overdue: Callable[[], bool]) -> Response:
        handler, parts = self.routes.find(request)
        if handler in self._sessionless:
            answer: Response = handler(request)
            return answer._replace(has_secret=True)
        is_reading = handler in READING.values()
        try:
            session = self._sessions.of(request)
        except NotDone as failure:
            if is_reading and self._access.public:
                return self._for_visitor(request, is_overdue, handler, parts, failure)
            return self._without_session(request, failure)
        bar = Bar(session.holder, sessions.csrf_value(request.cookies[SESSION_COOKIE]))
        try:
            if request.method == "POST":
                sessions.check_csrf(request, SESSION_COOKIE)
            response = self._for_holder(request, is_overdue, handler, parts, session, bar)
        except Problem as problem:
            response = self.refuse(request, problem, console=bar)
        return response._replace(has_secret=response.content_type == "text/html")

    def _for_visitor(
        self,
        request: Request,
        is_overdue: Callable[[], bool],
        handler: Handler,
        parts: dict[str, str],
        failure: NotDone,
    ) -> Response:
        bar = Bar(notice=str(failure)) if request.cookies.get(SESSION_COOKIE) else None
        with self._access.readers(is_overdue) as readers:
            visit = self._visit(request, readers, is_redacted=True)
            return self._answered(request, visit, handler(visit, *parts.values()), console=bar)

    def _for_holder(
        self,
        request: Request,
        is_overdue: Callable[[], bool],
        handler: Handler,
        parts: dict[str, str],
        session: Session,
        bar: Bar,
    ) -> Response:
        with opened([session.bot.log], NumberedReader, is_overdue) as whole:
            visit = self._visit(request, whole, is_redacted=False)
            form = request.form if request.method == "POST" else None
            asked = ConsoleVisit(visit, session, form, self._slow_lists)
            bar = replace(bar, done=rulings.with_id(asked, visit.text("done") or ""))
            if handler not in READING.values():
                answer = handler(asked, *parts.values())
                if isinstance(answer, Redirect):
                    return _redirect(request, answer.to)
                return self._answered(request, visit, answer, console=bar)
            if parts.get("match", "").lower() == "last":
                with self._readers_of(session, whole[0], is_overdue) as seen:
                    parts = parts | {"match": replace(visit, readers=seen).match("last").id}
            if _is_own_match(asked, parts.get("match")):
                if handler is pages.one_round:
                    answer = round_page.page(asked, *parts.values())
                else:
                    answer = handler(visit, *parts.values())
                return self._answered(request, visit, answer, console=bar)
            readers = self._readers_of(session, whole[0], is_overdue)
        with readers as seen:
            visit = self._visit(request, seen, is_redacted=not session.holder.is_operator)
            return self._answered(request, visit, handler(visit, *parts.values()), console=bar)

    def _readers_of(
        self, session: Session, whole: Reader, is_overdue: Callable[[], bool]
    ) -> AbstractContextManager[list[Reader]]:
        """For lists, which mix channels: the holder's own are shown like the public ones."""
        holder, logs = session.holder, self._access.logs
        if holder.is_operator:
            return opened(logs, NumberedReader, is_overdue)
        public = self._access.published().places
        own = {Place(*each) for each in overview.places([whole]) if holder.moderates(*each)}

        def opener(path: Path) -> Reader:
            return OutsidersReader(path, public | own if path == session.bot.log else public)

        return opened(logs, opener, is_overdue)

    def _without_session(self, request: Request, failure: NotDone) -> Response:
        if request.raw_path.startswith("/api/"):
            return self.refuse(request, failure)
        return self._html(
            request,
            View("console/logged_out.html", {"problem": failure}, failure.status),
            console=Bar(),
        )

    def _login_page(self, request: Request, problem: Problem | None = None) -> Response:
        """It spends nothing, so a chat client may fetch it for a preview."""
        secret, cookie = sessions.login_secret(request)
        values = {
            "csrf": sessions.csrf_value(secret),
            "problem": problem,
            "is_out": "out" in request.args,
        }
        view = View("console/login.html", values, problem.status if problem else HTTPStatus.OK)
        return self._html(request, view, console=Bar())._replace(headers={"Set-Cookie": cookie})

    def _log_in(self, request: Request) -> Response:
        try:
            sessions.check_csrf(request, LOGIN_COOKIE)
            cookie = self._sessions.log_in(request, request.form.get("link", ""))
        except Problem as problem:
            return self._login_page(request, problem)
        return _redirect(request, "console", cookie)

    def _log_out(self, request: Request) -> Response:
        sessions.check_csrf(request, SESSION_COOKIE)
        return _redirect(request, "login?out=1", self._sessions.log_out(request))


def _is_own_match(asked: ConsoleVisit, name: str | None) -> bool:
    with suppress(Problem):
        return name is not None and bool(asked.match(name))
    return False


def _redirect(request: Request, to: str, cookie: str | None = None) -> Response:
    headers = {"Location": root_of(request) + to} | ({"Set-Cookie": cookie} if cookie else {})
    return Response(HTTPStatus.SEE_OTHER, "text/plain", b"", headers=headers)
