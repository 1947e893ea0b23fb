"""compare.program on text, blocks, silence, exit status, files, dates and bad input."""

import pytest

from grader.errors import UserError
from tests.authoring.making import one_check

WORDS = [{"pattern": "[A-Za-z]{1,5}( [A-Za-z]{1,5}){0,2}"}]
ASK = "word = input('Word? ')\nback = word[::-1]\n"


def program(folder, reference, **options):
    return one_check(folder, {"use": "compare.program", "count": 20, **options}, reference)


def shared(reference, **options):
    """A fixture that judges programs against this reference."""

    def make(tmp_path_factory):
        return program(tmp_path_factory.mktemp("a"), reference, **options)

    return pytest.fixture(scope="module")(make)


def assert_verdict(verdict, wanted):
    """`wanted` is pass, review, or a piece of the failure's message."""
    status = wanted if wanted in ("pass", "review") else "fail"
    assert verdict.status == status, verdict.message
    assert status != "fail" or wanted in verdict.message


backwards = shared(f"print('Mirror')\n{ASK}print(f'Reversed, {{word}} is: {{back}}.')", compare="text", inputs=WORDS)


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        (ASK + "print(back)", "pass"),
        (ASK + "print('You typed', word)\nprint(f'{word} -> \"{back}\"!')\nprint('Bye')", "pass"),
        (ASK + "print('Result:', end='')\nfor c in back: print(c, end='')", "pass"),
        (ASK + "print(f'\\033[1m{back}\\033[0m')\nprint(len(word), 'letters')", "pass"),
        (ASK + "input(f'It is {back}. Press Enter')", "pass"),
        ("name = input('Your name? ')\nprint('Hi', name)\n" + ASK + "print(back)", "pass"),
        ("def say(text): print(text)\nsay('Hello')\n" + ASK + "say(back)\nsay('Goodbye')", "pass"),
        (ASK + "print(f'{len(word)}.', back)", "pass"),
        (ASK + "print(f'¡Es «{back}»! ({len(word)} letras)')", "pass"),
        (ASK + "print(f'**{back}**\\n({len(word)} letters)')", "pass"),
        (ASK + "print(back, len(word))", "review"),
        (ASK + "print(back.lower())", "Look at the capital letters."),
        (ASK + "print(back.replace(' ', '  '))", "Look at the spaces."),
        (ASK + "print(back + '...')", "It prints"),
        (ASK + "print(word)", "should print"),
        (ASK + "for end in range(len(back)): print(back[:end + 1])", "more than it should"),
        (ASK, "It does not."),
    ],
)
def test_text_is_exact_and_its_labels_are_free(backwards, code, wanted):
    assert_verdict(backwards(code), wanted)


def test_an_echo_that_is_part_of_the_answer_counts(tmp_path):
    code = "print('Guests:', ', '.join(open(0).read().split(){}))"
    judge = program(tmp_path, code.format(""), compare="text", eof=True, inputs=[{"list": WORDS[0], "length": [1, 3]}])
    assert_verdict(judge(code.format("")), "pass")
    assert_verdict(judge(code.format("[1:]")), "should print")


NUMBER = "n = int(input('Size? '))\n"
sizes = shared(
    NUMBER + "if n > 6: print('Result: Too long')\nelif n > 3: print('Result: Fits')",
    compare=["text", "silence"],
    inputs=[{"int": [1, 9]}],
)


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        (NUMBER + "if n > 3: print('It: Too long' if n > 6 else 'It: Fits')\nprint('Bye')", "pass"),
        (NUMBER + "if n > 3: print('Too long' if n > 6 else 'Fits')\nprint(f'Thanks for {n}.')", "pass"),
        (NUMBER + "if n > 3: print('Too long' if n > 6 else 'not Fits')", 'should print "Fits"'),
        (NUMBER + "if n > 3: print('Fits')\nif n > 6: print('Too long')", 'prints "Fits", which is more'),
        (NUMBER + "print('Too long' if n > 6 else 'Fits' if n > 3 else 'Tiny')", "should print nothing"),
        (NUMBER + "print('Fits')\nprint('Too long')", "On the input 1,"),
    ],
)
def test_a_branch_says_its_own_message_or_nothing(sizes, code, wanted):
    assert_verdict(sizes(code), wanted)


def test_silence_alone_leaves_the_words_of_a_warning_free(tmp_path):
    judge = program(tmp_path, NUMBER + "if n > 4: print('Careful')", compare="silence", inputs=[{"int": [1, 9]}])
    assert_verdict(judge(NUMBER + "if n > 4: print('Uwaga')"), "pass")
    assert_verdict(judge(NUMBER + "if n > 5: print('Uwaga')"), "On the input 5, your program should print a message")


