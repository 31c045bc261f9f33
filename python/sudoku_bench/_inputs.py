"""Reading files, in every form that the command reads."""

from __future__ import annotations

import os
from typing import IO, TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypedDict, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import GridForm, No, Yes, is_array_form
from ._forms import ListForm, ObjectArrayForm
from ._verdicts import Verdicts

if TYPE_CHECKING:
    from typing_extensions import Unpack

Format: TypeAlias = Literal["auto", "lines", "csv", "grids", "json", "arrays", "jsonl", "xml", "sql", "yaml"]
Source: TypeAlias = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]
# An argument as on the command line, or a name and what a file would hold.
NativeSource: TypeAlias = str | tuple[str, bytes]


class Reading(NamedTuple):
    format: Format
    column: str | None
    solution_column: str | None
    boxes: str | None
    symbols: str | None
    encoding: str | None


class ReadOptions(TypedDict, total=False):
    solutions: bool
    format: Format
    column: str | int | None
    solution_column: str | int | None
    box: str | None
    symbols: str | None
    encoding: str | None


def column_name(column: str | int | None) -> str | None:
    return None if column is None else str(column)


def native_source(source: Source) -> NativeSource:
    if isinstance(source, str) and "\n" not in source:
        return source
    if isinstance(source, os.PathLike):
        return os.fspath(source)
    contents = source.read() if hasattr(source, "read") else source
    if isinstance(contents, str):
        contents = contents.encode()
    if not isinstance(contents, bytes):
        raise TypeError(f"a source must be a path, bytes or an open file, not {type(source).__name__}")
    return os.path.basename(str(getattr(source, "name", "data"))), contents


@overload
def read(
    source: Source, *, form: Literal["text"] = "text", status: No = False, **options: Unpack[ReadOptions]
) -> list[str]: ...
@overload
def read(
    source: Source, *, form: Literal["text"] = "text", status: Yes, **options: Unpack[ReadOptions]
) -> tuple[list[str | None], list[str]]: ...
@overload
def read(
    source: Source, *, form: Literal["array"], status: No = False, **options: Unpack[ReadOptions]
) -> NDArray[np.uint8]: ...
@overload
def read(
    source: Source, *, form: Literal["array"], status: Yes, **options: Unpack[ReadOptions]
) -> tuple[NDArray[np.uint8], NDArray[np.str_]]: ...
def read(
    source: Source,
    *,
    form: GridForm = "text",
    status: bool = False,
    solutions: bool = False,
    format: Format = "auto",
    column: str | int | None = None,
    solution_column: str | int | None = None,
    box: str | None = None,
    symbols: str | None = None,
    encoding: str | None = None,
) -> Any:
    """Reads the puzzles of an input in any form that the command reads, compressed or in an archive. None is solved.

    Args:
        source: A path, a built-in name such as "starter", an open file, or what a file would hold: as bytes, or as a
            string of several lines.
        form: "text" gives a list of strings with dots for blanks, and "array" one of uint8 shaped (n, side, side).
        status: Returns `(puzzles, statuses)` instead of raising. A status is "ok", or "malformed" for a record that
            gives None or a board of zeros.
        solutions: Gives the solutions that are stored beside the puzzles instead, unchecked.
        format: By default it is detected.
        column: The column or key of the puzzles: a name, a path such as "metadata.puzzle", or a number from 1.
        solution_column: The same for the stored solutions.
        box: The rows and columns of a box, such as "3x2", if it is not the usual one for the size.
        symbols: Those that stand for the digits from 1 up, such as "0-9A-F".
        encoding: That of the text, such as "windows-1251", if it is detected wrongly.

    Raises:
        BadPuzzle: A ValueError for the first malformed record, with its line.
        ValueError: If the input holds no puzzles, or is damaged.
        OSError: If it is missing or cannot be read.

    >>> read("starter", form="array").shape
    (300, 9, 9)
    """
    as_array = is_array_form(form)
    reading = Reading(format, column_name(column), column_name(solution_column), box, symbols, encoding)
    grids, native = _native.read(native_source(source), reading, solutions, as_array)
    form_of_statuses = ObjectArrayForm([]) if as_array else ListForm([])
    return Verdicts(form_of_statuses, native, worst_good="ok").deliver(grids, status)
