"""What a fair quizmaster accepts, and what not. The examples are model-labelled."""

import pytest

from quizlog.questions.bank import Library
from quizlog.questions.judging import judge, prepare_judge
from quizlog.questions.lenient import matching, places
from quizlog.questions.model import Question
from quizlog_config.values import Source

# Language | question | answer | guesses
ACCEPTED = {
    "form of the name": """
        en | Who wrote Emma? | Jane Austen | austen; j. austen; who is austen; miss austen
        en | | Albert Einstein | einstein; professor einstein
        en | Who played Ripley? | Sigourney Weaver | weaver
        en | Music: Who sang Jolene, which was a hit? | dolly parton | parton
        en | This gymnast scored the first ten. | Nadia Comăneci | comaneci
        en | Which cellist founded Silkroad? | Yo-Yo Ma | ma
        en | Who painted sunflowers? | Vincent van Gogh | van gogh; gogh; vincent gogh; vangogh
        en | Who composed Fidelio? | Beethoven | ludwig van beethoven; ludwig beethoven
        en | Who was shot in Dallas? | John F. Kennedy | john kennedy; john fitzgerald kennedy
        en | Who founded Microsoft? | William Gates | bill gates; william henry gates
        en | Who created Holmes? | Sir Arthur Conan Doyle | conan doyle; doyle; arthur doyle
        en | Who had a dream? | Martin Luther King, Jr. | king; martin luther king
        en | Who played Lincoln? | Daniel Day-Lewis | day-lewis; day lewis
        en | Who wrote Anna Christie? | Eugene O'Neill | o'neill; oneill
        en | Who freed the slaves? | Abraham Lincoln | Lincoln, Abraham; lincoln abraham
        en | Who sang Hound Dog? | Presley | elvis presley
        en | Who lost at Waterloo? | Napoleon Bonaparte | napoleon; bonaparte
        de | Wer schrieb den Faust? | Johann Wolfgang von Goethe | goethe; von goethe
        de | Wer entdeckte die X-Strahlen? | Wilhelm Conrad Röntgen | röntgen; roentgen
        de | Welche Physikerin deutete die Spaltung? | Lise Meitner | meitner; frau meitner
        it | Chi scrisse i Promessi sposi? | Alessandro Manzoni | manzoni; il manzoni
        it | Quale pittrice dipinse Giuditta? | Artemisia Gentileschi | gentileschi
    """,
    "class word": """
        en | | Mount Everest | everest
        en | Which mountain is highest? | Everest | mt everest
        en | | Pacific Ocean | pacific; the pacific
        en | Where is the Bronx? | New York City | new york
        en | | Republic of Ireland | ireland
        en | Who had six wives? | Henry VIII | king henry viii
        de | Wo liegt Bardolino? | Lago Maggiore | maggiore
        it | Dove sorge l'osservatorio? | Monte Rosa | rosa
    """,
    "words of the question": """
        en | Which whale is the heaviest? | Blue whale | blue
        en | Which whale is the heaviest? | Blue | blue whale
        en | How many legs has a spider? | 8 | eight legs
        en | Which Apollo mission landed first? | Apollo 11 | 11
        en | How many kilometres is the race? | 100 km | 100
        en | In which century did Dante die? | 14th century | 14th; fourteenth; 14
        de | In welchem Jahrhundert starb Bach? | 18. Jahrhundert | im 18.; 18
        en | Complete: Gone with the ____ | Wind | gone with the wind
        de | Welcher Fluss fließt durch Köln? | Rhein | der fluss rhein
        de | Wie viele Beine hat die Spinne? | acht | 8 beine
        it | Quale fiume bagna Roma? | Tevere | il fiume tevere
    """,
    "lead-in": """
        en | | Paris | in paris; what is paris?; it's paris; i think it's paris
        en | Where is bile made? | In the liver | liver; the liver
        en | | About 300 | 300
        en | | Paris | probably paris; paris i think; paris, of course!
        de | | Paris | Paris natürlich; Paris, glaube ich; nach Paris
        it | | Italia | in Italia; è l'Italia; credo sia l'Italia; secondo me Italia
        it | | 1861 | nel 1861
        it | | Uva | dall'uva; dall’uva; dall uva
        de | | Paris | in Paris; was ist Paris; aus Paris
        de | | Schweiz | in der Schweiz
        it | | Roma | da Roma; forse Roma
        it | | Adriatico | nell'Adriatico
    """,
    "unit": """
        en | | 100 km | 100 kilometres; one hundred kilometers
        en | | 60 mph | 60 miles per hour; 60 miles an hour
        en | | 50 km² | 50 square kilometres
        en | How many metres is a lap? | 400 | 400 m
        en | What is the boiling temperature? | 100 | 100 degrees
        de | | 100 km | 100 Kilometer
        de | | 30 km/h | 30 Stundenkilometer; 30 Kilometer pro Stunde
        it | | 100 km | cento chilometri
    """,
    "form of the date": """
        en | | July 20, 1969 | 20 July 1969; 20th of jul 1969; 1969-07-20; 7/20/1969; 20/7/1969
        en | When did the Wall fall? | 9 November 1989 | 1989; november 1989
        en | In which year did the Wall fall? | 1989 | 9 november 1989
        de | | 3. Oktober 1990 | 3.10.1990; 03.10.1990
        de | Wann fiel die Mauer? | 1989 | im Jahr 1989; im Jahre 1989
        it | | 2 giugno 1946 | 2/6/1946
    """,
    "singular or plural": """
        en | | Bees | bee; a bee
        en | | Mouse | mice
        en | | Cherry | cherries
        de | | Biene | Bienen
        de | | Totes Meer | im Toten Meer; das Tote Meer
        de | | Baum | Bäume
        it | | gatto | gatti; i gatti
    """,
    "word order": """
        en | | Spain and Portugal | portugal and spain; portugal, spain; portugal spain
        en | Who wrote Help? | John Lennon and Paul McCartney | mccartney & lennon
        en | | Speed of light | light speed
        en | | River Thames | thames river
        de | | Rhein und Mosel | Mosel und Rhein
        it | | Romolo e Remo | Remo e Romolo
    """,
    "main part": """
        en | | Mercury (planet) | mercury
        en | | Austin, Texas | austin
        en | | Myanmar (or Burma) | burma; myanmar
        en | | the Danish physicist Niels Bohr | niels bohr; bohr
    """,
    "place and country": """
        en | Which city has the Louvre? | Paris | paris, france; paris in france
        en | What is the capital of Texas? | Austin | austin, texas; austin usa
        en | Which city has the Oktoberfest? | Munich | munich, germany
        de | Welche Stadt hat den Louvre? | Paris | Paris, Frankreich
    """,
}
REFUSED = """
    en | Which city, not London, has it? | Paris | paris london; paris or london; not paris
    en | London or Paris? | Paris | paris, london; london paris; paris and london; paris/london
    en | Which city is it? | Paris | paris monaco; paris new york; victoria paris; near paris
    en | Which is faster, cat or dog? | Cat | cat dog; dog cat
    de | Welche Stadt? | Paris | paris oder london; nicht paris; paris und london; paris london
    it | Quale città? | Roma | roma o milano; roma e milano; non roma; roma, milano
    en | Who composed Fidelio? | Beethoven | mozart beethoven; beethoven mozart; not beethoven
    en | Who composed Fidelio? | Ludwig van Beethoven | mozart beethoven; ludwig mozart beethoven
    en | Who composed Fidelio? | Ludwig van Beethoven | ludwig; ludwig, beethoven; van
    en | Which Beatle drummed? | Ringo | paul ringo
    en | Who wrote the Aeneid? | Virgil | horace virgil
    en | Who sang Thriller? | Michael Jackson | prince michael jackson; janet jackson
    en | Who was the first president? | George Washington | denzel washington; george
    en | Who followed Clinton? | George W. Bush | george h. w. bush
    en | Who was the second president? | John Adams | john quincy adams; adam
    en | Who founded the Ford company? | Henry Ford | ford
    en | Who played Iron Man? | Robert Downey Jr. | robert downey sr
    en | Who reigned next? | King George | prince george
    en | Who had six wives? | Henry VIII | henry; henry vii; viii; king henry
    en | Who is split at the 38th parallel? | Korea | north korea
    en | Which state lies west of Maryland? | West Virginia | virginia
    en | Which state lies west of Maryland? | Virginia | west virginia
    en | Which new city? | York | new york
    en | | New York | york
    en | Who won in 1974? | West Germany | germany
    en | Who beat Uruguay? | Costa Rica | rica
    en | Who bought Alaska? | United States | states; united
    en | | Pacific Ocean | ocean; atlantic ocean; pacific sea
    en | Which state has Detroit? | Michigan | lake michigan
    en | What is the capital of Mexico? | Mexico City | mexico; city
    en | Which lake is named after Queen Victoria? | Lake Victoria | victoria; lake; victoria falls
    en | Which cat lives in the mountains? | Mountain lion | lion
    en | Which film won in 1978? | Annie Hall | hall
    en | Which novel is longest? | War and Peace | peace and war; war
    en | Which film stars Farrell? | In Bruges | bruges
    en | What do children say? | Trick or treat | trick; treat
    en | Name the colours in order. | Red and white | white and red
    en | | Spain and Portugal | spain; spain and france; spain portugal france; spain and spain
    en | | France, Germany | france
    en | Which vitamin does a carrot give? | Vitamin A | vitamin; vitamin e
    en | Which key? | A minor | minor; a major
    en | Which language? | C++ | c; c#
    en | | 100 km | 100 miles; 100 m; 101 km; 100; km; 100 200 km; 100 km/h; -100 km
    en | How many of the 12 sailed? | 8 | 8 12; 8 or 9; 8 million; over 8; 8th; 7 to 8
    en | When did Caesar die? | 44 BC | 44; 44 ad
    en | When did the Wall fall? | 9 November 1989 | 8 november 1989; 1988; november; 1989 1990
    en | On which date did the Wall fall? | 9 November 1989 | 1989; 9/11/1989
    en | Which way does it blow? | From the north | to the north
    en | What is the plural of mouse? | Mice | mouse
    en | What is his full name? | Jane Austen | austen
    en | | Princess | princes
    de | Wer gewann 1954? | Vereinigte Staaten | staaten
    en | Which city has the Louvre? | Paris | paris, texas; paris germany
    de | Welche Stadt hat das Kolosseum? | Rom | rom, spanien
    en | What is the capital of Nigeria? | Abuja | abuja, ghana
    en | Who is the duellist? | Jax | vladimir, jax
    en | Who wrote Narnia? | C. S. Lewis | carroll shakespeare lewis
    en | Which people built Tenochtitlan? | Aztecs | maya aztecs
    it | Chi scrisse i Promessi sposi? | Manzoni | dante manzoni; italo e manzoni
    en | What is the chemical symbol of holmium? | Ho | in ho; at ho
    en | Who played Scarface? | Al Pacino | di pacino
    en | Which side? | Left | left, right
    de | Welcher Fluss? | Donau | Donau, Oder; Donau oder Oder
    de | Wann fiel die Mauer? | 1989 | nach 1989; vor 1989
    de | Wann ist Pfingsten? | Nach Ostern | Ostern
    en | Which century? | 14th century | 15; 14 15
    it | Quale frutto? | Pesca | pesce
    en | Where did she buy it? | Ebay | wendy ebay
    en | Where do golfers drink? | Club house | house
    it | Chi vinse? | Stati Uniti | uniti; stati
"""


