"""Features, the roster and accounts."""

from random import Random

import pytest

from quizlog.irc import events as irc
from quizlog.irc.isupport import ISupport
from quizlog.irc.outgoing import Outgoing
from tests.irc.wiring import Wired, seated


@pytest.mark.parametrize(
    ("tokens", "folded"),
    [
        ([], "a{}|~Ä"),
        (["CASEMAPPING="], "a{}|~Ä"),
        (["CASEMAPPING=ascii"], "a[]\\^Ä"),
        (["CASEMAPPING=ascii", "-CASEMAPPING"], "a{}|~Ä"),
        (["CASEMAPPING=rfc1459-strict"], "a{}|^Ä"),
        (["CASEMAPPING=strict-rfc1459"], "a{}|^Ä"),
        (["CASEMAPPING=rfc7613"], "a[]\\^ä"),
        (["CASEMAPPING=rfc8265"], "a[]\\^ä"),
    ],
)
def test_case_mappings(tokens, folded):
    isupport = ISupport()
    isupport.learn(tokens)
    assert isupport.fold("A[]\\^Ä") == folded


@pytest.mark.parametrize(
    ("prefix", "operators"),
    [("(qaohv)~&@%+", "qaoh"), ("(ov)@+", "o"), ("(v)+", ""), ("", ""), ("junk", "")],
)
def test_who_runs_a_channel(prefix, operators):
    isupport = ISupport()
    isupport.learn([f"PREFIX={prefix}"])
    assert isupport.operator_modes == set(operators)


def test_names_give_every_status_and_address():
    wired = Wired()
    wired.welcome(isupport="PREFIX=(qohv)~@%+")
    wired.enter("~+boss!b@b.test %half ann ")
    assert wired.news(irc.Ready) == [irc.Ready("#games")]
    people = [person.nick for person in wired.roster.people("#games")]
    assert people == ["quiz", "boss", "half", "ann"]
    assert [nick for nick in people if wired.roster.is_operator(nick, "#games")] == people[1:3]
    assert wired.roster.is_voiced("BOSS", "#games")
    assert wired.roster.find("boss").address == "b@b.test"


def test_other_modes_arguments_are_not_taken_for_nicks():
    wired = seated(isupport="CHANMODES=b,k,lf,mnt")
    wired.feed(":op!o@o MODE #GAMES +bkfm-lo+ov voiced voiced voiced op ann")
    nicks = ("op", "voiced", "ann")
    assert [nick for nick in nicks if wired.roster.is_operator(nick, "#games")] == ["ann"]


def test_status_follows_the_person_and_not_the_nick():
    wired = seated()
    presence = wired.roster.find("op").presence
    wired.feed(":op!o@o NICK chief", ":ann!a@a NICK op")
    assert wired.roster.is_operator("chief", "#games")
    assert not wired.roster.is_operator("op", "#games")
    assert wired.roster.find("chief").presence is presence


@pytest.mark.parametrize("leaving", [":op!o@o PART #games", ":op!o@o QUIT", "KICK #games OP :out"])
def test_whoever_leaves_comes_back_a_stranger(leaving):
    wired = seated()
    presence = wired.roster.find("op").presence
    wired.feed(leaving)
    assert wired.roster.find("op") is None
    wired.feed(":op!o@o JOIN #games")
    assert not wired.roster.is_operator("op", "#games")
    assert wired.roster.find("op").presence is not presence


def test_a_message_comes_with_its_account_time_and_id():
    wired = seated("account-tag")
    wired.feed(
        "@account=Ada;time=T;msgid=M :ann!a@a PRIVMSG #Games :hi", ":ann!a@a PRIVMSG QUIZ :x"
    )
    public, private = wired.news(irc.Heard)
    assert public == irc.Heard(public.person, "#games", "hi", "T", "M")
    assert public.person.identity == "account:ada"
    assert (private.channel, private.person.identity) == (None, "nick:ann")


