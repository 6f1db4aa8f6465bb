"""Editing the files of a game while it runs."""

import json
import os
import queue
import re
import signal
import threading
import unittest
from pathlib import Path

from harness import Case

C_GAME = """#include <reprise/reprise.h>
#define Counter_FIELDS(F) F(i32, starts, 0) F(i32, reloads, 0) {fields}
RP_COMPONENT(Counter);
static void start(rp_context *cx, Counter *self) {{ self->starts++; }}
static void on_reload(rp_context *cx, Counter *self) {{ self->reloads++; }}
static void update(rp_context *cx, Counter *self) {{ {update} }}
RP_BEHAVIOUR(Counter, .start = start, .on_reload = on_reload, .update = update);
"""

LUA_GAME = """return {{
  fields = {{ starts = 0, reloads = 0, {fields} }},
  start = function(self, cx) self.starts = self.starts + 1 end,
  on_reload = function(self, cx) self.reloads = self.reloads + 1 end,
  update = function(self, cx) {update} end,
}}
"""


def c_game(update="self->count++;", fields="F(i32, count, 0)"):
    return C_GAME.format(fields=fields, update=update)


def lua_game(update="self.count = self.count + 1", fields="count = 0"):
    return LUA_GAME.format(fields=fields, update=update)


def scene(**components):
    return {
        "kind": "reprise.scene",
        "version": 1,
        "actors": [{"id": "box", "components": {"counter": {}} | components}],
    }


SOURCE = "game/src/counter.c"
SCRIPT = "game/scripts/counter.lua"


