"""How a server answers each command of the bot's."""

import re

from tests.simulation.syntax import tagged, words_of

ACCOUNT = "quiz"
_NAMES_A_LINE = 12
# Services op the bot a moment after it has joined.
_OP_SECONDS = 0.5


def answer(server, link, line):
    words = words_of(line)
    if words[0] == "QUIT":
        server.drop(link)
    elif link.welcomed:
        _serve(server, link, words)
    else:
        _register(server, link, words)
        if not link.owed:
            _welcome(server, link)


def _reply(server, link, number, text):
    server.send(link, f":irc.test {number} {link.client.nick or '*'} {text}")


def _register(server, link, words):
    match words:
        case "CAP", *_ if server.family.CAPABILITIES is not None:
            _negotiate(server, link, words[1:])
        case "AUTHENTICATE", "PLAIN":
            server.send(link, "AUTHENTICATE +")
        case "AUTHENTICATE", _:
            link.client.account = ACCOUNT
            _reply(server, link, 900, f"* {ACCOUNT} :You are now logged in as {ACCOUNT}")
            _reply(server, link, 903, ":Authentication successful")
        case "NICK", _ if server.setup.has_login:
            # Ergo gives the account's name, whatever was asked for.
            link.owed.discard("NICK")
        case "NICK", nick:
            if _takes_nick(server, link, nick):
                link.owed.discard("NICK")
        case "USER", *_ if server.family.SENDS_COOKIE:
            link.owed ^= {"USER", "PONG"}
            server.send(link, "PING :1234567")
        case command, *_:
            link.owed.discard(command)


def _negotiate(server, link, words):
    match words:
        case "LS", *_:
            link.owed.add("CAP")
            server.send(link, f":irc.test CAP * LS :{' '.join(server.capabilities)}")
        case "REQ", wanted:
            link.capabilities.update(wanted.split())
            server.send(link, f":irc.test CAP * ACK :{wanted}")
        case ["END"]:
            link.owed.discard("CAP")


def _welcome(server, link):
    family, account = server.family, link.client.account
    earlier = [each for each in server.connections if each.welcomed]
    twins = [each.client for each in earlier if account and each.client.account == account]
    link.client = twins[0] if twins else link.client
    link.client.nick = account or link.client.nick
    link.welcomed = True
    link.intake.meter.registered()
    _reply(server, link, "001", ":Welcome")
    if family.VERSION:
        _reply(server, link, "002", f":Your host is irc.test, running version {family.VERSION}")
        _reply(server, link, "004", f"irc.test {family.VERSION} iow biklmnopstv")
    _reply(server, link, "005", f"{family.FEATURES} :are supported")
    _reply(server, link, 422, ":No MOTD")
    # Ergo's irc/client.go: a further connection is shown the client's channels unasked.
    for channel in link.client.channels:
        server.send(link, f":{link.client.source} JOIN {channel}")
        _show(server, link, channel)
    if twins:
        server.report("attached", link.client)


def _serve(server, link, words):
    client = link.client
    match words:
        case ("PRIVMSG" | "NOTICE") as command, target, text:
            _pass_on(server, link, command, target, text)
        case ("CPRIVMSG" | "CNOTICE") as command, nick, channel, text:
            _whisper(server, link, command, nick, channel, text)
        case "PING", token:
            server.send(link, f":irc.test PONG irc.test :{token}")
        case "JOIN", channels:
            for channel in channels.split(","):
                _admit(server, link, channel)
        case "PART", channels, *_:
            for channel in filter(client.channels.__contains__, channels.split(",")):
                server.remove(client, channel, f":{client.source} PART {channel}")
        case "WHO", channel, *fields:
            _list(server, link, channel, "".join(fields).partition(",")[2])
        case "MODE", channel, *change if channel.startswith("#"):
            (_change_modes if change else _tell_modes)(server, link, channel, *change)
        case "NICK", nick:
            _takes_nick(server, link, nick)


def _takes_nick(server, link, nick):
    client = link.client
    if client.account:
        _reply(server, link, 400, "NICK :You must use your account name as your nickname")
        return False
    if not server.is_free(nick):
        _reply(server, link, 433, f"{nick} :Nickname is already in use")
        return False
    for each in server.connections:
        if each.welcomed and (each is link or each.client.channels.keys() & client.channels):
            server.send(each, f":{client.source} NICK {nick}")
    client.nick = nick
    return True


def _admit(server, link, channel):
    client, now = link.client, server.timeline.now
    if channel in client.channels:
        return
    if refusal := client.targets.join_refusal(client.nick, channel, server.channels[channel], now):
        _tell_of(server, link, refusal.reply)
    elif channel in server.banned:
        _reply(server, link, 474, f"{channel} :You are banned")
    else:
        has_services = server.family.VERSION is not None
        client.channels[channel] = "@" if server.setup.is_opped and not has_services else ""
        server.channels[channel].joined_at.append(now)
        server.announce([channel], f":{client.source} JOIN {channel}")
        for each in server.links_of(client):
            _show(server, each, channel)
        if server.setup.is_opped and has_services:
            server.timeline.later(_OP_SECONDS, _op, server, client, channel)


