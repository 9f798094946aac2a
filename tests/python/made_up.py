"""Small result files with invented figures."""

import json
from xml.etree import ElementTree

from texbench import load
from texbench.draw import render
from texbench.plan import plan_plots


def case(benchmark="mine/walk", rate=100e9, row=None, **params):
    params = {"path": "tex2d", **params}
    job = {key: value for key, value in params.items() if key not in ("path", "layout", "block")}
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


def result(cases, kind="gpu", run=None, **top):
    device = {"kind": kind, "name": "Made-up chip", "l1_bytes": 128 << 10, "l2_bytes": 4 << 20}
    context = {"texbench": {"schema": 1, "complete": True, "device": device, **(run or {})}}
    return {"context": context, "benchmarks": cases, "skipped": [], "failed": [], "verdicts": [], **top}


def save(folder, content, name="result.json"):
    file = folder / name
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(content))
    return file


def plots_of(folder, cases, **rest):
    return plan_plots(load(save(folder, result(cases, **rest))))


def texts_of(plot):
    """Every line of text in the plot's SVG."""
    svg = ElementTree.fromstring(render(plot, ["svg"])["svg"])
    return [text.text for text in svg.findall(".//{*}text")]


def one_of_each_kind():
    sizes = {"footprints_bytes": [8192, 65536, 1 << 20, 1 << 24], "latencies_cycles": [30, 30, 200, 500]}
    return [
        *(case(angle=angle) for angle in (0, 45, 90)),
        *(case("mine/axes", axis=axis) for axis in "xyz"),
        *(case("mine/visit", order=order) for order in ("rows", "columns", "tiles")),
        case("latency/cache_sizes", row={"metrics": {**sizes, "l1_bytes": 65536, "l2_bytes": 1 << 20}}),
        case("latency/neighbours", row={"metrics": {"arrival": [2, 2, 1, 1, 0, 0], "map_width": 3}}),
    ]
