from benchmarks.containment import grade_with_and_without


def test_hostile_programs_change_nobody_elses_result(tmp_path):
    runs = grade_with_and_without(8, 2, tmp_path)
    assert (len(runs.mixed), runs.unchanged, runs.canary_is_safe) == (10, 8, True)
    assert all(result["score"] < 100 for student, result in runs.mixed.items() if "hostile" in student)
