"""Three owners run their own quizzes, on InspIRCd with Atheme's ChanServ."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from tests.servers.programs import wait_until

# Owner, channel, language, game, bank, time zone, and the word for "Done".
WISHES = (
    ("anna", "#film", "de", "trivia", "film", "Europe/Berlin", "Erledigt"),
    ("bruno", "#musica", "it", "hint", "music", "America/Sao_Paulo", "Fatto"),
    ("carol", "#pub", "en", "challenger", "pub", "Asia/Tokyo", "Done"),
)
BANKS = {
    "film": "Film {n}?#Hitchcock\n",
    "music": "Music {n}?#Vivaldi\n",
    "pub": "Pub {n}?#ale#gin#rum#tea#A\n",
}


def test_owners_set_up_their_channels_from_irc_alone(inspircd, bot, tmp_path):
    for name, line in BANKS.items():
        (tmp_path / f"{name}.txt").write_text("".join(line.format(n=n) for n in range(20)))
    server = inspircd(services=True)
    *owners, guest = server.players(*(wish[0] for wish in WISHES), "guest", channels=())
    network = server.network(invites="ops")
    del network["channels"]

    def start():
        running = bot({"home": network}, banks={name: f"{name}.txt" for name in BANKS})
        running.wait_for("connected as quiz")
        return running

    running = start()
    for owner, (_, channel, language, game, bank, zone, done) in zip(owners, WISHES, strict=True):
        owner.register("owner-password")
        owner.join(channel)
        owner.say("ChanServ", f"REGISTER {channel}")
        owner.hear("is now registered", sender="ChanServ")
        # So that it is ChanServ who makes them an operator.
        guest.join(channel)
        owner.send(f"PART {channel}", f"JOIN {channel}")
        owner.expect("MODE", owner.nick, sender="ChanServ")
        owner.send(f"INVITE quiz {channel}")
        owner.hear("I am a quiz bot", target=channel)
        for key, value in (
            ("language", language),
            ("games", game),
            (f"{game}.questions", bank),
            ("timezone", zone),
        ):
            owner.say(channel, f"!set {key} {value}")
            owner.hear(f"{done}: {key} = {value}")
    # The first full minute that leaves time to kill the bot before it.
    due = (datetime.now(UTC) + timedelta(seconds=80)).replace(second=0, microsecond=0)
    for owner, (_, channel, _, game, _, zone, _) in zip(owners, WISHES, strict=True):
        owner.say(channel, f"!schedule add daily {due.astimezone(ZoneInfo(zone)):%H:%M} {game}")
        owner.hear(zone)

    before = running.read("channels")
    for text in ("!set language de", "!unset games", "!schedule remove 1", "!part"):
        guest.say("#pub", text)
        guest.hear("That is for the operators of #pub")
    guest.join("#guests")
    guest.send("INVITE quiz #guests", "MODE #guests -o guest")
    guest.hear("Only an operator of #guests can invite me")
    running.kill()
    assert running.read("channels") == before
    assert [(each["channel"], each["source"], each["history"][0]["by"]) for each in before] == [
        (channel, "invite", owner) for owner, channel, *_ in WISHES
    ]

    running = start()
    wait_until(lambda: datetime.now(UTC) > due - timedelta(seconds=30), lambda: "not due")
    anna, bruno, carol = owners
    anna.hear(r"Film \d+\?")
    anna.say("#film", "hitchcock")
    anna.hear("Richtig")
    bruno.hear(r"Music \d+\?")
    bruno.say("#musica", "vivaldi")
    bruno.hear("Esatto")
    carol.hear("Type !play")
    carol.say("#pub", "!play")
    carol.say("#pub", "!go")
    carol.hear(r"Pub \d+\?")

    running.kill()
    running = start()
    carol.hear("goes on after")
    carol.send("KICK #pub quiz :thanks")
    running.wait_for("#pub: its invitation has ended")
    assert running.read("start", "trivia", "--channel", "#film")["status"] == "waiting"
    assert sorted(each["game"] for each in running.read("matches")) == sorted(w[3] for w in WISHES)
    assert [each["status"] for each in running.read("channels")] == ["active", "active", "left"]
    assert running.status()["healthy"]
    running.read("verify")
