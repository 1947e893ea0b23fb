# Changes that `playgrade verify` plants and that the handout allows. Model-labelled.
format: 1
allowed:
  - line: Please type a whole number
    to: Please type a whole number
    why: The warning may be in any words.
  - line: [Guess is too high., Guess is too low.]
    to: ['"too high"', '"too low"']
    why: The check asks only for the words "too high" and "too low".