def cases(table):
    for line in table.strip().splitlines():
        language, text, answer, guesses = map(str.strip, line.split("|"))
        for guess in guesses.split("; "):
            yield language, text, answer, guess


def lenient(question, guess, language="en"):
    return judge(question, guess, language, lenient=True)


@pytest.mark.parametrize(
    ("reason", "language", "text", "answer", "guess"),
    [(reason, *case) for reason, table in ACCEPTED.items() for case in cases(table)],
)
def test_accepted_only_leniently(reason, language, text, answer, guess):
    question = Question(text, (answer,))
    assert lenient(question, guess, language) == (True, reason, 0)
    assert not judge(question, guess, language).right


@pytest.mark.parametrize(("language", "text", "answer", "guess"), list(cases(REFUSED)))
def test_refused_for_the_reason_of_any_wrong_guess(language, text, answer, guess):
    question = Question(text, (answer,))
    verdict = lenient(question, guess, language)
    assert not verdict.right
    assert verdict == judge(question, guess, language)


@pytest.mark.parametrize("field", ["choices", "distractors"])
@pytest.mark.parametrize(
    ("answer", "wrong", "guess"),
    [
        ("Anne Brontë", "Emily Brontë", "bronte"),
        ("George Washington", "Denzel Washington", "washington"),
        ("Mount Kenya", "Kenya", "kenya"),
        ("Kenya", "Mount Kenya", "mount kenya"),
        ("Bees", "Bee", "a bee"),
        ("Red and white", "White and red", "white & red"),
        ("Wright", "Douglas", "douglas wright"),
        ("The Times", "Times", "times"),
    ],
)
def test_nothing_passes_that_fits_a_wrong_choice(field, answer, wrong, guess):
    assert lenient(Question("", (answer,)), guess).right
    question = Question("", (answer,), **{field: (wrong,)})
    assert not lenient(question, guess).right
    assert lenient(question, answer.lower()).right


