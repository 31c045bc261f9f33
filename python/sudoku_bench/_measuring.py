"""Ratings, depths and canonical forms."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from numpy.typing import NDArray

from . import _native
from ._arguments import BoxAndThreads, Digit, No, Options, Puzzles, SomeColumn, Texts, Yes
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


def depth(puzzles: Puzzles, *, status: bool = False, threads: int | None = None, timeout: float | None = None) -> Any:
    """Gives each 9x9 puzzle's trial-and-error depth, as `sudoku-bench rate --depth` does.

    It is 0 if singles solve the puzzle, and else the number of nested assumptions that they need. The arguments are
    those of `rate`. Where there is no depth, NumPy has -1, and all other forms have None or a null.

    >>> depth("1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..")
    2
    """
    form = form_of(puzzles, None)
    depths, native = _native.depth(form.request(None, threads, timeout))
    verdicts = Verdicts(form, native, worst_good="unique")
    return verdicts.deliver(form.values(depths, verdicts.is_bad), status)


@overload
def canonical(puzzles: str, *, status: No = False, **options: Unpack[BoxAndThreads]) -> str: ...
@overload
def canonical(puzzles: str, *, status: Yes, **options: Unpack[BoxAndThreads]) -> tuple[str | None, str]: ...
@overload
def canonical(puzzles: Texts, *, status: No = False, **options: Unpack[BoxAndThreads]) -> list[str]: ...
@overload
def canonical(
    puzzles: Texts, *, status: Yes, **options: Unpack[BoxAndThreads]
) -> tuple[list[str | None], list[str]]: ...
@overload
def canonical(puzzles: NDArray[Digit], *, status: No = False, **options: Unpack[BoxAndThreads]) -> NDArray[Digit]: ...
@overload
def canonical(
    puzzles: NDArray[Digit], *, status: Yes, **options: Unpack[BoxAndThreads]
) -> tuple[NDArray[Digit], Any]: ...
@overload
def canonical(puzzles: SomeColumn, *, status: No = False, **options: Unpack[BoxAndThreads]) -> SomeColumn: ...
@overload
def canonical(
    puzzles: SomeColumn, *, status: Yes, **options: Unpack[BoxAndThreads]
) -> tuple[SomeColumn, SomeColumn]: ...
@overload
def canonical(puzzles: Puzzles, *, status: bool = False, **options: Unpack[BoxAndThreads]) -> Any: ...
def canonical(puzzles: Puzzles, *, status: bool = False, box: str | None = None, threads: int | None = None) -> Any:
    """Gives each puzzle's minlex form, which is canonical, in the shape and type that the puzzles have.

    Two puzzles have the same form exactly if relabelling digits, transposing, and moving rows, columns, bands and
    stacks turn one into the other. No puzzle is solved, so the status of a good one is "ok".

    The arguments are those of `solve`.

    Raises:
        BadPuzzle: A ValueError for the first puzzle that is malformed, is not 4x4, 6x6 or 9x9, or has a conflict.

    >>> canonical("7" + "." * 80) == canonical("." * 80 + "2")
    True
    """
    form = form_of(puzzles, box)
    grids, native = _native.canonical(form.request(box, threads), form.has_cells)
    verdicts = Verdicts(form, native, worst_good="ok")
    return verdicts.deliver(form.grids(grids, verdicts.is_bad), status)
