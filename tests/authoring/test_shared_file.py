import pytest

from tests.authoring.making import write
from tests.host.programs import BANDS

PART = "  {name}: {{game: {{range: [1, {high}], tries: 5}}, checks: {{secret: {{use: host.secret, points: 1}}}}}}\n"


@pytest.mark.parametrize("highs", [(10, 20), (20, 10)])
def test_two_parts_on_one_file_each_follow_their_own_game(graded, tmp_path, highs):
    parts = "".join(PART.format(name=f"to{high}", high=high) for high in highs)
    write(tmp_path, {"assignment.yaml": f"title: T\nfile: game.py\nparts:\n{parts}"})
    verdicts = graded(tmp_path, {"game.py": BANDS})
    assert (verdicts["to10.secret"].status, verdicts["to20.secret"].status) == ("pass", "fail")
