"""Three list functions.

Write each function under its description. Keep the names and the parameters.
Check your work with:  playgrade check lists
"""


def average(numbers):
    """The mean of the numbers: average([1, 2, 6]) is 3.0. Raise ValueError for an empty list."""


def running_totals(numbers):
    """A new list of the sums so far: running_totals([3, 1, 4]) is [3, 4, 8]."""


def merge(left, right):
    """Two sorted lists as one new sorted list: merge([1, 4], [2, 4]) is [1, 2, 4, 4]. Do not sort."""
