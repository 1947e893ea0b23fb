"""Matplotlib as a notebook has it: a figure is shown by `plt.show()` or at the end of its cell, and then closed."""

import base64
import io
import math
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.patches import StepPatch

MAX_FIGURES = 60
MAX_PICTURES = 10
MAX_NUMBERS = 2_000  # in one series
DOTS_PER_INCH = 72
MAX_PIXELS = 1_200  # on the longer side


def warm_up() -> None:
    """Draw one figure before workers are forked, so that none of them pays for first use."""
    figure = plt.figure()
    plt.hist([1, 2, 2], label="a")
    plt.title("a")
    plt.legend()
    _picture(figure)
    plt.close(figure)


class Figures:
    def __init__(self, before_figure: Callable[[], None]) -> None:
        self.cell = 0
        self._shown: list[tuple[Any, dict[str, Any]]] = []
        self._histograms: dict[Any, list[Any]] = {}  # by figure
        self._from_histograms: set[int] = set()  # the ids of their bar containers
        real_hist, real_figure, real_close = Axes.hist, plt.figure, plt.close
        self._close = real_close

        @wraps(real_hist)
        def hist(axes: Axes, x: Any, *args: Any, **kwargs: Any) -> Any:
            known = len(axes.containers)
            drawn = real_hist(axes, x, *args, **kwargs)
            weights = kwargs.get("weights")
            if weights is None or np.ptp(np.hstack(weights)) == 0:  # else the data was binned before: it is bars
                named = kwargs.get("data", {})
                self._histograms.setdefault(axes.figure.figure, []).extend(
                    _tallies(named[x] if isinstance(x, str) else x)
                )
                self._from_histograms.update(map(id, axes.containers[known:]))
            return drawn

        @wraps(real_figure)
        def figure(*args: Any, **kwargs: Any) -> Any:
            before_figure()
            return real_figure(*args, **kwargs)

        @wraps(real_close)
        def close(*args: Any, **kwargs: Any) -> None:
            """A figure that is saved or displayed and then closed was still drawn."""
            before = _open_figures()
            real_close(*args, **kwargs)
            self._keep(each for each in before if each not in _open_figures())

        Axes.hist = hist  # type: ignore[method-assign,assignment]
        Figure.show = lambda *_, **__: None  # type: ignore[method-assign]
        vars(plt).update(figure=figure, close=close, show=lambda *_, **__: self.flush(), pause=lambda _: None)

    def flush(self) -> None:
        self._keep(_open_figures())
        self._close("all")

    def _keep(self, figures: Iterable[Any]) -> None:
        for figure in figures:
            histograms = self._histograms.pop(figure, [])
            if figure.axes and len(self._shown) < MAX_FIGURES:
                self._shown.append((figure, {"cell": self.cell, "histograms": histograms, **self._contents(figure)}))

    def _contents(self, figure: Any) -> dict[str, Any]:
        bars, lines, texts = [], [], [*figure.texts, *(text for legend in figure.legends for text in legend.texts)]
        for axes in figure.axes:
            bars += [
                _bars(each)
                for each in axes.containers
                if isinstance(each, BarContainer) and id(each) not in self._from_histograms
            ]
            bars += [_stairs(patch) for patch in axes.patches if isinstance(patch, StepPatch)]
            lines += [*map(_line, axes.lines), *map(_points, axes.collections)]
            texts += [*axes.texts, axes.xaxis.label, axes.yaxis.label, *(axes.legend_.texts if axes.legend_ else ())]
            texts += [axes.title, axes._left_title, axes._right_title]
            texts += [cell.get_text() for table in axes.tables for cell in table.get_celld().values()]
        return {"bars": bars, "lines": lines, "texts": [words for text in texts if (words := text.get_text())]}

    def report(self) -> list[dict[str, Any]]:
        return [
            {**contents, "picture": _picture(figure) if index < MAX_PICTURES else ""}
            for index, (figure, contents) in enumerate(self._shown)
        ]


def _open_figures() -> list[Any]:
    return [manager.canvas.figure for manager in plt._pylab_helpers.Gcf.get_all_fig_managers()]  # type: ignore[attr-defined]


def _numbers(values: Any) -> list[float]:
    return [value for value in np.asarray(values, float).ravel()[:MAX_NUMBERS].tolist() if math.isfinite(value)]


def _tallies(data: Any) -> list[list[tuple[float, int]]]:
    """How often each value occurs, for each data set of one call of `hist`."""
    try:
        items = list(data.T if getattr(data, "ndim", 1) == 2 and isinstance(data, np.ndarray) else data)
        sets = items if items and np.ndim(items[0]) else [items]
        tallies = [Counter(value for value in map(float, each) if math.isfinite(value)) for each in sets]
    except (TypeError, ValueError):
        return []
    return [sorted(tally.items())[:MAX_NUMBERS] for tally in tallies]


def _bars(bars: Any) -> tuple[list[float], list[float]]:
    if bars.orientation == "horizontal":
        return _numbers([bar.get_center()[1] for bar in bars]), _numbers([bar.get_width() for bar in bars])
    return _numbers([bar.get_center()[0] for bar in bars]), _numbers([bar.get_height() for bar in bars])


def _stairs(patch: Any) -> tuple[list[float], list[float]]:
    heights, edges, _ = patch.get_data()
    return _numbers((edges[1:] + edges[:-1]) / 2), _numbers(heights)


def _line(line: Any) -> tuple[list[float], list[float]]:
    """A line's x and y values, without the coordinate that `axvline` or `axhline` gives as a share of the axes."""
    xs, ys = line.get_xydata().T
    transform, axes = line.get_transform(), line.axes
    is_level, is_upright = transform is axes.get_yaxis_transform("grid"), transform is axes.get_xaxis_transform("grid")
    return _numbers([] if is_level else xs), _numbers([] if is_upright else ys)


def _points(collection: Any) -> tuple[list[float], list[float]]:
    if isinstance(collection, LineCollection):
        points = np.array([point for segment in collection.get_segments() for point in segment]).reshape(-1, 2)
    else:
        points = np.asarray(collection.get_offsets() if isinstance(collection, PathCollection) else np.empty((0, 2)))
    return _numbers(points[:, 0]), _numbers(points[:, 1])


def _picture(figure: Any) -> str:
    """A PNG as base 64, or nothing for a figure that cannot be drawn."""
    file = io.BytesIO()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            dpi = min(DOTS_PER_INCH, MAX_PIXELS / max(figure.get_size_inches()))
            figure.savefig(file, format="png", dpi=dpi, pil_kwargs={"compress_level": 3})
    except Exception:
        return ""
    return base64.b64encode(file.getvalue()).decode()
