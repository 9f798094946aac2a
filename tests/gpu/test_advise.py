"""`texbench advise` from end to end."""

import json
import shutil
import subprocess

import pytest

from harness import skip_without_gpu, texbench


def advise(*arguments):
    done = texbench("advise", *arguments, "--json")
    skip_without_gpu(done.returncode, done.stderr)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


@pytest.mark.parametrize(
    "job",
    [
        "warp --set extent=641x479 --set format=unorm8x3 --set filter=bicubic",
        "backproject --set extent=99x99x3 --set angles=30",
        "raymarch --set extent=40x50x60 --set transfer=true",
        "particles --set particles=20000",
        "dct8x8 --set extent=333x222",
        "trace --set filter=linear",
    ],
)
def test_every_workload_gets_advice_and_code_that_compiles(tmp_path, job):
    status, advice = advise(*job.split(), "-o", tmp_path / "result.json")
    assert (status, advice["failed"]) == (0, []), json.dumps(advice["failed"])
    contenders = advice["contenders"]
    assert {one["plain"] for one in contenders} == {False, True}
    assert [one["time_ns"] for one in contenders] == sorted(one["time_ns"] for one in contenders)
    rows = json.loads((tmp_path / "result.json").read_text())["benchmarks"]
    # A trace's reads are also timed alone.
    assert len(rows) == len(contenders) * (2 if job.startswith("trace") else 1)
    if shutil.which("nvcc") is None:
        pytest.skip("no nvcc to compile the code with")
    (tmp_path / "setup.cu").write_text(advice["code"])
    subprocess.run(["nvcc", "-ptx", "setup.cu"], cwd=tmp_path, check=True)


CHECK_PACKING = """
#include <cstdio>
__global__ void number(float* source) { source[blockIdx.x * input::width + 5] = blockIdx.x; }
__global__ void show(input::Data data) {
  const auto texel = input::read(data, 5.5f, ROW + 0.5f);
  printf("%g %g", texel.x, texel.y);
}
int main() {
  float* source;
  input::Data data;
  CHECK(cudaMalloc(&source, ROWS * input::width * sizeof(float)));
  CHECK(cudaMemset(source, 0, ROWS * input::width * sizeof(float)));
  number<<<ROWS, 1>>>(source);
  CHECK(input::create(data, source));
  show<<<1, 1>>>(data);
  return cudaDeviceSynchronize();
}
"""


# Parallel: 4 sinograms of 3 rows. Cone: 3 projections of 128 rows, of which 96 are stored.
@pytest.mark.parametrize(
    ("geometry", "rows", "row", "texel"), [("parallel", 12, 4, "7 10"), ("cone", 384, 97, "129 254")]
)
def test_the_code_packs_slices_as_the_workload_does(tmp_path, geometry, rows, row, texel):
    job = f"extent=9x9x4 angles=3 geometry={geometry} path=tex2d format=f16x2"
    _, advice = advise("backproject", *(f"--set={setting}" for setting in job.split()))
    if shutil.which("nvcc") is None:
        pytest.skip("no nvcc to compile the code with")
    (tmp_path / "pack.cu").write_text(advice["code"] + CHECK_PACKING)
    subprocess.run(["nvcc", "-arch=native", f"-DROWS={rows}", f"-DROW={row}", "pack.cu"], cwd=tmp_path, check=True)
    assert subprocess.run([tmp_path / "a.out"], capture_output=True, text=True, check=True).stdout == texel


def test_a_tight_error_rules_the_filter_out():
    status, advice = advise("warp", "--set", "extent=300x200", "--max-error", "1e-5")
    winner = next(one for one in advice["contenders"] if one["name"] == advice["winner"])
    assert status == 0
    assert winner["max_error"] <= 1e-5
    assert not advice["contenders"][-1]["accurate_enough"]
    status, advice = advise("warp", "--set", "extent=300x200", "--max-error", "1e-12")
    assert (status, advice["verdict"], advice["code"]) == (1, "none", None)


@pytest.mark.parametrize("address", ["wrap", "mirror"])
@pytest.mark.parametrize("from_file", [False, True])
def test_a_texture_competes_under_wrap_and_mirror(tmp_path, address, from_file):
    file = tmp_path / "points.csv"
    file.write_text("x,y\n" + "".join(f"{step * 0.37},{step * 0.11}\n" for step in range(500)))
    job = ["--set", f"address={address}", "--set", "filter=linear", "--set", "extent=64x48"]
    status, advice = advise(file if from_file else "trace", *job)
    assert (status, {one["plain"] for one in advice["contenders"]}) == (0, {False, True})
    assert max(one["max_error"] for one in advice["contenders"]) < 0.01
    assert "The kernel writes what it reads. For the reads alone" in advice["advice"]


def test_a_side_that_cannot_be_measured_leaves_the_advice_incomplete():
    status, advice = advise("warp", "--set", "extent=40000x8", "--set", "path=tex2d_gather,ldg")
    assert (status, advice["verdict"], advice["winner"], advice["code"]) == (1, "incomplete", None, None)
    assert "is over the limit" in advice["advice"]
