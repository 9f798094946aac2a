#!/usr/bin/env python3
"""Records what GPU 0 returns for seeded requests, for the tests to replay.

usage: record.py TEXBENCH OUTPUT.jsonl.gz
"""

import gzip
import itertools
import json
import math
import random
import struct
import subprocess
import sys
from pathlib import Path

AXES = {
    "tex1dfetch": 1,
    "tex1d": 1,
    "tex1d_layered": 1,
    "tex2d": 2,
    "tex2d_pitch": 2,
    "tex2d_gather": 2,
    "tex2d_layered": 2,
    "tex3d": 3,
    "cubemap": 2,
    "cubemap_layered": 2,
}
FILTERED = ["unorm8", "snorm8", "unorm16", "snorm16", "f16", "f32"]
INTEGERS = ["u8", "u16", "u32", "s8", "s16", "s32"]
UNUSUAL = ["nan", "inf", "-inf", 0.0, -0.0, -0.0, -0.0, 1e-40, -2e-38, 3e-7, 1.5, 65504]
LOOKUPS = 40

dice = random.Random(1)


def short(value, digits=5):
    return float(f"{value:.{digits}g}")


def channel(scalar, spread):
    if scalar in ("f16", "f32"):
        if spread == "unusual":
            return dice.choice(UNUSUAL)
        return short(dice.uniform(-2, 2) * 2 ** dice.randint(-spread, spread), 3)
    bits = int(scalar.lstrip("usnorm"))
    return dice.getrandbits(bits) - (2 ** (bits - 1) if scalar[0] == "s" else 0)


def position(size, normalized):
    tie = dice.randint(-512, 512 * size + 512) / 512
    at = dice.choice([tie, short(dice.uniform(-size, 2 * size)), *(short(dice.uniform(0, size)) for _ in range(3))])
    return short(at / size, 7) if normalized else at


def direction():
    """Its largest component is a power of two, whose reciprocal every GPU gets right."""
    components = [dice.choice([-2, 2]), *(short(dice.uniform(-2, 2), 4) for _ in range(2))]
    dice.shuffle(components)
    return components


def coordinates(path, extent, normalized):
    if path == "tex1dfetch":
        return [dice.randint(-1, extent[0])]
    at = direction() if "cube" in path else [position(size, normalized) for size in extent[: AXES[path]]]
    return [*at, dice.randint(-1, 2)] if "layered" in path else at


def add_mipmaps(request, texels):
    path, extent = request["path"], request["extent"]
    levels = range(1, max(extent[: AXES[path]]).bit_length())
    sizes = [[max(size >> level, 1) if a < AXES[path] else size for a, size in enumerate(extent)] for level in levels]
    request["mipmaps"] = [texels(size) for size in sizes]
    if dice.random() < 0.5:
        request["level"] = [short(dice.uniform(-0.2, len(levels) + 0.2), 3) for _ in range(LOOKUPS)]
        return

    def gradient():
        return [short(dice.uniform(-0.6, 0.6), 3) for _ in range(3 if "cube" in path else AXES[path])]

    request["gradients"] = [[gradient(), gradient()] for _ in range(LOOKUPS)]


def small_request(path, scalar, spread):
    cube = "cube" in path
    channels = dice.choice([1, 1, 1, 1, 2, 4])
    mipmapped = path not in ("tex1dfetch", "tex2d_pitch", "tex2d_gather") and dice.random() < 0.4
    normalized = path != "tex1dfetch" and (cube or mipmapped or dice.random() < 0.5)
    extent = [dice.randint(2, 9 if AXES[path] == 1 else 5) for _ in range(AXES[path])]
    if cube:
        extent = [extent[0], extent[0], 6] if path == "cubemap" else [2, 2, 12]
    elif "layered" in path:
        extent.append(2)

    def texels(size):
        return [channel(scalar, spread) for _ in range(math.prod(size) * channels)]

    def some_filter():
        return "linear" if scalar in FILTERED and path != "tex1dfetch" and dice.random() < 0.85 else "point"

    request = {
        "path": path,
        "format": scalar + (f"x{channels}" if channels > 1 else ""),
        "filter": some_filter(),
        "address": dice.choice(["clamp", "border", "wrap", "mirror"][: 4 if normalized else 2]),
        "normalized": normalized,
        "seamless": cube and dice.random() < 0.6,
        "gather_channel": dice.randrange(channels) if path == "tex2d_gather" else 0,
        "extent": extent,
        "texels": texels(extent),
        "coords": [coordinates(path, extent, normalized) for _ in range(LOOKUPS)],
    }
    if mipmapped:
        request["mip_filter"] = some_filter()
        add_mipmaps(request, texels)
    return request


def long_request(path, extent):
    """Steep stripes show each 256th of a texel, and compress well."""
    request = {"path": path, "format": "unorm8", "filter": "linear", "address": "wrap", "normalized": True}
    coords = [[short(dice.uniform(-1, 1), 8) for _ in range(AXES[path])] for _ in range(LOOKUPS)]
    coords = [[*at, 0] for at in coords] if "layered" in path else coords
    return request | {"extent": extent, "texels": [i % 2 * 255 for i in range(math.prod(extent))], "coords": coords}


def requests():
    for path in AXES:
        for scalar in FILTERED * 3 + dice.sample(INTEGERS, 3):
            yield small_request(path, scalar, 0)
        for scalar, spread in itertools.product(["f16", "f32"], [4, 14, 14, "unusual"]):
            yield small_request(path, scalar, spread)
    for width in (8191, 8193, 16385, 65535, 65537):
        yield long_request("tex2d", [width, 1])
    yield long_request("tex1d_layered", [16385, 1])
    for depth in (2047, 3001, 16385):
        yield long_request("tex3d", [1, 1, depth])


def shortest(value):
    """The fewest digits that give the same float."""
    if isinstance(value, list):
        return [shortest(item) for item in value]
    if not isinstance(value, float):
        return value
    candidates = (short(value, digits) for digits in range(1, 10))
    return next(one for one in candidates if struct.pack("f", one) == struct.pack("f", value))


def main(program, output):
    asked = list(requests())
    text = "\n".join(map(json.dumps, asked))
    command = [program, "sample", "-", "--device", "0"]
    answers = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    lines = [
        json.dumps(request | {"values": shortest(json.loads(answer)["values"])}, separators=(",", ":")) + "\n"
        for request, answer in zip(asked, answers, strict=True)
    ]
    Path(output).write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
