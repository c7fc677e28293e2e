"""Reads one `[networks.NAME]` table, with the files and passwords that it names."""

import dataclasses
import os
import re
from collections.abc import Collection
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from quizlog_config import checking
from quizlog_config.channel_settings import ChannelSettings, channel_name
from quizlog_config.checking import Key, Mistake
from quizlog_config.layers import Layers, resolve
from quizlog_config.settings import (
    NetworkConfig,
    NickServ,
    Oper,
    Sasl,
    Server,
    Site,
)
from quizlog_config.text_decoding import decode_file

# A server password has to fit one IRC line.
_LONGEST_PASSWORD_BYTES = 480
_LONGEST_LOGIN_BYTES = 300
# SASL splits a password over lines, which are sent at once and must not pass for a flood.
_LONGEST_SASL_BYTES = 2048
_CHANNEL_KEY = re.compile(r"[^\s,:\x00-\x1f][^\s,\x00-\x1f]{0,49}")


def read_network(name: str, given: object, layers: Layers) -> NetworkConfig:
    key = ("networks", name)
    values = checking.table(given, key)
    server = _with_files(_server(values, layers, key), layers.folder, key)
    _check_tls(server, key)
    _check_bind(server, key)
    if server.nickserv and not server.nickserv.account:
        server = replace(server, nickserv=replace(server.nickserv, account=server.nick))
    return dataclasses.replace(
        _with_channels(name, server, values, layers),
        password=_password(server, layers.folder, key, _LONGEST_PASSWORD_BYTES),
        sasl_password=_sasl_password(server.sasl, layers.folder, (*key, "sasl")),
        nickserv_password=_login_password(server.nickserv, layers.folder, (*key, "nickserv")),
        oper_password=_login_password(server.oper, layers.folder, (*key, "oper")),
    )


def _server(values: dict[str, Any], layers: Layers, key: Key) -> Server:
    channel_keys = [*ChannelSettings.__struct_fields__, *layers.sections]
    elsewhere = {
        **dict.fromkeys(channel_keys, f"move it to [{checking.dotted(key)}.defaults]"),
        **dict.fromkeys(Site.__struct_fields__, "move it to the top of the file"),
    }
    _refuse_inline_keys(values.get("channels"), (*key, "channels"))
    checked = checking.fields(Server, values, key, ("defaults", "overrides", "keys"), elsewhere)
    return checking.build(Server, checked, key)


def read_without_secrets(name: str, given: object, layers: Layers) -> NetworkConfig:
    """Like `read_network`, but reads no file or password. The result cannot connect."""
    key = ("networks", name)
    values = checking.table(given, key)
    return _with_channels(name, _server(values, layers, key), values, layers)


def _with_channels(
    network: str, server: Server, values: dict[str, Any], layers: Layers
) -> NetworkConfig:
    key = ("networks", network)
    if not server.channels and server.invites == "off":
        problem = 'missing; add it, as in channels = ["#games"], or set invites = "ops"'
        raise Mistake((*key, "channels"), problem)
    names = dict.fromkeys(map(channel_name, server.channels))
    shared = layers.under(values.get("defaults", {}), (*key, "defaults"))
    settings = dict.fromkeys(names, shared)
    for name, layer in checking.table(values.get("overrides", {}), (*key, "overrides")).items():
        place = (*key, "overrides", name)
        known = _listed(place, names)
        settings[known] = settings[known].under(layer, place)
    keys = {
        _listed((*key, "keys", name), names): _channel_key(given, (*key, "keys", name))
        for name, given in checking.table(values.get("keys", {}), (*key, "keys")).items()
    }
    channels = tuple(layered.channel(name, keys.get(name)) for name, layered in settings.items())
    return NetworkConfig(network, server, channels, layers={**settings, "": shared})


def _listed(place: Key, names: Collection[str]) -> str:
    """The channel that a key is named after."""
    if (known := channel_name(place[-1])) in names:
        return known
    advice = checking.suggestion(place[-1], names) if names else "use `quizlog channels set`"
    raise Mistake(place, f"not among this network's channels; add it there, or {advice}")


