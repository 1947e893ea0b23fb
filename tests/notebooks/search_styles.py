"""Ways to write tutorial1's two functions, and the checks that each should not pass."""

from textwrap import dedent, indent

IMPORTS = "import random, math\nimport numpy as np\nimport matplotlib.pyplot as plt"
PICKS = {"lucky": "random.randint(low, high)", "halve": "(low + high) // 2"}


def pair(body, signature="secret", **picks):
    """Both functions from one body, in which PICK makes the guess and SELF is the function's name."""
    return "\n".join(
        f"def {name}({signature}):\n" + indent(dedent(body), "    ").replace("PICK", pick).replace("SELF", name)
        for name, pick in (PICKS | picks).items()
    )


USUAL = """
    low, high, n = 0, 100, 0
    while True:
        guess = PICK
        n += 1
        print("Guess:", guess)
        if guess == secret:
            return n
        if guess < secret:
            low = guess + 1
        else:
            high = guess - 1
"""
KEPT_AS_BOUND = USUAL.replace("guess + 1", "guess").replace("guess - 1", "guess")
QUIET = USUAL.replace("print(", "if verbose: print(")
TESTS = "lucky(50)\nhalve(50)"

RIGHT = {
    "placeholder guess": pair("""
        low, high, n, guess = 0, 100, 0, -1
        while guess != secret:
            guess = PICK
            n += 1
            print(f"#{n}: {guess}")
            if guess > secret: high = guess - 1
            elif guess < secret: low = guess + 1
        return n
    """),
    "None as placeholder, and a list of guesses printed at the end": pair("""
        low, high, seen, guess = 0, 100, [], None
        while guess != secret:
            guess = PICK
            seen.append(guess)
            if guess > secret: high = guess - 1
            else: low = guess + 1
        print(seen)
        return len(seen)
    """),
    "checks its argument and its bounds": pair("""
        if not isinstance(secret, int) or secret < 0 or secret > 100:
            raise ValueError("bad secret")
        low, high, n = 0, 100, 0
        while low <= high:
            assert low <= secret <= high
            guess = PICK
            n += 1
            print(f"{n}.{guess} [{low}-{high}]")
            if secret < guess: high = guess - 1
            elif secret > guess: low = guess + 1
            else: break
        return n
    """),
    "asks the rules twice about one guess": """
def rules(secret, guess):
    if guess > secret: return "high"
    return "low" if guess < secret else "right"
"""
    + pair("""
        low, high, n = 0, 100, 0
        while True:
            guess = PICK
            n += 1
            print(guess, rules(secret, guess))
            if rules(secret, guess) == "high": high = guess - 1
            elif rules(secret, guess) == "low": low = guess + 1
            else: return n
    """),
    "sign of the difference, with floats that are whole": pair(
        """
        low, high, n = 0, 100, 0
        while True:
            guess = PICK
            n += 1
            print(guess)
            side = np.sign(guess - secret)
            if side == 0: return float(n)
            low, high = (low, guess - 1) if side > 0 else (guess + 1, high)
        """,
        lucky="np.round(np.random.uniform(low, high))",
        halve="np.floor((low + high) / 2)",
    ),
    "bounds may be guessed again": pair(KEPT_AS_BOUND, halve="round((low + high) / 2)"),
    "open bounds": pair(
        KEPT_AS_BOUND.replace("0, 100, 0", "-1, 101, 0"), lucky="np.random.default_rng().integers(low + 1, high)"
    ),
    "recursion with a counter": pair(
        """
        guess = PICK
        print("try", n, "is", guess)
        if guess == secret: return n
        return SELF(secret, guess + 1, high, n + 1) if guess < secret else SELF(secret, low, guess - 1, n + 1)
        """,
        "secret, low=0, high=100, n=1",
    ),
    "list of candidates": pair(
        """
        left, n = list(range(101)), 0
        while True:
            guess = PICK
            n += 1
            print(guess, end=" ")
            if guess == secret: return n
            left = [x for x in left if x > guess] if guess < secret else [x for x in left if x < guess]
        """,
        lucky="np.random.choice(left)",
        halve="left[len(left) // 2]",
    ),
    "the win is tested with isclose": pair(USUAL.replace("guess == secret", "math.isclose(guess, secret)")),
    "the only number left is guessed without a test": pair(
        USUAL.replace("while True", "while low < high") + "    print('Guess:', low)\n    return n + 1"
    ),
    "silent unless asked": pair(QUIET, "secret, verbose=False"),
    "a global flag silences it": "verbose = True\n" + pair(QUIET) + "\n---\nverbose = False",
    "silent unless given a 1": pair(QUIET, "secret, verbose=0"),
    "a seed inside the function": pair("\n    random.seed(3)" + USUAL),
    "the win is announced without its number": pair("""
        low, high, n = 0, 100, 1
        guess = PICK
        while guess != secret:
            print(guess, "is wrong")
            if guess < secret: low = guess + 1
            else: high = guess - 1
            guess = PICK
            n += 1
        print("Congratulations")
        return n
    """),
    "a wrong draft and a silent copy beside it": "\n".join(
        [
            pair(KEPT_AS_BOUND).replace("def ", "def old_"),
            pair(USUAL),
            pair(USUAL.replace('print("Guess:", guess)', "pass")).replace("def ", "def quiet_"),
            "quiet_lucky(3), quiet_halve(3)",
        ]
    ),
    "wrappers beside it": pair(USUAL)
    + """
def both(secret):
    print(lucky(secret), halve(secret))
def report(secret):
    print("took", halve(secret))
def many(secret, times=20):
    return [lucky(secret) for _ in range(times)]
both(7), report(8), many(9)
""",
    "lambdas over one engine": "def engine(secret, pick):"
    + USUAL.replace("PICK", "pick(low, high)")
    + "lucky = lambda s: engine(s, random.randint)\nhalve = lambda s: engine(s, lambda a, b: (a + b) // 2)",
    "made by a factory": "def make(pick):\n  def play(secret):"
    + USUAL.replace("PICK", "pick(low, high)")
    + "  return play\nlucky, halve = make(random.randint), make(lambda a, b: (a + b) // 2)",
    "the game of tutorial0 stands above, in the same cell": """
def game(secret):
    while True:
        guess = int(input("Guess: "))
        if guess == secret: return
        print("too high" if guess > secret else "too low")
game(random.randint(0, 100))
"""
    + pair(USUAL),
    "cells that hang, raise and do not compile": "while True: pass\n---\n1 / 0\n---\nthis is no code\n---\n"
    + pair(USUAL),
    "magics, Colab and libraries that may be absent": """%%time
!pip install seaborn
from google.colab import files
from IPython.display import clear_output, display
import plotly.express as px
from tqdm.notebook import tqdm
%matplotlib inline
clear_output()
"""
    + pair(USUAL),
}

