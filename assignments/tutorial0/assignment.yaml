format: 1
title: A guessing game in a notebook
parts:
  game:
    file: "*.ipynb"
    game:
      range: [0, 100]
    checks:
      runs: {use: host.runs, points: 10}
      secret: {use: host.secret, points: 10, after: runs}
      hints: {use: host.hints, points: 20, after: runs, too_high: too high, too_low: too low}
      win: {use: host.win, points: 10, after: runs, say: Congratulations, excuse_refused: true}
      count: {use: host.count, points: 15, after: runs, invalid: ["-1", "101", "3.5"]}
      invalid: {use: host.invalid, points: 15, after: runs, lines: ["-1", "101", "3.5"]}
      text: {use: host.text, points: 0, after: runs, lines: [abc, ""]}
  notebook:
    file: "*.ipynb"
    checks:
      comments: {use: notebook.comments, points: 5, code_lines_per_comment: 5}
      pseudocode: {use: notebook.pseudocode, points: 15}
