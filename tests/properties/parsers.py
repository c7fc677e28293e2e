"""What holds for any input to each parser. Hypothesis and the fuzzer both try to refute it."""

import re

from quizlog.games.registry import SETTINGS
from quizlog.irc.composer import compose
from quizlog.irc.outgoing import Outgoing, Queued
from quizlog.irc.wire import Framer, Line, Unsendable, encode, parse
from quizlog.questions.formats.reading import QuestionFile
from quizlog.questions.formats.records import FileRefused
from quizlog.questions.judging import judge
from quizlog.questions.model import LEVELS, Question
from quizlog.questions.normalising import fold
from quizlog.questions.reasons import REASON_WORDS
from quizlog_config import loader
from quizlog_config.text_decoding import decode
from tests.irc.wiring import Wired, seated

_ONE_LINE = re.compile(rb"[^\0\r\n]{1,510}\r\n")
_TERMINAL_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def a_session_survives(stream, capabilities):
    """Whatever a server sends, nothing raises and each line in reply is one that may be sent."""
    wired = Wired() if capabilities is None else seated(capabilities, "WHOX")
    sent = wired.feed(*Framer().feed(stream + b"\n")) + wired.wait(30)
    assert all(_ONE_LINE.fullmatch(line.encode() + b"\r\n") for line in sent)


def framing_ignores_packets(stream, size):
    framer = Framer()
    packets = (stream[at : at + size] for at in range(0, len(stream), size))
    assert [line for packet in packets for line in framer.feed(packet)] == Framer().feed(stream)


def a_command_arrives_as_meant(params, trailing):
    try:
        raw = encode("PRIVMSG", *params, trailing=trailing)
    except Unsendable:
        return
    assert _ONE_LINE.fullmatch(raw)
    assert parse(raw[:-1]) == Line("PRIVMSG", [*params, trailing])


def speech_stays_text(text, source_bytes):
    """Every line fits as relayed, and none is a CTCP or starts like another bot's command."""
    queued, said = Queued(Outgoing("#games", "#games", text), 0, 0), []
    while queued.rest:
        line = compose(queued, (), ("PRIVMSG", "#games"), source_bytes, plain=False, now=0)
        assert _ONE_LINE.fullmatch(b":" * source_bytes + line.raw)
        said.append(line.raw.decode().removeprefix("PRIVMSG #games :"))
        assert "\x01" not in said[-1]
        assert not said[-1].startswith(tuple("!./@"))
    if len(said) < 12:
        assert [*filter(str.isalpha, "".join(said))] == [*filter(str.isalpha, text)]


def judging_is_sound(answer, guess, language):
    question = Question("?", (answer,))
    judgement = judge(question, guess, language)
    assert judgement.right == (judgement.answer == 0)
    assert judge(question, answer, language).right == bool(answer.strip())
    if guess != answer:
        assert judge(question, f"\x02{guess}\x0f ", language).right == judgement.right
    # The answer stands in for a question's text, so that odd texts are read as evidence too.
    for asked in (question, Question(f"Who is {answer}?", (answer,))):
        lenient = judge(asked, guess, language, lenient=True)
        assert lenient.reason in REASON_WORDS
        assert lenient.right == (lenient.answer == 0)
        assert lenient == judgement or (lenient.right and not judgement.right)
    if fold(guess) != fold(answer):
        guarded = Question("Who?", (answer,), distractors=(guess,))
        assert not judge(guarded, guess, language, typos=True, lenient=True).right


def a_config_loads_or_is_explained(raw, folder):
    (path := folder / "quizlog.toml").write_bytes(raw)
    try:
        config = loader.load(path, SETTINGS)
    except loader.ConfigError as error:
        message = str(error)
    else:
        for network in config.networks:
            for channel in network.channels:
                encode("JOIN", channel.name, *filter(None, [channel.key]))
            encode("NICK", network.server.nick)
        return
    assert message.startswith(f"{path}: ")


def a_bank_is_clean_or_refused(raw, format_name, folder):
    (path := folder / "questions").write_bytes(raw)
    try:
        records = [record for _, record in QuestionFile(path, format_name).records()]
    except FileRefused as refusal:
        records = [refusal.about("questions")]
    for record in records:
        if not isinstance(record, Question):
            assert not _TERMINAL_CONTROLS.search(str(record))
            continue
        assert record.answers
        assert record.level in (None, *LEVELS)
        assert not record.choices or record.answers[0] in record.choices
        assert record.text or record.kind == "scramble"
        assert all(field.strip() for field in (*record.answers, *record.choices))
        for field in (record.text, record.category or "", *record.answers, *record.choices):
            assert not _TERMINAL_CONTROLS.search(field)
        assert judge(record, decode(record.answers[0].encode())).right
