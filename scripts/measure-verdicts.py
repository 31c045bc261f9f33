#!/usr/bin/env python3
"""Measures how often `report` and `diff` are right about solvers whose true ratio is known.

It races copies of one solver, some of them slowed by a known share: `dlx` as a built-in solver, and the example C
adapter as an outside one. It also sets a figure under hard conditions against the same figure under easy ones. Load is
one busy process for each core, unless a row says otherwise. Prints a Markdown table. Use a machine that is otherwise
idle.
"""

import argparse
import csv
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
GATE_PUZZLES = 600
HEAVY_LOADS = [3, 4, 5, 6, 7, 8]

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

    def rows(self, name: str) -> Path:
        return self.folder / f"{'outside' if self.is_outside else 'built-in'}-{name}.csv"

    def program(self, name: str, argument: float | str) -> list[str]:
        return ["--external", f"{name}={quote(str(self.folder / 'slowed-solver'))} {argument}"]

    def run(self, name: str, race: Race) -> Path:
        rows = self.rows(name)
        if self.is_outside:
            command = [PROGRAM, "run", str(PUZZLES), "--out", str(rows), "--solver", ",".join(race.copies)]
            command += ["--sample", str(race.puzzles), "--rounds", race.rounds, "--seed", str(race.seed)]
            for copy, share in race.copies.items():
                command += self.program(copy, share)
        else:
            command = [str(COPIES), str(rows), str(PUZZLES), str(race.puzzles), race.rounds, str(race.seed)]
            command += [f"{copy}={share}" for copy, share in race.copies.items()]
        return run_once(command, rows)

    def against_simd(self, name: str, *arguments: str) -> Path:
        """Races `simd` against `bitmask`, or on the outside track against the C program."""
        rows = self.rows(name)
        command = [PROGRAM, "run", *arguments, "--out", str(rows)]
        if self.is_outside:
            return run_once([*command, "--solver", "simd", *self.program("c", 0)], rows)
        return run_once([*command, "--solver", "bitmask,simd"], rows)


def run_once(command: list[str], rows: Path) -> Path:
    """Rows that the folder already has are used again."""
    if not rows.exists():
        subprocess.run(command, check=True, capture_output=True)
    return rows


@contextmanager
def load(is_loaded: bool, processes: int = os.cpu_count() or 1) -> Iterator[None]:
    # Each ends by itself if this script is killed.
    spin = f"import os\nprint(flush=True)\nwhile os.getppid() == {os.getpid()}: sum(range(10**6))"
    count = processes if is_loaded else 0
    busy = [subprocess.Popen([sys.executable, "-c", spin], stdout=subprocess.PIPE) for _ in range(count)]
    try:
        for process in busy:
            assert process.stdout is not None
            process.stdout.readline()
        yield
    finally:
        for process in busy:
            process.kill()
            process.communicate()


def judge(rows: Path) -> Judgement:
    """What the report says of b against a."""
    command = [PROGRAM, "report", str(rows), "--solver", "a,b", "--baseline", "a", "--format", "json"]
    ranking = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["ranking"]
    comparison = next(rank["versus_baseline"] for rank in ranking if rank["solver"] == "b")
    ends = comparison["interval"]
    return Judgement(
        ratio=comparison["ratio"],
        interval=(ends[0], ends[1]) if ends else None,
        winner=ranking[0]["solver"] if ranking[0]["lead"] == "clear" else None,
    )


def ratio_to(baseline: str, rows: Path, line: int | None = None) -> float:
    """The other solver's time over the baseline's, each puzzle at its fastest round; or that of one line."""
    fastest: dict[tuple[bool, str], int] = {}
    with rows.open(newline="") as file:
        for row in csv.DictReader(file):
            if line is None or int(row["line"]) == line:
                key, time = (row["solver"] == baseline, row["line"]), int(row["time_ns"])
                fastest[key] = min(time, fastest.get(key, time))
    own, others = (sum(time for key, time in fastest.items() if key[0] == wanted) for wanted in [True, False])
    return others / own


def is_within(share: float, figure: float, truth: float) -> bool:
    return abs(figure / truth - 1) <= share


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


