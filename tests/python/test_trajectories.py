"""Gymnasium's own robots, alone in a scene, against MuJoCo alone."""

import shutil
import subprocess
import unittest
from pathlib import Path

import gymnasium
import numpy as np
from harness import REPRISE, Case

ASSETS = Path(gymnasium.__file__).parent / "envs/mujoco/assets"
BARE = Path(REPRISE).parent / "tests/bare_mujoco"
OTHER_CPU = "glibc.cpu.hwcaps=-FMA,-AVX2"
FIELDS = "r:robot_state.positions,r:robot_state.velocities"
TICKS = 1000


class Trajectories(Case):
    def compare(self, model, actuators, rate, steps):
        (self.folder / "game/robots").mkdir(parents=True)
        shutil.copy(ASSETS / model, self.folder / "game/robots")
        names = [f"motor_{number}" for number in range(actuators)]
        components = {
            "robot": {"model": model},
            "robot_controller": {"rate": rate, "actions": names},
        }
        self.write("game/scenes/main.json", [{"id": "r", "components": components}])
        self.write("game/configs/game.json", {"tick_rate": rate})
        controls = np.random.default_rng(0).uniform(-1, 1, (TICKS, actuators)).astype(np.float32)
        self.write(
            "in.jsonl",
            [
                {"tick": tick, "action": name, "value": value}
                for tick, row in enumerate(controls.tolist())
                for name, value in zip(names, row, strict=True)
            ],
        )
        run = ("run", "game", "--headless", "--input", "in.jsonl", "--ticks", TICKS)
        result = self.result(*run, "--observe", "a.npy", "--fields", FIELDS)
        ours = np.array(np.load(self.folder / "a.npy").tolist())[:, 2:]

        rows = "".join(" ".join(map(float.hex, row)) + "\n" for row in controls.tolist())
        printed = subprocess.check_output([BARE, ASSETS / model, str(steps)], input=rows, text=True)
        bare = [list(map(float.fromhex, line.split())) for line in printed.splitlines()]
        np.testing.assert_array_equal(ours, bare)
        self.assertGreater(np.ptp(ours[:, 0]), 0.1)
        self.assertEqual(self.result(*run, GLIBC_TUNABLES=OTHER_CPU), result)

    def test_the_ant_follows_the_same_bits_for_5000_steps_on_either_cpu(self):
        self.compare("ant.xml", 8, rate=20, steps=5)

    def test_so_does_the_hopper_at_500_hz_under_control_at_50(self):
        self.compare("hopper.xml", 3, rate=50, steps=10)


if __name__ == "__main__":
    unittest.main()
