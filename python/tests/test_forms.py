"""Every form of puzzles goes in, and the same form comes out."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from boards import CONFLICT, PUZZLE, SMALL, SMALL_SOLUTION, SOLUTION, UNSOLVABLE, array, cells

import sudoku_bench as sb

CALLS = [sb.solve, sb.count, sb.check, sb.rate, sb.canonical]


@pytest.mark.parametrize(
    "text", [PUZZLE, PUZZLE.replace(".", "0"), f" {PUZZLE}\n", np.str_(PUZZLE), str(array(PUZZLE).reshape(9, 9))]
)
def test_one_string_gives_plain_values(text):
    assert sb.solve(text) == SOLUTION
    assert sb.solve(text, status=True) == (SOLUTION, "unique")
    assert [sb.count(text), sb.check(text), sb.rate(text)] == [1, "unique", 1.2]


@pytest.mark.parametrize("container", [list, tuple, iter])
def test_an_iterable_gives_a_list_and_may_mix_sizes(container):
    assert sb.solve(container([PUZZLE, SMALL])) == [SOLUTION, SMALL_SOLUTION]
    assert sb.count(container([PUZZLE, UNSOLVABLE])) == [1, 0]


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "q", "Q", ">i2", ">u4", ">i8"])
@pytest.mark.parametrize("shape", [(81,), (9, 9), (1, 81), (3, 81), (9, 81), (81, 81), (1, 9, 9), (9, 9, 9)])
def test_an_array_keeps_its_shape_and_type(dtype, shape):
    puzzles = np.resize(cells(PUZZLE), shape).astype(dtype)
    before = puzzles.copy()
    solutions = sb.solve(puzzles)
    np.testing.assert_array_equal(solutions, np.resize(cells(SOLUTION), shape).astype(dtype), strict=True)
    np.testing.assert_array_equal(puzzles, before)
    canonical = np.resize(cells(sb.canonical(PUZZLE)), shape).astype(dtype)
    np.testing.assert_array_equal(sb.canonical(puzzles), canonical, strict=True)
    each = () if shape in [(81,), (9, 9)] else shape[:1]
    assert {np.shape(call(puzzles)) for call in (sb.count, sb.check, sb.rate)} == {each}


@pytest.mark.parametrize(
    "view",
    [
        lambda boards: boards[::2],
        lambda boards: boards[::-1, ::-1],
        lambda boards: boards.transpose(0, 2, 1),
        lambda boards: boards[0].T,
        lambda boards: np.asfortranarray(boards.reshape(-1, 81)),
        lambda boards: np.broadcast_to(boards[0], (3, 9, 9)),
        lambda boards: np.frombuffer(b"x" + boards.astype("i4").tobytes(), "i4", offset=1).reshape(-1, 81),
    ],
)
def test_an_array_may_lie_anyhow_in_memory(view):
    puzzles = sb.generate(6, seed=1, form="array")
    np.testing.assert_array_equal(sb.solve(view(puzzles)), view(sb.solve(puzzles)), strict=True)


def test_masked_cells_are_blank():
    masked = np.ma.array(cells(SOLUTION), mask=array(PUZZLE)[0] == 0)
    assert sb.canonical(masked).tolist() == cells(sb.canonical(PUZZLE))


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    "nothing",
    [[], np.zeros((0, 81), int), np.zeros((0, 16, 16), "u1"), pd.Series([], dtype=str), pl.Series([], dtype=pl.String)],
)
def test_no_puzzles_give_no_results(call, nothing):
    results = call(nothing)
    assert type(results) is type(nothing) and len(results) == 0


@pytest.mark.parametrize("size", [4, 6, 8, 12, 16])
def test_other_sizes(size):
    texts, boards = sb.generate(3, seed=2, size=size), sb.generate(3, seed=2, size=size, form="array")
    solutions = array(*sb.solve(texts))
    np.testing.assert_array_equal(sb.solve(boards), solutions.reshape(3, size, size))
    np.testing.assert_array_equal(sb.solve(boards.reshape(3, -1)), solutions)
    np.testing.assert_array_equal(sb.solve(boards[0]), solutions[0].reshape(size, size))
    assert sb.score(boards, solutions).solved == 3


def test_an_unusual_box():
    texts = sb.generate(20, seed=3, box="3x2")
    assert set(sb.check(texts, box="3x2")) == set(sb.check(array(*texts), box="3x2")) == {"unique"}
    assert set(sb.check(texts)) != {"unique"}
    with pytest.raises(ValueError, match="boxes of 3x2 make no 9x9 board"):
        sb.solve(array(PUZZLE), box="3x2")


def test_sixteen_small_puzzles_need_their_box_to_be_told_from_one_large():
    assert sb.count(array(*[SMALL] * 16), box="2x2").tolist() == [1] * 16


def test_pencilmarks():
    marks = "".join(digit if given in (".", digit) else "." for given in PUZZLE for digit in "123456789")
    assert sb.solve(marks) == sb.solve([marks])[0] == SOLUTION


def test_lists_of_integers_come_back_as_lists():
    rows, solved = (array(text).reshape(9, 9).tolist() for text in (PUZZLE, SOLUTION))
    assert sb.solve(rows) == solved
    assert sb.solve(cells(PUZZLE)) == cells(SOLUTION)
    assert sb.solve([rows, np.array(rows)]) == [solved, solved]
    assert sb.solve([None, cells(PUZZLE), [1, 2]], status=True) == (
        [None, cells(SOLUTION), None],
        ["malformed", "unique", "malformed"],
    )


@pytest.mark.parametrize("dtype", [str, bytes, object])
def test_an_array_of_strings_gives_an_array(dtype):
    solutions, statuses = sb.solve(np.array([PUZZLE, CONFLICT], dtype), status=True)
    assert (solutions.tolist(), statuses.tolist()) == ([SOLUTION, None], ["unique", "conflict"])


@pytest.mark.parametrize("dtype", [object, "str", "string", "string[pyarrow]", "category"])
def test_a_pandas_column_keeps_its_index_and_name(dtype):
    column = pd.Series([PUZZLE, None, UNSOLVABLE], index=["c", "a", "a"], name="quiz", dtype=dtype)
    solutions, statuses = sb.solve(column, status=True)
    counts, ratings = sb.count(column, status=True)[0], sb.rate(column, status=True)[0]
    for result in (solutions, statuses, counts, ratings, sb.check(column), sb.canonical(column, status=True)[0]):
        assert result.name == "quiz" and result.index.equals(column.index)
    assert solutions["c"] == SOLUTION and solutions.isna().tolist() == [False, True, True]
    assert statuses.tolist() == ["unique", "malformed", "unsolvable"]
    assert counts.dtype == "Int64" and counts.tolist() == [1, pd.NA, 0]
    np.testing.assert_array_equal(ratings, [1.2, np.nan, np.nan])
    assert column.isna().tolist() == [False, True, False]
    with pytest.raises(ValueError, match=r"puzzle 1 \(label 'a'\): malformed: it is missing"):
        sb.solve(column)


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_a_polars_column_keeps_its_name(dtype):
    column = pl.Series("quiz", [PUZZLE, None, UNSOLVABLE], dtype)
    solutions, statuses = sb.solve(column, status=True)
    counts, ratings = sb.count(column, status=True)[0], sb.rate(column, status=True)[0]
    assert [(result.name, result.dtype, result.to_list()) for result in (solutions, statuses, counts, ratings)] == [
        ("quiz", pl.String, [SOLUTION, None, None]),
        ("quiz", pl.String, ["unique", "malformed", "unsolvable"]),
        ("quiz", pl.Int64, [1, None, 0]),
        ("quiz", pl.Float64, [1.2, None, None]),
    ]


@pytest.mark.parametrize("dtype", [pl.List(pl.Int8), pl.Array(pl.UInt8, 81)])
def test_a_parquet_column_of_integer_lists(dtype, tmp_path):
    path = tmp_path / "puzzles.parquet"
    pl.DataFrame([pl.Series("quiz", [cells(PUZZLE), cells(UNSOLVABLE)], dtype)]).write_parquet(path)
    solutions, _ = sb.solve(pl.read_parquet(path)["quiz"], status=True)
    assert solutions.dtype == dtype and solutions.to_list() == [cells(SOLUTION), None]
    assert sb.solve(pd.read_parquet(path)["quiz"], status=True)[0].tolist() == [cells(SOLUTION), None]


@pytest.mark.parametrize(
    ("puzzles", "error", "words"),
    [
        (array(PUZZLE, dtype=float), TypeError, "integers, not float64"),
        (array(PUZZLE, dtype=bool), TypeError, "integers, not bool"),
        (np.zeros((2, 80), int), ValueError, "no board has 80 cells"),
        (np.zeros((2, 0), int), ValueError, "no board has 0 cells"),
        (np.zeros((2, 49), int), ValueError, "pass box="),
        (np.zeros((2, 3, 27), int), ValueError, r"not \(2, 3, 27\)"),
        (np.zeros((2, 2, 9, 9), int), ValueError, "has a shape such as"),
        (pd.DataFrame({"a": [PUZZLE], "b": [PUZZLE]}), TypeError, "one column"),
        ([[0] * 9] * 8 + [[0] * 8], ValueError, "puzzle 0: malformed"),
        (Path("puzzles.txt"), TypeError, r"read\(\)"),
        (None, TypeError, "not NoneType"),
        (7, TypeError, "not int"),
    ],
)
def test_what_holds_no_puzzles_is_refused(puzzles, error, words):
    with pytest.raises(error, match=words):
        sb.solve(puzzles)


def test_only_numpy_is_needed():
    program = """
import sys
sys.modules.update(pandas=None, polars=None, pyarrow=None, typing_extensions=None)
import sudoku_bench as sb
assert sb.score(puzzles := sb.generate(5, form="array"), sb.solve(puzzles)).solved == 5
sb.load(sb.benchmark(puzzles, ["simd"]))
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "ImportError: load gives a DataFrame, so it needs pandas or Polars" in ended.stderr
