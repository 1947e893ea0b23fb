from inspect import Parameter, signature
from operator import attrgetter

import pytest

from grader import api
from tests.released.promised import PROMISED, assert_holds, by_id

API = PROMISED["api"]


def parameters_of(function):
    return [(each.name, each.kind, each.default) for each in signature(function).parameters.values()]


def test_every_name_is_exported():
    assert [name for name in API["names"] if name not in api.__all__ or not hasattr(api, name)] == []


@pytest.mark.parametrize("name", API["parameters"])
def test_parameters_stay_and_new_ones_are_optional(name):
    old = parameters_of(eval(f"lambda {API['parameters'][name]}: None", {"Draws": api.Draws, "Script": api.Script}))
    new = parameters_of(attrgetter(name)(api))
    assert [each for each in old if each not in new] == []
    by_position = [each for each in old if each[1] <= Parameter.VAR_POSITIONAL]
    assert new[: len(by_position)] == by_position
    needed = [each for each in new if each[2] is Parameter.empty and each not in old]
    assert [each for each in needed if each[1] not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)] == []


def test_the_asserts_of_an_instructors_checks_hold(own_result):
    assert [detail for id, detail in by_id(own_result, "detail").items() if detail and id != "answers.raises"] == []
    assert {id: status for id, status in by_id(own_result, "status").items() if status != "pass"} == {
        **dict.fromkeys(["answers.fails", "answers.crashes", "answers.hidden", "notebook.fails"], "fail"),
        **dict.fromkeys(["answers.reviews", "answers.undecided", "answers.raises"], "review"),
        **dict.fromkeys(["answers.skips", "answers.waits"], "skipped"),
    }


def test_what_a_check_answers_reaches_the_result(own_result):
    checks = {check["id"]: check for check in own_result["checks"]}
    expected = {
        "answers.passes": {"title": "Takes typed options", "message": "A sample pass.", "score": 1},
        "answers.fails": {"message": "A sample failure.", "line": 7, "mistake": "make a sample mistake", "score": 0},
        "answers.crashes": {"file": "tools.py", "line": 13},
        "answers.reviews": {"score": None, "exhibits": [{"kind": "markdown", "content": "*Sample*"}]},
        "answers.undecided": {"message": "A sample doubt."},
        "answers.skips": {"message": "A sample skip."},
        "notebook.fails": {"cell": 2, "line": 1},
    }
    assert_holds(checks, expected)
    assert [event["text"] for event in checks["answers.fails"]["transcript"]] == ["A sample caption.", "Hello\n"]
    assert "sample fault" in checks["answers.raises"]["detail"]
    assert "A sample note." in own_result["notes"]
