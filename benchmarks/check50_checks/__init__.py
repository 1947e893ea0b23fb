"""project1's first part as check50 checks. check50 cannot steer randomness, so each game replaces random.random."""

import json
import os
import shlex
import sys
from pathlib import Path

import check50

LAUNCHER = "import random, runpy, sys; random.random = lambda: float(sys.argv[1]); runpy.run_path('part1.py')"


@check50.check()  # type: ignore[untyped-decorator]
def games() -> None:
    """gives the right reply in every game"""
    for game in json.loads(Path(os.environ["GAMES"]).read_text()):
        process = check50.run(shlex.join([sys.executable, "-c", LAUNCHER, str(game["point"])]))
        for guess, phrase in game["turns"]:
            process.stdin(str(guess))
            if phrase:
                process.stdout(f"(?i){phrase}")
        process.exit(0)
