#!/usr/bin/env python3
"""Measures how often `report` and `diff` are right about solvers whose true ratio is known.

It races copies of one solver, some of them slowed by a known share: `dlx` as a built-in solver, and the example C
adapter as an outside one. Load is one busy process for each core. Prints a Markdown table. Use a machine that is
otherwise idle.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from shlex import quote

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
PROGRAM = os.environ.get("SUDOKU_BENCH", str(TARGET / "release/sudoku-bench"))
COPIES = TARGET / "release/examples/slowed_copies"
PUZZLES = ROOT / "datasets/minimal.txt"

SIZES = [1, 10, 100, 500]
ROUNDS = ["1", "2", "3", "5"]
SLIGHTLY_SLOWER = 0.03
MUCH_SLOWER = 0.15

Column = dict[str, str]


@dataclass(frozen=True)
class Race:
    """The name of each copy, and the share by which it is slowed."""

    copies: dict[str, float]
    puzzles: int
    rounds: str
    seed: int


@dataclass(frozen=True)
class Judgement:
    ratio: float
    interval: tuple[float, float] | None
    winner: str | None

    def holds(self, truth: float) -> bool | None:
        return None if self.interval is None else self.interval[0] <= truth <= self.interval[1]


@dataclass(frozen=True)
class Track:
    """One kind of solver, and the folder for its rows."""

    is_outside: bool
    folder: Path

    def run(self, name: str, race: Race) -> Path:
        """Rows that the folder already has are used again."""
        rows = self.folder / f"{'outside' if self.is_outside else 'built-in'}-{name}.csv"
        if rows.exists():
            return rows
        if self.is_outside:
            solver = quote(str(self.folder / "slowed-solver"))
            command = [PROGRAM, "run", str(PUZZLES), "--out", str(rows), "--solver", ",".join(race.copies)]
            command += ["--sample", str(race.puzzles), "--rounds", race.rounds, "--seed", str(race.seed)]
            for copy, share in race.copies.items():
                command += ["--external", f"{copy}={solver} {share}"]
        else:
            command = [str(COPIES), str(rows), str(PUZZLES), str(race.puzzles), race.rounds, str(race.seed)]
            command += [f"{copy}={share}" for copy, share in race.copies.items()]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return rows


@contextmanager
def load(is_loaded: bool) -> Iterator[None]:
    # Each ends by itself if this script is killed.
    spin = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**6))"
    count = (os.cpu_count() or 1) if is_loaded else 0
    busy = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(count)]
    try:
        yield
    finally:
        for process in busy:
            process.kill()
            process.wait()


def judge(rows: Path) -> Judgement:
    """What the report says of b against a."""
    command = [PROGRAM, "report", str(rows), "--solver", "a,b", "--baseline", "a", "--format", "json"]
    ranking = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["ranking"]
    comparison = next(rank["versus_baseline"] for rank in ranking if rank["solver"] == "b")
    low, high = comparison["interval"]
    return Judgement(
        ratio=comparison["ratio"],
        interval=(low, high) if comparison["has_interval"] else None,
        winner=ranking[0]["solver"] if ranking[0]["lead"] == "clear" else None,
    )


def gate(*arguments: str | Path) -> int:
    command = [PROGRAM, *map(str, arguments), "--fail-above", "5%"]
    return subprocess.run(command, capture_output=True, check=False).returncode


def tally(results: Iterable[bool | None]) -> str:
    counted = [result for result in results if result is not None]
    return f"{sum(counted)} of {len(counted)}"


def identical_copies(track: Track, trials: int) -> Column:
    by_size: dict[int, list[Judgement]] = {size: [] for size in SIZES}
    for is_loaded in [False, True]:
        with load(is_loaded):
            for seed in range(int(is_loaded), trials, 2):
                rounds = ROUNDS[seed // 2 % len(ROUNDS)]
                for size in SIZES:
                    race = Race({"a": 0, "b": 0}, size, rounds, seed)
                    by_size[size].append(judge(track.run(f"same-{size}-{seed}", race)))
    column = {}
    for size, judgements in by_size.items():
        column[f"identical, yet a clear winner: sample of {size}"] = tally(j.winner is not None for j in judgements)
    everything = [judgement for judgements in by_size.values() for judgement in judgements]
    column["identical: the interval holds 1"] = tally(judgement.holds(1) for judgement in everything)
    return column


def one_puzzle(track: Track, trials: int) -> Column:
    judgements = []
    for is_loaded in [False, True]:
        with load(is_loaded):
            for seed in range(int(is_loaded), trials, 2):
                judgements.append(judge(track.run(f"auto-{seed}", Race({"a": 0, "b": 0}, 1, "auto", seed))))
    return {"identical, yet a clear winner: one puzzle, `auto`": tally(j.winner is not None for j in judgements)}


def slightly_slower(track: Track, trials: int) -> Column:
    column = {}
    everything = []
    for is_loaded, condition in [(False, "quiet"), (True, "under load")]:
        with load(is_loaded):
            races = [Race({"a": 0, "b": SLIGHTLY_SLOWER}, 1000, "5", seed) for seed in range(trials)]
            files = [track.run(f"slower-{is_loaded}-{race.seed}", race) for race in races]
        judgements = [judge(rows) for rows in files]
        column[f"3% slower is called slower, {condition}"] = tally(j.winner == "a" for j in judgements)
        everything += judgements
    column["3% slower: the interval holds 1.03"] = tally(j.holds(1 + SLIGHTLY_SLOWER) for j in everything)
    column["3% slower: the ratio's standard deviation"] = f"{statistics.stdev(j.ratio for j in everything):.2%}"
    return column


def gates(track: Track, trials: int) -> Column:
    """Each trial has an old run, a new one with a regression, and a new one without."""
    with load(True):
        runs = []
        for trial in range(trials + 1):
            same = track.run(f"gate-same-{trial}", Race({"a": 0, "b": 0}, 1000, "5", 0))
            slower = track.run(f"gate-slower-{trial}", Race({"a": 0, "b": MUCH_SLOWER}, 1000, "5", 0))
            runs.append((same, slower))
    column = {}
    for way in ["report", "diff --reference", "diff"]:
        caught, unchanged = [], []
        for (old, slower), (same, _) in pairwise(runs):
            caught.append(compare(way, old, slower))
            unchanged.append(compare(way, old, same))
        column[f"`{way}` catches 15% under load"] = tally(status == 1 for status in caught)
        column[f"`{way}` raises a false alarm"] = tally(status == 1 for status in unchanged)
        column[f"`{way}` cannot decide on no change"] = tally(status == 2 for status in unchanged)
    return column


def compare(way: str, old: Path, new: Path) -> int:
    if way == "report":
        return gate("report", new, "--baseline", "a", "--solver", "a,b")
    if way == "diff":
        return gate("diff", old, new)
    return gate("diff", old, new, "--reference", "a")


def main() -> None:
    in_order = [identical_copies, one_puzzle, slightly_slower, gates]
    experiments = {experiment.__name__: experiment for experiment in in_order}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100, help="for each cell")
    parser.add_argument("--rows", type=Path, help="a folder that keeps the rows, to judge them again")
    parser.add_argument("--only", choices=experiments, action="append", help="leave out the other experiments")
    options = parser.parse_args()

    if "SUDOKU_BENCH" not in os.environ:
        build = ["cargo", "build", "--quiet", "--release", "--bins", "--example", "slowed_copies"]
        subprocess.run(build, cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.rows or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        source = ROOT / "scripts/slowed-solver.c"
        subprocess.run(["cc", "-O2", "-march=native", "-o", str(folder / "slowed-solver"), str(source)], check=True)
        print("| | built-in | outside |\n|---|---:|---:|")
        for name in options.only or experiments:
            built_in, outside = (experiments[name](Track(kind, folder), options.trials) for kind in [False, True])
            for row in built_in:
                print(f"| {row} | {built_in[row]} | {outside[row]} |", flush=True)


if __name__ == "__main__":
    main()
