import pytest

from grader.text.numbers import as_number, dash_labels, masked, styles, values


def readings(text, *own_texts):
    return {values(text, style) for style in styles(dash_labels(own_texts))}


def test_the_usual_style():
    assert values("1-10, -$5.50 or −3, .5 and 1,234.5e1. Done.7") == (1, 10, -5.5, -3, 0.5, 12345, 7)
    assert values("８ and ٣, 5️⃣, 结果是-2, 1,00,000") == (8, 3, 5, -2, 100_000)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("1,099", [(1099,), (1, 99), (1.099,)]),
        ("1,03 EUR", [(1.03,), (1, 3)]),
        ("1.234,50 €", [(1234.5,)]),
        ("1\u202f234,50", [(1234.5,)]),
        ("CHF 1'234.50", [(1234.5,)]),
    ],
)
def test_an_ambiguous_number_has_several_readings(text, wanted):
    assert set(wanted) <= readings(text)


def test_a_dash_is_no_minus_sign_only_where_the_program_wrote_it():
    assert readings("pays:-1.03", "pays:-%.2f") >= {(1.03,), (-1.03,)}
    assert (1.03,) not in readings("pays:-1.03", "pays:%.2f", "-----")
    assert values("pays:--1.03", styles(dash_labels(["pays:-"]))[0]) == (-1.03,)


def test_masking_and_whole_texts():
    assert masked("Try 2 of 1,000: \x1b[31m-4.5") == "try # of #: #"
    assert [as_number(each) for each in (" 8.0 ", "-3", "3 cats", None, 2.5)] == [8, -3, None, None, 2.5]