def test_an_echo_that_equals_the_answer_is_not_taken_for_it(tmp_path):
    code = "for line in iter(input, ''):\n    {}\n    print('Loud:', line.upper())"
    judge = program(tmp_path, code.format("pass"), compare="text", examples=[["A", "A", ""], ["b", ""]])
    assert_verdict(judge(code.format("pass") + "\nprint('B is for Bye')"), "pass")
    assert_verdict(judge(code.format("print('You said', line)")), "pass")


def test_a_label_may_stand_alone_where_the_answer_is_empty(tmp_path):
    code = "word = input()\nprint({}, word.strip('x'))"
    judge = program(tmp_path, code.format("'Left:'"), compare="text", examples=["xx", "xax", "b"])
    assert [judge(code.format(label)).status for label in ("'Left:'", "word, '->'")] == ["pass", "pass"]


def test_a_question_that_only_one_command_asks_is_no_side_question(tmp_path):
    code = "n = 0\nfor c in iter(input, 'quit'):\n    if c == 'up': n += int(input('By: '))\n    else: print(n)"
    judge = program(tmp_path, code, examples=[["up", 1, "show", "quit"], ["up", 7, "show", "quit"], ["up", 5, "quit"]])
    assert_verdict(judge(code), "pass")


def test_an_answer_that_always_equals_the_input_is_not_doubted(tmp_path):
    code = NUMBER + "for k in range(1, 5): print(f'{n} x {k} = {n * k}')"
    judge = program(tmp_path, code, inputs=[{"int": [1, 24]}])
    assert [judge(each).status for each in (code, code.replace("n * k", "n + k"))] == ["pass", "fail"]


def test_a_phrase_that_should_not_be_said_fails_where_no_number_is_wanted(tmp_path):
    code = NUMBER + "print(n, 'is even' if n % 2 == 0{} else 'is not even')"
    judge = program(tmp_path, code.format(""), phrases=["even"], inputs=[{"int": [1, 9]}])
    assert_verdict(judge(code.format(" or n == 3")), 'says "even", but should not')


ITEMS = "items = list(iter(input, 'done'))\nfor item in {}: print('-', item)"
shopping = shared(
    ITEMS.format("sorted(set(items))"),
    compare="text",
    inputs=[{"list": {"choice": ["tea", "rice", "figs"]}, "length": [0, 4]}, {"choice": ["done"]}],
)


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("for n, item in enumerate(sorted({*iter(input, 'done')})): print(f'Item #{n + 1} - {item}')", "pass"),
        (ITEMS.format("sorted(items)"), "more than it should"),
        (ITEMS.format("sorted({*items, 'done'})"), 'prints "- done", which is more'),
    ],
)
def test_a_list_of_the_inputs_holds_no_more_than_it_should(shopping, code, wanted):
    assert_verdict(shopping(code), wanted)


ROWS = "for k in range({}):\n    print(' ' * (n - k) + '#' * k{})\n"
stairs = shared(
    f"{NUMBER}print('Here is size', n)\n{ROWS.format('1, n + 1', '')}", compare="block", inputs=[{"int": [1, 5]}]
)


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        (f"{NUMBER}print('Stairs of', n)\n{ROWS.format('n + 1', ', end=chr(32) + chr(10)')}print('Done')", "pass"),
        (NUMBER + ROWS.format("1, n + 1", "") + "print('#' * 20)", "pass"),
        (NUMBER + "for k in range(n): print('#' * (k + 1))", 'line 1 of your output should be "·#". It is "#".'),
        (NUMBER + ROWS.format("1, n + 1", "") + "print('#' * n)", "which is more"),
        (NUMBER + ROWS.format("1, n + 2", ""), 'prints "##", which is more'),
        (NUMBER + ROWS.format("1, n + 1", ", end='\\n\\n'"), "It is an empty line."),
    ],
)
def test_a_block_keeps_its_layout(stairs, code, wanted):
    assert_verdict(stairs(code), wanted)


def test_a_loop_that_is_long_on_a_made_up_answer_is_not_cut_short_later(tmp_path):
    ask, rows = "w, h = int(input('Width? ')), int(input('Height? '))\n", "for _ in range(h):\n"
    judge = program(tmp_path, f"{ask}{rows} print('*' * w)", compare="block", examples=[[90, 60], [95, 400]])
    assert_verdict(judge(f"{ask}{rows} for _ in range(w): print('*', end='')\n print()"), "pass")


