"""Guessing programs put together from a way of talking, a way of showing the guess and a shape of code."""

import re
from dataclasses import dataclass
from textwrap import dedent


@dataclass(frozen=True)
class Dialect:
    prompt: str
    keys: tuple  # for too big, too small and correct
    banner: str = "Think of a number from 1 to 10."
    clear: bool = True  # its text leaves no doubt which key is which, so swapped directions must be caught
    read: str = "{}"


DIGITS, WORDS = ("1", "2", "3"), ("too big", "too small", "correct")
HLC, LHC, BSC = ("h", "l", "c"), ("l", "h", "c"), ("b", "s", "c")
MOVES = ("lower", "higher", "correct")

DIALECTS = {
    "digits before": Dialect("1 = too big, 2 = too small, 3 = correct: ", DIGITS),
    "digits as int": Dialect("1) too big 2) too small 3) correct ", (1, 2, 3), read="int({})"),
    "digits after": Dialect("too big (1), too small (2) or correct (3)? ", DIGITS),
    "digits after, no commas": Dialect("Too big [1] Too small [2] Correct [3] ", DIGITS),
    "digits after colons": Dialect("Too big: 1\nToo small: 2\nCorrect: 3\n", DIGITS),
    "digits in sentences": Dialect(
        "If it is too big, enter 1. If it is too small, enter 2. If correct, enter 3.", DIGITS
    ),
    "digits in orders": Dialect("Enter 1 if too big. Enter 2 if too small. Enter 3 if I am right. ", DIGITS),
    "digits in a menu": Dialect("1. My guess is too big\n2. My guess is too small\n3. My guess is correct\n> ", DIGITS),
    "digits with dots in a line": Dialect("Is it 1. too big 2. too small 3. correct ", DIGITS),
    "digits with dashes": Dialect("1-too big 2-too small 3-correct ", DIGITS),
    "digits with colons": Dialect("1: Too high; 2: Too low; 3: Correct ", DIGITS),
    "digits with their range": Dialect("1 too big\n2 too small\n3 correct\nYour choice (1-3): ", DIGITS),
    "digits listed again": Dialect("(1) too big\n(2) too small\n(3) correct\nEnter 1, 2 or 3: ", DIGITS),
    "digits in another order": Dialect("1 for correct, 2 for too small, 3 for too big: ", ("3", "2", "1")),
    "digits from zero": Dialect("0: too low, 1: right, 2: too high ", (2, 0, 1), read="int({})"),
    "signed digits": Dialect("1 if too big, -1 if too small, 0 if correct: ", (1, -1, 0), read="int({})"),
    "digits by eval": Dialect("Too big = 1, too small = 2, correct = 3 ", (1, 2, 3), read="eval({})"),
    "digits in the banner": Dialect(
        "? ", DIGITS, "Pick from 1 to 10. Type 1 for too big, 2 for too small, 3 for correct."
    ),
    "digits by place": Dialect("Too big, too small or correct? (1/2/3) ", DIGITS, clear=False),
    "digits about the secret": Dialect("1: your number is lower, 2: your number is higher, 3: that's it ", DIGITS),
    "digits about a number": Dialect("1) My number is smaller 2) My number is bigger 3) Yes ", DIGITS, clear=False),
    "digits for the next move": Dialect("Press 1 to go lower, 2 to go higher, 3 if I got it ", DIGITS),
    "digits in unknown words": Dialect("1 liikaa, 2 vähän, 3 oikein: ", DIGITS, "Ajattele lukua 1-10.", clear=False),
    "words": Dialect("Too big, too small or correct? ", WORDS, read="{}.strip().lower()"),
    "words in title case": Dialect("Too High, Too Low or Correct? ", ("Too High", "Too Low", "Correct")),
    "words in capitals": Dialect(
        "too big / too small / correct ", ("TOO BIG", "TOO SMALL", "CORRECT"), read="{}.upper()"
    ),
    "words run together": Dialect("toobig, toosmall or correct: ", ("toobig", "toosmall", "correct")),
    "words with underscores": Dialect("too_big, too_small or correct: ", ("too_big", "too_small", "correct")),
    "words in quotes": Dialect(
        "Say 'big' if it's too big, 'small' if it's too small, else 'yes' ", ("big", "small", "yes")
    ),
    "words about the guess": Dialect("Is my guess high, low or right? ", ("high", "low", "right")),
    "words about the secret": Dialect("Is your number higher, lower or the same? ", ("lower", "higher", "same")),
    "words with than": Dialect("Is it higher or lower than my guess, or correct? ", MOVES),
    "words for the next move": Dialect("Should I go higher or lower, or is it correct? ", MOVES),
    "words explained": Dialect(
        "> ", MOVES, "If I'm too high, say lower. If I'm too low, say higher. Else say correct."
    ),
    "bare comparatives": Dialect("higher, lower or correct? ", MOVES, clear=False),
    "bare sizes": Dialect("high/low/correct: ", ("high", "low", "correct"), clear=False),
    "loose comparatives": Dialect("Is my guess correct, higher or lower? ", MOVES, clear=False),
    "sizes of the secret": Dialect(
        "Is your number too high, too low or correct? ", ("too high", "too low", "correct"), clear=False
    ),
    "up and down": Dialect("up, down or yes? ", ("down", "up", "yes"), clear=False),
    "made-up words": Dialect("Say fizz if too big, buzz if too small, pop if correct: ", ("fizz", "buzz", "pop")),
    "letters": Dialect("h for too high, l for too low, c for correct: ", HLC),
    "letters after": Dialect("Too high (H), too low (L) or correct (C)? ", HLC, read="{}.lower()"),
    "letters inside": Dialect("too (b)ig, too (s)mall, (c)orrect ", BSC),
    "letters listed": Dialect("Too big, too small or correct? (b/s/c) ", BSC),
    "letters for the secret": Dialect(
        "'h' if your number is higher, 'l' if your number is lower, 'c' if correct ", LHC
    ),
    "letters against their initials": Dialect(
        "If I am too high press L. If I am too low press H. If right, C. ", LHC, read="{}.lower()"
    ),
    "letters for moves": Dialect(
        "(h)igher, (l)ower, (c)orrect: ", LHC, "Tell me if I am too high or too low.", clear=False
    ),
    "letters as a menu": Dialect("a) too big b) too small c) correct ", ("a", "b", "c")),
    "letters as a list": Dialect("A. Too big\nB. Too small\nC. Correct\n", ("A", "B", "C")),
    "letters for large and little": Dialect("L = too large, S = too small, Y = yes ", ("L", "S", "Y")),
    "letters in pairs": Dialect("TB (too big), TS (too small), C (correct): ", ("TB", "TS", "C")),
    "first letters": Dialect("Is my guess big, small or correct? ", BSC, read="{}[0]"),
    "letters never shown": Dialect("Well? ", HLC, clear=False),
    "signs": Dialect("> if too big, < if too small, = if correct ", (">", "<", "=")),
    "signs with equals": Dialect("+ = too big, - = too small, = = correct ", ("+", "-", "=")),
    "signs for the secret": Dialect("Is your number <, > or = my guess? ", ("<", ">", "="), clear=False),
    "other signs": Dialect("^ for too big, v for too small, ! for correct ", ("^", "v", "!")),
    "russian": Dialect("1 - слишком много, 2 - слишком мало, 3 - угадал: ", DIGITS, "Загадайте число от 1 до 10"),
    "spanish": Dialect(
        "¿Demasiado alto (a), demasiado bajo (b) o correcto (c)? ", ("a", "b", "c"), "Piensa del 1 al 10"
    ),
    "chinese": Dialect("大/小/对: ", ("大", "小", "对"), "想一个1到10的数", clear=False),
}

