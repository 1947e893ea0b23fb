from parking import fee, minutes

def check_minutes():
    assert minutes("09:30") == 570

def fee_test():
    assert fee(16) == 2.5

check_minutes()
fee_test()
print("All good")
