"""`texbench advise KERNEL.cu` with kernels and contenders that go wrong."""

import json
import os

import pytest

from harness import advise, ask_advice
from kernel_files import saved, texture

pytestmark = pytest.mark.skipif(
    bool(os.environ.get("TEXBENCH_SANITIZED")), reason="some of these kernels err on purpose"
)

SMALL = """__global__ void k(cudaTextureObject_t t, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x; %s }"""


def small(folder, body, before="", **more):
    arguments = [texture("f32", "64x64", filter="linear"), {"output": "f32", "extent": 4096}, 4096]
    return saved(
        folder, before + SMALL % body, {"kernel": "k", "threads": 4096, "block": 128, "arguments": arguments} | more
    )


def test_a_contender_that_changes_the_output_fails_and_is_not_ranked(tmp_path):
    done = ask_advice(*small(tmp_path, "out[i] = tex2D<float>(t, i % 64, i / 64) + (t >> 32 != 0);"), "--set", "t=ldg")
    advice = json.loads(done.stdout)
    assert (done.returncode, advice["verdict"]) == (1, "incomplete")
    assert "out differs from that of the kernel as written" in advice["failed"][0]["reason"]


def test_a_contender_that_sets_an_output_which_should_stay_blank_fails(tmp_path):
    source = """__global__ void k(cudaTextureObject_t t, float* out, int* flag) {
      out[threadIdx.x] = tex2D<float>(t, threadIdx.x, 0); if (t >> 32 != 0) *flag = 1; }"""
    arguments = [texture("f32", "64x64"), {"output": "f32", "extent": 64}, {"output": "s32", "extent": 1}]
    launch = {"kernel": "k", "threads": 64, "block": 64, "arguments": arguments}
    advice = json.loads(ask_advice(*saved(tmp_path, source, launch), "--set", "t=ldg").stdout)
    assert "it changes flag" in advice["failed"][0]["reason"]


def test_a_shape_of_block_that_overruns_an_output_is_never_ranked(tmp_path):
    source = """__global__ void k(cudaTextureObject_t t, float* out) {
      const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
      if (x < 32) out[y * 32 + x] = tex2D<float>(t, x, y); }"""
    arguments = [texture("f32", "64x64"), {"output": "f32", "extent": "32x24"}]
    done = ask_advice(
        *saved(tmp_path, source, {"kernel": "k", "threads": "32x24", "block": "auto", "arguments": arguments})
    )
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
    done = ask_advice(*small(tmp_path, body), "--time-limit", limit, "-o", tmp_path / "old.json", "--force")
    assert (done.returncode, done.stdout, (tmp_path / "old.json").read_text()) == (status, "", "mine")
    assert message in done.stderr
