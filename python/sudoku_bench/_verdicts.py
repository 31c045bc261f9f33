"""The status of each puzzle, and the error for a bad one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._forms import Form, Mask
from ._native import status_names

# From good to bad.
STATUSES = status_names()
CAUSES = {"multiple": "it has more than one solution", "unsolvable": "it has no solution"}


class BadPuzzle(ValueError):
    """The first puzzle that a call has no result for.

    Attributes:
        index: Its position, from 0.
        status: Such as "malformed", "conflict", "unsolvable" or "gave_up".
        cause: The reason in words.
    """

    # Tracebacks then show the name by which it is caught.
    __module__ = "sudoku_bench"

    def __init__(self, message: str, index: int, status: str, cause: str) -> None:
        # With all four in `args`, it can be pickled out of another process.
        super().__init__(message, index, status, cause)
        self.index, self.status, self.cause = index, status, cause

    def __str__(self) -> str:
        return str(self.args[0])


class Verdicts:
    def __init__(self, form: Form, native: tuple[NDArray[np.uint8], dict[int, str]], worst_good: str) -> None:
        """A puzzle is bad if its status comes after `worst_good`."""
        self.form = form
        self.codes, self.notes_by_index = native
        self.is_bad: Mask = self.codes > STATUSES.index(worst_good)

    def statuses(self) -> Any:
        return self.form.values(np.array(STATUSES)[self.codes])

    def notes(self) -> Any:
        notes = np.full(len(self.codes), "", object)
        notes[list(self.notes_by_index)] = list(self.notes_by_index.values())
        return self.form.values(notes)

    def raise_if_bad(self) -> None:
        if not self.is_bad.any():
            return
        index = int(self.is_bad.argmax())
        status = STATUSES[self.codes[index]]
        cause = self.notes_by_index.get(index) or CAUSES.get(status, status)
        message = f"{self.form.label(index)}: {status}: {cause}"
        if len(self.codes) > 1:
            message += f" (bad puzzles: {self.is_bad.sum():,} of {len(self.codes):,})"
        raise BadPuzzle(message, index, status, cause)

    def deliver(self, results: Any, with_status: bool) -> Any:
        """What a call returns."""
        if with_status:
            return results, self.statuses()
        self.raise_if_bad()
        return results
