from parking import fee, minutes
import pytest

def main():
    test_minutes()
    test_wrong_time()
    test_free()
    test_hours()
    test_other()

def test_minutes():
    assert minutes("09:30") == 570

def test_wrong_time():
    with pytest.raises(ValueError):
        minutes("30:00")
    with pytest.raises(ValueError):
        minutes("03:99")

def test_free():
    assert fee(10) == 0

def test_hours():
    assert fee(90) == 5
    assert fee(120) == 5
    assert fee(900) == 15

def test_other():
    assert fee(120, True) == 2.5
    with pytest.raises(ValueError):
        fee(-10)

main()
