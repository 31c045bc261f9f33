#!/usr/bin/env python3
"""Times the `sudoku` crate, built for this CPU, and other peers beside our strategies on each file.

One thread, limit 2, shuffled puzzles. `run` interleaves the solvers, and `report` gives every figure: the mean of each
puzzle's fastest round, and how many times as fast as the fastest peer each strategy is, with its 95% interval. Prints
a Markdown table.
"""

import argparse
import csv
import io
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from shlex import quote

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()

Row = dict[str, str]


def build(package: Path, program: str, target: Path, flags: str) -> Path:
    command = ["cargo", "build", "--quiet", "--release", "--target-dir", str(target)]
    subprocess.run(command, cwd=package, env={**os.environ, "RUSTFLAGS": flags}, check=True)
    return target / "release" / program


def output_of(command: list[str]) -> str:
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        sys.exit(run.stderr)
    return run.stdout


def report(ours: str, rows: str, baseline: str) -> dict[str, Row]:
    text = output_of([ours, "report", rows, "--format", "csv", "--baseline", baseline])
    return {row["solver"]: row for row in csv.DictReader(io.StringIO(text))}


def rounded(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:#.3g}"


def speedup(row: Row) -> str:
    """The report has our time over the peer's, so its bounds change places."""
    times = rounded(1 / float(row["ratio"]))
    if not row["ratio_low"]:
        return times
    return f"{times} ({rounded(1 / float(row['ratio_high']))} to {rounded(1 / float(row['ratio_low']))})"


def compare(ours: str, flags: list[str], file: Path, peers: list[str], solvers: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        rows = str(Path(folder) / "rows.csv")
        output_of([ours, "run", *flags, "--out", rows, "--", str(file)])
        best_ns = {name: float(row["best_ns"]) for name, row in report(ours, rows, solvers[0]).items()}
        against_fastest = report(ours, rows, min(peers, key=lambda peer: best_ns[peer]))
    times = [rounded(best_ns[name] / 1000) for name in peers + solvers]
    return times + [speedup(against_fastest[solver]) for solver in solvers]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+", help="folders of puzzle files, or files")
    parser.add_argument("--solver", default="simd,simd-batch", help="our strategies")
    parser.add_argument("--external", action="append", default=[], metavar="NAME=COMMAND", help="another peer")
    parser.add_argument("--no-crate", action="store_true", help="leave out the crate, which takes only 9x9 givens")
    parser.add_argument("--sample", default="4000", help="puzzles from each file")
    parser.add_argument("--rounds", default="20")
    options = parser.parse_args()
    if options.no_crate and not options.external:
        parser.error("--no-crate leaves no peer; name one with --external")

    ours = os.environ.get("SUDOKU_BENCH") or str(build(ROOT, "sudoku-bench", TARGET, ""))
    externals = options.external
    if not options.no_crate:
        adapter = ROOT / "examples/adapters/sudoku-crate"
        crate = build(adapter, "sudoku-crate-adapter", TARGET / "peer", "-C target-cpu=native")
        externals = [f"crate={quote(str(crate))}", *externals]
    flags = ["--threads", "1", "--limit", "2", "--shuffle", "--timeout", "none"]
    flags += ["--solver", options.solver, "--sample", options.sample, "--rounds", options.rounds]
    flags += [word for external in externals for word in ("--external", external)]

    peers = [external.partition("=")[0] for external in externals]
    solvers = options.solver.split(",")
    header = [f"{name} µs" for name in peers + solvers] + [f"fastest peer / {solver}" for solver in solvers]
    print("| corpus |", " | ".join(header), "|\n|---|" + "---:|" * len(header))
    for path in options.corpora:
        for file in sorted(filter(Path.is_file, path.iterdir())) if path.is_dir() else [path]:
            print("|", file.stem, "|", " | ".join(compare(ours, flags, file, peers, solvers)), "|", flush=True)


if __name__ == "__main__":
    main()
