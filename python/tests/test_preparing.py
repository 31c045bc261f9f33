"""Preparing data sets, against the command."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from boards import ESCARGOT, PUZZLE, SOLUTION, TWO_SOLUTIONS
from test_command import run

import sudoku_bench as sb

TEXTS = sb.read("starter")
BOARDS = sb.read("starter", form="array")


def test_dedupe_keeps_the_first_of_each_class_in_the_form_that_it_came_in():
    mixed = TEXTS[:5] + sb.shuffle(TEXTS[:10], seed=1)
    kept = [*range(5), *range(10, 15)]
    assert sb.dedupe(mixed, indices=True).tolist() == kept
    assert sb.dedupe(mixed, by="exact") == mixed
    assert sb.dedupe(mixed, against=BOARDS[:9]) == mixed[-1:]
    assert sb.dedupe([PUZZLE, SOLUTION], by="solution") == [PUZZLE]
    assert sb.dedupe(pd.Series(mixed, index=range(100, 115))).index.tolist() == [100 + it for it in kept]
    assert sb.dedupe(pl.Series(mixed)).to_list() == [mixed[it] for it in kept]
    array = sb.read("\n".join(mixed), form="array").astype(np.int32)
    assert sb.dedupe(array).dtype == np.int32 and np.array_equal(sb.dedupe(array), array[kept])
    with pytest.raises(sb.BadPuzzle, match="puzzle 1: malformed"):
        sb.dedupe([PUZZLE, "soup"])
    with pytest.raises(ValueError, match='by="exact"'):
        sb.dedupe(sb.read("sixteen"))


def test_split_gives_the_parts_of_the_command(tmp_path):
    run("split", "starter", "--parts", "train=80%,test=20%", "--seed", "3", "--out", tmp_path)
    parts = sb.split(TEXTS, {"train": 0.8, "test": 0.2}, seed=3)
    assert parts == {name: sb.read(tmp_path / f"{name}.txt") for name in ["train", "test"]}
    of_one_grid = [sb.minimise(SOLUTION, seed=seed) for seed in range(60)]
    with pytest.raises(ValueError, match='by="equivalent"'):
        sb.split(of_one_grid, {"train": 0.5, "test": 0.5})


@pytest.mark.parametrize("size", [4, 6, 9, 12])
def test_shuffle_moves_solutions_along(size):
    puzzles = sb.generate(20, seed=1, size=size, form="array").astype(np.int64)
    moved, solutions = sb.shuffle(puzzles, sb.solve(puzzles).reshape(20, -1), seed=2)
    assert (moved.dtype, moved.shape, solutions.shape) == (np.int64, puzzles.shape, (20, size * size))
    assert np.array_equal(sb.solve(moved).ravel(), solutions.ravel())
    assert np.array_equal(sb.shuffle(puzzles, seed=2), moved) and not np.array_equal(sb.shuffle(puzzles), moved)
    if size <= 9:
        assert np.array_equal(sb.canonical(moved), sb.canonical(puzzles))


def test_shuffle_takes_columns_and_moves_each_puzzle_in_its_own_way():
    moved, solutions = sb.shuffle(pd.Series([PUZZLE] * 50), [SOLUTION] * 50)
    assert moved.nunique() == 50 and sb.solve(moved).tolist() == solutions
    with pytest.raises(ValueError, match="one solution"):
        sb.shuffle([PUZZLE], [SOLUTION] * 2)


def test_minimise_and_depth_are_those_of_the_command():
    assert sb.minimise(PUZZLE, seed=5) == run("convert", PUZZLE, "--minimise", "--seed", "5").stdout.strip() != PUZZLE
    assert sb.minimise([TWO_SOLUTIONS], status=True) == ([None], ["multiple"])
    assert sb.depth([PUZZLE, ESCARGOT, TWO_SOLUTIONS], status=True)[0] == [0, 2, None]


@pytest.mark.parametrize("name", ["a.txt", "a.csv.gz", "a.jsonl", "a.parquet", "a.npz"])
def test_what_is_written_reads_back(name, tmp_path):
    sb.write(BOARDS, tmp_path / name, solutions=sb.solve(TEXTS))
    assert (sb.read(tmp_path / name), sb.read(tmp_path / name, solutions=True)) == (TEXTS, sb.solve(TEXTS))
    with pytest.raises(FileExistsError):
        sb.write(BOARDS, tmp_path / name)


def test_a_frame_of_nullable_integers_has_nulls_for_blanks():
    rows = [[cell or None for cell in row] for row in BOARDS.reshape(-1, 81).tolist()]
    for frame in pd.DataFrame(rows, dtype="Int8"), pl.DataFrame(rows, orient="row"):
        assert np.array_equal(sb.solve(frame), sb.solve(BOARDS).reshape(-1, 81))
        assert type(sb.dedupe(frame)) is type(frame)


def test_a_pickled_report_outlives_its_rows():
    report = sb.benchmark("starter", ["dlx", "simd"], sample=20)
    stored, page, ratio = pickle.dumps(report), report.render("html"), report.ratio("dlx", "simd")
    del report
    copy = pickle.loads(pickle.dumps(pickle.loads(stored)))
    assert (copy.render("html"), copy.ratio("dlx", "simd"), copy.solvers) == (page, ratio, ["dlx", "simd"])
