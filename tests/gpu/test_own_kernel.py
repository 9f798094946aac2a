"""`texbench advise KERNEL.cu` from end to end."""

import json
import os

import pytest

import emitted
from harness import has_gpu, texbench
from kernel_files import EXAMPLES, every_read, example, saved, texture

pytestmark = pytest.mark.skipif(
    bool(os.environ.get("TEXBENCH_SANITIZED")), reason="some of these kernels err on purpose"
)

SMALL = """__global__ void k(cudaTextureObject_t t, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x; %s }"""


def ask(*arguments):
    if not has_gpu():
        pytest.skip("this machine has no GPU")
    return texbench("advise", *arguments, "--json")


def advise(*arguments):
    done = ask(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def small(folder, body, before="", **more):
    arguments = [texture("f32", "64x64", filter="linear"), {"output": "f32", "extent": 4096}, 4096]
    return saved(
        folder, before + SMALL % body, {"kernel": "k", "threads": 4096, "block": 128, "arguments": arguments} | more
    )


def winner_of(advice):
    return next(one for one in advice["contenders"] if one["name"] == advice["winner"])


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_gets_advice_and_a_program_that_does_as_advertised(tmp_path, name):
    advice = advise(*example(name), "--emit", tmp_path / "out", "-o", tmp_path / "result.json")
    assert {one["plain"] for one in advice["contenders"]} == {False, True}
    assert all(one["reads"] > 0 and one["touched_bytes"] > 0 for one in advice["textures"])
    assert "restructured around shared tiles" in advice["advice"]
    assert (tmp_path / f"out/source/{name}.cu").read_text() == example(name)[0].read_text()
    emitted.build(tmp_path / "out")
    assert emitted.last_line(tmp_path / "out")["max_error"] == pytest.approx(winner_of(advice)["max_error"], rel=0.01)
    assert texbench("compare", tmp_path / "result.json", tmp_path / "result.json").returncode == 0


def test_reads_are_counted_and_centres_are_not_blended(monkeypatch):
    monkeypatch.setenv("TEXBENCH_NVCC", "none")
    advice = advise(*example("stencil"), "--set", "image=ldg,ldg_f16", "--max-error", "1e-5")
    (image,) = advice["textures"]
    assert (image["reads"], image["touched_bytes"], image["at_centres"]) == (9 * 3840 * 2160, 4 * 3840 * 2160, True)
    assert image["out_of_range_share"] == pytest.approx(20 / (9 * 3840))
    by_way = {one["params"]["image"]: one for one in advice["contenders"]}
    assert by_way["ldg"]["assumes"] == ["that every read falls on a texel's centre"]
    assert (by_way["as_written"]["max_error"], by_way["ldg_f16"]["accurate_enough"]) == (0, False)


def test_every_kind_of_read_is_redirected_or_said_to_stay(tmp_path):
    advice = advise(*every_read(tmp_path), "--emit", tmp_path / "out", "--pick", "plain")
    stays = {one["name"]: one["stays"] for one in advice["textures"] if one["stays"]}
    assert list(stays) == ["blocks", "hidden", "sloped"], stays
    assert "assembly" in stays["hidden"]
    assert (advice["failed"], advice["skipped"]) == ([], [])
    assert advice["outputs"][1]["unwritten_share"] == pytest.approx(1 / 101)
    emitted.build(tmp_path / "out")
    assert emitted.last_line(tmp_path / "out")["max_error"] < 1e-5


def test_a_contender_that_changes_the_output_fails_and_is_not_ranked(tmp_path):
    done = ask(*small(tmp_path, "out[i] = tex2D<float>(t, i % 64, i / 64) + (t >> 32 != 0);"), "--set", "t=ldg")
    advice = json.loads(done.stdout)
    assert (done.returncode, advice["verdict"]) == (1, "incomplete")
    assert "out differs from that of the kernel as written" in advice["failed"][0]["reason"]


def test_a_contender_that_sets_an_output_which_should_stay_blank_fails(tmp_path):
    source = """__global__ void k(cudaTextureObject_t t, float* out, int* flag) {
      out[threadIdx.x] = tex2D<float>(t, threadIdx.x, 0); if (t >> 32 != 0) *flag = 1; }"""
    arguments = [texture("f32", "64x64"), {"output": "f32", "extent": 64}, {"output": "s32", "extent": 1}]
    launch = {"kernel": "k", "threads": 64, "block": 64, "arguments": arguments}
    advice = json.loads(ask(*saved(tmp_path, source, launch), "--set", "t=ldg").stdout)
    assert "it changes flag" in advice["failed"][0]["reason"]


def test_a_shape_of_block_that_overruns_an_output_is_never_ranked(tmp_path):
    source = """__global__ void k(cudaTextureObject_t t, float* out) {
      const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
      if (x < 32) out[y * 32 + x] = tex2D<float>(t, x, y); }"""
    arguments = [texture("f32", "64x64"), {"output": "f32", "extent": "32x24"}]
    done = ask(*saved(tmp_path, source, {"kernel": "k", "threads": "32x24", "block": "auto", "arguments": arguments}))
    assert done.returncode != 0
    assert "writes past the end of out" in done.stdout + done.stderr


def test_a_race_is_reported_and_a_counter_is_put_back(tmp_path):
    body = "if (atomicAdd(&taken, 1) < n) atomicAdd(out + i % 2, tex2D<float>(t, i * 0.01f, 3));"
    advice = advise(*small(tmp_path, body, "__device__ int taken;\n", constants={"taken": 0}), "--set", "t=ldg")
    assert advice["outputs"][0]["between_runs"] < 1e-4
    assert "each pass first puts that back" in " ".join(advice["text"].split())


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ("out[i + 8] = tex2D<float>(t, i, 0);", 2, "writes past the end of out"),
        ("if (n < 0) out[i] = tex2D<float>(t, i, 0);", 2, "never written"),
        ("out[i] = tex1Dfetch<float>(t, i) + 1;", 2, '"path": "tex1dfetch"'),
        ("out[i] = tex2D<int>(t, i, 0);", 2, "reads t as integers"),
        ("out[i] = tex2D<float>(t, i, 0); if (i == n - 1) __trap();", 1, "the kernel as written failed"),
        ("for (int j = 0; j < n; ++j) __nanosleep(1000000); out[i] = tex2D<float>(t, i, 0);", 1, "time limit of 1 s"),
    ],
)
def test_a_kernel_that_goes_wrong_gets_a_message_and_loses_no_file(tmp_path, body, status, message):
    (tmp_path / "old.json").write_text("mine")
    limit = 1 if "time limit" in message else 60
    done = ask(*small(tmp_path, body), "--time-limit", limit, "-o", tmp_path / "old.json", "--force")
    assert (done.returncode, done.stdout, (tmp_path / "old.json").read_text()) == (status, "", "mine")
    assert message in done.stderr
