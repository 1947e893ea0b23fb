format: 1
title: Random guessing against bisection
parts:
  random:
    file: "*.ipynb"
    game: &rules
      range: [0, 100]
    checks:
      function: {use: search.function, points: 6, strategy: random, title: Has a function for the random strategy}
      bounds: {use: search.bounds, points: 10, after: function}
      finds: {use: search.finds, points: 6, after: function, strategy: random}
      count: {use: search.count, points: 4, after: function, strategy: random}
  bisect:
    file: "*.ipynb"
    game: *rules
    checks:
      function: {use: search.function, points: 6, strategy: bisect, title: Has a function for bisection}
      middle: {use: search.middle, points: 10, after: function, within: 1}
      finds: {use: search.finds, points: 6, after: function, strategy: bisect}
      count: {use: search.count, points: 4, after: function, strategy: bisect}
  tests:
    file: "*.ipynb"
    game: *rules
    checks:
      fifty: {use: analysis.calls, points: 4, secret: 50, title: Tries both strategies on 50}
  analysis:
    file: "*.ipynb"
    game: *rules
    checks:
      trials: {use: analysis.trials, points: 8, secrets: &secrets [1, 43, 76, 89], times: &times 100}
      histograms: {use: analysis.histograms, points: 8, secrets: *secrets, times: *times}
      compare: {use: analysis.compare, points: 8, secrets: *secrets, times: *times}
  notebook:
    file: "*.ipynb"
    game: *rules
    checks:
      comments: {use: notebook.comments, points: 4, code_lines_per_comment: 5}
      pseudocode:
        use: notebook.pseudocode
        points: 8
        look_for: handwritten pseudocode of both strategies, each with the player and the game's rules
      discussion: {use: notebook.discussion, points: 8, secrets: *secrets, words: 20}
