"""Sound in whole projects: files that are cooked, scenes, and the methods of Lua."""

import json
import re
import shutil
import unittest
import wave

from harness import ROOT, Case

EMITTER = {"sound": "asset://./sounds/beep", "loop": False}
SCENE = {
    "kind": "reprise.scene",
    "version": 1,
    "actors": [
        {"id": "camera", "archetype": "camera", "components": {"sound_listener": {}}},
        {
            "id": "box",
            "archetype": "_audio",
            "components": {"sound_emitter": EMITTER, "jukebox": {}},
        },
    ],
}


class AProjectWithSound(Case):
    def setUp(self):
        super().setUp()
        script = (ROOT / "tests/cli/lua_api/scripts/jukebox.lua").read_text()
        self.write("game/scripts/jukebox.lua", script)
        self.write("game/scenes/main.json", SCENE)
        shutil.copy(ROOT / "tests/audio/tones.ogg", self.write("game/assets/music/tones.ogg", ""))
        with wave.open(str(self.write("game/assets/sounds/beep.wav", "")), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes(b"\x00\x40\x00\xc0" * 400)

    def test_scripts_drive_the_music_and_the_emitters(self):
        run = self.reprise("run", "game", "--headless", "--ticks", 10, "--dump", "-")
        self.assertNotRegex(run.stderr, r"RP\d{4}")
        world = json.loads(run.stdout)
        box = next(actor for actor in world["actors"] if actor["id"] == "box")["components"]
        self.assertEqual(box["jukebox"]["heard"], "asset://./music/tones")
        self.assertEqual(box["sound_emitter"]["started"], 5)
        self.assertEqual(world["resources"]["soundtrack"]["sound"], "")
        self.assertEqual(world["resources"]["soundtrack"]["fade"], 2)
        self.assertEqual(world["resources"]["volumes"]["music"], 0.25)
        self.reprise("verify", "game", "--ticks", 12)

    def test_a_missing_or_broken_sound_is_a_warning_and_changes_no_hash(self):
        whole = self.result("run", "game", "--headless", "--ticks", 10)
        (self.folder / "game/assets/music/tones.ogg").unlink()
        self.write("game/assets/sounds/beep.wav", "RIFF, but not really")
        run = self.reprise("run", "game", "--headless", "--ticks", 10, "--json")
        self.assertRegex(run.stderr, r"warning RP\d{4}.*music/tones")
        self.assertRegex(run.stderr, r"sounds/beep")
        self.assertEqual(json.loads(run.stdout.splitlines()[-1]), whole)

    def test_the_examples_of_the_manual_load(self):
        manual = (ROOT / "docs/sound.md").read_text()
        actor, resources = re.findall(r"```json\n(.*?)```", manual, re.S)
        scene = {**SCENE, "actors": [json.loads(actor)], **json.loads("{" + resources + "}")}
        scene["actors"][0]["components"]["example"] = {}
        self.write("game/scenes/main.json", scene)
        self.write("game/scripts/example.lua", re.findall(r"```lua\n(.*?)```", manual, re.S)[0])
        for name in ("music/theme", "sounds/fire"):
            shutil.copy(ROOT / "tests/audio/tones.ogg", self.folder / f"game/assets/{name}.ogg")
        run = self.reprise("run", "game", "--headless", "--ticks", 2)
        self.assertNotRegex(run.stderr, r"RP\d{4}")


if __name__ == "__main__":
    unittest.main()
