import pytest

from tests.reports.course import Course


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
