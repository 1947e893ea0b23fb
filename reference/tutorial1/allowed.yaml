# Changes that `playgrade verify` plants and that the handout allows. Model-labelled.
format: 1
allowed:
  - line: [show=True, show=False, "if show:", "_guess, show)"]
    to: [show=False, show=True, "if not show:", "_guess, secret)"]
    why: A parameter may switch the printing on or off.
  - line: [low = guess + 1, high = guess - 1]
    to: [low = guess, high = guess]
    why: A bound may be guessed again, as long as every secret is still found.
  - line: [Guesses at random, Guesses by bisection, "Secret {secret}:"]
    why: The order and the wording of the output are free.
