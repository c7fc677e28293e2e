"""Real IRC servers, a bouncer and a reverse proxy on 127.0.0.1, each in a folder of its own."""

import os
import pwd
import re
import shutil
import socket
import ssl
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import trustme

from tests.servers.player import Player
from tests.servers.programs import Program, wait_until

HOST = "127.0.0.1"
# For STS, which needs a name.
HOST_NAME = "localhost"
_PASSWORD = "loopback"
_CONFIGS = Path(__file__).parent / "configs"
_DEPLOY = Path(__file__).parents[2] / "deploy"
_EXEMPTION = _DEPLOY / "inspircd-exempt.conf"
_STOCK = {
    "MAX_PENALTY": -1,
    "THRESHOLD": 10,
    "COMMAND_RATE": 1000,
    "RECVQ": "10K",
    "NETBUFFER": 10_240,
}
_UNTHROTTLED = {
    "MAX_PENALTY": 0,
    "THRESHOLD": 1_000_000,
    "COMMAND_RATE": 1_000_000,
    "RECVQ": "1M",
    "NETBUFFER": 65_534,
}


def installed(name, packages="ngircd inspircd atheme-services znc nginx"):
    """The program's path. Without it the test is skipped, or fails if servers are required."""
    if path := shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])):
        return path
    advice = (
        f"{name} is not installed. On Debian or Ubuntu .ci/run installs it, or:"
        f" apt-get install --no-install-recommends {packages}"
    )
    if os.environ.get("QUIZLOG_REQUIRE_SERVERS") == "1":
        pytest.fail(advice, pytrace=False)
    pytest.skip(advice)


def free_ports(count):
    with ExitStack() as held:
        taken = [held.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in taken]


class Daemon:
    """`cleanup` is an `ExitStack`; closing it ends the server and its players."""

    password = None

    def __init__(self, folder, cleanup, stock):
        self.folder = folder
        self.stock = stock
        self.port, self.tls_port, link_port = free_ports(3)
        self._cleanup = cleanup
        self._values = (_STOCK if stock else _UNTHROTTLED) | {
            "DIR": folder,
            "PORT": self.port,
            "TLS_PORT": self.tls_port,
            "LINK_PORT": link_port,
        }

    def network(self, *channels, **settings):
        """A `[networks.NAME]` table for this server; on stock limits, at the default pace."""
        pace = {} if self.stock else {"flood": {"burst": 1000, "per_second": 1000}}
        table = {"host": HOST, "port": self.port, "tls": False, "channels": channels or ["#games"]}
        return table | pace | settings

    def players(self, *nicks, channels=("#games",)):
        """Connect them all, and join them in order: the first is the channels' operator."""
        players = self._connect(nicks)
        for player in players:
            player.join(*channels)
        return players

    def restart(self):
        """Kill the server, and with it every link, and start it again on the same ports."""
        self.program.kill()
        path, *arguments = self.program.process.args
        self.program = self._start(Path(path).name, *arguments)
        self._await_port(self.program)

    def _connect(self, nicks):
        # All at once, since InspIRCd admits newcomers once a second.
        players = [self._dial(nick, self.port) for nick in nicks]
        for player in players:
            player.expect("376|422")
        return players

    def _dial(self, nick, port, tls=None):
        player = Player(nick, port, tls, self.password)
        self._cleanup.callback(player.close)
        return player

    def _configure(self, name, folder=None):
        template = (_CONFIGS / name).read_text()
        path = (folder or self.folder) / name
        path.write_text(re.sub(r"@([A-Z_]+)@", lambda key: str(self._values[key[1]]), template))
        return path

    def _start(self, name, *arguments, **identity):
        program = Program([installed(name), *arguments], self.folder / f"{name}.out", **identity)
        self._cleanup.callback(program.kill)
        return program

    def _await_port(self, program):
        def is_listening():
            assert program.process.poll() is None, program.output
            with socket.socket() as probe:
                return probe.connect_ex((HOST, self.port)) == 0

        wait_until(is_listening, lambda: f"the server does not listen:\n{program.output}")


class Ngircd(Daemon):
    """An old-style server: no accounts, tags or echo; 10 channels a client, 9 letters a nick."""

    def __init__(self, folder, cleanup, stock=False, password=None):
        super().__init__(folder, cleanup, stock)
        self.password = password
        self._values["PASSWORD"] = password or ""
        (folder / "empty").mkdir()
        self.program = self._start("ngircd", "-n", "-f", self._configure("ngircd.conf"))
        self._await_port(self.program)

    def _connect(self, nicks):
        # Its listen backlog is 10.
        connect = super()._connect
        return [player for at in range(0, len(nicks), 8) for player in connect(nicks[at : at + 8])]


