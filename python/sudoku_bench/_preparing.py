"""Preparing data sets: deduping, splitting, shuffling, minimising and writing."""

from __future__ import annotations

import os
import secrets
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias, TypeVar, overload

from . import _native
from ._arguments import No, Puzzles, at_least
from ._forms import Form, Request, form_of
from ._verdicts import Verdicts

Sameness: TypeAlias = Literal["equivalent", "exact", "solution"]
OutputFormat: TypeAlias = Literal[
    "lines", "csv", "tsv", "jsonl", "json", "grids", "pencilmarks", "parquet", "npy", "npz"
]
SomePuzzles = TypeVar("SomePuzzles", bound=Puzzles)
SomeSolutions = TypeVar("SomeSolutions", bound=Puzzles)


def _checked(form: Form, box: str | None, threads: int | None = None) -> Request:
    request = form.request(box, threads)
    Verdicts(form, _native.validate(request), worst_good="ok").raise_if_bad()
    return request


@overload
def dedupe(
    puzzles: SomePuzzles,
    *,
    by: Sameness = "equivalent",
    against: Puzzles | None = None,
    indices: No = False,
    box: str | None = None,
    threads: int | None = None,
) -> SomePuzzles: ...
@overload
def dedupe(
    puzzles: Puzzles,
    *,
    by: Sameness = "equivalent",
    against: Puzzles | None = None,
    indices: bool,
    box: str | None = None,
    threads: int | None = None,
) -> Any: ...
def dedupe(
    puzzles: Puzzles,
    *,
    by: Sameness = "equivalent",
    against: Puzzles | None = None,
    indices: bool = False,
    box: str | None = None,
    threads: int | None = None,
) -> Any:
    """Keeps the first puzzle of each class, as `sudoku-bench dedupe` does. A pandas column keeps their labels.

    Args:
        by: Two puzzles are of one class if they are "equivalent", if they are "exact" copies, or if they have an
            equivalent "solution". Beyond 9x9, only "exact" works.
        against: Also drops the classes of these puzzles.
        indices: Gives an array of the positions to keep instead, with which to choose from other arrays too.

    The other arguments are those of `solve`.

    Raises:
        BadPuzzle: A ValueError for the first puzzle that is malformed.

    >>> dedupe([".1..2..4...2....", ".2..1..4...1...."])
    ['.1..2..4...2....']
    """
    form = form_of(puzzles, box)
    others = None if against is None else _checked(form_of(against, box), box)
    kept = _native.dedupe(_checked(form, box, threads), by, others).astype(int)
    return kept if indices else form.take(kept)


def split(
    puzzles: Puzzles,
    parts: Mapping[str, float],
    *,
    by: Sameness | None = None,
    seed: int = 0,
    indices: bool = False,
    box: str | None = None,
    threads: int | None = None,
) -> dict[str, Any]:
    """Gives each part's puzzles, with no class in two of them: the same parts as `sudoku-bench split` writes.

    Args:
        parts: Each part's name and share. The shares add up to 1.
        by: As for `dedupe`. The default is "solution", or "equivalent" at 4x4 and 6x6.
        seed: Another seed gives other parts.
        indices: Gives arrays of positions instead.

    Raises:
        BadPuzzle: A ValueError for the first puzzle that is malformed.
        ValueError: If so many puzzles share a solved grid that the shares cannot be met.

    >>> list(split([], {"train": 0.8, "test": 0.2}))
    ['train', 'test']
    """
    form = form_of(puzzles, box)
    found = _native.split(_checked(form, box, threads), list(parts.items()), by, at_least(0, "seed", seed))
    positions = (part.astype(int) for part in found)
    return {name: part if indices else form.take(part) for name, part in zip(parts, positions, strict=True)}


@overload
def shuffle(
    puzzles: SomePuzzles, solutions: None = None, *, seed: int | None = None, box: str | None = None
) -> SomePuzzles: ...
@overload
def shuffle(
    puzzles: SomePuzzles, solutions: SomeSolutions, *, seed: int | None = None, box: str | None = None
) -> tuple[SomePuzzles, SomeSolutions]: ...
def shuffle(
    puzzles: Puzzles, solutions: Puzzles | None = None, *, seed: int | None = None, box: str | None = None
) -> Any:
    """Replaces each puzzle by a random equivalent one, in the shape and type that the puzzles have.

    Digits are relabelled, and rows, columns, bands and stacks are moved, in another way for each puzzle. The puzzles
    stay in their order.

    Args:
        solutions: One for each puzzle, by position. They are moved alike, and `(puzzles, solutions)` is returned.
        seed: The same seed gives the same result. By default it is new each time.

    Raises:
        BadPuzzle: A ValueError for the first grid that is malformed.

    >>> shuffle(".1..2..4...2....", seed=1).count(".")
    12
    """
    form = form_of(puzzles, box)
    forms = [form] if solutions is None else [form, form_of(solutions, box)]
    seed = secrets.randbits(64) if seed is None else at_least(0, "seed", seed)
    requests = [_checked(each, box) for each in forms]
    others = None if solutions is None else requests[1]
    moved = _native.shuffle(requests[0], others, seed, (form.has_cells, forms[-1].has_cells))
    results = tuple(each.grids(grids, None) for each, grids in zip(forms, moved, strict=True))
    return results[0] if solutions is None else results


def minimise(
    puzzles: Puzzles,
    *,
    seed: int = 0,
    status: bool = False,
    box: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any:
    """Removes each puzzle's clues in a seeded order until none can go, as `sudoku-bench convert --minimise` does.

    The other arguments are those of `solve`.

    Raises:
        BadPuzzle: A ValueError for the first puzzle that has not exactly one solution, or timed out.

    >>> minimise("4123231414323241").count(".") >= 10
    True
    """
    form = form_of(puzzles, box)
    grids, native = _native.minimise(form.request(box, threads, timeout), at_least(0, "seed", seed), form.has_cells)
    verdicts = Verdicts(form, native, worst_good="unique")
    return verdicts.deliver(form.grids(grids, verdicts.is_bad), status)


def write(
    puzzles: Puzzles,
    out: str | os.PathLike[str],
    *,
    solutions: Puzzles | None = None,
    format: OutputFormat | None = None,
    force: bool = False,
    box: str | None = None,
) -> None:
    """Writes puzzles to a file, in any form that `sudoku-bench convert` writes.

    Args:
        out: Its extension chooses the format, and a further ".gz", ".zst", ".bz2" or ".xz" compresses it.
        solutions: One for each puzzle, by position. They are not checked.
        format: By default, that of the extension, or else "lines".
        force: Replaces the file if it exists.

    Raises:
        BadPuzzle: A ValueError for the first grid that is malformed. Nothing is written then.
        FileExistsError: If the file exists, unless `force` is set.
    """
    others = None if solutions is None else _checked(form_of(solutions, box), box)
    _native.write(_checked(form_of(puzzles, box), box), others, out, format, force)
