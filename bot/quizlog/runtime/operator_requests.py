"""What an operator asks of a running bot: its status, its metrics and a reload."""

import logging
import threading
from collections.abc import Callable
from typing import Any

import msgspec
from twisted.internet.defer import Deferred, DeferredLock, ensureDeferred
from twisted.internet.error import CannotListenError
from twisted.python.failure import Failure

from quizlog.commands.declaration import Declaration, Right
from quizlog.remote import Denied
from quizlog.runtime.bot import Bot
from quizlog.runtime.preflight import Preflight, load_lenient_judge, refuse_losses
from quizlog.runtime.status import Status, survey
from quizlog_config.checking import Mistake
from quizlog_config.loader import ConfigError
from quizlog_config.settings import Config

log = logging.getLogger(__name__)

# Reads the config and its banks afresh. It is called on a thread of its own.
Loader = Callable[[], tuple[Config, Preflight]]


class OperatorRequests:
    """Reloads the config, answers `status`, and opens the port for metrics that it names."""

    def __init__(self, reactor: Any, bot: Bot, load: Loader | None) -> None:
        self._reactor = reactor
        self._bot = bot
        self._load = load
        self._turn = DeferredLock()
        self._refusal: str | None = None
        self._metrics: Any = None
        self._closed = False

    def open(self) -> None:
        self._serve_metrics(self._bot.config.metrics_port)

    def close(self) -> None:
        self._closed = True
        self._serve_metrics(None)

    def commands(self) -> list[Declaration[Any]]:
        runs: dict[str, Callable[..., Any]] = {
            "status": lambda *_: self.status(),
            "reload": lambda *_: self.reload(),
        }
        return [
            Declaration(
                name,
                run,
                socket=(name, dict),
                in_console=name == "status",
                right=Right.BOT_OPERATOR,
            )
            for name, run in runs.items()
        ]

    def status(self) -> dict[str, Any]:
        found: dict[str, Any] = msgspec.to_builtins(self._survey())
        return found

    def reload(self) -> "Deferred[dict[str, object]]":
        """One at a time, so that the last to be asked for is the one that holds."""
        return self._turn.run(lambda: ensureDeferred(self._reload()))

    def reload_unasked(self) -> None:
        """For a signal, which takes no answer. A reload that is already queued will do."""
        if not self._turn.waiting:
            self.reload().addErrback(lambda failure: failure.trap(Denied))

    async def _reload(self) -> dict[str, object]:
        try:
            config, preflight = await self._loaded()
            if self._closed:
                raise Denied("the bot is stopping")
            self._bot.check(config)
            refuse_losses(self._bot.config, self._bot.library, config, preflight.library)
            self._serve_metrics(config.metrics_port)
        except (ConfigError, Mistake, Denied, OSError) as error:
            self._refusal = str(error)
            log.error("reload refused, and the old settings stay: %s", error)
            raise Denied(f"{error}\nThe bot keeps its old settings.") from error
        self._bot.reload(config, preflight.library)
        self._refusal = None
        for warning in preflight.warnings:
            log.warning("%s", warning)
        log.info("reloaded")
        channels = sum(len(network.channels) for network in config.networks)
        return {
            "networks": len(config.networks),
            "channels": channels,
            "warnings": preflight.warnings,
        }

    def _loaded(self) -> "Deferred[tuple[Config, Preflight]]":
        loaded: Deferred[tuple[Config, Preflight]] = Deferred()

        def work() -> None:
            try:
                if self._load is None:
                    raise Denied("this bot has no config to read again")
                config, preflight = self._load()
                load_lenient_judge(config)
                self._reactor.callFromThread(loaded.callback, (config, preflight))
            except Exception:
                self._reactor.callFromThread(loaded.errback, Failure())

        # A daemon, so that a stop need not wait for a large bank.
        threading.Thread(target=work, name="reload", daemon=True).start()
        return loaded

    def _survey(self) -> Status:
        return survey(self._bot, self._refusal)

    def _serve_metrics(self, port: int | None) -> None:
        old = self._metrics
        if port == (old and old.getHost().port):
            return
        try:
            self._metrics = port and self._listen(port)
        except CannotListenError as error:
            cause = error.socketError.strerror
            raise Denied(f"metrics_port: cannot listen on 127.0.0.1:{port}: {cause}") from error
        if old:
            old.stopListening()

    def _listen(self, port: int) -> Any:
        from quizlog.runtime import metrics

        return metrics.listen(self._reactor, port, self._survey)
