"""A backpack.

Write each method under its description. Keep the names and the parameters.
Check your work with:  playgrade check backpack
"""


class Backpack:
    def __init__(self, limit=10):
        """An empty backpack, with the attribute `limit`. Raise ValueError for a limit below 1."""

    @property
    def weight(self):
        """What its things weigh together."""

    def pack(self, name, weight):
        """Put a thing in. Raise ValueError if that name is inside, or if the total would be above the limit."""

    def unpack(self, name):
        """Take a thing out, and return its weight. Raise KeyError if it is not inside."""

    def __len__(self):
        """The number of things."""

    def __contains__(self, name):
        """Whether a thing of that name is inside."""

    def __str__(self):
        """Such as "map, tent (6/8 kg)", or "empty (0/10 kg)"."""

    def __lt__(self, other):
        """Whether this backpack weighs less than the other."""
