"""Stored rows as a DataFrame."""

import importlib
import importlib.util
import os
from typing import Any, Literal

from . import _native
from ._report import Report

# Each column's type in pandas and in Polars.
TYPES = {
    "dataset": ("string", "String"),
    "line": ("int64", "Int64"),
    "puzzle": ("string", "String"),
    "clues": ("Int64", "Int64"),
    "solver": ("string", "String"),
    "round": ("int64", "Int64"),
    "status": ("string", "String"),
    "solutions": ("UInt64", "UInt64"),
    "capped": ("boolean", "Boolean"),
    "guesses": ("Int64", "Int64"),
    "time_ns": ("Int64", "Int64"),
    "timing": ("string", "String"),
    "solution": ("string", "String"),
    "note": ("string", "String"),
    "box": ("string", "String"),
}


def load(*results: str | os.PathLike[str] | Report, library: Literal["pandas", "polars"] | None = None) -> Any:
    """Gives the stored rows of a benchmark as a DataFrame.

    Grids stay text, integers stay integers, and an empty field is a null; only a note is an empty string instead.

    Args:
        results: Reports, or files from `benchmark` or `sudoku-bench run`.
        library: By default pandas, or Polars if only that is installed.

    Raises:
        ImportError: If the library is not installed.
        ValueError: If a file is damaged, or holds no results.
    """
    if not results:
        raise TypeError("load needs a report or a results file")
    if library not in (None, "pandas", "polars"):
        raise ValueError(f"library must be one of pandas, polars, not {library!r}")
    library = library or _installed_library()
    frames = importlib.import_module(library)
    paths = [path for result in results for path in (result.paths if isinstance(result, Report) else [result])]
    columns = _native.rows(paths)
    # As in the files, this column is there only for unusual boxes.
    if not any(columns["box"]):
        del columns["box"]
    if library == "pandas":
        return frames.DataFrame({name: frames.array(values, TYPES[name][0]) for name, values in columns.items()})
    return frames.DataFrame(columns, schema={name: getattr(frames, TYPES[name][1]) for name in columns})


def _installed_library() -> Literal["pandas", "polars"]:
    if importlib.util.find_spec("pandas"):
        return "pandas"
    if importlib.util.find_spec("polars"):
        return "polars"
    raise ImportError("load gives a DataFrame, so it needs pandas or Polars: pip install pandas")
