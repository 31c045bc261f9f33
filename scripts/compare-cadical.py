#!/usr/bin/env python3
"""Times `simd` and the SAT solver CaDiCaL to one solution of each puzzle of a file, on one thread.

The puzzles are lines with square boxes, in the symbols 1-9A-P. CaDiCaL gets exactly-one clauses over the candidates
that the givens leave. Making them is not timed. Set SUDOKU_BENCH if the program is not on the path.
"""

import argparse
import csv
import io
import math
import os
import subprocess
import time
from collections import defaultdict
from itertools import combinations
from pathlib import Path

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
SATISFIABLE = 10
Constraint = tuple[str, int, int]


def constraints(cell: int, digit: int, side: int) -> list[Constraint]:
    row, column = divmod(cell, side)
    width = math.isqrt(side)
    box = row // width * width + column // width
    return [("cell", row, column), ("row", row, digit), ("column", column, digit), ("box", box, digit)]


def dimacs(puzzle: str) -> str:
    side = math.isqrt(len(puzzle))
    givens = [(cell, SYMBOLS.index(sign)) for cell, sign in enumerate(puzzle) if sign in SYMBOLS]
    met = {constraint for cell, digit in givens for constraint in constraints(cell, digit, side)}
    everything = (constraints(cell, digit, side) for cell in range(len(puzzle)) for digit in range(side))
    candidates = [own for own in everything if met.isdisjoint(own)]
    members: defaultdict[Constraint, list[int]] = defaultdict(list)
    for variable, own in enumerate(candidates, 1):
        for constraint in own:
            members[constraint].append(variable)
    rivals = sorted({pair for group in members.values() for pair in combinations(group, 2)})
    clauses = [*members.values(), *([-a, -b] for a, b in rivals)]
    lines = (" ".join(map(str, clause)) + " 0\n" for clause in clauses)
    return f"p cnf {len(candidates)} {len(clauses)}\n" + "".join(lines)


def cadical_seconds(puzzle: str, timeout: int) -> float | None:
    formula = dimacs(puzzle)
    start = time.perf_counter()
    command = ["cadical", "-q", "-t", str(timeout)]
    run = subprocess.run(command, input=formula, text=True, capture_output=True, check=False)
    return time.perf_counter() - start if run.returncode == SATISFIABLE else None


def simd_seconds(puzzle: str, timeout: int) -> float | None:
    command = [os.environ.get("SUDOKU_BENCH", "sudoku-bench"), "run", puzzle, "--solver", "simd", "--limit", "1"]
    command += ["--rounds", "1", "--threads", "1", "--timeout", f"{timeout}s", "--out", "-"]
    run = subprocess.run(command, text=True, capture_output=True, check=False)
    row = next(csv.DictReader(io.StringIO(run.stdout)))
    return int(row["time_ns"]) / 1e9 if row["solution"] else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--timeout", type=int, default=60, help="seconds for each puzzle")
    options = parser.parse_args()
    puzzles = [line for line in options.puzzles.read_text().splitlines() if line and not line.startswith("#")]
    times = [(simd_seconds(puzzle, options.timeout), cadical_seconds(puzzle, options.timeout)) for puzzle in puzzles]
    print("| solver | finished | seconds in all |\n|---|---:|---:|")
    for index, name in enumerate(["`simd`", "CaDiCaL"]):
        own = [pair[index] for pair in times]
        finished = sum(seconds is not None for seconds in own)
        total = sum(options.timeout if seconds is None else seconds for seconds in own)
        print(f"| {name} | {finished} of {len(own)} | {total:.1f} |")


if __name__ == "__main__":
    main()
