import pytest

from tests.intake.helpers import PARTS, ROOT


@pytest.fixture(scope="session")
def right_work():
    """project1, worth 100 points: 50 for each file."""
    return {name: (ROOT / "assignments/project1/samples/s01" / name).read_bytes() for name in PARTS}
