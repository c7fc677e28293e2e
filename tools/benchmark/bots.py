"""Starts each bot as a process of its own, with its throttle off, on the scripted server."""

import json
import os
import pwd
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from quizlog_config.text_decoding import decode
from tools.benchmark.server import BOT, Server

PEERS = Path(__file__).parent / "peers"
QUIZLOG = [sys.executable, "-m", "quizlog"]
# The peers import their game from the checkout.
_ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}

# Writes a bot's config into a folder, for these ports and channels, and returns its command.
SetUp = Callable[[Path, Sequence[int], Sequence[str]], list[str]]


def quizlog(settings: Mapping[str, object] = {}) -> SetUp:
    """Its durability is the default: there is no setting for less."""

    def set_up(folder: Path, ports: Sequence[int], channels: Sequence[str]) -> list[str]:
        lines = ["[defaults]", *(f"{key} = {json.dumps(value)}" for key, value in settings.items())]
        for number, port in enumerate(ports):
            lines += [
                f"[networks.n{number}]",
                'host = "127.0.0.1"',
                f"port = {port}",
                "tls = false",
            ]
            lines += [
                f"channels = {json.dumps(channels)}",
                "flood = {burst = 1000000, per_second = 1e6}",
            ]
        (folder / "quizlog.toml").write_text("\n".join(lines))
        return [*QUIZLOG, "run"]

    return set_up


def sopel(folder: Path, ports: Sequence[int], channels: Sequence[str]) -> list[str]:
    settings = {
        "nick": BOT,
        "owner": "nobody",
        "host": "127.0.0.1",
        "port": ports[0],
        "use_ssl": False,
        "prefix": "!",
        "homedir": folder,
        "channels": "".join(f'\n    "{channel}"' for channel in channels),
        "extra": PEERS / "for_sopel",
        "enable": "sopel_quiz",
        "flood_burst_lines": 10**9,
        "flood_max_wait": 0,
        "antiloop_threshold": 0,
        "logging_level": "ERROR",
    }
    (folder / "sopel.cfg").write_text(
        "[core]\n" + "".join(f"{key} = {value}\n" for key, value in settings.items())
    )
    command = Path(sys.executable).with_name("sopel")
    return [str(command), "start", "--config-dir", str(folder), "-c", "sopel"]


def limnoria(folder: Path, ports: Sequence[int], channels: Sequence[str]) -> list[str]:
    settings = {
        "nick": BOT,
        "networks": "bench",
        "networks.bench.servers": f"127.0.0.1:{ports[0]}",
        "networks.bench.ssl": False,
        "networks.bench.channels": " ".join(channels),
        "directories.plugins": PEERS,
        "plugins": "LimnoriaQuiz",
        "plugins.LimnoriaQuiz": True,
        "plugins.alwaysLoadImportant": False,
        "protocols.irc.throttleTime": 0,
        "abuse.flood.command": False,
        "abuse.flood.command.invalid": False,
        "reply.whenNotCommand": False,
        "log.level": "ERROR",
        "log.stdout.level": "ERROR",
    }
    (folder / "bot.conf").write_text(
        "".join(f"supybot.{key}: {value}\n" for key, value in settings.items())
    )
    return [str(Path(sys.executable).with_name("supybot")), "bot.conf"]


def bare(log: str = "-") -> SetUp:
    def set_up(folder: Path, ports: Sequence[int], channels: Sequence[str]) -> list[str]:
        return [sys.executable, str(PEERS / "bare.py"), str(ports[0]), log, *channels]

    return set_up


_REFUSE_ROOT = sopel, limnoria


def why_peers_cannot_run() -> str | None:
    """As root they run as `nobody`, who may be unable to read this Python or this checkout."""
    command = [sys.executable, "-c", "import sopel, supybot, tools.benchmark.peers.game"]
    try:
        subprocess.run(command, env=_ENVIRONMENT, capture_output=True, check=True, **_not_root())
    except PermissionError:
        return f"the user nobody may not run {Path(sys.executable).resolve()}"
    except subprocess.CalledProcessError as failed:
        return decode(failed.stderr).strip().splitlines()[-1]
    return None


def _not_root(folder: Path | None = None) -> dict[str, Any]:
    """The options of `Popen` that give up root. The folder is handed over too."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    if folder:
        for path in (folder, *folder.iterdir()):
            os.chown(path, nobody.pw_uid, nobody.pw_gid)
        folder.parent.chmod(0o711)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


class Running:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.network = server.networks[0]
        # Known once the bot has ended.
        self.peak_mib = 0.0


@contextmanager
def running(
    set_up: SetUp,
    folder: Path,
    channels: Sequence[str],
    members: Callable[[str], list[str]],
    networks: int = 1,
    settle_seconds: float = 1,
) -> Iterator[Running]:
    """From when the bot is in every channel. It is killed at the end."""
    with closing(Server(members, networks)) as server, (folder / "bot.out").open("wb") as output:
        command = set_up(folder, [network.port for network in server.networks], channels)
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=_ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            **(_not_root(folder) if set_up in _REFUSE_ROOT else {}),
        )
        bot = Running(server)
        try:
            server.wait_for_joins(networks * len(channels), lambda: process.poll() is None)
            # It has yet to ask who is there.
            list(server.listen(settle_seconds))
            yield bot
        except OSError as error:
            raise SystemExit(f"{error}:\n{(folder / 'bot.out').read_text()}") from error
        finally:
            process.kill()
            if process.returncode is None:
                bot.peak_mib = reap(process)


def reap(process: "subprocess.Popen[bytes]") -> float:
    """Wait for a process to end, and return its peak memory in MiB."""
    _, process.returncode, usage = os.wait4(process.pid, 0)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
