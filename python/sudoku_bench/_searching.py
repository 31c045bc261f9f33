"""Searching for new puzzles."""

from __future__ import annotations

import secrets
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import GridForm, Puzzles, at_least, is_array_form, positive_or_none
from ._forms import form_of

Goal: TypeAlias = Literal["neighbours", "hard", "few-clues"]


def search(
    seeds: Puzzles | None = None,
    goal: Goal = "hard",
    *,
    count: int | None = None,
    time: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    off: int | None = None,
    on: int | None = None,
    keep_pattern: bool = False,
    against: Puzzles | None = None,
    form: GridForm = "text",
    threads: int | None = None,
) -> Any:
    """Finds new 9x9 puzzles by changing a clue or two, as `sudoku-bench search` does. The best come first.

    Args:
        seeds: The puzzles to start from, in any form that `solve` takes. By default it starts from random ones.
        goal: What `--for` says in the command.
        count: By default the best 10, or all neighbours.
        time: Seconds to search for. Without it or `steps`, a climb takes a minute.
        steps: The puzzles whose neighbours are tried. With `seed`, that gives the same results each time.
        off: For neighbours, the clues to remove, up to 2. The default is 1.
        on: The same for the clues to add.
        keep_pattern: Changes only the digits of the seeds' clues.
        against: Puzzles to leave out of the results, up to equivalence.
        form: "text" gives a list of strings, and "array" one of uint8 shaped (count, 9, 9).
        threads: By default, all cores.

    Raises:
        ValueError: If a seed does not have exactly one solution.

    >>> [puzzle] = search(goal="few-clues", count=1, steps=400, seed=1)
    >>> 81 - puzzle.count(".") <= 21
    True
    """
    settings = {
        "seeds": None if seeds is None else form_of(seeds, None).request(None, threads, None),
        "against": None if against is None else form_of(against, None).request(None, threads, None),
        "goal": goal,
        "off": None if off is None else at_least(0, "off", off),
        "on": None if on is None else at_least(0, "on", on),
        "keep_pattern": keep_pattern,
        "count": positive_or_none("count", count),
        "time": time,
        "steps": positive_or_none("steps", steps),
        "seed": secrets.randbits(64) if seed is None else at_least(0, "seed", seed),
        "threads": positive_or_none("threads", threads),
    }
    return _native.search(settings, is_array_form(form))
