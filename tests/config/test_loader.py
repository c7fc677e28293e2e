import re

import pytest

from quizlog.games.registry import SETTINGS
from quizlog_config.loader import ConfigError, example, from_urls, load, load_site

HOME = '[networks.home]\nhost = "irc.test"\nchannels = ["#games"]\n'
SECRET = "correct-horse-7"


@pytest.fixture
def loaded(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "quizlog.toml").write_bytes(text.encode(encoding))
        return load(tmp_path / "quizlog.toml", SETTINGS)

    return read


def test_two_keys_are_enough(loaded, tmp_path):
    config = loaded(HOME)
    (home,) = config.networks
    assert (home.port, home.server.tls, home.server.nick) == (6697, True, "quiz")
    assert (home.server.flood, home.server.connections) == ("auto", 1)
    assert config.database == tmp_path / "quizlog.db"
    assert loaded(HOME + "tls = false").networks[0].port == 6667


def test_the_example_loads_and_its_comments_show_the_defaults(loaded):
    top, defaults = example().split("\n[defaults]\n")
    defaults = defaults.partition("# [networks.home.overrides")[0]
    # Left out, a bank may be a file that happens to be there.
    shown = re.sub(r"(?m)^# (?!\w*questions)(\w+ = )", r"\1", defaults)
    assert "\nround_seconds = 60" in shown
    assert loaded(f"{top}\n[defaults]\n{shown}") == loaded(example())


def test_each_layer_changes_only_what_it_names(loaded):
    config = loaded("""
        [defaults]
        prefix = "."
        hint = { round_seconds = 10, top_players = 1, winning_score = 1 }
        [networks.home]
        host = "irc.test"
        channels = ["#games", "#Quiz"]
        defaults.hint = { top_players = 2, winning_score = 2 }
        overrides."#QUIZ" = { language = "de", hint.winning_score = 3 }
        [networks.other]
        host = "other.test"
        channels = ["#quiz"]
    """)
    channels = [channel for network in config.networks for channel in network.channels]
    hints = [channel.games["hint"] for channel in channels]
    assert [(each.round_seconds, each.top_players, each.winning_score) for each in hints] == [
        (10, 2, 2),
        (10, 2, 3),
        (10, 1, 1),
    ]
    assert {channel.settings.prefix for channel in channels} == {"."}
    assert [each.questions[0].path for each in hints] == ["starter:en", "starter:de", "starter:en"]


def test_paths_are_relative_to_the_file(loaded, tmp_path):
    (tmp_path / "secret").write_text(f"\ufeff{SECRET}\r\n", "utf-8")
    config = loaded(f"""database = "logs/q.db"\n{HOME}password_file = "secret"
        defaults.hint.questions = ["a.txt", {{ path = "/b.txt", format = "Star" }}]""")
    (home,) = config.networks
    assert config.database == tmp_path / "logs/q.db"
    assert [(each.path, each.format) for each in home.channels[0].games["hint"].questions] == [
        (str(tmp_path / "a.txt"), None),
        ("/b.txt", "star"),
    ]
    assert home.password == SECRET
    assert SECRET not in repr(config)


def test_a_config_may_mix_utf_8_and_windows_1252(tmp_path):
    (tmp_path / "q.toml").write_bytes(b"# Gr\xfc\xdfe\n" + 'database = "café.db"'.encode())
    assert load_site(tmp_path / "q.toml").database.name == "café.db"


def test_a_password_file_must_be_unicode(loaded, tmp_path):
    (tmp_path / "secret").write_text("sésame\n", "utf-16")
    assert loaded(HOME + 'password_file = "secret"').networks[0].password == "sésame"
    (tmp_path / "secret").write_text("sésame\n", "cp1252")
    with pytest.raises(ConfigError, match="not UTF-8 text"):
        loaded(HOME + 'password_file = "secret"')


def test_only_a_to_z_are_lowered_in_a_channels_name(loaded):
    config = loaded(HOME.replace('"#games"', '"#Games", "#GAMES", "#ÜBUNG"'))
    assert [channel.name for channel in config.networks[0].channels] == ["#games", "#Übung"]


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("\n", "\r\n", "utf-8-sig"),
        ("\n", "\r\n", "utf-16"),
        ("\n", "\r", "cp1252"),
        (" = ", "\xa0=\xa0", "utf-8"),
        ("false", "False", "utf-8"),
        ("false", '"false"', "utf-8"),
        ("7000", '"7000"', "utf-8"),
        ('"de"', '" DE "', "utf-8"),
        ('["#games"]', '"#games"', "utf-8"),
        ("Europe/Berlin", "europe/berlin", "utf-8"),
    ],
)
def test_a_file_is_read_as_people_save_and_type_it(loaded, old, new, encoding):
    text = f'database = "ü=True\xa0.db"\ntimezone = "Europe/Berlin"\n{HOME}'
    text += 'port = 7000\ntls = false\ndefaults.language = "de"\n'
    config = loaded(text.replace(old, new), encoding)
    assert config.database.name == "ü=True\xa0.db"
    assert (config.networks, config.timezone) == (loaded(text).networks, loaded(text).timezone)


