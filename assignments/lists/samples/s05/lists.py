def average(numbers):
    if not numbers:
        raise ValueError("empty")
    return sum(numbers) / len(numbers)


def running_totals(numbers):
    for i in range(1, len(numbers)):
        numbers[i] += numbers[i - 1]
    return numbers


def merge(left, right):
    if not left or not right:
        return left + right
    if left[0] < right[0]:
        return [left[0]] + merge(left[1:], right)
    return [right[0]] + merge(left, right[1:])
