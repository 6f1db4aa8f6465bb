"""One rp_gym, with NumPy arrays for it to write to."""

import ctypes
import os
import warnings
import weakref
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from . import _library
from ._library import EngineWarning, Error, GameFault

PathLike = str | os.PathLike[str]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Handles:
    """What has to be freed, and in which order. It refers to nothing that refers to it."""

    def __init__(self) -> None:
        self.library = _library.load()
        self.process = os.getpid()
        self.gym: int | None = None
        self.painter: int | None = None
        self.states: set[int] = set()
        self.dropped: list[int] = []
        heard: list[tuple[bool, str]] = []
        self.heard = heard
        self.reporter = _library.Reporter(
            lambda _, found: heard.append((found.contents.severity == 0, str(found.contents)))
        )

    def free_dropped(self) -> None:
        while self.dropped:
            state = self.dropped.pop()
            self.states.remove(state)
            self.library.rp_gym_state_destroy(state)

    def free(self) -> None:
        if self.process == os.getpid():  # A fork has none of the threads that this would wait for.
            while self.states:
                self.library.rp_gym_state_destroy(self.states.pop())
            self.library.rp_python_destroy_painter(self.painter)
            self.library.rp_gym_destroy(self.gym)
        self.gym = self.painter = None


class State:
    """One world in the middle of an episode. It works only with the environment that saved it."""

    def __init__(self, handles: Handles, address: int, world: int) -> None:
        self._handles, self._address, self.world = handles, address, world
        handles.states.add(address)
        # The collector may run on any thread, even during a step, so the next save frees it.
        weakref.finalize(self, handles.dropped.append, address)


Step = tuple[Floats, Floats, Flags, Flags]