@pytest.mark.parametrize("leaving", ["QUIT :bye", "PART #games", "NICK other"])
def test_a_sender_who_left_and_came_back_is_a_new_presence(leaving):
    wired, hello = seated(""), ":bob!b@b PRIVMSG #games :hi"
    wired.feed(":bob!b@b JOIN #games", hello, f":bob!b@b {leaving}", hello)
    wired.feed(":bob!b@b JOIN #games", hello)
    first, outside, again = (news.person.presence for news in wired.news(irc.Heard))
    assert outside is None
    assert None is not first is not again is not None


def test_accounts_by_extended_join_and_account_notify():
    wired = seated("extended-join account-notify chghost")
    wired.feed(":bob!b@b JOIN #games Bo :Bob", ":cyd!c@c JOIN #games * :Cyd")
    assert [news.person.account for news in wired.news(irc.Arrived)] == ["Bo", None]
    wired.feed(":bob!b@b ACCOUNT *", ":cyd!c@c ACCOUNT Cy", ":cyd!c@c CHGHOST c cloak")
    assert [news.after[:3] for news in wired.news(irc.Changed)] == [
        ("bob", "b@b", None),
        ("cyd", "c@c", "Cy"),
        ("cyd", "c@cloak", "Cy"),
    ]


def test_without_tags_a_channel_is_ready_once_whox_has_named_the_accounts():
    wired = Wired()
    wired.welcome(isupport="WHOX")
    assert wired.enter() == ["WHO #games %tuhna,71"]
    assert wired.feed("263 quiz WHO :Try again") == ["WHO #games %tuhna,71"]
    wired.feed("354 quiz 71 a a.test ann Ada", "354 quiz 71 o o.test op 0")
    assert wired.news(irc.Ready) == []
    wired.feed("315 quiz #games :End")
    assert wired.news() == [irc.Ready("#games")]
    assert wired.roster.find("ann")[:3] == ("ann", "a@a.test", "Ada")
    assert wired.roster.find("op").account is None
    rush = (f":p{number}!p@p JOIN #games" for number in range(50))
    assert wired.feed(*rush) == ["WHO #games %tuhna,71"]


@pytest.mark.parametrize(
    "last", [["315 quiz #games :End"], ["421 quiz WHO :Unknown command", "324 quiz #games +n"]]
)
def test_where_names_have_no_addresses_a_channel_is_ready_once_who_is_answered(last):
    wired = Wired()
    wired.welcome()
    names = ":quiz!q@bot.test JOIN #games", "353 quiz = #games :ann", "366 quiz #games :End"
    assert wired.feed(*names) == ["WHO #games", "MODE #games"]
    wired.feed("352 quiz #games a a.test irc.test ann H :0 Ann")
    assert wired.roster.find("ann").address == "a@a.test"
    assert wired.news(irc.Ready) == []
    wired.feed(*last)
    assert wired.news() == [irc.Ready("#games")]


def test_a_netsplit_is_told_from_a_quit_and_names_the_account():
    wired = seated("account-tag")
    wired.feed(":op!o@o QUIT :Quit: a.test b.test", "@account=Ada :ann!a@a QUIT :*.net *.split")
    (split,) = wired.news(irc.Split)
    assert (split.person.identity, split.channels) == ("account:ada", ("#games",))


@pytest.mark.parametrize(
    "line",
    [
        ":ann!a@a PRIVMSG quiz :\x01TIME\x01",
        ":*status!znc@znc.in PRIVMSG quiz :Connected!",
        ":ann!a@a NOTICE #games :!help",
        ":ann!a@a PRIVMSG @#games :for operators",
        ":ann!a@a PRIVMSG #other :!help",
        ":irc.test PRIVMSG quiz :!help",
        ":quiz!quizlog@bot.test PRIVMSG #games :!help",
    ],
)
def test_lines_that_are_neither_heard_nor_answered(line):
    wired = seated()
    assert (wired.feed(line), wired.news()) == ([], [])


def test_modes_that_block_private_answers_are_removed_once():
    wired = seated()
    assert wired.feed(":quiz MODE quiz :+iRg") == ["MODE quiz -R", "MODE quiz -g"]
    assert wired.feed(":quiz MODE quiz :+R") == []


