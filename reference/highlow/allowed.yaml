# Changes that `playgrade verify` plants and that the handout allows. Model-labelled.
format: 1
allowed:
  - line: [LIMIT = 7, while guesses_made < LIMIT]
    to: [LIMIT = 8, LIMIT = 9, "<= LIMIT"]
    why: Any limit from 7 to 20 will do.
  - line: [Welcome!, "You have {LIMIT} guesses"]
    why: The greeting is the student's choice.
  - line: ["return  # leaves play()", "print(hint_for(guess, secret))", You are out of guesses]
    to: ["break  #", "print(hint_for(guess, secret))\n        if guess == secret", '        print(f"You are out']
    why: Extra output is free, even a hint or the losing message that is printed where it makes no sense.
