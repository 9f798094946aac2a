"""A config keeps its cases when one of its benchmarks gains a parameter that another already had."""

import json

import pytest

from harness import texbench

GAINED = [
    ("workloads/warp", "workloads/backproject", "split", "true"),
    ("workloads/particles", "workloads/backproject", "split", "true"),
    ("workloads/warp", "formats/address", "address", "border"),
    ("accuracy/image", "formats/address", "address", "border"),
]


def names(folder, benchmarks, *options, **rest):
    (folder / "c.json").write_text(json.dumps({"benchmarks": benchmarks, **rest}))
    done = texbench("run", folder / "c.json", "--dry-run", *options)
    assert done.returncode == 0, done.stderr
    return done.stdout.split(), done.stderr


@pytest.mark.parametrize(("gainer", "owner", "key", "value"), GAINED)
def test_what_entries_share_passes_over_the_gained_parameter_with_a_warning(tmp_path, gainer, owner, key, value):
    both = [{"name": gainer}, {"name": owner}]
    expected, _ = names(tmp_path, [both[0], both[1] | {"params": {key: value}}])
    by_default = names(tmp_path, both, defaults={key: value})
    for found, warnings in (by_default, names(tmp_path, both, f"--set={key}={value}")):
        assert found == expected
        assert f"{key}: goes to other benchmarks, but not to {gainer}" in warnings


@pytest.mark.parametrize(("gainer", "owner", "key", "value"), GAINED)
def test_it_is_taken_from_the_entry_or_where_no_other_benchmark_has_it(tmp_path, gainer, owner, key, value):
    alone = names(tmp_path, [{"name": gainer}], defaults={key: value})
    own = names(tmp_path, [{"name": gainer, "params": {key: value}}, {"name": owner}], defaults={key: value})
    for found, warnings in (alone, own):
        assert f"/{key}={value}" in found[0]
        assert "warning" not in warnings
