"""gridc.h, as ctypes sees it. ctypes releases the interpreter's lock during each call."""
import ctypes
from ctypes import POINTER, c_char_p, c_double, c_int, c_int32, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any


class Sum(ctypes.Structure):
    _fields_ = [
        ("literals", POINTER(c_int32)),
        ("weights", POINTER(c_int64)),
        ("count", c_size_t),
        ("bound", c_int64),
        ("group_starts", POINTER(c_size_t)),
        ("group_members", POINTER(c_int32)),
        ("group_count", c_size_t),
    ]


ProgressCallback = ctypes.CFUNCTYPE(None, c_void_p, c_double, c_double, c_double)
ClauseCallback = ctypes.CFUNCTYPE(None, c_void_p, POINTER(c_int32), c_size_t)

_SOLVER = c_void_p
_BYTES = (c_char_p, c_size_t)
_COVER = (c_size_t, c_size_t, POINTER(c_size_t), POINTER(c_int32), POINTER(c_double))
_PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "new": (_SOLVER,),
    "free": (None, _SOLVER),
    "error": (c_char_p, _SOLVER),
    "set": (c_int, _SOLVER, c_char_p, c_char_p),
    "set_data": (c_int, _SOLVER, c_char_p, *_BYTES),
    "set_progress": (None, _SOLVER, ProgressCallback, c_void_p),
    "load": (c_int, _SOLVER, *_BYTES),
    "load_set_cover": (c_int, _SOLVER, *_COVER),
    "solve": (c_int, _SOLVER),
    "interrupt": (None, _SOLVER),
    "emit": (c_int, _SOLVER),
    "decode": (c_int, _SOLVER, *_BYTES, *_BYTES),
    "check": (c_int, _SOLVER, *_BYTES),
    "encode": (c_int, _SOLVER, POINTER(Sum), POINTER(c_int32), ClauseCallback, c_void_p),
    "result_json": (c_char_p, _SOLVER),
    "output": (c_char_p, _SOLVER, POINTER(c_size_t)),
    "picture": (c_char_p, _SOLVER),
    "warnings": (c_char_p, _SOLVER),
}


def _load() -> ctypes.CDLL:
    try:
        loaded = ctypes.CDLL(str(Path(__file__).with_name("libgridc.so")))
    except OSError as error:
        raise ImportError(
            f"{error}. On Debian or Ubuntu, this installs what gridc needs: sudo apt-get install "
            "picosat libglpk-dev libjansson-dev libpng-dev nettle-dev libarchive-dev"
        ) from error
    for name, (result, *arguments) in _PROTOTYPES.items():
        function = getattr(loaded, f"gridc_{name}")
        function.restype, function.argtypes = result, arguments
    return loaded


library = _load()
