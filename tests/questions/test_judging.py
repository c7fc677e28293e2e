from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizlog.questions import judging
from quizlog.questions.judging import Judgement, comparable, judge
from quizlog.questions.model import Question


def verdict(
    answer: str, guess: str, language: str | None = None, regexp: str | None = None
) -> Judgement:
    return judge(Question("?", (answer,), regexp=regexp), guess, language)


def pairs(table: str) -> list[list[str]]:
    """Read `left = right` pairs, separated by ` ; ` or by line ends."""
    lines = table.strip().splitlines()
    return [pair.split(" = ") for line in lines for pair in line.strip().split(" ; ")]


FORGIVEN = {
    "formatting": "Oslo = \x02Oslo\x02 ; 77 = \x0304,0177",
    "case and spacing": "New York = newyork ; Київ = КИЇВ ; 5 km = 5KM ; 1/2 = 1 / 2"
    " ; 2:1 = 2 : 1 ; #9 = # 9",
    "punctuation": """
        U.S.A. = usa ; St. Louis = st louis ; AC/DC = acdc ; M*A*S*H = mash ; V.I.P. = vip
        Rock 'n' Roll = rock n roll ; Catch-22 = catch 22 ; 1914–1918 = 1914 - 1918 ; −7 = -7
        Oslo = Ｏｓｌｏ ; Oslo = Os\u200blo ; Hawaiʻi = hawaii ; ¿Qué? = qué ; #9 = 9 ; H₂O = h2o
        E=mc² = e=mc^2 ; 10³ = 10^3 ; 1½ = 1 1/2 ; F♯ = f# ; B♭ = Bb ; ❤️ = ❤ ; * = "*"
        -7 = "-7" ; No.5 = no 5 ; A-ha = aha ; Lego™ = lego ; 東京 = 東京。 ; It´s = its
        Boeing 747-400 = boeing 747 400 ; I/O = io ; A-Z = az ; OS/2 = os2 ; km/h = kmh ; U-2 = u2
        Y-M-C-A = ymca ; F=m*a = f=ma ; x*y = xy ; x^2 = x**2 ; 2-1/2 = 2 1/2 ; 5 = *5*
        (a-b)/2 = (a - b) / 2. ; Cl⁻ = cl- ; NO₃⁻ = no3-? ; kilo- = kilo ; bi- = bi ; 1945- = 1945
    """,
    "accents": """
        Tromsø = tromso ; Tromsø = tromsoe ; Łódź = lodz ; Æsop = aesop ; Œuvre = oeuvre
        Þór = thor ; Köln = koln ; Köln = koeln ; Gießen = giessen ; Århus = aarhus
        İzmir = izmir ; Αθήνα = αθηνα ; ёж = еж ; Việt Nam = vietnam ; Jörg Löw = Jörg Loew
    """,
    "number format": """
        1,000,000 = 1 000 000 ; 12'500 = 12500 ; .5 = 0.5 ; 1.000.000 = 1000000 ; 2.5 = 2,5
        1,00,000 = 100000 ; 1,2,3 = 1 2 3 ; May 8,1945 = may 8 1945
    """,
    "article": """
        The Doors = doors ; Doors, The = the doors ; An owl = the owl ; The A-Team = a team
        Der Rhein = rhein ; Il Colosseo = colosseo ; A Minor Miracle = minor miracle
        Doors = *the doors* ; Doors = ...the doors ; Doors = [the doors]
    """,
    "ampersand": """
        R&B = r and b ; Rock 'n' Roll = rock and roll ; Max und Moritz = max & moritz
        Romeo e Giulietta = romeo & giulietta ; Romeo + Juliet = romeo and juliet
    """,
    "symbol name": """
        F# = f sharp ; E♭ = e flat ; 5% = 5 percent ; $5 = 5 dollars ; 37°C = 37 c
        37°C = 37 degrees celsius ; 5% = 5 per cent ; $2.5 million = 2.5 million dollars
    """,
    "abbreviation": "St. Louis = saint louis ; Mt. Fuji = mount fuji ; St. Gallen = sankt gallen",
    "number words": """
        1984 = nineteen eighty-four ; 1905 = nineteen oh five ; 21st = twenty-first
        101 = a hundred and one ; 2.5 million = 2,500,000 ; -7 = minus seven ; 66 = sixtysix
        3.14 = three point one four ; 007 = zero zero seven ; 1/2 = half ; 2/3 = two thirds
        Rocky II = rocky 2 ; Edward VI = edward the sixth ; May 8th = may 8 ; 7-Eleven = 7 11
        Zwölf = 12 ; 5 = fuenf ; 23 = ventitré ; $5 = five dollars ; 1/3 = one third
        2.5 million = two point five million ; 1½ = one and a half ; 2 trillion = two trillion
        2 Milliarden = 2,000,000,000 ; 2 billion = 2,000,000,000 ; 2 Billionen = zwei Billionen
    """,
}
NEVER_FORGIVEN = """
    Michael = Michal ; poet = pot ; cat = cats ; мой = мои ; かき = かぎ ; パン = ハン ; कम = काम
    ไม้ = ไม่ ; 7 = -7 ; 7 = +7 ; 7 = - 7 ; 5 = .5 ; 2.5 = 25 ; 2,5 = 25 ; 3:15 = 315 ; 1-2 = 12
    1 2 = 12 ; 1/2 = 1-2 ; 10^24 = 1024 ; 10² = 102 ; 1½ = 11/2 ; 5% = 5 ; $5 = 5 ; $5 = £5
    007 = 7 ; 7 = zero seven ; 1000 = thousands ; 12 = one two ; 2 = second ; 1e-5 = 1e5
    F# = F ; A+ = A- ; A- = A ; AB- = AB ; B♭ = B ; The The = the ; A minor = minor ; A B = B
    A flat major = flat major ; Hepatitis A = hepatitis ; Hepatitis, A = hepatitis ; A-ha = ha
    Rocky II = Rocky III ; III = I II ; XIV = 14 ; Malcolm X = Malcolm 10 ; Oslo = oslo bergen
    Oslo = not oslo ; 🐱 = 🐶 ; ≠ = == ; ? = ! ; :D = D ; I ♥ NY = I NY ; -$5 = $5 ; 0,125 = 125
    7 = ...-7 ; 7 = --7 ; i -= 2 = i=2 ; a!=b = a=b ; C-- = C ; O- blood = O blood
    $2 million = $2 ; 1½ = one half ; x*y = x/y ; x*y = x-y ; x/y = x-y ; x/y = xy ; m/s = ms
    x/2 = x*2 ; x^2 = x*2 ; 1/x = 1*x ; pi/2 = 2 pi ; pi/2 = pi*2 ; (a+b)/2 = (a+b)*2
    v=d/t = v=dt ; y=x-1 = y=x*1 ; a^2-b^2 = a^2*b^2 ; speed=way/time = speed=way*time ; a//b = a/b
    Cl- = Cl ; OH⁻ = OH ; NO3- = NO3 ; SO4 2- = SO4 2 ; CH3COO- = CH3COO ; Rh- = Rh ; Cl- = Cl+
    1 Billion = 1 Milliarde ; 2 billion = 2 Milliarden ; 1 Trillion = eine Billion ; 3.10 = 3.1
"""


