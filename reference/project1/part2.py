"""Part 2: the player thinks of a number, and the computer looks for it by binary search."""

ATTEMPTS = 3

TOO_BIG = "1"
TOO_SMALL = "2"
CORRECT = "3"


def ask_about(guess):
    """Show a guess, and ask until the player types one of the three answers."""
    while True:
        answer = input(f"Is it {guess}? (1 = too big, 2 = too small, 3 = correct) ").strip()
        if answer in (TOO_BIG, TOO_SMALL, CORRECT):
            return answer
        print("Please type one of the three answers.")


def play():
    print("Think of a whole number from 1 to 10, and I will try to find it.")

    # The player's number is always one of low, low + 1, ..., high.
    low = 1
    high = 10

    for _ in range(ATTEMPTS):
        guess = (low + high) // 2  # // rounds down, so the middle of 1 and 10 is 5
        answer = ask_about(guess)
        if answer == CORRECT:
            print("I found it!")
            return
        # The guess itself is wrong too, so each bound moves one step past it.
        if answer == TOO_BIG:
            high = guess - 1
        else:
            low = guess + 1

    # Three attempts reach only 1 + 2 + 4 = 7 of the ten numbers, so this can happen to a right program.
    print("I am out of attempts. You win!")


play()
