#!/usr/bin/env python3
"""A small solver that speaks the sudoku-bench protocol. Replace `solve` with your own.

sudoku-bench run --solver bitmask --external 'python=python3 examples/adapters/solver.py'
"""

import sys
import time

SIGNS = "123456789ABCDEFGHIJKLMNOP"


def read(puzzle: str, kind: str) -> tuple[list[set[str]], int, int]:
    """The digits that each cell may hold, and the rows and columns of a box."""
    if kind == "pencilmarks":
        return [set(puzzle[at : at + 9]) - {"."} for at in range(0, 729, 9)], 3, 3
    box_rows, box_columns = map(int, kind.split("x"))
    return [set(SIGNS) if sign == "." else {sign} for sign in puzzle], box_rows, box_columns


def solve(puzzle: str, limit: int, kind: str = "3x3") -> tuple[int, str, int]:
    """The number of solutions up to `limit`, the first one or "-", and the number of guesses."""
    allowed, box_rows, box_columns = read(puzzle, kind)
    side = box_rows * box_columns
    units = [
        (row, side + column, 2 * side + row // box_rows * box_rows + column // box_columns)
        for row in range(side)
        for column in range(side)
    ]
    free = [set(SIGNS[:side]) for _ in range(3 * side)]
    cells = [min(digits) if len(digits) == 1 else "." for digits in allowed]
    for cell, digit in enumerate(cells):
        for unit in units[cell]:
            free[unit].discard(digit)
    count, first, guesses = 0, "-", 0

    def candidates(cell: int) -> set[str]:
        row, column, box = units[cell]
        return free[row] & free[column] & free[box] & allowed[cell]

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
            for unit in units[cell]:
                free[unit].remove(cells[cell])
            fill([blank for blank in blanks if blank != cell])
            for unit in units[cell]:
                free[unit].add(cells[cell])

    fill([cell for cell, digit in enumerate(cells) if digit == "."])
    return count, first, guesses


def main() -> None:
    sys.stdin.readline()  # "sudoku-bench 1"
    # With "ready 1" alone, it would get only the usual 9x9 puzzle.
    print("ready 1 takes=sizes,pencilmarks Python", sys.version.split()[0], flush=True)
    for request in sys.stdin:
        puzzle, limit, *kind = request.split()  # The usual 9x9 puzzle comes without a kind.
        start = time.perf_counter_ns()
        count, solution, guesses = solve(puzzle, int(limit), *kind)
        elapsed = time.perf_counter_ns() - start
        print(count, solution, guesses, elapsed, flush=True)


if __name__ == "__main__":
    main()
