"""Racing solvers."""

import os
import shutil
import signal
import tempfile
import threading
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import Puzzles, at_least, positive_or_none, solution_limit
from ._entrants import Solvers, entrants_of
from ._forms import form_of
from ._functions import Alarm
from ._inputs import Format, NativeSource, Reading, Source, column_name, native_source
from ._report import Report
from ._verdicts import Verdicts

Inputs: TypeAlias = Source | Puzzles | Mapping[str, Puzzles]

NAME_OF_PUZZLES_IN_MEMORY = "puzzles"


def benchmark(
    inputs: Inputs = "starter",
    solvers: Solvers | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    force: bool = False,
    resume: bool = False,
    rounds: int | Literal["auto"] = 1,
    limit: int | Literal["auto"] | None = "auto",
    timeout: float | None = 1.0,
    sample: int | None = None,
    shuffle: bool = False,
    seed: int = 0,
    threads: int | None = None,
    baseline: str | None = None,
    format: Format = "auto",
    column: str | int | None = None,
    box: str | None = None,
    symbols: str | None = None,
    encoding: str | None = None,
) -> Report:
    """Races solvers as `sudoku-bench run` does, with the same verification and the same stored rows.

    A wrong answer is a "wrong" row, and an exception a "crashed" one. Python functions run one at a time, on the
    calling thread. They are not warmed up, so call one beforehand if it compiles at its first use.

    Args:
        inputs: Anything that `read` takes, or a list of paths and built-in names. Or puzzles in any form that `solve`
            takes, or a dictionary of those by the names of their data sets.
        solvers: A list of built-in strategies by name, outside programs as "NAME=COMMAND" or as a TOML file, Python
            functions, and `Function`s. A dictionary names commands and functions by its keys. By default, the usual
            built-in strategies.
        out: The CSV file for the rows, with a meta file beside it. Ctrl-C keeps the finished ones. By default they
            last as long as the report.
        force: Replaces `out` if it exists.
        resume: Carries on with the rows in `out`.
        rounds: Repeats the whole pass. "auto" chooses from the first round's length.
        limit: The solutions to count, or None for all. "auto" is 2, unless a solver cannot be told where to stop:
            then all count as far as that one. A Python function stops at 1.
        timeout: Seconds for each puzzle, or None. A batch gets the sum.
        sample: Takes so many puzzles from each input, at random.
        shuffle: Replaces each puzzle with a random equivalent one.
        seed: For samples, shuffles and the order of turns.
        threads: By default, all cores.
        baseline: The solver that the report measures the others against. By default, the fastest.

    The other arguments are those of `read`.

    Raises:
        BadPuzzle: A ValueError for the first puzzle in memory that is malformed. In a file, that is a row.
        FileExistsError: If `out` exists, without `force` or `resume`.

    >>> benchmark("starter", ["dlx", "simd"], sample=50).solvers
    ['dlx', 'simd']
    """
    if resume and out is None:
        raise ValueError("resume needs out, the file with the rows so far")
    alarm = Alarm()
    entrants = [] if solvers is None else entrants_of(solvers, alarm, timeout)
    settings = {
        "sources": _sources(inputs, box),
        "reading": Reading(format, column_name(column), None, box, symbols, encoding),
        "default_strategies": solvers is None,
        "limit": None if limit == "auto" else solution_limit(limit),
        "timeout": timeout,
        "rounds": None if rounds == "auto" else at_least(1, "rounds", rounds),
        "sample": positive_or_none("sample", sample),
        "shuffle": shuffle,
        "seed": at_least(0, "seed", seed),
        "threads": positive_or_none("threads", threads),
        "force": force,
        "resume": resume,
    }

    def race(path: Path) -> Report:
        with alarm.installed(), _signals_as_in_a_shell():
            _native.race({**settings, "out": path}, entrants)
        return Report(path, baseline=baseline)

    if out is not None:
        return race(Path(out))
    folder = tempfile.mkdtemp(prefix="sudoku-bench-")
    try:
        report = race(Path(folder, "rows.csv"))
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    weakref.finalize(report, shutil.rmtree, folder, ignore_errors=True)
    return report


@contextmanager
def _signals_as_in_a_shell() -> Iterator[None]:
    """Python ignores SIGXFSZ, and outside programs would inherit that. A handler is not inherited."""
    if (
        not hasattr(signal, "SIGXFSZ")
        or threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGXFSZ) is not signal.SIG_IGN
    ):
        yield
        return
    signal.signal(signal.SIGXFSZ, lambda *_: None)
    try:
        yield
    finally:
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)


def _sources(inputs: Any, box: str | None) -> list[NativeSource]:
    if isinstance(inputs, str | os.PathLike | bytes) or hasattr(inputs, "readline"):
        return [native_source(inputs)]
    if isinstance(inputs, Mapping):
        return [_in_memory(name, puzzles, box) for name, puzzles in inputs.items()]
    if isinstance(inputs, list | tuple) and _are_names(inputs, box):
        return [native_source(name) for name in inputs]
    return [_in_memory(NAME_OF_PUZZLES_IN_MEMORY, inputs, box)]


def _are_names(items: list[Any] | tuple[Any, ...], box: str | None) -> bool:
    """Strings are puzzles if any of them reads as one."""
    if not items or not all(isinstance(item, str | os.PathLike) for item in items):
        return False
    texts, _ = _native.decode(form_of(items, box).request(box), False)
    return not any(texts)


def _in_memory(name: str, puzzles: Puzzles, box: str | None) -> NativeSource:
    """A file with a line for each puzzle."""
    form = form_of(puzzles, box)
    texts, native = _native.decode(form.request(box), False)
    Verdicts(form, native, worst_good="ok").raise_if_bad()
    return name, "\n".join(texts).encode()
