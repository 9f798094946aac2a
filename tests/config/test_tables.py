"""Parameters that name a file of numbers."""

POINTS = "0.5,1.5\n2,3\n"


def config(file):
    return {"benchmarks": [{"name": "kinds/Other", "params": {"file": file}}]}


def test_a_name_keeps_its_letter_case(kinds):
    names = ["My Points.CSV", "float4.csv"]
    for name in names:
        kinds.save(POINTS, name)
    assert kinds.values("kinds/Other", "file", [" My Points.CSV ", "float4.csv", "demo"]) == [*names, "demo"]
    assert "my points.csv" in kinds.refusal(config("my points.csv"))


def test_a_relative_name_starts_at_the_config_but_here_for_set(kinds):
    (kinds.folder / "sub").mkdir()
    kinds.save(POINTS, "sub/beside.csv")
    kinds.save(POINTS, "here.csv")
    file = kinds.save(config("beside.csv"), "sub/c.json")
    assert "/file=beside.csv/" in kinds.call("run", file, "--dry-run").stdout
    assert "/file=here.csv/" in kinds.call("run", file, "--dry-run", "--set", "file=here.csv").stdout
    assert kinds.call("run", file, "--dry-run", "--set", "file=beside.csv").returncode == 2


def test_a_result_holds_no_absolute_path(kinds):
    result = kinds.result(config(str(kinds.folder / kinds.save(POINTS, "points.csv"))))
    assert result["context"]["texbench"]["config"] == config("points.csv")
    assert str(kinds.folder) not in str(result)


def test_two_files_of_one_name_are_refused_and_one_file_of_two_paths_runs_once(kinds):
    (kinds.folder / "sub").mkdir()
    kinds.save(POINTS, "points.csv")
    kinds.save(POINTS, "sub/points.csv")
    assert "have the same name" in kinds.refusal(config(["points.csv", "sub/points.csv"]))
    assert len(kinds.cases(config(["points.csv", "sub/../points.csv"]))) == 1


def test_a_bad_name_or_file_is_refused_before_anything_runs(kinds):
    assert 'params.file: "" is not the name of a file' in kinds.refusal(config(""))
    kinds.save("1,2\n3,oops\n", "bad.csv")
    assert "oops" in kinds.refusal(config("bad.csv"))
