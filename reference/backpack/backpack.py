"""A backpack that holds named things, up to a limit on their weight."""


class Backpack:
    def __init__(self, limit=10):
        if limit < 1:
            raise ValueError("the limit must be 1 kg or more")
        self.limit = limit
        self._things = {}  # each name, with its weight

    @property
    def weight(self):
        return sum(self._things.values())

    def pack(self, name, weight):
        if name in self._things:
            raise ValueError("that is packed already")
        if self.weight + weight > self.limit:
            raise ValueError("that is too heavy")
        self._things[name] = weight

    def unpack(self, name):
        return self._things.pop(name)  # raises KeyError if it is not there

    def __len__(self):
        return len(self._things)

    def __contains__(self, name):
        return name in self._things

    def __str__(self):
        names = ", ".join(sorted(self._things)) or "empty"
        return f"{names} ({self.weight}/{self.limit} kg)"

    def __lt__(self, other):
        return self.weight < other.weight
