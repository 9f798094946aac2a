"""What plugins declare, and that nothing else knows them by name."""

import ast
import json
import re
from pathlib import Path

import pytest

from harness import sdk_plugins, texbench

ROOT = Path(__file__).parents[2]
TRAITS = ("whole_job", "times_host", "takes_files", "times_setup", "peak_rate")
# Comments, raw strings (which hold help texts) and characters are matched only to be passed over.
CPP_TOKEN = re.compile(r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|'(?:\\.|[^\\'])'|"((?:\\.|[^\\"\n])*)\"""", re.DOTALL)
# Here a plugin's name is an ordinary word.
PLAIN_WORDS = {("show.cpp", "upload")}


def listing(*options):
    done = texbench("list", "--json", *options)
    assert done.returncode == 0, done.stderr
    return {benchmark["name"]: benchmark for benchmark in json.loads(done.stdout)["benchmarks"]}


@pytest.fixture(scope="module")
def shipped():
    """Those of the reference run: a checkout may also hold its owner's plugins."""
    names = json.loads((ROOT / "results/h100.json").read_text())["context"]["texbench"]["plugins"]
    return {name: benchmark for name, benchmark in listing().items() if benchmark["plugin"] in names}


def traits(benchmark):
    return [trait for trait in TRAITS if benchmark[trait]]


def test_a_third_partys_declarations_are_listed():
    talkative = listing("--plugin-dir", sdk_plugins())["declaring/talkative"]
    source, reach = talkative["params"]
    assert (talkative["title"], traits(talkative)) == ("Blurring <b>$x$</b>", ["whole_job"])
    assert (source["plain_values"], reach["title"], reach["unit"]) == (["registers"], "reach of the blur", "texels")
    words = {"name": "spill", "title": "spilt", "unit": "words", "help": "What left the registers"}
    assert talkative["metrics"] == [{**words, "column": True, "only_if": {"source": ["registers"]}}]
    text = " ".join(texbench("list", "declaring/talkative", "--plugin-dir", sdk_plugins()).stdout.split())
    assert "Title: Blurring <b>$x$</b>. It times a whole job." in text
    assert "Unit: texels." in text


def test_an_older_plugin_declares_nothing_even_by_the_names_of_its_members():
    benchmarks = listing("--plugin-dir", sdk_plugins())
    for name in ("declaring/namesake", "frozen/reads", "frozen/work"):
        assert (benchmarks[name]["title"], traits(benchmarks[name]), benchmarks[name]["metrics"]) == ("", [], [])
    assert benchmarks["declaring/namesake"]["params"][0]["plain_values"] == ["ldg"]


def test_the_shipped_benchmarks_say_what_they_time(shipped):
    by_plugin = {
        "ceilings": ["peak_rate"],
        "workloads": ["whole_job"],
        "formats/slanted": ["whole_job"],
        "trace": ["takes_files"],
        "upload": ["times_setup"],
    }
    for name, benchmark in shipped.items():
        on_host = ["times_host"] * (name in ("upload/allocate", "upload/object", "upload/host"))
        assert traits(benchmark) == on_host + by_plugin.get(name, by_plugin.get(benchmark["plugin"], [])), name
    titles = [benchmark["title"] for benchmark in shipped.values()]
    assert all(titles)
    assert len(set(titles)) == len(titles)


def test_the_declared_plain_loads_are_those_of_the_released_result(shipped):
    for row in json.loads((ROOT / "tests/fixtures/v1/full.json").read_text())["benchmarks"]:
        params = [one for one in shipped[row["benchmark"]]["params"] if one["name"] in row["params"]]
        said = [row["params"][one["name"]] in one["plain_values"] for one in params if "plain_values" in one]
        assert (bool(said) and all(said)) == row["plain"], row["name"]


def strings_of(file):
    if file.suffix != ".py":
        return [match[2] for match in CPP_TOKEN.finditer(file.read_text()) if match[2]]
    nodes = list(ast.walk(ast.parse(file.read_text())))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    return [node.value for node in constants if isinstance(node.value, str)]


@pytest.mark.parametrize("folder", ["core", "scripts"])
def test_no_string_in_the_code_names_a_plugin_or_a_benchmark(shipped, folder):
    plugins = {benchmark["plugin"] for benchmark in shipped.values()}
    paths = {word for one in shipped.values() for param in one["params"] for word in param["words"]}
    whole_name = "|".join(plugins - paths)
    prefix = "|".join(plugins)
    titles = "|".join(re.escape(benchmark["title"]) for benchmark in shipped.values())
    naming = re.compile(rf"^({whole_name})$|(?<![\w/])({prefix})/(?!\w+\.[ch])|^({titles})$")
    files = [
        file for file in (ROOT / folder).rglob("*") if file.suffix in (".py", ".js", ".cpp", ".hpp", ".cu", ".cuh")
    ]
    assert len(files) > 20
    found = {(file.name, text) for file in files for text in strings_of(file) if naming.search(text)}
    assert sorted(found - PLAIN_WORDS) == []
