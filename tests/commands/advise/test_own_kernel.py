"""All of `texbench advise KERNEL.cu` that needs no GPU: the listing, the launch file and compiling."""

import copy
import json
import re

import numpy as np
import pytest

from kernel_files import EXAMPLES, every_read, example, saved, texture

SOURCE = """
struct View { float scale; int2 size; };
__constant__ float weights[3];
extern "C" __global__ void shift(cudaTextureObject_t image, float* out, const float* gains, View view, int count) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < count) out[x] = weights[1] * gains[x] * tex2D<float>(image, x * view.scale, view.size.y);
}
"""
LAUNCH = {
    "kernel": "shift",
    "threads": 100,
    "block": 32,
    "arguments": [
        texture("f32", "6x4", filter="linear"),
        {"output": "f32", "extent": 100},
        {"input": "f32", "extent": 100},
        [{"f32": 0.5}, {"s32x2": [6, 4]}],
        100,
    ],
    "constants": {"weights": [1, 2, 1]},
}
# It compiles in a fraction of nvcc's time.
NVRTC = {"TEXBENCH_NVCC": "none"}
ONE_WAY = ["--set", "image=ldg", "--dry-run"]


def changed(key, value):
    launch = copy.deepcopy(LAUNCH)
    (launch["arguments"] if isinstance(key, int) else launch)[key] = value
    return launch


def contenders(done):
    found = json.loads(done.stdout)
    assert found["failed"] == []
    return [one["name"] for one in found["contenders"]]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_examples_contenders_compile(texbench, name):
    names = contenders(texbench("advise", *example(name), "--dry-run", "--json", env=NVRTC))
    assert any("=as_written" in name for name in names)
    assert any("=ldg" in name for name in names)


def test_a_file_with_host_code_and_every_kind_of_read_compiles(texbench, work):
    words = every_read(work)
    done = texbench("advise", words[0], *words[3:], "--set", "kernel=outer::mix<float, 100>")
    launch = json.loads(done.stdout)
    assert (len(launch["arguments"]), launch["kernel"]) == (15, "outer::mix<float, 100>")
    assert "needs nvcc" in texbench.refuses("advise", *words, "--dry-run", env=NVRTC)


def test_the_printed_launch_file_follows_the_signature_and_must_be_filled_in(texbench, work):
    file, _, launch = saved(work, SOURCE, {})
    done = texbench("advise", file, env=NVRTC)
    assert "shift(cudaTextureObject_t image, float* out," in done.stderr
    printed = json.loads(done.stdout)
    assert [next(iter(one)) for one in printed["arguments"][:3]] == ["texture", "output", "input"]
    assert "the members of View view, 16 bytes" in printed["arguments"][3][0]
    assert list(printed["constants"]) == ["weights"]
    launch.write_text(done.stdout)
    assert "still to be filled in" in texbench.refuses("advise", file, "--launch", launch, env=NVRTC)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("kernel", "shove", "It has shift"),
        ("kernel", "shift; int x", "is no name"),
        ("grid", 4, 'either "threads"'),
        ("block", "64x32", "at most 1024 threads"),
        ("arguments", LAUNCH["arguments"][:4], "takes 5 arguments, and the list has 4"),
        ("constants", {"weights": [1, 2, 3, 4]}, "has 12 bytes, and this gives 16"),
        ("thraeds", 4, "threads"),
        (0, 7, "a texture"),
        (0, texture("f32", "6x4", data="missing.npy"), "missing.npy"),
        (0, texture("f32", "4x6", data="image.npy"), "an extent starts with x"),
        (0, texture("unorm8x3", "6x4"), "use unorm8x4"),
        (1, {"output": "u8", "extent": 100}, "is not what float"),
        (2, {"output": "f32", "extent": 100}, "cannot be written"),
        (3, [0.5, 6, 4], "a number needs its type"),
        (4, {"input": "s32", "extent": 1}, "is no pointer"),
        (4, 2.5, "argument 5 (int count)"),
    ],
)
def test_a_wrong_launch_file_gets_its_cause_and_writes_nothing(texbench, work, key, value, message):
    np.save(work / "image.npy", np.zeros((4, 6), np.float32))
    words = saved(work, SOURCE, changed(key, value))
    assert message in texbench.refuses("advise", *words, "--dry-run", "--emit", "out", env=NVRTC)
    assert not (work / "out").exists()


@pytest.mark.parametrize("env", [NVRTC, {}], ids=["NVRTC", "nvcc"])
def test_a_compile_error_names_the_users_line(texbench, work, env):
    words = saved(work, SOURCE.replace("gains[x]", "losses[x]"), LAUNCH)
    assert re.search(r'mine\.cu\(6\).*"losses"', texbench.refuses("advise", *words, "--dry-run", env=env))


def test_no_output_replaces_a_file_of_the_question(texbench, work):
    words = saved(work, SOURCE, LAUNCH)
    for file in (words[0], words[2]):
        before = file.read_bytes()
        texbench.refuses("advise", *words, "--dry-run", "-o", file, "--force", env=NVRTC)
        assert file.read_bytes() == before


def test_files_as_people_save_them_give_the_same_program(texbench, work):
    image = np.arange(24, dtype=np.float32).reshape(4, 6)
    launch = changed(0, texture("f32", "6x4", filter="linear", data="image.npy"))

    def emitted(folder):
        texbench("advise", *words, *ONE_WAY, "--emit", folder, "--pick", "image=ldg", env=NVRTC)
        return {file.name: file.read_bytes() for file in (work / folder).iterdir() if file.is_file()}

    words = saved(work, SOURCE, launch)
    np.save(work / "image.npy", image)
    clean = emitted("clean")
    assert image.tobytes() in clean.values()
    words[0].write_text(SOURCE, encoding="utf-8-sig", newline="\r\n")
    words[2].write_text("// mine\n" + json.dumps(launch).replace("6x4", "6 x 4")[:-1] + ",}", encoding="utf-16")
    np.save(work / "image.npy", np.asfortranarray(image.astype(">f8")))
    assert emitted("saved") == clean
