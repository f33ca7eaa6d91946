"""Solves grid puzzles, set covers and 0-1 models, and encodes them for other solvers.

A puzzle, a model or an answer is text, bytes, a Path, a list of rows or a numpy array. Options are
the command line's, with underscores, and take such values where it takes a file.
"""
import ctypes
import itertools
import operator
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Optional

from ._library import ClauseCallback, Sum, library
from ._solver import InputError, Progress, Result, Solver, SolverError, file_bytes

if TYPE_CHECKING:
    from ._pulp import PulpSolver as PulpSolver  # noqa: F401

__all__ = [
    "Encoding",
    "InputError",
    "Result",
    "SolverError",
    "at_most",
    "check",
    "decode",
    "emit",
    "set_cover",
    "solve",
]
__version__: str = library.gridc_version().decode()


def solve(puzzle: Any, /, *, progress: Optional[Progress] = None, **options: Any) -> Result:
    """Solves any puzzle. `progress(seconds, bound, objective)` is called a few times a second."""
    solver = Solver(options).load(puzzle)
    solver.solve(progress)
    solver.warn()
    return Result(solver)


def _integers(kind: Any, values: Iterable[Any]) -> Any:
    try:
        numbers = [operator.index(value) for value in values]
    except TypeError as error:
        raise InputError(str(error)) from None
    array = (kind * len(numbers))(*numbers)
    if array[:] != numbers:
        raise InputError(f"a number is out of the range of {ctypes.sizeof(kind) * 8} bits")
    return array


def _in_order(what: str, values: Iterable[Any]) -> list[Any]:
    """A dict or a data frame would yield its keys, which can pass for the values."""
    if isinstance(values, Mapping) or hasattr(values, "columns"):
        raise InputError(f"expected a list of {what}, but found {type(values).__name__}")
    return list(values)


def _flatten(held: list[list[int]]) -> tuple[Any, Any]:
    starts = itertools.accumulate(map(len, held), initial=0)
    return _integers(ctypes.c_size_t, starts), _integers(ctypes.c_int32, itertools.chain(*held))


def _one_for_each(what: str, values: Iterable[Any], count: int, owner: str) -> list[Any]:
    held = _in_order(what, values)
    if len(held) != count:
        raise InputError(f"there are {len(held)} {what} for {count} {owner}")
    return held


def set_cover(
    sets: Iterable[Iterable[Any]],
    costs: Optional[Iterable[float]] = None,
    *,
    progress: Optional[Progress] = None,
    **options: Any,
) -> Result:
    """The cheapest of the sets that between them hold every element that any holds.

    Elements are any hashable values. The result's `chosen` has the sets' indices, from 0.
    """
    numbers: dict[Any, int] = {}
    held = [[numbers.setdefault(x, len(numbers)) for x in each] for each in _in_order("sets", sets)]
    is_table = numbers.keys() <= {0, 1} and len(set(map(len, held))) == 1
    if is_table and any(len(set(each)) < len(each) for each in held):
        raise InputError(
            "the sets look like a matrix of 0 and 1; list each set's elements instead, "
            "as in [numpy.flatnonzero(row) for row in matrix]"
        )
    starts, elements = _flatten(held)
    count = len(starts) - 1
    prices = (
        None
        if costs is None
        else (ctypes.c_double * count)(*_one_for_each("costs", costs, count, "sets"))
    )
    solver = Solver(options)
    solver.call(library.gridc_load_set_cover, len(numbers), count, starts, elements, prices)
    solver.solve(progress)
    result = Result(solver)
    for answer in [result, *result.get("solutions", [])]:
        answer["chosen"] = answer["sets"] and [number - 1 for number in answer["sets"]]
    return result


def check(puzzle: Any, answer: Any, /, **options: Any) -> Result:
    """The verdict on an answer, which may be a Result: `valid`, `objective` and `reason`."""
    solver = Solver(options).load(puzzle)
    content = file_bytes(answer)
    solver.call(library.gridc_check, content, len(content))
    solver.warn()
    return Result(solver)


def emit(puzzle: Any, /, **options: Any) -> str:
    """The puzzle's model for another solver, as CNF unless `format` names another."""
    solver = Solver(options).load(puzzle)
    solver.call(library.gridc_emit)
    solver.warn()
    model: bytes = library.gridc_output(solver.handle, None)
    return model.decode()


def decode(model: Any, answer: Any, /) -> Result:
    """Turns another solver's output for an emitted model into the puzzle's answer, checked."""
    solver = Solver({})
    emitted, output = file_bytes(model), file_bytes(answer)
    solver.call(library.gridc_decode, emitted, len(emitted), output, len(output))
    solver.warn()
    return Result(solver)


class Encoding(NamedTuple):
    clauses: list[list[int]]
    last_variable: int


def at_most(
    literals: Iterable[int],
    bound: int,
    *,
    weights: Optional[Iterable[int]] = None,
    groups: Iterable[Iterable[int]] = (),
    last_variable: Optional[int] = None,
    card: Optional[str] = None,
) -> Encoding:
    """Clauses for "the weights of the true literals add up to at most the bound".

    `groups` are lists of indices of literals that share some other constraint. New variables come
    after `last_variable`, or else after the literals' largest. `card` names the encoding.
    """
    terms = _integers(ctypes.c_int32, _in_order("literals", literals))
    starts, members = _flatten([list(group) for group in _in_order("groups", groups)])
    if weights is not None:
        weights = _integers(
            ctypes.c_int64, _one_for_each("weights", weights, len(terms), "literals")
        )
    (limit,) = _integers(ctypes.c_int64, [bound])
    total = Sum(terms, weights, len(terms), limit, starts, members, len(starts) - 1)
    largest = max((abs(term) for term in terms), default=0)
    last = _integers(ctypes.c_int32, [largest if last_variable is None else last_variable])
    clauses: list[list[int]] = []
    collect = ClauseCallback(lambda _, clause, count: clauses.append(clause[:count]))
    Solver({"card": card}).call(library.gridc_encode, total, last, collect, None)
    return Encoding(clauses, last[0])


def __getattr__(name: str) -> Any:
    if name != "PulpSolver":
        raise AttributeError(f"module 'gridc' has no attribute {name!r}")
    from . import _pulp  # so that gridc can be imported without PuLP

    return _pulp.PulpSolver
