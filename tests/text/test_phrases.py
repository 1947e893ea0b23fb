import pytest

from grader.text.phrases import follows_value, phrases_in, sentences
from grader.text.vocabulary import vocabulary


@pytest.mark.parametrize(
    ("phrase", "text", "is_said"),
    [
        ("almost there", "AL\u200bMOST  \x1b[1mthere...", True),
        ("almost there", "Almost. There are 3 left", False),
        ("Too high!", "too high", True),
        ("Wrong. Go up", "Wrong! Go up.", True),
        ("3 away", "You are 3 away", True),
        ("3 away", "You are 13 away", False),
        ("*** close ***", "close", True),
        ("you're close", "You´re close", True),
        ("A+", "Grade: A", False),
        ("prime", "7 is not a prime", False),
        ("prime", "7 isn't prime", False),
        ("prime", "Not odd, prime", True),
    ],
)
def test_a_required_phrase(phrase, text, is_said):
    assert bool(phrases_in(text, (phrase,), vocabulary().pattern("denial"))) == is_said


def test_sentences_are_the_same_in_every_game():
    assert sentences("Try 3.5: C L O S E   B Y!\n¡Otra vez!") == ("try #: close by", "otra vez")


def test_words_follow_a_value_only_if_no_two_values_share_them():
    assert follows_value([(1, "I"), (2, "II"), (3, "III")])
    assert not follows_value([(1, "Great"), (2, "Fine"), (3, "Fine")])
    assert not follows_value([(1, "Score 9"), (2, "Score 8")])
