"""`quizlog web`."""

import logging
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from quizlog.cli.errors import Refused
from quizlog.cli.options import (
    config_in_use,
    config_mistakes,
    config_option,
    logs_option,
    open_logs,
)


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
    hosts: tuple[str, ...],
    opens: bool,
    config: Path | None,
    databases: tuple[Path, ...],
) -> None:
    """Serve matches and leaderboards as read-only pages. Ctrl-C stops.

    With MATCH, an id or `last`, the address printed is that of its page.
    """
    import webbrowser
    from threading import Thread

    from twisted.internet.error import CannotListenError

    from quizlog.cli.log_messages import log_to_stderr
    from quizlog.history.matches import find
    from quizlog.web.access import Access
    from quizlog.web.server import listen
    from quizlog.web.site import Site

    with open_logs(config, databases) as (readers, timezone):
        logs = tuple(reader.path for reader in readers)
    config = config_in_use(config, bool(databases))
    access = Access(logs, timezone, public, config, frozenset(map(str.lower, hosts)))
    with config_mistakes():
        is_empty = public and not access.published().places
    why = f"no channel in {config} has public = true" if config else "give the config with -c"
    log_to_stderr([f"nothing is public: {why}"] * is_empty, logging.WARNING)
    with access.readers() as readers:
        page = f"matches/{find(readers, match).id}" if match else ""
    reactor: Any = import_module("twisted.internet.reactor")
    try:
        listener = listen(reactor, Site(access), port)
    except CannotListenError as error:
        cause = error.socketError.strerror
        raise Refused(f"cannot listen on port {port}: {cause}; choose one with --port") from error
    address = f"http://127.0.0.1:{listener.getHost().port}/{page}"
    click.echo(f"Serving {address} (Ctrl-C stops)")
    if opens:
        # With a text browser, `webbrowser.open` blocks until it exits.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    reactor.run()
