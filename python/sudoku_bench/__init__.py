"""Solve, count, check, rate, generate and score Sudoku on all cores, prepare data sets, and race solvers.

A call takes one string, a list, a pandas or Polars column, or a NumPy array of integers with 0 for a blank, and its
results come back in the same shape. It releases the GIL, and stops on Ctrl-C.

>>> import sudoku_bench as sb
>>> sb.solve(".1..2..4...2....")
'4123231414323241'
"""

# ruff: noqa: F403, F405
import importlib
from typing import TYPE_CHECKING

from ._native import VERSION

__version__: str = VERSION
__all__ = [
    "BadPuzzle",
    "Candidate",
    "Function",
    "Hint",
    "Report",
    "Score",
    "Step",
    "benchmark",
    "canonical",
    "check",
    "count",
    "dedupe",
    "depth",
    "generate",
    "hint",
    "load",
    "minimise",
    "rate",
    "read",
    "score",
    "search",
    "shuffle",
    "solve",
    "split",
    "write",
]

if TYPE_CHECKING:
    from ._api import *
else:
    # The command starts through this file too. NumPy would delay it, and start threads beside its measurements.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        api = importlib.import_module("._api", __name__)
        globals().update({name: getattr(api, name) for name in __all__})
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
