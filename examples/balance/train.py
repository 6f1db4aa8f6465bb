"""Teaches the scooter to balance and steer, by augmented random search of a linear policy."""

import argparse
import json
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import reprise

HERE = Path(__file__).parent
DIRECTIONS, BEST, NOISE, STEP = 32, 12, 0.12, 0.06
# What the observations are multiplied by, so that each matters about as much: which way is up (of
# which only the tilt counts), the spin, the speed, and the two wishes.
SCALES = np.array([4, 4, 0, 0.5, 0.5, 0.5, 1, 1, 1, 1, 0.5])
Array = NDArray[np.float64]


def try_out(worlds: reprise.VectorEnv, policies: Array, seeds: list[int]) -> Array:
    """The return of one episode in each world, each with its own policy."""
    seen, _ = worlds.reset(seed=seeds)
    returns, goes_on = np.zeros(len(seeds)), np.ones(len(seeds), bool)
    while goes_on.any():
        actions = np.tanh(np.einsum("wao,wo->wa", policies, seen * SCALES))
        seen, rewards, terminated, truncated, _ = worlds.step(actions)
        returns += rewards * goes_on
        goes_on &= ~(terminated | truncated)
    return returns


def train(rounds: int) -> tuple[Array, list[float]]:
    worlds = reprise.VectorEnv(HERE, 2 * DIRECTIONS)
    random = np.random.default_rng(0)
    policy, curve, began = np.zeros((2, len(SCALES))), [], time.monotonic()
    for number in range(rounds):
        nudges = random.standard_normal((DIRECTIONS, *policy.shape))
        seeds = random.integers(2**32, size=DIRECTIONS).tolist()
        # A nudge and its opposite get the same seed, so luck cancels out.
        tried = np.concatenate([policy + NOISE * nudges, policy - NOISE * nudges])
        returns = try_out(worlds, tried, seeds * 2).reshape(2, DIRECTIONS)
        best = np.argsort(-returns.max(axis=0))[:BEST]
        gains = (returns[0, best] - returns[1, best]) / (returns[:, best].std() + 1e-9)
        policy += STEP * np.einsum("d,dao->ao", gains, nudges[best]) / np.sqrt(BEST)
        curve.append(float(returns.mean()))
        print(f"round {number + 1}: {curve[-1]:.1f} after {time.monotonic() - began:.0f} s")
    return policy * SCALES, curve


def plot(curve: list[float], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.plot(range(1, len(curve) + 1), curve)
    axes.set(xlabel="round of 64 episodes", ylabel="mean return, of at most 250", ylim=(0, 250))
    axes.grid(alpha=0.3)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--out", type=Path, default=HERE / "robots/scooter.policy.json")
    parser.add_argument("--plot", type=Path, help="a PNG file for the learning curve")
    arguments = parser.parse_args()
    weights, curve = train(arguments.rounds)
    policy = {
        "kind": "reprise.policy",
        "version": 1,
        "inputs": ["robot_state.sensors", "pilot.speed", "pilot.turn"],
        "layers": [{"weights": weights.round(4).tolist(), "activation": "tanh"}],
    }
    partial = arguments.out.with_name(f".{arguments.out.name}")  # A running game may be watching.
    partial.write_text(json.dumps(policy, indent=2) + "\n")
    partial.replace(arguments.out)
    if arguments.plot:
        plot(curve, arguments.plot)


if __name__ == "__main__":
    main()