class Inspircd(Daemon):
    """IRCv3 and TLS, 20 channels a client, and with `services` Atheme's accounts.

    Without `fakelag`, a client that floods is disconnected at once. Without `batch`, a
    channel's history comes as ordinary lines. With `sts`, clients of `HOST_NAME` must use TLS.
    With `exempting`, it includes the recipe in deploy/, whose login is `oper_name` and
    `oper_password`.
    """

    oper_name = "quizlog"
    oper_password = "exempt-on-loopback"

    def __init__(
        self,
        folder,
        cleanup,
        stock=False,
        fakelag=True,
        services=False,
        casemapping="rfc1459",
        batch=True,
        sts=False,
        exempting=False,
    ):
        super().__init__(folder, cleanup, stock)
        optional = ['<module name="ircv3_batch">'] if batch else []
        if sts:
            optional += [
                '<module name="ircv3_sts">',
                f'<sts host="{HOST_NAME}" port="{self.tls_port}" duration="1d">',
            ]
        if exempting:
            optional += [
                f'<define name="quizlogHost" value="*@{HOST}">',
                '<define name="quizlogHash" value="plaintext">',
                f'<define name="quizlogPassword" value="{self.oper_password}">',
                f'<include file="{_EXEMPTION}">',
            ]
        self._values |= {
            "FAKELAG": "yes" if fakelag else "no",
            "CASEMAPPING": casemapping,
            "LINK_PASSWORD": _PASSWORD,
            "OPER_PASSWORD": _PASSWORD,
            "OPTIONAL": "\n".join(optional),
        }
        self.authority = trustme.CA()
        self.ca_file = folder / "ca.pem"
        self.authority.cert_pem.write_to_path(self.ca_file)
        certificate = self.authority.issue_cert(HOST, HOST_NAME)
        certificate.cert_chain_pems[0].write_to_path(folder / "server.crt")
        certificate.private_key_pem.write_to_path(folder / "server.key")
        options = ["--nofork", "--nopid", *(["--runasroot"] if os.geteuid() == 0 else [])]
        self.program = self._start(
            "inspircd", *options, "--config", self._configure("inspircd.conf")
        )
        self._await_port(self.program)
        if services:
            files = ["-D", folder, "-l", folder / "atheme.log", "-p", folder / "atheme.pid"]
            atheme = self._start(
                "atheme-services", "-n", "-c", self._configure("atheme.conf"), *files
            )
            atheme.wait_for("finished synching with uplink")

    def tls_network(self, *channels, **settings):
        secured = {"port": self.tls_port, "tls": True, "ca_file": str(self.ca_file)}
        return self.network(*channels, **secured | settings)

    def admin(self):
        """An IRC operator, who may use KILL and KLINE."""
        (admin,) = self.players("admin", channels=())
        admin.send(f"OPER admin {_PASSWORD}")
        admin.expect("381")
        return admin

    def make_account(self, name, password):
        """Register an account and leave. Returns a PEM file that logs in to it by SASL EXTERNAL."""
        pem = self.folder / f"{name}.pem"
        self.authority.issue_cert(f"{name}.test").private_key_and_cert_chain_pem.write_to_path(pem)
        context = ssl.create_default_context(cafile=self.ca_file)
        context.load_cert_chain(pem)
        owner = self._dial(name, self.tls_port, context)
        owner.expect("376|422")
        owner.register(password)
        owner.say("NickServ", "CERT ADD")
        owner.hear("Added fingerprint", sender="NickServ")
        owner.send("QUIT")
        owner.expect("ERROR")
        return pem


class Znc(Daemon):
    """A bouncer that holds the nick `quiz` on a server, and keeps what is said to it meanwhile."""

    def __init__(self, folder, cleanup, server):
        super().__init__(folder, cleanup, stock=False)
        self._values |= {"UPSTREAM_PORT": server.port, "PASSWORD": _PASSWORD}
        self._password_file = folder / "password"
        self._password_file.write_text(f"quiz/net:{_PASSWORD}")
        # As root it waits 30 s before it starts, and no other user can enter pytest's folders.
        home = Path(cleanup.enter_context(TemporaryDirectory(prefix="znc-")))
        (home / "configs").mkdir()
        config = self._configure("znc.conf", home / "configs")
        identity = {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            identity = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (home, config.parent, config):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        self.program = self._start("znc", "--debug", "--datadir", home, **identity)
        self._await_port(self.program)

    def network(self, *channels, **settings):
        return super().network(*channels, password_file=str(self._password_file), **settings)

    def await_line(self, text):
        """Wait until a line with this text has come from the server."""
        self.program.wait_for(rf"IRC -> ZNC \[.*{re.escape(text)}")

    def await_detachment(self):
        """Wait until it has noticed that its first client is gone."""
        self.program.wait_for(r"USR::quiz.* == Disconnected")

    def has_relayed(self, text):
        """Whether it has sent a client a message that ends in this text."""
        return bool(re.search(rf"ZNC -> CLI \[.*PRIVMSG.*{re.escape(text)}\]", self.program.output))


class Nginx(Daemon):
    """The recipe in deploy/, with TLS, in front of a `quizlog web` on `upstream_port`."""

    def __init__(self, folder, cleanup):
        super().__init__(folder, cleanup, stock=False)
        self.upstream_port = self.tls_port
        self.address = f"https://{HOST}:{self.port}/quiz"
        certificate = trustme.CA().issue_cert(HOST)
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        recipe = (_DEPLOY / "nginx-quizlog.conf").read_text()
        (folder / "recipe.conf").write_text(recipe.replace(":8040", f":{self.upstream_port}"))
        self.program = self._start("nginx", "-e", "stderr", "-c", self._configure("nginx.conf"))
        self._await_port(self.program)

    @property
    def access_log(self):
        return (self.folder / "access.log").read_text()