@pytest.mark.parametrize(
    ("text", "key", "fix"),
    [
        ("", "networks", "add [networks.NAME]"),
        ('[networks]\nhost = "a"', "networks", "needs a name"),
        ("[networks.home]", "networks.home.host", "missing; add it"),
        ('[networks.home]\nhost = "a"', "networks.home.channels", 'channels = ["#games"]'),
        ('nick = "a"\n' + HOME, "nick", "move it below [networks.NAME]"),
        ('timezone = "Mars"\n' + HOME, "timezone", "Europe/Berlin"),
        (HOME.replace("irc.test", "irc.test:6697"), "networks.home.host", "no port"),
        (HOME.replace("irc.test", "irc_test"), "networks.home.host", "underscore"),
        (HOME.replace("#games", "games"), "networks.home.channels", "with its #"),
        (HOME.replace("#games", "#a,#b"), "networks.home.channels", "one channel name"),
        (HOME + "nik = 1", "networks.home.nik", "did you mean nick?"),
        (HOME + "Port = 1", "networks.home.Port", "did you mean port?"),
        (HOME + "ssl = true", "networks.home.ssl", "did you mean tls?"),
        (HOME + "zzz = 1", "networks.home.zzz", "choose from host, port"),
        (HOME + "port = 70000", "networks.home.port", "from 1 to 65535, not 70000"),
        (HOME + 'tls = "yes"', "networks.home.tls", "true or false"),
        (HOME + 'nick = "a\\r\\nQUIT"', "networks.home.nick", "an IRC nick"),
        (HOME + "flood.per_second = nan", "networks.home.flood.per_second", "a number from"),
        (HOME + 'bind = "eth0"', "networks.home.bind", "an IP address"),
        (HOME + 'fallbacks = ["a.test:7000"]', "networks.home.fallbacks.host", "no port"),
        (HOME + 'nickserv.account = "a"', "networks.home.nickserv", "give password_env"),
        (HOME + 'keys."#game" = "a"', 'networks.home.keys."#game"', "mean #games?"),
        (HOME + f'keys."#games" = "{SECRET} b"', 'networks.home.keys."#games"', "no space"),
        (HOME.replace("#games", f"#games {SECRET}"), "networks.home.channels", "goes into keys"),
        (HOME + "sasl = true", "networks.home.sasl", "expected a table"),
        (HOME + 'sasl.account = "a"', "networks.home.sasl", "give one of password_env"),
        (HOME + 'sasl.password_env = "PATH"', "networks.home.sasl.account", "missing"),
        (HOME + 'moderators = ["ada!*@*"]', "networks.home.moderators", "anyone can take a nick"),
        (HOME + 'ca_file = "ca.pem"', "networks.home.ca_file", "no such file"),
        (HOME + 'fingerprint = "ab"', "networks.home.fingerprint", "64 hexadecimal"),
        (HOME + f'tls = false\nfingerprint = "{"ab" * 32}"', "networks.home.tls", "tls = true"),
        (HOME + 'prefix = "."', "networks.home.prefix", "move it to [networks.home.defaults]"),
        (HOME + 'database = "a"', "networks.home.database", "the top of the file"),
        (HOME + 'overrides."#game" = {}', 'networks.home.overrides."#game"', "mean #games?"),
        (HOME + "[defaults.hnit]", "defaults.hnit", "did you mean hint?"),
        (HOME + "[defaults]\ntop_players = 1", "defaults.top_players", "as in hint.top_players"),
        (HOME + "[defaults.hint]\ncolours = true", "defaults.hint.colours", "up to [defaults]"),
        (HOME + '[defaults]\nstart_by = "op"', "defaults.start_by", '"ops"'),
        (HOME + "[defaults.hint]\nround_seconds = 0", "defaults.hint.round_seconds", "above 0"),
        (
            HOME + '[defaults.hint]\nquestions = { path = "a", encoding = "polish" }',
            "defaults.hint.questions.encoding",
            'unknown encoding "polish"',
        ),
        (HOME + "nick = quiz", "not valid TOML", "line 4, column 8); text and #channels need"),
        (HOME + "nick: quiz", "not valid TOML", "write key = value"),
        (HOME + 'host = "b"\n', "not valid TOML", "given twice"),
        (HOME + 'ca_file = "C:\\pem"', "not valid TOML", "single quotes"),
        (HOME + "[networks.home.overrides.#games]", "not valid TOML", "a channel needs quotes"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_fix(loaded, tmp_path, text, key, fix):
    with pytest.raises(ConfigError, match=re.escape(fix)) as raised:
        loaded(text)
    assert str(raised.value).startswith(f"{tmp_path / 'quizlog.toml'}: {key}: ")


@pytest.mark.parametrize(
    "line",
    [
        f'password = "{SECRET}"',
        f'password_env = "{SECRET}"',
        f'password_file = "{SECRET}"',
        f'password_env = ["{SECRET}"]',
        f'sasl = {{ account = "quiz", password = "{SECRET}" }}',
        'password_env = "TWO_LINES"',
    ],
)
def test_no_message_repeats_a_password(loaded, monkeypatch, line):
    monkeypatch.setenv("TWO_LINES", f"{SECRET}\nQUIT")
    with pytest.raises(ConfigError, match=r"networks\.home\.(sasl\.)?password") as raised:
        loaded(HOME + line)
    assert SECRET not in str(raised.value)


def test_reading_the_log_needs_no_password(tmp_path):
    (tmp_path / "q.toml").write_text(HOME + 'password_env = "NOT_SET"')
    assert load_site(tmp_path / "q.toml").database == tmp_path / "quizlog.db"


@pytest.mark.parametrize(
    ("urls", "expected"),
    [
        ("ircs://irc.test/#games", ("irc.test", True, 6697, "quiz", ["#games"])),
        ("IRCS://IRC.test#games", ("irc.test", True, 6697, "quiz", ["#games"])),
        ("irc://irc.test/a,%23b,##c", ("irc.test", False, 6667, "quiz", ["#a", "#b", "##c"])),
        ("irc://bot@[::1]:7000/#a", ("::1:7000", False, 7000, "bot", ["#a"])),
        ("irc://irc.test/#a irc://irc.test/#b", ("irc.test", False, 6667, "quiz", ["#a", "#b"])),
    ],
)
def test_urls(urls, expected):
    (found,) = from_urls(urls.split(), SETTINGS).networks
    channels = [channel.name for channel in found.channels]
    assert (found.name, found.server.tls, found.port, found.server.nick, channels) == expected


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("irc.test", "write ircs://"),
        ("ircs://irc.test/", "write ircs://"),
        ("https://irc.test/#a", "write ircs://"),
        ("ircs://irc.test:port/#a", "bad host or port"),
        ("ircs://irc.test/#a%0D%0AQUIT", "one channel name"),
        ("irc://first.test/#b", "another scheme"),
        (f"ircs://quiz:{SECRET}@irc.test/#a", "passwords stay off the command line"),
    ],
)
def test_a_bad_url_is_counted_and_not_quoted(url, said):
    with pytest.raises(ConfigError, match=f"^URL 2: .*{said}") as raised:
        from_urls(["ircs://first.test/#a", url], SETTINGS)
    assert SECRET not in str(raised.value)


@pytest.mark.parametrize(
    ("given", "read"), [("true", True), ('"false"', False), ('" Auto"', "auto"), ("1", True)]
)
def test_voice_players_is_a_truth_or_auto(loaded, given, read):
    config = loaded(f"defaults.voice_players = {given}\n{HOME}")
    assert config.networks[0].channels[0].settings.voice_players == read


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('defaults.voice_players = "yes"', 'expected true or false or "auto", not "yes"'),
        ('user_modes = "+x foo"', 'expected user modes, such as "+x"'),
        ('nickserv = { style = "anope" }', 'expected "atheme" or "oftc" or'),
    ],
)
def test_a_wrong_choice_names_the_right_ones(loaded, line, said):
    with pytest.raises(ConfigError, match=re.escape(said)):
        loaded(HOME + line)


def test_only_a_sasl_password_may_be_longer_than_a_line(loaded, monkeypatch):
    monkeypatch.setenv("LONG", "x" * 2048)
    config = loaded(HOME + 'sasl = { account = "quiz", password_env = "LONG" }')
    assert len(config.networks[0].sasl_password) == 2048
    with pytest.raises(ConfigError, match="longer than 480 bytes"):
        loaded(HOME + 'password_env = "LONG"')


def test_a_link_with_no_channels_is_named(loaded):
    with pytest.raises(ConfigError, match=r"links\.friday.*channels"):
        loaded(HOME + "[links.friday]\n")
