"""Brings puzzles into one of the two layouts of the native calls, and gives results the form that the puzzles had."""

import math
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arguments import positive_or_none

Mask = NDArray[np.bool_]

LARGEST_SIDE = 25


class Request(NamedTuple):
    """Puzzles, and the options that all native calls on them share."""

    data: list[Any] | NDArray[Any]
    boxes: str | None
    threads: int | None
    timeout: float | None


class Form(ABC):
    data: list[Any] | NDArray[Any]
    """A list with an item for each puzzle, or an array with a row for each."""
    has_cells: bool
    """Whether grids are integers, and not texts."""

    def request(self, box: str | None, threads: int | None = None, timeout: float | None = None) -> Request:
        return Request(self.data, box, positive_or_none("threads", threads), timeout)

    def label(self, index: int) -> str:
        """How an error names the puzzle at this index."""
        return f"puzzle {index}"

    def aligned(self, answers: Any) -> Any:
        """The answers in the order of these puzzles."""
        return answers

    @abstractmethod
    def grids(self, grids: Any, is_absent: Mask | None) -> Any:
        """A grid for each puzzle, from the array or the texts of a native call."""

    @abstractmethod
    def take(self, positions: NDArray[Any]) -> Any:
        """Some of the puzzles, as they came."""

    @abstractmethod
    def values(self, values: NDArray[Any], is_absent: Mask | None = None) -> Any:
        """A number or a word for each puzzle. An array keeps what stands for an absent one, and others get a null."""


class ArrayForm(Form):
    has_cells = True

    def __init__(self, array: NDArray[Any], box: str | None) -> None:
        self.shape, self.dtype = array.shape, array.dtype
        self.is_one = _is_one_board(array.shape, box)
        cells = array.shape if self.is_one else array.shape[1:]
        if not _is_board(cells):
            raise ValueError(
                f"an array of puzzles has a shape such as (81,), (9, 9), (n, 81) or (n, 9, 9), not {array.shape}"
            )
        native = np.require(array, array.dtype.newbyteorder("="), ["C_CONTIGUOUS", "ALIGNED"])
        self.data = native.reshape(1 if self.is_one else len(array), math.prod(cells))

    def grids(self, grids: Any, is_absent: Mask | None) -> Any:
        return grids.reshape(self.shape).astype(self.dtype, copy=False)

    def take(self, positions: NDArray[Any]) -> Any:
        rows = np.asarray(self.data)[positions].astype(self.dtype, copy=False)
        return rows.reshape(len(rows), *(self.shape if self.is_one else self.shape[1:]))

    def values(self, values: NDArray[Any], is_absent: Mask | None = None) -> Any:
        return _listed(values, is_absent)[0] if self.is_one else values


class FrameForm(ArrayForm):
    """A pandas or Polars table with a column of integers for each cell. A null is a blank."""

    def __init__(self, frame: Any, box: str | None) -> None:
        self.frame = frame
        if _is_instance(frame, "polars", "DataFrame"):
            cells = frame.fill_null(0).to_numpy()
        else:
            cells = frame.to_numpy(np.result_type(*(getattr(it, "numpy_dtype", it) for it in frame.dtypes)), na_value=0)
        super().__init__(cells, box)

    def take(self, positions: NDArray[Any]) -> Any:
        if self.is_one:
            return super().take(positions)
        return self.frame[positions] if _is_instance(self.frame, "polars", "DataFrame") else self.frame.iloc[positions]


class ListForm(Form):
    def __init__(self, items: list[Any]) -> None:
        self.data = items
        first = next((item for item in items if isinstance(item, str) or _is_sequence(item)), "")
        self.has_cells = _is_sequence(first)
        self.has_flat_cells = self.has_cells and not _is_sequence(first[0])

    def grids(self, grids: Any, is_absent: Mask | None) -> Any:
        if self.has_flat_cells:
            grids = grids.reshape(len(grids), -1)
        return self.wrap_grids(_listed(grids, is_absent) if self.has_cells else grids)

    def wrap_grids(self, grids: list[Any]) -> Any:
        return grids

    def take(self, positions: NDArray[Any]) -> Any:
        return [self.data[position] for position in positions.tolist()]

    def values(self, values: NDArray[Any], is_absent: Mask | None = None) -> Any:
        return _listed(values, is_absent)


class LoneForm(ListForm):
    """One string, or one board as a list of its cells or of its rows."""

    def __init__(self, puzzle: str | list[Any]) -> None:
        super().__init__([puzzle])

    def wrap_grids(self, grids: list[Any]) -> Any:
        return grids[0]

    def values(self, values: NDArray[Any], is_absent: Mask | None = None) -> Any:
        return _listed(values, is_absent)[0]


class ObjectArrayForm(ListForm):
    """An array of strings or of other objects."""

    def wrap_grids(self, grids: list[Any]) -> Any:
        return np.fromiter(grids, object, len(grids))

    def take(self, positions: NDArray[Any]) -> Any:
        return self.wrap_grids(super().take(positions))

    def values(self, values: NDArray[Any], is_absent: Mask | None = None) -> Any:
        return values


