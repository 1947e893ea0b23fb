import pytest
import parking


@pytest.mark.parametrize("stay, price", [(0, 0), (15, 0), (16, 2.5), (120, 5), (121, 7.5), (1000, 15)])
def test_prices(stay, price):
    assert parking.fee(stay) == pytest.approx(price)
    assert parking.fee(stay, True) == pytest.approx(price / 2)


@pytest.fixture
def evening():
    return "18:45"


class TestMinutes:
    def test_evening(self, evening):
        assert parking.minutes(evening) == 18 * 60 + 45

    @pytest.mark.parametrize("clock", ["25:00", "10:75"])
    def test_refused(self, clock):
        with pytest.raises(ValueError):
            parking.minutes(clock)


def test_negative():
    with pytest.raises(ValueError):
        parking.fee(-30)
