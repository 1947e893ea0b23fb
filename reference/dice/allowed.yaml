format: 1
allowed:
  - line: "first = random.randint(1, 6)"
    to: "second = random.randint(1, 6)"
    why: The dice may be rolled in either order.
