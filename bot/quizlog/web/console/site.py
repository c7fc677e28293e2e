"""The site with its console: the addresses that it adds, and what each visitor may read."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus

from quizlog import remote
from quizlog.console_messages import Holder
from quizlog.history.numbered_reader import NumberedReader
from quizlog.web.access import Access, opened
from quizlog.web.console import (
    bans,
    channel_page,
    holder_views,
    item_rulings,
    overview_pages,
    queue,
    round_rulings,
    rulings,
    sessions,
)
from quizlog.web.console.bot_client import Ask, NotDone
from quizlog.web.console.console_visit import ConsoleVisit, Redirect
from quizlog.web.console.sessions import LOGIN_COOKIE, SESSION_COOKIE, Session, Sessions
from quizlog.web.console.slow_lists import SlowLists
from quizlog.web.http_messages import Request, Response, View
from quizlog.web.routes import READING, Handler, Routes
from quizlog.web.site import Site, root_of
from quizlog.web.visit import Problem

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
    done: rulings.ListedRuling | None = None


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
            return self._not_done(request, failure, Bar())
        response = self._for_holder(request, is_overdue, handler, parts, session)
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
    ) -> Response:
        with opened([session.bot.log], NumberedReader, is_overdue) as whole:
            visit = self._visit(request, whole, is_redacted=False)
            form = request.form if request.method == "POST" else None
            console = ConsoleVisit(visit, session, form, self._slow_lists)
            csrf = sessions.csrf_value(request.cookies[SESSION_COOKIE])
            bar = Bar(session.holder, csrf, done=rulings.with_id(console, visit.text("done") or ""))
            try:
                if handler in READING.values():
                    reading = holder_views.answered(
                        console, handler, parts, self._access, is_overdue
                    )
                    with reading as (visit, answer):
                        return self._answered(request, visit, answer, console=bar)
                if form is not None:
                    sessions.check_csrf(request, SESSION_COOKIE)
                answer = handler(console, *parts.values())
            except Problem as problem:
                if isinstance(problem, NotDone) and problem.is_passing:
                    return self._not_done(request, problem, bar)
                return self.refuse(request, problem, console=bar)
            if isinstance(answer, Redirect):
                return _redirect(request, answer.to)
            return self._answered(request, visit, answer, console=bar)

    def _not_done(self, request: Request, failure: NotDone, bar: Bar) -> Response:
        """If the cause may pass, a form can be sent again as it was typed."""
        if request.raw_path.startswith("/api/"):
            return self.refuse(request, failure)
        is_kept = failure.is_passing and sessions.is_our_form(request, SESSION_COOKIE)
        values = {"problem": failure, "typed": request.form if is_kept else {}}
        view = View("console/not_done.html", values, failure.status)
        return self._html(request, view, console=bar)._replace(has_secret=is_kept)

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


def _redirect(request: Request, to: str, cookie: str | None = None) -> Response:
    headers = {"Location": root_of(request) + to} | ({"Set-Cookie": cookie} if cookie else {})
    return Response(HTTPStatus.SEE_OTHER, "text/plain", b"", headers=headers)