class Gym:
    def __init__(
        self,
        project: PathLike,
        config: PathLike | None,
        worlds: int,
        threads: int,
        resets: bool,
        max_steps: int | None = None,
    ) -> None:
        if not (1 <= worlds < 2**32 and 0 <= threads < 2**32):
            raise ValueError("there must be a world, and threads cannot be negative")
        if max_steps is not None and not 1 <= max_steps < 2**32:
            raise ValueError("an episode must have a step")
        self._handles = handles = Handles()
        self._library = handles.library
        self.close = weakref.finalize(self, handles.free)
        own = None if config is None else os.fsencode(os.path.abspath(config))
        path = os.fsencode(os.path.abspath(project))  # The process may change its folder later.
        description = _library.Description(None, path, own, worlds, threads, resets, max_steps or 0)
        handles.gym = self._library.rp_python_create_gym(description, handles.reporter)
        self._check(handles.gym is not None)

        found = self._library.rp_gym_describe(handles.gym).contents
        self.worlds = worlds
        self.size: tuple[int, int] = (found.width, found.height)
        self.steps_per_second: float = found.steps_per_second
        self.observation_names: list[str] = [
            name.decode() for name in found.observation_names[: found.observation_size]
        ]
        self.observation_space = spaces.Box(-np.inf, np.inf, (found.observation_size,), np.float64)
        self.action_space: spaces.Space[Any] = (
            spaces.Discrete(found.choice_count)
            if found.choice_count
            else spaces.Box(
                np.array(found.action_lows[: found.action_size], np.float32),
                np.array(found.action_highs[: found.action_size], np.float32),
            )
        )
        self.action_shape: tuple[int, ...] = () if found.choice_count else (found.action_size,)
        self._actions = np.zeros((worlds, *self.action_shape), np.float32)
        self._actions_address = self._actions.ctypes.data
        self._shape = (worlds, found.observation_size)
        self._rest = np.zeros(worlds), np.zeros(worlds, np.bool_), np.zeros(worlds, np.bool_)
        self._results = _library.Results(None, *(array.ctypes.data for array in self._rest))

    @property
    def _gym(self) -> int:
        if self._handles.gym is None:
            raise Error("this environment is closed")
        return self._handles.gym

    def _check(self, has_succeeded: bool, kind: type[Exception] = Error) -> None:
        """Raises the errors of a call that failed, and warns of everything else that was heard."""
        heard = dict.fromkeys(self._handles.heard)
        self._handles.heard.clear()
        for is_error, text in heard:
            if has_succeeded or not is_error:
                warnings.warn(text, EngineWarning, stacklevel=4)
        if not has_succeeded:
            errors = [text for is_error, text in heard if is_error]
            raise kind("\n".join(errors) or "a world whose code has faulted needs a reset")

    def _check_run(self, status: int, step: Step | None = None) -> None:
        if status == _library.OK and not self._handles.heard:
            return
        try:
            kinds = {_library.BAD_INPUT: ValueError, _library.REFUSED: GameFault}
            self._check(status == _library.OK, kinds.get(status, Error))
        except GameFault as fault:
            has_faulted = self._library.rp_gym_has_faulted
            fault.worlds = [world for world in range(self.worlds) if has_faulted(self._gym, world)]
            fault.step = step
            raise

    def _index(self, world: int) -> int:
        return range(self.worlds)[world]

    def reset(self, seeds: list[int], which: ArrayLike | None = None) -> Floats:
        numbers = np.array([seed % 2**64 for seed in seeds], np.uint64)
        mask = np.ones(self.worlds, np.bool_) if which is None else np.array(which, np.bool_)
        if numbers.shape != (self.worlds,) or mask.shape != (self.worlds,):
            raise ValueError(f"give one seed, and one flag, for each of the {self.worlds} worlds")
        observations = np.empty(self._shape)
        addresses = (array.ctypes.data for array in (numbers, mask, observations))
        self._check_run(self._library.rp_gym_reset(self._gym, *addresses))
        return observations

    def step(self, actions: ArrayLike, shape: tuple[int, ...]) -> Step:
        given = np.asarray(actions)
        if given.shape != shape or given.dtype.kind not in "biuf":
            raise ValueError(
                f"actions must be numbers in the shape {shape}, not {given.dtype} in {given.shape}"
            )
        self._actions[...] = given
        observations = np.empty(self._shape)  # A new one, since wrappers keep what they are given.
        self._results.observations = observations.ctypes.data
        status = self._library.rp_gym_step(self._gym, self._actions_address, self._results)
        rewards, terminated, truncated = self._rest
        step = observations, rewards.copy(), terminated.copy(), truncated.copy()
        self._check_run(status, step)
        return step

    def save(self, world: int) -> State:
        gym = self._gym
        self._handles.free_dropped()
        address = self._library.rp_gym_save(gym, self._index(world))
        self._check(address is not None)
        return State(self._handles, address, self._index(world))

    def restore(self, state: State) -> Floats:
        if state._handles is not self._handles:
            raise ValueError("this state was saved from another environment")
        row = np.empty(self._shape[1])
        status = self._library.rp_gym_restore(self._gym, state._address, row.ctypes.data)
        self._check(status == _library.OK)
        return row

    def record(self, path: PathLike, world: int) -> None:
        status = self._library.rp_gym_record(self._gym, self._index(world), os.fsencode(path))
        self._check(status == _library.OK)

    def _world(self, world: int) -> ctypes.c_void_p:
        return ctypes.c_void_p(self._library.rp_gym_world(self._gym, self._index(world)))

    def write_save(self, path: PathLike, world: int) -> None:
        self._check(self._library.rp_world_save(self._world(world), os.fsencode(path)) == 0)

    def hash(self, world: int) -> str:
        return f"{self._library.rp_world_hash(self._world(world)):016x}"

    def paint(self, world: int, size: tuple[int, int]) -> NDArray[np.uint8]:
        if min(size) < 1:
            raise ValueError("a picture needs a width and a height")
        handles, gym = self._handles, self._gym
        handles.painter = handles.painter or self._library.rp_python_create_painter(gym)
        self._check(handles.painter is not None)
        pixels = np.empty((size[1], size[0], 4), np.uint8)
        status = self._library.rp_python_paint(handles.painter, world, *size, pixels.ctypes.data)
        self._check(status == _library.OK)
        return np.ascontiguousarray(pixels[..., :3])
