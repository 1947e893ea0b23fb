format: 1
title: Split the bill
file: bill.py
parts:
  bill:
    checks:
      runs: {use: dialogue.script, points: 10, title: Reads three numbers and ends, type: [80, 15, 4], ends: true}
      tip: &answer
        use: compare.program
        points: 20
        after: runs
        title: Shows the tip
        inputs: [{int: [1, 500]}, {int: [0, 30]}, {int: [1, 12]}]
        answers: [1]
        tolerance: 0.01
        hint: &hints
          leave out an answer: Print three amounts, which are the tip, the total and what each person pays.
          drop the decimals: Keep the cents. Divide with /, since //, int(x) and round(x) all drop them.
          mix up the order: Print the tip first and the share last.
          100 times: A tip of 15 percent is the bill times 15 / 100.
      total: {<<: *answer, title: Shows the total, answers: [2], hint: {<<: *hints, wrong number: Add the tip to the bill.}}
      share:
        <<: *answer
        points: 25
        title: Shows what each person pays
        answers: [3]
        hint: {<<: *hints, wrong number: Each person pays an equal part of the total with the tip.}
      cents:
        <<: *answer
        points: 15
        after: total
        title: Takes a bill with cents
        inputs: [{float: [1, 500]}, {int: [0, 30]}, {int: [1, 12]}]
        answers: [2]
      order:
        <<: *answer
        points: 10
        after: [tip, total, share]
        title: Shows the tip, the total and the share in that order
        answers: [1, 2, 3]
