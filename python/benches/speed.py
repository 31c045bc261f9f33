#!/usr/bin/env python3
"""Times the installed package against the kernels that it calls, and against other Python solvers.

The puzzles are shuffled copies of those in a file. All ways take turns, and ways are compared within a round, since a
machine's speed drifts; each figure is the median of the rounds. A kernel's time is the sum of its rows' times in a
benchmark on one thread, to one solution. Prints a Markdown table.
"""

import argparse
import csv
import math
import pkgutil
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

import sudoku_bench as sb

MOST_TIMES_THE_KERNEL = 1.3
LEAST_GAIN_ON_TWO_THREADS = 1.8
MOST_MICROSECONDS_ADDED = 2
# The results for so large an array go to memory that the system must first provide.
LARGE_COPIES = 10


def shuffled(source: str, count: int) -> list[str]:
    puzzles = sb.read(source)
    copies = (puzzles * math.ceil(count / len(puzzles)))[:count]
    return list(sb.load(sb.benchmark(copies, "simd-batch", shuffle=True))["puzzle"])


def figures_of(report: sb.Report) -> list[dict[str, str]]:
    return list(csv.DictReader(report.render("csv").splitlines()))


def kernel_seconds(puzzles: list[str], strategy: str) -> float:
    [figures] = figures_of(sb.benchmark(puzzles, strategy, limit=1, threads=1))
    return float(figures["total_ns"]) / 1e9


def seconds(call: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    results = call(*arguments, **options)
    elapsed = time.perf_counter() - start
    del results
    return elapsed


def one_by_one(puzzles: list[str]) -> None:
    for puzzle in puzzles:
        sb.solve(puzzle)


def microseconds_by_round(puzzles: list[str], rounds: int) -> dict[str, NDArray[np.float64]]:
    """For a puzzle, by the way to solve it. Ways that are compared come close together."""
    array = sb.read("\n".join(puzzles).encode(), form="array")
    large = np.tile(array, (LARGE_COPIES, 1, 1))
    ways = {
        "large array, two threads": partial(seconds, sb.solve, large, threads=2),
        "large array": partial(seconds, sb.solve, large, threads=1),
        "simd-batch": partial(kernel_seconds, puzzles, "simd-batch"),
        "array": partial(seconds, sb.solve, array, threads=1),
        "array, two threads": partial(seconds, sb.solve, array, threads=2),
        "int64 array": partial(seconds, sb.solve, array.astype(np.int64), threads=1),
        "list of strings": partial(seconds, sb.solve, puzzles, threads=1),
        "simd": partial(kernel_seconds, puzzles, "simd"),
        "one string a call": partial(seconds, one_by_one, puzzles),
    }
    times = [{name: way() for name, way in ways.items()} for _ in range(rounds)]
    counts = {name: len(large if name.startswith("large") else array) for name in ways}
    return {name: np.array([each[name] for each in times]) * 1e6 / counts[name] for name in ways}


def print_costs(took: dict[str, NDArray[np.float64]]) -> None:
    def row(name: str, comparison: str, is_met: bool = True) -> None:
        print(f"| {name} | {np.median(took[name]):.2f} | {comparison}{'' if is_met else ': misses its goal'} |")

    def over_kernel(name: str, goal: float = math.inf) -> None:
        ratio = np.median(took[name] / took["simd-batch"])
        row(name, f"{ratio:.2f} times `simd-batch`", bool(ratio <= goal))

    print("| way | µs a puzzle | which is |\n|---|---:|---|")
    row("simd-batch", "the kernel for many")
    for name in ("array", "large array"):
        over_kernel(name, MOST_TIMES_THE_KERNEL)
        gain = np.median(took[name] / took[f"{name}, two threads"])
        row(f"{name}, two threads", f"{gain:.2f} times as fast as one", bool(gain >= LEAST_GAIN_ON_TWO_THREADS))
    over_kernel("int64 array")
    over_kernel("list of strings")
    row("simd", "the kernel for one")
    added = np.median(took["one string a call"] - took["simd"])
    row("one string a call", f"{added:.2f} µs more than `simd`", bool(added <= MOST_MICROSECONDS_ADDED))


def print_race(puzzles: list[str], peers: list[str], rounds: int) -> None:
    solvers = {"sudoku_bench": sb.solve} | {peer: pkgutil.resolve_name(peer) for peer in peers}
    report = sb.benchmark(puzzles, solvers, limit=1, threads=1, rounds=rounds, baseline="sudoku_bench")
    print("| function | µs a puzzle | times ours | 95% interval | not solved |\n|---|---:|---:|---:|---:|")
    for row in figures_of(report):
        best, ratio, low, high = (float(row[key] or "nan") for key in ("best_ns", "ratio", "ratio_low", "ratio_high"))
        interval = "" if math.isnan(low) else f"{low:.2f} to {high:.2f}"
        failures = sum(int(row[status]) for status in ("gave_up", "wrong", "crashed"))
        print(f"| {row['solver']} | {best / 1e3:.2f} | {ratio:.2f} | {interval} | {failures} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", help="a file of puzzles")
    parser.add_argument("--puzzles", type=int, default=50_000)
    parser.add_argument("--rounds", type=int, default=25)
    parser.add_argument(
        "--peer",
        action="append",
        metavar="MODULE:FUNCTION",
        help="instead, race `solve` against this function, which takes one string",
    )
    options = parser.parse_args()
    puzzles = shuffled(options.input, options.puzzles)
    if options.peer:
        print_race(puzzles, options.peer, options.rounds)
    else:
        print_costs(microseconds_by_round(puzzles, options.rounds))


if __name__ == "__main__":
    main()
