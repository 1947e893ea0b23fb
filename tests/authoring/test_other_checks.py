import pytest

from grader.errors import UserError
from tests.authoring.making import one_check, write
from tests.conftest import ROOT
from tests.notebooks.making import notebook

SHOP = {
    "use": "dialogue.script",
    "expect": "welcome",
    "then": [
        {"type": [2, "tea"], "expect": ["total", "1234.50"], "forbid": "error"},
        {"type": "quit", "expect": "good bye"},
    ],
    "ends": True,
}
TILL = "print('Welcome!')\ninput()\ninput()\nprint('Total: 1234.5')\ninput()\nprint('Good bye')\n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Total: 1234.5", "your TOTAL  is $1,234.500.", ""),
        ("Good bye", "GOOD-BYE, friend", ""),
        ("print('Welcome!')", "print('Welcome!')\ninput('Your name? ')", ""),
        ("bye')\n", "bye')\nwhile input('Again? ') == 'y': pass", ""),
        ("1234.5", "11234.5", 'After the input 2 and tea, your program should show "1234.50".'),
        ("Total: 1234.5", "1234.5 total", "The order must be"),
        ("Total", "Subtotal", 'should show "total"'),
        ("Total", "Error! Total", 'shows "error", but should not'),
        ("Welcome!", "Hello", 'At the start, your program should show "welcome"'),
        ("input()\nprint('Good", "print('Good", "ended before it had read"),
        ("input()\nprint('Good bye')", "while True:\n input()\n print('Good bye')", "should end here"),
        ("print('Good bye')", "1 / 0", "crashed after the input 2, tea and quit"),
    ],
)
def test_a_dialogue(tmp_path, old, new, message):
    verdict = one_check(tmp_path, SHOP)(TILL.replace(old, new))
    assert verdict.status == ("fail" if message else "pass")
    assert message in verdict.message


def test_a_last_question_that_no_answer_ends_goes_to_a_person(tmp_path):
    verdict = one_check(tmp_path, SHOP)(TILL + "while True: input('The magic word? ')")
    assert verdict.status == "review"
    assert "should end here" in verdict.message


@pytest.mark.parametrize(
    ("strict", "printed"),
    [("case", "sum: 2.50"), ("spacing", "Sum:  2.50"), ("punctuation", "Sum = 2.50"), ("numbers", "Sum: 2.5")],
)
def test_each_tolerance_can_be_switched_off(tmp_path, strict, printed):
    check = {"use": "dialogue.script", "expect": "Sum: 2.50"}
    assert one_check(tmp_path, check)(f"print({printed!r})").status == "pass"
    judge = one_check(tmp_path, {**check, "strict": strict})
    assert (judge(f"print({printed!r})").status, judge("print('Sum: 2.50')").status) == ("fail", "pass")


def test_a_drawing_keeps_its_signs(tmp_path):
    judge = one_check(tmp_path, {"use": "dialogue.script", "expect": "#**#"})
    assert (judge("print('#**#')").status, judge("print('#*#')").status) == ("pass", "fail")


COIN = "import random\nprint('heads' if random.random() < 0.5 else 'tails', random.randint(1, 4))"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("from random import *\nprint('Toss 1 of 1:', 4 - randrange(4), choice(['Tails!', 'Heads!']))", ""),
        ("import secrets\nn = secrets.randbelow(8)\nprint(['heads', 'tails'][n % 2], n // 2 + 1)", ""),
        (COIN.replace("1, 4", "1, 3"), "never showed 4"),
        (COIN.replace("1, 4", "1, 5"), "cannot give"),
        (COIN.replace("0.5", "5"), "never showed"),
        (COIN.replace("\n", "\nrandom.seed(1)\n"), "the same every time"),
    ],
)
def test_random_programs_are_compared_by_their_possible_outcomes(tmp_path, code, message):
    verdict = one_check(tmp_path, {"use": "chance.outcomes", "phrases": ["heads", "tails"]}, COIN)(code)
    assert verdict.status == ("fail" if message else "pass")
    assert message in verdict.message


