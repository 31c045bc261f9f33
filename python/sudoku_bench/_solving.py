"""Solving, counting and checking.

One good string goes to `solve_quickly`, which starts no thread and makes no array.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Digit, No, Options, Puzzles, SomeColumn, Texts, Yes, at_least, solution_limit
from ._forms import form_of
from ._native import solve_quickly
from ._verdicts import Verdicts

if TYPE_CHECKING:
    from typing_extensions import Unpack

# By the number of solutions, counted to two.
STATUS_OF_COUNT = ("unsolvable", "unique", "multiple")


@overload
def solve(puzzles: str, *, status: No = False, **options: Unpack[Options]) -> str: ...
@overload
def solve(puzzles: str, *, status: Yes, **options: Unpack[Options]) -> tuple[str | None, str]: ...
@overload
def solve(puzzles: Texts, *, status: No = False, **options: Unpack[Options]) -> list[str]: ...
@overload
def solve(puzzles: Texts, *, status: Yes, **options: Unpack[Options]) -> tuple[list[str | None], list[str]]: ...
@overload
def solve(puzzles: NDArray[Digit], *, status: No = False, **options: Unpack[Options]) -> NDArray[Digit]: ...
@overload
def solve(puzzles: NDArray[Digit], *, status: Yes, **options: Unpack[Options]) -> tuple[NDArray[Digit], Any]: ...
@overload
def solve(puzzles: SomeColumn, *, status: No = False, **options: Unpack[Options]) -> SomeColumn: ...
@overload
def solve(puzzles: SomeColumn, *, status: Yes, **options: Unpack[Options]) -> tuple[SomeColumn, SomeColumn]: ...
@overload
def solve(puzzles: Puzzles, *, status: bool = False, **options: Unpack[Options]) -> Any: ...
def solve(
    puzzles: Puzzles,
    *,
    status: bool = False,
    box: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any:
    """Gives each puzzle's solution, verified, in the shape and type that the puzzles have.

    A puzzle with several solutions gets one of them; `status` tells which puzzles those are.

    Args:
        puzzles: A string, a list, a pandas or Polars column, or an array of any integer type with 0 for a blank,
            shaped (81,), (9, 9), (n, 81) or (n, 9, 9). Other sizes likewise.
        status: Returns `(solutions, statuses)` instead of raising. Where there is no solution, an array has a board
            of zeros, and all other forms have None or a null.
        box: The rows and columns of a box, such as "3x2", if it is not the usual one for the size.
        threads: By default, all cores.
        timeout: Seconds for each puzzle, after which its status is "gave_up".

    Raises:
        BadPuzzle: A ValueError for the first puzzle that is malformed, has a conflict or no solution, or timed out.

    >>> solve([".1..2..4...2....", "11.............."], status=True)
    (['4123231414323241', None], ['unique', 'conflict'])
    """
    limit = 2 if status else 1
    if quick := _solve_one_text(puzzles, limit, box, threads, timeout):
        return (quick[0], STATUS_OF_COUNT[quick[1]]) if status else quick[0]
    form = form_of(puzzles, box)
    request = form.request(box, threads, timeout)
    if isinstance(form.data, list):
        grids, native = _native.solve_items(request, limit, form.has_cells)
    else:
        grids = np.empty_like(form.data, order="C")
        native = _native.solve_into(request, limit, grids.view(f"u{grids.itemsize}"))
    verdicts = Verdicts(form, native, worst_good="multiple")
    return verdicts.deliver(form.grids(grids, verdicts.is_bad), status)


@overload
def count(puzzles: str, *, limit: int | None = None, status: No = False, **options: Unpack[Options]) -> int: ...
@overload
def count(
    puzzles: str, *, limit: int | None = None, status: Yes, **options: Unpack[Options]
) -> tuple[int | None, str]: ...
@overload
def count(puzzles: Texts, *, limit: int | None = None, status: No = False, **options: Unpack[Options]) -> list[int]: ...
@overload
def count(
    puzzles: Texts, *, limit: int | None = None, status: Yes, **options: Unpack[Options]
) -> tuple[list[int | None], list[str]]: ...
@overload
def count(puzzles: Puzzles, *, limit: int | None = None, status: bool = False, **options: Unpack[Options]) -> Any: ...
def count(
    puzzles: Puzzles,
    *,
    limit: int | None = None,
    status: bool = False,
    box: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any:
    """Gives each puzzle's number of solutions, which may be 0. A lone puzzle is counted on all threads.

    Args:
        limit: Counts no further. Without one the count is exact. At 9x9 a trillion solutions take under a second;
            on a sparse larger board the count never ends.
        status: Returns `(counts, statuses)` instead of raising. Where there is no count, an array has -1, and all
            other forms have None or a null.

    The other arguments are those of `solve`.

    Raises:
        BadPuzzle: A ValueError for the first puzzle that is malformed, has a conflict, timed out, or has more
            solutions than an int64 holds.

    >>> count("." * 16)
    288
    """
    limit = solution_limit(limit)
    if not status and (quick := _solve_one_text(puzzles, limit, box, threads, timeout)):
        return quick[1]
    form = form_of(puzzles, box)
    counts, native = _native.count(form.request(box, threads, timeout), limit)
    verdicts = Verdicts(form, native, worst_good="unsolvable")
    return verdicts.deliver(form.values(counts, verdicts.is_bad), status)


@overload
def check(puzzles: str, *, notes: No = False, **options: Unpack[Options]) -> str: ...
@overload
def check(puzzles: str, *, notes: Yes, **options: Unpack[Options]) -> tuple[str, str]: ...
@overload
def check(puzzles: Texts, *, notes: No = False, **options: Unpack[Options]) -> list[str]: ...
@overload
def check(puzzles: Texts, *, notes: Yes, **options: Unpack[Options]) -> tuple[list[str], list[str]]: ...
@overload
def check(puzzles: Puzzles, *, notes: bool = False, **options: Unpack[Options]) -> Any: ...
def check(
    puzzles: Puzzles,
    *,
    notes: bool = False,
    box: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any:
    """Gives each puzzle's status: "unique", "multiple", "unsolvable", "conflict", "malformed" or "gave_up".

    No puzzle makes it raise. A partly or wholly filled board is a puzzle like any other.

    Args:
        notes: Returns `(statuses, notes)`. A note is the cause of one of the last three statuses, and else empty.

    The other arguments are those of `solve`.

    >>> check([".1..2..4...2....", "." * 16, "soup"])
    ['unique', 'multiple', 'malformed']
    """
    if not notes and (quick := _solve_one_text(puzzles, 2, box, threads, timeout)):
        return STATUS_OF_COUNT[quick[1]]
    form = form_of(puzzles, box)
    _, native = _native.count(form.request(box, threads, timeout), 2)
    verdicts = Verdicts(form, native, worst_good="unique")
    return (verdicts.statuses(), verdicts.notes()) if notes else verdicts.statuses()


def _solve_one_text(
    puzzles: Puzzles, limit: int, box: str | None, threads: int | None, timeout: float | None
) -> tuple[str, int] | None:
    """A solution and the count, unless the call needs the general way."""
    if not isinstance(puzzles, str) or box is not None or timeout is not None:
        return None
    if threads is not None:
        at_least(1, "threads", threads)
    return solve_quickly(puzzles, limit)