def test_no_line_from_a_server_raises():
    random = Random(1)
    commands = "001 004 005 263 315 324 353 354 366 376 396 404 433 439 470 474 489 707 ACCOUNT"
    commands += (
        " AUTHENTICATE CAP CHGHOST NOTICE TAGMSG JOIN KICK MODE NICK PART PING PONG PRIVMSG QUIT"
    )
    words = ["#games", "quiz", "ann", "*", ":", "71", "+o", "+R", "@", "LS", "PREFIX=", "é" * 300]
    sources = ["", ": ", ":quiz!q@q ", ":ann!a@a ", ":! ", "@account=;=;\\ :ann "]
    for _ in range(100):
        wired = seated("account-tag", "WHOX") if random.random() < 0.8 else Wired()
        for _ in range(60):
            parts = [random.choice(commands.split()), *random.choices(words, k=random.randrange(7))]
            sent = wired.feed(random.choice(sources) + " ".join(parts))
            assert all(len(line.encode()) <= 510 for line in sent)


def test_a_source_may_have_a_host_and_no_user():
    wired = seated()
    wired.feed(":ann!a@a.test PRIVMSG #games :one", ":ann@a.test PRIVMSG #games :two")
    wired.feed(":bob@b.test PRIVMSG quiz :three", ":op@o.test QUIT :bye")
    assert [each.person[:2] for each in wired.news(irc.Heard)] == [
        ("ann", "a@a.test"),
        ("ann", "a@a.test"),
        ("bob", "@b.test"),
    ]
    assert wired.roster.find("op") is None


def test_a_newcomers_account_is_asked_for_before_the_games_lines_but_not_for_a_stream_of_them():
    wired = seated(isupport="WHOX")
    wired.feed("315 quiz #games :End")
    firsts = []
    for number in range(5):
        wired.wait(0.1)
        wired.session.say(Outgoing("#games", "#games", "Verdict"), wired.now)
        firsts.append(wired.feed(f":p{number}!p@p JOIN #games")[0].split()[0])
    assert firsts == ["WHO"] * 4 + ["PRIVMSG"]


@pytest.mark.parametrize(("account", "heard"), [("Bo", ["Bo"]), ("0", [None])])
def test_a_stream_of_strangers_does_not_make_a_guest_of_someone_who_reconnects(account, heard):
    wired = seated(isupport="WHOX")
    wired.feed("315 quiz #games :End", ":bob!b@b JOIN #games", f"354 quiz 71 b b bob {account}")
    wired.feed(":bob!b@b QUIT :Ping timeout", *(f":p{n}!p@{n} JOIN #games" for n in range(9)))
    wired.feed(":bob!b@b JOIN #games", ":bob!b@b PRIVMSG quiz :a", "354 quiz 71 b b bob Bo")
    assert [each.person.account for each in wired.news(irc.Heard)] == heard


@pytest.mark.parametrize(("answer", "account"), [(["354 quiz 71 b b bob Bo"], "Bo"), ([], None)])
def test_a_newcomers_lines_wait_for_their_account_and_a_countdown_waits_for_them(answer, account):
    wired = seated(isupport="WHOX")
    wired.feed("315 quiz #games :End", ":bob!b@b JOIN #games", ":bob!b@b PRIVMSG quiz :a")
    wired.session.probe("window", wired.now)
    assert (wired.wait(7), wired.news(irc.Heard)) == ([], [])
    assert wired.feed(*answer) + wired.wait(1) == ["PING quizlog-1"]
    assert [(each.text, each.person.account) for each in wired.news(irc.Heard)] == [("a", account)]


def test_a_bouncer_that_loses_its_server_takes_the_bot_out_of_its_channels():
    wired = seated()
    wired.feed(":*status!znc@znc.in PRIVMSG quiz :Disconnected from IRC. Reconnecting...")
    assert wired.news(irc.Removed) == [irc.Removed("#games")]
