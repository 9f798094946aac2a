"""Small result files with invented figures."""

import json
from xml.etree import ElementTree

from texbench import load
from texbench.draw import render
from texbench.plan import plan_plots

HOSTILE = '"\'></script></style><!--<u style="x" x="0.1234">$\\frac{$ $(echo) `id` &amp;' + "W" * 90


def case(benchmark="mine/walk", rate=100e9, row=None, **params):
    params = {"path": "tex2d", **params}
    job = {key: value for key, value in params.items() if key not in ("path", "layout", "block", "table")}
    if job.get("filter") == "linear_software":
        job["filter"] = "linear"

    def name(values):
        return "/".join([benchmark, *(f"{key}={value}" for key, value in sorted(values.items()))])

    return {
        "name": name(params),
        "benchmark": benchmark,
        "contenders": name(job),
        "params": params,
        "real_time": 1000.0,
        "times_ns": [100.0, 800.0, 1000.0, 1250.0, 9000.0],
        "lookups_per_second": rate,
        "bytes_per_second": 4 * rate,
        **(row or {}),
    }


def result(cases, kind="gpu", run=None, name="Made-up chip", about=None, **top):
    device = {"kind": kind, "name": name, "l1_bytes": 128 << 10, "l2_bytes": 4 << 20}
    context = {"texbench": {"schema": 1, "complete": True, "device": device, "benchmarks": about or {}, **(run or {})}}
    return {"context": context, "benchmarks": cases, "skipped": [], "failed": [], "verdicts": [], **top}


def judged(*jobs, **rest):
    """A result from (ratio to the plain load, verdict) pairs."""
    cases, verdicts = [], []
    for index, (ratio, verdict) in enumerate(jobs):
        texture = case(job=index, rate=ratio * 1e9, row={"ratio_to_plain": ratio})
        plain = case(job=index, path="ldg", rate=1e9, row={"ratio_to_plain": 1})
        slower = case(job=index, path="tex2d_pitch", rate=1e8, row={"ratio_to_plain": 0.1})
        cases += [slower, plain, texture]
        against_plain = {"verdict": verdict, "leaders": [(texture if ratio > 1 else plain)["name"]]}
        verdicts.append({"contenders": plain["contenders"], "verdict": "tie", "against_plain": against_plain})
    return result(cases, verdicts=verdicts, **rest)


def workload(benchmark="mine/forces", how="a filtered table", about=None, **job):
    """One whole job, which plain loads with a texture for their table win."""

    def contender(billions, error, setup_ns, plain, **params):
        metrics = {"max_error": error, "rms_error": error / 3, "setup_ns": setup_ns, "extra_bytes": 4096}
        row = {"plain": plain, "metrics": metrics, "ratio_to_plain": billions / 100, "real_time": 1e5 / billions}
        return case(benchmark, billions * 1e9, row, **params, **job)

    winner = {**contender(200, 2e-3, 5000, False, path="ldg", table="tex1d"), "resolved": {"how": how}}
    cases = [contender(50, 0, 9000, False, table="ldg"), contender(100, 1e-7, 0, True, path="ldg", table="ldg"), winner]
    verdict = {"contenders": winner["contenders"], "against_plain": {"verdict": "win", "leaders": [winner["name"]]}}
    return result(cases, verdicts=[verdict], about=about and {benchmark: about})


def hostile():
    """With markup, mathematics and shell syntax wherever a file has text."""
    words = {"title": HOSTILE, "unit": HOSTILE, "help": HOSTILE}
    about = {
        "title": HOSTILE,
        "description": HOSTILE,
        "params": [{"name": name, **words} for name in (HOSTILE, "mode")],
        "metrics": [{"name": "rms_error", "column": True, **words}, {"name": HOSTILE, **words}],
    }
    content = workload(f"{HOSTILE}/{HOSTILE}", HOSTILE, {**about, "whole_job": True}, **{HOSTILE: HOSTILE})
    row = {"warnings": [HOSTILE], "headline": HOSTILE, "metrics": {HOSTILE: 1}}
    content["benchmarks"] += [case(path=HOSTILE, row=row, mode=HOSTILE + end) for end in "abc"]
    content["failed"] = content["skipped"] = [{"name": HOSTILE, "reason": HOSTILE}]
    run = content["context"]["texbench"]
    run.update(warnings=[HOSTILE], commit=HOSTILE, plugins={"mine": {"description": HOSTILE}})
    run["benchmarks"]["mine/walk"] = about
    run["device"].update(name=HOSTILE, driver=HOSTILE)
    return content


def save(folder, content, name="result.json"):
    file = folder / name
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(content))
    return file


def plots_of(folder, cases, **rest):
    return plan_plots(load(save(folder, result(cases, **rest))))


def texts_of(plot, svg=None):
    """Every line of text in the plot's SVG."""
    root = ElementTree.fromstring(svg or render(plot, ["svg"])["svg"])
    return [text.text for text in root.findall(".//{*}text")]


def one_of_each_kind():
    sizes = {"footprints_bytes": [8192, 65536, 1 << 20, 1 << 24], "latencies_cycles": [30, 30, 200, 500]}
    return [
        *(case(angle=angle) for angle in (0, 45, 90)),
        *(case("mine/axes", axis=axis) for axis in "xyz"),
        *(case("mine/visit", order=order) for order in "abcdefg"),
        case("mine/cache_sizes", row={"metrics": {**sizes, "l1_bytes": 65536, "l2_bytes": 1 << 20}}),
        case("mine/neighbours", row={"metrics": {"arrival": [2, 2, 1, 1, 0, 0], "map_width": 3}}),
    ]
