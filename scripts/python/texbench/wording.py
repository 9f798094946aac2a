"""Words that several plots share. Those for a benchmark come from its plugin: see about.py."""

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
MEASURED_NOTE = "These ceilings were measured by a short calibration, since none are published for this GPU."
