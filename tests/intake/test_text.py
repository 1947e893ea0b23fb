import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.text.decoding import decode

TEXT = 'print("Café – it’s €5")\nprint(2)\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "named"),
    [
        ("utf-8", ""),
        ("utf-8-sig", "byte-order mark"),
        ("utf-16", "UTF-16"),
        ("utf-16-le", "UTF-16"),
        ("utf-16-be", "UTF-16"),
        ("utf-32", "UTF-32"),
        ("cp1252", "Windows-1252"),
    ],
)
def test_every_way_of_saving_gives_the_same_text(encoding, named, line_end):
    text, note = decode(TEXT.replace("\n", line_end).encode(encoding))
    assert text == TEXT
    assert named in note and bool(note) == bool(named)


@pytest.mark.parametrize("name", ["José García", "Zoë Müller", "Núñez", "Søren Ørsted", "Weiß", "O’Brien", "Šimon"])
def test_a_short_windows_file_is_not_taken_for_another_alphabet(name):
    roster = f"id;name\n1;{name}\n"
    assert decode(roster.encode("cp1252"))[0] == roster


def test_utf16_without_a_mark_may_hold_another_alphabet():
    roster = "id,name\n1,Иван Петров\n"
    assert decode(roster.encode("utf-16-le"))[0] == roster


def test_a_stray_zero_does_not_make_a_file_utf16():
    roster = 'id,name\n007,"Sample, Ána\x00"\nsb2,Bo Sample\n009,Cy Sample\n'
    assert decode(roster.encode()) == (roster, "")


def test_a_declared_encoding_is_obeyed():
    text = "#!/usr/bin/python\n# -*- coding: cp1251 -*-\nprint('Привет')"
    assert decode(text.encode("cp1251")) == (text, "")


@given(st.binary())
def test_any_bytes_give_text_that_can_be_written_again(content):
    assert b"\r" not in decode(content)[0].encode()
