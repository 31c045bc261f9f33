"""The solvers of a race, as the native call takes them."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from ._arguments import is_array_form
from ._functions import Alarm, Function, Reply, ask

Solver: TypeAlias = str | os.PathLike[str] | Function | Callable[[Any], Any]
Solvers: TypeAlias = Solver | Iterable[Solver] | Mapping[str, str | Function | Callable[[Any], Any]]


class BuiltIn(NamedTuple):
    strategy: str


class Program(NamedTuple):
    command: str


class Programs(NamedTuple):
    toml: str


class Callback(NamedTuple):
    name: str
    batch_size: int | None
    wants_array: bool
    ask: Callable[[Any, str], tuple[Reply, int]]


Entrant: TypeAlias = BuiltIn | Program | Programs | Callback


def entrants_of(solvers: Solvers, alarm: Alarm, timeout: float | None) -> list[Entrant]:
    listed: list[Any]
    if isinstance(solvers, Mapping):
        listed = [_named(name, solver) for name, solver in solvers.items()]
    # A neural network can be both called and iterated.
    elif isinstance(solvers, str) or callable(solvers) or not isinstance(solvers, Iterable):
        listed = [solvers]
    else:
        listed = list(solvers)
    if not listed:
        raise ValueError("there is no solver to race")
    return [_entrant(solver, alarm, timeout) for solver in listed]


def _named(name: str, solver: Any) -> Solver:
    if isinstance(solver, str):
        return f"{name}={solver}"
    return replace(solver, name=name) if isinstance(solver, Function) else Function(solver, name)


def _entrant(solver: Solver, alarm: Alarm, timeout: float | None) -> Entrant:
    if isinstance(solver, os.PathLike):
        return Programs(os.fspath(solver))
    if isinstance(solver, str):
        if "=" in solver:
            return Program(solver)
        return Programs(solver) if solver.endswith(".toml") else BuiltIn(solver)
    function = solver if isinstance(solver, Function) else Function(solver)
    name = function.name or getattr(function.call, "__name__", None) or type(function.call).__name__
    return Callback(name, function.batch_size, is_array_form(function.form), partial(ask, function, alarm, timeout))
