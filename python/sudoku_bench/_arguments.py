"""The types of arguments that several calls share, and their checks."""

import operator
from collections.abc import Iterable
from typing import Any, Literal, Protocol, TypeAlias, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray


class Column(Protocol):
    """A pandas or Polars series. Neither library need be installed."""

    @property
    def name(self) -> Any: ...
    def to_list(self) -> list[Any]: ...


class ArrayLike(Protocol):
    """A NumPy array, or what converts to one, such as a tensor."""

    def __array__(self) -> NDArray[Any]: ...


class BoxAndThreads(TypedDict, total=False):
    box: str | None
    threads: int | None


class Options(BoxAndThreads, total=False):
    timeout: float | None


Puzzles: TypeAlias = str | Column | ArrayLike | Iterable[Any]
Texts: TypeAlias = list[str] | list[str | None] | tuple[str | None, ...]
GridForm: TypeAlias = Literal["text", "array"]
Yes: TypeAlias = Literal[True]
No: TypeAlias = Literal[False]
Digit = TypeVar("Digit", bound=np.integer[Any])
SomeColumn = TypeVar("SomeColumn", bound=Column)

MOST_SOLUTIONS = 2**63 - 1


def at_least(least: int, name: str, value: int) -> int:
    """`value` as a plain integer."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return number


def positive_or_none(name: str, value: int | None) -> int | None:
    return None if value is None else at_least(1, name, value)


def solution_limit(limit: int | None) -> int:
    return MOST_SOLUTIONS if limit is None else min(at_least(1, "limit", limit), MOST_SOLUTIONS)


def is_array_form(form: GridForm) -> bool:
    if form not in ("text", "array"):
        raise ValueError(f"form must be one of text, array, not {form!r}")
    return form == "array"
