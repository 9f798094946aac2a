"""Builds and runs the libFuzzer targets of this folder."""

import subprocess
import sys
import tempfile
from pathlib import Path

from sanitized_build import SanitizedBuild

HERE = Path(__file__).resolve().parent
LIBFUZZER = ["-seed=1", "-runs=5000", "-max_len=1024", "-timeout=60", "-reload=0", "-print_funcs=0"]


def main(folder, clang, arguments):
    flags = [word for word in arguments if word.startswith("-")]
    sources = {source.stem: source for source in sorted(HERE.glob("*.cpp"))}
    names = [word for word in arguments if word not in flags] or list(sources)
    if unknown := [name for name in names if name not in sources]:
        sys.exit(f"texbench: no fuzz target is named {unknown[0]}. The targets are {', '.join(sources)}.")
    build = SanitizedBuild(folder, clang)
    programs = [build.fuzzer(sources[name]) for name in names]
    build.make()

    failed = []
    for program in programs:
        # libFuzzer adds what it finds to the first folder, so the corpus comes second.
        with tempfile.TemporaryDirectory() as found:
            command = [
                program,
                *LIBFUZZER,
                f"-artifact_prefix={program}-",
                *flags,
                found,
                HERE / "corpus" / program.name,
            ]
            done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        lines = done.stderr.splitlines()
        if done.returncode == 0:
            print(f"{program.name}: {lines[-1]}", flush=True)
        else:
            print(*(line for line in lines if not line.partition("\t")[0][1:].isdigit()), sep="\n", flush=True)
            failed.append(program.name)
    if failed:
        sys.exit(f"texbench: fuzzing found a fault in {', '.join(failed)}. The input is in the file named above.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:])
