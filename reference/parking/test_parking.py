import pytest
from parking import fee, minutes


def test_minutes_since_midnight():
    assert minutes("00:00") == 0
    assert minutes("09:30") == 570
    assert minutes("23:59") == 1439


@pytest.mark.parametrize("clock", ["24:00", "12:60"])
def test_impossible_times(clock):
    with pytest.raises(ValueError):
        minutes(clock)


def test_short_stays_are_free():
    assert fee(0) == 0
    assert fee(15) == 0
    assert fee(16) == 2.5


def test_each_started_hour_is_charged():
    assert fee(60) == 2.5
    assert fee(61) == 5


def test_the_highest_price():
    assert fee(600) == 15


def test_residents_pay_half():
    assert fee(120, resident=True) == 2.5


def test_a_negative_stay():
    with pytest.raises(ValueError):
        fee(-1)