LOOP = "total = 0\nwhile True:\n    try: total += int(input(f'Number (sum {total}): '))\n    except EOFError: break\n"
INSISTING = "while True:\n    try:\n        if input('Ready? (y/n) ') == 'y': break\n    except: pass\n"
adding = shared(LOOP + "print(total * 2)", eof=True, inputs=[{"list": {"int": [1, 50]}, "length": [0, 4]}])


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("import sys\nprint(2 * sum(map(int, sys.stdin)))", "pass"),
        (LOOP + "print(total * 2)\ninput('Press Enter to leave')", "pass"),
        ("name = input('What is your name? ')\n" + LOOP + "print(name, total * 2)", "pass"),
        (INSISTING + LOOP + "print(total * 2)", "pass"),
        (LOOP.replace("EOFError", "ValueError") + "print(total * 2)", "Catch it with `except EOFError`"),
        (LOOP.replace("break", "pass"), "on no input"),
    ],
)
def test_input_can_end(adding, code, wanted):
    assert_verdict(adding(code), wanted)


HALF = "import sys\ntry: n = int(sys.argv[1])\nexcept (IndexError, ValueError): {}\nprint(n / 2)\n"
halving = shared(
    HALF.format("sys.exit('Give 1 number')"),
    compare=["answers", "status"],
    args=[{"int": [2, 99]}],
    examples=[{"args": []}, {"args": ["cat"]}],
)


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        (HALF.format("print('No'); exit(2)"), "pass"),
        (HALF.format("print('No'); exit()"), "with no arguments, your program should stop with an error"),
        (HALF.format("raise"), "stop by itself"),
        (HALF.format("exit(1)") + "sys.exit('Done')", "With the arguments 2, your program should succeed"),
        ("print(int(input('n? ')) / 2)", "never reads its command line"),
    ],
)
def test_arguments_and_exit_status(halving, code, wanted):
    assert_verdict(halving(code), wanted)


AGE = """while True:
    try: n = int(input('Age? '))
    except ValueError: {}
    else:
        if {}: break
print(n * 12)"""
ages = shared(AGE.format("print('Try 1 more')", "n > 0"), inputs=[{"int": [1, 99]}], asks_again=["cat", "-4"])


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        (AGE.format("pass", "n >= 1"), "pass"),
        ("t = input()\nwhile not t.isdigit(): t = input('Again: ')\nprint(int(t) * 12)", "pass"),
        (AGE.format("input('Press Enter to try again')", "n > 0"), "pass"),
        ("t = input()\nif not t.isdigit(): t = input('Again: ')\nprint(int(t) * 12)", "on the bad input cat"),
        ("t = input('Age?')\nif not t.isdigit(): t = input('Age?')\nprint(int(t) * 12)", "on the bad input cat"),
        (AGE.format("pass", "True"), "should ask again after -4, but it ends"),
        (AGE.format("raise", "n > 0"), "crashed on the bad input cat"),
        (AGE.format("exit()", "n > 0"), "should ask again after cat"),
    ],
)
def test_bad_input_is_asked_for_again(ages, code, wanted):
    assert_verdict(ages(code), wanted)


def writing(name, text):
    return f"open({name!r}, 'w', newline='').write({text!r})\n"


@pytest.mark.parametrize(
    ("name", "ours", "theirs", "options", "wanted"),
    [
        ("a.txt", "x\ny\n", "x\r\ny", {}, "pass"),
        ("a.txt", "x\ny\n", "x\ny \n", {}, 'line 2 of a.txt should hold "y", but it holds "y·"'),
        ("a.txt", "x\ny\n", "y\nx\n", {"order": "any"}, "pass"),
        ("a.txt", "x\n", "x\nx\n", {"order": "any"}, "should not be there"),
        ("a.csv", "p,1.5\n", '"p","1.5"\r\r\n', {}, "pass"),
        ("a.csv", "p,1.5\n", "p,1.50\n", {"tolerance": 0.01}, "pass"),
        ("a.csv", '"p,q",1\n', "p,q,1\n", {}, "row 1 of a.csv should hold the cells 'p,q', '1'"),
        ("a.json", '{"a": 1, "b": 2}', '{\n "b": 2,\n "a": 1\n}', {}, "pass"),
        ("a.json", '{"a": 1}', '{"a": "1"}', {}, "a.json should hold"),
        ("a.json", '{"a": 1}', "{'a': 1}", {}, "a.json cannot be read as JSON (line 1"),
        ("a.pdf", "%PDF one", "%PDF two", {}, "review"),
        ("a.pdf", "%PDF one", "%PDF two", {"compare": "created"}, "pass"),
    ],
)
def test_files_compare_by_their_kind(tmp_path, name, ours, theirs, options, wanted):
    judge = program(tmp_path, writing(name, ours), **{"compare": "files", **options})
    assert_verdict(judge(writing(name, theirs)), wanted)


