"""What the tests of plugins, on the CPU and on a GPU, share."""

import functools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

NO_DEVICE = 3


def program():
    if "TEXBENCH" not in os.environ:
        pytest.fail("Set TEXBENCH to the built program, or run scripts/test.")
    return Path(os.environ["TEXBENCH"]).resolve()


def sdk_plugins():
    """The folder of the plugins built in tests/sdk."""
    return Path(os.environ["TEXBENCH_TEST_PLUGINS"]).with_name("sdk")


def texbench(*arguments):
    return subprocess.run([program(), *map(str, arguments)], capture_output=True, text=True, timeout=1200, check=False)


@functools.cache
def has_gpu():
    """By the driver's word, not the program's. Another process asks, since a run would notice this one on the GPU."""
    ask = "import ctypes\ntry: print(ctypes.CDLL('libcuda.so.1').cuInit(0))\nexcept OSError: print('no driver')"
    answer = subprocess.run([sys.executable, "-c", ask], capture_output=True, text=True, check=True).stdout.strip()
    stub_library, no_device = "34", "100"
    return answer not in ("no driver", stub_library, no_device)


def skip_without_gpu(status, stderr):
    """For a command that asked for a GPU. Status 3 has other causes, such as a crash, and those fail the test."""
    if status == NO_DEVICE:
        assert "no usable" in stderr or "no NVIDIA driver" in stderr, stderr
        assert not has_gpu(), stderr
        pytest.skip("this machine has no GPU")


def ask_advice(*arguments):
    if not has_gpu():
        pytest.skip("this machine has no GPU")
    return texbench("advise", *arguments, "--json")


def advise(*arguments):
    done = ask_advice(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def run(folder, device, config, *options):
    """Gives the result of a shipped config, or of a list of a config's entries. Skips for want of a GPU."""
    if not isinstance(config, str):
        (folder / "config.json").write_text(json.dumps({"benchmarks": config}))
        config = folder / "config.json"
    output = folder / "result.json"
    output.unlink(missing_ok=True)
    plugins = os.environ["TEXBENCH_TEST_PLUGINS"]
    done = texbench("run", config, "--device", device, "--plugin-dir", plugins, "-o", output, *options)
    if device != "cpu":
        skip_without_gpu(done.returncode, done.stderr)
    assert output.exists(), done.stderr
    result = json.loads(output.read_text())
    assert done.returncode == (1 if result["failed"] else 0)
    return result


def entry(name, **params):
    return {"name": name, "params": params}


def cases_of_nvcc_plugin(name):
    """Of one build of tests/sdk/nvcc_plugin.cu."""
    if name == "released_binary" and not (sdk_plugins() / f"lib{name}.so").exists():
        pytest.skip("the release's SDK comes from Git's history, which the sources of this build lack")
    return [
        entry(f"{name}/pattern", extent="90x70", path=["ldg", "tex2d"], filter=["point", "linear"]),
        entry(f"{name}/work"),
    ]


def cached_kernels(cache):
    """The symbol of each entry, by its file. An entry is 32 digits of checksum, the symbol, a newline and the code."""
    return {
        file: file.read_bytes()[32:].partition(b"\n")[0].decode() for file in sorted(Path(cache).glob("nvrtc-*/sm_*/*"))
    }


def assert_all_verified(result):
    """Nothing failed, something was measured, and each row was checked as strictly as was asked."""
    context = result["context"]["texbench"]
    assert context["complete"]
    assert result["failed"] == []
    assert result["benchmarks"]
    if context["verify"] == "bounded":
        modes = {"bounded"}
    else:
        # On a GPU, the sampler is not exact in every mode.
        modes = {"exact"} if context["device"]["kind"] == "cpu" else {"exact", "bounded"}
    for row in result["benchmarks"]:
        is_pattern = "touched_bytes" in row.get("metrics", {})
        assert row["verification"] in (modes if is_pattern else {"plugin"}), row["name"]


def only(result, prefix, **params):
    """The part of a result that has those benchmarks and parameters, so that one run can serve many tests."""

    def is_wanted(row):
        return row["benchmark"].startswith(prefix) and params.items() <= row["params"].items()

    return result | {kind: list(filter(is_wanted, result[kind])) for kind in ("benchmarks", "skipped", "failed")}


MISREADINGS = ["one_texel_off", "swapped_axes", "dropped_read", "dropped_channel", "swapped_channels", "last_thread"]
LIES = {
    "half_footprint": "contradicts its footprint",
    "fixed_size": "contradicts its footprint",
    "repeated_read": "the same one twice",
    "fixed_read": "wherever the site is",
    "out_of_range": "out of range",
}


class CatchesFaults:
    """Each of these must hold on either device and in either mode of verification."""

    device = None

    @pytest.fixture(scope="class", params=["exact", "bounded"])
    @classmethod
    def mode(cls, request):
        return request.param

    @pytest.fixture(scope="class")
    @classmethod
    def result(cls, mode, tmp_path_factory):
        own = {"honest": {}, "hoisted": {}, "misread": {"fault": MISREADINGS}, "mislabelled": {"lie": list(LIES)}}
        cases = [
            entry(f"faults/{name}", path=["ldg", "tex2d"], filter=["point", "linear"], format="f32x2", **params)
            for name, params in own.items()
        ]
        folder = tmp_path_factory.mktemp("faults")
        return run(folder, cls.device, cases, "--verify", "auto" if mode == "exact" else "bounded")

    @staticmethod
    def assert_all_failed(result, *reasons):
        assert result["benchmarks"] == []
        assert len(result["failed"]) == 4
        for failure in result["failed"]:
            assert any(reason in failure["reason"] for reason in reasons), failure

    def test_an_honest_kernel_passes(self, result, mode):
        honest = only(result, "faults/honest")
        assert_all_verified(honest)
        assert len(honest["benchmarks"]) == 4
        # Whether a texture can be checked exactly depends on the GPU.
        assert {row["verification"] for row in only(result, "faults/honest", path="ldg")["benchmarks"]} == {mode}

    @pytest.mark.parametrize("fault", MISREADINGS)
    def test_a_wrong_read_is_caught(self, result, fault):
        self.assert_all_failed(only(result, "faults/misread", fault=fault), "wrong checksum", "wrong value")

    @pytest.mark.skipif(
        bool(os.environ.get("TEXBENCH_SANITIZED")), reason="a GPU's hoist shows in its rate, which a sanitizer slows"
    )
    def test_a_hoisted_read_is_caught(self, result):
        self.assert_all_failed(only(result, "faults/hoisted"), "hoisted")

    @pytest.mark.parametrize("lie", LIES)
    def test_a_broken_promise_is_caught(self, result, lie):
        self.assert_all_failed(only(result, "faults/mislabelled", lie=lie), LIES[lie])
