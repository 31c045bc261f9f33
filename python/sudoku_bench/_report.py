"""Solvers compared, from stored rows."""

import html
import json
import os
from pathlib import Path
from typing import Any, Literal

from . import _native

# A report is a whole page, whose styles must stay out of the notebook. The frame runs no script of its own; the
# notebook's `onload` fits it to its page, and where that is not allowed it keeps its first height and scrolls.
FRAME = (
    '<iframe title="sudoku-bench report" sandbox="allow-same-origin" srcdoc="{page}"'
    ' style="width: 100%; height: 40rem; max-height: 200rem; border: 0"'
    ' onload="const page = this.contentDocument.documentElement;'
    " new ResizeObserver(() => this.style.height = page.offsetHeight + 1 + 'px').observe(page)\"></iframe>"
)


class Report:
    """The solvers of some results files, compared as by `sudoku-bench report`.

    It prints as tables, and draws itself with charts in a notebook. `load` gives its rows.

    Args:
        paths: Files from `benchmark` or `sudoku-bench run`.
        baseline: The solver that the others are measured against. By default, the fastest.

    Attributes:
        paths: Those files.
    """

    def __init__(self, *paths: str | os.PathLike[str], baseline: str | None = None) -> None:
        self._native = _native.Report(paths, baseline)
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

    def render(self, format: Literal["text", "markdown", "html", "json", "csv", "latex"] = "text") -> str:
        """The whole report in one of the command's formats."""
        return self._native.render(format)

    def to_dict(self) -> dict[str, Any]:
        """Every figure, with its interval: the JSON report, parsed."""
        figures: dict[str, Any] = json.loads(self.render("json"))
        return figures

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return FRAME.format(page=html.escape(self.render("html")))
