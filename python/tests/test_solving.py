"""Results, and what becomes of bad puzzles."""

import math
import pickle

import numpy as np
import pandas as pd
import pytest
from boards import CONFLICT, EMPTY, ESCARGOT, PUZZLE, SMALL, SOLUTION, TWO_SOLUTIONS, UNSOLVABLE, array

import sudoku_bench as sb

MIXED = [PUZZLE, TWO_SOLUTIONS, UNSOLVABLE, CONFLICT, PUZZLE[1:], None, 5]
STATUSES = ["unique", "multiple", "unsolvable", "conflict", "malformed", "malformed", "malformed"]


@pytest.mark.parametrize(
    ("bad", "status", "cause"),
    [
        (UNSOLVABLE, "unsolvable", "no solution"),
        (CONFLICT, "conflict", "r1c3"),
        (PUZZLE[1:], "malformed", "80"),
        ("", "malformed", ""),
        ("\ud800" * 81, "malformed", "Unicode"),
        (f"{PUZZLE}\n{PUZZLE}", "malformed", "more than one"),
    ],
    ids=range(6),
)
def test_a_bad_puzzle_raises_with_its_index_and_cause(bad, status, cause):
    with pytest.raises(ValueError, match=f"^puzzle 2: {status}: .*{cause}.*2 of 4") as raised:
        sb.solve([PUZZLE, PUZZLE, bad, CONFLICT])
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.index, error.status) == (2, status) and cause in error.cause
    with pytest.raises(sb.BadPuzzle, match=f"^puzzle 0: {status}"):
        sb.solve(bad)
    assert sb.solve(bad, status=True) == (None, status)


@pytest.mark.parametrize("value", [10, -1, 256, 260, 2**32 + 4, -(2**63)])
def test_a_cell_out_of_range_never_wraps_round(value):
    puzzles = array(PUZZLE, PUZZLE, dtype=np.int64)
    puzzles[1, 2] = value
    with pytest.raises(ValueError, match=f"puzzle 1: malformed: r1c3 is {value},"):
        sb.solve(puzzles)


def test_a_board_whose_boxes_are_its_rows_is_no_usual_one():
    shifted = np.array([np.roll(np.arange(1, 10), row) for row in range(9)])
    assert (sb.check(shifted), sb.check(shifted, box="1x9")) == ("conflict", "unique")


def test_statuses_instead():
    solutions, statuses = sb.solve(MIXED, status=True)
    assert statuses == sb.check(MIXED) == STATUSES
    assert solutions[0] == SOLUTION and sb.score(TWO_SOLUTIONS, solutions[1]).solved == 1
    assert solutions[2:] == [None] * 5
    assert sb.count(MIXED, status=True) == ([1, 2, 0, None, None, None, None], STATUSES)
    assert sb.rate(MIXED, status=True) == ([1.2] + [None] * 6, STATUSES)
    assert [bool(note) for note in sb.check(MIXED, notes=True)[1]] == [False] * 3 + [True] * 4
    assert [sb.check(text) for text in MIXED[:5]] == STATUSES[:5]


def test_an_array_has_zeros_where_there_is_no_solution():
    full_but_wrong = SOLUTION[1:] + SOLUTION[0]
    puzzles = array(UNSOLVABLE, PUZZLE, CONFLICT, full_but_wrong)
    solutions, statuses = sb.solve(puzzles, status=True)
    np.testing.assert_array_equal(solutions, array(EMPTY, SOLUTION, EMPTY, EMPTY))
    assert statuses.tolist() == ["unsolvable", "unique", "conflict", "conflict"]
    assert sb.count(puzzles, status=True)[0].tolist() == [0, 1, -1, -1]


@pytest.mark.parametrize("threads", [1, 2, 7, None])
def test_order_holds_across_many_blocks(threads):
    choices = np.random.default_rng(1).integers(3, size=20_000)
    solutions, statuses = sb.solve(array(PUZZLE, UNSOLVABLE, CONFLICT)[choices], status=True, threads=threads)
    np.testing.assert_array_equal(solutions, array(SOLUTION, EMPTY, EMPTY)[choices])
    np.testing.assert_array_equal(statuses, np.array(["unique", "unsolvable", "conflict"])[choices])


def test_counts():
    many = "53..7....6..195....98....6.8...6...34..8.3..17...2" + "." * 31
    assert sb.count(many) == 1_731_276
    assert sb.count(EMPTY, limit=100_000) == 100_000
    assert sb.count([EMPTY, TWO_SOLUTIONS, UNSOLVABLE, "." * 16], limit=1000) == [1000, 2, 0, 288]
    assert sb.count(UNSOLVABLE) == 0


def test_a_count_that_times_out_is_no_count():
    endless = "." * 256
    assert sb.count([endless, PUZZLE], timeout=0.5, status=True) == ([None, 1], ["gave_up", "unique"])
    with pytest.raises(ValueError, match="puzzle 0: gave_up: out of time"):
        sb.count(endless, timeout=0.05)


