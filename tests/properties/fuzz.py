"""`make fuzz`: atheris on the parsers. An input's first byte picks one, and its second a variant.

Arguments go to libFuzzer, so the name of a file that it has saved repeats that failure.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["quizlog", "quizlog_config", "irctokens"]):
    from quizlog.questions.formats.reading import READERS
    from quizlog_config.text_decoding import decode
    from tests.properties import parsers, samples

FOLDER = Path(".fuzz")
FORMATS = (None, *READERS)


def session(raw, variant):
    parsers.framing_ignores_packets(raw, variant + 1)
    parsers.a_session_survives(raw, _pick(samples.CAPABILITIES, variant))


def speech(raw, variant):
    *params, trailing = decode(raw).split("|")
    parsers.a_command_arrives_as_meant(params, trailing)
    parsers.speech_stays_text(decode(raw), variant % 201)


def judging(raw, variant):
    answer, _, guess = decode(raw[:500]).partition("|")
    parsers.judging_is_sound(answer, guess, _pick(samples.LANGUAGES, variant))


def config(raw, variant):
    parsers.a_config_loads_or_is_explained(raw, FOLDER)


def bank(raw, variant):
    parsers.a_bank_is_clean_or_refused(raw, _pick(FORMATS, variant), FOLDER)


TARGETS = (session, speech, judging, config, bank)


def _pick(options, number):
    return options[number % len(options)]


def _corpus():
    for variant in range(len(samples.CAPABILITIES)):
        yield session, variant, b"\r\n".join(samples.SERVER_LINES)
    yield from ((session, 2, line) for line in samples.SERVER_LINES)
    yield speech, 100, "#games|[a - 1] \x0304,1é🎲 ".encode() * 30
    yield from ((judging, 2, f"{each}|{each.lower()}".encode()) for each in samples.ANSWERS)
    yield config, 0, samples.SHORT_CONFIG
    for name, raw in samples.BANKS:
        yield from ((bank, FORMATS.index(each), raw) for each in (name, None))


def main():
    (corpus := FOLDER / "corpus").mkdir(parents=True, exist_ok=True)
    for number, (target, variant, raw) in enumerate(_corpus()):
        (corpus / str(number)).write_bytes(bytes([TARGETS.index(target), variant]) + raw)
    inputs = [argument for argument in sys.argv[1:] if not argument.startswith("-")]
    atheris.Setup(
        [*sys.argv, f"-artifact_prefix={FOLDER}/", *([] if inputs else [str(corpus)])],
        lambda data: len(data) > 1 and _pick(TARGETS, data[0])(data[2:], data[1]),
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
