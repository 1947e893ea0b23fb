import pytest

from grader.run.sandbox import protection


@pytest.fixture(autouse=True)
def _needs_the_whole_sandbox():
    if protection().missing:
        pytest.skip(protection().warning)
