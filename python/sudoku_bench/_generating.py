"""Making puzzles."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import GridForm, at_least, is_array_form, positive_or_none

if TYPE_CHECKING:
    from typing_extensions import Unpack

Kind: TypeAlias = Literal["unique", "unsolvable", "multiple", "hard"]
Method: TypeAlias = Literal["minimal", "strike-out"]
Symmetry: TypeAlias = Literal["none", "rotational", "mirror", "diagonal"]


class Recipe(TypedDict, total=False):
    seed: int | None
    clues: int | tuple[int, int] | None
    pattern: str | None
    difficulty: str | float | None
    symmetry: Symmetry
    kind: Kind
    method: Method
    size: int | None
    box: str | None
    threads: int | None


@overload
def generate(count: int = 1, *, form: Literal["text"] = "text", **recipe: Unpack[Recipe]) -> list[str]: ...
@overload
def generate(count: int = 1, *, form: Literal["array"], **recipe: Unpack[Recipe]) -> NDArray[np.uint8]: ...
def generate(
    count: int = 1,
    *,
    form: GridForm = "text",
    seed: int | None = None,
    clues: int | tuple[int, int] | None = None,
    pattern: str | None = None,
    difficulty: str | float | None = None,
    symmetry: Symmetry = "none",
    kind: Kind = "unique",
    method: Method = "minimal",
    size: int | None = None,
    box: str | None = None,
    threads: int | None = None,
) -> Any:
    """Makes `count` different puzzles, as `sudoku-bench generate` does.

    Args:
        form: "text" gives a list of strings, and "array" one of uint8 shaped (count, side, side).
        seed: The same seed gives the same puzzles, at any number of threads. By default it is new each time.
        clues: Exactly so many, or the fewest and the most. By default the puzzles are minimal.
        pattern: A puzzle, or a mask of "x" and ".", that shows where the clues are to stand.
        difficulty: "easy", "medium", "hard", "expert", a rating, a range such as "7.0-8.5", or a bound such as ">8.0".
        symmetry: That of the clues' places.
        kind: "unique" and "hard" puzzles have one solution; the latter come from a short `search`.
        method: "strike-out" makes puzzles that singles solve.
        size: The side of the board, from 4 to 25. The default is 9.
        box: The rows and columns of a box, such as "3x2".
        threads: By default, all cores.

    >>> generate(5, seed=1, size=6, form="array").shape
    (5, 6, 6)
    """
    recipe = {
        "seed": secrets.randbits(64) if seed is None else at_least(0, "seed", seed),
        "clues": None if clues is None else _clue_range(clues),
        "pattern": pattern,
        "difficulty": None if difficulty is None else str(difficulty),
        "symmetry": symmetry,
        "kind": kind,
        "method": method,
        "size": positive_or_none("size", size),
        "boxes": box,
        "threads": positive_or_none("threads", threads),
    }
    return _native.generate(at_least(0, "count", count), recipe, is_array_form(form))


def _clue_range(clues: int | tuple[int, int]) -> tuple[int, int]:
    fewest, most = clues if isinstance(clues, tuple) else (clues, clues)
    return at_least(1, "clues", fewest), at_least(1, "clues", most)
