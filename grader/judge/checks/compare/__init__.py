"""Functions, classes and programs, compared with the reference solution on drawn and listed inputs."""

from grader.judge.checks.compare.classes import class_
from grader.judge.checks.compare.functions import function
from grader.judge.checks.compare.programs import program

CHECKS = {"function": function, "class": class_, "program": program}
