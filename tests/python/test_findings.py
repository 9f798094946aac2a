"""The sentences that open the report."""

import pytest
from made_up import case, judged, result, save, workload

from texbench import load, sentences
from texbench.findings import findings_of, jobs_of
from texbench.runs import short_names


@pytest.fixture
def loaded(tmp_path):
    return lambda content, name="result.json": load(save(tmp_path, content, name))


def test_findings_are_the_files_verdicts_whatever_the_rates(loaded):
    findings = findings_of(loaded(judged((3, "win"), (1.5, "win"), (0.25, "win"), (1.01, "tie"), (5, "unclear"))))
    assert [one.outcome for one in findings] == ["win", "win", "loss", "tie", "unclear"]
    assert sentences.contest(findings) == (
        "Of 5 jobs, textures win 2 (1.50× to 3.00×), plain loads win 1 (4.00×), 1 is a tie and 1 is unclear."
    )


def test_a_file_without_groups_and_verdicts_is_judged_from_its_rows(loaded):
    steady, noisy = [999, 1000, 1001], [800, 1000, 1200]
    jobs = [(3, steady, 1), (0.25, noisy, 1), (1.01, noisy, 1), (1.1, noisy, 1), (1.1, steady, 1), (3, steady, 1.1)]
    rows = []
    for job, (ratio, times, clock) in enumerate(jobs):
        rows += [
            case(job=job, rate=ratio * 1e9, filter="linear_software", row={"times_ns": times, "sm_clock_hz": clock}),
            case(job=job, rate=1e8, filter="linear", path="ldg", layout="tiled", block="8x8"),
            case(job=job, rate=1e9, filter="linear", path="ldg", row={"times_ns": steady, "sm_clock_hz": 1}),
        ]
    groups = [row.pop("contenders") for row in rows]
    assert findings_of(loaded(result(rows))) == []

    def bare(**rest):
        return loaded({key: value for key, value in result(rows, **rest).items() if key != "verdicts"})

    assert [one.contenders for one in bare().cases] == groups
    findings = findings_of(bare())
    assert [one.outcome for one in findings] == ["win", "loss", "tie", "unclear", "win", "unclear"]
    assert [one.ratio for one in findings] == pytest.approx([ratio for ratio, _, _ in jobs])
    assert bare(kind="cpu").against_plain == bare(run={"once": True}).against_plain == []


def test_many_ratios_are_summed_up_by_their_median(loaded):
    findings = findings_of(loaded(judged(*((ratio, "win") for ratio in (1.1, 1.2, 1.3, 2, 10)))))
    assert sentences.contest(findings) == "Of 5 jobs, textures win 5 (typically 1.30×, up to 10.0×)."


def test_the_lead_speaks_of_whole_workloads_and_gives_shares_only_of_many_patterns(loaded):
    content = judged(*[(2, "win")] * 9, (0.25, "win"))
    for row in content["benchmarks"]:
        row["params"]["filter"] = "linear"
        row["contenders"] += "/filter=linear"
    for row in content["verdicts"]:
        row["contenders"] += "/filter=linear"
    whole, patterns = findings_of(loaded(workload())), findings_of(loaded(content))
    assert sentences.lead(whole, patterns) == (
        "a texture is the fastest way in 1 of 1 whole workload, by up to 2.00× (mine/forces), and a plain load in 0. "
        "Among access patterns, textures win 90% of those with a linear filter."
    )
    assert sentences.lead([], patterns[1:]).endswith("and a plain load in 1, by up to 4.00× (mine/walk).")


def test_a_load_helped_by_a_texture_is_not_plain_and_its_costs_are_named(loaded):
    (finding,) = findings = findings_of(loaded(workload()))
    assert (finding.outcome, finding.texture.params["table"], finding.plain.params["table"]) == ("win", "tex1d", "ldg")
    assert "errs by 2.0e-3 of the data's range, against 1.0e-7" in sentences.price_of_winning(findings)
    assert "as long as 5.00 passes" in sentences.setup(findings)


def test_an_upload_is_no_finding_about_reads(loaded):
    content = judged((0.5, "win"))
    for row in content["benchmarks"]:
        row["benchmark"] = "upload/copy"
    assert findings_of(loaded(content)) == []


def test_the_winner_differs_only_between_clear_verdicts_on_the_same_work(loaded):
    first = judged((2, "win"), (2, "win"), (2, "win"), (2, "win"), (2, "win"), (2, "win"))
    second = judged((3, "win"), (0.5, "win"), (1, "tie"), (0.5, "unclear"), (0.5, "win"))
    for row in second["benchmarks"][-3:]:
        row["revision"] = 2
    jobs = jobs_of([findings_of(loaded(first)), findings_of(loaded(second))])
    assert [job.case.job["job"] for job in jobs if job.differs] == ["1", "2"]
    assert sentences.agreement(jobs).startswith(
        "Of the 4 jobs that the runs share, the winner is reversed in 1, and in 1"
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
    cases = [case("ceilings/all", rate, path=path, footprint="l1") for path, rate in rates.items()]
    for path, cycles in {"tex2d": 109, "tex1dfetch": 88, "ldg": 40}.items():
        row = {"headline": "latency_cycles", "metrics": {"latency_cycles": cycles}}
        cases.append(case("latency/dependent", row=row, path=path, footprint="l1"))
    run = loaded(result(cases))
    assert sentences.bandwidth(run).endswith("best: 8,000 against 32,000 GB/s from L1.")
    assert "40 cycles with a plain load, and at least 88 with a texture or surface (tex1dfetch)" in sentences.latency(
        run
    )


def test_an_arrays_best_upload_is_set_beside_plain_memory_in_the_same_job(loaded):
    rates = {("tex2d", "f32"): 300e9, ("tex2d_pitch", "f32"): 390e9, ("ldg", "f32"): 375e9, ("ldg", "f16"): 900e9}
    cases = [case("upload/device", rate, path=path, format=name) for (path, name), rate in rates.items()]
    assert sentences.upload(loaded(result(cases))) == (
        "An array is filled at up to 1,200 GB/s from device memory (plain memory: 1,500)."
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
