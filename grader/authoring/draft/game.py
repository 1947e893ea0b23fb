"""Drafting the rubric of a guessing game."""

from collections import defaultdict
from itertools import groupby

from grader.authoring.draft.rubric import Draft, Entry
from grader.play.describe import Description, describe
from grader.play.guesser.guesses import spans_in
from grader.play.host.observations import Host
from grader.play.host.search import find_game
from grader.play.playable import Playable
from grader.run.session import Session
from grader.text.phrases import sentences


def draft_game(session: Session) -> Draft | None:
    found = describe(session)
    low, high = found.facts.get("low"), found.facts.get("high")
    if found.role == "host" and isinstance(low, int) and isinstance(high, int) and low < high:
        return _host(session, found)
    return _guesser(session, found) if found.role == "guesser" else None


def checks_of(module: str, weights: dict[str, int]) -> dict[str, Entry]:
    return {
        name: {"use": f"{module}.{name}", "points": weight, **({} if name == "runs" else {"after": "runs"})}
        for name, weight in weights.items()
    }


def _host(session: Session, found: Description) -> Draft:
    low, high, tries = (found.facts[name] for name in ("low", "high", "tries"))
    game: Entry = {"range": [low, high]}
    weights = {"runs": 2, "secret": 3, "win": 3}
    rules = [
        f"Pick a random secret from {low} to {high}, and read guesses.",
        "A right guess ends the game with a message.",
    ]
    if found.facts["hints"] == "right":
        weights["hints"] = 5
        rules.append("Say whether each wrong guess is too high or too low.")
    elif bands := _bands(session):
        game["bands"], weights["hints"] = bands, 5
        for band in bands:
            span = f"{band['from']} to {band['to']}" if "to" in band else f"{band['from']} or more"
            rules.append(f"When a guess is {span} away from the secret, say `{band['say']}`.")
    if found.facts["count"] == "right":
        weights["count"] = 2
        rules.append("On a win, tell the number of guesses.")
    if isinstance(tries, int):
        game["tries"] = tries
        weights |= {"limit": 2, "loss": 1, "reveal": 1}
        rules.append(f"The game is lost after {tries} wrong guesses.")
    endings = {"loss": "Say so when the game is lost.", "reveal": "A lost game tells the secret."}
    return Draft("a game that holds a secret", checks_of("host", weights), game, rules, endings)


def _bands(session: Session) -> list[Entry]:
    """The sentence that each distance gets and others do not, if there is one."""
    start = find_game(Playable(session))
    if start is None:
        return []
    said: dict[int, list[set[str]]] = defaultdict(list)
    for game in Host(start, generated_games=False).games:
        for reply in game.replies[:-1]:
            said[int(abs(reply.guess - reply.secret))].append(set(sentences(reply.turn.text)))
    steady = {distance: set.intersection(*replies) for distance, replies in sorted(said.items()) if distance}
    common = set.intersection(*steady.values()) if steady else set()
    phrases = {distance: max(sorted(own - common), key=len, default="") for distance, own in steady.items()}
    bands: list[Entry] = []
    for phrase, distances in groupby(phrases, phrases.__getitem__):
        words = max((part.strip(" ,:-") for part in phrase.split("#")), key=len)
        bands.append({"say": words, "from": bands[-1]["to"] + 1 if bands else 1, "to": max(distances)})
    if len(bands) < 2 or not all(band["say"] for band in bands):
        return []
    del bands[-1]["to"]
    return bands


def _guesser(session: Session, found: Description) -> Draft:
    # Its opening words name the range, as a rule: "Think of a number from 1 to 10".
    named = spans_in(Playable(session).words, found.sample.text if found.sample else "")
    low, high = next(((int(one.value), int(other.value)) for one, other in named if one.value < other.value), (1, 100))
    game: Entry = {"range": [low, high]}
    weights = {"runs": 2, "range": 1, "follows": 4, "stops": 2}
    rules = [
        f"The player thinks of a number from {low} to {high}, and your program guesses it.",
        "After each guess, read whether it is too high, too low or correct. Stop when it is correct.",
    ]
    if found.facts["strategy"] == "bisection":
        weights["bisects"] = 4
        rules.append("Each guess is the middle of the numbers still possible.")
    if isinstance(tries := found.facts["tries"], int):
        game["tries"], weights["limit"] = tries, 2
        rules.append(f"Give up after {tries} guesses.")
    return Draft("a program that guesses", checks_of("guesser", weights), game, rules)
