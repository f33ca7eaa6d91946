"""One gridc_solver: Python values go in as options and files, and exit codes raise errors."""
import _signal  # `signal` wraps it, at several times the cost of a call
import json
import os
import threading
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Optional

from ._library import ProgressCallback, library

Progress = Callable[[float, float, float], object]

BAD_INPUT, FAILURE = 2, 5


class InputError(ValueError):
    """A puzzle, an answer or an option is malformed, or does not apply."""


class SolverError(RuntimeError):
    """A solver failed or memory ran out. `result` holds the best answer by then, or is None."""

    def __init__(self, message: str, result: Optional["Result"] = None) -> None:
        super().__init__(message)
        self.result = result


def _cell_text(cell: Any) -> str:
    if isinstance(cell, (list, tuple)) or getattr(cell, "ndim", 0) > 0:
        raise InputError("expected rows of cells, but found more than two dimensions")
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def _row_text(row: Any) -> str:
    if isinstance(row, (str, bytes)):
        return _cell_text(row).rstrip("\n")
    if not hasattr(row, "__iter__"):
        raise InputError(f"expected a row of cells, but found {row!r}")
    cells = [_cell_text(cell) for cell in row]
    return (
        ",".join(cells)
        if any(len(cell) != 1 or cell.isdigit() for cell in cells)
        else "".join(cells)
    )


def file_bytes(value: Any) -> bytes:
    """The file that text, bytes, a path, a result, or rows of cells stand for."""
    if isinstance(value, (str, bytes)):
        return value.encode() if isinstance(value, str) else value
    if isinstance(value, os.PathLike):
        return Path(value).read_bytes()
    if isinstance(value, Result):
        return json.dumps(dict(value)).encode()
    rows = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(rows, (list, tuple)):
        raise InputError(
            f"expected text, a Path, or rows of cells, but found {type(value).__name__}"
        )
    return "".join(_row_text(row) + "\n" for row in rows).encode()


class Solver:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self.handle = library.gridc_new()
        if not self.handle:
            raise MemoryError
        for name, value in options.items():
            name = name.rstrip("_")  # from_, as `from` is a keyword
            if name in ("from", "to") and hasattr(value, "__len__") and not isinstance(value, str):
                value = ",".join(map(str, value))
            repeated = name == "weapon" and isinstance(value, (list, tuple))
            for each in value if repeated else [value]:
                self._set(name.replace("_", "-").encode(), each)

    def __del__(self, free: Callable[[int], None] = library.gridc_free) -> None:
        free(self.handle)

    def _set(self, name: bytes, value: Any) -> None:
        value = value.item() if getattr(value, "ndim", None) == 0 else value
        if value is None or value is False:
            return
        if value is True:
            self.call(library.gridc_set, name, b"on")
        elif isinstance(value, os.PathLike):
            self.call(library.gridc_set, name, os.fsencode(value))
        elif isinstance(value, (int, float)) or isinstance(value, str) and "\n" not in value:
            self.call(library.gridc_set, name, str(value).encode())
        else:
            content = file_bytes(value)
            self.call(library.gridc_set_data, name, content, len(content))

    def call(self, function: Callable[..., int], *arguments: object) -> None:
        self._raise_for(function(self.handle, *arguments))

    def _raise_for(self, code: int) -> None:
        if code in (BAD_INPUT, FAILURE):
            message = library.gridc_error(self.handle).decode(errors="replace")
            if code == BAD_INPUT:
                raise InputError(message)
            raise SolverError(
                message, Result(self) if library.gridc_result_json(self.handle) else None
            )

    def load(self, puzzle: Any) -> "Solver":
        content = file_bytes(puzzle)
        self.call(library.gridc_load, content, len(content))
        return self

    def warn(self) -> None:
        """Passes on the library's warnings, as from the caller's caller."""
        for line in library.gridc_warnings(self.handle).decode(errors="replace").splitlines():
            warnings.warn(line, stacklevel=3)

    def solve(self, progress: Optional[Progress]) -> None:
        """Python runs signal handlers only between its own steps, which here are those of the
        progress callback. An exception could not leave that, so it is kept until the solve ends."""
        raised: list[BaseException] = []

        def guarded(function: Callable[..., object], *arguments: object) -> None:
            try:
                function(*arguments)
            except BaseException as error:
                raised.append(error)
                library.gridc_interrupt(self.handle)

        def hear(_: object, seconds: float, bound: float, objective: float) -> None:
            if progress:
                guarded(progress, seconds, bound, objective)

        callback = ProgressCallback(hear)
        library.gridc_set_progress(self.handle, callback, None)
        handler = _signal.getsignal(_signal.SIGINT)
        catches = callable(handler) and threading.current_thread() is threading.main_thread()
        if catches:
            _signal.signal(_signal.SIGINT, lambda *arguments: guarded(handler, *arguments))
        try:
            code = library.gridc_solve(self.handle)
        finally:
            if catches:
                _signal.signal(_signal.SIGINT, handler)
        if raised:
            raise raised[0]
        self._raise_for(code)


class Result(dict[str, Any]):
    """The JSON result, whose keys are attributes too. str() gives the answer as text."""

    def __init__(self, solver: Optional[Solver]) -> None:
        super().__init__(json.loads(library.gridc_result_json(solver.handle)) if solver else {})
        self._solver = solver

    def __getattr__(self, key: str) -> Any:
        try:
            return self[key]
        except KeyError:
            raise AttributeError(f"the result has no {key!r}; it has {', '.join(self)}") from None

    def __reduce__(self) -> tuple[Any, ...]:
        """The solver cannot travel, so a copy has the keys and not the text or the picture."""
        return Result, (None,), None, None, iter(self.items())

    def _text(self, function: Callable[..., Optional[bytes]], *arguments: object) -> Optional[str]:
        text = function(self._solver.handle, *arguments) if self._solver else None
        return None if text is None else text.decode()

    def __str__(self) -> str:
        text = self._text(library.gridc_output, None)
        return repr(self) if text is None else text

    def svg(self) -> Optional[str]:
        """The picture of the puzzle and its answer; None if the puzzle has no grid."""
        return self._text(library.gridc_picture)

    _repr_svg_ = svg
