"""`texbench fit`, judged by the limits that an H100 reported. gpu_test.cpp holds it to the runtime."""

import json
import random
import shutil
from pathlib import Path

import pytest

LIMITS = Path(__file__).with_name("h100_limits.json")
SMALL = ["--path", "tex2d", "--format", "f32", "--extent", "8x8"]


def words(question):
    path, texel_format, extent, *rest = question.split()
    return ["--path", path, "--format", texel_format, "--extent", extent, *rest]


def offers(answer):
    """Gives the options of each remedy."""
    _, _, rest = answer.partition("would fit:\n")
    return [line.split("#")[0].strip() for line in rest.split("\n\n")[0].splitlines()]


def changed(arguments, offer):
    """Applies a remedy, as its reader would."""
    options = {}
    for part in " ".join(arguments).split("--")[1:] + offer.replace("without --", "--no-").split("--")[1:]:
        name, *value = part.split()
        if name.startswith("no-"):
            del options[name[3:]]
        else:
            options[name] = value
    return [word for name, value in options.items() for word in ("--" + name, *value)]


@pytest.fixture
def fit(texbench):
    return lambda question, status: texbench("fit", *words(question), "--gpu", LIMITS, status=status).stdout


@pytest.fixture
def edited(work):
    def write(edit):
        document = json.loads(LIMITS.read_text())
        edit(document["context"]["texbench"])
        (work / "gpu.json").write_text(json.dumps(document))
        return "gpu.json"

    return write


