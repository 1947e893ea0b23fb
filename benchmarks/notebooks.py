"""A class of tutorial1 notebooks, against running each notebook's cells once as a plain script.

Run it with `python -m benchmarks.notebooks [SIZE]`.
"""

import json
import os
import statistics
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.harness import ROOT, measure, playgrade
from grader.submission.notebook import read_notebook

SAMPLES = sorted((ROOT / "assignments/tutorial1/samples").glob("*/*.ipynb"))


def make_notebook_class(size: int, folder: Path) -> Path:
    """Each notebook is made distinct by one more cell, so that no result can be reused."""
    for number, sample in zip(range(size), cycle(SAMPLES)):
        document = json.loads(sample.read_bytes())
        document["cells"].append({"cell_type": "code", "source": f"sample_number = {number}"})
        student = folder / f"sample{number:04}"
        student.mkdir(parents=True)
        (student / sample.name).write_text(json.dumps(document), encoding="utf-8")
    return folder


def as_script(sample: Path, folder: Path) -> Path:
    """Its cells in order, going on after one that raises. Figures are built, but never drawn to pixels."""
    source = read_notebook(sample.name, sample.read_bytes())
    cells = source.unit_texts
    script = folder / "script.py"
    script.write_text(f"for _cell in {cells!r}:\n try: exec(_cell)\n except Exception: pass\n", encoding="utf-8")
    return script


def main(size: int) -> None:
    os.environ["MPLBACKEND"] = "Agg"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measure(sys.executable, as_script(SAMPLES[0], folder))  # fills the font cache
        plain = statistics.mean(measure(sys.executable, as_script(each, folder)).seconds for each in SAMPLES)
        students = make_notebook_class(size, folder / "class")
        print(f"plain script, imports included: {plain:.3f} s a notebook")
        for label, options in ((f"{os.cpu_count()} cores (bar: 0.25)", ()), ("one job", ("--jobs", 1))):
            out = folder / f"out{len(options)}"
            each = playgrade("class", "tutorial1", students, "--out", out, *options).seconds / size
            print(
                f"notebooks of a class of {size}, {label}: {each:.3f} s a notebook, {each / plain:.2f} times the script"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
