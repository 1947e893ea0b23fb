"""Ways to write tutorial1's experiment, and the checks that each should not pass."""

from tests.notebooks.search_styles import failing

PLAYED = "S = [1, 43, 76, 89]\nR = {s: [lucky(s) for _ in range(100)] for s in S}\n"
DRAWN = "for s in S: plt.hist(R[s], histtype='step')\n"
TOLD = "for s in S: print(s, np.mean(R[s]), halve(s))\n"

RIGHT = {
    "one function does it all": """
def study(secret, times=100):
    counts = np.zeros(times)
    for i in range(times):
        counts[i] = lucky(secret)
    plt.figure()
    plt.hist(counts, bins=range(1, 20), density=True)
    plt.title(f"{secret}: {counts.mean():.1f} against {halve(secret)}")
    plt.savefig("plot.png", dpi=20)
    plt.close()
for s in 1, 43, 76, 89: study(s)
""",
    "fresh games for the means": PLAYED
    + DRAWN
    + "for s in S: print('mean', sum(lucky(s) for _ in range(100)) / 100, halve(s))",
    "secrets in the inner loop, and a matrix": """
S = np.array([1, 43, 76, 89])
M = np.array([[lucky(s) for s in S] for _ in range(100)])
plt.hist(M);
---
M.mean(axis=0)
---
np.array([halve(s) for s in S])
""",
    "a Counter as shares, with labels": PLAYED
    + """from collections import Counter
for s in S:
    c = Counter(R[s])
    plt.barh([str(k) for k in c], [v / 100 for v in c.values()])
"""
    + TOLD,
    "binned by NumPy": PLAYED
    + """for s in S[:2]:
    h, e = np.histogram(R[s], bins=5)
    plt.bar(e[:-1], h, width=np.diff(e), align="edge")
plt.stairs(*np.histogram(R[76], bins=4))
h, e = np.histogram(R[89])
plt.hist(e[:-1], e, weights=h)
"""
    + TOLD,
    "compared in lines and points": PLAYED
    + DRAWN
    + "plt.show()\nplt.plot(S, [np.mean(R[s]) for s in S])\nplt.scatter(S, [halve(s) for s in S])",
    "whole-number means": PLAYED + DRAWN + "for s in S: print('Average:', round(np.mean(R[s])), 'against', halve(s))",
    "whole-number means with no label": PLAYED + DRAWN + "for s in S: print(s, int(np.mean(R[s])), halve(s))",
    "means rounded to 8.0": PLAYED + DRAWN + "for s in S: print('mean', np.round(np.mean(R[s])), halve(s))",
    "rounded means as bars": PLAYED
    + DRAWN
    + "plt.bar(S, [round(np.mean(R[s])) for s in S])\nplt.bar(S, [halve(s) for s in S])",
    "a Markdown table, with the output silenced": """
import io, contextlib
from IPython.display import Markdown, display
with contextlib.redirect_stdout(io.StringIO()):
    S = [1, 43, 76, 89]
    R = {s: [lucky(s) for _ in range(1000)] for s in S}
"""
    + DRAWN
    + "display(Markdown(''.join(f'|{s}|{np.mean(R[s]):.2f}|{halve(s)}|' for s in S)))",
    "a cell for each secret": "\n---\n".join(
        f"r = []\nfor i in range(100):\n    r.append(lucky({s}))\nplt.hist(r)\n---\nsum(r) / len(r)\n---\nhalve({s})"
        for s in (1, 43, 76, 89)
    ),
}

UNSURE = dict.fromkeys(["analysis.trials", "analysis.histograms", "analysis.compare"], "review")
WRONG = {
    "99 games": ((PLAYED + DRAWN + TOLD).replace("range(100)", "range(1, 100)"), failing("analysis.trials")),
    "three secrets": ((PLAYED + DRAWN + TOLD).replace(", 89", ""), failing("analysis.trials")),
    "other secrets": (
        (PLAYED + DRAWN + TOLD).replace("1, 43, 76, 89", "10, 20"),
        {"analysis.trials": "fail", "analysis.histograms": "skipped", "analysis.compare": "skipped"},
    ),
    "only the last is drawn": (PLAYED + "plt.hist(R[89])\n" + TOLD, failing("analysis.histograms")),
    "a bar for each game": (PLAYED + "plt.bar(range(100), R[1])\n" + TOLD, failing("analysis.histograms")),
    "made-up data": (PLAYED + DRAWN.replace("R[s]", "[5, 6, 6, 7] * 25") + TOLD, failing("analysis.histograms")),
    "worked out, but not shown": (
        PLAYED + DRAWN + "[(np.mean(R[s]), halve(s)) for s in S];",
        failing("analysis.compare"),
    ),
    "no bisection count": (PLAYED + DRAWN + "for s in S: print(np.mean(R[s]))", failing("analysis.compare")),
    "the median": (PLAYED + DRAWN + TOLD.replace("mean", "median"), failing("analysis.compare")),
    "the median, called the mean": (
        PLAYED + DRAWN + "for s in S: print('mean', np.median(R[s]), halve(s))",
        failing("analysis.compare"),
    ),
    "the mean of the first secret every time": (
        PLAYED + DRAWN + "for s in S: print('mean', np.mean(R[1]), halve(s))",
        failing("analysis.compare"),
    ),
    "a list that is never emptied": (
        "r = []\nfor s in 1, 43, 76, 89:\n r += [lucky(s) for _ in range(100)]\n plt.hist(r)\n"
        " print('mean', np.mean(r), halve(s))",
        {"analysis.histograms": "fail", "analysis.compare": "review"},
    ),
    "a secret outside the range stops the cell": (
        "for s in 1, 43, 76, 189:\n r = [lucky(s) for _ in range(100)]\n plt.hist(r)\n print(np.mean(r), halve(s))",
        failing("analysis.trials"),
    ),
    "no mean, but every count": (PLAYED + DRAWN + "for s in S: print(R[s], halve(s))", failing("analysis.compare")),
    "only bisection's count": (PLAYED + DRAWN + "for s in S: print(s, halve(s))", failing("analysis.compare")),
    "all in one heap": (PLAYED + "plt.hist(sum(R.values(), []))\n" + TOLD, {"analysis.histograms": "review"}),
    "drawn by an absent library": (
        PLAYED + "import altair\naltair.Chart(R).mark_bar()\n" + TOLD,
        {"analysis.histograms": "review"},
    ),
    "played by a copy of the loop": (
        """
for s in 1, 43, 76, 89:
    for _ in range(100):
        low, high = 0, 100
        while (guess := random.randint(low, high)) != s:
            low, high = (guess + 1, high) if guess < s else (low, guess - 1)
""",
        UNSURE,
    ),
}