@pytest.mark.parametrize(
    ("reason", "one", "other"),
    [(reason, *pair) for reason, table in FORGIVEN.items() for pair in pairs(table)],
)
def test_forgiven_in_both_directions(reason: str, one: str, other: str) -> None:
    assert verdict(one, other) == verdict(other, one) == (True, reason, 0)


@pytest.mark.parametrize("language", [None, "en", "de", "it"])
@pytest.mark.parametrize(("one", "other"), pairs(NEVER_FORGIVEN))
def test_refused_in_both_directions(one: str, other: str, language: str | None) -> None:
    assert not verdict(one, other, language).right
    assert not verdict(other, one, language).right


@pytest.mark.parametrize(
    ("language", "answer", "guess"),
    [
        ("de", "Die Hard", "hard"),
        ("de", "Elf", "11"),
        ("de", "drei", "three"),
        ("de", "1.000", "1000"),
        ("de", "3. Stock", "dritter Stock"),
        ("de", "1 Billion", "1000000000000"),
        ("de", "Billion", "1000 Milliarden"),
        ("it", "La Paz", "paz"),
        ("it", "I Robot", "robot"),
        ("it", "L'Aquila", "aquila"),
        ("it", "sei", "6"),
        ("it", "due", "two"),
        ("it", "primo", "1°"),
    ],
)
def test_ambiguous_forms_need_their_language(language: str, answer: str, guess: str) -> None:
    assert verdict(answer, guess, language).right
    assert not verdict(answer, guess, "en").right
    assert not verdict(answer, guess).right


@pytest.mark.parametrize("language", ["de", "it"])
def test_a_decimal_comma_is_not_forgiven(language: str) -> None:
    assert not verdict("42,195", "42195", language).right
    assert verdict("40,000", "40000", language).right


