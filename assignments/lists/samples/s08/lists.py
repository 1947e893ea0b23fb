def average(numbers):
    if not numbers:
        raise ValueError("empty")
    return sum(numbers) / len(numbers)


def running_totals(numbers):
    return [sum(numbers[:i + 1]) for i in range(len(numbers))]


def merge(left, right):
    out = []
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] < right[j]:
            out.append(left[i])
            i += 1
        elif left[i] > right[j]:
            out.append(right[j])
            j += 1
    return out + left[i:] + right[j:]