# These need calls of their own.
RIGHT_WITH_CALLS = {
    "bounds are required arguments": pair(USUAL.replace("low, high, n = 0, 100, 0", "n = 0"), "low, high, secret")
    + "\nlucky(0, 100, 50)\nhalve(0, 100, 50)",
    "one function with a mode": "def play(secret, mode):"
    + USUAL.replace("PICK", "random.randint(low, high) if mode == 'r' else (low + high) // 2")
    + "play(50, 'r')\nplay(50, mode='b')",
    "methods": "class Player:\n"
    + indent(pair(USUAL, "self, secret"), "  ")
    + "\np = Player()\np.lucky(50)\np.halve(50)",
    "a later cell changes the globals": "top = 100\n"
    + pair(USUAL.replace("100", "top"))
    + f"{TESTS}\n---\ntop, random = 1000, 7.5",
    "defined inside main": "def main():\n" + indent(pair(USUAL) + TESTS, "  ") + "\nmain()",
    "the secret of the test is typed": pair(USUAL) + "\n---\ns = int(input('Secret? '))\nlucky(s)\n%time halve(s)",
}

NO_RANDOM = {"random.function": "fail", **dict.fromkeys(["random.bounds", "random.finds", "random.count"], "skipped")}
NO_BISECT = {"bisect.function": "fail", **dict.fromkeys(["bisect.middle", "bisect.finds", "bisect.count"], "skipped")}


def failing(*ids):
    return dict.fromkeys(ids, "fail")


WRONG = {
    "swapped directions": (
        pair(USUAL.replace("guess < secret", "guess > secret")),
        failing("random.bounds", "bisect.middle") | {"bisect.count": "review"},
    ),
    "counts one too many": (pair(USUAL.replace("100, 0", "100, 1")), failing("random.count", "bisect.count")),
    "returns the guess": (pair(USUAL.replace("return n", "return guess")), failing("random.count", "bisect.count")),
    "a global count that is never reset": (
        "n = 0\n" + pair(USUAL.replace("low, high, n = 0, 100, 0", "global n; low, high = 0, 100")) + TESTS,
        failing("random.count", "bisect.count"),
    ),
    "a call in the notebook never ends": (pair(KEPT_AS_BOUND) + "---\nhalve(100)", failing("bisect.finds")),
    "starts at 1": (
        pair(USUAL.replace("0, 100, 0", "1, 100, 0").replace("while True", "while low <= high")),
        failing("random.finds", "bisect.finds"),
    ),
    "never makes the last guess": (
        pair(USUAL.replace("while True", "while low < high") + "    return n"),
        failing("random.finds", "bisect.finds"),
    ),
    "counts a last guess that it never prints": (
        pair(USUAL.replace("while True", "while low < high") + "    return n + 1"),
        failing("random.finds", "bisect.finds"),
    ),
    "a placeholder that may be the secret": (
        RIGHT["placeholder guess"].replace("0, -1", "0, 0"),
        failing("random.finds", "bisect.finds"),
    ),
    "NumPy leaves out the upper bound": (pair(USUAL, lucky="np.random.randint(low, high)"), failing("random.finds")),
    "one past the upper bound": (pair(USUAL, lucky="random.randint(low, high + 1)"), failing("random.bounds")),
    "forgets the lower bound": (pair(USUAL, lucky="random.randint(0, high)"), failing("random.bounds")),
    "returns inside the loop": (pair(USUAL + "        return n"), failing("random.finds", "bisect.finds")),
    "the loop never starts": (pair(USUAL.replace("True", "low > high")), NO_RANDOM | NO_BISECT),
    "thirds": (pair(USUAL, halve="low + (high - low) // 3"), failing("bisect.middle")),
    "counts upwards": (pair(USUAL, halve="low"), failing("bisect.middle")),
    "bisection starts at random": (
        pair(USUAL, halve="(low + high) // 2 if n else random.randint(0, 100)"),
        failing("bisect.middle"),
    ),
    "prints only hints": (pair(USUAL.replace('"Guess:", guess', '"Try", n')), NO_RANDOM | NO_BISECT),
    "waits for Enter": (pair(USUAL.replace("n += 1", "n += 1; input('Enter')")), NO_RANDOM | NO_BISECT),
    "no bisection": ("def lucky(secret):" + USUAL.replace("PICK", PICKS["lucky"]), NO_BISECT),
    "bisection crashes at once": (pair(USUAL, halve="(lo + hi) // 2"), NO_BISECT),
    "the secret is a global": ("secret = 50\n" + pair(USUAL, ""), NO_RANDOM | NO_BISECT),
}
