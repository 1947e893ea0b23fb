class Backpack:
    def __init__(self, max_kg=10):
        if max_kg <= 0:
            raise ValueError
        self.limit = max_kg
        self.names = []
        self.kilos = []

    @property
    def weight(self):
        total = 0
        for kg in self.kilos:
            total += kg
        return total

    def pack(self, name, weight):
        if name in self.names or weight > self.limit - self.weight:
            raise ValueError("No!")
        self.names.append(name)
        self.kilos.append(weight)
        print("Packed", name)
        return True

    def unpack(self, name):
        if name not in self.names:
            raise KeyError(name)
        i = self.names.index(name)
        del self.names[i]
        return self.kilos.pop(i)

    def __len__(self):
        return len(self.names)

    def __contains__(self, name):
        return name in self.names

    def __str__(self):
        text = ", ".join(sorted(self.names)) if self.names else "empty"
        return text + " (" + str(self.weight) + "/" + str(self.limit) + " kg)"

    def __lt__(self, other):
        return self.weight < other.weight


a = Backpack(int(input("Limit? ")))
a.pack("tent", 5)
print(a)
