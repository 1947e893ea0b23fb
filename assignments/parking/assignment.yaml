format: 1
title: Testing a car park's prices
file: test_parking.py
parts:
  tests:
    checks:
      right: {use: tests.pass, points: 20, module: parking.py, least: 5}
      minutes:
        use: tests.catch
        points: 30
        title: Your tests catch mistakes in minutes
        module: parking.py
        after: right
        credit: share
        wrong:
          how hours and minutes add up: [{"60 * hour": "100 * hour"}, {"hour + minute": "hour"}]
          hours that do not exist: {"not 0 <= hour <= 23 or ": ""}
          minutes that do not exist: {" or not 0 <= minute <= 59": ""}
      fee:
        use: tests.catch
        points: 50
        title: Your tests catch mistakes in fee
        module: parking.py
        after: right
        credit: share
        wrong:
          where the free time ends: [{"stay <= 15": "stay < 15"}, {"stay <= 15": "stay <= 16"}]
          whole and started hours: [{"(stay + 59) // 60": "max(1, stay // 60)"}, {"stay + 59": "stay + 60"}]
          the highest price: {"min(2.5 * hours, 15)": "2.5 * hours"}
          what residents pay: {"price / 2 if resident else price": "price"}
          stays that cannot be: {"stay < 0": "False"}
