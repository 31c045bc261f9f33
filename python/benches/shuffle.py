#!/usr/bin/env python3
"""Times `shuffle` on puzzles with their solutions, beside the same job in plain NumPy.

All ways take turns, and each ratio is the median of those within a round. Prints a Markdown table.
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import sudoku_bench as sb

Boards = NDArray[Any]
GOAL = 50

rng = np.random.default_rng(0)


def board_by_board(puzzles: Boards, solutions: Boards) -> tuple[Boards, Boards]:
    """As a data loader's transform does it."""
    new_puzzles, new_solutions = np.empty_like(puzzles), np.empty_like(solutions)
    for index in range(len(puzzles)):
        rows, columns = (np.concatenate([3 * group + rng.permutation(3) for group in rng.permutation(3)]) for _ in "rc")
        labels = np.concatenate([[0], 1 + rng.permutation(9)])
        is_transposed = rng.random() < 0.5
        for old, new in (puzzles, new_puzzles), (solutions, new_solutions):
            new[index] = labels[(old[index].T if is_transposed else old[index])[rows][:, columns]]
    return new_puzzles, new_solutions


def whole_batch(puzzles: Boards, solutions: Boards) -> tuple[Boards, Boards]:
    count = len(puzzles)

    def line_orders() -> Boards:
        groups, within = rng.random((count, 3, 1)).argsort(1), rng.random((count, 3, 3)).argsort(2)
        return (3 * groups + within).reshape(count, 9)

    rows, columns = line_orders()[:, :, None], line_orders()[:, None, :]
    sources = np.where(rng.random((count, 1, 1)) < 0.5, 9 * rows + columns, rows + 9 * columns).reshape(count, 81)
    labels = np.pad(1 + rng.random((count, 9)).argsort(1), ((0, 0), (1, 0))).astype(puzzles.dtype)

    def moved(boards: Boards) -> Boards:
        cells = np.take_along_axis(boards.reshape(count, 81), sources, 1)
        return np.take_along_axis(labels, cells, 1).reshape(boards.shape)

    return moved(puzzles), moved(solutions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batch", type=int, default=1024)
    parser.add_argument("--rounds", type=int, default=101)
    options = parser.parse_args()
    puzzles = sb.generate(options.batch, seed=1, form="array")
    solutions = sb.solve(puzzles)
    ways: dict[str, Callable[[Boards, Boards], tuple[Boards, Boards]]] = {
        "`shuffle`": sb.shuffle,
        "NumPy, board by board": board_by_board,
        "NumPy, the whole batch at once": whole_batch,
    }
    seconds = np.empty((options.rounds, len(ways)))
    for round_number in range(options.rounds):
        for place, way in enumerate(ways.values()):
            start = time.perf_counter()
            new_puzzles, new_solutions = way(puzzles, solutions)
            seconds[round_number, place] = time.perf_counter() - start
            if not np.array_equal(sb.solve(new_puzzles, threads=1), new_solutions):
                raise SystemExit(f"{list(ways)[place]} parts puzzles from their solutions")
    print(f"| way | µs a pair | times as long (goal: {GOAL}) |\n|---|---:|---:|")
    for name, times in zip(ways, seconds.T, strict=True):
        print(f"| {name} | {np.median(times) * 1e6 / options.batch:.2f} | {np.median(times / seconds[:, 0]):.1f} |")


if __name__ == "__main__":
    main()