class Reload(Case):
    def run_game(self, *flags, **variables):
        """Starts the game, and returns once it is watching and has run a tick."""
        if not (self.folder / "game/scenes/main.json").exists():
            self.write("game/scenes/main.json", scene())
        self.process = self.start(
            "run", "game", "--headless", "--watch", "--dump", "end.json", *flags, **variables
        )
        self.lines = queue.Queue()
        self.said = ""
        self.reader = threading.Thread(target=self.read_lines, daemon=True)
        self.reader.start()
        self.reloads = 0
        self.await_tick_after(0)

    def read_lines(self):
        for line in self.process.stderr:
            self.lines.put(line)
        self.lines.put(None)

    def await_line(self, pattern, timeout=300):
        while True:
            line = self.lines.get(timeout=timeout)
            self.assertIsNotNone(line, f"it ended, having said:\n{self.said}")
            self.said += line
            # Before its first tick, an actor has no hooks run.
            self.reloads += bool(re.match("reloaded at tick [1-9]", line))
            if found := re.search(pattern, line):
                return found

    def await_reload(self):
        return int(self.await_line(r"^reloaded at tick (\d+)")[1])

    def await_tick_after(self, tick):
        """Only a reload makes the game tell its tick."""
        path = self.folder / "game/scenes/main.json"
        while True:
            if self.is_watching():
                self.save(path, path.read_text())
                if self.await_reload() > tick:
                    return
            else:
                self.assertIsNone(self.process.poll())
                threading.Event().wait(0.01)

    def is_watching(self):
        scenes = f"ino:{(self.folder / 'game/scenes').stat().st_ino:x} "
        try:
            files = Path(f"/proc/{self.process.pid}/fdinfo").iterdir()
            return any(scenes in file.read_text() for file in files)
        except OSError:
            return False

    def save(self, name, text):
        """As editors do that write another file, and rename it."""
        path = self.folder / name
        self.write(path.with_name(path.name + ".tmp~"), text).replace(path)

    def stop(self, status=0):
        """The tick and the box's components at the end."""
        self.process.send_signal(signal.SIGINT)
        self.assertEqual(self.process.wait(timeout=300), status, self.said)
        self.reader.join()
        self.process.stdout.close()
        self.process.stderr.close()
        dump = json.loads((self.folder / "end.json").read_text())
        return dump["tick"], dump["actors"][0]["components"]

    def check_migration(self, path, before, after):
        self.write(path, before)
        self.run_game()
        self.save(path, after)
        changed = self.await_reload()
        self.await_tick_after(changed)
        tick, components = self.stop()
        self.assertEqual(
            components["counter"],
            {
                "starts": 1,
                "reloads": self.reloads,
                "count": changed + (tick - changed) * 0.5,
                "added": 42,
                "kept": 8,
                "name": "kept",
            },
        )
        self.assertIn("counter.removed is dropped", self.said)

    def test_a_changed_environment_applies_over_what_the_game_has_set(self):
        def at(hour):
            sky = {"time_of_day": hour, "sun_light_id": "box"}
            return scene(light={}) | {"environment": {"source": "atmosphere", "atmosphere": sky}}

        self.write(SCRIPT, lua_game('cx:resource("atmosphere").haziness = 3'))
        self.write("game/scenes/main.json", at(12))
        self.run_game()
        self.save("game/scenes/main.json", at(0))
        self.await_tick_after(self.await_reload())
        self.assertEqual(self.stop()[1]["light"]["intensity"], 0)
        air = json.loads((self.folder / "end.json").read_text())["resources"]["atmosphere"]
        self.assertEqual((air["time_of_day"], air["haziness"]), (0, 3))

    def test_c_fields_are_added_removed_reordered_and_retyped(self):
        self.check_migration(
            SOURCE,
            c_game(
                "self->count++; self->kept = 8;",
                'F(i32, count, 0) F(u8, removed, 1) F(i32, kept, 0) F(string, name, "kept")',
            ),
            c_game(
                "self->count += 0.5;",
                'F(string, name, "other") F(i32, kept, 3) F(i64, added, 42) F(f64, count, 0)',
            ),
        )

    def test_lua_fields_are_added_removed_reordered_and_retyped(self):
        self.check_migration(
            SCRIPT,
            lua_game(
                "self.count = self.count + 1 self.kept = 8",
                "count = 0, removed = 1, kept = 0, name = 'kept'",
            ),
            lua_game(
                "self.count = self.count + 0.5", "name = 'other', kept = 3, added = 42, count = 0.0"
            ),
        )

    def check_mistake(self, path, good, bad, message, fixed):
        self.write(path, good)
        self.run_game()
        for _ in range(2):
            self.save(path, bad)
            self.await_line(message)
            self.await_line("RP0506")
        self.save(path, fixed)
        changed = self.await_reload()
        tick, components = self.stop()
        self.assertEqual(components["counter"]["count"], changed + (tick - changed) * 2)

    def test_the_old_code_goes_on_while_the_new_does_not_compile(self):
        self.check_mistake(
            SOURCE,
            c_game(),
            c_game("self->cuont++;"),
            r"counter\.c:6:\d+: error: .*cuont",
            c_game("self->count += 2;"),
        )

    def test_the_old_script_goes_on_while_the_new_does_not_load(self):
        self.check_mistake(
            SCRIPT,
            lua_game(),
            lua_game("self.count = = 1"),
            r"counter\.lua:5:\d+: error RP0504",
            lua_game("self.count = self.count + 2"),
        )

    def check_fault(self, path, good, faulty):
        self.write(path, good)
        self.run_game()
        self.save(path, faulty)
        broken = self.await_reload()
        self.await_line("is disabled")
        self.save(path, good)
        mended = self.await_reload()
        self.await_tick_after(mended)
        tick, components = self.stop(status=1)
        self.assertEqual(components["counter"]["count"], broken + tick - mended)
        self.assertEqual(components["counter"]["starts"], 1)

    def test_a_script_that_faulted_comes_back(self):
        self.check_fault(SCRIPT, lua_game(), lua_game("error('broken')"))

    def test_c_code_that_crashed_comes_back(self):
        self.check_fault(SOURCE, c_game(), c_game("__builtin_trap();"))

    def test_headers_new_folders_and_deleted_files_count(self):
        self.write("game/src/step.h", "#define STEP 1\n")
        self.write(SOURCE, '#include "step.h"\n' + c_game("self->count = STEP;"))
        self.run_game()
        self.write("game/src/step.h", "#define STEP 5\n")
        self.await_reload()
        self.write("game/scripts/deep/er/extra.lua", "return { fields = { size = 3 } }")
        self.await_reload()
        self.write("game/scripts/deep/er/extra.lua", "return {")
        self.await_line("RP0506")
        (self.folder / "game/scripts/deep/er/extra.lua").unlink()
        self.await_reload()
        self.assertEqual(self.stop()[1]["counter"]["count"], 5)

    def test_unfinished_saves_and_temporary_files_are_not_loaded(self):
        script = self.write(SCRIPT, lua_game())
        self.run_game()
        before = self.reloads
        for name in (".counter.lua.swp", "counter.lua~", ".#counter.lua", "#counter.lua#", "4913"):
            self.write(f"game/scripts/{name}", "not Lua")
        with script.open("w") as file:
            file.write("local half = 1\n")
            file.flush()
            with self.assertRaises(queue.Empty):
                self.await_line(".", timeout=0.2)
            file.write(lua_game())
        self.await_reload()
        script.unlink()
        self.write(SCRIPT, lua_game())
        self.await_reload()
        tick, components = self.stop()
        self.assertEqual(components["counter"]["count"], tick)
        self.assertEqual(components["counter"]["reloads"], before + 2)

    def test_a_script_waits_for_no_build(self):
        gate = self.folder / "gate"
        compiler = self.write(
            "tools/gated",
            '#!/bin/sh\nif [ -p gate ]; then read -r go < gate; rm gate; fi\nexec cc "$@"\n',
        )
        compiler.chmod(0o755)
        self.write(SOURCE, c_game())
        self.write("game/scripts/other.lua", lua_game("self.count = 1"))
        self.write("game/scenes/main.json", scene(other={}))
        self.run_game(CC="tools/gated")
        os.mkfifo(gate)
        self.save(SOURCE, c_game("self->count = -1;"))
        with gate.open("w") as opener:
            self.save("game/scripts/other.lua", lua_game("self.count = 2"))
            self.await_tick_after(self.await_reload())
            opener.write("go\n")
        self.await_tick_after(self.await_reload())
        components = self.stop()[1]
        self.assertEqual((components["counter"]["count"], components["other"]["count"]), (-1, 2))

    def test_another_tick_rate_restarts_the_process_with_its_flags(self):
        self.write(
            SCRIPT, lua_game("self.count = self.count + 1 self.dt = cx.dt", "count = 0, dt = 0.0")
        )
        temporary = self.folder / "temporary"
        temporary.mkdir()
        self.run_game("--record", "run.rec", TMPDIR=str(temporary))
        self.save("game/configs/game.json", {"tick_rate": 128})
        restarted = int(self.await_line(r"^restarting at tick (\d+)")[1])
        while not self.is_watching() or any(temporary.iterdir()):
            self.assertIsNone(self.process.poll())
            threading.Event().wait(0.01)
        self.await_tick_after(restarted)
        tick, components = self.stop()
        counter = components["counter"]
        self.assertEqual((counter["count"], counter["starts"], counter["dt"]), (tick, 1, 1 / 128))
        self.assertEqual(
            self.result("replay", "run.rec", "--project", "game", "--headless")["tick"], tick
        )

    def replay(self, status=0):
        return self.reprise("replay", "run.rec", "--project", "game", "--headless", status=status)

    def test_a_reload_while_c_is_broken_is_kept_with_the_sources_that_run(self):
        self.write(SOURCE, c_game())
        self.write("game/scripts/other.lua", lua_game("self.count = 1"))
        self.write("game/scenes/main.json", scene(other={}))
        self.run_game("--record", "run.rec")
        self.save(SOURCE, c_game("self->cuont++;"))
        self.await_line("RP0506")
        self.save("game/scripts/other.lua", lua_game("self.count = 2"))
        self.await_tick_after(self.await_reload())
        self.save(SOURCE, c_game("self->count += 2;"))
        self.await_tick_after(self.await_reload())
        self.stop()
        self.assertNotIn("RP0406", self.replay().stderr)

    def test_included_files_and_the_limits_of_scripts_are_rules(self):
        self.write("game/scenes/main.json", scene())
        self.write(SCRIPT, lua_game())
        for name, text in (
            ("src/table.inc", "1, 2"),
            ("configs/game.json", {"scripts": {"steps": 50000}}),
        ):
            self.reprise("run", "game", "--headless", "--ticks", 2, "--record", "run.rec")
            self.write(f"game/{name}", text)
            self.assertIn("RP0406", self.replay().stderr)

    def test_an_endless_loop_in_on_reload_leaves_no_writes(self):
        self.write("game/configs/game.json", {"faults": {"watchdog_seconds": 0.2}})
        self.write(SOURCE, c_game())
        self.run_game("--record", "run.rec")
        before = self.reloads
        self.save(
            SOURCE,
            c_game().replace("self->reloads++;", "for (;;) { ++*(volatile int *)&self->reloads; }"),
        )
        self.await_line("in on_reload .* is disabled")
        stopped = self.await_reload()
        counter = self.stop(status=1)[1]["counter"]
        self.assertEqual((counter["reloads"], counter["count"]), (before, stopped))

    def test_a_fault_in_launch_fails_the_reload(self):
        self.check_mistake(
            SOURCE,
            c_game(),
            c_game("self->count = 0;")
            + "static void launch(rp_world *world) { __builtin_trap(); }\n"
            + "RP_GAME(.launch = launch);\n",
            r"RP0502: .*in launch of the game object$",
            c_game("self->count += 2;"),
        )

    def test_a_restart_keeps_the_faults_and_the_running_scene(self):
        self.write(SCRIPT, lua_game())
        self.write("game/scenes/other.json", scene())
        temporary = self.folder / "temporary"
        temporary.mkdir()
        self.run_game(TMPDIR=str(temporary))
        self.save(SCRIPT, lua_game("error('broken')"))
        self.await_line("is disabled")
        self.save(SCRIPT, lua_game())
        self.await_reload()
        self.save(
            "game/configs/game.json", {"tick_rate": 128, "startup_scene": "scenes/other.json"}
        )
        self.await_line("^restarting")
        while not self.is_watching() or any(temporary.iterdir()):
            self.assertIsNone(self.process.poll())
            threading.Event().wait(0.01)
        self.save("game/scenes/main.json", scene(counter={"starts": 7}))
        self.await_reload()
        self.assertEqual(self.stop(status=1)[1]["counter"]["starts"], 7)

    def test_a_failed_restart_names_its_save_which_no_other_run_deletes(self):
        self.write(SCRIPT, lua_game())
        self.write("play.jsonl", "")
        self.run_game("--input", "play.jsonl", "--ticks", 10**6, TMPDIR=str(self.folder))
        self.write("play.jsonl", "{")
        self.save("game/configs/game.json", {"tick_rate": 128})
        save = self.await_line(r"^(.*\.sav): error RP0506: .*the game is saved")[1]
        self.reader.join()
        self.finish(self.process, status=2)
        self.reprise("run", "game", "--headless", "--ticks", 1, "--restarted", save)
        self.assertTrue(Path(save).exists())

    def usage(self):
        process = Path(f"/proc/{self.process.pid}")
        maps = (process / "maps").read_text().splitlines()
        return {
            "libraries": len({line.split(None, 5)[5] for line in maps if ".reprise/" in line}),
            "descriptors": len(list((process / "fd").iterdir())),
            "threads": len(list((process / "task").iterdir())),
            "kibibytes": int(re.search(r"RssAnon:\s*(\d+)", (process / "status").read_text())[1]),
        }

    def test_two_hundred_reloads_take_no_more_than_ten(self):
        versions = [c_game(), c_game(fields="F(i64, count, 0) F(f32, more, 1)")]
        self.write(SOURCE, versions[0])
        self.write("game/scripts/other.lua", lua_game())
        self.write("game/scenes/main.json", scene(other={}, physics={"body_type": "Dynamic"}))
        # A sanitizer would otherwise hold on to all that is freed.
        options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
        self.run_game("--speed", "8", ASAN_OPTIONS=options)
        usages = []
        for count in (10, 200):
            for i in range(count):
                self.save(SOURCE, versions[(i + 1) % 2])
                self.await_reload()
            usages.append(self.usage())
        tick, components = self.stop()
        self.assertEqual(components["counter"]["count"], tick)
        before, after = usages
        self.assertLess(after.pop("kibibytes") - before.pop("kibibytes"), 1024)
        self.assertEqual(after, before)
        self.assertEqual(after["libraries"], 1)


if __name__ == "__main__":
    unittest.main()
