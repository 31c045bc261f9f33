#!/usr/bin/env python3
"""Rates a sample of a rated corpus in full, and prints the agreement and the speed as a Markdown table.

Each line of the corpus has a puzzle and then its published ER or ER/EP/ED. A peer is a shell command that takes
puzzles on standard input, one a line, and prints a line for each that ends in its ER/EP/ED. Times are CPU times on
one thread, from the fastest of interleaved rounds.
"""

import argparse
import csv
import io
import random
import re
import resource
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from shlex import quote

Ratings = list[int]
"""ER, or ER, EP and ED, in tenths."""


@dataclass
class Rater:
    name: str
    command: str
    seconds: list[float] = field(default_factory=list)
    output: str = ""

    def run(self, puzzles: str) -> None:
        before = cpu_of_children()
        run = subprocess.run(self.command, shell=True, input=puzzles, capture_output=True, text=True, check=False)
        self.seconds.append(cpu_of_children() - before)
        if run.returncode != 0:
            sys.exit(f"{self.name} ended with status {run.returncode}: {run.stderr}")
        self.output = run.stdout


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def ratings_ending(line: str) -> Ratings:
    found = re.search(r"(?<![\d.])\d{1,2}\.\d(/\d{1,2}\.\d/\d{1,2}\.\d)?$", line.strip())
    if found is None:
        sys.exit(f"no rating ends this line: {line}")
    return [int(rating.replace(".", "")) for rating in found[0].split("/")]


def our_lines(output: str) -> list[str]:
    return [f"{row['rating']}/{row['ep']}/{row['ed']}" for row in csv.DictReader(io.StringIO(output))]


def table_row(rater: Rater, lines: list[str], published: list[Ratings], our_seconds: float) -> str:
    if len(lines) != len(published):
        sys.exit(f"{rater.name} gave {len(lines)} lines for {len(published)} puzzles")
    pairs = list(zip(map(ratings_ending, lines), published, strict=True))
    counts = [
        sum(given[0] == known[0] for given, known in pairs),
        sum(abs(given[0] - known[0]) <= 1 for given, known in pairs),
        sum(given[: len(known)] == known for given, known in pairs),
    ]
    seconds = min(rater.seconds)
    cells = [rater.name, *(f"{count / len(pairs):.2%}" for count in counts)]
    cells += [f"{1000 * seconds / len(pairs):.2f}", f"{seconds / our_seconds:.1f}"]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--program", default="target/release/sudoku-bench", help="our program, already built")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--sample", type=int, help="puzzles to draw at random [default: all]")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()

    lines = [line for line in options.corpus.read_text().splitlines() if line and not line.startswith("#")]
    lines = random.Random(options.seed).sample(lines, min(options.sample or len(lines), len(lines)))
    published = [ratings_ending(line[81:]) for line in lines]
    puzzles = "".join(f"{line[:81]}\n" for line in lines)

    ours = Rater("sudoku-bench", f"{quote(options.program)} rate - --full --threads 1 --out -")
    peers = [Rater(peer.partition("=")[0], peer.partition("=")[2]) for peer in options.peer]
    for _ in range(max(options.rounds, 1)):
        for rater in [ours, *peers]:
            rater.run(puzzles)

    print(f"{len(lines):,} puzzles of {options.corpus.name}\n")
    print("| rater | ER exact | ER within 0.1 | all published ratings exact | ms a puzzle | time over ours |")
    print("|---|---:|---:|---:|---:|---:|")
    print(table_row(ours, our_lines(ours.output), published, min(ours.seconds)))
    for peer in peers:
        print(table_row(peer, peer.output.splitlines(), published, min(ours.seconds)))


if __name__ == "__main__":
    main()
