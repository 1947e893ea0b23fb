"""Notebooks for tests, written as text."""

import json
from textwrap import dedent

PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="


def text(markdown, **more):
    return {"cell_type": "markdown", "metadata": {}, "source": markdown, **more}


def notebook(*cells):
    """A string is code, in which a line of `---` starts a new cell."""
    listed = []
    for cell in cells:
        if isinstance(cell, dict):
            listed.append(cell)
        else:
            sources = [source.strip("\n") for source in dedent(cell).split("\n---\n")]
            listed += [{"cell_type": "code", "metadata": {}, "outputs": [], "source": source} for source in sources]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": listed}).encode()


def not_passed(verdicts):
    """The statuses of the checks on behaviour that did not pass."""
    return {id: each.status for id, each in verdicts.items() if each.status != "pass" and "notebook." not in id}


def explain(verdicts):
    return "\n".join(
        f"{id} {verdicts[id].status}: {verdicts[id].message} {verdicts[id].detail}" for id in not_passed(verdicts)
    )
