#!/usr/bin/env python3
"""Times the solvers and some whole commands of two builds, and says whether the newer is slower at any.

The builds take turns on one thread. The solvers count to two on shuffled puzzles, at AVX2 and at AVX-512 if this CPU
has them, and a time is the mean of each puzzle's fastest round. A command's time is that of its fastest run. Prints
Markdown tables, and exits with status 1 if the newer build is slower.
"""

import argparse
import csv
import io
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

CORPORA = ["hardest-11plus", "top1465", "eleven-rated", "kaggle-easy", "minimal-rated", "17-clue", "serg-multiple"]
LEVELS = ["avx2", "avx512"]
# MILLION is that many shuffled 17-clue puzzles, and MINIMAL is minimal-rated.
COMMANDS = [
    "run MILLION --solver simd --rounds 1 --out rows.csv --force",
    "solve MILLION",
    "generate --count 20000 --seed 1",
    "rate MINIMAL --full",
    "dedupe MINIMAL --by solution",
]
# Two copies of one build differ by up to 3%, so this still counts as no slower.
NO_SLOWER = 0.97
ROUNDS_IN_A_TURN = 2


@dataclass
class Build:
    program: str
    # By solver, then by the puzzle's line.
    fastest_ns: defaultdict[str, dict[str, int]] = field(default_factory=lambda: defaultdict(dict))

    def take_turn(self, flags: list[str]) -> None:
        run = subprocess.run([self.program, "run", *flags], capture_output=True, text=True, check=False)
        if run.returncode != 0:
            sys.exit(run.stderr)
        rows = csv.reader(io.StringIO(run.stdout))
        header = next(rows)
        solver, line, time_ns = (header.index(name) for name in ("solver", "line", "time_ns"))
        for row in rows:
            if row[time_ns]:
                times, ns = self.fastest_ns[row[solver]], int(row[time_ns])
                times[row[line]] = min(ns, times.get(row[line], ns))

    def micros(self, solver: str) -> float:
        return statistics.fmean(self.fastest_ns[solver].values()) / 1000


@dataclass
class Ratio:
    slower: float
    faster: float

    def holds(self) -> bool:
        return self.slower / self.faster >= NO_SLOWER

    def __str__(self) -> str:
        verdict = "" if self.holds() else ", **slower**"
        return f"{self.slower:#.3g} / {self.faster:#.3g} = {self.slower / self.faster:.2f}{verdict}"


def has_level(program: str, level: str) -> bool:
    return subprocess.run([program, "solvers", "--simd", level], capture_output=True, check=False).returncode == 0


def find(folder: Path, corpus: str) -> Path:
    return next(folder.glob(f"{corpus}.*"), None) or sys.exit(f"{folder} has no file for {corpus}")


def compare(options: argparse.Namespace, level: str, corpus: str) -> list[Ratio]:
    flags = ["--solver", "simd,simd-batch", "--simd", level, "--threads", "1", "--limit", "2", "--timeout", "none"]
    flags += ["--shuffle", "--sample", options.sample, "--rounds", str(ROUNDS_IN_A_TURN), "--out", "-"]
    flags += ["--", str(find(options.corpora, corpus))]
    old, new = Build(options.old), Build(options.new)
    # A machine may be at its fastest only now and then, and both builds must meet such a moment.
    end = time.monotonic() + options.seconds
    while not new.fastest_ns or time.monotonic() < end:
        old.take_turn(flags)
        new.take_turn(flags)
    return [Ratio(old.micros(solver), new.micros(solver)) for solver in ("simd", "simd-batch")]


def seconds_of(program: str, arguments: list[str], folder: str) -> float:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    subprocess.run([program, *arguments, "--threads", "1"], cwd=folder, stdout=quiet, stderr=quiet, check=True)
    return time.perf_counter() - start


def compare_commands(options: argparse.Namespace) -> Iterator[tuple[str, Ratio]]:
    programs = [str(Path(program).resolve()) for program in (options.old, options.new)]
    with tempfile.TemporaryDirectory() as folder:
        sparse, minimal = (str(find(options.corpora, name).resolve()) for name in ("17-clue", "minimal-rated"))
        copies = subprocess.run([options.new, "convert", sparse, "--copies", "21"], capture_output=True, check=True)
        Path(folder, "million.txt").write_bytes(b"".join(copies.stdout.splitlines(keepends=True)[:1_000_000]))
        for command in COMMANDS:
            arguments = [{"MILLION": "million.txt", "MINIMAL": minimal}.get(word, word) for word in command.split()]
            end = time.monotonic() + options.seconds
            runs: list[list[float]] = []
            while not runs or time.monotonic() < end:
                runs.append([seconds_of(program, arguments, folder) for program in programs])
            yield command, Ratio(min(old for old, _ in runs), min(new for _, new in runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", help="the older sudoku-bench")
    parser.add_argument("new", help="the newer sudoku-bench")
    parser.add_argument("corpora", type=Path, help=f"a folder with files named {', '.join(CORPORA)}")
    parser.add_argument("--level", choices=LEVELS, help="only this level")
    parser.add_argument("--sample", default="2000", help="puzzles from each file")
    parser.add_argument("--seconds", type=float, default=10, help="for each row")
    options = parser.parse_args()
    wanted = [options.level] if options.level else LEVELS
    levels = [level for level in wanted if has_level(options.new, level)]
    if not levels:
        sys.exit(f"this CPU has no {' and no '.join(wanted)}")

    print("| level | corpus | `simd`, old / new µs | `simd-batch`, old / new µs |")
    print("|---|---|---:|---:|")
    missed = 0
    for level in levels:
        for corpus in CORPORA:
            ratios = compare(options, level, corpus)
            print(f"| {level} | {corpus} |", " | ".join(map(str, ratios)), "|", flush=True)
            missed += sum(not ratio.holds() for ratio in ratios)
    print("\n| command | old / new seconds |\n|---|---:|")
    for command, ratio in compare_commands(options):
        print(f"| `{command}` | {ratio} |", flush=True)
        missed += not ratio.holds()
    if missed:
        sys.exit(f"\nThe newer build is slower at {missed} of these.")


if __name__ == "__main__":
    main()
