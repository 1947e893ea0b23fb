format: 1
title: High or low
parts:
  game:
    file: game.py
    game:
      range: [0, 100]
      tries: [7, 20]
    checks:
      runs: {use: host.runs, points: 10}
      secret: {use: host.secret, points: 15, after: runs}
      welcome: {use: host.welcome, points: 5}
      hints: {use: host.hints, points: 25, after: runs}
      win: {use: host.win, points: 15, after: runs}
      count: {use: host.count, points: 10, after: runs}
      limit: {use: host.limit, points: 10, after: runs}
      reveal: {use: host.reveal, points: 10, after: runs}