@pytest.mark.parametrize("language", [None, "en", "de", "it"])
def test_a_billion_is_the_english_one_except_in_german(language: str | None) -> None:
    assert verdict("1 Billion", "1000000000", language).right == (language != "de")


@pytest.mark.parametrize(
    ("guess", "reason"),
    [(" \x02\u200b", "empty"), ("1067", "another number"), ("Hastings", "different answer")],
)
def test_a_wrong_guess_has_a_cause(guess: str, reason: str) -> None:
    assert verdict("1066", guess) == (False, reason, None)


def test_the_closest_form_is_the_one_reported() -> None:
    question = Question("?", ("The Hague", "Hague", "Den Haag"))
    assert judge(question, "hague") == (True, "case and spacing", 1)
    assert judge(question, "Den Haag") == (True, "exact", 2)


@pytest.mark.parametrize(
    ("answer", "regexp", "right", "wrong"),
    [
        ("Isaac Newton", "newton", "NEWTON!;newton, isaac", "not newton;hooke newton;newtons"),
        ("dozen", "twelve|12", "12;the twelve", "112;-12;.12;12.5;11 12;twelve hundred"),
        ("Samuel", "sam|sammy", "sammy;sam", "samba"),
        ("volcano", "volcan", "volcanic", "volcanologist"),
        ("Oslo", ".*christiania.*", "christiania", "bergen christiania"),
        ("red and blue", "red.*blue", "red blue", "red or blue;red pink tan grey green blue"),
        ("Rio", r"\mgroesse\M", "Größe", "grosse"),
        ("Oslo", "x*", "", "bergen;the"),
    ],
)
def test_a_regexp_takes_one_guess(answer: str, regexp: str, right: str, wrong: str) -> None:
    for guess in filter(None, right.split(";")):
        assert verdict(answer, guess, regexp=regexp) == (True, "regexp", 0)
    for guess in wrong.split(";"):
        assert not verdict(answer, guess, regexp=regexp).right


@pytest.mark.parametrize("regexp", ["(", "a{9999}", r"(a)\1", "\ud800", "\\"])
def test_a_bad_regexp_is_silent(regexp: str, capfd: pytest.CaptureFixture[str]) -> None:
    assert not verdict("Oslo", "aa", regexp=regexp).right
    assert verdict("Oslo", "oslo", regexp=regexp).right
    assert capfd.readouterr() == ("", "")


def test_comparable_keeps_only_differences_that_matter() -> None:
    assert comparable("The Three Musketeers & Zoë!") == comparable("3 musketeers and zoe")
    assert len({comparable(text) for text in ("C", "C#", "C++", "+", "-", "")}) == 6


FRAGMENTS = "the|a|l'|one|hundred|million|oh|first|und|sei|1|000|ii|.|,|-|$|&|'|\"| |ä|²|\x03"
TEXTS = st.text(st.characters(exclude_categories=())) | st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(FRAGMENTS.split("|")))
)
LANGUAGES = st.sampled_from([None, "en", "de", "it", "xx"])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, TEXTS, LANGUAGES, st.none() | TEXTS)
def test_nothing_raises(answer: str, guess: str, language: str | None, regexp: str | None) -> None:
    judgement = verdict(answer, guess, language, regexp)
    assert judgement.right == (judgement.answer is not None)
    comparable(guess)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS.filter(str.strip), LANGUAGES)
def test_every_answer_accepts_itself(answer: str, language: str | None) -> None:
    assert verdict(answer, answer, language).right
    assert verdict(answer, f" {answer} ", language).right or not comparable(answer)


WORDS = "the a der il n und e saint st percent per cent two zwei ii x i Oslo os lo"
PHRASES = [" ".join(pair).strip() for pair in product(["", *WORDS.split()], WORDS.split())]


@pytest.mark.parametrize("language", [None, "en", "de", "it"])
def test_the_shortcut_for_plain_words_changes_no_judgement(language, monkeypatch):
    answers = ["Oslo", "St Oslo", "Oslo & Os", "2", "2%", "II X", "iix", "The Two", "Öslo", "X-I"]
    guesses = [*PHRASES, "oslo n os", "oslo und os", "two per cent", " os  lo ", "oeslo", " "]
    quickly = [verdict(*each, language) for each in product(answers, guesses)]
    monkeypatch.setattr(judging, "_is_plainly_different", lambda *_: False)
    assert quickly == [verdict(*each, language) for each in product(answers, guesses)]
