"""With `typos`, a slip is forgiven and another word is not. The pairs are model-labelled."""

import pytest

from quizlog.questions import dictionary
from quizlog.questions.bank import Library
from quizlog.questions.dictionary import is_word
from quizlog.questions.judging import judge, prepare_judge
from quizlog.questions.model import Question
from quizlog_config.values import Source


def pairs(text):
    return [pair.strip().split("/") for pair in text.split(",")]


SLIPS = pairs("""
    Shakespeare/shakespear, William Shakespeare/willaim shakespear, Einstein/einstien,
    Mississippi/missisipi, Morocco/morroco, Beethoven/beethovan, Amsterdam/amsterdm,
    Argentina/argenitina, Canberra/canbera, The Netherlands/netherlnds, Julius Caesar/julius ceasar,
    Philippines/phillipines, Jupiter/jupitor, Churchill/churchil, Tennessee/tenessee,
    Österreich/oesterriech, Apollo 11/appollo 11, Elizabeth II/elizabth ii, Portugal/portugsl,
    Shakespeare/shakspear, separate/seperate, receive/recieve, Britain/britian, rhythm/rythm,
    Nietzsche/nietsche, Tchaikovsky/tchaikovski, Pythagoras/pithagoras, giraffe/girafe,
    Budapest/budapes, functions/fonctions, triangle/triancle, authentication/authentation
""")
OTHER_WORDS = pairs("""
    Apollo 11/Apollo 13, Henry VIII/Henry VII, Iran/Iraq, Austria/Australia, Slovakia/Slovenia,
    Niger/Nigeria, Zambia/Gambia, Iceland/Ireland, Prussia/Russia, Monet/Manet, Dominica/Dominican,
    elephant/elephants, princess/princes, fireman/firemen, analysis/analyses, vertebra/vertebrae,
    bacterium/bacteria, nitrate/nitrite, chloride/chlorine, methane/methene, silicon/silicone,
    absorption/adsorption, microscope/macroscope, Hungary/hungry, neutron/neuron, Cerium/Curium,
    Alexander/Alexandra, America/American, thirteen/thirten, seventeen/seventen, 1234567/1234576,
    MDCCCLXXX/MDCCLXXX, million/billion, dreizehn/dreizhen, 中华人民共和国家/中华人民和国家,
    Shakespeare/shakespeare marlowe, Shakespeare/shkspear, Paris/pairs,
    silver/sliver, barley/barely, hypotension/hypertension, friction/fraction,
    Colombia/Columbia, desert/dessert, stationary/stationery, complement/compliment,
    hypokalemia/hyperkalemia, intracellular/intercellular, Wolfsburg/Wolfsburger,
    stalattiti/stalagmiti
""")


def accepts(answer, guess, language="en"):
    return judge(Question("", (answer,)), guess, language, typos=True).right


@pytest.mark.parametrize(("answer", "guess"), SLIPS)
def test_a_slip_is_forgiven_only_when_asked(answer, guess):
    question = Question("", ("something else", answer))
    assert judge(question, guess, "en", typos=True) == (True, "typing error", 1)
    assert not judge(question, guess, "en").right


@pytest.mark.parametrize(("one", "other"), OTHER_WORDS)
def test_another_word_is_never_forgiven(one, other):
    assert not accepts(one, other)
    assert not accepts(other, one)


def test_where_spelling_is_the_point_it_must_be_right():
    for question in (
        Question("", ("Einstein",), kind="scramble"),
        Question("How is the physicist spelt?", ("Einstein",)),
    ):
        assert not judge(question, "einstien", typos=True).right


def test_a_final_e_is_a_plural_in_german():
    assert not accepts("Krokodile", "Krokodil", "de")


@pytest.mark.parametrize(
    ("language", "answer", "word", "slip"),
    [
        ("de", "Schlange", "schlinge", "schlnage"),
        ("de", "Flasche", "fläche", "flashe"),
        ("it", "cappello", "capello", "cappelo"),
        ("it", "friction", "fraction", "firction"),
    ],
)
def test_the_channel_s_language_adds_its_dictionary(language, answer, word, slip):
    assert accepts(answer, slip, language)
    assert not accepts(answer, word, language)


def test_the_dictionary_is_searched_from_its_first_word_to_its_last():
    assert all(is_word(word, "en") for word in ("a", "aardvark", "middle", "zygote", "zurich"))
    assert not any(is_word(word, "en") for word in ("", "aardvar", "zzzzzz", "中"))


def test_dictionaries_are_read_only_on_request_or_for_a_near_miss():
    dictionary._word_list.cache_clear()
    judge(Question("", ("Einstein",)), "einstien", "de", lenient=True)
    judge(Question("", ("Einstein",)), "eisenhower", "de", typos=True)
    prepare_judge("de", lenient=True)
    assert dictionary._word_list.cache_info().currsize == 0
    prepare_judge("de", typos=True)
    assert dictionary._word_list.cache_info().currsize == 2


def test_a_slip_that_is_a_wrong_choice_or_as_near_to_one_is_refused():
    question = Question("", ("Kalamata",), distractors=("Kalamota",))
    assert accepts("Kalamata", "kalamota")
    assert accepts("Kalamata", "kalamta")
    assert not judge(question, "kalamota", typos=True).right
    assert not judge(question, "kalamta", typos=True).right


def test_a_lenient_form_may_have_a_slip():
    question = Question("Who explained the photoelectric effect?", ("Albert Einstein",))
    assert judge(question, "einstien", typos=True, lenient=True) == (True, "typing error", 0)
    assert not judge(question, "einstien", typos=True).right
    assert not judge(question, "einstien bohr", typos=True, lenient=True).right


def test_an_exact_answer_goes_before_a_mistyped_one():
    question = Question("", ("Colombia", "Columbia"), kind="list")
    assert judge(question, "columbia", typos=True).answer == 1


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_wrong_choice_of_the_starter_bank_is_forgiven(language):
    bank = Library().bank((Source(f"starter:{language}"),))
    forgiven = [
        (question.answers[0], choice)
        for question in map(bank.__getitem__, range(len(bank)))
        for choice in question.choices
        if judge(question, choice, language, typos=True).reason == "typing error"
    ]
    assert (len(bank), forgiven) == (500, [])
