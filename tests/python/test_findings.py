"""What the report says of jobs and of GPUs."""

from dataclasses import replace

import pytest
from made_up import case, judged, result, save, workload

from texbench import load, sentences
from texbench.choices import choices_of, races_of
from texbench.findings import findings_of, jobs_of
from texbench.runs import short_names
from texbench.text import error_text


@pytest.fixture
def loaded(tmp_path):
    return lambda content, name="result.json": load(save(tmp_path, content, name))


def test_findings_are_the_files_verdicts_whatever_the_rates(loaded):
    findings = findings_of(loaded(judged((3, "win"), (1.5, "win"), (0.25, "win"), (1.01, "tie"), (5, "unclear"))))
    assert [one.outcome for one in findings] == ["win", "win", "loss", "tie", "unclear"]
    assert sentences.contest(findings) == (
        "Of 5 jobs, textures win 2 (1.50× to 3.00×), plain loads win 1 (4.00×), 1 is a tie and 1 is unclear."
    )


def test_rows_that_the_file_does_not_judge_give_no_finding(loaded):
    assert findings_of(loaded(result([case(rate=9e9), case(path="ldg", rate=1e9)]))) == []


def test_a_job_is_what_the_name_of_its_group_says(loaded):
    row = case(filter="cubic_by_hand", file="a.npy", staging="shared", angle=45.0)
    row["contenders"] = "mine/walk/angle=45/file=a.npy/filter=cubic"
    (one,) = loaded(result([row])).cases
    assert one.job == {"filter": "cubic", "file": "a.npy", "angle": "45"}
    assert one.reading == {"path": "tex2d", "filter": "cubic_by_hand", "staging": "shared"}


def test_many_ratios_are_summed_up_by_their_median(loaded):
    findings = findings_of(loaded(judged(*((ratio, "win") for ratio in (1.1, 1.2, 1.3, 2, 10)))))
    assert sentences.contest(findings) == "Of 5 jobs, textures win 5 (typically 1.30×, up to 10.0×)."


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (1.4e-4, "0.014%"),
        (8e-7, "0.00008%"),
        (0.0075, "0.75%"),
        (0.5, "50%"),
        (0, "0%"),
        (1e-30, "1e-28%"),
        (9.8e-7, "0.0001%"),
        (2e-11, "0.000000002%"),
    ],
)
def test_an_error_is_a_plain_percentage(error, text):
    assert error_text(error) == text


def test_data_that_is_read_once_gets_another_choice_only_if_the_upload_costs_more_than_the_margin(loaded):
    content = workload()
    (choice,) = choices_of(loaded(content))
    assert (choice.often.params["table"], choice.once.is_plain, choice.gain_once) == ("tex1d", True, 5.5)
    content["benchmarks"][2]["metrics"]["setup_ns"] = 510
    (choice,) = choices_of(loaded(content))
    assert choice.once is choice.often


@pytest.mark.parametrize("verdict", ["tie", "unclear"])
def test_a_texture_that_does_not_win_clearly_is_not_chosen(loaded, verdict):
    content = workload()
    content["verdicts"][0]["against_plain"]["verdict"] = verdict
    (choice,) = choices_of(loaded(content))
    assert choice.often.is_plain


def test_a_long_sweep_does_not_settle_what_is_typical(loaded):
    findings = findings_of(loaded(judged(*((ratio, "win") for ratio in (1.1, 1.2, 4, 4, 4)))))
    for index, name in enumerate(["mine/one", "mine/two"]):
        findings[index] = replace(findings[index], texture=replace(findings[index].texture, benchmark=name))
    assert sentences.contest(findings) == "Of 5 jobs, textures win 5 (typically 1.20×, up to 4.00×)."


def test_a_jobs_speed_on_two_gpus_is_that_of_the_fastest_contender_that_both_measured(loaded):
    first, second = workload(), workload()
    del first["benchmarks"][2]
    second["benchmarks"][0] |= {"real_time": 625.0, "lookups_per_second": 160e9}
    for content, sms in ((first, 10), (second, 20)):
        content["context"]["texbench"]["device"]["sm_count"] = sms
        for row in content["benchmarks"]:
            row["sm_clock_hz"] = 1e9
    results = [loaded(first), loaded(second)]
    (race,) = races_of(results)
    assert (race.speedup(1), race.per_sm_per_clock(1, results)) == pytest.approx((1.6, 0.8))


def test_a_load_helped_by_a_texture_is_not_plain_and_its_costs_are_named(loaded):
    (finding,) = findings = findings_of(loaded(workload()))
    assert (finding.outcome, finding.texture.params["table"], finding.plain.params["table"]) == ("win", "tex1d", "ldg")
    assert "error is 0.20%; that of plain loads is 0.00001%" in sentences.price_of_winning(findings)
    assert "no longer than 10 passes" in sentences.setup(findings)


