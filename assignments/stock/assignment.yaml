format: 1
title: Stock report
file: stock.py
parts:
  stock:
    checks:
      report: &moves
        use: compare.program
        points: 50
        title: Writes the stock of each item
        args: [moves.csv, report.csv]
        files:
          moves.csv:
            tuple:
              - {choice: ["item,change"]}
              - list: {parts: [{choice: [nut, bolt, Nut, '"screw, long"']}, ",", {int: [-5, 9]}]}
                length: [1, 6]
        count: 15
        examples:
          - {files: {moves.csv: "item,change\nnut,2\nbolt,1\nNut,-2\n"}}
          - {args: [may.csv, old.csv], files: {may.csv: "item,change\nnut,1\n", old.csv: "item,stock\npin,4\n"}}
        compare: files
        hint: The csv module reads and writes names that hold a comma.
      short:
        <<: *moves
        points: 20
        title: Names the items that have run out
        compare: text
        hint: An item has run out when its stock is 0 or less.
      errors:
        use: compare.program
        points: 30
        title: Stops with an error when it cannot go on
        files: {moves.csv: "item,change\nnut,1\n", bad.csv: "item,change\nnut,few\n"}
        args: [moves.csv, report.csv]
        examples: [{args: [moves.csv]}, {args: [moves.csv, a.csv, b.csv]}, {args: [absent.csv, report.csv]}, {args: [bad.csv, report.csv]}]
        compare: status
