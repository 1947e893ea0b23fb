"""Three list functions."""


def average(numbers):
    """The mean of the numbers: average([1, 2, 6]) is 3.0."""
    if len(numbers) == 0:
        raise ValueError("an empty list has no average")
    return sum(numbers) / len(numbers)


def running_totals(numbers):
    """A new list of the sums so far: running_totals([3, 1, 4]) is [3, 4, 8]."""
    totals = []
    total = 0
    for number in numbers:
        total = total + number
        totals.append(total)
    return totals


def merge(left, right):
    """Two sorted lists as one new sorted list: merge([1, 4], [2, 4]) is [1, 2, 4, 4]."""
    merged = []
    i = 0  # the next item of left
    j = 0  # the next item of right
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i = i + 1
        else:
            merged.append(right[j])
            j = j + 1
    # One list is used up, and the rest of the other is already in order.
    return merged + left[i:] + right[j:]
