"""The console's cookies: logging in and out, whose session a request has, and the CSRF check."""

import hmac
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any

from werkzeug.http import dump_cookie

from quizlog.console_messages import SESSION_SECONDS, Call, Holder, hashed
from quizlog.web.console.bot_client import Ask, BotClient, NotDone
from quizlog.web.console.guess_limit import GuessLimit
from quizlog.web.http_messages import Request
from quizlog.web.visit import Problem

SESSION_COOKIE = "quizlog_session"
# Before there is a session, the login form's CSRF value is made from this one.
LOGIN_COOKIE = "quizlog_login"

NOT_LOGGED_IN = "You are not logged in."
_LONGEST_TOKEN = 100


@dataclass(frozen=True)
class Session:
    """A session that the bot has just confirmed."""

    bot: BotClient
    token: str
    holder: Holder

    def call(
        self, command: str, arguments: Mapping[str, Any], network: str | None, channel: str | None
    ) -> Any:
        return self.bot.call(Call(self.token, command, dict(arguments), network, channel))


class Sessions:
    """Knows no session itself. Each log's bot keeps its own, and the cookie says which bot."""

    def __init__(self, logs: Sequence[Path], ask: Ask, now: Callable[[], float]) -> None:
        self._bots = {str(number): BotClient(log, ask) for number, log in enumerate(logs)}
        self._guesses = GuessLimit(now)

    def of(self, request: Request) -> Session:
        """Raises `NotDone` if there is none."""
        bot, token = self._named(request)
        with self._guesses.trying(request, token):
            return Session(bot, token, bot.holder(token))

    def log_in(self, request: Request, link: str) -> str:
        """Spends the link, and returns the session's cookie."""
        token = link.strip().rpartition("#")[2][:_LONGEST_TOKEN]
        failures = []
        with self._guesses.trying(request, token):
            for number, bot in self._bots.items():
                try:
                    opened = bot.log_in(token)
                except NotDone as failure:
                    failures.append(failure)
                    continue
                self._guesses.note_judged(opened.token)
                value, is_tls = f"{number}.{opened.token}", opened.is_tls or _is_tls(request)
                return _cookie(SESSION_COOKIE, value, is_tls, SESSION_SECONDS)
            # A wrong token must count even while another log's bot is down.
            raise min(failures, key=lambda each: each.failure != "ended")

    def log_out(self, request: Request) -> str:
        """Returns the cookie that takes the session's away."""
        try:
            bot, token = self._named(request)
            bot.log_out(token)
        except NotDone as error:
            # A bot that is down has forgotten all sessions, and one that hangs has not.
            if error.may_still_run:
                raise
        return _cookie(SESSION_COOKIE, "", _is_tls(request), 0)

    def _named(self, request: Request) -> tuple[BotClient, str]:
        number, _, token = request.cookies.get(SESSION_COOKIE, "").partition(".")
        if number not in self._bots or len(token) > _LONGEST_TOKEN:
            raise NotDone("ended", NOT_LOGGED_IN)
        return self._bots[number], token


def login_secret(request: Request) -> tuple[str, str]:
    """The value of the login cookie, old or new, and the header that sets it."""
    value = request.cookies.get(LOGIN_COOKIE, "")[:_LONGEST_TOKEN] or secrets.token_urlsafe(18)
    return value, _cookie(LOGIN_COOKIE, value, _is_tls(request), None)


def csrf_value(cookie: str) -> str:
    """Only a page that was sent to the cookie's browser has it, and it gives no cookie away."""
    return hashed(f"csrf {cookie}").hex()


def is_our_form(request: Request, cookie_name: str) -> bool:
    cookie, given = request.cookies.get(cookie_name), request.form.get("csrf", "")
    # A sibling domain can plant a cookie, but a browser tells where a form came from.
    is_ours = request.headers.get("Sec-Fetch-Site", "same-origin") in ("same-origin", "none")
    return bool(
        cookie and is_ours and hmac.compare_digest(hashed(given), hashed(csrf_value(cookie)))
    )


def check_csrf(request: Request, cookie_name: str) -> None:
    if not is_our_form(request, cookie_name):
        advice = "That form is out of date, or cookies are off. Open its page again."
        raise Problem(HTTPStatus.FORBIDDEN, f"Nothing was changed. {advice}")


def _is_tls(request: Request) -> bool:
    return request.headers.get("X-Forwarded-Proto", "").lower().startswith("https")


def _cookie(name: str, value: str, is_tls: bool, seconds: int | None) -> str:
    # With no path it holds for the folder of /login, below whatever path a proxy serves that.
    return dump_cookie(
        name,
        value,
        seconds,
        path=None,
        secure=is_tls,
        httponly=True,
        samesite="Lax",
        sync_expires=False,
    )