def _channel_key(given: object, key: Key) -> str:
    if type(given) not in (str, int) or not _CHANNEL_KEY.fullmatch(str(given)):
        raise Mistake(key, "expected a key of up to 50 characters, with no space or comma")
    return str(given)


def _refuse_inline_keys(channels: object, key: Key) -> None:
    """Other bots take "#channel key". The usual message would repeat the key in the log."""
    for entry in channels if isinstance(channels, list) else [channels]:
        if isinstance(entry, str) and len(words := entry.split()) > 1:
            raise Mistake(
                key,
                f'expected one channel name with its #, but more follows "{words[0]}";'
                ' a key goes into keys = { "#channel" = "..." }',
            )


def _with_files(server: Server, folder: Path, key: Key) -> Server:
    def located(path: str | None, *names: str) -> str | None:
        if path and not resolve(folder, path).is_file():
            raise Mistake((*key, *names), f"no such file: {resolve(folder, path)}")
        return path and str(resolve(folder, path))

    sasl = server.sasl and replace(
        server.sasl, certificate=located(server.sasl.certificate, "sasl", "certificate")
    )
    return replace(server, ca_file=located(server.ca_file, "ca_file"), sasl=sasl)


def _check_tls(server: Server, key: Key) -> None:
    if server.ca_file and server.fingerprint:
        raise Mistake((*key, "fingerprint"), "give ca_file or fingerprint, not both")
    certificate = server.sasl and server.sasl.certificate
    if not server.tls and (server.ca_file or server.fingerprint or certificate):
        raise Mistake((*key, "tls"), "ca_file, fingerprint and sasl.certificate need tls = true")


def _check_bind(server: Server, key: Key) -> None:
    try:
        if server.bind is not None:
            ip_address(server.bind)
    except ValueError:
        problem = 'expected an IP address of this machine, or "0.0.0.0" or "::" for IPv4 or IPv6'
        raise Mistake((*key, "bind"), problem) from None


def _login_password(login: NickServ | Oper | None, folder: Path, key: Key) -> str | None:
    if login is None:
        return None
    password = _password(login, folder, key, _LONGEST_LOGIN_BYTES)
    if not password:
        raise Mistake(key, "give password_env or password_file")
    return password


def _sasl_password(sasl: Sasl | None, folder: Path, key: Key) -> str | None:
    if sasl is None:
        return None
    password = _password(sasl, folder, key, _LONGEST_SASL_BYTES)
    if bool(password) == bool(sasl.certificate):
        raise Mistake(key, "give one of password_env, password_file and certificate")
    if password and not sasl.account:
        raise Mistake((*key, "account"), "missing; add the account that the password is for")
    if sasl.certificate and sasl.mechanism:
        raise Mistake((*key, "mechanism"), "this is for a password; a certificate needs none")
    return password


def _password(
    owner: Server | Sasl | NickServ | Oper, folder: Path, key: Key, most: int
) -> str | None:
    # No message repeats the key's value: people paste the password itself there.
    if owner.password_env and owner.password_file:
        raise Mistake(key, "give password_env or password_file, not both")
    if owner.password_env:
        key = (*key, "password_env")
        password = os.environ.get(owner.password_env)
        if password is None:
            raise Mistake(key, "the environment variable named here is not set; export it")
    elif owner.password_file:
        key = (*key, "password_file")
        password = _read_password(resolve(folder, owner.password_file), key)
    else:
        return None
    if not (password and password.isprintable()):
        raise Mistake(key, "the password must be one line of text, and not empty")
    if len(password.encode()) > most:
        raise Mistake(key, f"the password is longer than {most} bytes")
    return password


def _read_password(path: Path, key: Key) -> str:
    try:
        password = decode_file(path.read_bytes())
    except OSError as error:
        raise Mistake(key, f"the file named here cannot be read: {error.strerror}") from None
    except ValueError:
        raise Mistake(key, "this is not a file name") from None
    # A wrong guess would show only as a failed login.
    if password.assumed:
        raise Mistake(key, "the file named here is not UTF-8 text")
    return password.utf8.decode().rstrip("\r\n")