def test_a_leftover_neither_passes_for_the_output_nor_hinders_it(tmp_path):
    judge = program(tmp_path, writing("out.py", "x = 1"), compare="files", files={"in.txt": "kept"})
    assert_verdict(judge("open('out.py', 'x').write('x = 1')", out="old"), "pass")
    assert_verdict(judge("open('in.txt')", out="x = 1"), "should write out.py, but there is no such file")
    assert_verdict(judge(writing("out.py", "x = 1") + writing("in.txt", "")), 'in.txt should hold "kept"')


@pytest.mark.parametrize(
    ("name", "change", "wanted"),
    [
        ("a.png", "p = p.convert('RGBA')", "pass"),
        ("a.png", "p.putpixel((3, 2), (9, 9, 200))", "a.png at x=3, y=2 should be (2, 2, 2), but it is (9, 9, 200)"),
        ("a.png", "p = p.resize((9, 9))", "should be 256 by 256 pixels"),
        ("a.jpg", "more = {'quality': 40}", "pass"),
        ("a.jpg", "p = p.rotate(180)", "the colour of a.jpg"),
    ],
)
def test_pictures_compare_by_their_pixels(tmp_path, name, change, wanted):
    code = "from PIL import Image\np, more = Image.linear_gradient('L').convert('RGB'), {{}}\n{}\np.save({!r}, **more)"
    assert_verdict(program(tmp_path, code.format("", name), compare="files")(code.format(change, name)), wanted)


def test_a_verdict_shows_all_that_the_run_was_given(tmp_path):
    reference = "import sys, time\nprint(int(open(sys.argv[1]).read()) + time.localtime().tm_year)"
    options = {"args": ["my n.txt"], "files": {"my n.txt": {"int": [3, 50]}}, "today": "2024-03-01"}
    judge = program(tmp_path, reference, **options, examples=[{"today": "1999-12-31"}])
    notes = [event.text for event in judge("import sys\nprint(0)").transcript if event.kind == "note"]
    assert notes == [
        "Today is 2024-03-01.",
        "Before the run, my n.txt holds:\n    3",
        "We ran: python main.py 'my n.txt'",
    ]
    assert_verdict(judge(reference.replace("time.localtime().tm_year", "2024")), "should show 2002")


RATE = "import json, urllib.request as web\nprint(json.load(web.urlopen('https://{}/now'))['eur'] * int(input()))"


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("import requests\nprint(int(input()) * requests.get('https://rates.example/now').json()['eur'])", "pass"),
        ("print(int(input()) * 0.5)", "should show 0.25"),
        (RATE.format("other.example"), "review"),
    ],
)
def test_the_web_gives_canned_replies(tmp_path, code, wanted):
    half, quarter = ({"rates.example": {"json": {"eur": rate}}} for rate in (0.5, 0.25))
    options = {"inputs": [{"choice": [1, 3]}], "web": half, "examples": [{"type": [1], "web": quarter}]}
    assert_verdict(program(tmp_path, RATE.format("rates.example"), **options)(code), wanted)


FARES = NUMBER + "if n < 3: print({})\nelif n < 90: print({})\nelif n < 95: print({})\nelse: print({})"


@pytest.mark.parametrize("count", [5, 60])
@pytest.mark.parametrize(
    ("fares", "score"), [((1, 2, 3, 4), 1), ((0, 2, 3, 4), 0.75), ((1, 0, 3, 4), 0.75), ((1, 1, 1, 1), 0.25)]
)
def test_a_share_goes_by_branches_and_not_by_how_many_cases_they_get(tmp_path, count, fares, score):
    judge = program(tmp_path, FARES.format(1, 2, 3, 4), inputs=[{"int": [0, 99]}], credit="share", count=count)
    assert judge(FARES.format(*fares)).score == score


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"compare": "files"}, "writes no file"),
        ({"asks_again": "7"}, 'does not ask again after "7"'),
        ({"inputs": []}, "or set eof: true"),
    ],
)
def test_a_check_that_cannot_judge_says_why(tmp_path, options, cause):
    verdict = program(tmp_path, NUMBER + "print(n * 3)", **{"inputs": [{"int": [1, 9]}], **options})("print()")
    assert (verdict.status, cause in verdict.message) == ("review", True), verdict.message


@pytest.mark.parametrize("options", [{"files": {"../up.txt": "x"}}, {"files": {"/etc/x": "x"}}, {"today": "1 May"}])
def test_a_bad_path_or_date_is_refused_when_the_rubric_loads(tmp_path, options):
    with pytest.raises(UserError, match=r"a plain name or path|a date from 1970"):
        program(tmp_path, "print(1)", **options)
