"""Part 1: the computer holds a secret, and the player has five tries to guess it."""

import random

HIGHEST = 10
TRIES = 5


def pick_secret():
    """A random whole number from 1 to HIGHEST."""
    # random.random() is at least 0 and always below 1, so ten times that is below 10.
    # int() cuts off the fraction, which leaves 0 to 9. Adding 1 makes it 1 to 10.
    return int(random.random() * HIGHEST) + 1


def hint_for(distance):
    """The hint for a wrong guess. For example, hint_for(5) is "close"."""
    if distance > 5:
        return "not even close"
    if distance >= 3:  # larger distances were dealt with above, so this is 3, 4 or 5
        return "close"
    return "almost there"


def play():
    secret = pick_secret()  # before the loop, so that it stays the same for the whole game
    print(f"I am thinking of a whole number from 1 to {HIGHEST}. You have {TRIES} tries.")

    for _ in range(TRIES):
        guess = int(input("Your guess: "))  # input() gives text, and the text "7" is not the number 7
        if guess == secret:
            print("You got it!")
            return  # leaves play() at once, so a winner never sees the last message
        distance = abs(guess - secret)  # abs() drops the minus sign when the guess is too small
        print(hint_for(distance))

    print(f"Game over, you lose. The number was {secret}.")


play()
