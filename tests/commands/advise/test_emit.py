"""What `advise --emit` writes, as far as that shows without a GPU."""

import struct

import pytest

import emitted
from harness import texbench

ARCHITECTURES = ["sm_75", "sm_90", "sm_120"]
SMALL = ["dct8x8", "--dry-run", "--set", "search=0", "--set", "path=ldg,tex2d_gather"]


@pytest.mark.parametrize(("turn", "name"), list(enumerate(emitted.JOBS)))
def test_plain_nvcc_builds_the_program_and_nvrtc_its_kernel(tmp_path, turn, name):
    words = [*emitted.words_for(emitted.JOBS[name], 0), "--dry-run", "--emit", tmp_path]
    done = texbench("advise", *words, "--pick", "plain" if "staging=shared" in emitted.JOBS[name] else "texture")
    assert done.returncode == 0, done.stderr
    assert {file.name for file in tmp_path.iterdir()} >= {"main.cu", "kernel.cuh", "setup.cuh", "check.cuh"}
    assert "texbench" not in (tmp_path / "kernel.cuh").read_text()
    emitted.compile_alone(tmp_path / "kernel.cuh", ARCHITECTURES[turn % 3])
    emitted.build(tmp_path, ARCHITECTURES[(turn + 1) % 3])


def test_a_contender_that_is_off_by_default_has_a_label_of_its_own():
    job = ["search=0", "path=tex1dfetch", "table=ldg"]
    done = texbench("advise", "particles", "--dry-run", *(f"--set={one}" for one in job))
    assert [line.split(maxsplit=1)[1] for line in done.stdout.splitlines()] == ["tex1dfetch", "tex1dfetch split=true"]


@pytest.mark.parametrize("job", ["warp path=tex2d mipmap=false", "warp3d path=tex3d", "trace path=tex2d"])
def test_float_data_reaches_as_far_as_its_border_color(tmp_path, job):
    words = emitted.words_for(f"{job} format=f32 address=border border_color=-1000", 0)
    done = texbench("advise", *words, "--dry-run", "--emit", tmp_path, "--pick", "texture")
    assert done.returncode == 0, done.stderr
    assert any("fmaf(value, 1001.0F, -1000.0F)" in file.read_text() for file in tmp_path.glob("*.cu*"))


def test_only_an_axis_that_repeats_limits_how_far_a_row_may_lie(tmp_path):
    (tmp_path / "far.csv").write_text("x,y\n5.5,-1e9\n7.5,3.5\n")
    words = ["advise", tmp_path / "far.csv", "--dry-run", "--set=extent=9x9", "--set=path=tex2d", "--set=search=0"]
    assert texbench(*words, "--set=address=wrap+border").returncode == 0
    assert "goes beyond" in texbench(*words, "--set=address=border+wrap").stderr


def test_a_label_picks_its_contender_and_no_file_is_lost(tmp_path):
    (tmp_path / "main.cu").write_text("mine")
    refused = texbench("advise", *SMALL, "--emit", tmp_path, "--pick", "ldg")
    assert (refused.returncode, (tmp_path / "main.cu").read_text()) == (2, "mine")
    assert "add --force" in refused.stderr
    for label, gathers in (("tex2d_gather", True), ("ldg", False)):
        assert texbench("advise", *SMALL, "--emit", tmp_path, "--pick", label, "--force").returncode == 0
        assert ("tex2Dgather" in (tmp_path / "kernel.cuh").read_text()) == gathers


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*SMALL, "--emit", "{}/out"], "Name a contender with --pick"),
        ([*SMALL, "--emit", "{}/out", "--pick", "ldh"], 'Did you mean "ldg"?'),
        ([*SMALL, "--pick", "ldg"], "Add --emit DIR"),
        ([*SMALL, "--emit", "{}/file/out"], "is not a folder"),
        (["tex3d/rays", "--emit", "{}/out"], "no whole kernel to hand over"),
    ],
)
def test_what_cannot_be_emitted_is_named_and_nothing_is_written(tmp_path, arguments, message):
    (tmp_path / "file").write_text("")
    done = texbench("advise", *(word.format(tmp_path) for word in arguments))
    assert done.returncode == 2
    assert message in done.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["file"]


def test_a_map_travels_as_data_and_its_name_stays_out_of_the_code(tmp_path):
    file = tmp_path / "lens\n#error.csv"
    file.write_text("x,y\n1.5,2.5\n3.5,0.5\n")
    job = ["transform=remap", f"map={file}", "extent=8x8", "output=2x1", "format=unorm8x3", "path=ldg", "search=0"]
    done = texbench(
        "advise", "warp", *(f"--set={one}" for one in job), "--dry-run", "--emit", tmp_path / "out", "--pick", "plain"
    )
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "out/map.bin").read_bytes() == struct.pack("4f", 1.5, 2.5, 3.5, 0.5)
    assert not any("#error" in one.read_text() for one in (tmp_path / "out").glob("*.cu*"))
