"""What is stored outlasts a process that is killed while it saves, records or cooks."""

import json
import random
import time
import unittest

from harness import FALLING_BOX, Case

ROUNDS = 12


class Kills(Case):
    def setUp(self):
        super().setUp()
        self.random = random.Random(1)

    def write_scene(self, crowd):
        scene = json.loads(json.dumps(FALLING_BOX))
        scene["actors"] += [{"id": f"extra_{number}"} for number in range(crowd)]
        self.write("game/scenes/main.json", scene)

    def kill(self, process, is_writing, most_seconds):
        """At a random time after it is seen to write. It may have ended by then."""
        while process.poll() is None and not is_writing():
            pass
        time.sleep(self.random.random() ** 3 * most_seconds)
        process.kill()
        process.communicate()

    def gains_a_file(self, folder):
        def listing():
            return set((self.folder / folder).iterdir())

        before = listing()
        return lambda: listing() - before

    def test_a_save_is_the_old_one_or_the_new_one(self):
        self.write_scene(5000)
        run = ("run", "game", "--headless", "--threads", 1)
        (self.folder / "saves").mkdir()
        hashes = [
            self.result(*run, "--ticks", 1 + n, "--save", f"{n}.save")["hash"] for n in (0, 1)
        ]
        for _ in range(ROUNDS):
            (self.folder / "saves/a.save").write_bytes((self.folder / "0.save").read_bytes())
            is_writing = self.gains_a_file("saves")
            self.kill(self.start(*run, "--ticks", 2, "--save", "saves/a.save"), is_writing, 0.005)
            self.assertIn(self.result(*run, "--ticks", 0, "--load", "saves/a.save")["hash"], hashes)

    def test_a_recording_replays_as_far_as_it_was_written(self):
        self.write_scene(0)
        run = ("run", "game", "--headless", "--threads", 1, "--seed", 1, "--random-input")
        self.write("game/configs/input.json", {"actions": {"jump": "key:space"}})
        recording = self.folder / "a.rec"
        for _ in range(ROUNDS):
            recording.unlink(missing_ok=True)
            process = self.start(*run, "--ticks", 10**9, "--record", "a.rec")
            self.kill(process, lambda: recording.exists() and recording.stat().st_size > 8000, 0.05)
            replayed = self.result("replay", "a.rec", "--project", "game", "--headless")
            self.assertGreater(replayed["tick"], 0)
            self.assertEqual(
                self.result(*run, "--ticks", replayed["tick"])["hash"], replayed["hash"]
            )

    def test_packs_are_the_old_ones_or_the_new_ones_and_the_next_cook_is_right(self):
        def change(crowd):
            self.write_scene(crowd)
            for number in range(20):
                model = f"v 0 0 0\nv 1 0 0\nv 0 {crowd} {number}\nf 1 2 3\n"
                self.write(f"game/assets/{number}.obj", model)

        def packs(folder):
            files = (self.folder / folder).glob("[!.]*")
            return {path.name: path.read_bytes() for path in files}

        change(1)
        self.reprise("cook", "game", "--out", "packs")
        for crowd in range(2, ROUNDS):
            old = packs("packs")
            change(crowd)
            # Some die in the importer, and the others while the packs are replaced.
            is_writing = self.gains_a_file("packs") if crowd % 2 else lambda: True
            self.kill(self.start("cook", "game", "--out", "packs"), is_writing, 0.05)
            left = packs("packs")
            self.reprise("cook", "game", "--out", "packs")
            new = packs("packs")
            self.assertNotEqual(old, new)
            self.assertTrue(old.items() <= left.items() or new.items() <= left.items())
        self.write(
            "afresh/game/scenes/main.json", (self.folder / "game/scenes/main.json").read_text()
        )
        (self.folder / "game/assets").rename(self.folder / "afresh/game/assets")
        self.reprise("cook", "afresh/game", "--out", "wanted")
        self.assertEqual(packs("packs"), packs("wanted"))


if __name__ == "__main__":
    unittest.main()
