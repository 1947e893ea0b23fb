format: 1
title: "Project 1: two guessing games"
parts:
  part1:
    file: part1.py
    game:
      range: [1, 10]
      tries: 5
      bands:
        - {say: almost there, from: 1, to: 2}
        - {say: close, from: 3, to: 5}
        - {say: not even close, from: 6}
    checks:
      runs: {use: host.runs, points: 4}
      secret: {use: host.secret, points: 7, after: runs}
      random: {use: host.random, points: 3, function: random}
      int: {use: host.int, points: 2}
      win: {use: host.win, points: 8, after: runs}
      hints: {use: host.hints, points: 12, after: runs}
      limit: {use: host.limit, points: 6, after: runs}
      loss: {use: host.loss, points: 4, after: runs}
      loop: {use: host.loop, points: 2}
      imports: {use: source.imports, points: 2, allow: [random]}
  part2:
    file: part2.py
    game:
      range: [1, 10]
      tries: 3
    checks:
      runs: {use: guesser.runs, points: 4}
      range: {use: guesser.range, points: 4, after: runs}
      follows: {use: guesser.follows, points: 12, after: runs}
      bisects: {use: guesser.bisects, points: 14, after: runs}
      limit: {use: guesser.limit, points: 8, after: runs}
      stops: {use: guesser.stops, points: 6, after: runs}
      imports: {use: source.imports, points: 2, allow: [random]}
