# Changes that `playgrade verify` plants and that the handout allows. Model-labelled.
format: 1
allowed:
  - line: I am thinking of a whole number
    why: The greeting is the student's choice.
  - line: The number was {secret}
    to: [you lose. The number was]
    why: A lost game need not tell the secret, and may be announced in any words.
  - line: ["if answer in (TOO_BIG", "Please type one of", "while True:"]
    why: What happens on an answer that the program did not offer is not graded.
  - line: [I found it, I am out of attempts]
    why: Part 2 need not say anything when it ends, and extra output is free.
  - line: [low = 1, high = 10, high = guess - 1, low = guess + 1, "Is it {guess}", ask_about(guess)]
    to: [low = 2, low = 3, high = 9, high = 11, high = guess, low = guess + 2, guess + 1, guess - 1]
    why: Every guess is still possible, and within 1 of the centre.
