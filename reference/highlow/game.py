"""High or low: the computer holds a secret, and says which way each guess is off."""

import random

LOWEST = 0
HIGHEST = 100
LIMIT = 7  # just enough for a player who always guesses the middle: see answers.md


def hint_for(guess, secret):
    """The hint for a wrong guess. For example, hint_for(75, 62) is "Too high."."""
    if guess > secret:
        return "Too high."
    return "Too low."


def play():
    secret = random.randint(LOWEST, HIGHEST)  # unlike range(), randint() includes both ends
    print(f"Welcome! I am thinking of a whole number from {LOWEST} to {HIGHEST}.")
    print(f"You have {LIMIT} guesses to find it.")

    guesses_made = 0
    while guesses_made < LIMIT:
        guess = int(input("Your guess: "))  # input() gives text, and the text "7" is not the number 7
        guesses_made += 1  # counted before it is judged, so that the winning guess counts too
        if guess == secret:
            print(f"You got it! Guesses made: {guesses_made}")
            return  # leaves play() at once, so a winner never sees the last message
        print(hint_for(guess, secret))

    print(f"You are out of guesses. The secret was {secret}.")


play()