def test_a_random_function(tmp_path):
    reference = "import random\ndef f(n): return random.randint(1, n)"
    judge = one_check(tmp_path, {"use": "chance.returns", "name": "f", "examples": [[6]]}, reference)
    assert judge("import random\ndef f(n): return n - int(random.random() * n)").status == "pass"
    assert "never returned 6" in judge(reference.replace("randint", "randrange")).message
    assert "returned 0" in judge(reference.replace("1, n", "0, n")).message


@pytest.mark.parametrize(
    ("options", "code", "status"),
    [
        ({"forbid": "max"}, "max = 0\nprint(max)", "pass"),
        ({"forbid": "max"}, "def max(a): return a\nmax(1)", "pass"),
        ({"forbid": "max"}, "# max(1)\nprint('max(1)')", "pass"),
        ({"forbid": "max"}, "best = max\nbest([1])", "fail"),
        ({"forbid": "max"}, "max = max([1])", "fail"),
        ({"forbid": ".sort"}, "[].sort()", "fail"),
        ({"forbid": "sum", "within": "f"}, "def f(): return 1\nprint(sum([f()]))", "pass"),
        ({"forbid": "sum", "within": "f"}, "def g(): return sum([])\ndef f(): return g()", "fail"),
        ({"forbid": "sum", "within": "f"}, "print(1)", "skipped"),
        ({"require": "random.randint"}, "from random import randint as roll\nroll(1, 2)", "pass"),
        ({"require": "random.randint"}, "import random as r\nr.randint(1, 2)", "pass"),
        ({"require": "random.randint"}, "from random import *\nrandint(1, 2)", "pass"),
        ({"require": "random.randint"}, "from random import randint", "fail"),
        ({"require": "int or float"}, "list(map(float, []))", "pass"),
        ({"require": "helper"}, "def helper(): pass\nhelper()", "pass"),
        ({"require": "helper"}, "def helper(): pass", "fail"),
    ],
)
def test_rules_on_calls(tmp_path, options, code, status):
    assert one_check(tmp_path, {"use": "source.calls", **options})(code).status == status


def test_rules_on_constructs(tmp_path):
    judge = one_check(tmp_path, {"use": "source.constructs", "require": "recursion", "forbid": "loop"})
    assert judge("def even(n): return odd(n)\ndef odd(n): return even(n)").status == "pass"
    assert "does not use recursion" in judge("def f(n): return n\nf(1)").message
    verdict = judge("def f(n):\n return [f(x) for x in n]")
    assert (verdict.message, verdict.line) == ("Your program uses a loop, which the handout does not allow here.", 2)


def test_imports_are_followed_into_the_students_own_modules(tmp_path):
    judge = one_check(tmp_path, {"use": "source.imports", "allow": "math"})
    assert judge("import helper", helper="import math").status == "pass"
    verdict = judge("import helper", helper="\nimport os.path")
    assert (verdict.status, verdict.file, verdict.line) == ("fail", "helper.py", 2)


def test_only_a_notebook_may_import_from_its_editor(tmp_path):
    judge = one_check(tmp_path, {"use": "source.imports"})
    code = "from google.colab import drive\nimport IPython.display"
    assert judge(notebook(code).decode()).status == "pass"
    assert judge(notebook(code, "import os").decode()).mistake == "import os"
    assert judge(code).mistake == "import google"


def test_a_check_for_a_person_waits_unless_there_is_nothing_to_read(tmp_path):
    judge = one_check(tmp_path, {"use": "person.review", "ask": "Are the names clear?"})
    assert (judge("x = (").status, judge("x = 1").message) == ("review", "Are the names clear?")
    assert judge("").status == "fail"


