#!/usr/bin/env python3
"""A small solver that speaks the sudoku-bench protocol. Replace `solve` with your own.

sudoku-bench run --solver bitmask --external 'python=python3 examples/adapters/solver.py'
"""

import sys
import time

UNITS = [(cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3) for cell in range(81)]


def solve(puzzle: str, limit: int) -> tuple[int, str, int]:
    """The number of solutions up to `limit`, the first one or "-", and the number of guesses."""
    cells = list(puzzle)
    free = [set("123456789") for _ in range(27)]
    for cell, digit in enumerate(cells):
        for unit in UNITS[cell]:
            free[unit].discard(digit)
    count, first, guesses = 0, "-", 0

    def candidates(cell: int) -> set[str]:
        row, column, box = UNITS[cell]
        return free[row] & free[column] & free[box]

    def fill(blanks: list[int]) -> None:
        nonlocal count, first, guesses
        if not blanks:
            first = first if count else "".join(cells)
            count += 1
            return
        cell = min(blanks, key=lambda blank: len(candidates(blank)))
        digits = sorted(candidates(cell))
        while digits and count < limit:
            cells[cell] = digits.pop()
            guesses += bool(digits)
            for unit in UNITS[cell]:
                free[unit].remove(cells[cell])
            fill([blank for blank in blanks if blank != cell])
            for unit in UNITS[cell]:
                free[unit].add(cells[cell])

    fill([cell for cell in range(81) if cells[cell] == "."])
    return count, first, guesses


def main() -> None:
    sys.stdin.readline()  # "sudoku-bench 1"
    print("ready 1 Python", sys.version.split()[0], flush=True)
    for request in sys.stdin:
        puzzle, limit = request.split()
        start = time.perf_counter_ns()
        count, solution, guesses = solve(puzzle, int(limit))
        elapsed = time.perf_counter_ns() - start
        print(count, solution, guesses, elapsed, flush=True)


if __name__ == "__main__":
    main()
