"""Ratings and canonical forms."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from numpy.typing import NDArray

from . import _native
from ._arguments import Digit, No, Options, Puzzles, SomeColumn, Texts, Yes
from ._forms import form_of
from ._verdicts import Verdicts

if TYPE_CHECKING:
    from typing_extensions import Unpack


@overload
def rate(puzzles: str, *, full: bool = True, status: No = False, **options: Unpack[Options]) -> float: ...
@overload
def rate(puzzles: str, *, full: bool = True, status: Yes, **options: Unpack[Options]) -> tuple[float | None, str]: ...
@overload
def rate(puzzles: Texts, *, full: bool = True, status: No = False, **options: Unpack[Options]) -> list[float]: ...
@overload
def rate(
    puzzles: Texts, *, full: bool = True, status: Yes, **options: Unpack[Options]
) -> tuple[list[float | None], list[str]]: ...
@overload
def rate(puzzles: Puzzles, *, full: bool = True, status: bool = False, **options: Unpack[Options]) -> Any: ...
def rate(
    puzzles: Puzzles,
    *,
    full: bool = True,
    status: bool = False,
    box: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any:
    """Gives each 9x9 puzzle's rating on the scale of Sudoku Explainer: that of the hardest step that a person needs.

    Args:
        full: The whole scale takes up to seconds for the hardest puzzles. False is much quicker there, and gives
            anything above 4.4 as `math.inf`.
        status: Returns `(ratings, statuses)` instead of raising. Where there is no rating, NumPy and pandas have NaN,
            and all other forms have None or a null.

    The other arguments are those of `solve`.

    Raises:
        BadPuzzle: A ValueError for the first puzzle that is not 9x9 with exactly one solution, or timed out.

    >>> rate("1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..")
    10.5
    """
    form = form_of(puzzles, box)
    ratings, native = _native.rate(form.request(box, threads, timeout), full)
    verdicts = Verdicts(form, native, worst_good="unique")
    return verdicts.deliver(form.values(ratings, verdicts.is_bad), status)


@overload
def canonical(puzzles: str, *, status: No = False, threads: int | None = None) -> str: ...
@overload
def canonical(puzzles: str, *, status: Yes, threads: int | None = None) -> tuple[str | None, str]: ...
@overload
def canonical(puzzles: Texts, *, status: No = False, threads: int | None = None) -> list[str]: ...
@overload
def canonical(puzzles: Texts, *, status: Yes, threads: int | None = None) -> tuple[list[str | None], list[str]]: ...
@overload
def canonical(puzzles: NDArray[Digit], *, status: No = False, threads: int | None = None) -> NDArray[Digit]: ...
@overload
def canonical(puzzles: NDArray[Digit], *, status: Yes, threads: int | None = None) -> tuple[NDArray[Digit], Any]: ...
@overload
def canonical(puzzles: SomeColumn, *, status: No = False, threads: int | None = None) -> SomeColumn: ...
@overload
def canonical(puzzles: SomeColumn, *, status: Yes, threads: int | None = None) -> tuple[SomeColumn, SomeColumn]: ...
@overload
def canonical(puzzles: Puzzles, *, status: bool = False, threads: int | None = None) -> Any: ...
def canonical(puzzles: Puzzles, *, status: bool = False, threads: int | None = None) -> Any:
    """Gives each 9x9 puzzle's canonical form, in the shape and type that the puzzles have.

    Two puzzles have the same form exactly if relabelling digits, transposing, and moving rows, columns, bands and
    stacks turn one into the other. No puzzle is solved, so the status of a good one is "ok".

    The arguments are those of `solve`.

    Raises:
        BadPuzzle: A ValueError for the first puzzle that is malformed, is not 9x9, or has a conflict.

    >>> canonical("7" + "." * 80) == canonical("." * 80 + "2")
    True
    """
    form = form_of(puzzles, None)
    grids, native = _native.canonical(form.request(None, threads), form.has_cells)
    verdicts = Verdicts(form, native, worst_good="ok")
    return verdicts.deliver(form.grids(grids, verdicts.is_bad), status)
