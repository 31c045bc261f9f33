"""Races, their rows and their reports."""

import gc
import html
import shlex
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from boards import CONFLICT, ESCARGOT, PUZZLE, SOLUTION, TWO_SOLUTIONS, UNSOLVABLE, array

import sudoku_bench as sb

ADAPTER = Path(__file__).parents[2] / "examples/adapters/solver.py"


def rows_of(solver, puzzles=(PUZZLE, ESCARGOT), **options):
    return sb.load(sb.benchmark(puzzles, [solver], **options))


def honest(puzzles):
    return sb.solve(puzzles, status=True)[0]


def test_every_kind_of_solver_in_one_race(tmp_path):
    toml = tmp_path / "solvers.toml"
    command = shlex.join([sys.executable, str(ADAPTER)])
    toml.write_text(f'[[solver]]\nname = "listed"\ncommand = """{command}"""\n')
    batch = sb.Function(honest, "batch", batch_size=2, form="array")
    solvers = ["dlx", f"outside={command}", toml, honest, batch]
    report = sb.benchmark([PUZZLE, TWO_SOLUTIONS, CONFLICT], solvers, rounds=2, limit=2, out=tmp_path / "rows.csv")
    assert report.solvers == ["dlx", "outside", "listed", "honest", "batch"]
    # A function stops at one solution, which is less work on the puzzle that has two.
    assert sorted(report.ranking) == ["dlx", "listed", "outside"] and report.ratio("outside", "dlx") > 0
    rows = sb.load(tmp_path / "rows.csv")
    statuses = rows.groupby("solver")["status"].agg(list)
    assert statuses["dlx"] == statuses["outside"] == statuses["listed"] == ["unique", "multiple", "conflict"] * 2
    assert statuses["honest"] == statuses["batch"] == ["solved", "solved", "conflict"] * 2
    assert rows[rows.line == 1].timing.tolist()[:5] == ["alone", "reported", "reported", "alone", "shared"]
    assert set(rows[rows.line == 1].solution) == {SOLUTION}


def test_the_default_solvers_and_named_ones():
    assert sb.benchmark(PUZZLE).solvers == ["naive", "bitmask", "dlx", "simd", "simd-batch"]
    assert sb.benchmark(PUZZLE, {"a": honest, "b": sb.Function(honest)}).solvers == ["a", "b"]


def test_by_default_all_do_the_same_work():
    assert rows_of("simd").status.tolist() == ["unique"] * 2
    assert set(sb.load(sb.benchmark(PUZZLE, ["simd", honest])).status) == {"solved"}


def test_inputs(tmp_path):
    path = tmp_path / "own.txt"
    path.write_text(f"{PUZZLE}\n{PUZZLE[1:]}\n")
    rows = rows_of("simd", ["escargot", path])
    assert (rows.dataset.tolist(), rows.status.tolist()[2]) == (["escargot", "own.txt", "own.txt"], "malformed")
    rows = rows_of("simd", {"train": array(PUZZLE, ESCARGOT), "test": pl.Series([PUZZLE])})
    assert list(zip(rows.dataset, rows.line, strict=True)) == [("train", 1), ("train", 2), ("test", 1)]
    with pytest.raises(ValueError, match="puzzle 1: malformed"):
        rows_of("simd", [PUZZLE, "soup"])


@pytest.mark.parametrize("form", ["text", "array"])
def test_a_function_gets_other_boards(form):
    function = sb.Function(lambda puzzle: sb.solve(puzzle, box="3x2"), form=form)
    rows = rows_of(function, sb.generate(3, seed=1, box="3x2"), box="3x2")
    assert set(zip(rows.status, rows.box, strict=True)) == {("solved", "3x2")}


@pytest.mark.parametrize(
    ("answer", "status", "note"),
    [
        (SOLUTION, "solved", ""),
        (array(SOLUTION).reshape(9, 9), "solved", ""),
        (array(SOLUTION).reshape(9, 9).tolist(), "solved", ""),
        (PUZZLE, "wrong", "blank"),
        (SOLUTION[::-1], "wrong", "not a solution"),
        (array(SOLUTION, dtype=int)[0] + 256, "wrong", "r1c1 is 261"),
        (True, "wrong", "bool"),
        ("soup", "wrong", ""),
        (None, "wrong", ""),
    ],
    ids=range(9),
)
def test_answers_are_verified(answer, status, note):
    [row] = rows_of(lambda _: answer, [PUZZLE]).itertuples()
    assert row.status == status and note in row.note


def test_none_is_right_for_an_unsolvable_puzzle():
    assert rows_of(honest, [UNSOLVABLE]).status.tolist() == ["unsolvable"]


@pytest.mark.parametrize("exception", [ZeroDivisionError("boom"), SystemExit("boom"), OSError("boom\n\ud800")])
def test_an_exception_is_a_crashed_row(exception):
    def fragile(puzzle):
        if puzzle == PUZZLE:
            raise exception
        return sb.solve(puzzle)

    rows = rows_of(fragile)
    assert rows.status.tolist() == ["crashed", "solved"]
    assert rows.note[0].startswith(f"{type(exception).__name__}: boom") and "test_benchmark.py" in rows.note[0]


