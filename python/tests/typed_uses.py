"""The types that a user's checker sees. Only mypy reads this file."""

from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray
from typing_extensions import assert_type

import sudoku_bench as sb


def uses(text: str, texts: list[str], boards: NDArray[np.int32], column: "pd.Series[str]", series: pl.Series) -> None:
    assert_type(sb.solve(text), str)
    assert_type(sb.solve(text, status=True), tuple[str | None, str])
    assert_type(sb.solve(texts, threads=2), list[str])
    assert_type(sb.solve(boards), NDArray[np.int32])
    assert_type(sb.solve(column), "pd.Series[str]")
    assert_type(sb.canonical(series), pl.Series)
    assert_type(sb.count(texts, limit=5, status=True), tuple[list[int | None], list[str]])
    assert_type(sb.count(boards), Any)
    assert_type(sb.check(text), str)
    assert_type(sb.rate(text, full=True), float)
    assert_type(sb.score(column, boards).share_solved, float | None)
    assert_type(sb.generate(3, seed=1), list[str])
    assert_type(sb.read("starter", form="array"), NDArray[np.uint8])
    assert_type(sb.hint(text).placement, sb.Candidate | None)
    assert_type(sb.benchmark(boards, ["simd", sb.Function(sb.solve, batch_size=8)]), sb.Report)
    sb.solve(text, thread=2)  # type: ignore[call-overload]
