#!/usr/bin/env python3
"""Times the installed package against the kernels that it calls, and against other Python solvers.

The puzzles are shuffled copies of those in a file. All ways take turns, and each figure is the fastest round. A
kernel's time is the sum of its rows' times in a benchmark on one thread, to one solution. Prints Markdown tables.
"""

import argparse
import csv
import math
import pkgutil
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import sudoku_bench as sb

MOST_TIMES_THE_KERNEL = 1.3
LEAST_GAIN_ON_TWO_THREADS = 1.8
MOST_MICROSECONDS_ADDED = 2
# A call on an array is then timed over about as long a span as the kernel is.
ARRAY_COPIES = 5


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


def fastest_microseconds(puzzles: list[str], rounds: int) -> dict[str, float]:
    """For a puzzle, by the way to solve it."""
    array = np.tile(sb.read("\n".join(puzzles).encode(), form="array"), (ARRAY_COPIES, 1, 1))
    ways = {
        "simd-batch": partial(kernel_seconds, puzzles, "simd-batch"),
        "uint8 array": partial(seconds, sb.solve, array, threads=1),
        "uint8 array, two threads": partial(seconds, sb.solve, array, threads=2),
        "int64 array": partial(seconds, sb.solve, array.astype(np.int64), threads=1),
        "list of strings": partial(seconds, sb.solve, puzzles, threads=1),
        "simd": partial(kernel_seconds, puzzles, "simd"),
        "one string a call": partial(seconds, one_by_one, puzzles),
    }
    times = [{name: way() for name, way in ways.items()} for _ in range(rounds)]
    counts = {name: len(array) if "array" in name else len(puzzles) for name in ways}
    return {name: min(each[name] for each in times) * 1e6 / counts[name] for name in ways}


def goal(text: str, is_met: bool) -> str:
    return text if is_met else f"{text}: missed"


def print_costs(took: dict[str, float]) -> None:
    def over_kernel(name: str) -> float:
        return took[name] / took["simd-batch"]

    gain = took["uint8 array"] / took["uint8 array, two threads"]
    added = took["one string a call"] - took["simd"]
    comparisons = {name: f"{over_kernel(name):.2f} times `simd-batch`" for name in took if not name.startswith("simd")}
    comparisons["uint8 array, two threads"] = f"{gain:.2f} times as fast as one"
    comparisons["one string a call"] = f"{added:.2f} µs more than `simd`"
    goals = {
        "uint8 array": goal(f"{MOST_TIMES_THE_KERNEL}", over_kernel("uint8 array") <= MOST_TIMES_THE_KERNEL),
        "uint8 array, two threads": goal(f"{LEAST_GAIN_ON_TWO_THREADS}", gain >= LEAST_GAIN_ON_TWO_THREADS),
        "one string a call": goal(f"{MOST_MICROSECONDS_ADDED} µs", added <= MOST_MICROSECONDS_ADDED),
    }
    print("| way | µs a puzzle | which is | goal |\n|---|---:|---|---|")
    for name, microseconds in took.items():
        print(f"| {name} | {microseconds:.3f} | {comparisons.get(name, 'the kernel')} | {goals.get(name, '')} |")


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
    parser.add_argument("--puzzles", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=12)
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
        print_costs(fastest_microseconds(puzzles, options.rounds))


if __name__ == "__main__":
    main()