def test_batches_run_on_the_calling_thread():
    calls = []

    def network(boards):
        calls.append((boards.shape, threading.current_thread()))
        return sb.solve(boards).astype(np.int64).reshape(-1, 81)

    rows = rows_of(sb.Function(network, batch_size=128, form="array"), "starter", threads=2)
    assert set(rows.status) == {"solved"}
    assert set(calls) == {((size, 9, 9), threading.current_thread()) for size in (128, 44)}


@pytest.mark.parametrize(
    ("function", "status", "note"),
    [
        (lambda texts: map(sb.solve, texts), "solved", ""),
        (lambda texts: sb.solve(texts)[:1], "wrong", "1 answer for 2 puzzles"),
        (lambda texts: np.zeros((2, 81)), "wrong", "float64"),
        (lambda texts: np.zeros((2, 80), int), "wrong", "80 cells"),
        (lambda texts: None, "wrong", "NoneType"),
        (lambda texts: texts[2], "crashed", "IndexError"),
    ],
)
def test_a_batch_that_fails_fails_for_all(function, status, note):
    rows = rows_of(sb.Function(function, batch_size=2))
    assert rows.status.tolist() == [status] * 2 and note in rows.note[1]


def test_a_function_that_never_ends_is_stopped():
    def endless(puzzle):
        while True:
            try:
                time.sleep(10)
            except Exception:
                pass

    assert rows_of(endless, timeout=0.05).status.tolist() == ["gave_up"] * 2
    assert signal.getsignal(signal.SIGALRM) == signal.SIG_DFL and signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_off_the_main_thread_a_late_answer_still_does_not_count():
    with ThreadPoolExecutor() as pool:
        rows = pool.submit(rows_of, lambda _: time.sleep(0.05) or SOLUTION, [PUZZLE], timeout=0.01).result()
    assert rows.status[0] == "gave_up" and rows.time_ns[0] >= 50_000_000


def test_an_interrupted_race_resumes(tmp_path):
    out, calls = tmp_path / "rows.csv", []

    def impatient(puzzle):
        calls.append(puzzle)
        if len(calls) == 200:
            raise KeyboardInterrupt
        return sb.solve(puzzle)

    with pytest.raises(KeyboardInterrupt):
        sb.benchmark("starter", impatient, out=out, threads=1)
    kept = sb.load(out)
    assert 0 < len(kept) < 200 and set(kept.status) == {"solved"}
    with pytest.raises(FileExistsError, match="force=True"):
        sb.benchmark("starter", impatient, out=out)
    rows = sb.load(sb.benchmark("starter", impatient, out=out, resume=True))
    assert rows.puzzle.tolist() == sb.read("starter") and set(rows.status) == {"solved"}


@pytest.mark.parametrize(
    ("solvers", "words"),
    [(["dlz"], "dlx"), ([honest, honest], "honest"), ([], "no solver"), ([7], "call"), (["a=no-such-file"], "no-such")],
)
def test_bad_solvers_are_refused(solvers, words):
    with pytest.raises((ValueError, TypeError, OSError), match=words):
        sb.benchmark(PUZZLE, solvers)


def test_rows_have_their_types_and_are_those_of_the_file():
    report = sb.benchmark([PUZZLE, CONFLICT], ["simd", honest])
    frame, polars_frame = sb.load(report), sb.load(report, report, library="polars")
    stored = pd.read_csv(report.paths[0], dtype=frame.dtypes.to_dict()).fillna({"note": ""})
    pd.testing.assert_frame_equal(frame, stored)
    assert frame.solution.tolist() == [SOLUTION, SOLUTION, pd.NA, pd.NA]
    assert (frame.time_ns.dtype, frame.capped.dtype) == ("Int64", "boolean")
    assert polars_frame.columns == list(frame.columns) and polars_frame["guesses"].null_count() == 6
    assert [polars_frame[name].dtype for name in ("solution", "time_ns", "capped")] == [pl.String, pl.Int64, pl.Boolean]


def test_a_report():
    report = sb.benchmark("starter", ["naive", "simd"], sample=40, baseline="naive")
    assert report.ratio("naive", "simd") == pytest.approx(1 / report.ratio("simd", "naive"))
    assert report.to_dict()["baseline"] == "naive" and "simd" in repr(report)
    assert sb.Report(*report.paths, baseline="naive").render("csv") == report.render("csv")
    with pytest.raises(ValueError, match="no solver 'dlx'"):
        report.ratio("dlx", "simd")


def test_a_notebook_gets_the_page_inside_a_frame():
    report = sb.benchmark("starter", ["dlx", "simd"], sample=20)
    frame = report._repr_html_()
    assert frame.startswith("<iframe") and frame.count("<") == 2
    assert "<svg" in report.render("html") and report.render("html") in html.unescape(frame)


def test_rows_without_a_name_last_as_long_as_their_report():
    report = sb.benchmark(PUZZLE, "simd")
    [path] = report.paths
    assert path.exists()
    del report
    gc.collect()
    assert not path.parent.exists()
