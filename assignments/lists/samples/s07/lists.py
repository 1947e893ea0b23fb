def average(numbers):
    if not numbers:
        raise ValueError("empty")
    return sum(numbers) / len(numbers)


def running_totals(numbers):
    return [sum(numbers[:i + 1]) for i in range(len(numbers))]


def in_order(items):
    items.sort()
    return items


def merge(left, right):
    return in_order(left + right)
