"""All that play shows about a program that holds a secret. Each fact is worked out when it is first wanted."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import cycle, islice

from grader.basis import SEEN, Basis, inferred
from grader.play.evidence import Evidence
from grader.play.host import plans
from grader.play.host.games import Game, Miss, Next, Plan, size
from grader.play.host.player import HostPlayer
from grader.play.host.secrets import Secrets, secret_draws, survey
from grader.play.host.start import GameStart
from grader.play.questions import basis_of_crash
from grader.run.request import Draws
from grader.run.transcript import Draw, Transcript
from grader.text.numbers import Value, masked
from grader.text.phrases import sentences
from grader.text.phrasing import listed

# A game that still asks after this many wrong guesses has no limit.
LONGEST_GAME = 120
_LENGTH_WITHOUT_LIMIT = 8
_MOST_DEALS = 128
_ABOVE = 3


class Host:
    def __init__(self, start: GameStart, *, generated_games: bool = True, above: int = 0) -> None:
        self.start = start
        self.player = HostPlayer(start)
        self.words = start.playable.words
        self.other_setups: list[Host] = []  # the games that other answers to its first questions lead to
        self._generate = generated_games
        self._above = above  # how many guesses above the range are played too

    @cached_property
    def overshooting(self) -> "Host":
        """The same game, with guesses above the range among the wrong ones."""
        return Host(self.start, generated_games=self._generate, above=_ABOVE)

    def evidence(self, game: Game, guesses: int = 0) -> Evidence:
        """A game up to a guess, or in full, with nothing typed after it."""
        replies = game.replies[: guesses or None]
        shown = self.evidence_of(game.plan.guesses[: len(replies)], game.plan.draws)
        return shown._replace(caption=f"The secret is {replies[-1].secret if replies else game.plan.secret}.")

    def evidence_of(self, typed: Iterable[object], draws: Draws) -> Evidence:
        """The run with these lines typed as guesses."""
        run, purposes = self.player.run(typed, draws), self.player.purposes
        basis = purposes.basis & basis_of_crash(run, len(self.start.opening))
        return Evidence(purposes.playable.spelled_out(run), run.turns[-1].last_line, basis=basis)

    def drawing(self, secret: Value) -> Evidence:
        """A first guess against this secret, with the line that draws it."""
        shown = self.evidence_of([self.start.probe.guess], self.secrets.draws[secret])
        return shown._replace(line=self.draws[0].line if self.draws else None, caption=f"The secret is {secret}.")

    @cached_property
    def redraw(self) -> tuple[Evidence, Value, Value] | None:
        """Two guesses that meet different secrets, with those secrets."""
        if self.player.redraw is None:
            return None
        run, first, second = self.player.redraw
        shown = self.evidence_of(run.typed[len(self.start.opening) :], run.request.draws)
        return shown.at(run.draws[-1].line if run.draws else None), first, second

    def basis_of_rule(self, rule: Callable[["Host"], object]) -> Basis:
        """Inferred, if a rule such as the range depends on how the player sets the game up."""
        if all(rule(other) == rule(self) for other in self.other_setups):
            return SEEN
        answers = listed([line or "Enter" for line in self.start.opening])
        return inferred(f"It answered {answers} to your first questions, and other answers give other rules.")

    @cached_property
    def draws(self) -> list[Draw]:
        """Those that decide the secret."""
        return secret_draws(self.start)

    @cached_property
    def first_turns(self) -> Transcript:
        """The run up to the question for the first guess."""
        return self.start.playable.run(self.start.opening)

    @cached_property
    def secrets(self) -> Secrets:
        return survey(self.start)

    @cached_property
    def deals(self) -> list[plans.Deal]:
        deals = list(self.secrets.draws.items())
        return deals if len(deals) <= _MOST_DEALS else [*deals[: -1 : len(deals) // _MOST_DEALS + 1], deals[-1]]

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """The guesses that a player would take to be allowed."""
        low, high = int(self.secrets.low), int(self.secrets.high)
        return self.start.playable.expected or ((low, high) if high > low else (min(low - 1, 1), max(high + 1, 10)))

    @cached_property
    def refused(self) -> dict[int, Evidence]:
        """The ends of the range that the program turns away as out of range, each with its evidence."""
        low, high = self.bounds
        if high - low < 2:
            return {}  # no guess between the ends shows what an ordinary reply is
        refusals = {end: self._refusal(end, beyond) for end, beyond in ((low, low - 1), (high, high + 1))}
        return {end: run for end, run in refusals.items() if run}

    def _refusal(self, end: int, beyond: int) -> Evidence | None:
        low, high = self.bounds
        secret, draws = max(self.deals, key=lambda deal: abs(deal[0] - end))
        inner = [guess for guess in range(low + 1, high)[:: max(1, (high - low) // 8)] if guess != secret]
        inner.append(2 * end - beyond)
        self.player.play([Plan(draws, secret, (end,))])  # a "Sure?" for this guess alone is no refusal
        at_end, outside, *inside = self.player.run_many(([guess], draws) for guess in (end, beyond, *inner))
        if secret == end or at_end.ending.kind != "waiting":
            return None
        ordinary = {sentence for run in inside for sentence in sentences(run.turns[-1].text)}
        if set(sentences(at_end.turns[-1].text)) <= ordinary:
            return None
        same_as_outside = masked(at_end.turns[-1].text) == masked(outside.turns[-1].text)
        is_refused = same_as_outside or not self.player.is_judged([end], draws, secret)
        return self.evidence_of([end], draws) if is_refused else None

    @cached_property
    def pool(self) -> range:
        """The guesses that are played."""
        low, high = self.bounds
        return range(low + (low in self.refused), high + 1 + (self._above or -(high in self.refused)))

    @cached_property
    def first_misses(self) -> list[Game]:
        """Games of one wrong guess, near and far, for a low, a middling and a high secret."""
        deals = dict.fromkeys(self.deals[index] for index in (len(self.deals) // 2, 0, -1))
        return self.player.play(
            [
                Plan(draws, secret, (guess,))
                for secret, draws in deals
                for guess in plans.telling_misses(secret, self.pool)
            ]
        )

    @cached_property
    def longest(self) -> Game | None:
        """A game of wrong guesses, played to its end and kept clear of any guess that breaks the program."""
        safe: dict[plans.Deal, list[int]] = {}
        for game in self.first_misses:
            if game.replies and not game.won and game.replies[0].then is not Next.BREAK:
                safe.setdefault((game.plan.secret, game.plan.draws), []).append(game.plan.guesses[0])
        if not safe:
            return None
        (secret, draws), misses = max(safe.items(), key=lambda item: (item[0][0] in self.pool, len(item[1])))
        if self.player.redraw is None:
            return self.player.play([Plan(draws, secret, tuple(islice(cycle(misses), LONGEST_GAME)))])[0]
        return self._dodge(Plan(draws, secret, tuple(islice(cycle(misses), LONGEST_GAME // 4))))

    def _dodge(self, plan: Plan) -> Game:
        """A lost game against a moving secret, with each guess changed that happens to hit it."""
        for _ in plan.guesses:
            game = self.player.play([plan])[0]
            if not game.won:
                break
            at, guesses = len(game.replies) - 1, list(plan.guesses)
            guesses[at] = next(guess for guess in self.pool if guess != guesses[at])
            plan = plan._replace(guesses=tuple(guesses))
        return game

    @cached_property
    def tries(self) -> int | None:
        """Guesses read before a lost game ends, or None for no limit."""
        game = self.longest
        return None if game is None or game.last.then is Next.GUESS else len(game.replies)

    @property
    def basis_of_limit(self) -> Basis:
        if self.longest and self.longest.last.then is Next.UNKNOWN:
            return inferred("The program then asks a question that it cannot answer.")
        if self.tries is None and self.player.purposes.ways_out:
            return inferred("It agreed to go on each time it was asked, which may have started a new game.")
        return self.basis_of_rule(lambda host: host.tries)

    @property
    def length(self) -> int:
        return min(self.tries or _LENGTH_WITHOUT_LIMIT, LONGEST_GAME // 4)

    @cached_property
    def _planned(self) -> list[Game]:
        losing = self.player.play(list(plans.losing_plans(self.deals, self.pool, self.length)))
        losing += [self.longest] if self.longest else []
        return [*losing, *self.player.play(list(self._winning_plans(losing)))]

    def _winning_plans(self, losing: list[Game]) -> Iterable[Plan]:
        """A win on every try, each reached by misses that are known to get that far."""
        furthest: dict[Value, Game] = {}
        for game in losing:
            best = furthest.get(game.plan.secret)
            if game is not self.longest and (best is None or len(game.replies) > len(best.replies)):
                furthest[game.plan.secret] = game
        low, high = self.bounds
        for number, game in enumerate(furthest.values()):
            count = len(game.replies)
            every_try = len(furthest) <= plans.WIDEST_PLAYED_IN_FULL or number % (len(furthest) // 4) == 0
            for at in range(count) if every_try or not count else (number % count,):
                secret = game.replies[at].secret
                if isinstance(secret, int) and low <= secret <= high:
                    yield game.plan._replace(guesses=(*game.plan.guesses[:at], secret))
        if self.longest and isinstance(secret := self.longest.last.secret, int) and secret in self.pool:
            late = self.longest.plan
            yield late._replace(guesses=(*late.guesses[: len(self.longest.replies) - 1], secret))

    @cached_property
    def _generated(self) -> list[Game]:
        return self.player.play([*plans.generated_plans(self.deals, self.pool, self.length)] if self._generate else [])

    @cached_property
    def games(self) -> list[Game]:
        """Every game in which a guess was read."""
        return [game for game in (*self._planned, *self._generated) if game.replies]

    @cached_property
    def unplayed(self) -> list[Game]:
        """Games that were over before their first guess."""
        return [game for game in self._planned if not game.replies]

    @cached_property
    def wins(self) -> list[Game]:
        """The games with a right guess, shortest first."""
        return sorted((game for game in self.games if game.won), key=size)

    @cached_property
    def losses(self) -> list[Game]:
        """The games that stopped asking after a wrong guess, shortest first."""
        over = (game for game in self.games if game.last.then is not Next.GUESS)
        return sorted((game for game in over if not game.won), key=size)

    @cached_property
    def misses(self) -> list[Miss]:
        """Each different reply to each distance from the secret, earliest try first."""
        shortest: dict[object, Miss] = {}
        for game in sorted(self.games, key=lambda game: game.plan.secret < 2):
            for number, reply in enumerate(game.replies, 1):
                guess, secret, turn, then = reply
                # No handout says what a repeated guess must get.
                if guess != secret and not (game is self.longest and guess in game.plan.guesses[: number - 1]):
                    known = shortest.get(key := (turn, guess - secret, then is Next.GUESS))
                    if known is None or number < known.number:
                        shortest[key] = Miss(reply, game, number)
        return sorted(shortest.values(), key=lambda miss: miss.number)

    @cached_property
    def midgame_sentences(self) -> Counter[str]:
        """What is said to wrong guesses while the game goes on, with the number of different replies that say it."""
        turns = {miss.reply.turn for miss in self.misses if not miss.is_last}
        return Counter(sentence for turn in turns for sentence in set(sentences(turn.text)))

    def shrunk(self, game: Game, is_faulty: Callable[[Game], bool]) -> Game:
        """A faulty game without the guesses that the fault does not need."""
        played = game.plan._replace(guesses=game.plan.guesses[: len(game.replies)])
        shorter = self.player.play(plans.shortened(played)) if len(game.replies) <= self.length else []
        faulty = next((other for other in shorter if other.replies and is_faulty(other)), None)
        return self.shrunk(faulty, is_faulty) if faulty else game
