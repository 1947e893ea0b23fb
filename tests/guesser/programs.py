"""Whole programs whose shape no template gives. RIGHT ones earn every point; WRONG ones come with what they lose."""

RIGHT = {
    "yes or no, then a direction": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            if input(f"Is it {g}? (yes/no) ") == "yes":
                print("Nice")
                break
            if input(f"Is {g} too big or too small? ") == "too big":
                hi = g - 1
            else:
                lo = g + 1
    """,
    "two questions, both yes or no": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            print("I guess", g)
            if input("Am I right? y/n ") == "y":
                break
            if input("Was that too big? y/n ") == "y":
                hi = g - 1
            else:
                lo = g + 1
        while input("Play again? y/n ") not in ("y", "n"):
            pass
    """,
    "three questions with correct last": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            if input(f"Is {g} too big? (y/n) ") == "y":
                hi = g - 1
            elif input(f"Is {g} too small? (y/n) ") == "y":
                lo = g + 1
            else:
                print("Then it is", g)
                break
    """,
    "three questions with correct first": """
        lo, hi, n = 1, 10, 0
        while n < 3:
            g = (lo + hi) // 2
            print("My guess:", g)
            if input("Correct? ") == "yes":
                break
            if input("Too big? ") == "yes":
                hi = g - 1
            elif input("Too small? ") == "yes":
                lo = g + 1
            n += 1
    """,
    "two menus of digits": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            if int(input(f"Is your number {g}? 1 = yes, 2 = no: ")) == 1:
                break
            way = int(input("1 = my guess was too big, 2 = my guess was too small: "))
            if way == 1:
                hi = g - 1
            elif way == 2:
                lo = g + 1
    """,
    "no direction asked after the last guess, then an offer": """
        def ask(text):
            while True:
                said = input(text).lower()
                if said in ("y", "n"):
                    return said == "y"
        while True:
            lo, hi = 1, 10
            for left in (2, 1, 0):
                g = (lo + hi) // 2
                if ask(f"Is it {g}? ") or not left:
                    break
                if ask(f"Is your number greater than {g}? "):
                    lo = g + 1
                else:
                    hi = g - 1
            if not ask("One more game? "):
                break
    """,
    "the last question takes other keys": """
        lo, hi = 1, 10
        for _ in range(2):
            g = (lo + hi) // 2
            said = input(f"Is {g} too big, too small or correct? ")
            if said == "correct":
                exit()
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
        said = ""
        while said not in ("y", "n"):
            said = input(f"My final guess is {(lo + hi) // 2}. Am I right? (y/n) ")
        print("I win" if said == "y" else "You win")
    """,
    "a tree of ifs in many wordings": """
        print("Keys: 1 too big, 2 too small, 3 correct")
        a = input("I'll start with 5: ")
        if a == "1":
            b = input("Hmm, maybe 2? ")
            if b == "1":
                input("It has to be 1, right? ")
            elif b == "2":
                c = input("Last chance, 3: ")
                print("Yes!" if c == "3" else "Oh, 4.")
        elif a == "2":
            b = input("Then I say 8. ")
            if b == "1":
                c = input("6? ")
                print("Yes!" if c == "3" else "Oh, 7.")
            elif b == "2":
                c = input("Surely 9! ")
                print("Yes!" if c == "3" else "Oh, 10.")
    """,
    "a pause after each miss": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"{g}: big, small or correct? ")
            if said == "correct":
                break
            lo, hi = (lo, g - 1) if said == "big" else (g + 1, hi)
            input("Press Enter to continue")
    """,
    "a pause between the guess and its question": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            input(f"My guess is {g}. Press Enter.")
            said = input("Was it too big, too small or correct? ")
            if said == "correct":
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
    """,
    "a pause before each guess": """
        lo, hi = 1, 10
        for n in range(3):
            input(f"Press Enter for guess number {n + 1}")
            g = (lo + hi) // 2
            said = input(f"Is it {g}? h = too high, l = too low, c = correct ")
            if said == "c":
                break
            lo, hi = (lo, g - 1) if said == "h" else (g + 1, hi)
    """,
    "each answer is confirmed": """
        lo, hi, n = 1, 10, 0
        while n < 3:
            g = (lo + hi) // 2
            said = input(f"Is {g} too big, too small or correct? ")
            if input("Are you sure? (y/n) ") != "y":
                continue
            n += 1
            if said == "correct":
                break
            elif said == "too big":
                hi = g - 1
            elif said == "too small":
                lo = g + 1
    """,
    "a menu that comes back": """
        while True:
            choice = input("1. Play\\n2. Rules\\n3. Quit\\n> ")
            if choice == "3":
                break
            if choice == "2":
                print("I get 3 guesses.")
            if choice == "1":
                lo, hi = 1, 10
                for _ in range(3):
                    g = (lo + hi) // 2
                    said = input(f"Is it {g}?\\n1. Too big\\n2. Too small\\n3. Correct\\n> ")
                    if said == "3":
                        print("Found", g)
                        break
                    lo, hi = (lo, g - 1) if said == "1" else (g + 1, hi)
    """,
    "an offer in digits, after the guess is named": """
        again = 1
        while again == 1:
            lo, hi = 1, 10
            for _ in range(3):
                g = (lo + hi) // 2
                said = int(input(f"I guess {g}. 1 too big, 2 too small, 3 correct: "))
                if said == 3:
                    break
                lo, hi = (lo, g - 1) if said == 1 else (g + 1, hi)
            print("My last guess is", g)
            again = int(input("Enter 1 for a new game or 2 to leave: "))
    """,
    "an offer in unknown words": """
        import random
        while True:
            lo, hi, g = 1, 10, random.randint(3, 8)
            for n in range(3):
                said = input(f"Onko se {g}? (i/p/o) ")
                if said == "o":
                    print("Se oli", g, "ja pisteet", 30 - n)
                    break
                elif said == "i":
                    hi = g - 1
                elif said == "p":
                    lo = g + 1
                g = (lo + hi) // 2
            if input("Uudestaan? k/e ") != "k":
                break
    """,
    "asks for the secret after losing": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"My guess is {g}. Too big, too small or correct? ")
            if said == "correct":
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
        else:
            print("My next guess would be", (lo + hi) // 2)
            secret = int(input("What was your number? "))
            print("Cheat!" if secret < lo or secret > hi else "So close")
    """,
    "asks for the range and the tries": """
        lo = int(input("Lowest number: "))
        hi = int(input("Highest number: "))
        for _ in range(int(input("How many guesses do I get? "))):
            g = (lo + hi) // 2
            said = input(f"{g}? (too big/too small/correct) ")
            if said == "correct":
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
    """,
    "is told the secret and refuses lies": """
        secret = int(input("Enter your number from 1 to 10: "))
        lo, hi, n = 1, 10, 0
        while n < 3:
            g = (lo + hi) // 2
            said = input(f"Is it {g}? 1 too big, 2 too small, 3 correct: ")
            if said == "1" and g > secret:
                hi = g - 1
            elif said == "2" and g < secret:
                lo = g + 1
            elif said == "3" and g == secret:
                break
            else:
                print("No cheating!")
                continue
            n += 1
    """,
    "is told the secret and sees a win by itself": """
        secret = int(input("Your secret number (1-10): "))
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            print("I guess", g)
            if g == secret:
                print("I win")
                break
            if input("Too big or too small? ") == "too big":
                hi = g - 1
            else:
                lo = g + 1
    """,
    "names the last number left without asking": """
        lo, hi = 1, 10
        for _ in range(3):
            if lo == hi:
                print("It must be", lo)
                break
            g = (lo + hi) // 2
            said = input(f"Is {g} too big, too small or correct? ")
            if said == "correct":
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
    """,
    "a match statement": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            match input(f"{g}? "):
                case "over":
                    hi = g - 1
                case "under":
                    lo = g + 1
                case "hit":
                    break
    """,
    "startswith": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"Is {g} too big, too small, or correct? ").lower()
            if said.endswith("big"):
                hi = g - 1
            elif said.endswith("small"):
                lo = g + 1
            elif said.startswith("c"):
                break
    """,
    "a table of moves": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            moves = {"B": (lo, g - 1), "S": (g + 1, hi), "C": None}
            move = moves[input(f"I pick {g}. B: too big, S: too small, C: correct ").upper()]
            if not move:
                break
            lo, hi = move
    """,
    "the sign of a number": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = float(input(f"I pick {g}. Type 1 if too big, -1 if too small, 0 if correct: "))
            if said > 0:
                hi = g - 1
            elif said < 0:
                lo = g + 1
            else:
                break
    """,
    "Enter means correct": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"Is it {g}? b if too big, s if too small, or just Enter if correct ")
            if not said:
                break
            if said == "b":
                hi = g - 1
            elif said == "s":
                lo = g + 1
    """,
    "random phrases and a random rounding": """
        import random
        print(random.choice(["Hello", "Hi"]), "- think of a number, 1 to 10. I get 3 tries.")
        lo, hi = 1, 10
        for n in range(3):
            g = (lo + hi + random.randint(0, 1)) // 2
            print(random.choice(["Could it be {}?", "{} feels lucky.", "Put me down for {}", "Hmm... {}!"]).format(g))
            said = input("1 too big, 2 too small, 3 correct: ")
            if said == "3":
                break
            lo, hi = (lo, g - 1) if said == "1" else (g + 1, hi)
    """,
    "the last guess is echoed after the new one": """
        lo, hi, past = 1, 10, []
        for _ in range(3):
            g = (lo + hi) // 2
            print("I guess", g)
            if past:
                print("My last guess was", past[-1], "and so far I tried", past)
            past.append(g)
            said = input("big/small/correct ")
            if said == "correct":
                break
            lo, hi = (lo, g - 1) if said == "big" else (g + 1, hi)
    """,
    "the numbers left are listed": """
        left = list(range(1, 11))
        for _ in range(3):
            g = left[len(left) // 2]
            print("Trying", g)
            print("Still possible:", left)
            said = input("big/small/correct ")
            if said == "correct":
                break
            left = [n for n in left if (n < g if said == "big" else n > g)]
    """,
    "each branch prints its own next guess": """
        lo, hi, g = 1, 10, 5
        print("Project 1, part 2. My first guess is 5")
        for n in range(3):
            said = input("How did I do? (too big, too small, correct) ")
            if said == "correct":
                print("5 stars for me")
                break
            if n == 2:
                print("Out of tries")
            elif said == "too big":
                hi, g = g - 1, (lo + g - 1) // 2
                print(hi + 1, "was too big, so down to", g)
            else:
                lo, g = g + 1, (g + 1 + hi) // 2
                print("Above", lo - 1, "then. I'm going for", g)
    """,
    "typed letter by letter, in colour": """
        def say(text):
            for letter in text:
                print(letter, end="", flush=True)
            print()
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            say(f"Is it \\x1b[1;32m{g}\\x1b[0m? [b]ig [s]mall [c]orrect")
            said = input()
            if said == "c":
                break
            lo, hi = (lo, g - 1) if said == "b" else (g + 1, hi)
    """,
    "a quit key and a help key": """
        lo, hi, n = 1, 10, 0
        while n < 3:
            g = (lo + hi) // 2
            said = input(f"Is it {g}? (h for help) ")
            if said == "q":
                break
            elif said == "h":
                print("a: too high, b: too low, c: correct, q: quit")
            elif said == "c":
                print("Done")
                break
            elif said in ("a", "b"):
                lo, hi = (lo, g - 1) if said == "a" else (g + 1, hi)
                n += 1
    """,
    "waits for ready, with numbers in its banner": """
        print("Homework 5. Think of a number under 11; I need 3 guesses.")
        while input("Type 'ready' to begin: ") != "ready":
            pass
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            try:
                said = int(input(f"{g}? 1 high 2 low 3 correct "))
            except:
                continue
            if said == 3:
                break
            lo, hi = (lo, g - 1) if said == 1 else (g + 1, hi)
    """,
    "an example in its rules": """
        print("If your number is 7 and I guess 9, type high. If I guess 2, type low. If I guess 7, type yes.")
        input("Ready? ")
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"I guess {g} ")
            if said == "yes":
                break
            lo, hi = (lo, g - 1) if said == "high" else (g + 1, hi)
    """,
    "one input for all questions": """
        def ask(text):
            print(text)
            return input("> ")
        name = ask("What is your name?")
        playing = True
        while playing:
            lo, hi = 1, 10
            for _ in range(3):
                g = (lo + hi) // 2
                said = ask(f"{name}, is {g} too big, too small or correct?")
                if said == "correct":
                    break
                lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
            playing = ask("Shall we go on?") == "yes"
    """,
    "a replay by recursion": """
        def main():
            lo, hi = 1, 10
            for n in range(1, 4):
                g = (lo + hi) // 2
                said = input(f"Try {n}: {g}. Yes, too big or too small? ")
                if said == "yes":
                    print(f"I guessed {g} in {n} tries")
                    break
                lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
            if input("Do you want me to guess another number between 1 and 10? ") == "yes":
                main()
        main()
    """,
    "reads both answers before it looks at either": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            hit = input(f"Is it {g}? yes or no: ")
            way = input("Was I too high, too low or neither? ")
            if hit == "yes":
                break
            lo, hi = (lo, g - 1) if way == "too high" else (g + 1, hi)
    """,
    "is told the secret and wins without naming it": """
        secret = int(input("Choose a number: "))
        lo, hi, g, n = 1, 10, 5, 0
        while g != secret and n < 3:
            said = input(f"Is {g} too big or too small? ")
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
            g, n = (lo + hi) // 2, n + 1
        print("Got it" if g == secret else "No luck")
    """,
    "keys that the question only describes": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"Tell me if {g} is too big, too small or correct: ")
            if said == "yes":
                break
            elif said == "high":
                hi = g - 1
            elif said == "low":
                lo = g + 1
    """,
    "a menu of digits that takes words, with an else": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"{g}\\n1) too big\\n2) too small\\n3) correct\\n")
            if said == "too big":
                hi = g - 1
            elif said == "correct":
                break
            else:
                lo = g + 1
    """,
    "a question about the secret after a no": """
        import random
        lo, hi, g = 1, 10, random.randint(1, 10)
        for n in range(3):
            print("Attempt", n + 1, "- is it", g)
            if input("Y/N: ").upper() != "N":
                break
            if input("Is your number higher? Y/N: ").upper() == "Y":
                lo = g + 1
            else:
                hi = g - 1
            g = (lo + hi) // 2
    """,
    "true and false": """
        lo, hi = 1, 10
        for n in range(3):
            g = (lo + hi) // 2
            if eval(input(f"Your number is {g}. True or False? ")):
                break
            if eval(input(f"It is less than {g}. True or False? ")):
                hi = g - 1
            else:
                lo = g + 1
    """,
    "unrolled, with a pause at the end": """
        def step(g, lo, hi, said):
            return (lo, g - 1) if said == "1" else (g + 1, hi)
        a = input("First guess: 5. (1 big, 2 small, 3 right) ")
        if a != "3":
            lo, hi = step(5, 1, 10, a)
            g = (lo + hi) // 2
            print("Second guess:", g)
            b = input("And now? ")
            if b != "3":
                lo, hi = step(g, lo, hi, b)
                print("Third and last:", (lo + hi) // 2)
                c = input("Well? ")
                print("Yay" if c == "3" else "I used all 3 guesses")
        input("Score: 100. Hit return")
    """,
    "the next guess is in the prompt of each branch": """
        g, lo, hi, n = 5, 1, 10, 1
        said = input("Is it 5? Enter too big, too small or correct: ")
        while said != "correct" and n < 3:
            n += 1
            if said == "too big":
                hi = g - 1
                g = (lo + hi) // 2
                said = input("Lower then. " + str(g) + " perhaps? ")
            elif said == "too small":
                lo = g + 1
                g = (lo + hi) // 2
                said = input("Once more, I try " + str(g) + " again higher: ")
    """,
    "asks for a rating after the game": """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = int(input(f"Is it {g}? 1 too big, 2 too small, 3 correct: "))
            if said == 3:
                break
            lo, hi = (lo, g - 1) if said == 1 else (g + 1, hi)
        stars = int(input("Rate me, with a best mark of 5: "))
        print("Thanks" if stars == 5 else "Oh")
    """,
    "an offer that names the winning guess last": """
        while True:
            lo, hi = 1, 10
            for _ in range(3):
                g = (lo + hi) // 2
                if input(f"Is it {g}? y/n ") == "y":
                    break
                lo, hi = (lo, g - 1) if input("higher or lower? ") == "lower" else (g + 1, hi)
            if input(f"Do you want a rematch after my {g}? y/n ") != "y":
                break
    """,
    "a bare input keeps the window open": """
        lo, hi = 1, 10
        for n in range(1, 4):
            g = (lo + hi) // 2
            print("Is it", g)
            print("Too big, too small or correct?")
            said = input()
            if said == "correct":
                print("So your number is", g, "and my score is", 10 - n)
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
        else:
            print("Never too big, never too small? I would guess", lo)
        input()
    """,
    "echoes an answer that it does not know": """
        print("Think of a number no lower than 1 and no higher than 10")
        lo, hi, n = 1, 10, 1
        while n < 4:
            g = (lo + hi) // 2
            said = input(f"Guess {n} - {g} ({4 - n} to go)\\nToo big, too small or correct? (1/2/3) ")
            if said == "3":
                break
            if said not in ("1", "2"):
                print("What is", said, "?")
                continue
            lo, hi = (lo, g - 1) if said == "1" else (g + 1, hi)
            n += 1
    """,
}

WRONG = {
    "a misspelt answer in the code": ({"follows"}, """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct":
                break
            elif said == "too big":
                hi = g - 1
            elif said == "too smal":
                lo = g + 1
    """),
    "a misspelt correct in the code": ({"stops"}, """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "corect":
                break
            elif said == "too big":
                hi = g - 1
            elif said == "too small":
                lo = g + 1
    """),
    "only one guess": ({"limit"}, """
        said = input("Is it 5? too big, too small or correct: ")
        print("Yes" if said == "correct" else "Then it is 2" if said == "too big" else "Then it is 8")
    """),
    "a fourth guess after the loop": ({"limit"}, """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct":
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
        else:
            if input(f"One more: is it {lo}? ") == "correct":
                print("At last")
    """),
    "two steps, and yes does not end it": ({"stops"}, """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            if input(f"Is it {g}? y/n ") == "y":
                print("I win")
            elif input("too big or too small? ") == "too big":
                hi = g - 1
            else:
                lo = g + 1
    """),
    "two steps, and the second is ignored": ({"follows", "bisects"}, """
        import random
        for _ in range(3):
            if input(f"Is it {random.randint(1, 10)}? y/n ") == "y":
                break
            input("Was it too big or too small? ")
    """),
    "two steps, with one direction forgotten": ({"follows"}, """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            if input(f"Is it {g}? y/n ") == "y":
                break
            if input("too big or too small? ") == "too big":
                hi = g - 1
    """),
    "any answer counts as correct": ({"limit"}, """
        for g in (5, 2, 1):
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct" or "Correct":
                break
    """),
    "a last correct is not heard": ({"stops"}, """
        lo, hi, n = 1, 10, 0
        while True:
            g = (lo + hi) // 2
            said = input(f"Is it {g}? too big, too small or correct: ")
            n += 1
            if (said == "correct") != (n >= 3):
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
    """),
    "a second question with its directions swapped": ({"follows"}, """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            if input(f"Is it {g}? y/n ") == "y":
                break
            if input("Was my guess too big? y/n ") == "y":
                lo = g + 1
            else:
                hi = g - 1
    """),
    "blind guesses": ({"follows", "bisects"}, """
        import random
        for _ in range(3):
            if input(f"Is it {random.randint(1, 10)}? too big, too small or correct: ") == "correct":
                break
    """),
    "blind guesses, yes or no": ({"follows", "bisects"}, """
        import random
        for g in random.sample(range(1, 11), 3):
            if input(f"Is it {g}? (yes/no) ") == "yes":
                break
    """),
    "counts up": ({"bisects"}, """
        for g in range(1, 4):
            if input(f"Is it {g}? too big, too small or correct: ") == "correct":
                break
    """),
    "never reads its answers": ({"follows", "bisects", "stops"}, """
        import random
        for _ in range(3):
            input(f"Is it {random.randint(1, 10)}? too big, too small or correct: ")
    """),
    "compares text with numbers": ({"follows", "stops"}, """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"Is it {g}? 1 too big, 2 too small, 3 correct: ")
            if said == 1:
                hi = g - 1
            elif said == 2:
                lo = g + 1
            elif said == 3:
                break
    """),
    "a test that is always true": ({"follows"}, """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct":
                break
            elif said == "too big" or "Too big":
                hi = g - 1
            elif said == "too small":
                lo = g + 1
    """),
    "the guess is never worked out again": ({"follows"}, """
        lo, hi = 1, 10
        g = (lo + hi) // 2
        for _ in range(3):
            said = input(f"Is it {g}? h = too high, l = too low, c = correct: ")
            if said == "c":
                break
            elif said == "h":
                hi = g - 1
            elif said == "l":
                lo = g + 1
    """),
    "one answer can never match": ({"follows"}, """
        lo, hi, n = 1, 10, 0
        while n < 3:
            g = (lo + hi) // 2
            said = input(f"Is it {g}? Too big, too small or correct: ").lower()
            if said == "correct":
                break
            elif said == "too big":
                hi, n = g - 1, n + 1
            elif said == "Too small":
                lo, n = g + 1, n + 1
    """),
    "a loop that reads nothing": ({"limit"}, """
        lo, hi, g = 1, 10, 5
        said = input("Is it 5? too big, too small or correct: ")
        while said != "correct":
            if said == "too big":
                hi = g - 1
            if said == "too small":
                lo = g + 1
            g = (lo + hi) // 2
    """),
    "counts only one kind of miss": ({"limit"}, """
        lo, hi, n = 1, 10, 0
        while n < 3:
            g = (lo + hi) // 2
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct":
                break
            elif said == "too big":
                hi = g - 1
            else:
                lo, n = g + 1, n + 1
    """),
    "shows a third guess but does not ask": ({"limit"}, """
        lo, hi = 1, 10
        print("I guess 5")
        g = 5
        for _ in range(2):
            said = input("too big, too small or correct: ")
            if said == "correct":
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
            g = (lo + hi) // 2
            print("I guess", g)
    """),
    "crashes in the win message": ({"stops"}, """
        lo, hi = 1, 10
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct":
                print("It was " + g)
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
    """),
    "crashes in the loss message": ({"limit"}, """
        lo, hi = 1, 10
        for n in range(3):
            g = (lo + hi) // 2
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct":
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
        else:
            print("I used " + n)
    """),
    "crashes on one direction": ({"limit"}, """
        lo, hi = 1, 10
        for n in range(3):
            g = (lo + hi) // 2
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct":
                break
            elif said == "too big":
                hi = gues - 1
            else:
                lo = g + 1
    """),
    "starts again unasked": ({"limit", "stops"}, """
        while True:
            input("Think of a number and press Enter")
            lo, hi = 1, 10
            for _ in range(3):
                g = (lo + hi) // 2
                said = input(f"Is it {g}? too big, too small or correct: ")
                if said == "correct":
                    break
                lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
    """),
    "a first guess that can be 0": ({"range"}, """
        import random
        lo, hi, g = 1, 10, int(random.random() * 10)
        for _ in range(3):
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct":
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
            g = (lo + hi) // 2
    """),
    "searches 1 to 100": ({"range"}, """
        lo, hi = 1, 100
        for _ in range(3):
            g = (lo + hi) // 2
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct":
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
    """),
    "random guesses after a fixed first": ({"bisects"}, """
        import random
        lo, hi, g = 1, 10, 5
        for n in range(3):
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct" or n == 2:
                break
            lo, hi = (lo, g - 1) if said == "too big" else (g + 1, hi)
            g = random.randint(lo, hi)
    """),
    "a random first guess kept as a bound": ({"follows"}, """
        import random
        lo, hi, g = 1, 10, random.randint(1, 10)
        for _ in range(3):
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct":
                break
            lo, hi = (lo, g) if said == "too big" else (g, hi)
            g = (lo + hi) // 2
    """),
    "is told the secret and steps by one": ({"bisects"}, """
        secret = int(input("Your number, 1 to 10: "))
        g = 5
        for _ in range(3):
            said = input(f"Is it {g}? too big, too small or correct: ")
            if said == "correct" and g == secret:
                break
            g += 1 if said == "too small" else -1
    """),
}  # fmt: skip
