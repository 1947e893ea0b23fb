"""Hints in every language, each as it is said to a guess that is too high and to one that is too low."""

import pytest

from grader.text.directions import UNREAD, clauses, direction_of
from grader.text.vocabulary import LANGUAGES, list_names, vocabulary

CLEAR = {
    "en": [("Your guess (7) is higher", "Your guess (7) is lower"), ("Reduce it", "Increase it")],
    "es": [("Ese número es mayor que el mío", "Ese numero es menor que el mio"), ("Te pasaste", "Te quedaste corto")],
    "pt": [("Número grande demais", "Número pequeno demais"), ("O número secreto é menor", "O número secreto é maior")],
    "fr": [
        ("C'est trop grand", "C'est trop petit"),
        ("Le nombre mystère est plus petit", "Le nombre mystère est plus grand"),
    ],
    "de": [
        ("Die gesuchte Zahl ist kleiner", "Die gesuchte Zahl ist groesser"),
        ("Da musst du tiefer", "Du musst höher"),
    ],
    "it": [("Troppo alto", "Troppo basso"), ("Prova con un numero più piccolo", "Prova con un numero piu grande")],
    "ru": [("Ваше число больше загаданного", "Ваше число меньше загаданного"), ("Перелёт", "Недолет")],
    "pl": [("Za dużo", "Za malo"), ("Szukana liczba jest mniejsza", "Szukana liczba jest większa")],
    "tr": [("Daha küçük bir sayı girin", "Daha buyuk bir sayi girin"), ("Tahminini azalt", "Tahminini artır")],
    "id": [
        ("Tebakan terlalu besar", "Tebakan terlalu kecil"),
        ("Angka rahasia lebih kecil", "Angka rahasia lebih besar"),
    ],
    "zh": [
        ("猜大了哦你还有6次", "猜小了哦你还有6次"),
        ("你猜的7比我心里的数大", "你猜的7比我心里的数小"),
        ("答案比7小", "答案比7大"),
    ],
    "ja": [("大きすぎます", "小さすぎます"), ("正解は7より小さいです", "正解は7より大きいです")],
    "ko": [("너무 큽니다", "너무 작습니다"), ("정답은 7보다 작아요", "정답은 7보다 커요")],
}


def read(hints):
    words = vocabulary().for_text(" ".join(hints))
    return [next(filter(None, (direction_of(each, words) for each in clauses(hint, words))), None) for hint in hints]


def test_every_language_has_its_own_hints_here_and_only_lists_that_exist():
    assert set(CLEAR) == set(LANGUAGES)
    for language in LANGUAGES:
        words = vocabulary(language=language)
        assert set(words.phrases) == set(list_names())
        assert [kind for kind in list_names() if words.pattern(kind).search("")] == []


@pytest.mark.parametrize("hints", [pair for pairs in CLEAR.values() for pair in pairs])
def test_clear_hints_are_seen(hints):
    assert [(each.way, each.basis.kind) for each in read(hints)] == [("too_high", "seen"), ("too_low", "seen")]


@pytest.mark.parametrize(
    "hints",
    [
        ("The number is lower", "The number is higher"),
        ("It's smaller my friend", "It's bigger my friend"),
        ("El número es menor", "El número es mayor"),
        ("C'est moins", "C'est plus"),
        ("もっと小さい", "もっと大きい"),
        ("Meie Zahl ist kleiner", "Meie Zahl ist größer"),
    ],
)
def test_two_way_hints_rest_on_custom(hints):
    assert [(each.way, each.basis.kind) for each in read(hints)] == [("too_high", "inferred"), ("too_low", "inferred")]


def test_a_comparison_with_something_unknown_is_not_read():
    assert {each.basis for each in read(("Lower than the thingy", "Higher than the thingy"))} == {UNREAD}


def test_a_word_of_one_language_does_not_count_in_another():
    assert not vocabulary().for_text("Please rate my game").occurs("ask_guess", "rate")
    assert vocabulary().for_text("Rate meine Zahl").occurs("ask_guess", "rate")


def test_a_tie_goes_to_the_language_of_the_assignment():
    assert [vocabulary(language=code).for_text("alto").language for code in ("pt", "it")] == ["pt", "it"]