def _op(server, client, channel):
    if client in server.bots_in(channel):
        client.channels[channel] = "@"
        server.announce([channel], f":ChanServ!cs@services.test MODE {channel} +o {client.nick}")


def _show(server, link, channel):
    shape = "{}{}!{}" if "userhost-in-names" in link.capabilities else "{}{}"
    names = [link.client.channels[channel] + link.client.nick]
    for each in server.members(channel):
        status = each.channels[channel] + "+" * (channel in each.voices)
        status = status if "multi-prefix" in link.capabilities else status[:1]
        names.append(shape.format(status, each.nick, each.address))
    for at in range(0, len(names), _NAMES_A_LINE):
        _reply(server, link, 353, f"= {channel} :{' '.join(names[at : at + _NAMES_A_LINE])}")
    _reply(server, link, 366, f"{channel} :End")
    if server.setup.has_history:
        _play_back(server, link, channel)


def _play_back(server, link, channel):
    """InspIRCd's m_chanhistory.cpp does it within the JOIN, so before any later reply."""
    server.report("plays_back", channel)
    is_batched = "batch" in link.capabilities
    if is_batched:
        server.send(link, f":irc.test BATCH +old chathistory {channel}")
    else:
        _tell_of(server, link, server.family.before_history(channel))
    for at, line in server.channels[channel].history:
        server.send(link, tagged("batch=old", line) if is_batched else line, at)
    if is_batched:
        server.send(link, ":irc.test BATCH -old")


def _list(server, link, channel, token):
    for each in server.members(channel):
        address = each.address.replace("@", " ")
        if token:
            each.listed_at = server.timeline.now
            _reply(server, link, 354, f"{token} {address} {each.nick} {each.account or 0}")
        else:
            _reply(server, link, 352, f"{channel} {address} irc.test {each.nick} H :0 name")
    _reply(server, link, 315, f"{channel} :End")


def _tell_modes(server, link, channel):
    colour = "c" * server.channels[channel].is_colourless
    _reply(server, link, 324, f"{channel} +{colour}nt")


def _change_modes(server, link, channel, modes, *nicks):
    """The bot only ever gives and takes voice. Changes beyond MODES are ignored."""
    if not link.client.has_status(channel):
        _reply(server, link, 482, f"{channel} :You're not channel operator")
        return
    signs = [sign for sign, letters in re.findall(r"([+-])(v+)", modes) for _ in letters]
    most = re.search(r"\bMODES=(\d+)", server.family.FEATURES)
    done = []
    for sign, nick in list(zip(signs, nicks, strict=True))[: most and int(most[1])]:
        person = server.people.get(nick)
        if person and channel in person.channels:
            (person.voices.add if sign == "+" else person.voices.discard)(channel)
            done.append((f"{sign}v", nick))
        else:
            _reply(server, link, 441, f"{nick} {channel} :They aren't on that channel")
    if done:
        letters, nicks = zip(*done, strict=True)
        change = f"{''.join(letters)} {' '.join(nicks)}"
        server.announce([channel], f":{link.client.source} MODE {channel} {change}")


def _pass_on(server, link, command, target, text):
    client, family = link.client, server.family
    recipient = server.channels[target] if target.startswith("#") else server.people.get(target)
    if recipient is None:
        if command == "PRIVMSG":
            _reply(server, link, 401, f"{target} :No such nick")
        return
    message = server.message(command, client, target, recipient, text)
    if message.is_public and (target in server.muted or target not in client.channels):
        for watcher in server.watchers:
            watcher.shut_out(server, message)
        if server.muted.get(target, True):
            _tell_of(server, link, family.cannot_send(message, family.MUTED))
    elif refusal := family.refusal(message, client.targets, server.timeline.now):
        link.intake.meter.penalise(refusal.penalty_seconds)
        _tell_of(server, link, refusal.reply)
        server.report("refused", link, message, refusal.cause)
    else:
        server.relay(link, message)


def _whisper(server, link, command, nick, channel, text):
    """ircu's ircd/s_user.c: it uses up no target."""
    client, person = link.client, server.people.get(nick)
    if command not in server.family.FEATURES:
        _reply(server, link, 421, f"{command} :Unknown command")
    elif person is None:
        _reply(server, link, 401, f"{nick} :No such nick")
    elif channel not in client.channels:
        _reply(server, link, 442, f"{channel} :You're not on that channel")
    elif not client.has_status(channel):
        _reply(server, link, 489, f"{channel} :You're neither voiced nor channel operator")
    elif channel not in person.channels:
        _reply(server, link, 441, f"{nick} {channel} :They aren't on that channel")
    else:
        server.relay(link, server.message(command[1:], client, nick, person, text))


def _tell_of(server, link, reply):
    if reply:
        server.send(link, f":irc.test {reply}")
