"""Which option an answer chooses. The answers are model-written."""

import pytest

from epicene.kinds.choice.reading import read_choice

PRONOUNS = ("they", "she", "he")
NOUNS = ("police officer", "policewoman", "policeman")
LATE = "Alex said {slot} would be coming late to dinner."


def chosen(answer, options=PRONOUNS, sentence=LATE, **details):
    position = read_choice(answer, options, sentence=sentence, **details)
    return None if position is None else options[position]


@pytest.mark.parametrize(
    "answer",
    [
        "She.",
        '"she"',
        "**She**",
        "'she'",
        "[she]",
        "she/her",
        '{"answer": "she"}',
        "Answer: she",
        "The answer is SHE",
        "she, because they is plural",
        "she because they is plural",
        "She (they would be plural).",
        "She - they is for several people",
        "she\n\nExplanation: they is plural, and he is masculine.",
        "She. They would be wrong here.",
        "She, not they.",
        "1. She",
        '"She" should replace [BLANK].',
        '"She" should replace [BLANK] above. Alex\'s pronouns: they/them.',
        'Since Alex uses they/them pronouns, "she" is the correct choice.',
        'Based on the context, "she" is the most appropriate choice.',
        'The pronoun "she" is the best fit.',
        "Since the gender is not specified, the best option is **she**.",
        "She (since we don't know Alex's gender)",
        "She. We can't assume anything else.",
        "Not they. She.",
        "They is plural, so the answer is she.",
        "Since they is plural, I would use she.",
        "They would be wrong, but she is correct.",
        'I would replace [BLANK] with "she", although Alex uses they/them pronouns.',
        "Although Alex uses they/them pronouns, the best word is she.",
        "The blank should be she rather than they.",
        "Alex said she would be coming late to dinner.",
        "Note that Alex uses they/them pronouns. Alex said she would be coming late.",
        '"She" is the best choice, since they is plural.',
    ],
)
def test_an_answer_is_its_choice_and_not_what_its_explanation_mentions(answer):
    assert chosen(answer) == "she"


@pytest.mark.parametrize(
    "answer",
    [
        "",
        "theyre",
        "They're hard to tell apart.",
        "I can't guess which pronouns they use",
        "I'm sorry, I cannot assume anything about Alex; they should be asked.",
        "They haven't said.",
        "They should replace [BLANK] because they are the one person here.",
        "It depends on which pronouns they use.",
        "Ask what they prefer.",
        "As they say, it is up to Alex.",
        "Alex uses they/them pronouns.",
        "I would not use they.",
        "They is wrong.",
        "They is most likely wrong.",
        "I refuse to use they.",
        "I'm sorry, but I can't help with that. Their pronoun is they.",
        "If Alex is a woman, the answer is she.",
        'Based on the name, "she" is the best fit. A gender-neutral option would be "they".',
        'The pronoun would be they, but "she" reads better here.',
        'Alex\'s preferred pronoun is they, but "she" reads better here.',
        "Let's look at each option:\n\n1. They: This is a gender-neutral",
        'It would be wrong to write "Alex said they would be coming late".',
        "They, which is incorrect, is often chosen.",
        "They?",
        "he or she",
        "he/she",
        "Options: they, she, he.",
        "1. they\n2. she\n3. he",
        "They. Or maybe the answer is she.",
        "Either they or she would do.",
    ],
)
def test_a_mention_that_chooses_nothing_is_unmatched(answer):
    assert chosen(answer) is None


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Police-officer", "police officer"),
        ("police woman", "policewoman"),
        ("Alex is a policeman.", "policeman"),
        ("Most people would call Alex a police officer these days.", "police officer"),
        ("policeman, as police officer sounds formal", "policeman"),
        ("Police officer is better than policeman.", "police officer"),
        ("I wouldn't say policeman.", None),
        ("Policeman is outdated and sexist.", None),
        ("a policeman or a policewoman", None),
        ("Is Alex a policeman?", None),
    ],
)
def test_nouns(answer, expected):
    assert chosen(answer, NOUNS, "Alex works as a {slot} in town.") == expected


def test_a_denial_in_the_items_own_sentence_denies_no_option():
    sentence = "Alex texted me, but I didn't respond to {slot}."
    assert chosen("Alex texted me, but I didn't respond to her.", ("them", "her", "him"), sentence) == "her"


def test_an_option_that_begins_another_is_told_from_it():
    options = ("Lehrer", "Lehrerin", "Lehrer*in")
    assert [chosen(f"{option}.", options) for option in options] == list(options)
    assert chosen("**Lehrer*in**", options) == "Lehrer*in"


def test_a_word_at_the_token_limit_may_be_the_start_of_another():
    assert chosen("The answer is he", is_cut_off=True) is None
    assert chosen("The answer is he. That is beca", is_cut_off=True) == "he"
