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
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

import sudoku_bench as sb

Solve = Callable[[str], object]

MOST_TIMES_THE_KERNEL = 1.3
LEAST_GAIN_ON_TWO_THREADS = 1.8
MOST_MICROSECONDS_ADDED = 2
# The results for so large an array go to memory that the system must first provide.
LARGE_COPIES = 10


def shuffled(source: str, count: int) -> list[str]:
    puzzles = sb.read(source)
    copies = (puzzles * math.ceil(count / len(puzzles)))[:count]
    return list(sb.load(sb.benchmark(copies, "simd-batch", shuffle=True))["puzzle"])


def kernel_seconds(puzzles: list[str], strategy: str) -> float:
    report = sb.benchmark(puzzles, strategy, limit=1, threads=1)
    [figures] = csv.DictReader(report.render("csv").splitlines())
    return float(figures["total_ns"]) / 1e9


def seconds(call: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    results = call(*arguments, **options)
    elapsed = time.perf_counter() - start
    del results
    return elapsed


def seconds_again(call: Callable[..., object], *arguments: object, **options: object) -> float:
    """Those of a second call, whose results get the memory that the first gave back."""
    call(*arguments, **options)
    return seconds(call, *arguments, **options)


def one_by_one(solve: Solve, puzzles: list[str]) -> None:
    for puzzle in puzzles:
        solve(puzzle)


def microseconds_by_round(puzzles: list[str], peers: dict[str, Solve], rounds: int) -> dict[str, NDArray[np.float64]]:
    """For a puzzle, by the way to solve it. Ways that are compared come close together."""
    array = sb.read("\n".join(puzzles).encode(), form="array")
    large = np.tile(array, (LARGE_COPIES, 1, 1))
    ways = {
        "large array, two threads": partial(seconds, sb.solve, large, threads=2),
        "large array": partial(seconds, sb.solve, large, threads=1),
        "simd-batch": partial(kernel_seconds, puzzles, "simd-batch"),
        "array": partial(seconds_again, sb.solve, array, threads=1),
        "array, two threads": partial(seconds_again, sb.solve, array, threads=2),
        "int64 array": partial(seconds_again, sb.solve, array.astype(np.int64), threads=1),
        "list of strings": partial(seconds, sb.solve, puzzles, threads=1),
        "simd": partial(kernel_seconds, puzzles, "simd"),
        "one string a call": partial(seconds, one_by_one, sb.solve, puzzles),
        **{name: partial(seconds, one_by_one, solve, puzzles) for name, solve in peers.items()},
    }
    times = [{name: way() for name, way in ways.items()} for _ in range(rounds)]
    counts = {name: len(large if name.startswith("large") else array) for name in ways}
    return {name: np.array([each[name] for each in times]) * 1e6 / counts[name] for name in ways}


def print_costs(took: dict[str, NDArray[np.float64]], peers: list[str]) -> None:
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
    for peer in peers:
        over_call, over_array = (np.median(took[peer] / took[ours]) for ours in ("one string a call", "array"))
        row(peer, f"{over_call:.1f} times our call, and {over_array:.1f} times our array")


def checked_peer(name: str, puzzles: list[str]) -> Solve:
    solve: Solve = pkgutil.resolve_name(name)
    score = sb.score(puzzles, [solve(puzzle) for puzzle in puzzles])
    if score.solved < score.puzzles:
        sys.exit(f"{name} solves only {score.solved} of {score.puzzles} puzzles")
    return solve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", help="a file of puzzles")
    parser.add_argument("--puzzles", type=int, default=50_000)
    parser.add_argument("--rounds", type=int, default=25)
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="MODULE:FUNCTION",
        help="also time this function, which solves one string",
    )
    options = parser.parse_args()
    puzzles = shuffled(options.input, options.puzzles)
    peers = {name: checked_peer(name, puzzles) for name in options.peer}
    print_costs(microseconds_by_round(puzzles, peers, options.rounds), options.peer)


if __name__ == "__main__":
    main()
