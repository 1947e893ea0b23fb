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


def test_one_windows_byte_does_not_spoil_the_other_accents():
    assert decode("é".encode() + b"\x92")[0] == "é’"


def test_a_declared_encoding_is_obeyed():
    text = "#!/usr/bin/python\n# -*- coding: cp1251 -*-\nprint('Привет')"
    assert decode(text.encode("cp1251")) == (text, "")


@given(st.binary())
def test_any_bytes_give_text_that_can_be_written_again(content):
    assert b"\r" not in decode(content)[0].encode()
