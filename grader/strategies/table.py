"""The lab's figures as rows of text, for the terminal and the page alike."""

from grader.strategies.distribution import Distribution
from grader.strategies.lab import Comparison, Question


def title(question: Question, comparison: Comparison) -> str:
    if comparison.secret is None:
        return f"Any secret from {question.low} to {question.high}, each as likely"
    return f"The secret is {comparison.secret}"


def footnote(question: Question) -> str:
    return f"Simulated figures come from {question.trials:,} games each, with seed {question.seed}. The rest are exact."


def figures(question: Question, comparison: Comparison) -> list[dict[str, str]]:
    """One mapping from heading to cell for each strategy."""
    table = []
    for row in comparison.rows:
        cells = {"Strategy": row.strategy, "Mean": f"{row.mean:.4f}", "Simulated mean": f"{row.simulated_mean:.2f}"}
        cells["Most guesses"] = str(row.exact.most)
        if row.hardest_mean is not None:
            cells["Mean on worst secret"] = f"{row.hardest_mean:.4f}"
        if question.tries:
            cells[f"Wins within {question.tries}"] = chance_to_win(row.exact, question.tries)
            cells["Simulated wins"] = chance_to_win(row.simulated, question.tries)
        table.append(cells)
    return table


def chance_to_win(distribution: Distribution, tries: int) -> str:
    if tries >= distribution.most:
        return "100%"
    chance = distribution.within(tries)
    return ">99.99%" if chance > 0.9999 else percent(chance)


def percent(chance: float) -> str:
    """A chance as a percentage, which is 0% only for the impossible."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.01%" if chance < 0.0001 else f"{chance:.2%}"
