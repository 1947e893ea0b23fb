format: 1
title: A backpack
file: backpack.py
parts:
  backpack:
    checks:
      new:
        use: compare.class
        points: 15
        title: A new backpack is empty, and has a limit above 0
        name: Backpack
        inputs: [optional, {int: [-2, 12]}]
        attributes: [limit, weight]
      packing: &packing
        use: compare.class
        points: 40
        after: new
        title: pack and unpack keep to the rules
        name: Backpack
        inputs: [optional, {int: [1, 12]}]
        methods:
          pack: &thing [&name {choice: [map, rope, tent]}, {int: [1, 8]}]
          unpack: [*name]
        attributes: [weight]
        count: 20
        credit: share
      contents:
        <<: *packing
        points: 20
        after: packing
        title: len, in and str tell what is inside
        methods: {pack: *thing, unpack: [*name], __len__: [], __contains__: [*name], __str__: []}
        attributes: []
      lighter:
        <<: *packing
        points: 15
        after: packing
        title: The lighter backpack is the smaller
        methods: {pack: *thing, __lt__: [other]}
        attributes: []
        credit: all
      readonly:
        use: compare.class
        points: 10
        after: new
        title: weight cannot be set
        name: Backpack
        examples: ["bag = Backpack()", "bag.weight = 3"]
        hint: Make weight a property that has no setter.
