"""Game code that crashes, aborts or never returns, and the game that goes on."""

import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import REPRISE, ROOT, Case, environment

SOURCE = ROOT / "tests/cli/faulty"
C_FILE, LUA_FILE = "src/faulty.c", "scripts/scripted.lua"

# As numbered in faulty.c, with a part of each one's message.
HOW = {
    "NULL_POINTER": "null pointer",
    "WILD": "bad pointer",
    "DIVISION": "division by zero",
    "ILLEGAL": "illegal instruction",
    "ABORT": "aborted",
    "ASSERT": "assert(how != ASSERT) failed",
    "EXIT": "called exit",
    "OVERFLOW": "stack overflow",
    "LOOP": "did not return",
    "IN_LIBC": "null pointer",
    "IN_ENGINE": "null pointer",
    "IN_HEADER": "null pointer",
    "NULL_CALL": "null pointer",
    "IN_PRINTF": "null pointer",
    "ENGINE_LOOP": "did not return",
    "IN_FREE": None,
    "OUTSIDE": None,
    "SLOW": None,
}
NUMBER = {how: number for number, how in enumerate(HOW, 1)}
UPDATE, SYSTEM, WORKER, KERNEL, ROW, GAME, FRAME, PAIRED = range(1, 9)
SCRIPT = 20

IS_SANITIZED = b"__asan_init" in Path(REPRISE).read_bytes()
# A sanitizer sees these coming, and ends the process with its own report.
SANITIZERS_OWN = ("DIVISION", "IN_PRINTF") if IS_SANITIZED else ()
CAUGHT = [how for how in HOW if HOW[how] and how not in SANITIZERS_OWN]

CELLS = [{"id": f"cell{i}", "components": {"cell": {"is_bad": i in (3, 6)}}} for i in range(8)]
ACTORS = [
    {"id": "camera", "archetype": "camera"},
    {"id": "first", "components": {"bomb": {}}},
    {"id": "second", "components": {"bomb": {}}},
    {"id": "third", "components": {"bomb": {}}},
    {"id": "both", "components": {"paired": {}, "scripted": {}}},
    {"id": "box", "components": {"physics": {"body_type": "Dynamic"}}},
    *CELLS,
]


def line_of(how, file=C_FILE):
    lines = (SOURCE / file).read_text().splitlines()
    return 1 + [line.endswith((f"// {how}", f"-- {how}")) for line in lines].index(True)


def trigger(where, how, tick=3):
    return [
        {"tick": tick, "action": "where", "value": where},
        {"tick": tick, "action": "how", "value": NUMBER[how]},
    ]


def spoil(how):
    return {"tick": 3, "tool": "spoil", "arguments": {"how": NUMBER.get(how, 0)}}


