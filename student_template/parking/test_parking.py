"""Tests of parking.py.

Run them with:  pytest test_parking.py
Check your work with:  playgrade check parking
"""

from parking import minutes


def test_one_in_the_morning():
    assert minutes("01:00") == 60


# Add your tests here. Import fee too, and pytest for pytest.raises.
