"""Well-formed inputs, which are damaged to get near the parsers' inner parts."""

from quizlog_config.loader import example
from tests.questions.test_saved_files import RECORDS, clean_file

CAPABILITIES = (None, "", "account-tag echo-message extended-join userhost-in-names")
LANGUAGES = (None, "en", "de", "it")
CONFIG = (example() + "\n").encode()
SHORT_CONFIG = b"""database = "quiz.db"
timezone = "Europe/Berlin"
[networks.home]
host = "irc.test"
port = 6697
nick = "quiz"
channels = ["#games", "#quiz"]
keys = { "#quiz" = "word" }
moderators = ["account:ada", "*!*@staff.test"]
flood = { burst = 4, per_second = 0.5 }
[defaults.hint]
round_seconds = 60
questions = ["starter:en", { path = "a.txt", format = "hash" }]
[networks.home.overrides."#quiz"]
language = "de"
"""
BANKS = [
    *((name, clean_file(name).encode()) for name in RECORDS),
    ("hash", b"Largest planet?#Mars#Jupiter#Venus#Pluto#B#2\nFirst?#a#b#c#A\n"),
    ("kaos", b"KAOS: Name two colours*red*green\nKAOS: Two metals*tin*lead\n"),
    (
        "moxquizz",
        b"Category: Art\nQuestion: Who?\nAnswer: Max #Ernst#\nRegexp: ern?st\nLevel: hard",
    ),
    ("table", b"question;a;b;c;correct;level\nWhich?;x;y;z;b;3\n"),
    ("table", b"Which one?\t<i>x</i> (or y)\nAnd the other?\t(A.) z\n"),
    ("json", b'{"x": [{"q": "Q?", "options": ["a", "b"], "answer": 0}, {"q": "R", "a": 1}]}'),
    ("yaml", b"all:\n- question: Q?\n  answer: a\n  wrong: [b, c]\n- {question: R, answer: 1}\n"),
    ("jsonl", b'{"question": "Q?", "answers": ["a"], "choices": ["a", "b"], "level": 2}\n'),
]
SERVER_LINES = [
    b"CAP * LS :sasl=PLAIN echo-message account-tag",
    b"CAP * ACK :echo-message",
    b"CAP quiz DEL :echo-message",
    b":irc.test 001 quiz :Welcome",
    b":irc.test 005 quiz PREFIX=(ov)@+ CHANLIMIT=#:10 MODES=4 BOT=B TARGMAX=JOIN:2 :are supported",
    b":irc.test 376 quiz :End",
    b":irc.test 433 * quiz :In use",
    b":quiz!q@bot.test JOIN #games * :name",
    b":irc.test 353 quiz = #games :@op +ann!a@a.test",
    b":irc.test 366 quiz #games :End",
    b":irc.test 352 quiz #games a a.test irc.test ann H :0 Ann",
    b":irc.test 354 quiz 71 a a.test ann Ada",
    b":irc.test 404 quiz #games :Cannot send",
    b"@account=Ada;time=2026-01-01T00:00:00Z :ann!a@a.test PRIVMSG #games :hello",
    b":ann!a@a.test NICK bob",
    b":quiz!q@bot.test NICK other",
    b":ann!a@a.test CHGHOST b b.test",
    b":ann!a@a.test QUIT :a.test b.test",
    b":op!o@o.test MODE #games +ov-b ann quiz *!*@*",
    b":irc.test MODE quiz +gR",
    b":op!o@o.test KICK #games quiz :out",
    b":op!o@o.test INVITE quiz #games",
    b"PING :irc.test",
    b":irc.test PONG irc.test :quizlog-1",
]
ANSWERS = ["The Rolling Stones", "1,000.5", "twenty-one", "Henry VIII", "C++", "Straße", "R & B"]