def test_ratings():
    assert sb.rate([PUZZLE, ESCARGOT, SOLUTION], full=False) == [1.2, math.inf, 0.0]
    assert sb.rate([PUZZLE, ESCARGOT]) == [1.2, 10.5]
    assert sb.rate(ESCARGOT, full=True, timeout=0.001, status=True) == (None, "gave_up")
    with pytest.raises(ValueError, match="puzzle 1: multiple: it has more than one solution"):
        sb.rate([PUZZLE, TWO_SOLUTIONS])
    with pytest.raises(ValueError, match="9x9"):
        sb.rate(SMALL)


def test_canonical_forms():
    board = array(PUZZLE).reshape(9, 9)
    disguised = np.array([0, 9, 8, 7, 6, 5, 4, 3, 2, 1], np.uint8)[board.T[::-1]]
    np.testing.assert_array_equal(sb.canonical(disguised), sb.canonical(board))
    forms, statuses = sb.canonical([PUZZLE, ESCARGOT, UNSOLVABLE, CONFLICT, SMALL], status=True)
    assert len(set(forms[:3])) == 3 and forms[3:] == [None, ".......1.1.23..."]
    assert statuses == ["ok", "ok", "ok", "conflict", "ok"]


def test_scores():
    one_wrong = SOLUTION[:2] + "1" + SOLUTION[3:]
    puzzles = pd.Series([PUZZLE] * 4, index=list("wxyz"))
    score = sb.score(puzzles, [f"I think it is\n{SOLUTION}\nDone.", one_wrong, "no idea", None])
    assert (score.puzzles, score.solved, score.share_solved) == (4, 1, 0.25)
    assert score.interval[0] < 0.25 < score.interval[1]
    assert score.status.to_dict() == {"w": "solved", "x": "wrong", "y": "malformed", "z": "malformed"}
    assert score.blanks.tolist() == [51] * 4 and score.cells_right.tolist() == [51, 50, 0, 0]
    assert score.share_of_cells == 101 / 204
    assert score.note["w"] == "" and "r1c3" in score.note["x"]


def test_scores_of_arrays():
    answers = array(SOLUTION, EMPTY, SOLUTION, dtype=int).reshape(3, 9, 9)
    answers[2, 0, 0] = 10
    assert sb.score(array(*[PUZZLE] * 3), answers).status.tolist() == ["solved", "wrong", "wrong"]
    with pytest.raises(ValueError, match="numbers are 1 and 3"):
        sb.score([PUZZLE], answers)


def test_a_bad_puzzle_is_not_held_against_the_answers():
    with pytest.raises(ValueError, match="puzzle 1: unsolvable"):
        sb.score([PUZZLE, UNSOLVABLE], [SOLUTION, SOLUTION])
    score = sb.score([PUZZLE, UNSOLVABLE], [SOLUTION, SOLUTION], status=True)
    assert (score.puzzles, score.share_solved, score.status) == (1, 1.0, ["solved", "unsolvable"])
    assert sb.score([], []).share_solved is None


@pytest.mark.parametrize("puzzles", [PUZZLE, [PUZZLE]], ids=["string", "list"])
@pytest.mark.parametrize(
    "option", [{"threads": 0}, {"threads": 1.5}, {"limit": 0}, {"timeout": 0}, {"timeout": math.nan}, {"box": "three"}]
)
def test_a_bad_option_is_named(puzzles, option):
    with pytest.raises((ValueError, TypeError), match=next(iter(option))):
        sb.count(puzzles, **option)


def test_answers_are_paired_by_index_or_by_the_puzzles_that_they_repeat():
    puzzles = pd.Series(sb.read("starter")[:20], index=range(100, 120))
    answers = sb.solve(puzzles)
    assert sb.score(puzzles, answers.sample(frac=1, random_state=1)).solved == 20
    assert sb.score(puzzles, pd.Series(list(answers))).solved == 20
    with pytest.raises(ValueError, match="by index"):
        sb.score(puzzles, answers.set_axis(range(101, 121)))
    replies = [f"For {puzzle} it is {answer}." for puzzle, answer in zip(puzzles, answers, strict=True)]
    assert sb.score(list(puzzles), replies[::-1]).solved == 20


@pytest.mark.parametrize("token", [-100, 10, 256])
def test_a_padding_token_costs_one_cell(token):
    answer = array(SOLUTION).astype(np.int64).reshape(1, 81)
    answer[0, PUZZLE.index(".")] = token
    for answers in (answer, answer.tolist()):
        score = sb.score([PUZZLE], answers)
        assert (score.status[0], score.cells_right[0]) == ("wrong", PUZZLE.count(".") - 1)


def test_large_counts_are_exact_and_never_wrapped():
    sparse = "1.............923.......1.5..89........5....276..........8.......4..2.......1...."
    assert sb.count(sparse) == 41_862_158
    assert sb.count([sparse, PUZZLE]) == [41_862_158, 1]
    assert sb.count("." * 81, status=True) == (None, "gave_up")
