# Changes that `playgrade verify` plants and that the handout allows. Model-labelled.
format: 1
allowed:
  - line: [LIMIT = 7, while guesses_made < LIMIT]
    to: [LIMIT = 8, LIMIT = 9, "<= LIMIT"]
    why: Any limit from 7 to 20 will do.
  - line: [Welcome!, "You have {LIMIT} guesses"]
    why: The greeting is the student's choice.
