# Changes that `playgrade verify` plants and that the handout allows. Model-labelled.
format: 1
allowed:
  - line: [show=True, "if show:"]
    to: [show=False, "if not show:"]
    why: A parameter may switch the printing on or off.
  - line: [low = guess + 1, high = guess - 1]
    to: [low = guess, high = guess]
    why: A bound may be guessed again, as long as every secret is still found.
  - line: [Guesses at random, Guesses by bisection, secret  random mean, plt.show()]
    why: The order and the wording of the output are free.
  - line: [panel.axvline, "{np.mean(counts[secret]):11.2f}"]
    why: The means and bisection's counts are in both the figure and the table, and one is enough.
  - line: [legend(), supxlabel, supylabel]
    why: Labels are not required, and a cell that raises after drawing its histograms costs nothing.