# The text of an f-string. It may use guess, n (the attempt), low and high.
DISPLAYS = [
    "Is it {guess}?",
    "{guess}",
    "I guess {guess}.",
    "Guess {n}: {guess}",
    "Guess #{n} is {guess}",
    "Guess number {n} - {guess}",
    "Attempt {n}/3. My guess is {guess}",
    "{n}. {guess}",
    "My guess is {guess} ({4 - n} tries left)",
    "I have {4 - n} guesses left, so I'll take {guess}",
    "Between {low} and {high}, my pick is {guess}",
    "low={low} high={high} mid={guess}",
    "{low} {guess} {high}",
    "{guess} is my guess, number {n} of 3",
    "{high - low + 1} numbers are left. How about {guess}?",
    "*** {guess} ***",
    "The computer has selected {guess} for round {n}",
    "Arvaus {n}/3 on {guess}",
    "Your number is {float(guess)}!",
    "Let me try again: {guess}",
    "My {['1st', '2nd', '3rd'][(n - 1) % 3]} guess is...{guess}",
    "Trial {n}\\nComputer: {guess}\\nLives: {4 - n}",
]

FRAMES = {
    "for and else": """
        low, high = 1, 10
        for n in range(1, TRIES + 1):
            guess = MIDDLE
            SHOW
            answer = READ
            if answer == RIGHT:
                print(WIN)
                break
            elif answer == BIG:
                DOWN
            elif answer == SMALL:
                UP
        else:
            print(LOSS)
    """,
    "asks again": """
        low, high, n = 1, 10, 1
        while n <= TRIES:
            guess = MIDDLE
            SHOW
            answer = READ
            while answer not in (BIG, SMALL, RIGHT):
                answer = READ
            if answer == BIG:
                DOWN
            elif answer == SMALL:
                UP
            else:
                print(WIN)
                quit()
            n += 1
        print(LOSS)
    """,
    "else means too small": """
        low, high, n, answer = 1, 10, 0, None
        while answer != RIGHT and n < TRIES:
            n += 1
            guess = MIDDLE
            SHOW
            answer = READ
            if answer == BIG:
                DOWN
            else:
                UP
        print(WIN if answer == RIGHT else LOSS)
        input("Press Enter to quit")
    """,
    "else means correct": """
        def play(low, high, n):
            if n > TRIES:
                return print(LOSS)
            guess = MIDDLE
            SHOW
            answer = READ
            if answer == BIG:
                DOWN
            elif answer == SMALL:
                UP
            else:
                return print(WIN)
            play(low, high, n + 1)
        play(1, 10, 1)
    """,
    "first guess before the loop": """
        import random
        low, high, n = 1, 10, 1
        guess = random.randint(1, 10)
        SHOW
        answer = READ
        while answer != RIGHT and n < TRIES:
            if answer == BIG:
                DOWN
            if answer == SMALL:
                UP
            n += 1
            guess = MIDDLE
            SHOW
            answer = READ
        print(WIN if answer == RIGHT else LOSS)
    """,
    "name and replay": """
        def game():
            low, high, n = 1, 10, 1
            input("Press Enter when you are ready, " + name)
            while n <= TRIES:
                guess = MIDDLE
                SHOW
                answer = READ
                if answer == SMALL:
                    UP
                elif answer == BIG:
                    DOWN
                elif answer == RIGHT:
                    return print(WIN, guess)
                else:
                    print("I do not understand", answer)
                    continue
                n += 1
            print(LOSS)
        name = input("Your name? ")
        game()
        while input("Another round? (y/n) ") == "y":
            game()
    """,
}


def program(
    dialect="words",
    frame="for and else",
    display=DISPLAYS[0],
    *,
    swapped=False,
    tries=3,
    middle="(low + high) // 2",
    down="high = guess - 1",
    up="low = guess + 1",
    win="I got it!",
    loss="I give up.",
):
    talk = DIALECTS[dialect]
    big, small, right = talk.keys
    parts = {
        "TRIES": str(tries),
        "MIDDLE": middle,
        "DOWN": up if swapped else down,
        "UP": down if swapped else up,
        "SHOW": f'print(f"{display}")',
        "BIG": repr(big),
        "SMALL": repr(small),
        "RIGHT": repr(right),
        "READ": talk.read.format(f"input({talk.prompt!r})"),
        "WIN": repr(win),
        "LOSS": repr(loss),
    }
    code = re.sub(r"\b[A-Z]{2,}\b", lambda name: parts[name[0]], dedent(FRAMES[frame]))
    return f"print({talk.banner!r})\n{code}"
