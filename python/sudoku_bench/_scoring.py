"""Grading answers, such as a model's."""

from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._arguments import Puzzles
from ._forms import form_of
from ._verdicts import Verdicts


@dataclass(frozen=True, eq=False)
class Score:
    """The accuracy of some answers. The last four attributes have a value for each puzzle, in the puzzles' form.

    Attributes:
        puzzles: The puzzles that count: all that have a solution.
        solved: Those whose answer is a solution.
        share_solved: From 0 to 1. It is None if no puzzle counts, as are the next two.
        interval: The 95% interval of that share.
        share_of_cells: The share of blank cells that were filled right.
        status: "solved", "wrong", or "malformed" if the answer has no grid. A bad puzzle gives its own status.
        blanks: The cells that the puzzle leaves open.
        cells_right: Those in which the answer agrees with the solution, or with the nearest of several.
        note: Why it is not "solved".
    """

    puzzles: int
    solved: int
    share_solved: float | None
    interval: tuple[float, float] | None
    share_of_cells: float | None
    status: Any = field(repr=False)
    blanks: Any = field(repr=False)
    cells_right: Any = field(repr=False)
    note: Any = field(repr=False)


def score(
    puzzles: Puzzles,
    answers: Puzzles,
    *,
    status: bool = False,
    box: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Score:
    """Grades an answer to each puzzle. Any valid solution is right.

    Args:
        answers: In any form that puzzles can have. Two pandas columns are paired by their index, texts that repeat
            their puzzles by those, and others by position. Of a language model's reply, the final answer is taken, or
            else the last attempt. A number that is no digit, such as a padding token, is one wrong cell. A bad answer
            is a result, and never raises.
        status: Leaves bad puzzles out of the figures instead of raising. `Score.status` then has their own status.

    The other arguments are those of `solve`.

    Raises:
        BadPuzzle: A ValueError for the first puzzle that is malformed, has a conflict or no solution, or timed out.

    >>> score([".1..2..4...2...."] * 2, ["So it is 4123231414323241.", "I give up."]).status
    ['solved', 'malformed']
    """
    form = form_of(puzzles, box)
    marks = _native.score(form.request(box, threads, timeout), form_of(form.aligned(answers), box).request(box))
    verdicts = Verdicts(form, marks["verdicts"], worst_good="solved")
    # A bad answer does not make a bad puzzle.
    verdicts.is_bad = ~marks["is_counted"]
    if not status:
        verdicts.raise_if_bad()
    return Score(
        puzzles=marks["puzzles"],
        solved=marks["solved"],
        share_solved=marks["share_solved"],
        interval=marks["interval"],
        share_of_cells=marks["share_of_cells"],
        status=verdicts.statuses(),
        blanks=form.values(marks["blanks"]),
        cells_right=form.values(marks["cells_right"]),
        note=verdicts.notes(),
    )