def test_a_variant_of_the_guessing_game_is_a_few_lines(tmp_path, graded):
    rubric = """
        title: Variant
        file: game.py
        parts:
          game:
            game:
              range: [1, 12]
              tries: 4
              bands: [{say: burning, to: 1}, {say: warm, from: 2, to: 5}, {say: icy, from: 6}]
            checks:
              random: {use: host.random, points: 1, function: randint}
              hints: {use: host.hints, points: 1, hint: Mind the edges.}
              limit: {use: host.limit, points: 1}
    """
    code = """
        import random
        secret = random.randint(1, 12)
        for _ in range(4):
            gap = abs(int(input("Guess: ")) - secret)
            if gap == 0:
                print("You win")
                break
            print("burning" if gap == 1 else "warm" if gap <= 5 else "icy")
    """
    folder = write(tmp_path, {"assignment.yaml": rubric})
    assert {verdict.status for verdict in graded(folder, {"game.py": code}).values()} == {"pass"}
    wrong = graded(folder, {"game.py": code.replace("<= 5", "< 5")})
    assert {id: each.hint for id, each in wrong.items() if each.status != "pass"} == {"game.hints": "Mind the edges."}


@pytest.mark.parametrize(
    ("check", "printed", "status"),
    [
        ({"expect": "prime"}, "7 is not prime", "fail"),
        ({"expect": ["not", "prime"]}, "7 is not prime", "pass"),
        ({"expect": "7", "forbid": "error"}, "7, no error", "pass"),
        ({"expect": "Nice 💙"}, "Nice 💀", "fail"),
        ({"expect": "Nice 💙"}, "nice, 💙\ufe0f!", "pass"),
        ({"expect": "Hello", "strict": "case"}, "\x1bcHello", "pass"),
        ({"expect": "Total 1234.50"}, "Total: 1.234,50 €", "pass"),
    ],
)
def test_what_says_an_expected_text(tmp_path, check, printed, status):
    assert one_check(tmp_path, {"use": "dialogue.script", **check})(f"print({printed!r})").status == status


def test_a_message_shows_spaces_where_they_count(tmp_path):
    verdict = one_check(tmp_path, {"use": "dialogue.script", "expect": "a b", "strict": "spacing"})("print('a  b')")
    assert 'should show "a·b". It shows "a··b".' in verdict.message


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ({"words": {"hint_to_high": ["x"]}}, "unknown word list hint_to_high. Did you mean too_high?"),
        ({"language": "Polish"}, 'found "Polish"; use one of en, es'),
    ],
)
def test_a_misspelt_word_list_or_language_is_an_error(tmp_path, top, words):
    with pytest.raises(UserError) as raised:
        one_check(tmp_path, {"use": "person.review"}, **top)
    assert words in str(raised.value)


def test_the_language_of_an_assignment_is_tried_first(tmp_path):
    judge = one_check(tmp_path, {"use": "dialogue.script", "expect": "primo"}, language="pt-BR")
    assert (judge("print('7 é primo')").status, judge("print('8 não é primo')").status) == ("pass", "fail")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("bet = input", "input('Ready? (y/n) ')\nbet = input"),
        ("first = ", "chips = int(input('How many chips? '))\nprint('Left:', 500 - chips)\nfirst = "),
        ("first = ", "for die in 'AB':\n    input('Press Enter to roll')\nfirst = "),
        ("total is {", "total:-{"),
        ("You lose.", "You lose, but may win next time."),
    ],
)
def test_dice_with_questions_and_wording_of_its_own(graded, old, new):
    program = (ROOT / "reference/dice/dice.py").read_text().replace(old, new)
    assert {verdict.status for verdict in graded("dice", {"dice.py": program}).values()} == {"pass"}
    assert graded("dice", {"dice.py": program.replace("total < 7", "total < 6")})["dice.under"].status != "pass"


def test_a_crash_behind_side_questions_is_reached(graded):
    program = (ROOT / "reference/dice/dice.py").read_text().replace("import random", 'input("A? ")\ninput("B? ")')
    verdict = graded("dice", {"dice.py": program})["dice.runs"]
    assert verdict.status != "pass" and "NameError" in verdict.message