def test_a_win_says_how_it_reads_and_that_it_stores_narrower_numbers(loaded):
    content = workload(how="the filter and plain loads in turn")
    _, plain, winner = content["benchmarks"]
    plain["resolved"], winner["resolved"]["stored_format"] = {"stored_format": "f32"}, "f32x2"
    assert sentences.storage(findings_of(loaded(content))) == ""
    winner["resolved"]["stored_format"] = "f16x2"
    findings = findings_of(loaded(content))
    assert sentences.storage(findings) == " In 1 job, the texture stores f16 against f32 for plain loads."
    assert sentences.largest_win(findings) == " The largest win is by the filter and plain loads in turn."


@pytest.mark.parametrize(("times_setup", "count"), [(True, 0), (False, 1)])
def test_set_up_is_no_finding_about_reads(loaded, times_setup, count):
    assert len(findings_of(loaded(judged((0.5, "win"), about={"mine/walk": {"times_setup": times_setup}})))) == count


@pytest.mark.parametrize(
    ("about", "is_whole_job"),
    [(None, True), ({"title": ""}, True), ({"whole_job": True}, True), ({"title": "Reads"}, False)],
)
def test_an_error_stands_for_a_whole_job_only_if_the_plugin_is_silent(loaded, about, is_whole_job):
    assert loaded(workload(about=about)).cases[0].is_whole_job == is_whole_job


def test_the_winner_differs_only_between_clear_verdicts_on_the_same_work(loaded):
    first = judged((2, "win"), (2, "win"), (2, "win"), (2, "win"), (2, "win"), (2, "win"))
    second = judged((3, "win"), (0.5, "win"), (1, "tie"), (0.5, "unclear"), (0.5, "win"))
    for row in second["benchmarks"][-3:]:
        row["revision"] = 2
    jobs = jobs_of([findings_of(loaded(first)), findings_of(loaded(second))])
    assert [job.case.job["job"] for job in jobs if job.differs] == ["1", "2"]
    assert sentences.agreement(jobs).startswith(
        "Of the 4 jobs that the runs share, the winner is reversed in 1. In 1, a win"
    )


def test_gpus_are_compared_by_the_geometric_mean_of_the_cases_that_both_ran(loaded):
    def run(l1, *dram):
        cases = [case(footprint="dram", angle=angle, rate=rate) for angle, rate in enumerate(dram)]
        return loaded(result([case(footprint="l1", rate=l1), *cases]))

    assert sentences.relative_speed(run(9, 2, 8, 1000), run(10, 1, 1)) == (
        "0.90× from L1 and 4.00× from DRAM, by the geometric mean over 3 cases."
    )


def test_peaks_and_latencies_are_the_best_of_each_side(loaded):
    rates = {"tex2d": 1000e9, "tex1dfetch": 2000e9, "ldg": 8000e9}
    cases = [case("mine/best", rate, path=path, footprint="l1") for path, rate in rates.items()]
    for path, cycles in {"tex2d": 109, "tex1dfetch": 88, "ldg": 40}.items():
        row = {"headline": "latency_cycles", "metrics": {"latency_cycles": cycles}}
        cases.append(case("mine/chain", row=row, path=path, footprint="l1"))
    cases.append(case(rate=9000e9, footprint="l1"))
    run = loaded(result(cases, about={"mine/best": {"peak_rate": True}}))
    assert sentences.bandwidth(run).endswith("best: 8,000 against 32,000 GB/s from L1.")
    assert "40 cycles with a plain load, and at least 88 with a texture or surface (tex1dfetch)" in sentences.latency(
        run
    )


def test_an_arrays_best_upload_is_set_beside_plain_memory_in_the_same_job(loaded):
    rates = {("tex2d", "f32"): 300e9, ("tex2d_pitch", "f32"): 390e9, ("ldg", "f32"): 375e9, ("ldg", "f16"): 900e9}
    cases = [case("mine/fill", rate, path=path, format=name) for (path, name), rate in rates.items()]
    assert (
        sentences.filling(loaded(result(cases)).cases)
        == "An array is filled at up to 1,200 GB/s (plain memory: 1,500)."
    )


@pytest.mark.parametrize(
    ("devices", "names"),
    [
        (["NVIDIA H100 80GB HBM3", "NVIDIA GeForce RTX 4090"], ["H100", "RTX 4090"]),
        (["NVIDIA H100 80GB HBM3", "NVIDIA H100 PCIe"], ["H100 80GB HBM3", "H100 PCIe"]),
        (["NVIDIA H200", "NVIDIA H200"], ["run0", "run1"]),
    ],
)
def test_a_run_has_the_shortest_name_that_sets_it_apart(loaded, devices, names):
    assert short_names([loaded(result([], name=name), f"run{i}.json") for i, name in enumerate(devices)]) == names