@pytest.mark.parametrize(
    ("at", "past", "reason"),
    [
        ("tex1d f32 131072", "tex1d f32 131073", "width 131073 is over the limit of 131072"),
        ("tex1dfetch f32 1073741824", "tex1dfetch f32 1073741825", "limit of 1073741824"),
        ("tex1dfetch f32x4 268435456", "tex1dfetch f32x4 268435457", "limit of 268435456"),
        ("tex1d_layered u8 8x2048", "tex1d_layered u8 8x1x2049", "layer count 2049"),
        ("tex2d u8 8x65536x1", "tex2d u8 8x65537", "height 65537"),
        ("tex2d u8 8x8x1", "tex2d u8 8x8x2", "tex2d has two axes"),
        ("tex2d_gather u8 32768x8", "tex2d_gather u8 32769x8", "width 32769"),
        ("tex2d_pitch u8 8x65000", "tex2d_pitch u8 8x65001", "height 65001"),
        ("tex2d_pitch f32x4 131070x8", "tex2d_pitch f32x4 131071x8", "pitch in bytes 2097152"),
        ("tex2d_pitch f32 100x8 --pitch 416", "tex2d_pitch f32 100x8 --pitch 400", "multiple of 32"),
        ("tex2d_pitch f32 96x8 --pitch 384", "tex2d_pitch f32 97x8 --pitch 384", "less than a row's 388 bytes"),
        ("tex1dfetch f32 8 --offset 512", "tex1dfetch f32 8 --offset 256", "multiple of 512"),
        ("tex3d u8 8x8x32768", "tex3d u8 8x8x32769", "depth 32769"),
        ("tex3d u8 8192x8x16385", "tex3d u8 8193x8x16385", "alternative limit of 8192x8192x32768"),
        ("tex3d f32 2048x2048x4096", "tex3d f32 2048x4096x4096", "more than the GPU's memory"),
        ("cubemap u8 8", "cubemap u8 8x9", "must be square"),
        ("cubemap_layered u8 8x8x2046", "cubemap_layered u8 8x8x2052", "face count 2052"),
        ("surf2d u8 131072x8", "surf2d u8 131073x8", "width 131073"),
        ("ldg u8 10000000000", "ldg u8 100000000000", "more than the GPU's memory"),
        ("ldg f32x4 8 --offset 16", "ldg f32x4 8 --offset 8", "misaligned"),
        ("ldg f32x3 8 --offset 4", "tex1dfetch f32x3 8", "three channels"),
        ("tex2d f32 8x8", "tex2d f32 8x8 --pitch 32", "has no pitch"),
        ("tex2d f32 8x8", "tex2d f32 8x8 --offset 512", "has no offset"),
        ("tex2d unorm16 8x8 --filter linear", "tex2d u16 8x8 --filter linear", "cannot be filtered"),
        ("tex1d f32 8 --filter linear", "tex1dfetch f32 8 --filter linear", "cannot be filtered"),
        ("tex2d f32 8x8 --address wrap --normalized", "tex2d f32 8x8 --address wrap", "the hardware clamps"),
        ("tex2d_gather f32 8x8", "tex2d_gather f32 8x8 --filter linear", "unfiltered"),
        ("surf2d f32 8x8 --filter linear_software", "surf2d f32 8x8 --filter linear", "no filter"),
        ("cubemap f32 8 --seamless", "tex2d f32 8x8 --seamless", "only a cubemap"),
        ("tex2d u8 8x8 --mip-filter point --normalized", "tex2d u8 8x8 --mip-filter point", "need normalized"),
        ("tex2d f16 8 --mip-filter linear --normalized", "tex2d u8 8 --mip-filter linear --normalized", "mip levels"),
        ("tex2d u8 32769", "tex2d u8 32769 --mip-filter point --normalized", "limit of 32768"),
        ("tex1d u8 32769", "tex1d u8 32769 --mip-filter point --normalized", "limit of 32768"),
        ("tex3d u8 8x8x8 --mip-filter point --normalized", "tex3d u8 8x8x8 --mip-filter point", "need normalized"),
        ("cubemap f32 8 --mip-filter point --normalized", "tex2d_pitch f32 8x8 --mip-filter point", "mipmap's level"),
        ("tex1d f32 8 --mip-filter point --normalized", "tex1dfetch f32 8 --mip-filter point", "has no mipmap"),
        ("tex1d f32 32768 --writable", "tex1d f32 32769 --writable", "32768 for an array that a kernel writes"),
        ("tex3d u8 8x8x16384 --writable", "tex3d u8 8x8x16385 --writable", "for an array that a kernel writes"),
        ("tex1dfetch f32 40000 --writable", "tex2d bc1 8x8 --writable", "neither read nor write compressed"),
        ("tex2d_layered bc7_srgb 8x8x2", "tex2d_pitch bc7_srgb 8x8", "need a CUDA array"),
        ("tex2d_pitch srgb8x4 8x8", "tex1d bc6h 8", "two axes or more"),
        ("ldg unorm32 8", "tex2d unorm32x2 8x8", "normalizes only integers of 8 and 16 bits"),
        ("tex2d snorm16 8x8 --filter linear", "tex2d snorm32 8x8 --filter linear", "normalizes only"),
        ("tex1d f32 8 --address border+wrap", "tex2d f32 8x8 --address border+wrap", "the hardware clamps"),
        ("tex2d f32 8x8 --address border,clamp", "tex3d f32 8x8x8 --address border+clamp", "has modes for 2"),
        ("tex2d f32 8x8 --address clamp+border --border-color 2", "tex2d f32 8x8 --border-color 2", "never read"),
        (
            "tex2d f32 8x8 --max-anisotropy 16 --mip-filter linear --normalized",
            "tex2d f32 8x8 --max-anisotropy 16 --level-bias 0.5 --max-level 2",
            "there are none",
        ),
        (
            "tex1d f32 8 --filter linear --address clamp+border --border-color 1",
            "cubemap f32 8 --seamless --address border --border-color 1",
            "never read",
        ),
        (
            "tex2d u8 8x8 --mip-filter point --normalized",
            "tex2d u8 8x8 --mip-filter point --normalized --max-anisotropy 8",
            "not anisotropically",
        ),
        ("tex3d u8 8x8x8", "tex3d f32x4 4e15x4e15x4e15", "no device has that much memory"),
    ],
)
def test_each_no_has_its_reason_and_remedies_that_fit(texbench, fit, at, past, reason):
    assert fit(at, 0).startswith("yes: ")
    answer = fit(past, 1)
    assert answer.startswith("no: ")
    assert reason in answer
    assert offers(answer)
    for offer in offers(answer):
        texbench("fit", *changed(words(past), offer), "--gpu", LIMITS)


def test_names_every_limit_that_fails(fit):
    answer = fit("tex2d_pitch u8 131073x65001 --pitch 131080 --offset 4 --filter linear --address mirror", 1)
    reasons = [line for line in answer.splitlines() if line.startswith("  - ")]
    for reason, word in zip(reasons, ("integer", "mirror", "offset", "pitch", "width", "height"), strict=True):
        assert word in reason


