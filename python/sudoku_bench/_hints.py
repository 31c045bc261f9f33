"""The next digit, and why."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from . import _native
from ._arguments import Puzzles
from ._forms import ListForm, form_of
from ._verdicts import Verdicts


class Candidate(NamedTuple):
    """A digit in a cell. All three count from 1, as in the explanations."""

    row: int
    column: int
    digit: int


@dataclass(frozen=True)
class Step:
    """One deduction.

    Attributes:
        technique: Its name, such as "X-wing".
        rating: On the scale of Sudoku Explainer, if it is a step of that scale.
        explanation: The reasoning in words.
        placement: The digit that it places, if any.
        eliminations: The candidates that it removes.
    """

    technique: str
    rating: float | None
    explanation: str
    placement: Candidate | None
    eliminations: tuple[Candidate, ...]


@dataclass(frozen=True)
class Hint:
    """The steps that `hint` found. It prints as one line for each.

    Attributes:
        status: "unique", or "multiple" if logic alone cannot finish the board.
        steps: In order. There are none for a full board, or if `by` finds nothing.
        board: The board after the steps, as a string.
    """

    status: str
    steps: tuple[Step, ...]
    board: str

    @property
    def placement(self) -> Candidate | None:
        """The first digit that the steps place."""
        return next((step.placement for step in self.steps if step.placement), None)

    def __str__(self) -> str:
        return "\n".join(f"{step.technique}: {step.explanation}" for step in self.steps)


def hint(puzzle: Puzzles, *, whole_path: bool = False, by: Literal["row", "column", "box"] | None = None) -> Hint:
    """Finds the easiest steps to the next digit of one 9x9 board, as `sudoku-bench hint` does.

    Args:
        puzzle: A string, which may hold pencilmarks, or an array or a list of integers.
        whole_path: Goes on until the board is full.
        by: Uses no technique but this: lists the ways to complete each unit of this kind, and takes a digit that all
            of them agree on.

    Raises:
        BadPuzzle: A ValueError if the board is malformed, or has a conflict or no solution.

    >>> hint("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79").steps[0].rating
    1.2
    """
    form = form_of(puzzle, None)
    if len(form.data) != 1:
        raise ValueError(f"a hint is for one puzzle, not for {len(form.data)}")
    request = form.request(None)
    _, native = _native.count(request, 2)
    verdicts = Verdicts(ListForm([puzzle]), native, worst_good="multiple")
    verdicts.raise_if_bad()
    [text], _ = _native.decode(request, False)
    found = _native.hint(text, by, whole_path)
    return Hint(verdicts.statuses()[0], tuple(map(_step, found["steps"])), found["board"])


def _step(native: dict[str, Any]) -> Step:
    placement = native["placement"]
    return Step(
        technique=native["technique"],
        rating=native["rating"],
        explanation=native["explanation"],
        placement=Candidate(*placement) if placement else None,
        eliminations=tuple(Candidate(*candidate) for candidate in native["eliminations"]),
    )