def narrow_intervals(track: Track, trials: int) -> Column:
    """With so many puzzles on a quiet machine, an interval is little more than its fixed margin."""
    races = [Race({"a": 0, "b": 0}, 1000, "5", seed) for seed in range(trials)]
    judgements = [judge(track.run(f"narrow-{race.seed}", race)) for race in races]
    title = "identical, yet a clear winner: sample of 1,000, 5 rounds, quiet"
    return {title: tally(j.winner is not None for j in judgements)}


def one_puzzle(track: Track, trials: int) -> Column:
    judgements = []
    for is_loaded in [False, True]:
        with load(is_loaded):
            for seed in range(int(is_loaded), trials, 2):
                judgements.append(judge(track.run(f"auto-{seed}", Race({"a": 0, "b": 0}, 1, "auto", seed))))
    return {"identical, yet a clear winner: one puzzle, `auto`": tally(j.winner is not None for j in judgements)}


def to_precision(track: Track, trials: int) -> Column:
    title = "identical, yet a clear winner: sample of 300, `--precision 2%`"
    if not track.is_outside:
        return {title: ""}
    judgements = []
    for seed in range(trials):
        rows = track.rows(f"precision-{seed}")
        command = [PROGRAM, "run", str(PUZZLES), "--sample", "300", "--seed", str(seed), "--precision", "2%"]
        command += ["--solver", "none", "--out", str(rows), *track.program("a", 0), *track.program("b", 0)]
        with load(seed % 2 == 1):
            judgements.append(judge(run_once(command, rows)))
    return {title: tally(j.winner is not None for j in judgements)}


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
            same = track.run(f"gate-same-{trial}", Race({"a": 0, "b": 0}, GATE_PUZZLES, "5", 0))
            slower = track.run(f"gate-slower-{trial}", Race({"a": 0, "b": MUCH_SLOWER}, GATE_PUZZLES, "5", 0))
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


def one_round(track: Track, trials: int) -> Column:
    """A virtual machine's speed changes for seconds at a time, so each trial has its own quiet runs."""
    is_off = []
    for trial in range(trials):
        quiet = [track.against_simd(f"quiet-round-{trial}-{run}", "starter") for run in range(3)]
        truth = statistics.median(ratio_to("simd", rows) for rows in quiet)
        with load(True):
            loaded = track.against_simd(f"loaded-round-{trial}", "starter")
        is_off.append(not is_within(1 / 3, ratio_to("simd", loaded), truth))
    return {"one round under load is off by a third": tally(is_off)}


def filter_and_protocol(track: Track, trials: int) -> Column:
    title = "one round at a load of 3 to 8: filter and protocol agree within 15%"
    if not track.is_outside:
        return {title: ""}
    ratios = []
    for trial in range(trials):
        rows = track.rows(f"two-ways-{trial}")
        command = [PROGRAM, "run", str(PUZZLES), "--sample", "1000", "--solver", "none", "--out", str(rows)]
        with load(True, HEAVY_LOADS[trial % len(HEAVY_LOADS)]):
            run_once([*command, *track.program("protocol", 0), *track.program("filter", "filter")], rows)
        ratios.append(ratio_to("protocol", rows))
    return {title: tally(is_within(0.15, ratio, 1) for ratio in ratios)}


def one_hard_puzzle(track: Track, trials: int) -> Column:
    others = (ROOT / "datasets/starter.txt").read_text().splitlines()
    famous = (ROOT / "datasets/famous.txt").read_text().splitlines()
    crowd = track.folder / "crowd.txt"
    crowd.write_text("\n".join([*others, next(line for line in famous if "escargot" in line)[:81]]))
    agreements = []
    for trial in range(trials):
        alone = track.against_simd(f"alone-{trial}", "escargot", "--rounds", "auto")
        among = track.against_simd(f"among-{trial}", str(crowd), "--rounds", "30")
        agreements.append(is_within(0.15, ratio_to("simd", alone), ratio_to("simd", among, len(others) + 1)))
    return {"one hard puzzle, `auto`: within 15% of its ratio among others": tally(agreements)}


def main() -> None:
    in_order = [identical_copies, narrow_intervals, one_puzzle, to_precision, slightly_slower, gates]
    in_order += [one_round, filter_and_protocol, one_hard_puzzle]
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