def test_remedies_for_random_mistakes_fit(texbench, fit):
    draw = random.Random(1)
    paths = ["tex1dfetch", "tex1d", "tex1d_layered", "tex2d", "tex2d_pitch", "tex3d", "cubemap_layered", "surf2d"]
    options = ["--pitch 100", "--offset 36", "--filter linear", "--address wrap", "--normalized"]
    for _ in range(40):
        extent = "x".join(draw.choices(["1", "7", "20000", "3000000"], k=draw.randint(1, 3)))
        scalar = draw.choice(["u8", "s32", "f16", "unorm16"])
        question = f"{draw.choice(paths)} {scalar}x3 {extent} {' '.join(draw.sample(options, 2))}"
        answer = fit(question, 1)
        assert offers(answer), question
        for offer in offers(answer):
            texbench("fit", *changed(words(question), offer), "--gpu", LIMITS)


def test_compressed_data_is_offered_a_path_that_takes_it(fit):
    assert "--path tex2d without --max-anisotropy" in offers(fit("tex2d_pitch bc7 8x8 --max-anisotropy 2", 1))


def test_three_channels_get_the_usual_ways_round(fit):
    assert offers(fit("tex2d unorm8x3 640x480", 1)) == [
        "--format unorm8x4",
        "--format unorm8",
        "--format unorm8 --extent 1920x480",
        "--path ldg",
    ]
    assert "1920" not in fit("tex2d unorm8x3 640x480 --filter linear", 1)


@pytest.mark.parametrize(
    ("question", "facts"),
    [
        ("tex2d snorm8x2 10x10", ["(8, 8, 0, 0, cudaChannelFormatKindSigned)", "NormalizedFloat", " 200,"]),
        ("tex1d u32 10", ["(32, 0, 0, 0, cudaChannelFormatKindUnsigned)", "ElementType", " 40,"]),
        ("cubemap f16x4 10", ["(16, 16, 16, 16, cudaChannelFormatKindFloat)", " 4800,"]),
        ("tex2d_pitch f32 100x10 --offset 1KiB", [" 416\n", " 5184\n"]),
        ("tex2d u8 4x4 --mip-filter point --normalized", [" 3\n", " 21,"]),
        ("tex3d u8 4x4x4 --mip-filter point --normalized", [" 3\n", " 73,"]),
        ("tex2d_layered u8 4x4x16 --mip-filter point --normalized", [" 3\n", " 336,"]),
        ("tex1d_layered u8 4x16 --mip-filter point --normalized", [" 3\n", " 112,"]),
        ("tex2d bc1 16x8 --mip-filter point --normalized", ["UnsignedBlockCompressed1>", " 104,"]),
        ("tex2d bc6h_signed 8x8", ["KindSignedBlockCompressed6H>", "ElementType", " 64,"]),
        ("tex2d BC7_UNORM_SRGB 8x8", ["BlockCompressed7SRGB>", "sRGB = 1"]),
        ("ldg bc4 16x8", [" 64\n", "decoding the texels"]),
        ("tex2d s32 8x8 --normalized", ["ElementType: the unit normalizes only"]),
        ("tex2d unorm8x2 8x8 --address border --border-color 0.3+7", ["the border reads    0.298039, 1\n"]),
        ("tex2d f32x2 8x8 --address border --border-color 1e+20+-1", ["1e+20, -1\n"]),
        ("tex2d bc6h 8x8 --address border --border-color 1+2+3", ["1, 2, 3\n"]),
        ("tex2d u32 8x8 --address border --border-color 1", [" 1065353216\n"]),
        ("tex1d f32 8 --writable", ["limit for writing   surf1d: 32768"]),
        ("surf2d f32 8x8 --address border+clamp", ["the address mode"]),
        ("ldg f32x3 10x10 --filter linear --address wrap", [" 1200\n", "the filter, the address mode"]),
    ],
)
def test_prints_the_descriptor_and_the_bytes(fit, question, facts):
    answer = fit(question, 0)
    for fact in facts:
        assert fact in answer