def test_wrong_choices_leave_other_short_forms_alone():
    question = Question("Who?", ("John Lennon",), choices=("John Lennon", "John Cale"))
    assert lenient(question, "lennon").right


def test_a_first_name_must_be_the_one_that_the_bank_knows():
    question = Question("Who was the first president?", ("Washington", "George Washington"))
    assert not lenient(question, "denzel washington").right


def test_a_short_form_must_fit_one_item_of_a_list():
    items = ("John Adams", "Samuel Adams", "Thomas Jefferson")
    question = Question("Who signed?", items, kind="list")
    found = [lenient(question, guess).answer for guess in ("jefferson", "sam adams", "adams")]
    assert found == [2, 1, None]
    assert not lenient(question, "adams jefferson").right


def test_unrelated_guesses_in_thousands_of_channels_prepare_no_question_twice():
    questions = [Question(f"Which city is number {each}?", ("Paris",)) for each in range(2000)]
    assert not any(lenient(question, "london").right for question in questions)
    before = matching._leniency_of.cache_info()
    assert not any(lenient(question, "rome").right for question in questions)
    assert matching._leniency_of.cache_info() == before


def test_a_prepared_judge_reads_no_place_names_during_a_game():
    tables = places.regions, places.towns
    for table in tables:
        table.cache_clear()
    prepare_judge("it", lenient=True)
    assert [table.cache_info().misses for table in tables] == [1, 1]
    assert lenient(Question("Quale città ha il Louvre?", ("Parigi",)), "parigi francia", "it").right
    assert [table.cache_info().misses for table in tables] == [1, 1]