class Faults(Case):
    @classmethod
    def setUpClass(cls):
        """All the tests share one project, so that it is compiled once."""
        folder = tempfile.TemporaryDirectory(prefix="reprise faults $x %s")
        cls.addClassCleanup(folder.cleanup)
        cls.game = Path(folder.name) / "game"
        shutil.copytree(SOURCE, cls.game)
        (cls.game / "scenes").mkdir()
        scene = {"kind": "reprise.scene", "version": 1, "actors": ACTORS}
        (cls.game / "scenes/main.json").write_text(json.dumps(scene))

    def configure(self, **settings):
        path = self.game / "configs/game.json"
        self.addCleanup(shutil.copy, SOURCE / "configs/game.json", path)
        path.write_text(json.dumps({"faults": settings}))

    def ending(self, *arguments, status=1, **variables):
        """The closing line of a headless command. What it printed is in `self.printed`."""
        self.printed = self.reprise(*arguments, "--headless", "--json", status=status, **variables)
        return json.loads(self.printed.stdout.splitlines()[-1])

    def script(self, lines):
        return self.write("input.jsonl", "\n".join(map(json.dumps, lines)))

    def play(self, lines, *flags, ticks=8, **variables):
        arguments = ("--input", self.script(lines), "--ticks", ticks, "--dump", "dump.json")
        result = self.ending("run", self.game, *arguments, *flags, **variables)
        self.assertEqual(result["tick"], ticks)
        return result

    def component(self, actor, name):
        actors = json.loads((self.folder / "dump.json").read_text())["actors"]
        return next(each for each in actors if each["id"] == actor)["components"][name]

    def only_fault(self, result, how, file=C_FILE, **expected):
        (fault,) = result["faults"]
        self.assertEqual({key: fault[key] for key in expected}, expected)
        self.assertEqual(
            (fault["file"], fault["line"]), (str(self.game / file), line_of(how, file))
        )
        self.assertEqual(self.printed.stderr.count("error RP050"), 1, self.printed.stderr)
        self.assertIn(f"{file}:{fault['line']}:", self.printed.stderr)
        self.assertIn(fault["recording"], self.printed.stderr)
        if file == C_FILE:
            self.assertIn(HOW[how], fault["message"])
        return fault

    def assert_replays(self, fault, *flags, **variables):
        replayed = self.ending("replay", fault["recording"], *flags, **variables)
        self.assertEqual(replayed["faults"], [fault])
        self.assertNotIn("RP0403", self.printed.stderr)

    def test_each_kind_is_placed_and_recorded_and_the_game_goes_on(self):
        for how in CAUGHT:
            with self.subTest(how):
                result = self.play(trigger(UPDATE, how))
                fault = self.only_fault(
                    result,
                    how,
                    kind="behaviour",
                    name="bomb",
                    hook="update",
                    actor="second",
                    tick=3,
                )
                # Writes are kept, unless the machine decided how many there were.
                kept = 0 if how in ("OVERFLOW", "LOOP", "ENGINE_LOOP") else 1
                bombs = [self.component(actor, "bomb") for actor in ("first", "second", "third")]
                self.assertEqual(
                    [(bomb["before"], bomb["after"]) for bomb in bombs],
                    [(3 + kept, 3 + kept), (3 + kept, 3), (3, 3)],
                )
                self.assertEqual(self.component("cell0", "cell")["count"], 8)
                self.assert_replays(fault)

    def test_each_kind_is_caught_on_a_worker(self):
        for how in CAUGHT:
            with self.subTest(how):
                result = self.play(trigger(WORKER, how), "--threads", 4)
                self.only_fault(result, how, kind="system", name="grow", hook=None, tick=3)
                self.assertEqual(self.component("first", "bomb")["after"], 8)

    def test_the_number_of_threads_makes_no_difference(self):
        for where, expected in (
            (SYSTEM, {"kind": "system", "name": "grow"}),
            (KERNEL, {"kind": "swarm", "name": "dust", "hook": "integrate"}),
        ):
            for how in ("NULL_POINTER", "OVERFLOW", "LOOP"):
                with self.subTest(where=where, how=how):
                    alone = self.play(trigger(where, how), "--threads", 1)
                    shared = self.play(trigger(where, how), "--threads", 4)
                    self.assertEqual(alone["hash"], shared["hash"])
                    fault = self.only_fault(shared, how, **expected)
                    self.assert_replays(fault, "--threads", 2)

    def test_a_system_names_its_first_bad_actor_and_runs_every_batch(self):
        self.only_fault(self.play(trigger(SYSTEM, "ABORT"), "--threads", 4), "ABORT", actor="cell3")
        self.assertEqual({self.component(cell["id"], "cell")["count"] for cell in CELLS}, {4})

    def test_other_kinds_of_code_are_disabled_too(self):
        for where, expected in (
            (ROW, {"kind": "swarm", "name": "dust", "hook": "update"}),
            (GAME, {"kind": "game object", "hook": "tick", "actor": None}),
            (PAIRED, {"kind": "behaviour", "name": "paired", "actor": "both"}),
        ):
            for how in ("WILD", "LOOP"):
                with self.subTest(where=where, how=how):
                    fault = self.only_fault(self.play(trigger(where, how)), how, **expected)
                    self.assertEqual(self.component("both", "scripted")["count"], 8)
                    self.assert_replays(fault)

    def test_a_fault_at_launch_is_recorded(self):
        asked = {"LAUNCH_FAULT": str(NUMBER["ABORT"])}
        fault = self.only_fault(self.play([], **asked), "ABORT", hook="launch", tick=0)
        self.assert_replays(fault, **asked)

    def test_a_tool_is_rolled_back(self):
        for how in ("NULL_POINTER", "LOOP"):
            with self.subTest(how):
                result = self.play([spoil(None), spoil(how), spoil(None)], "--record", "all.rec")
                fault = self.only_fault(result, how, kind="tool", name="spoil", tick=3)
                self.assertEqual(self.component("first", "bomb")["before"], 1008)
                self.assert_replays(fault)
                self.assertEqual(self.ending("replay", "all.rec")["hash"], result["hash"])

    def test_a_frame_hook_changes_no_hash(self):
        unseen = self.play(trigger(FRAME, "WILD"), status=0)
        seen = self.play(trigger(FRAME, "WILD"), "--screenshot", "a.png")
        self.assertEqual(seen["hash"], unseen["hash"])
        self.assert_replays(self.only_fault(seen, "WILD", hook="frame"), "--screenshot", "b.png")

    def test_a_script_has_the_same(self):
        for how in ("NULL_POINTER", "OVERFLOW", "LOOP"):
            with self.subTest(how):
                result = self.play(trigger(SCRIPT, how))
                fault = self.only_fault(
                    result, how, LUA_FILE, name="scripted", actor="both", tick=3
                )
                self.assertEqual(self.component("both", "scripted")["count"], 3)
                self.assert_replays(fault)

    def test_a_late_loop_replays_without_the_watchdog_and_across_a_save(self):
        lines = [spoil(None), *trigger(UPDATE, "LOOP", 150), *trigger(SYSTEM, "ABORT", 160)]
        result = self.play(lines, "--record", "all.rec", ticks=170)
        self.assertEqual([fault["tick"] for fault in result["faults"]], [150, 160])
        self.assertEqual(self.printed.stdout.count("[140]"), 1)
        self.play(lines, "--save", "middle.save", ticks=155)

        self.configure(watchdog_seconds=0)
        self.assertEqual(self.ending("replay", "all.rec")["hash"], result["hash"])
        for fault in result["faults"]:
            replayed = self.ending("replay", fault["recording"])
            self.assertEqual(replayed["faults"][-1], fault)
            self.assertNotIn("RP0403", self.printed.stderr)
        rest = ("--load", "middle.save", "--input", "input.jsonl", "--ticks", 15)
        self.assertEqual(self.ending("run", self.game, *rest)["hash"], result["hash"])

    def test_replaying_a_loop_with_other_code_tries_the_fix(self):
        game = self.make_game("while (cx->tick == 2) { ++*(volatile int *)&self->count; }")
        self.write("game/configs/game.json", {"faults": {"watchdog_seconds": 0.1}})
        (fault,) = self.ending("run", game, "--ticks", 5)["faults"]
        self.assertEqual((fault["file"], fault["line"]), ("game/src/counter.c", 5))
        self.make_game("self->count += cx->tick == 2;")
        replay = ("replay", fault["recording"], "--project", game, "--dump", "dump.json")
        self.assertEqual(self.ending(*replay)["faults"], [])
        self.assertNotIn("RP0502", self.printed.stderr)
        self.assertEqual(self.component("box", "counter")["count"], 1)

    def test_the_watchdog_does_not_count_waiting(self):
        self.assertEqual(self.play(trigger(GAME, "SLOW", 7), status=0)["faults"], [])

    def test_only_the_latest_recordings_are_kept(self):
        self.configure(recordings=2)
        paths = [self.play(trigger(GAME, "EXIT"))["faults"][0]["recording"] for _ in range(3)]
        self.assertEqual(sorted(map(str, (self.game / ".reprise/faults").iterdir())), paths[1:])
        self.configure(recordings=0)
        self.assertIsNone(self.play(trigger(GAME, "EXIT"))["faults"][0]["recording"])
        self.configure(watchdog_seconds=-1)
        self.assertIn("game.json:1:", self.reprise("run", self.game, "--ticks", 1, status=2).stderr)

    def test_without_addr2line_there_is_an_offset(self):
        self.play([], status=0)
        (fault,) = self.play(trigger(UPDATE, "ABORT"), PATH=str(self.folder))["faults"]
        self.assertEqual((fault["file"], fault["line"], fault["actor"]), (None, None, "second"))
        self.assertIn("at offset 0x", fault["message"])

    def test_a_playtest_with_a_fault_fails(self):
        (self.game / "tests").mkdir()
        self.addCleanup(shutil.rmtree, self.game / "tests")
        for name, lines in (("hook", trigger(UPDATE, "ABORT")), ("tool", [spoil("ABORT")])):
            (self.game / f"tests/{name}.json").write_text(json.dumps({"ticks": 5, "input": lines}))
        self.assertIn("0 of 2 playtests passed", self.reprise("test", self.game, status=1).stdout)

    def test_what_cannot_be_survived_is_status_1_and_a_message(self):
        for how in ("IN_FREE", "OUTSIDE"):
            with self.subTest(how):
                lines = self.script(trigger(UPDATE, how))
                run = self.reprise("run", self.game, "--input", lines, "--ticks", 8, status=1)
                self.assertRegex(run.stderr, "RP0502: the game crashed in tick 3|Sanitizer")

    @unittest.skipUnless(shutil.which("gdb"), "needs gdb")
    def test_a_debugger_gets_the_fault_first_and_the_replay_goes_on(self):
        for how, signal in (
            ("NULL_POINTER", "SIGSEGV"),
            ("ASSERT", "SIGABRT"),
            ("LOOP", "SIGXCPU"),
        ):
            with self.subTest(how):
                (fault,) = self.play(trigger(UPDATE, how))["faults"]
                commands = ("-ex", "run", "-ex", "backtrace", "-ex", "continue")
                replay = (REPRISE, "replay", fault["recording"], "--headless")
                said = subprocess.run(
                    ["gdb", "-batch", "-nx", *commands, "--args", *replay],
                    env=environment(ASAN_OPTIONS="detect_leaks=0", DEBUGINFOD_URLS=""),
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    text=True,
                    timeout=500,
                    check=False,
                ).stdout
                if "ptrace" in said:
                    self.skipTest("this machine does not let gdb trace")
                self.assertRegex(said, rf"(?s)received signal {signal}.* go_wrong.*error RP0502")
                self.assertIn("is as recorded", said)


if __name__ == "__main__":
    unittest.main()
