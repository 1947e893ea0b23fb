class EmptyList(ValueError):
    pass


def average(numbers):
    if numbers == []:
        raise EmptyList()
    mean = 0
    for n in numbers:
        mean += n / len(numbers)
    return mean


def running_totals(numbers):
    return [sum(numbers[:i + 1]) for i in range(len(numbers))]


def merge(left, right):
    a, b, sorted = left[:], right[:], []
    while a and b:
        sorted.append(a.pop(0) if a[0] < b[0] else b.pop(0))
    return sorted + a + b
