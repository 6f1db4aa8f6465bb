"""Gymnasium's two interfaces, over a gym of the engine."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._gym import Flags, Floats, Gym, PathLike, State

Info = dict[str, Any]


class _Worlds:
    """What both kinds of environment have beyond Gymnasium's interfaces."""

    def _open(self, gym: Gym, render_mode: str | None, size: tuple[int, int] | None) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f'the only render mode is "rgb_array", not {render_mode!r}')
        self._gym, self._size = gym, size or gym.size
        self.observation_names = gym.observation_names

    def save_state(self, world: int = 0) -> State:
        """A checkpoint for `restore_state`, which costs about as much as a step."""
        return self._gym.save(world)

    def restore_state(self, state: State) -> Floats:
        """Returns the world that it was saved from to a state. Gives that world's observation."""
        return self._gym.restore(state)

    def record(self, path: PathLike, world: int = 0) -> None:
        """Writes the episode so far as a recording, for `reprise replay` or the editor."""
        self._gym.record(path, world)

    def write_save(self, path: PathLike, world: int = 0) -> None:
        """Writes the world as a save, for `reprise run --load`."""
        self._gym.write_save(path, world)

    def world_hash(self, world: int = 0) -> str:
        """As `reprise run` prints it."""
        return self._gym.hash(world)


class Env(_Worlds, gymnasium.Env[Floats, Any]):
    """One world of a project, as its configs/training.json, or another `config`, describes it.

    An observation is a view of the array that the engine wrote, and is the caller's to keep.
    `size` is the width and the height of pictures.
    """

    metadata: Info = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self,
        project: PathLike,
        config: PathLike | None = None,
        *,
        render_mode: str | None = None,
        size: tuple[int, int] | None = None,
    ) -> None:
        self._open(Gym(project, config, 1, 1, resets=False), render_mode, size)
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": self._gym.steps_per_second}
        self.observation_space = self._gym.observation_space
        self.action_space = self._gym.action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        """Begins the game that `reprise run --seed` would, and runs its first tick."""
        super().reset(seed=seed)
        seed = int(self.np_random.integers(2**63)) if seed is None else seed
        return self._gym.reset([seed])[0], {}

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, Info]:
        seen, rewards, terminated, truncated = self._gym.step(action, self._gym.action_shape)
        return seen[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), {}

    def render(self) -> Any:
        """An array of height by width by 3 bytes, or with no render mode None."""
        return self._gym.paint(0, self._size) if self.render_mode else None

    def close(self) -> None:
        self._gym.close()


class VectorEnv(_Worlds, gymnasium.vector.VectorEnv[Floats, Any, NDArray[Any]]):
    """Many such worlds, stepped on the engine's threads: by default, one for each core.

    The step after an episode's last resets that world, and ignores its action.
    """

    metadata: Info = {  # noqa: RUF012
        "render_modes": ["rgb_array"],
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        project: PathLike,
        num_envs: int,
        config: PathLike | None = None,
        *,
        threads: int = 0,
        render_mode: str | None = None,
        size: tuple[int, int] | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        gym = Gym(project, config, num_envs, threads, resets=True, max_steps=max_episode_steps)
        self._open(gym, render_mode, size)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.metadata = self.metadata | {"render_fps": self._gym.steps_per_second}
        self.single_observation_space = self._gym.observation_space
        self.single_action_space = self._gym.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._action_shape = (num_envs, *self._gym.action_shape)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """World i gets `seed + i`, or `seed[i]`. The option "reset_mask" resets only some."""
        if seed is None:
            seeds = self.np_random.integers(2**63, size=self.num_envs).tolist()
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = [int(seed) + world for world in range(self.num_envs)]
        else:
            seeds = [int(each) for each in seed]
            self.np_random = np.random.default_rng([each % 2**64 for each in seeds])
        return self._gym.reset(seeds, (options or {}).get("reset_mask")), {}

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, Info]:
        return *self._gym.step(actions, self._action_shape), {}

    def render(self) -> tuple[Any, ...] | None:
        """A picture of each world."""
        worlds = range(self.num_envs)
        return tuple(self._gym.paint(i, self._size) for i in worlds) if self.render_mode else None

    def close_extras(self, **_: Any) -> None:
        if hasattr(self, "_gym"):  # Gymnasium also closes one that failed to open.
            self._gym.close()
