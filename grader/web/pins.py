"""What the page is built from, each with its digest. None of it is kept in the project."""

from typing import NamedTuple


class Package(NamedTuple):
    name: str  # as npm takes it
    integrity: str


class Wheel(NamedTuple):
    name: str  # as pip takes it
    sha256: str


PYODIDE = Package(
    "pyodide@314.0.8",
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
EDITOR = Package(
    "codemirror@5.65.21",
    "sha512-6teYk0bA0nR3QP0ihGMoxuKzpl5W80FpnHpBJpgy66NK3cZv5b/d/HY8PnRvfSsCG1MTfr92u2WUl+wT0E40mQ==",
)
# These are Pyodide's, and static/python.js names the version too.
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
LINUX = "manylinux2014_x86_64"

GRADER = (
    Wheel("chardet==7.8.0", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"),
    Wheel("jinja2==3.1.6", "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67"),
    Wheel("markdown-it-py==4.4.0", "54aabf22be5c222fb6267aa11bed4c616658c7cee1ba0dc9bd87a1e3258395ad"),
    Wheel("mdurl==0.1.2", "84008a41e51615a49fc9966191ff91509e3c40b939176e643fd50a5c2196b8f8"),
    Wheel("msgspec==0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    Wheel("packaging==26.4", "81383611a09c1bc0b08b76e0fd5829d7c6824c65b27a6aee339da133f4233ea2"),
    Wheel("platformdirs==4.16.0", "b1e850499b77dd0c1d949a34c72f54efa964c59e66eb94bcc9ea05ceeb33dc18"),
    Wheel("pygments==2.21.1", "25abec17e464ad42ce80606a0f2f9d9097c59868e168ec41f28620c1d74f15e6"),
    Wheel("vermin==1.9.2", "3e3e95d937f7d165eb928e0c268dfec466ccc40e9e1ce825e5d6e5aa027b6f30"),
)
# The grader needs these too. They have no wheel for a browser, and work without their compiled parts.
FROM_LINUX = (
    Wheel("markupsafe==3.0.4", "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300"),
    Wheel("pyyaml==6.0.5", "33a42822785818bfb7622680a044ac602ff6552c4fd42b126d6ffeee0829e041"),
)
HYPOTHESIS = (
    Wheel("hypothesis==6.179.0", "8185c64fb220b50f54442d7d6578d44564c6403880e7b3a923c2d4ef797a1b58"),
    Wheel("sortedcontainers==2.4.0", "a163dcaede0f1c021485e957a39245190e74249897e2ae4b2aa38595db237ee0"),
)
NUMPY = (Wheel("numpy==2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),)
PYTEST = (
    Wheel("iniconfig==2.3.1", "9121e2c1fdb355232495be3194c8dfe87ccc2d5dee45947b78e68f499790d7a7"),
    Wheel("pluggy==1.7.0", "7dd7b0d8832ba3cb632c306926ded123429211b83641b35dc5c41ad2d34f9bec"),
    Wheel("pytest==9.2.0", "07acdcf88ec174f907dc01af70bf52d49b014bbab03faeeade31c96b18c2e588"),
)
