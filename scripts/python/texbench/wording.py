"""Plain words for the shipped benchmarks and their parameters. Anything not listed goes by its own name."""

SUBJECTS = {
    "accuracy/cube": "Filtering a cubemap in L1",
    "accuracy/image": "Filtering an image in L1",
    "accuracy/image_layers": "Filtering layers of images in L1",
    "accuracy/line": "Filtering a line of texels in L1",
    "accuracy/line_layers": "Filtering layers of lines in L1",
    "accuracy/ramp": "The staircase that a filter makes of a ramp",
    "accuracy/volume": "Filtering a volume in L1",
    "ceilings": "The best that each path can do",
    "cubemap/random": "A cubemap in random directions",
    "cubemap/reflection": "Reflections of a cubemap off a sphere",
    "cubemap/seams": "A cubemap along its seams",
    "cubemap/views": "Camera views of a cubemap",
    "formats/address": "Reading past an image's edges",
    "formats/gather": "Gathering four neighbouring texels",
    "formats/image": "Reading an image",
    "formats/line": "Reading a line of texels",
    "formats/mip_gradient": "Shrinking an image, mipmap level from gradients",
    "formats/mip_level": "Shrinking an image, mipmap level given",
    "formats/volume": "Reading a volume",
    "latency/cache_sizes": "The caches that one SM sees",
    "latency/dependent": "Reads that wait for each other",
    "latency/neighbours": "The texels that arrive with the one asked for",
    "layered/images": "Reading layers of images",
    "layered/lines": "Reading layers of lines",
    "surface/copy": "Copying texels",
    "surface/read_1d": "Reading a 1D surface",
    "surface/read_1d_layered": "Reading a layered 1D surface",
    "surface/read_2d": "Reading a 2D surface",
    "surface/read_2d_layered": "Reading a layered 2D surface",
    "surface/read_3d": "Reading a 3D surface",
    "surface/transpose": "Transposing an image",
    "surface/update": "Updating texels in place",
    "surface/write": "Writing texels",
    "tex1dfetch/gather": "Reading runs of texels at random places",
    "tex1dfetch/misaligned": "Streaming from a misaligned start",
    "tex1dfetch/stream": "Streaming through linear memory",
    "tex1dfetch/strided": "Reading with a stride",
    "tex1dfetch/table": "Reading a small lookup table",
    "tex2d_locality/rotate": "Rotating an image",
    "tex2d_locality/stencil": "A stencil over an image",
    "tex2d_locality/visit": "Visiting every texel of an image",
    "tex3d/rays": "Rays through a volume",
    "tex3d/scattered": "Random points in a volume",
    "tex3d/slices": "Oblique slices of a volume",
    "tex3d/stencil": "A stencil over a volume",
    "tex3d/sweep": "Walking through a volume along an axis",
    "trace/replay": "Replaying a trace",
    "upload/allocate": "Allocating memory or an array",
    "upload/device": "Filling a texture from device memory",
    "upload/host": "Filling a texture from the host",
    "upload/object": "Creating a texture object",
    "upload/widen": "Repacking three channels as four",
    "workloads/backproject": "CT backprojection",
    "workloads/dct8x8": "The DCT of 8×8 blocks",
    "workloads/particles": "Forces between particles",
    "workloads/raymarch": "Marching rays through a volume",
    "workloads/warp": "Warping an image",
}

# By plugin and parameter, since another plugin may mean something else by the same word.
AXES = {
    ("cubemap", "angle"): "camera angle (degrees)",
    ("cubemap", "roughness"): "roughness (0 is a mirror)",
    ("formats", "level"): "mipmap level",
    ("formats", "margin"): "reach past each edge (image sizes)",
    ("formats", "minification"): "minification (base texels between lookups)",
    ("layered", "layer_per"): "one layer per",
    ("surface", "overhang"): "reach past each row (widths)",
    ("tex1dfetch", "offset"): "offset (texels)",
    ("tex1dfetch", "run"): "run (neighbouring texels)",
    ("tex1dfetch", "spread"): "spread (share of the table)",
    ("tex1dfetch", "stride"): "stride (texels)",
    ("tex2d_locality", "angle"): "angle of rotation (degrees)",
    ("tex2d_locality", "order"): "order in which threads visit the image",
    ("tex2d_locality", "radius"): "radius (texels)",
    ("tex2d_locality", "scale"): "scale (texels between outputs)",
    ("tex3d", "azimuth"): "azimuth (degrees)",
    ("tex3d", "elevation"): "elevation (degrees)",
    ("tex3d", "radius"): "radius (texels)",
    ("workloads", "angle"): "angle of rotation (degrees)",
    ("workloads", "arithmetic"): "more multiply-adds for each neighbour",
    ("workloads", "azimuth"): "azimuth (degrees)",
    ("workloads", "elevation"): "elevation (degrees)",
}

PATHS = {
    "global": "plain memory",
    "ldg": "plain read-only loads",
    "tex1dfetch": "texture over linear memory",
    "tex2d": "texture in a CUDA array",
    "tex2d_pitch": "texture over pitched memory",
}

CPU_NOTICE = "CPU result: it times the software sampler and says nothing about texture hardware."
ONCE_NOTICE = "Run with --once: each time is of a single launch, for a profiler, and is no measurement."
REVISION_NOTICE = "These runs have different revisions of the benchmark, so they did different work."
CEILING_NOTE = "A pale band is the ceiling of the path of its colour."


def subject_name(subject: str) -> str:
    return SUBJECTS.get(subject, subject)


def axis_label(plugin: str, key: str) -> str:
    return "footprint (bytes touched)" if key == "footprint" else AXES.get((plugin, key), key)
