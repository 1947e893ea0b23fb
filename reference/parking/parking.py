"""What a car park charges. The handout gives the rules."""


def minutes(clock):
    """The minutes since midnight of a time such as "09:30"."""
    hour, minute = map(int, clock.split(":"))
    if not 0 <= hour <= 23 or not 0 <= minute <= 59:
        raise ValueError(f"{clock} is not a time of day")
    return 60 * hour + minute


def fee(stay, resident=False):
    """The price in euros of a stay of so many minutes."""
    if stay < 0:
        raise ValueError("a stay cannot be negative")
    if stay <= 15:
        return 0
    hours = (stay + 59) // 60
    price = min(2.5 * hours, 15)
    return price / 2 if resident else price
