from parking import fee, minutes
import pytest

def test_minutes():
    assert minutes("09:30") == 570

def test_wrong_time():
    with pytest.raises(ValueError):
        minutes("99:99")
    with pytest.raises(ValueError):
        minutes("24:60")

def test_free():
    assert fee(15) == 0
    assert fee(16) == 2.5

def test_hours():
    assert fee(90) == 5
    assert fee(120) == 5
    assert fee(900) == 15

def test_other():
    assert fee(120, True) == 2.5
    with pytest.raises(ValueError):
        fee(-10)

