"""A seeded sample of every plugin's kernels compiles for three generations of GPU, and reads as its cases say."""

import bisect
import functools
import itertools
import json
import os
import random
import re
import struct
import subprocess

import pytest

from harness import cached_kernels, entry, texbench

SEED = int(os.environ.get("TEXBENCH_TEST_SEED", "1"))
ARCHITECTURES = ["sm_75", "sm_90", "sm_120"]
INSTRUCTIONS = {
    "global": "LDG",
    "ldg": "LDG.CONSTANT",
    "tex1dfetch": "TLD",
    **dict.fromkeys(["tex1d", "tex1d_layered", "tex2d", "tex2d_pitch"], "TEX"),
    "tex2d_gather": "TLD4",
    **dict.fromkeys(["tex2d_layered", "tex3d", "cubemap", "cubemap_layered"], "TEX"),
    **dict.fromkeys(["surf1d", "surf1d_layered", "surf2d", "surf2d_layered", "surf3d"], "SULD"),
    **dict.fromkeys(["surf_cubemap", "surf_cubemap_layered"], "SULD"),
}
PLAIN = {"LDG", "LDG.CONSTANT"}
ACCESS = re.compile(r"/\*([0-9a-f]+)\*/ .*?\b(LDG|LD|TLD4|TLD|TEX|TXD|SULD|SUST)((?:\.\w+)*) ")
# Kernels that do nothing but read, so that they may hold no other read than their path's.
ONLY_READS = re.compile(r"read_kernel.*6Reader|transfer_kernel|tile_kernel|chain_kernel")
# The runner's own kernels, and those that make a case's data or check it.
UNTIMED = re.compile(
    r"8texbench3gpu|fill_kernelINS_4Rows|CoordinatesOnly|(census|compare|generate)_kernel|^_Z.*(4fill|6shrink|5check|\dmake|6digest|order_tiles)"
)

BENCHMARKS = json.loads(texbench("list", "--json").stdout)["benchmarks"]


def paths_of(benchmark):
    return next(param["words"] for param in benchmark["params"] if param["name"] == "path")


def draw_word(rng, words):
    """The many joined ones, such as wrap+clamp, would crowd the others out."""
    single = [word for word in words if "+" not in str(word)]
    return rng.choice(words if single == words or rng.random() < 0.5 else single)


def draw_params(rng, benchmark, path):
    """Of those that choose kernels. Numbers and sizes keep their defaults."""
    params = {param["name"]: param for param in benchmark["params"]}
    values = {name: param["default"] for name, param in params.items()}
    drawn = [name for name, param in params.items() if param["type"] in ("choice", "boolean")]
    values |= {name: draw_word(rng, params[name]["words"] or [False, True]) for name in drawn} | {"path": path}

    def applies(name):
        conditions = params[name].get("only_if", {}).items()
        return all(applies(key) and json.dumps(values[key]).strip('"') in words for key, words in conditions)

    return {name: values[name] for name in drawn if applies(name)}


def sides_of(benchmark):
    """Its paths of plain loads, and the others."""
    sides = [
        [path for path in paths_of(benchmark) if (INSTRUCTIONS[path] in PLAIN) == plain] for plain in (True, False)
    ]
    return [side for side in sides if side]


def sample_for(arch):
    """Pairs of a benchmark and a path. Together, the architectures have every path, and each plugin's two sides."""
    rng, turn = random.Random(f"{SEED} {arch}"), ARCHITECTURES.index(arch) + SEED
    sample = []
    for plugin in sorted({one["plugin"] for one in BENCHMARKS}):
        # The others of upload time the host's calls, or a kernel that the runner has too.
        own = [one for one in BENCHMARKS if one["plugin"] == plugin != "upload" or one["name"] == f"{plugin}/widen"]
        if plugin == "ceilings":
            first = {path: index for index, one in reversed(list(enumerate(own))) for path in paths_of(one)}
            sample += [
                (own[first[path]], path) for path in INSTRUCTIONS if (first[path] + turn) % len(ARCHITECTURES) == 0
            ]
            continue
        for index, benchmark in enumerate(own if plugin == "workloads" else [rng.choice(own)]):
            sides = sides_of(benchmark)
            sample.append((benchmark, rng.choice(sides[(turn + index) % len(sides)])))
    return sample


def timed_kernels(folder, benchmark, params, arch):
    """Compiles a case, and gives the symbols of its kernels by their files. One that is skipped has none."""
    (folder / "case.json").write_text(json.dumps({"benchmarks": [entry(benchmark["name"], **params)]}))
    # The cache marks the entries that are used.
    for file in cached_kernels(folder):
        os.utime(file, (0, 0))
    done = texbench("compile", folder / "case.json", "--arch", arch)
    assert done.returncode == 0, f"{benchmark['name']} {params}: {done.stderr}"
    return {
        file: name for file, name in cached_kernels(folder).items() if file.stat().st_mtime and not UNTIMED.search(name)
    }


