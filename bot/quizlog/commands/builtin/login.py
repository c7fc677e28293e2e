"""`!login` and `quizlog web --login`: a link to the web console."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from msgspec import Struct

from quizlog.channels import own_settings
from quizlog.commands import console_holders
from quizlog.commands.console_sessions import Login
from quizlog.commands.declaration import CommandContext, Declaration, Reply, Right, as_typed
from quizlog.console_messages import LINK_SECONDS, login_link
from quizlog.games.engine.events import Place
from quizlog.games.engine.translator import Refusal
from quizlog.text import plain


class OperatorLogin(Struct, frozen=True):
    """The link leads to `address`, else to the `web_url` of the config, else to `otherwise`."""

    by: str
    address: str | None
    otherwise: str


def _login(context: CommandContext, _: str) -> Reply | Refusal:
    person, network = context.person, context.channel.network
    if person.account is None:
        return Refusal("Log in to this network's services first, and then type {p}login again.")
    login = Login(person.account, network, person.identity)
    moderated = console_holders.find(login, context.moderation.channels).people
    if not moderated:
        return Refusal(
            "The web console is for operators and moderators. Join your channel, and try again."
        )
    places = (Place(network, name) for name in ("", *moderated))
    if (address := _first_address(context, places)) is None:
        return Refusal("Whoever runs me has set no web_url, so I have no web console.")
    return Reply(
        # Worded only if it can be sent, so no link is made in vain.
        lambda tr: tr.text(
            "Your link to the web console works once, for {n} minutes. Give it to nobody: {link}",
            n=LINK_SECONDS // 60,
            link=_link(context, replace(login, last_seen=moderated), address),
        ),
        privately=True,
        secret=True,
    )


def _for_operator(context: CommandContext, request: OperatorLogin) -> dict[str, Any]:
    defaults = (Place(network, "") for network in context.directory.networks)
    places = (*defaults, *context.moderation.channels)
    address = request.address or _first_address(context, places) or request.otherwise
    return {"link": _link(context, Login(plain(request.by)[:64]), address)}


def _first_address(context: CommandContext, places: Iterable[Place]) -> str | None:
    directory = context.directory
    addresses = (
        own_settings.operators_web_url(
            directory.networks[place.network], directory.applied(place), directory.record(place)
        )
        for place in places
    )
    return next(filter(None, addresses), None)


def _link(context: CommandContext, login: Login, address: str) -> str:
    login = replace(login, is_tls=address.startswith("https:"))
    return login_link(address, context.logins.links.issue(login))


COMMANDS: list[Declaration[Any]] = [
    Declaration(
        "login",
        _login,
        as_typed,
        anywhere=True,
        refuses_privately=True,
        summary="Send operators and moderators who are logged in to services a link to the"
        " web console.",
    ),
    Declaration(
        "login link", _for_operator, socket=("login link", OperatorLogin), right=Right.BOT_OPERATOR
    ),
]
