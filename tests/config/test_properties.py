"""Random sweeps, from fixed seeds, against a plain model of the rules in docs/configs.md."""

import itertools
import json
import random
from decimal import Decimal

import pytest

DEFAULTS = {
    "path": "tex2d",
    "layout": "row_major",
    "tile": "auto",
    "format": "f32",
    "extent": "auto",
    "footprint": "l1",
    "block": "128",
    "angle": "0",
    "stride": "1",
    "cold": "false",
}
CONDITIONS = {
    "layout": ("path", {"global", "ldg"}),
    "tile": ("layout", {"tiled"}),
    "footprint": ("extent", {"auto"}),
    "cold": ("stride", {"2", "4"}),
}
# By parameter and canonical value, the ways to write it.
SPELLINGS = {
    "path": {"global": ["global"], "ldg": ["ldg", "__ldg"], "tex2d": ["tex2d", " tex2D"]},
    "layout": {"row_major": ["row_major", "Row Major"], "tiled": ["tiled", "TILED"]},
    "tile": {"auto": ["auto", "Auto"], "10": [10, 10.0, "1e1"]},
    "format": {"f16": ["f16", "half"], "f32x4": ["f32x4", "float4"]},
    "extent": {"auto": ["auto", "AUTO"], "8x4": ["8x4", "8 X 4", [8, 4], ["8", "4"]]},
    "footprint": {"dram": ["dram"], "1536KiB": ["1.5 MiB", 1572864]},
    "block": {"64": ["64", [64]], "8x2": ["8x2", [8, 2]]},
    "angle": {"0": [0, -0.0], "0.25": [0.25, "2.5e-1"]},
    "stride": {"2": [2, "+2", 2.0], "3": [3]},
    "cold": {"true": [True, "TRUE"], "false": [False]},
}


def size_text(count):
    return next(f"{count >> bits}{unit}" for bits, unit in [(20, "MiB"), (10, "KiB"), (0, "B")] if count % 2**bits == 0)


def random_range(rng, key):
    """Gives a range, which may end between two steps, and its values worked out in exact decimals."""
    steps = rng.randint(0, 3)
    if key == "footprint":
        start, factor = rng.choice([3, 512, 1 << 16]), rng.randint(2, 4)
        values = [start * factor**i for i in range(steps + 1)]
        return {"from": start, "to": values[-1] + rng.randint(0, 1), "times": factor}, list(map(size_text, values))
    unit = Decimal(rng.choice(["0.1", "0.01", "1"]) if key == "angle" else 1)
    start, step = rng.randint(-5, 5) * unit, rng.choice([-7, -2, 2, 3]) * unit
    values = [start + i * step for i in range(steps + 1)]
    end = values[-1] + rng.randint(0, 1) * unit.copy_sign(step)
    return {"from": float(start), "to": float(end), "step": float(step)}, [f"{float(v) + 0:g}" for v in values]


def random_axis(rng, key):
    """Gives a sweep, and its values as written, with repeats."""
    items, values = [], []
    for _ in range(rng.randint(1, 3)):
        if key in {"angle", "stride", "footprint"} and rng.random() < 0.5:
            item, more = random_range(rng, key)
        else:
            more = [rng.choice(list(SPELLINGS[key]))]
            item = rng.choice(SPELLINGS[key][more[0]])
        items.append(item)
        values += more
    return items, values


def random_params(rng, most):
    return {key: random_axis(rng, key) for key in rng.sample(list(DEFAULTS), rng.randint(0, most))}


def model_cases(axes):
    """With repeats. An ignored parameter counts once, at its first value."""
    for picks in itertools.product(*(enumerate(values) for values in axes.values())):
        case = {}
        for key, (index, value) in zip(axes, picks, strict=True):
            if key not in CONDITIONS or case.get(CONDITIONS[key][0]) in CONDITIONS[key][1]:
                case[key] = value
            elif index > 0:
                break
        else:
            yield "kinds/every/" + "/".join(f"{key}={case[key]}" for key in sorted(case))


def random_config(seed, entry_count):
    """Gives a config, its --set options, and its cases with repeats."""
    rng = random.Random(seed)
    defaults, overrides = random_params(rng, 2), random_params(rng, 1)
    overrides = {key: axis for key, axis in overrides.items() if key not in {"block", "format"}}  # kinds/Other has them
    entries = [random_params(rng, 4) for _ in range(entry_count)]
    cases = []
    for params in entries:
        given = defaults | params | overrides
        cases += model_cases({key: given[key][1] if key in given else [value] for key, value in DEFAULTS.items()})

    def written(params):
        return {key: items for key, (items, _) in params.items()}

    benchmarks = [{"name": "kinds/every", "params": written(params)} for params in entries]
    options = [f"--set={key}={json.dumps(items)}" for key, items in written(overrides).items()]
    return {"defaults": written(defaults), "benchmarks": benchmarks}, options, cases


@pytest.mark.parametrize("seed", range(16))
def test_the_cases_are_the_models_in_its_order(kinds, seed):
    config, options, cases = random_config(seed, 12)
    assert kinds.cases(config, *options) == list(dict.fromkeys(cases))


@pytest.mark.parametrize("seed", range(100, 104))
def test_the_recorded_config_gives_the_same_cases_and_itself(kinds, seed):
    config, _, _ = random_config(seed, 3)
    recorded = kinds.result(config)["context"]["texbench"]["config"]
    assert kinds.cases(recorded) == kinds.cases(config)
    assert kinds.result(recorded)["context"]["texbench"]["config"] == recorded


@pytest.mark.parametrize("seed", range(200, 208))
def test_the_limit_counts_exactly(kinds, seed):
    """Entries of another benchmark fill the config to a million, so the one case after them is the one too many."""
    config, options, cases = random_config(seed, 12)
    room = 10**6 - len(cases)
    for rows, columns in [(room // 1000, 1000), (room % 1000, 1), (1, 1)]:
        params = {"n": [1] * columns, "N": [1] * rows, "block": 1, "format": "f32"}
        config["benchmarks"].append({"name": "kinds/Other", "params": params})
    assert "benchmarks[14]: this takes the config over the limit" in kinds.refusal(config, *options)
