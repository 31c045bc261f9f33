"""Python functions as solvers in a race: calling, timing and stopping them."""

import os
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from time import perf_counter_ns, thread_time_ns
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ._arguments import GridForm, is_array_form, positive_or_none
from ._forms import Request, form_of

# A function that catches the alarm's exception gets it again after so many seconds.
ALARM_REPEAT = 0.1
# A longer time overflows some systems' timers.
LONGEST_ALARM = 1e8
SCHEDSTAT = Path("/proc/thread-self/schedstat")


@dataclass(frozen=True)
class Function:
    """A Python solver for `benchmark`, with its settings. A bare function is entered with the defaults.

    Attributes:
        call: Takes a puzzle, and returns its solution as text or as integers, or None if it has none.
        name: In the results. By default, the function's own.
        batch_size: Makes it take up to so many puzzles at once, and return as many answers. They share the time.
        form: "text" gives it a string with dots for blanks, or a list of them. "array" gives it one of uint8 with
            zeros, shaped (9, 9) or (n, 9, 9), which it may change.
    """

    call: Callable[[Any], Any]
    name: str | None = None
    _: KW_ONLY
    batch_size: int | None = None
    form: GridForm = "text"

    def __post_init__(self) -> None:
        if not callable(self.call):
            raise TypeError(f"a Function needs something to call, not {type(self.call).__name__}")
        positive_or_none("batch_size", self.batch_size)
        is_array_form(self.form)


class Answers(NamedTuple):
    request: Request


class Crashed(NamedTuple):
    exception: str


class Nonsense(NamedTuple):
    flaw: str


# None means that time ran out.
Reply: TypeAlias = Answers | Crashed | Nonsense | None


class OutOfTime(BaseException):
    """It is no Exception, so that a solver's own handlers let it pass."""


class Alarm:
    """Stops a function that outlasts its time, where a signal can: on the main thread, and not on Windows."""

    def __init__(self) -> None:
        self.is_installed = False
        self.is_set = False

    @contextmanager
    def installed(self) -> Iterator[None]:
        if not self._is_available():
            yield
            return
        previous = signal.signal(signal.SIGALRM, self._ring)
        self.is_installed = True
        try:
            yield
        finally:
            self.clear()
            self.is_installed = False
            signal.signal(signal.SIGALRM, previous)

    def set(self, seconds: float | None) -> None:
        if self.is_installed and seconds is not None:
            self.is_set = True
            signal.setitimer(signal.ITIMER_REAL, min(seconds, LONGEST_ALARM), ALARM_REPEAT)

    def clear(self) -> None:
        if self.is_set:
            self.is_set = False
            signal.setitimer(signal.ITIMER_REAL, 0)

    def _ring(self, *_: object) -> None:
        if self.is_set:
            raise OutOfTime

    @staticmethod
    def _is_available() -> bool:
        """A process has one such timer, so it is left alone if the program is using it."""
        return (
            hasattr(signal, "setitimer")
            and threading.current_thread() is threading.main_thread()
            and signal.getsignal(signal.SIGALRM) is not None
            and signal.getitimer(signal.ITIMER_REAL)[0] == 0
        )


def ask(function: Function, alarm: Alarm, timeout: float | None, puzzles: Any, box: str) -> tuple[Reply, int]:
    """The function's reply to a list or an array of puzzles, and the nanoseconds inside it less any wait for a core."""
    is_batched = function.batch_size is not None
    argument = puzzles if is_batched else puzzles[0]
    seconds = None if timeout is None else timeout * len(puzzles)
    start = perf_counter_ns()
    try:
        try:
            alarm.set(seconds)
            waited, on_core = _waited_ns(), thread_time_ns()
            start = perf_counter_ns()
            returned = _finished(function.call(argument))
            elapsed = perf_counter_ns() - start
        finally:
            alarm.clear()
    except OutOfTime:
        # It may have rung just as it was being cleared.
        alarm.clear()
        return None, perf_counter_ns() - start
    except (Exception, SystemExit) as exception:
        return Crashed(_describe(exception)), 0
    off_core = elapsed - (thread_time_ns() - on_core)
    if off_core > 0:
        elapsed -= min(off_core, _waited_ns() - waited)
    if seconds is not None and elapsed > seconds * 1e9:
        return None, elapsed
    return _answers(returned if is_batched else [returned], box), elapsed


def _waited_ns() -> int:
    """How long this thread has waited for a core, where the system tells."""
    try:
        return int(SCHEDSTAT.read_bytes().split()[1])
    except OSError:
        return 0


def _finished(returned: Any) -> Any:
    """A generator, or an array on a GPU, has its work still to do, and that belongs in the time."""
    if type(returned) is str:
        return returned
    if hasattr(returned, "__next__"):
        return list(returned)
    return np.asarray(returned) if hasattr(returned, "__dlpack__") else returned


def _answers(answers: Any, box: str) -> Reply:
    if isinstance(answers, list):
        return Answers(Request(answers, box, None, None))
    try:
        return Answers(form_of(answers, box).request(box))
    except (TypeError, ValueError) as unfit:
        return Nonsense(f"its answers: {unfit}")


def _describe(exception: BaseException) -> str:
    *_, origin = traceback.extract_tb(exception.__traceback__)
    summary = "".join(traceback.format_exception_only(exception)).strip()
    note = f"{summary} ({os.path.basename(origin.filename)}:{origin.lineno})"
    return note.encode(errors="backslashreplace").decode()
