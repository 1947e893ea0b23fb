import json

from tests.released.promised import PROMISED, assert_holds, assert_shape

SHAPES = PROMISED["json"]


def test_check(own_result):
    assert_shape([own_result], SHAPES["check"])
    assert_holds(own_result, {"format": 1, "assignment": "api", "score": 14, "max_score": 23, "pending": 3})
    kinds = {event["kind"] for check in own_result["checks"] for event in check["transcript"]}
    assert kinds >= {"output", "error", "note"}


def test_results_of_a_class(playgrade, course):
    out = course / "graded"
    stale = {"student": "102", "check": "game.runs", "digest": "of other files", "score": 1, "max_score": 10}
    entry = {"format": 1, "id": "sample", "by": "Sample TA 3", "at": "2025-01-01T00:00:00Z", "rulings": [stale]}
    (course / "decisions").mkdir()
    (course / "decisions/sample.jsonl").write_text(json.dumps(entry) + "\n")
    done = playgrade("review", out, "--by", "Sample TA 3", "--merge", course / "decisions")
    assert done.returncode == 0, done.stderr
    assert_shape([json.loads((out / "results.json").read_bytes())], SHAPES["results.json"])


def test_inspect(playgrade, own_checks):
    done = playgrade("inspect", "--json", "host.py", "guesser.py", "helper.py", cwd=own_checks / "programs")
    host, guesser, other = found = [json.loads(line) for line in done.stdout.splitlines()]
    for each in found:
        assert_shape([each], SHAPES["inspect"][each["role"]])
    assert_holds(host, {"role": "host", "low": 1, "high": 10, "hints": "right", "count": "none", "invalid": "crash"})
    assert_holds(guesser, {"role": "guesser", "tries": 4, "strategy": "bisection"})
    assert_holds(other, {"role": "none", "file": "helper.py"})


def test_strategies(playgrade):
    done = playgrade("strategies", "--json", "--high", 9, "--trials", 5, "--secret", 1, "--tries", 2, "--first", 3)
    assert_shape([json.loads(done.stdout)], SHAPES["strategies"])


def test_verify(playgrade, tmp_path):
    assert playgrade("new", "sample", cwd=tmp_path).returncode == 0
    done = playgrade("verify", "sample", "--json", "--mistakes", 2, cwd=tmp_path)
    assert_shape([json.loads(done.stdout)], SHAPES["verify"])


def test_doctor(playgrade):
    assert_shape([json.loads(playgrade("doctor", "--json").stdout)], SHAPES["doctor"])