def instructions_in(file):
    """The executable sections of an entry's ELF file."""
    elf = file.read_bytes().partition(b"\n")[2]
    table, size, count = struct.unpack_from("<40xQ10xHH", elf)
    sections = [struct.unpack_from("<8xQ8xQQ", elf, table + index * size) for index in range(count)]
    return b"".join(elf[start : start + length] for flags, start, length in sections if flags & 4)


def accesses_by_file(files, arch, scratch):
    """In one call, since the disassembler takes longer to start than a kernel does to compile."""
    codes = [instructions_in(file) for file in files]
    scratch.write_bytes(b"".join(codes))
    listing = subprocess.check_output(["nvdisasm", "-ndf", "-b", arch.replace("sm_", "SM"), scratch], text=True)
    ends = list(itertools.accumulate(map(len, codes)))
    # A read with gradients is its own instruction or, in a volume or a cubemap, may be a routine of the driver's.
    found = {file: {"TEX"} if b"__cuda_syscall_tex_grad" in file.read_bytes() else set() for file in files}
    for address, base, rest in ACCESS.findall(listing):
        access = base.replace("TXD", "TEX") + (".CONSTANT" if ".CONSTANT" in rest else "")
        found[files[bisect.bisect(ends, int(address, 16))]].add(access)
    return found


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """Gives the cases of an architecture's sample: their parameters, and the accesses of each kernel by its symbol."""

    @functools.cache
    def compile_sample(arch):
        rng, cases = random.Random(f"{SEED} {arch} parameters"), []
        for benchmark, path in sample_for(arch):
            for _ in range(100):
                params = draw_params(rng, benchmark, path)
                if kernels := timed_kernels(folder, benchmark, params, arch):
                    break
            cases.append((params, kernels))
        found = accesses_by_file(sorted({file for _, kernels in cases for file in kernels}), arch, folder / "code")
        return [(params, {symbol: found[file] for file, symbol in kernels.items()}) for params, kernels in cases]

    folder = tmp_path_factory.mktemp("sample")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXBENCH_CACHE", str(folder))
        yield compile_sample


def test_the_bias_of_a_floor_stays_out_of_an_address(tmp_path, monkeypatch):
    """CUDA 13.0 moved it there in this case, and the loads went 2^35 bytes astray."""
    monkeypatch.setenv("TEXBENCH_CACHE", str(tmp_path))
    params = {"extent": "40x50x60", "transfer": True, "path": "global", "packing": "pairs", "table": "tex1d"}
    (file,) = timed_kernels(tmp_path, {"name": "workloads/raymarch"}, params | {"search": 0}, "sm_90")
    (tmp_path / "code").write_bytes(instructions_in(file))
    listing = subprocess.check_output(["nvdisasm", "-ndf", "-b", "SM90", tmp_path / "code"], text=True)
    assert "LDG" in listing
    assert not re.search(r"IADD3 R\d+, P\d, R\d+, -?0x[0-9a-f]{8},", listing)


@pytest.mark.parametrize(
    ("arch", "index", "name"),
    [
        pytest.param(arch, index, benchmark["name"], id=f"{arch}-{benchmark['name']}-{path}")
        for arch in ARCHITECTURES
        for index, (benchmark, path) in enumerate(sample_for(arch))
    ],
)
def test_kernels_use_their_path_and_no_other(compiled, arch, index, name):
    params, kernels = compiled(arch)[index]
    assert kernels, "every draw was skipped"
    own = INSTRUCTIONS[params["path"]]
    only_writes = name in ("surface/write", "upload/widen")
    # A second path, such as a table's, has a parameter of its own.
    named = {INSTRUCTIONS[value] for value in params.values() if value in INSTRUCTIONS}
    found = set().union(*kernels.values())
    assert found - PLAIN - {"SUST"} <= named, params
    assert only_writes or named - PLAIN | {own} <= found, params

    for symbol in filter(ONLY_READS.search, kernels):
        expected = set() if only_writes else {own}
        if own == "SULD" and "transfer_kernel" in symbol:
            expected.add("SUST")
        # With one texture object a layer, the handle itself is loaded.
        if re.search(r"4EdgeE\dELb1E", symbol):
            expected.add("LDG.CONSTANT")
        assert kernels[symbol] == expected, f"{params}: {symbol}"
