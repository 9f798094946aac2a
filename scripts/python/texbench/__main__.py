"""`python -m texbench plot|report RESULT... -o OUT`, which the program's commands of those names run."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from texbench.draw import render_all
from texbench.page import report_page
from texbench.plan import plan_plots
from texbench.results import InputError, Result, load_all
from texbench.text import counted, listed, printable, slug, unique

FORMATS = {"png": ["png"], "svg": ["svg"], "both": ["png", "svg"]}


def write_plots(results: Sequence[Result], folder: Path, suffixes: Sequence[str]) -> str:
    plots = plan_plots(*results)
    if not plots:
        raise InputError("there is no measured case to plot. `texbench report` shows the skipped and failed ones.")
    folder.mkdir(parents=True, exist_ok=True)
    # Where the results cannot all share a plot, a file's name says whose it is.
    owners = [[one.label for one in plot.runs.results] * (len(plot.runs) < len(results)) for plot in plots]
    names = unique(slug(" ".join([*labels, plot.name])) for labels, plot in zip(owners, plots, strict=True))
    for name, images in zip(names, render_all(plots, suffixes), strict=True):
        for suffix, image in images.items():
            (folder / f"{name}.{suffix}").write_bytes(image)
    return f"Wrote {counted(len(plots), 'plot')}, as {listed([suffix.upper() for suffix in suffixes])}, to {folder}"


def write_report(results: Sequence[Result], file: Path) -> str:
    file.parent.mkdir(parents=True, exist_ok=True)
    page = report_page(results)
    if file.exists() and not file.is_file():  # such as /dev/stdout
        file.write_text(page, encoding="utf-8")
    else:
        # On a full disk, an earlier report stays whole.
        target = file.resolve()
        draft = target.with_name(f".texbench-{os.getpid()}.html")
        try:
            draft.write_text(page, encoding="utf-8")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    return f"Wrote {file}"


def check_output(command: str, output: Path, inputs: Sequence[Path]) -> None:
    if not output.exists():
        return
    is_input = any(file.exists() and output.samefile(file) for file in inputs)  # a shipped result's name is no file
    if is_input or (output.suffix == ".json" and output.is_file()):
        raise InputError(f"-o {output} would overwrite a result file. Name another.")
    if command == "plot" and not output.is_dir():
        raise InputError(f"-o {output} is a file. Name a folder for the plots.")
    if command == "report" and output.is_dir():
        raise InputError(f"-o {output} is a folder. Name a file, such as report.html.")


def main(words: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m texbench", description="Draw texbench result files.")
    parser.add_argument("command", choices=["plot", "report"], help="images in a folder, or one HTML page")
    parser.add_argument("results", nargs="+", type=Path, metavar="RESULT")
    parser.add_argument("-o", "--output", required=True, type=Path)
    parser.add_argument("--format", choices=FORMATS, default="both", help="of the images that plot writes")
    arguments = parser.parse_args(words)
    try:
        results = load_all(arguments.results)
        check_output(arguments.command, arguments.output, arguments.results)
        if arguments.command == "plot":
            done = write_plots(results, arguments.output, FORMATS[arguments.format])
        else:
            done = write_report(results, arguments.output)
        print(printable(done), file=sys.stderr)
        return 0
    except InputError as error:
        problem = str(error)
    except OSError as error:
        problem = f"cannot write {arguments.output}: {error.strerror}. Name another place with -o."
    print(f"texbench: {printable(problem)}", file=sys.stderr)
    return 2


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
