"""libreprise_gym.so, and the shapes of reprise/gym.h and apps/library/library.h."""

import ctypes
import functools
from ctypes import POINTER, c_bool, c_char_p, c_double, c_float, c_int, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

OK, BAD_INPUT, REFUSED = 0, 3, 5


class Error(RuntimeError):
    """The engine has failed. The text is its diagnostics."""


class GameFault(Error):
    """The game's code has crashed or raised an error. That world's episode is over."""

    worlds: list[int]
    """Those that faulted."""
    step: tuple[Any, Any, Any, Any] | None
    """The observations, rewards, terminations and truncations of all. None if it was no step."""


class EngineWarning(UserWarning):
    """A diagnostic that stopped nothing."""


class Diagnostic(ctypes.Structure):
    _fields_ = (
        ("severity", c_int),
        ("code", c_int),
        ("file", c_char_p),
        ("line", c_uint32),
        ("column", c_uint32),
        ("message", c_char_p),
    )

    def __str__(self) -> str:
        place = self.file.decode(errors="replace") if self.file else "reprise"
        place += f":{self.line}:{self.column}" if self.line else ""
        kind = "warning" if self.severity else "error"
        return f"{place}: {kind} RP{self.code:04}: {self.message.decode(errors='replace')}"


class Description(ctypes.Structure):
    _fields_ = (
        ("services", c_void_p),
        ("project", c_char_p),
        ("config", c_char_p),
        ("worlds", c_uint32),
        ("threads", c_uint32),
        ("resets", c_bool),
        ("max_steps", c_uint32),
    )


class Spaces(ctypes.Structure):
    _fields_ = (
        ("worlds", c_uint32),
        ("observation_size", c_uint32),
        ("action_size", c_uint32),
        ("choice_count", c_uint32),
        ("width", c_uint32),
        ("height", c_uint32),
        ("steps_per_second", c_double),
        ("action_lows", POINTER(c_float)),
        ("action_highs", POINTER(c_float)),
        ("observation_names", POINTER(c_char_p)),
        ("action_names", POINTER(c_char_p)),
    )


class Results(ctypes.Structure):
    _fields_ = (
        ("observations", c_void_p),
        ("rewards", c_void_p),
        ("terminated", c_void_p),
        ("truncated", c_void_p),
    )


Reporter = ctypes.CFUNCTYPE(None, c_void_p, POINTER(Diagnostic))


@functools.cache
def load() -> ctypes.CDLL:
    """Loads it for all to see, since a game's C code links against it."""
    path = Path(__file__).parent / "lib/libreprise_gym.so"
    if not path.exists():
        raise Error("this package has no engine; run ./dev python, and install build/python")
    library = ctypes.CDLL(str(path), mode=ctypes.RTLD_GLOBAL)
    signatures: dict[str, tuple[type | None, list[type]]] = {
        "rp_python_create_gym": (c_void_p, [POINTER(Description), Reporter]),
        "rp_gym_destroy": (None, [c_void_p]),
        "rp_gym_describe": (POINTER(Spaces), [c_void_p]),
        "rp_gym_reset": (c_int, [c_void_p, c_void_p, c_void_p, c_void_p]),
        "rp_gym_step": (c_int, [c_void_p, c_void_p, POINTER(Results)]),
        "rp_gym_has_faulted": (c_bool, [c_void_p, c_uint32]),
        "rp_gym_world": (c_void_p, [c_void_p, c_uint32]),
        "rp_gym_save": (c_void_p, [c_void_p, c_uint32]),
        "rp_gym_restore": (c_int, [c_void_p, c_void_p, c_void_p]),
        "rp_gym_state_destroy": (None, [c_void_p]),
        "rp_gym_record": (c_int, [c_void_p, c_uint32, c_char_p]),
        "rp_world_hash": (c_uint64, [c_void_p]),
        "rp_world_save": (c_int, [c_void_p, c_char_p]),
        "rp_python_create_painter": (c_void_p, [c_void_p]),
        "rp_python_destroy_painter": (None, [c_void_p]),
        "rp_python_paint": (c_int, [c_void_p, c_uint32, c_uint32, c_uint32, c_void_p]),
    }
    for name, (result, arguments) in signatures.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library
