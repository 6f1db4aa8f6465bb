"""The Python package, as someone who trains an agent uses it."""

import gc
import json
import multiprocessing
import shutil
import subprocess
import sys
import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from harness import REPRISE, ROOT, Case, environment

import reprise

BALANCE = ROOT / "examples/balance"


class Environments(Case):
    def open(self, kind, *arguments, **options):
        env = kind(*arguments, **options)
        self.addCleanup(env.close)
        return env

    def test_gymnasiums_own_check_passes(self):
        env = gymnasium.make("Reprise-v0", project=BALANCE, size=(64, 48))
        with warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always")
            check_env(env.unwrapped)
        env.close()
        # Nothing bounds a field, as nothing does the observations of Gymnasium's own robots.
        self.assertEqual([str(w.message) for w in said if "infinity" not in str(w.message)], [])

    def test_an_episode_is_the_game_that_the_program_runs_and_replays(self):
        env = self.open(reprise.Env, BALANCE)
        env.reset(seed=12)
        for _ in range(20):
            env.step([0.25, -0.5])
        env.record(self.folder / "a.rec")
        env.write_save(self.folder / "a.save")
        wheels = {"left_wheel": 0.25, "right_wheel": -0.5}
        self.write("in.jsonl", [{"tick": 1, "action": a, "value": v} for a, v in wheels.items()])
        scene = ("--scene", "scenes/training.json", "--seed", 12, "--input", "in.jsonl")
        for command in (
            ("run", BALANCE, *scene, "--ticks", 21),
            ("run", BALANCE, "--load", "a.save", "--ticks", 0),
            ("replay", "a.rec", "--project", BALANCE),
        ):
            self.assertEqual(self.result(*command, "--headless")["hash"], env.world_hash())

    def test_observations_outlast_later_steps_and_the_environment(self):
        env = self.open(reprise.Env, BALANCE)
        stacked = gymnasium.wrappers.FrameStackObservation(env, 4)
        stacked.reset(seed=0)
        frames = [stacked.step([1, 1])[0] for _ in range(4)]
        np.testing.assert_array_equal(frames[-1], [each[-1] for each in frames])
        last = env.step([0, 0])[0]
        self.assertFalse(last.flags.owndata)
        kept = last.copy()
        env.close()
        gc.collect()
        np.testing.assert_array_equal(last, kept)
        self.assertRaisesRegex(reprise.Error, "closed", env.step, [0, 0])

    def test_a_fault_names_its_world_and_keeps_the_step_of_the_others(self):
        game = shutil.copytree(BALANCE, self.folder / "game")
        script = game / "scripts/pilot.lua"
        start = "local robot = cx.entity"
        fault = "\nif cx:input('left_wheel') > 0.5 then error('boom') end"
        script.write_text(script.read_text().replace(start, start + fault))
        many = self.open(reprise.VectorEnv, game, 3)
        many.reset(seed=0)
        with self.assertRaisesRegex(reprise.GameFault, "boom") as raised:
            many.step([[0, 0], [1, 1], [0, 0]])
        _, rewards, terminated, _ = raised.exception.step
        self.assertEqual((raised.exception.worlds, list(terminated)), ([1], [False, True, False]))
        self.assertGreater(rewards[0], 0)

    def test_a_controller_that_is_slower_than_the_agent_is_a_warning(self):
        game = shutil.copytree(BALANCE, self.folder / "game")
        config = json.loads((game / "configs/game.json").read_text())
        self.write("game/configs/game.json", config | {"tick_rate": 60})
        with self.assertWarnsRegex(reprise.EngineWarning, "50 times a second"):
            self.open(reprise.Env, game)

    def test_a_vector_takes_a_limit_a_list_of_seeds_and_a_fork(self):
        many = gymnasium.make_vec("Reprise-v0", 2, project=BALANCE, threads=2, max_episode_steps=2)
        self.addCleanup(many.close)
        twice = [(many.reset(seed=[1, 2]), many.reset()[0])[1] for _ in range(2)]
        np.testing.assert_array_equal(*twice)
        self.assertEqual([many.step(np.zeros((2, 2)))[3][0] for _ in range(2)], [False, True])
        child = multiprocessing.get_context("fork").Process(target=many.close)
        child.start()
        self.addCleanup(child.kill)
        child.join(60)
        self.assertEqual(child.exitcode, 0)

    def test_a_vector_of_worlds_is_so_many_single_ones(self):
        many = gymnasium.make_vec("Reprise-v0", 3, project=BALANCE, threads=2)
        self.addCleanup(many.close)
        one = self.open(reprise.Env, BALANCE)
        many.reset(seed=5)
        one.reset(seed=7)
        terminated = False
        while not terminated:
            seen, reward, terminated, *_ = one.step([1, 1])
            all_seen, rewards, all_terminated, *_ = many.step(np.ones((3, 2)))
            np.testing.assert_array_equal(all_seen[2], seen)
            self.assertEqual((rewards[2], all_terminated[2]), (reward, terminated))
        self.assertGreater(many.step(np.ones((3, 2)))[0][2, 2], 0.99)  # It is upright again.
        before = [many.world_hash(world) for world in range(3)]
        many.reset(seed=[1, 2, 3], options={"reset_mask": [False, True, False]})
        same = [many.world_hash(world) == before[world] for world in range(3)]
        self.assertEqual(same, [True, False, True])

    def test_a_state_leads_to_the_same_steps_even_after_a_reset(self):
        env = self.open(reprise.Env, BALANCE)
        env.reset(seed=1)
        seen = env.step([0.1, 0])[0]
        state = env.save_state()
        first = [env.step([0.2, 0.1])[0] for _ in range(9)]
        env.reset()
        np.testing.assert_array_equal(env.restore_state(state), seen)
        np.testing.assert_array_equal([env.step([0.2, 0.1])[0] for _ in range(9)], first)
        self.assertRaises(ValueError, self.open(reprise.Env, BALANCE).restore_state, state)

    def test_a_picture_shows_the_robot_and_changes_nothing(self):
        env = self.open(reprise.Env, BALANCE, render_mode="rgb_array", size=(160, 90))
        env.reset(seed=0)
        before, picture = env.world_hash(), env.render().astype(int)
        self.assertEqual((picture.shape, env.world_hash()), ((90, 160, 3), before))
        rows, columns = np.nonzero(picture[..., 0] > picture[..., 2] + 60)  # Its body is orange.
        self.assertTrue(30 < rows.mean() < 60 and 70 < columns.mean() < 90)

    def test_bad_actions_and_bad_files_raise(self):
        env, many = self.open(reprise.Env, BALANCE), self.open(reprise.VectorEnv, BALANCE, 2)
        before = env.world_hash()
        for action in ([0], 0, [[0, 0]], [0, np.nan], [np.inf, 0], ["a", "b"], None):
            self.assertRaises(ValueError, env.step, action)
        self.assertEqual(env.world_hash(), before)
        self.assertRaises(ValueError, many.step, [0, 0])
        self.assertRaisesRegex(reprise.Error, "RP0003|RP0002", env.record, self.folder / "no/a.rec")
        env.step([0, 0])
        game = shutil.copytree(BALANCE, self.folder / "game")
        self.write("game/robots/scooter.xml", "<mujoco>\n<wheel/></mujoco>")
        self.assertRaisesRegex(reprise.Error, "scooter.xml: .*'wheel', line 2", reprise.Env, game)

    def test_the_installed_package_builds_a_game_in_c_and_outlives_its_crash(self):
        source = shutil.copytree(Path(REPRISE).parent / "python", self.folder / "source")
        pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--quiet"]
        target = ["--no-build-isolation", "--target", self.folder / "site"]
        subprocess.run([*pip, *target, source], check=True, capture_output=True)
        self.make_game(
            'self->count++; if (rp_input_held(cx->input, "jump")) *(volatile int *)0 = 1;'
        )
        config = {"observations": ["box:counter.count"], "choices": [{}, {"jump": 1}]}
        self.write("game/configs/training.json", config)
        script = self.write(
            "use.py",
            "import reprise, sys\n"
            "assert 'site' in reprise.__file__\n"
            "env = reprise.Env('game')\n"
            "print(env.action_space, env.reset()[0], env.step(0)[0])\n"
            "try: env.step(1)\n"
            "except reprise.GameFault as fault: print('counter.c' in str(fault))\n"
            "env.reset(); print(env.step(0)[0])\n"
            "print('libmujoco' in open('/proc/self/maps').read())\n"
            "print(len(reprise.Env(sys.argv[1]).reset()[0]))\n",
        )
        printed = subprocess.check_output(
            [sys.executable, script, BALANCE],
            cwd=self.folder,
            env=environment(PYTHONPATH=str(self.folder / "site")),
            text=True,
        )
        self.assertEqual(printed, "Discrete(2) [1.] [2.]\nTrue\n[2.]\nFalse\n11\n")

    def test_numpy_reads_an_observers_file(self):
        fields = "scooter/body:transform.position, scooter:pilot.reward,scooter:pilot.reward"
        for name in ("a.npy", "a.csv"):
            flags = ("--ticks", 10, "--every", 2, "--observe", name, "--fields", fields)
            self.reprise("run", BALANCE, "--headless", *flags)
        table = np.load(self.folder / "a.npy")
        self.assertEqual(table["tick"].tolist(), [2, 4, 6, 8, 10])
        self.assertAlmostEqual(table["scooter/body:transform.position.y"][-1], 0.12, 2)
        text = np.loadtxt(self.folder / "a.csv", delimiter=",", skiprows=1)
        np.testing.assert_array_equal(text, table.tolist())

    def test_the_example_learns(self):
        script = [sys.executable, BALANCE / "train.py", "--rounds", "5"]
        files = ["--out", self.folder / "a.json", "--plot", self.folder / "a.png"]
        lines = subprocess.check_output([*script, *files], text=True).splitlines()
        returns = [float(line.split()[2]) for line in lines]
        self.assertGreater(returns[-1], 4 * returns[0])
        self.assertEqual(json.loads((self.folder / "a.json").read_text())["kind"], "reprise.policy")
        self.assertTrue((self.folder / "a.png").read_bytes().startswith(b"\x89PNG"))


if __name__ == "__main__":
    unittest.main()
