class Backpack:
    def __init__(self, limit=10):
        if limit <= 0:
            raise ValueError("limit too small")
        self.limit = limit
        self.items = {}
        self.__total = 0

    def weight(self):
        return self.__total

    def pack(self, name, weight):
        if name in self.items:
            raise ValueError("already there")
        if self.__total + weight > self.limit:
            raise ValueError("too heavy")
        self.items[name] = weight
        self.__total += weight

    def unpack(self, name):
        weight = self.items[name]
        del self.items[name]
        self.__total -= weight
        return weight

    def __len__(self):
        return len(self.items)

    def __contains__(self, name):
        return name in self.items

    def __str__(self):
        if len(self.items) == 0:
            return f"empty (0/{self.limit} kg)"
        return f"{', '.join(sorted(self.items))} ({self.__total}/{self.limit} kg)"

    def __lt__(self, other):
        return self.weight() < other.weight()
