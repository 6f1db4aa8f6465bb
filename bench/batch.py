"""The batch benchmarks: one of Gymnasium's robots in our VectorEnv, and in Gymnasium's own two.

Arguments: the robot, and the number of worlds. Prints the nanoseconds of one world's step on our
side, and with the faster of the others.
"""

import json
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import reprise

ASSETS = Path(gymnasium.__file__).parent / "envs/mujoco/assets"
THREADS, REPEATS, STEPS, COMPARED_STEPS = 2, 7, 120, 3
POSITIONS, VELOCITIES = "robot:robot_state.positions", "robot:robot_state.velocities"

# Each config says what Gymnasium's environment has in its code.
ROBOTS: dict[str, dict[str, Any]] = {
    "InvertedPendulum-v5": {
        "model": "inverted_pendulum.xml",
        "rate": 25,
        "noise": 0.01,
        "actions": {"slide": [-3, 3]},
        "observations": [POSITIONS, VELOCITIES],
        "reward": 1,
        "ending": [{"field": f"{POSITIONS}[1]", "below": -0.2, "above": 0.2}],
    },
    "HalfCheetah-v5": {
        "model": "half_cheetah.xml",
        "rate": 20,
        "noise": 0.1,
        "actions": {f"motor_{number}": [-1, 1] for number in range(6)},
        "observations": [f"{POSITIONS}[1..]", VELOCITIES],
        "reward": [
            {"field": f"{POSITIONS}[0]", "of": "change", "weight": 20},
            {"field": "robot:robot_state.controls", "of": "square", "weight": -0.1},
        ],
    },
}


def write_project(folder: Path, name: str, has_noise: bool) -> Path:
    config = dict(ROBOTS[name], max_steps=1000)
    model, rate, noise = config.pop("model"), config.pop("rate"), config.pop("noise")
    components = {
        "robot": {"model": model, "noise": noise * has_noise},
        "robot_controller": {"rate": rate, "actions": list(config["actions"])},
    }
    files = {
        "scenes/main.json": {
            "kind": "reprise.scene",
            "version": 1,
            "actors": [{"id": "robot", "components": components}],
        },
        "configs/game.json": {"tick_rate": rate},
        "configs/training.json": config,
    }
    for path, contents in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(json.dumps(contents))
    (folder / "robots").mkdir()
    shutil.copy(ASSETS / model, folder / "robots")
    return folder


def compare_results(folder: Path, name: str) -> None:
    """The C library's math and ours differ in their last bits, so this is near and not exact."""
    ours = reprise.Env(write_project(folder, name, has_noise=False))
    theirs = gymnasium.make(name, reset_noise_scale=0)
    ours.reset(seed=0)
    theirs.reset(seed=0)
    ours.action_space.seed(0)
    theirs.step(0 * ours.action_space.sample())  # Our reset includes a tick.
    for _ in range(COMPARED_STEPS):
        action = ours.action_space.sample() / 10
        mine, other = ours.step(action), theirs.step(action)
        np.testing.assert_allclose(mine[0], other[0], atol=1e-9)
        np.testing.assert_allclose(mine[1], float(other[1]), atol=1e-6)


def main(folder: Path, name: str, count: int) -> None:
    compare_results(folder / "exact", name)
    sides: list[Any] = [gymnasium.make_vec(name, count, mode) for mode in ("async", "sync")]
    project = write_project(folder / "noisy", name, has_noise=True)
    sides.append(reprise.VectorEnv(project, count, threads=THREADS))
    sides[-1].action_space.seed(0)
    actions = [sides[-1].action_space.sample() for _ in range(STEPS)]
    times: list[list[float]] = [[] for _ in sides]
    for side in sides:
        side.reset(seed=0)
    for _ in range(1 + REPEATS):
        for side, taken in zip(sides, times, strict=True):
            began = time.perf_counter_ns()
            for action in actions:
                side.step(action)
            taken.append((time.perf_counter_ns() - began) / STEPS / count)
    for side in sides:
        side.close()
    *others, own = (statistics.median(taken[1:]) for taken in times)
    print(f"ns a step: {own:.0f} {min(others):.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), sys.argv[1], int(sys.argv[2]))
