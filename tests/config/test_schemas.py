"""The JSON Schemas against the parser and against real results."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

ROOT = Path(__file__).resolve().parents[2]
CONFIG_SCHEMA = ROOT / "configs" / "config.schema.json"
RESULT_SCHEMA = ROOT / "configs" / "result.schema.json"


def validator(text):
    schema = json.loads(text)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def every(**params):
    return {"benchmarks": [{"name": "kinds/every", "params": params}]}


def steps(start, end, **by):
    return {"from": start, "to": end, **by}


# By parameter, values in their clean spelling: some good and some bad for each.
VALUES = {
    "path": ["ldg", ["ldg", "tex2d"], "tex3d", [], [["ldg"]], 1, None, steps(1, 2, step=1)],
    "tile": ["auto", 4, 4.0, ["auto", 4, steps(1, 8, times=2)], 0, 1.5, True, "big", steps("auto", 4, step=1)],
    "extent": ["auto", "8x4", [8, 4], ["8x4", [2, 2], "auto"], "8", 8, [8], [8, 4, 2], [0, 4], "0x4", "8x", [[8, -4]]],
    "footprint": [
        *["l2", 4096, "1.5GiB", ["l1", steps("1MiB", "2MiB", step="512KiB")], steps(1, 9, times=3)],
        *[0, -1, 2**41, "64MB", "-4KiB", "l3", steps(2, 1, step=-1), steps(1, 9, times=1.5)],
    ],
    "block": [64, "64", [8, 8], ["64", "8x8x2"], [64, "auto"], steps(32, 64, step=32), 2048, [1, 1, 1, 1], "1x1x1x1"],
    "angle": [
        *[-0.5, [0, 360], steps(90, 0, step=-45), steps(1, 0.25, times=0.5), 361, "steep", {}, steps(0, 1)],
        *[steps(0, 1, step=0), steps(1, 2, times=1), steps(1, 2, times=-2), steps(1, 2, step=1, times=2)],
        *[steps(0, 400, step=100), steps(0, 1, by=1), {"to": 1, "step": 1, "times": 2}, steps(0, [1], step=1)],
    ],
    "cold": [True, [True, False], 1, "yes"],
}
STRUCTURES = [
    {"$schema": "s", "description": "d", "benchmarks": [{"name": "kinds/Other", "description": "d"}]},
    {"defaults": {"angle": [1, 2]}} | every(),
    {"benchmarks": [{"name": "kinds/Other", "params": {"Space": "sRGB", "block": [8, 16], "file": "demo"}}]},
    [],
    {},
    {"benchmarks": []},
    {"benchmarks": [{}]},
    {"benchmarks": ["kinds/every"]},
    {"benchmarks": [{"name": "kinds/none"}]},
    {"benchmarks": [{"name": "kinds/every", "params": []}]},
    {"benchmarks": [{"name": "kinds/every", "repeat": 2}]},
    {"benchmarks": [{"name": "kinds/Other", "params": {"file": ""}}]},
    every(filter="point"),
    {"description": 1} | every(),
    {"context": {}} | every(),
    {"defaults": []} | every(),
    {"defaults": {"colour": 1}} | every(),
    {"defaults": {"angle": "steep"}} | every(),
]


@pytest.mark.parametrize("key", [*VALUES, "structure"])
def test_the_schema_and_the_parser_agree(kinds, key):
    schema = validator(kinds.call("list", "--schema").stdout)
    statuses = set()
    for config in [every(**{key: value}) for value in VALUES[key]] if key in VALUES else STRUCTURES:
        done = kinds.dry_run(config)
        assert done.returncode == (0 if schema.is_valid(config) else 2), (config, done.stderr)
        statuses.add(done.returncode)
    assert statuses == {0, 2}


def test_the_shipped_schema_is_current(shipped):
    is_current = shipped.call("list", "--schema").stdout == CONFIG_SCHEMA.read_text()
    assert is_current, "Run: scripts/texbench list --schema > configs/config.schema.json"


def test_the_shipped_configs_are_clean():
    schema = validator(CONFIG_SCHEMA.read_text())
    files = [file for file in (ROOT / "configs").glob("*.json") if not file.name.endswith(".schema.json")]
    assert files
    for file in files:
        schema.validate(json.loads(file.read_text()))


def test_every_default_and_word_that_the_schema_offers_is_taken(shipped):
    schema = json.loads(shipped.call("list", "--schema").stdout)
    entries = []
    for rule in schema["properties"]["benchmarks"]["items"]["allOf"]:
        name = rule["if"]["properties"]["name"]["const"]
        for key, param in rule["then"]["properties"]["params"]["properties"].items():
            item = schema["definitions"][param["allOf"][0]["$ref"].rpartition("/")[2] + ".item"]
            words = [word for choice in item.get("anyOf", [item]) for word in choice.get("enum", [])]
            entries.append({"name": name, "params": {key: [param["default"], *words]}})
    assert len(shipped.cases({"benchmarks": entries})) > len(entries)


def shape(value):
    """Equal for values with the same keys and types. Items of a list count once for each shape."""
    if isinstance(value, dict):
        return frozenset((key, shape(item)) for key, item in value.items())
    return frozenset(map(shape, value)) if isinstance(value, list) else type(value)


@pytest.mark.parametrize("file", sorted((ROOT / "results").glob("*.json")), ids=lambda file: file.name)
def test_a_shipped_result_is_valid(file):
    result = json.loads(file.read_text())
    # The validator takes a millisecond a row, so one row stands for all of its shape.
    for key, rows in result.items():
        if isinstance(rows, list):
            result[key] = list({shape(row): row for row in rows}.values())
    validator(RESULT_SCHEMA.read_text()).validate(result)


def test_a_fresh_result_is_valid_and_a_damaged_one_is_not(shipped):
    schema = validator(RESULT_SCHEMA.read_text())
    params = {"path": ["ldg", "tex2d", "tex2d_gather"], "filter": "linear", "extent": "16x16", "block": "8x8"}
    result = shipped.result({"benchmarks": [{"name": "tex2d_locality/rotate", "params": params}]})
    assert (len(result["benchmarks"]), len(result["skipped"])) == (2, 1)
    schema.validate(result)
    row = result["benchmarks"][0]
    assert schema.is_valid(result | {"later": 1, "benchmarks": [row | {"later": 1}]})
    for damage in [{"times_ns": []}, {"real_time": "1"}, {"time_unit": "ms"}, {"params": []}]:
        assert not schema.is_valid(result | {"benchmarks": [row | damage]})
    assert not schema.is_valid(result | {"failed": [row]})
    assert not schema.is_valid(every())
