"""`python -m texbench plot|report RESULT... -o OUT`, which the program's commands of those names run."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from texbench.draw import render
from texbench.page import report_page
from texbench.plan import plan_plots
from texbench.results import InputError, Result, load_all
from texbench.text import counted, printable, slug, unique


def write_plots(results: Sequence[Result], folder: Path) -> str:
    plots = [plot for result in results for plot in plan_plots(result)]
    if not plots:
        raise InputError("there is no measured case to plot. `texbench report` shows the skipped and failed ones.")
    folder.mkdir(parents=True, exist_ok=True)
    names = [slug(f"{plot.result.label} {plot.name}" if len(results) > 1 else plot.name) for plot in plots]
    for plot, name in zip(plots, unique(names), strict=True):
        for suffix, image in render(plot, ["png", "svg"]).items():
            (folder / f"{name}.{suffix}").write_bytes(image)
    return f"Wrote {counted(len(plots), 'plot')}, as PNG and SVG, to {folder}"


def write_report(results: Sequence[Result], file: Path) -> str:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(report_page(results), encoding="utf-8")
    return f"Wrote {file}"


def check_output(command: str, output: Path, inputs: Sequence[Path]) -> None:
    if not output.exists():
        return
    if any(output.samefile(file) for file in inputs):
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
    arguments = parser.parse_args(words)
    write = write_plots if arguments.command == "plot" else write_report
    try:
        results = load_all(arguments.results)
        check_output(arguments.command, arguments.output, arguments.results)
        print(printable(write(results, arguments.output)), file=sys.stderr)
        return 0
    except InputError as error:
        problem = str(error)
    except OSError as error:
        problem = f"cannot write {error.filename or arguments.output}: {error.strerror}. Name another place with -o."
    print(f"texbench: {printable(problem)}", file=sys.stderr)
    return 2


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
