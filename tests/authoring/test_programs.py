import pytest

from grader.text.numbers import numbers
from tests.authoring.making import one_check

READ = "a = int(input('First (1-2000): '))\nb = int(input('Second: '))\n"
TWO = [{"int": [-50, 2000]}, {"int": [1, 9]}]


def program(folder, reference, **options):
    return one_check(folder, {"use": "compare.program", "count": 30, **options}, reference)


@pytest.fixture(scope="module")
def quotient(tmp_path_factory):
    reference = f"print('Divider 2.0')\n{READ}print(f'Step 1: {{a}} times {{b}} is {{a * b}}, ratio {{a / b:.2f}}')"
    return program(tmp_path_factory.mktemp("a"), reference, inputs=TWO)


@pytest.mark.parametrize(
    "code",
    [
        "a, b = int(input()), int(input())\nprint(a * b, a / b)",
        READ + "print(f'PRODUCT=${a * b:,.2f}; ratio: {a / b:.4f}!')",
        READ + "print(f'{a * b:e}|{round(a / b + 1e-12, 2)}')",
        READ + "print(f'{a * b},{a / b}')",
        READ + "print(a, b, a + b, a * b, 99, a / b)",
        READ + "for c in f'{a * b} {a / b}': print(c, end='')",
        READ + "input(f'{a * b} and {a / b}. Again? ')",
        "input('Your name? ')\n" + READ + "input('Press Enter to see')\nprint(a * b, a / b)",
        "import sys\na, b = map(int, sys.stdin.read().split())\nprint(a * b, a / b)",
        "a = int(input('A number. Press Enter after it'))\nb = int(input())\ninput(f'{a * b} {a / b}. Again?')",
        "a = int(input('Type a number and press Enter'))\nb = int(input())\nprint(a * b, a / b)",
    ],
)
def test_wording_echoes_and_number_format_are_free(quotient, code):
    assert quotient(code).status == "pass"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (READ + "print(a * b, a // b)", "On the input 1 and 2, your program should show 2 and 0.50. It shows 2 and 0."),
        (READ + "print(abs(a * b), a / b)", "On the input -1 and 1, your program should show -1"),
        (READ + "print(a * b, round(a / b, 1))", "should show"),
        (READ + "print(a / b, a * b)", "in that order"),
        (READ + "print(a * b, a / b)\n1 / a", "crashed on the input 0 and 1"),
        (READ + "while a > 99: pass\nprint(a * b, a / b)", "never finished"),
        ("print('Hello')", "It shows no number."),
    ],
)
def test_a_wrong_answer_fails_on_the_smallest_input(quotient, code, message):
    verdict = quotient(code)
    assert verdict.status == "fail"
    assert message in verdict.message


def test_an_extra_question_goes_to_a_person_only_if_its_answer_matters(quotient):
    assert quotient(READ + "input('Shall I go on? ')\nprint(a * b, a / b)").status == "pass"
    assert quotient(READ + "input('Shall I go on? ')\nprint(a * b, a // b)").status == "fail"
    assert quotient(READ + "c = int(input('Factor? '))\nprint(a * b * c, a / b)").status == "review"


def test_an_answer_that_is_one_of_the_inputs_is_not_taken_for_an_echo(tmp_path):
    judge = program(tmp_path, READ + "if a > b:\n print(a)\nelse:\n print(b)", inputs=TWO)
    assert judge(READ + "print('Of', a, 'and', b, 'the larger is', max(a, b))").status == "pass"
    assert judge(READ + "print(min(a, b))").status == "fail"
    assert judge(READ + "print('Of', a, 'and', b, 'the larger is', min(a, b))").status == "review"


def test_key_phrases(tmp_path):
    read = "n = int(input('Even or odd? '))\n"
    reference = read + "if n % 2:\n print(n, 'is odd, 1 left over')\nelse:\n print(n, 'is even')"
    judge = program(tmp_path, reference, inputs=[{"int": [0, 99]}], phrases=[["odd", "uneven"], "even"])
    assert judge("print('Odd or even')\n" + read + "print('UNEVEN.' if n % 2 else 'Even!')").status == "pass"
    assert judge(read + "print('odd, not even' if n % 2 else 'even')\nprint('Bye from odd or even')").status == "pass"
    assert judge(read + "print('even' if n % 2 else 'odd')").message.endswith('should say "even". It says "odd".')
    assert judge(read + "print('even odd')").status == "fail"
    assert judge(read + "print('even')").status == "fail"


def test_a_number_written_into_one_branch_is_an_answer_when_it_stands_alone(tmp_path):
    reference = "n = int(input())\nif n < 5:\n print('Fee: 0')\nelse:\n print('Fee:', n * 2)"
    judge = program(tmp_path, reference, inputs=[{"int": [1, 20]}])
    assert judge("n = int(input())\nprint(n * 2)").status == "fail"
    assert judge("n = int(input())\nprint(n * 2 * (n > 4))").status == "pass"


def test_lists_are_typed_line_by_line_and_their_echoes_are_wording(tmp_path):
    reference = "t = 0\nwhile (s := input()) != 'done':\n print('Got', s)\n t += int(s)\nprint('Sum', t)"
    judge = program(tmp_path, reference, inputs=[{"list": {"int": [1, 99]}}, {"choice": ["done"]}])
    assert judge("print(sum(map(int, iter(input, 'done'))))").status == "pass"
    assert "On the input 1, 1 and done" in judge("print(sum(set(map(int, iter(input, 'done')))))").message


def test_a_name_that_the_handout_asks_for_is_typed_as_drawn(tmp_path):
    reference = "print(len(input('Name: ')) * 2)"
    judge = program(tmp_path, reference, inputs=[{"text": "abc", "length": [1, 6]}])
    assert judge("print(2 * len(input('Your name? ')))\ninput('Press Enter to end')").status == "pass"
    assert judge("print(2 * len(input('Your name? ')))\ninput('Again? ')").status == "pass"


def test_a_program_with_no_input(tmp_path):
    judge = program(tmp_path, "print('From 1 to 100:', sum(range(101)))")
    assert judge("print('5,050')").status == "pass"
    assert judge("print(4950)").status == "fail"


def test_a_reference_with_nothing_to_compare_never_passes_anyone(tmp_path):
    verdict = program(tmp_path, "print('big' if int(input()) > 5 else 'small')", inputs=[{"int": [0, 9]}])("input()")
    assert verdict.status == "review"
    assert "under phrases" in verdict.message


def test_numbers_in_text():
    found = numbers("1-10, -$5.50 or −3, .5 and 1,234.5e1. Done.7")
    assert [number.value for number in found] == [1, 10, -5.5, -3, 0.5, 12345, 7]
