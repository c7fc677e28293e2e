"""`quizlog web`."""

import logging
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from quizlog import remote
from quizlog.cli.config_and_logs import config_in_use, config_mistakes, open_logs
from quizlog.cli.errors import Refused
from quizlog.cli.options import by_option, config_option, logs_option

if TYPE_CHECKING:
    from quizlog.web.access import Access
    from quizlog.web.site import Site

# Enough to hand the address to a browser before this process may end.
_SECONDS_TO_OPEN = 1.0


@click.command()
@click.argument("match", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    default=8040,
    show_default=True,
    metavar="PORT",
    help="On 127.0.0.1; 0 takes a free one.",
)
@click.option(
    "--public",
    is_flag=True,
    help="Show only channels with public = true, and of what people typed only their answers.",
)
@click.option(
    "--console",
    is_flag=True,
    help="Let moderators and owners log in, and make changes through the running bot."
    " Others then see only what --public shows.",
)
@click.option(
    "--login",
    is_flag=True,
    help="Print the operator's link to the console. Without --console, do only that.",
)
@by_option
@click.option(
    "--allow-host",
    "hosts",
    multiple=True,
    metavar="NAME",
    help="Answer to this host name too, as behind a proxy. Can be repeated.",
)
@click.option("--open", "opens", is_flag=True, help="Open the page in a browser.")
@config_option
@logs_option
def web(
    match: str | None,
    port: int,
    public: bool,
    console: bool,
    login: bool,
    by: str,
    hosts: tuple[str, ...],
    opens: bool,
    config: Path | None,
    databases: tuple[Path, ...],
) -> None:
    """Serve matches and leaderboards as pages. Read-only unless --console; Ctrl-C stops.

    With MATCH, an id or `last`, the address printed is that of its page.
    """
    with open_logs(config, databases) as (readers, timezone):
        logs = tuple(reader.path for reader in readers)
    is_port_given = (
        click.get_current_context().get_parameter_source("port") != ParameterSource.DEFAULT
    )
    if login and not console:
        _show(_login_links(logs, by, port, is_port_given), opens)
        return

    from twisted.internet.error import CannotListenError

    from quizlog.cli.log_messages import log_to_stderr
    from quizlog.history.matches import find
    from quizlog.web.access import Access
    from quizlog.web.server import listen

    config = config_in_use(config, bool(databases))
    access = Access(logs, timezone, public, config, frozenset(map(str.lower, hosts)), console)
    with config_mistakes():
        is_empty = not access.published().places and public
    why = f"no channel in {config} has public = true" if config else "give the config with -c"
    log_to_stderr([f"nothing is public: {why}"] * is_empty, logging.WARNING)
    with access.readers() as readers:
        page = f"matches/{find(readers, match).id}" if match else ""
    reactor: Any = import_module("twisted.internet.reactor")
    try:
        listener = listen(reactor, _site(access), port)
    except CannotListenError as error:
        cause = error.socketError.strerror
        raise Refused(f"cannot listen on port {port}: {cause}; choose one with --port") from error
    port = listener.getHost().port
    links = _login_links(logs, by, port, is_local=True) if login else []
    address = f"http://127.0.0.1:{port}/{page}"
    click.echo(f"Serving {address} (Ctrl-C stops)")
    if links:
        _show(links, opens)
    elif console:
        click.echo("Log in with !login on IRC, or with `quizlog web --login`.")
    if opens and not links:
        _open(address)
    reactor.run()


def _site(access: "Access") -> "Site":
    from quizlog.web.site import Site

    if not access.console:
        return Site(access)
    from quizlog.web.console.site import ConsoleSite

    return ConsoleSite(access)


def _login_links(logs: tuple[Path, ...], by: str, port: int, is_local: bool) -> list[str]:
    """One for each log whose bot is running, since a session is with one bot."""
    local = f"http://127.0.0.1:{port}"
    request = {"by": by, "address": local if is_local else None, "otherwise": local}
    running = [log for log in logs if remote.is_running(log)]
    if not running:
        raise Refused(f"{remote.NotRunning(logs[0])}, and the console needs one")
    if len(logs) > 1:
        click.echo(f"In this order, for: {', '.join(map(str, running))}", err=True)
    return [remote.ask(log, "login link", request)["link"] for log in running]


def _show(links: list[str], opens: bool) -> None:
    from quizlog.console_messages import LINK_SECONDS

    click.echo("\n".join(links))
    click.echo(f"A link works once, for {LINK_SECONDS // 60} minutes.", err=True)
    if opens:
        _open(links[0])


def _open(address: str) -> None:
    import webbrowser

    # With a text browser, `webbrowser.open` blocks until it exits.
    opening = Thread(target=webbrowser.open, args=[address], daemon=True)
    opening.start()
    opening.join(_SECONDS_TO_OPEN)