class PandasForm(ListForm):
    def __init__(self, column: Any) -> None:
        super().__init__(column.astype(object).to_numpy(na_value=None).tolist())
        self.column = column

    def label(self, index: int) -> str:
        [label] = self.column.index[index : index + 1].tolist()
        is_position = isinstance(label, int) and label == index
        return f"puzzle {index}" if is_position else f"puzzle {index} (label {label!r})"

    def aligned(self, answers: Any) -> Any:
        index = self.column.index
        if not _is_instance(answers, "pandas", "Series") or answers.index.equals(index):
            return answers
        if answers.index.is_unique and index.isin(answers.index).all():
            return answers.loc[index]
        if answers.index.equals(sys.modules["pandas"].RangeIndex(len(index))):
            # A column that was made of a list has no labels of its own.
            return answers
        raise ValueError("the answers cannot be paired with the puzzles by index; to go by position, pass to_numpy()")

    def wrap_grids(self, grids: list[Any]) -> Any:
        pandas = sys.modules["pandas"]
        dtype = self.column.dtype
        return self._series(grids, dtype if pandas.api.types.is_string_dtype(dtype) else object)

    def values(self, values: NDArray[Any], is_absent: Mask | None = None) -> Any:
        if values.dtype.kind == "i" and is_absent is not None:
            return self._series(sys.modules["pandas"].arrays.IntegerArray(values, is_absent), None)
        return self._series(values, None)

    def take(self, positions: NDArray[Any]) -> Any:
        return self.column.iloc[positions]

    def _series(self, values: Any, dtype: Any) -> Any:
        return sys.modules["pandas"].Series(values, index=self.column.index, name=self.column.name, dtype=dtype)


class PolarsForm(ListForm):
    def __init__(self, column: Any) -> None:
        super().__init__(column.to_list())
        self.column = column

    def wrap_grids(self, grids: list[Any]) -> Any:
        polars = sys.modules["polars"]
        return polars.Series(self.column.name, grids, self.column.dtype if self.has_cells else polars.String)

    def take(self, positions: NDArray[Any]) -> Any:
        return self.column.gather(positions)

    def values(self, values: NDArray[Any], is_absent: Mask | None = None) -> Any:
        polars = sys.modules["polars"]
        if values.dtype.kind in "UO":
            return polars.Series(self.column.name, values.tolist(), polars.String)
        series = polars.Series(self.column.name, values)
        return series if is_absent is None else series.set(polars.Series(is_absent), None)


def form_of(puzzles: Any, box: str | None) -> Form:
    if isinstance(puzzles, str):
        return LoneForm(puzzles)
    if _is_instance(puzzles, "pandas", "Series"):
        return PandasForm(puzzles)
    if _is_instance(puzzles, "polars", "Series"):
        return PolarsForm(puzzles)
    if _is_frame_of_integers(puzzles):
        return FrameForm(puzzles, box)
    if hasattr(puzzles, "__array__"):
        return _form_of_array(puzzles, box)
    if isinstance(puzzles, bytes | bytearray | os.PathLike):
        raise TypeError("to take puzzles from a file or its bytes, call read() first")
    if isinstance(puzzles, Mapping) or not isinstance(puzzles, Iterable):
        raise TypeError(f"puzzles must be a string, a list, a column or an array, not {type(puzzles).__name__}")
    return _form_of_list(list(puzzles), box)


def _is_frame_of_integers(puzzles: Any) -> bool:
    if _is_instance(puzzles, "pandas", "DataFrame"):
        return {dtype.kind in "iu" for dtype in puzzles.dtypes} == {True}
    return _is_instance(puzzles, "polars", "DataFrame") and {dtype.is_integer() for dtype in puzzles.dtypes} == {True}


def _form_of_array(puzzles: Any, box: str | None) -> Form:
    array = np.asarray(puzzles)
    if array.dtype.kind in "iu":
        is_masked = _is_instance(puzzles, "numpy.ma", "MaskedArray")
        return ArrayForm(np.asarray(puzzles.filled(0)) if is_masked else array, box)
    if array.dtype.kind not in "OSTU":
        raise TypeError(f"an array of puzzles must hold integers, not {array.dtype}; convert it with astype(int)")
    if array.ndim != 1:
        raise TypeError(f"give one column of puzzles, not a table of shape {array.shape}")
    return ObjectArrayForm((array.astype(str) if array.dtype.kind == "S" else array).tolist())


def _form_of_list(items: list[Any], box: str | None) -> Form:
    if items and isinstance(items[0], int | np.integer):
        shape: tuple[int, ...] = (len(items),)
    elif items and _is_sequence(items[0]) and not _is_sequence(items[0][0]):
        shape = (len(items), len(items[0]))
    else:
        return ListForm(items)
    return LoneForm(items) if _is_one_board(shape, box) else ListForm(items)


def _is_one_board(shape: tuple[int, ...], box: str | None) -> bool:
    if shape == (16, 16) and box == "2x2":
        return False
    return _is_board(shape) and (len(shape) == 1 or shape[0] <= LARGEST_SIDE)


def _is_board(shape: tuple[int, ...]) -> bool:
    return len(shape) == 1 or (len(shape) == 2 and shape[0] == shape[1])


def _is_sequence(item: Any) -> bool:
    """Whether it is a list or an array, with something in it."""
    return (isinstance(item, list | tuple) or getattr(item, "ndim", 0) > 0) and len(item) > 0


def _is_instance(value: Any, module: str, name: str) -> bool:
    """A library that was never imported has no instances, so it need not be imported here."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _listed(values: NDArray[Any], is_absent: Mask | None) -> list[Any]:
    items: list[Any] = values.tolist()
    if is_absent is not None:
        for index in np.flatnonzero(is_absent).tolist():
            items[index] = None
    return items
