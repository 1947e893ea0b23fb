import pytest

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
        (READ + "print(a * b, a // b)", "On the input -3 and 2, your program should show -6 and -1.50."),
        (READ + "print(abs(a * b), a / b)", "On the input -2 and 2, your program should show -4"),
        (READ + "print(a * b, round(a / b, 1))", "should show"),
        (READ + "print(a / b, a * b)", "in that order"),
        (READ + "print(a * b, a / b)\n1 / a", "crashed on the input 0 and 1"),
        (READ + "while a > 99: pass\nprint(a * b, a / b)", "never finished"),
        ("print('Hello')", "It shows no number."),
    ],
)
def test_a_wrong_answer_fails_on_a_small_input_whose_values_differ(quotient, code, message):
    verdict = quotient(code)
    assert verdict.status == "fail"
    assert message in verdict.message


@pytest.mark.parametrize(
    ("shown", "mistake"),
    [
        ("a * b, a // b", "drop the decimals"),
        ("a * b, round(a / b)", "drop the decimals"),
        ("-a * b, a / b", "get the sign wrong"),
        ("a * b, a / b * 100", "show a number 100 times too large"),
        ("a * b + 1, a / b", "show 1 too many"),
        ("a * b", "leave out an answer"),
        ("a + b, a / b", "show a wrong number"),
        ("a * b + 10**400, a / b", "show a wrong number"),
        ("a * b, a / b + 0 / (a - 1)", "crash with ZeroDivisionError"),
    ],
)
def test_the_mistake_is_named_and_not_the_input(quotient, shown, mistake):
    assert quotient(f"{READ}print({shown})").mistake == mistake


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
    assert "On the input 3, 2, 2 and done" in judge("print(sum(set(map(int, iter(input, 'done')))))").message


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


@pytest.mark.parametrize(
    "code",
    [
        "input('Ready? (y/n) ')\n" + READ + "print(a * b, a / b)",
        "if input('Ready? ') != 'y': exit()\n" + READ + "print(a * b, a / b)",
        "age = input('Age? ')\n" + READ + "print(a * b, a / b)\nprint('Next year', int(age) + 1)",
        READ.replace("\nb", "\nif input('Happy? (y/n) ') == 'y': print('Good')\nb") + "print(a * b, a / b)",
        READ + "print(f'{a * b} and {a / b:.2f}'.replace('.', ','))",
        READ + "print(f'{a * b:,} and {a / b:,.2f}'.translate(str.maketrans('.,', ',.')))",
        READ + "print(f'Product:-{a * b}, ratio:-{a / b:.2f}')",
    ],
)
def test_side_questions_and_other_styles_of_number_cost_nothing_and_hide_nothing(quotient, code):
    assert quotient(code).status == "pass"
    assert quotient(code.replace("a * b", "a * b + 1")).status != "pass"


def test_a_program_is_read_in_one_way_throughout(quotient):
    assert quotient(READ + "print(a * b, f'{a / b:.2f}'.replace('.', ',.'[b % 2]))").status == "fail"


def test_a_computed_minus_sign_counts(quotient):
    assert quotient("print('-' * 9)\n" + READ + "print(f'Product:{-a * b}, ratio:{-a / b:.2f}')").status == "fail"


def test_an_amount_in_two_numbers_or_in_words_goes_to_a_person(tmp_path):
    judge = program(tmp_path, "print(int(input()) / 4)", inputs=[{"int": [1, 99]}])
    assert judge("n = int(input())\nprint(n // 4, 'dollars', n % 4 * 25, 'cents')").status == "review"
    assert judge("print('I' * int(input()), 'quarters')").status == "review"


def test_a_side_question_before_a_list_does_not_take_its_first_item(tmp_path):
    loop = "t = 0\nwhile (n := int(input('Next: '))) != 0:\n t += n\nprint(t)"
    judge = program(tmp_path, loop, examples=[[4, 9, 0], [700, 80, 25, 0]])
    assert judge("print('Hi', input('Who are you? '))\n" + loop).status == "pass"
    loses_the_first = "t, n = 0, int(input('First: '))\nwhile n != 0:\n n = int(input('Next: '))\n t += n\nprint(t)"
    assert judge(loses_the_first).status == "fail"


def test_inputs_written_anew_are_answers_when_nothing_else_is_shown(tmp_path):
    reference = "d, m, y = input().split('/')\nprint(y, m, d, sep='-')"
    judge = program(tmp_path, reference, examples=[["1/2/2003"], ["25/11/1999"]])
    assert (judge(reference).status, judge(reference.replace("y, m, d", "y, d, m")).status) == ("pass", "fail")


def test_a_phrase_counts_even_if_every_example_gets_it(tmp_path):
    reference = "print('accepted' if len(input()) < 5 else 'refused')"
    judge = program(tmp_path, reference, phrases=["accepted", "refused"], examples=[["ab"], ["abc"]])
    assert (judge(reference).status, judge(reference.replace("<", ">")).status) == ("pass", "fail")


def test_a_message_denies_nothing_that_its_transcript_shows(tmp_path):
    reference = "print('accepted' if len(input()) < 5 else 'refused')"
    judge = program(tmp_path / "a", reference, phrases=["accepted", "refused"], examples=[["ab"], ["abcdefg"]])
    assert judge("input()\nprint('accepted')").message.endswith(
        'abcdefg, your program should say "refused". It says "accepted".'
    )
    reference = "left = 40\nwhile left > 0:\n left -= int(input())\n print(left)"
    judge = program(tmp_path / "b", reference, examples=[[20, 20], [10, 10, 25]])
    assert judge(reference.replace("print(left)", "print(left or 'none')")).message.endswith("20 and 0. It shows 20.")
