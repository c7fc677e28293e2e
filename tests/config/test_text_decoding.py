import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizlog_config.text_decoding import EncodingError, decode, decode_argument, decode_file


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        (b"k\xf6ln \x80", "köln €"),
        (b"ensimm\xe4inen*St\xc3\xa5hlberg", "ensimmäinen*Ståhlberg"),
        ("#한국 #クイズ ".encode() + b"caf\xe9", "#한국 #クイズ café"),
        (b"caf\xe9\rcr\xe8me\r", "café\rcrème\r"),
        (b"\xff\xfea", "ÿþa"),
        (b"voil\xc0\n", "voilÀ\n"),
        (b"\x81", "\x81"),
        (b"\x93" + "Émile".encode() + b"\x94", "“Émile”"),
        ("北京".encode() + b"\x85", "北京…"),
        ("Москва".encode()[:-1], "МосквÐ"),
        (b"\xabaqu\xed\xa0\xbb", "«aquí\xa0»"),
        ("cafÃ©".encode(), "cafÃ©"),
    ],
)
def test_a_line_is_utf_8_or_windows_1252_or_both(raw, text):
    assert decode(raw) == text


def test_an_argument_in_latin_1_is_read():
    assert decode_argument("k\udcf6ln") == "köln"


@pytest.mark.parametrize(
    "saved", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_only_a_file_that_is_not_unicode_counts_as_assumed(saved):
    assert decode_file("café".encode(saved)) == ("café".encode(), 3 if saved == "cp1252" else None)
    assert decode_file("café".encode(saved), saved) == ("café".encode(), None)


@pytest.mark.parametrize("saved", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("start", ["“Hamlet”", "Кто", "一", "\0", "\0\0", "a\0"])
def test_the_first_character_does_not_decide_the_encoding(saved, start):
    text = f"{start} is by whom?*Shakespeare\n"
    assert decode_file(text.encode(saved)).utf8.decode() == text


def test_no_character_of_a_large_file_is_cut():
    raw = "北".encode() * 1_000_000
    assert decode_file(raw).utf8 is raw
    assert decode_file(raw + b"\xe9") == (raw + "é".encode(), len(raw))


@pytest.mark.parametrize("saved", ["cp1251", "koi8-r", "shift_jis", "utf-16-le"])
def test_a_named_encoding_is_used(saved):
    assert decode_file("Москва".encode(saved), saved).utf8.decode() == "Москва"


@pytest.mark.parametrize("name", ["", "ansi", "hex", "a\0"])
def test_what_is_no_text_encoding_is_refused(name):
    with pytest.raises(EncodingError, match="unknown encoding"):
        decode_file(b"61", name)


@given(st.lists(st.sampled_from(b"a\0\r\n\x80\xa0\xb0\xc0\xc3\xed\xfe\xff")).map(bytes))
def test_any_bytes_give_text_that_can_be_stored(raw):
    for text in decode(raw), decode_file(raw).utf8.decode():
        assert text.encode(errors="ignore").decode() == text


@given(st.text())
def test_utf_8_is_never_changed(text):
    assert decode(text.encode()) == text
