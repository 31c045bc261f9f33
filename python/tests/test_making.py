"""Generating puzzles, and hints."""

import numpy as np
import pytest
from boards import CONFLICT, PUZZLE, SMALL, SOLUTION, TWO_SOLUTIONS, UNSOLVABLE, array

import sudoku_bench as sb


def test_only_a_seed_repeats_puzzles():
    assert sb.generate(30, seed=4, threads=1) == sb.generate(30, seed=4, threads=3)
    assert sb.generate() != sb.generate()
    assert sb.generate(0) == [] and sb.generate(0, size=4, form="array").shape == (0, 4, 4)


def test_options_of_generate():
    boards = sb.generate(10, seed=1, clues=30, symmetry="rotational", form="array")
    assert np.count_nonzero(boards, axis=(1, 2)).tolist() == [30] * 10
    np.testing.assert_array_equal(boards > 0, boards[:, ::-1, ::-1] > 0)
    assert sb.rate(sb.generate(3, seed=1, difficulty=2.6)) == [2.6] * 3
    for kind in ("unique", "multiple", "unsolvable"):
        assert sb.check(sb.generate(3, seed=1, kind=kind)) == [kind] * 3


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"kind": "odd"}, "kind must be one of"),
        ({"form": "tensor"}, "form must be one of"),
        ({"clues": 5}, "clues"),
        ({"size": 7}, "pass box="),
        ({"size": 9, "box": "2x3"}, "make no 9x9"),
        ({"count": -1}, "count must be at least 0"),
        ({"difficulty": "fiendish"}, "easy, medium"),
    ],
)
def test_generate_refuses(options, words):
    with pytest.raises(ValueError, match=words):
        sb.generate(**options)


@pytest.mark.parametrize("puzzle", [PUZZLE, array(PUZZLE).reshape(9, 9)], ids=["string", "array"])
def test_a_hint_places_a_right_digit(puzzle):
    hint = sb.hint(puzzle)
    row, column, digit = hint.placement
    cell = (row - 1) * 9 + column - 1
    assert PUZZLE[cell] == "." and SOLUTION[cell] == hint.board[cell] == str(digit)
    assert hint.status == "unique" and f"r{row}c{column}" in str(hint)


def test_the_whole_path_removes_no_right_digit():
    [puzzle] = sb.generate(seed=1, difficulty="hard")
    hint = sb.hint(puzzle, whole_path=True)
    assert hint.board == sb.solve(puzzle)
    removed = [candidate for step in hint.steps for candidate in step.eliminations]
    assert removed and all(hint.board[(row - 1) * 9 + column - 1] != str(digit) for row, column, digit in removed)


def test_hints_for_other_boards():
    assert sb.hint(TWO_SOLUTIONS).status == "multiple"
    assert sb.hint(SOLUTION).placement is None
    assert "row" in str(sb.hint(PUZZLE, by="row"))
    for board, words in [(CONFLICT, "conflict"), (UNSOLVABLE, "no solution"), (SMALL, "9x9"), ([PUZZLE] * 2, "one")]:
        with pytest.raises(ValueError, match=words):
            sb.hint(board)


def test_a_search_gives_neighbours_and_leaves_out_known_ones():
    [start] = sb.generate(seed=1)
    near = sb.search(start, "neighbours")
    assert near
    assert sb.count(near) == [1] * len(near)
    assert sb.search(start, "neighbours", against=near[1:]) == near[:1]
    assert sb.search([start], "few-clues", steps=10, count=2, form="array").shape == (2, 9, 9)
    with pytest.raises(ValueError, match="multiple"):
        sb.search("." * 81, "neighbours")


def test_clues_take_a_range_or_a_pattern():
    assert {81 - puzzle.count(".") for puzzle in sb.generate(40, seed=1, clues=(28, 30))} == {28, 29, 30}
    mask = "".join("." if sign == "." else "x" for sign in sb.generate(seed=1, clues=28)[0])
    [made] = sb.generate(seed=2, pattern=mask)
    assert [sign == "." for sign in made] == [sign == "." for sign in mask]
