"""Solvers compared, from stored rows."""

import html
import itertools
import json
import os
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from . import _native

# A report is a whole page, whose styles must stay out of the notebook. The frame runs no script of its own; the
# notebook's `onload` fits it to its page, and where that is not allowed it keeps its first height and scrolls.
FRAME = (
    '<iframe title="sudoku-bench report" sandbox="allow-same-origin" srcdoc="{page}"'
    ' style="width: 100%; height: 40rem; max-height: 200rem; border: 0"'
    ' onload="const page = this.contentDocument.documentElement;'
    " new ResizeObserver(() => this.style.height = page.offsetHeight + 1 + 'px').observe(page)\"></iframe>"
)


View: TypeAlias = Literal["text", "markdown", "html", "json", "csv", "latex"]


class _Snapshot:
    """All that a native report can say. A pickle holds this, as the report's files may be gone when it is loaded."""

    def __init__(self, report: "_native.Report | _Snapshot") -> None:
        self._solvers: list[str] = report.solvers()
        self._ranking: list[str] = report.ranking()
        self._pages: dict[str, str] = {view: report.render(view) for view in get_args(View)}
        self._ratios: dict[tuple[str, ...], float | None] = {
            pair: report.ratio(*pair) for pair in itertools.product(self._solvers, repeat=2)
        }

    def solvers(self) -> list[str]:
        return list(self._solvers)

    def ranking(self) -> list[str]:
        return list(self._ranking)

    def ratio(self, one: str, other: str) -> float | None:
        return self._ratios[one, other]

    def render(self, format: str) -> str:
        if format not in self._pages:
            raise ValueError(f"format must be one of {', '.join(self._pages)}, not {format!r}")
        return self._pages[format]


class Report:
    """The solvers of some results files, compared as by `sudoku-bench report`.

    It prints as tables, and draws itself with charts in a notebook. `load` gives its rows. A pickle of it has
    every figure, but not those rows.

    Args:
        paths: Files from `benchmark` or `sudoku-bench run`.
        baseline: The solver that the others are measured against. By default, the fastest.

    Attributes:
        paths: Those files.
    """

    def __init__(self, *paths: str | os.PathLike[str], baseline: str | None = None) -> None:
        self._native: _native.Report | _Snapshot = _native.Report(paths, baseline)
        self.paths = tuple(Path(path).absolute() for path in paths)

    @property
    def solvers(self) -> list[str]:
        """Every solver, in the order of their first rows."""
        return self._native.solvers()

    @property
    def ranking(self) -> list[str]:
        """The solvers that have a ratio to the baseline, fastest first."""
        return self._native.ranking()

    def ratio(self, one: str, other: str) -> float | None:
        """The time of `one` over that of `other`, or None if either was wrong, or their work does not compare."""
        for name in (one, other):
            if name not in self.solvers:
                raise ValueError(f"there is no solver {name!r}, only {', '.join(self.solvers)}")
        return self._native.ratio(one, other)

    def render(self, format: View = "text") -> str:
        """The whole report in one of the command's formats."""
        return self._native.render(format)

    def to_dict(self) -> dict[str, Any]:
        """Every figure, with its interval: the JSON report, parsed."""
        figures: dict[str, Any] = json.loads(self.render("json"))
        return figures

    def __getstate__(self) -> dict[str, object]:
        return {"_native": _Snapshot(self._native), "paths": self.paths}

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return FRAME.format(page=html.escape(self.render("html")))