@pytest.mark.parametrize(
    ("quiet", "warned", "way_round"),
    [
        ("f32x4 16384x11264 --mip-filter point", "f32x4 16384x12288 --mip-filter point", "device memory first"),
        ("f32 8 --path tex1d --address border+clamp", "f32 8 --path tex1d --address border", "border+clamp"),
        ("bc1 8x8", "bc1 8x6", "multiples of 4"),
        (
            "f32 8x8 --address border --border-color 5",
            "u8 8x8 --address border --border-color 5 --filter point",
            "the integers' bits",
        ),
    ],
)
def test_a_yes_warns_of_a_trap(texbench, quiet, warned, way_round):
    def answer(question):
        texel_format, extent, *rest = question.split()
        arguments = changed(words(f"tex2d {texel_format} {extent} --normalized --filter linear"), " ".join(rest))
        return " ".join(texbench("fit", *arguments, "--gpu", LIMITS).stdout.split())

    assert "warning" not in answer(quiet)
    assert way_round in answer(warned).partition("warning: ")[2]


def test_the_limits_are_the_files(texbench, edited):
    older = edited(lambda ours: ours["device"]["limits"].update(tex1d=[65536], tex3d_alt=[0, 0, 0]))
    assert "limit of 65536" in texbench("fit", *words("tex1d f32 65537"), "--gpu", older, status=1).stdout
    assert "alternative" not in texbench("fit", *words("tex3d u8 8x8x16385"), "--gpu", older, status=1).stdout


def test_finds_a_shipped_result_by_name(installed):
    shutil.copy(LIMITS, installed.path.parents[1] / "share" / "texbench" / "results" / "card.json")
    assert "H100" in installed("fit", *SMALL, "--gpu", "card").stdout
    assert 'Did you mean "card"?' in installed.refuses("fit", *SMALL, "--gpu", "cadr")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda ours: ours.clear(), "not a result file"),
        (lambda ours: ours.update(schema=2), "newer texbench"),
        (lambda ours: ours["device"].update(kind="cpu"), "run on a CPU"),
        (lambda ours: ours["device"].update(memory_bytes=-1), "memory_bytes"),
        (lambda ours: ours["device"]["limits"].pop("tex2d"), "limits.tex2d is missing"),
        (lambda ours: ours["device"]["limits"].update(tex2d=[131072]), "limits.tex2d is missing or damaged"),
        (lambda ours: ours["device"]["limits"].update(pitch_alignment_bytes=[0]), "pitch_alignment_bytes"),
    ],
)
def test_refuses_a_file_that_describes_no_gpu(texbench, edited, edit, message):
    assert message in texbench.refuses("fit", *SMALL, "--gpu", edited(edit))


def test_refuses_a_file_that_was_cut_off(texbench, work):
    (work / "cut.json").write_text(LIMITS.read_text()[:200])
    assert "cut off" in texbench.refuses("fit", *SMALL, "--gpu", "cut.json")


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("tex2 f32 8", "--path: unknown value"),
        ("tex2d unrom8 8", 'Did you mean "unorm8"?'),
        ("tex2d f32x5 8", "x2, x3 or x4"),
        ("tex2d f32 8x0", "a side of 0"),
        ("tex2d f32 8x8x8x8", "4 sides"),
        ("tex2d f32 8.5", "not a whole number"),
        ("tex2d f32 1e30", "too large"),
        ("tex2d f32 8 --pitch=-32", "negative"),
        ("tex2d f32 8 --offset 1kb", "1KiB"),
        ("tex2d f32 8 --filter cubic", "point, linear"),
        ("tex2d f32 8 --address wrap+clam", 'Did you mean "clamp"?'),
        ("tex2d f32 8 --address wrap+wrap+wrap+wrap", "up to three axes"),
        ("tex2d f32x4 8 --border-color 1+2", "one for each channel"),
        ("tex2d f32 8 --border-color 1,5", "not a number"),
        ("tex2d f32 8 --max-anisotropy 17", "from 1 to 16"),
        ("tex2d f32 8 --min-level 3 --max-level 2", "0 and 1000"),
        ("tex2d f32 8 --device 1", "excludes"),
    ],
)
def test_refuses_bad_usage(texbench, question, message):
    assert message in texbench.refuses("fit", *words(question), "--gpu", LIMITS)


def test_without_a_gpu_it_points_to_result_files(texbench):
    done = texbench("fit", *SMALL, status=3, env={"CUDA_VISIBLE_DEVICES": ""})
    assert done.stdout == ""
    assert "--gpu h100" in done.stderr
