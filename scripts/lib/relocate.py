"""Makes the programs and plugins in a folder run from wherever it is unpacked."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

# The C library must be the machine's own, since it has to match the loader.
C_LIBRARY = re.compile(r"(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|util))\.so")


def is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def needed_libraries(binary: Path) -> dict[str, Path]:
    listing = subprocess.run(["ldd", binary], capture_output=True, text=True, check=True).stdout
    if missing := re.findall(r"^\t(\S+) => not found$", listing, re.MULTILINE):
        sys.exit(f"texbench: {binary} needs {', '.join(missing)}. Activate the toolchain that built it.")
    found = re.findall(r"^\t([^/\s]+) => (.+) \(0x\w+\)$", listing, re.MULTILINE)
    return {name: Path(path) for name, path in found if not C_LIBRARY.match(name)}


def relocate(folder: Path, originals: list[Path]) -> None:
    """Adds the libraries that `originals`, still in their build folder, load; then points every binary at them."""
    library_folder = folder / "lib"
    library_folder.mkdir(exist_ok=True)
    libraries = {name: path for binary in originals for name, path in needed_libraries(binary).items()}
    for name, path in libraries.items():
        shutil.copyfile(path, library_folder / name)

    for binary in [path for path in folder.rglob("*") if path.is_file() and is_binary(path)]:
        subprocess.run(["strip", "--strip-unneeded", binary], check=True)
        # RPATH outranks LD_LIBRARY_PATH, through which a cluster's modules often offer an older libstdc++.
        rpath = f"$ORIGIN/{os.path.relpath(library_folder, binary.parent)}"
        subprocess.run(["patchelf", "--force-rpath", "--set-rpath", rpath, binary], check=True)
