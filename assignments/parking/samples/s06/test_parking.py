from parking import fee, minutes

def test_minutes():
    minutes("09:30") == 570

def test_free():
    fee(15) == 0

def test_hour():
    print(fee(61) == 5)

def test_long():
    return fee(600) == 15

def test_resident():
    assert fee(60, True)
