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
        hint:
          leave out an answer: Print the tip as an amount of its own, before the total.
          drop the decimals: &cents Keep the cents. Divide with /, since //, int(x) and round(x) all drop them.
          100 times: &percent A tip of 15 percent is the bill times 15 / 100.
          wrong number: *percent
      total:
        <<: *answer
        title: Shows the total
        answers: [2]
        hint:
          leave out an answer: Print the total too, after the tip.
          drop the decimals: *cents
          wrong number: The total is the bill plus the tip.
      share:
        <<: *answer
        points: 25
        title: Shows what each person pays
        answers: [3]
        hint:
          leave out an answer: Print what each person pays too, after the total.
          drop the decimals: *cents
          wrong number: Each person pays the whole total, with the tip, divided by the number of people.
      cents:
        <<: *answer
        points: 15
        after: total
        title: Takes a bill with cents
        inputs: [{float: [1, 500]}, {int: [0, 30]}, {int: [1, 12]}]
        answers: [2]
        hint:
          decimal number with int: Only the bill can have cents. The percent and the number of people are whole numbers.
          wrong number: Keep the bill's cents from the moment that you read it.
      order:
        <<: *answer
        points: 10
        after: [tip, total, share]
        title: Shows the tip, the total and the share in that order
        answers: [1, 2, 3]
        hint: {mix up the order: Print the tip first and the share last.}
