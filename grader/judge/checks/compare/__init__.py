"""Functions, classes and programs, compared with the reference solution on drawn and listed inputs."""

# By name, since each is slow to import and a rubric seldom uses all three.
CHECKS = {
    "function": f"{__name__}.functions:function",
    "class": f"{__name__}.classes:class_",
    "program": f"{__name__}.programs:program",
}
