format: 1
title: Three list functions
file: lists.py
parts:
  average:
    checks:
      result:
        use: compare.function
        points: 20
        title: average gives the mean
        name: average
        inputs:
          - either: [{list: {int: [-100, 100]}, length: [1, 8]}, {list: {float: [-100, 100]}, length: [1, 8]}]
      empty:
        {use: compare.function, points: 10, title: average refuses an empty list, name: average, examples: [[[]]],
         compare: exceptions, hint: Use raise ValueError before you divide.}
  totals:
    checks:
      result: &totals
        use: compare.function
        points: 20
        title: running_totals gives the sums so far
        name: running_totals
        inputs: [{list: {int: [-20, 20]}}]
      unchanged: {<<: *totals, points: 10, after: result, title: running_totals leaves its list alone, compare: arguments}
  merge:
    checks:
      result: &merge
        use: compare.function
        points: 25
        title: merge gives every item in order
        name: merge
        inputs: [&sorted {list: {int: [-9, 9]}, sorted: true}, *sorted]
      unchanged: {<<: *merge, points: 5, after: result, title: merge leaves its lists alone, compare: arguments}
      unsorted: {use: source.calls, points: 5, title: merge does not sort, within: merge, forbid: [sorted, .sort]}
  file:
    checks:
      imports: {use: source.imports, points: 5}
