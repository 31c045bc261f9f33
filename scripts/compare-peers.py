#!/usr/bin/env python3
"""Times the `sudoku` crate, built for this CPU, beside our strategies on every file in a folder.

One thread, limit 2, shuffled puzzles. `run` interleaves the solvers; each figure is the fastest round's mean
of `time_ns`, as a busy machine only ever adds time. Prints a Markdown table.
"""

import argparse
import csv
import io
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from shlex import quote

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()


def build(package: Path, program: str, target: Path, flags: str) -> Path:
    command = ["cargo", "build", "--quiet", "--release", "--target-dir", str(target)]
    subprocess.run(command, cwd=package, env={**os.environ, "RUSTFLAGS": flags}, check=True)
    return target / "release" / program


def fastest_means(command: list[str]) -> dict[str, float]:
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        sys.exit(run.stderr)
    times: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for row in csv.DictReader(io.StringIO(run.stdout)):
        if row["time_ns"]:
            times[row["solver"], row["round"]].append(int(row["time_ns"]))
    means: dict[str, float] = {}
    for (solver, _), values in times.items():
        means[solver] = min(means.get(solver, float("inf")), sum(values) / len(values))
    return means


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+", help="folders of puzzle files, or files")
    parser.add_argument("--solver", default="simd,simd-batch", help="our strategies")
    parser.add_argument("--external", action="append", default=[], metavar="NAME=COMMAND", help="another peer")
    parser.add_argument("--sample", default="4000", help="puzzles from each file")
    parser.add_argument("--rounds", default="20")
    options = parser.parse_args()

    ours = os.environ.get("SUDOKU_BENCH") or build(ROOT, "sudoku-bench", TARGET, "")
    adapter = ROOT / "examples/adapters/sudoku-crate"
    crate = build(adapter, "sudoku-crate-adapter", TARGET / "peer", "-C target-cpu=native")
    peers = [f"crate={quote(str(crate))}", *options.external]
    flags = ["--threads", "1", "--limit", "2", "--shuffle", "--timeout", "none", "--out", "-"]
    flags += ["--solver", options.solver, "--sample", options.sample, "--rounds", options.rounds]
    flags += [word for peer in peers for word in ("--external", peer)]

    names, solvers = [peer.partition("=")[0] for peer in peers], options.solver.split(",")
    pairs = [(peer, solver) for peer in names for solver in solvers]
    header = [f"{name} µs" for name in names + solvers] + [f"{peer} / {solver}" for peer, solver in pairs]
    print("| corpus |", " | ".join(header), "|\n|---|" + "---:|" * len(header))
    for path in options.corpora:
        for file in sorted(filter(Path.is_file, path.iterdir())) if path.is_dir() else [path]:
            ns = fastest_means([str(ours), "run", *flags, "--", str(file)])
            figures = [ns[name] / 1000 for name in names + solvers] + [ns[peer] / ns[solver] for peer, solver in pairs]
            cells = [f"{figure:.0f}" if figure >= 100 else f"{figure:#.3g}" for figure in figures]
            print("|", file.stem, "|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
