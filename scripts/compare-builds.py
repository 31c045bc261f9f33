#!/usr/bin/env python3
"""Times `simd` and `simd-batch` of two builds, and says whether the newer meets its goals over the first release.

One thread, limit 2, shuffled puzzles, at AVX2 and at AVX-512 if this CPU has them. The builds take turns, and a time
is the mean of each puzzle's fastest round. Prints a Markdown table, and exits with status 1 if a goal is missed.
"""

import argparse
import csv
import io
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

HARD = ["hardest-11plus", "top1465", "eleven-rated"]
OTHERS = ["kaggle-easy", "minimal-rated", "17-clue", "serg-multiple"]
# How many times as fast as the older build each solver must be on the hard corpora.
SINGLE_GOAL = 1.1
BATCH_GOALS = {"avx2": 1.3, "avx512": 1.6}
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
    goal: float

    def holds(self) -> bool:
        return self.slower / self.faster >= self.goal

    def __str__(self) -> str:
        verdict = "" if self.holds() else f", **under {self.goal}**"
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
    is_hard = corpus in HARD
    return [
        Ratio(old.micros("simd"), new.micros("simd"), SINGLE_GOAL if is_hard else NO_SLOWER),
        Ratio(old.micros("simd-batch"), new.micros("simd-batch"), BATCH_GOALS[level] if is_hard else NO_SLOWER),
        Ratio(new.micros("simd"), new.micros("simd-batch"), NO_SLOWER),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", help="the older sudoku-bench")
    parser.add_argument("new", help="the newer sudoku-bench")
    parser.add_argument("corpora", type=Path, help=f"a folder with files named {', '.join(HARD + OTHERS)}")
    parser.add_argument("--level", choices=list(BATCH_GOALS), help="only this level")
    parser.add_argument("--sample", default="2000", help="puzzles from each file")
    parser.add_argument("--seconds", type=float, default=10, help="for each corpus at each level")
    options = parser.parse_args()
    wanted = [options.level] if options.level else list(BATCH_GOALS)
    levels = [level for level in wanted if has_level(options.new, level)]
    if not levels:
        sys.exit(f"this CPU has no {' and no '.join(wanted)}")

    print("| level | corpus | `simd`, old / new µs | `simd-batch`, old / new µs | new `simd` / `simd-batch` |")
    print("|---|---|---:|---:|---:|")
    missed = 0
    for level in levels:
        for corpus in HARD + OTHERS:
            ratios = compare(options, level, corpus)
            print(f"| {level} | {corpus} |", " | ".join(map(str, ratios)), "|", flush=True)
            missed += sum(not ratio.holds() for ratio in ratios)
    if missed:
        sys.exit(f"\nGoals missed: {missed}.")
    print("\nEvery goal holds.")


if __name__ == "__main__":
    main()
