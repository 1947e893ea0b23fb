format: 1
title: Over or under seven
file: dice.py
parts:
  dice:
    checks:
      runs: {use: checks.runs, points: 10}
      rolls:
        use: chance.outcomes
        points: 30
        after: runs
        title: Rolls two dice, each from 1 to 6
        examples: [[under]]
        answers: [1, 2]
        order: any
        hint: Roll each die by itself. random.randint(1, 6) includes both ends, and random.randrange does not.
      total: {use: checks.total, points: 15, after: runs}
      under: {use: checks.bet, points: 15, after: runs, title: The bet under is settled rightly, name: under, wins: [2, 6]}
      seven: {use: checks.bet, points: 10, after: runs, title: The bet seven is settled rightly, name: seven, wins: [7, 7]}
      over: {use: checks.bet, points: 15, after: runs, title: The bet over is settled rightly, name: over, wins: [8, 12]}
      imports: {use: source.imports, points: 5, allow: [random]}