def test_a_scramble_stays_strict():
    assert not lenient(Question("", ("planets",), kind="scramble"), "planet").right


@pytest.mark.parametrize("invisible", "\u200b\u200c\u200d\u2060\ufeff\u00ad")
@pytest.mark.parametrize(
    ("guess", "is_lenient"), [("the 39 steps", False), ("stairs", False), ("in 39 steps", True)]
)
def test_invisible_characters_are_ignored_anywhere(invisible, guess, is_lenient):
    question = Question("", ("39 Steps",), regexp="stairs")
    for at in range(len(guess) + 1):
        assert judge(question, guess[:at] + invisible + guess[at:], lenient=is_lenient).right


def test_very_long_texts_are_judged_strictly():
    assert not lenient(Question("", ("Paris",)), "it's " * 80 + "paris").right
    assert not lenient(Question("", ("very " * 80 + "far",)), "very far").right


@pytest.mark.parametrize("language", ["en", "de", "it"])
def test_no_wrong_choice_of_a_starter_bank_passes_even_unknown_to_the_judge(language):
    bank = Library().bank((Source(f"starter:{language}"),))
    passed = [
        guess
        for question in map(bank.__getitem__, range(len(bank)))
        for choice in set(question.choices) - set(question.answers)
        for guess in (
            choice,
            f"{question.answers[0]}, {choice}",
            f"{choice} or {question.answers[0]}",
        )
        if lenient(Question(question.text, question.answers), guess, language).right
    ]
    assert passed == []
