from dataclasses import dataclass, field


class TooHeavy(ValueError):
    pass


@dataclass
class Backpack:
    limit: int = 10
    things: dict = field(default_factory=dict)

    def __post_init__(self):
        if self.limit < 1:
            raise ValueError(f"bad limit: {self.limit}")

    weight = property(lambda self: sum(self.things.values()))

    def pack(self, name, weight):
        if name in self:
            raise ValueError(name)
        if self.weight + weight > self.limit:
            raise TooHeavy(name)
        self.things[name] = weight
        return self

    def unpack(self, name):
        return self.things.pop(name)

    def __len__(self):
        return len(self.things)

    def __iter__(self):
        return iter(sorted(self.things))

    def __repr__(self):
        return f"{', '.join(self) or 'empty'} ({self.weight}/{self.limit} kg)"

    def __gt__(self, other):
        return self.weight > other.weight
