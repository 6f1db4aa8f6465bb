"""reprise cook, and what the other commands make of a project's assets."""

import json
import shutil
import struct
import unittest
import zlib

from harness import FALLING_BOX, Case

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 {} 0\nf 1 2 3\n"


def png(shade):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(bytes([0, shade])))
        + chunk(b"IEND", b"")
    )


class Cooking(Case):
    def setUp(self):
        super().setUp()
        self.draw({"model": "asset://./models/rock"})
        self.write("game/assets/models/rock.obj", TRIANGLE.format(1))
        self.write("game/assets/wall.material.json", {"color_map": "asset://./bricks"})
        self.paint("bricks", 1)

    def draw(self, render):
        scene = json.loads(json.dumps(FALLING_BOX))
        scene["actors"][2]["components"]["render"] = render
        self.write("game/scenes/main.json", scene)

    def paint(self, name, shade):
        (self.folder / f"game/assets/{name}.png").write_bytes(png(shade))

    def packs(self, folder):
        return {path.name: path.read_bytes() for path in (self.folder / folder).iterdir()}

    def test_packs_run_without_the_project(self):
        done = self.reprise("cook", "game")
        self.assertEqual(done.stderr, "")
        self.assertIn("4 cooked, 0 unchanged, 0 broken, 0 removed. Wrote 2 of 2 packs", done.stdout)
        self.assertIn("0 cooked, 4 unchanged", self.reprise("cook", "game").stdout)
        run = ("--headless", "--ticks", 30)
        expected = self.result("run", "game", *run, "--record", "run.replay")["hash"]
        shutil.move(self.folder / "game/.reprise/packs", self.folder / "packs")
        shutil.rmtree(self.folder / "game")
        self.assertEqual(self.result("run", "packs", *run)["hash"], expected)
        replayed = self.reprise("replay", "run.replay", "--project", "packs", "--headless")
        self.assertEqual(replayed.stderr, "")

    def test_the_bytes_depend_on_no_thread_or_other_cook(self):
        for shade in range(6):
            self.paint(f"shade{shade}", shade)
        shutil.copytree(self.folder / "game", self.folder / "copy/game")
        self.reprise("cook", "copy/game", "--out", "alone", "--threads", 1)
        cooks = [self.start("cook", "game", "--out", "together", "--threads", 3) for _ in range(3)]
        for cook in cooks:
            self.assertEqual(self.finish(cook).stderr, "")
        self.assertEqual(self.packs("together"), self.packs("alone"))

    def test_a_broken_asset_is_a_warning_and_a_broken_scene_an_error(self):
        self.write("game/assets/models/rock.obj", "")
        self.write("game/assets/walk.graph.json", '{"states":\n 3}')
        done = self.reprise("cook", "game")
        self.assertIn("game/assets/models/rock.obj: warning", done.stderr)
        self.assertRegex(done.stderr, r"game/assets/walk.graph.json:2:\d+: warning")
        self.assertIn("3 cooked, 0 unchanged, 2 broken", done.stdout)
        self.reprise("cook", "game", "--check", status=1)
        for command in ("check", "game"), ("run", "game", "--headless", "--ticks", 2):
            self.assertEqual(self.reprise(*command).stderr.count("rock"), 1)

        self.write("game/scenes/other.json", '{"actors": [\n{]}')
        self.paint("bricks", 2)
        done = self.reprise("cook", "game", status=2)
        self.assertRegex(done.stderr, r"game/scenes/other.json:2:2: error")
        self.assertIn("1 cooked, 2 unchanged, 3 broken", done.stdout)
        self.assertIn("not a project folder", self.reprise("cook", "nothing", status=2).stderr)

    def test_check_finds_what_is_missing(self):
        self.assertIn("3 assets", self.reprise("check", "game").stdout)
        self.draw({"mesh": "asset://./models/rok"})
        self.write("game/assets/wall.material.json", {"color_map": "asset://./brick"})
        scene, material = self.reprise("check", "game").stderr.splitlines()
        self.assertRegex(scene, r'main.json:\d+:\d+: warning.*mean "asset://./models/rock"')
        self.assertRegex(material, r'wall.material.json: warning.*mean "asset://./bricks"')

    def test_only_edits_that_a_simulation_can_see_date_a_recording(self):
        self.reprise("run", "game", "--headless", "--ticks", 10, "--record", "run.replay")
        self.paint("bricks", 2)
        self.write("game/assets/wall.material.json", {})
        self.assertEqual(self.reprise("replay", "run.replay", "--headless").stderr, "")
        self.write("game/assets/models/rock.obj", TRIANGLE.format(2))
        replayed = self.reprise("replay", "run.replay", "--project", "game", "--headless")
        self.assertIn("differ from those", replayed.stderr)


if __name__ == "__main__":
    unittest.main()
