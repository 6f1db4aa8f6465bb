"""reprise replay and diff, after the game's code has changed."""

import json
import shutil
import signal
import struct
import time
import unittest

from harness import FALLING_BOX, Case

REPLAY = ("replay", "a.rec", "--project", "game", "--headless")
FIELDS = r'\n  actor "box" counter.count\n    recorded +{}\n    now +{}\n'


def blocks_after_reload(recording):
    """Where the first reload's keyframe starts, and where it ends."""
    at, kind = 16, 0
    while kind != 6:
        size, kind = struct.unpack_from("<Q16xI", recording, at)
        at += 32 + size
    return at, at + 32 + struct.unpack_from("<Q", recording, at)[0]


class InAnyLanguage:
    """The box counts jumps, each as `step`. A language gives `make_counter`."""

    def record(self, name="a.rec", ticks=400):
        self.write("in.jsonl", json.dumps({"tick": 50, "action": "jump", "value": 1}))
        flags = ("--headless", "--input", "in.jsonl", "--record", name)
        return self.result("run", "game", "--ticks", ticks, *flags)

    def setUp(self):
        super().setUp()
        self.make_counter(1)
        self.end = self.record()

    def write(self, name, contents):
        """Leaves the scene and the controls alone, since saving them is a reload of its own."""
        path = self.folder / name
        is_fixed = path.exists() and path.name in ("main.json", "input.json")
        return path if is_fixed else super().write(name, contents)

    def forget_versions(self):
        shutil.rmtree(self.folder / "game/.reprise/rules")

    def test_another_outcome_is_named_by_tick_and_field_and_can_be_played_on(self):
        self.make_counter(2)
        (self.folder / "temporary").mkdir()
        stopped = self.reprise(*REPLAY, "--json", status=1, TMPDIR=str(self.folder / "temporary"))
        self.assertRegex(stopped.stderr, "^a.rec: warning RP0406: .*code.* differ")
        self.assertRegex(stopped.stderr, "RP0403: .* at tick 51,.*" + FIELDS.format(1, 2) + "$")
        self.assertEqual(json.loads(stopped.stdout)["tick"], 51)
        self.assertEqual(list((self.folder / "temporary").iterdir()), [])

        played = self.reprise(*REPLAY, "--play-on", status=1)
        self.assertEqual(played.stderr.count("RP0403"), 1)
        line = f"tick 400, hash {self.record('b.rec')['hash']}, .* differs since tick 51\n"
        self.assertRegex(played.stdout, line)

        self.make_counter(3)
        found = self.reprise("diff", "a.rec", "b.rec", status=1).stdout
        self.assertRegex(found, r"at tick 51,.*\n.* counter.count\n +a.rec +1\n +b.rec +2\n$")

        self.forget_versions()
        self.assertRegex(
            self.reprise(*REPLAY, status=1).stderr,
            "at tick 51, by its hash; .*no working copy.* tick 300" + FIELDS.format(1, 3),
        )

    def test_other_code_with_the_same_outcome_is_said_to_be_so(self):
        self.make_counter("3 - 2")
        same = self.reprise(*REPLAY, "--json")
        self.assertRegex(same.stderr, "RP0406.*\nthe code differs, but the outcome .* does not\n$")
        self.assertEqual(json.loads(same.stdout), self.end)

    def test_a_changed_layout_is_no_other_outcome(self):
        self.make_counter(1, other_layout=True)
        self.assertRegex(self.reprise(*REPLAY).stdout, "^tick 400, .* from tick 0 on does not\n$")
        self.record("b.rec")
        self.assertIn("in the fields that both have", self.reprise("diff", "a.rec", "b.rec").stdout)

        self.forget_versions()
        by_keyframes = self.reprise(*REPLAY)
        self.assertIn("only keyframes are compared", by_keyframes.stderr)
        self.assertIn("398 ticks that could not be checked", by_keyframes.stdout)
        self.assertIn("398 of those ticks", self.reprise("diff", "a.rec", "b.rec").stdout)

    def test_a_changed_layout_does_not_hide_another_outcome(self):
        self.make_counter(2, other_layout=True)
        failure = self.reprise(*REPLAY, status=1).stderr
        self.assertRegex(failure, "at tick 51,.*" + FIELDS.format(1, 2) + "$")
        self.record("b.rec")
        self.assertIn("at tick 51,", self.reprise("diff", "a.rec", "b.rec", status=1).stdout)

        self.forget_versions()
        failure = self.reprise(*REPLAY, status=1).stderr
        self.assertRegex(failure, "keyframe of tick 300, .* at tick 0" + FIELDS.format(1, 2) + "$")
        self.assertIn("at tick 300.", self.reprise("diff", "a.rec", "b.rec", status=1).stdout)

    def await_more_ticks(self, process):
        """A recording grows at each reload, and then with each second of play."""
        path = self.folder / "a.rec"
        for _ in range(2):
            size = path.stat().st_size if path.exists() else 0
            while not path.exists() or path.stat().st_size == size:
                self.assertIsNone(process.poll())
                time.sleep(0.005)

    def await_line(self, process, start):
        for line in process.stderr:
            if line.startswith(start):
                return int(line.split()[-1])
        return self.fail(f"the game ended before it said {start}")

    def record_with_reloads(self, *edits):
        """Returns the last line, and the tick of each edit: a function and the line to wait for."""
        (self.folder / "a.rec").unlink()
        flags = ("--watch", "--speed", 20, "--input", "in.jsonl", "--ticks", 10**9, "--json")
        process = self.start("run", "game", "--headless", "--record", "a.rec", *flags)
        ticks = []
        for edit, line in edits:
            self.await_more_ticks(process)
            edit()
            ticks.append(self.await_line(process, line))
        self.await_more_ticks(process)
        process.send_signal(signal.SIGINT)
        return json.loads(self.finish(process).stdout), ticks

    def test_a_recording_with_a_reload_plays_whole_cut_or_without_its_old_code(self):
        end, (tick,) = self.record_with_reloads(
            (lambda: self.make_counter(2, other_layout=True), "reloaded")
        )
        self.assertEqual(self.result("replay", "a.rec", "--headless"), end)
        self.assertRegex(self.reprise(*REPLAY).stdout, f"as recorded; kept .* ran {tick} of the")
        before = self.reprise(*REPLAY, "--seek", tick - 1, "--dump", "-").stdout
        counter = json.loads(before)["actors"][2]["components"]["counter"]
        self.assertEqual((counter["count"], counter["removed"]), (1, 7))

        whole = (self.folder / "a.rec").read_bytes()
        keyframe, after = blocks_after_reload(whole)
        for size, status in ((keyframe, 1), (after - 1, 1), (after, 0)):
            # Without its keyframe there is no reload, and so the project's code is changed code.
            (self.folder / "cut.rec").write_bytes(whole[:size])
            cut = self.reprise("replay", "cut.rec", *REPLAY[2:], "--play-on", status=status)
            self.assertIn(f"cut short, and whole up to tick {tick}\n", cut.stderr)
            self.assertRegex(cut.stdout, f"^tick {tick},")
            bad = whole[: size - 1] + bytes([whole[size - 1] ^ 1]) + whole[size:]
            (self.folder / "bad.rec").write_bytes(bad)
            self.assertIn("RP0400", self.reprise("replay", "bad.rec", status=2).stderr)

        self.forget_versions()
        guessed = self.reprise(*REPLAY, "--json")
        self.assertIn(f"RP0406: ticks 0 to {tick} were recorded with other code", guessed.stderr)
        self.assertEqual(json.loads(guessed.stdout), end)


class InC(InAnyLanguage, Case):
    def make_counter(self, step, other_layout=False):
        """The other layout adds a field, removes one and retypes two."""
        self.make_game(
            f'self->count += ({step}) * rp_input_pressed(cx->input, "jump");',
            fields="F(f64, size, 0.1) F(bool, added, true) F(i64, count, 0)"
            if other_layout
            else "F(i32, count, 0) F(f32, size, 0.1f) F(i32, removed, 7)",
        )

    def test_vectors_arrays_and_enums_are_compared_in_what_both_forms_hold(self):
        forms = (
            "F(vec2, at, {1, 2}) F(array(i32, 2), few, {3, 4}) "
            'F(enum, mood, 0, RP_CHOICES("a", "b"))',
            "F(vec3, at, {1, 2, 9}) F(array(u8, 3), few, {3, 4}) "
            'F(enum, mood, 1, RP_CHOICES("b", "a", "c"))',
        )
        self.make_game("", fields=forms[0])
        self.record(ticks=5)
        self.make_game("self->at.z++; self->few[2]++;", fields=forms[1])
        self.reprise(*REPLAY)
        self.make_game("self->at.y++; self->few[1]++; self->mood = 0;", fields=forms[1])
        failure = self.reprise(*REPLAY, status=1).stderr
        self.assertRegex(failure, r"(?s)at tick 1,.*counter.at\n.*counter.few\n.*counter.mood\n")

    def test_a_fix_is_compared_with_the_code_that_crashed(self):
        self.make_game("if (cx->tick == 20) { __builtin_trap(); } self->count++;")
        flags = ("--headless", "--ticks", 40, "--record", "a.rec")
        self.reprise("run", "game", *flags, status=1)
        self.make_game("self->count++;")
        failure = self.reprise(*REPLAY, "--json", status=1)
        self.assertRegex(failure.stderr, "at tick 21,.*" + FIELDS.format(20, 21))
        self.assertEqual(json.loads(failure.stdout)["faults"], [])

    def test_renamed_fields_are_compared(self):
        self.make_game("self->total++;", fields='F(i32, total, 0, .was = "count")')
        failure = self.reprise(*REPLAY, status=1).stderr
        self.assertRegex(failure, "at tick 1,.*" + FIELDS.format(0, 1))


class InLua(InAnyLanguage, Case):
    def make_counter(self, step, other_layout=False):
        scene = json.loads(json.dumps(FALLING_BOX))
        scene["actors"][2]["components"]["counter"] = {}
        self.write("game/scenes/main.json", scene)
        self.write("game/configs/input.json", {"actions": {"jump": "key:space"}})
        fields = "size = 2.0, added = true" if other_layout else "size = 2, removed = 7"
        self.write(
            "game/scripts/counter.lua",
            f"return {{ fields = {{ count = 0, {fields} }}, update = function(self, cx)\n"
            f'  if cx:pressed("jump") then self.count = self.count + {step} end\n'
            "end }\n",
        )

    def test_one_small_file_is_kept_for_each_version_and_none_goes_into_the_recording(self):
        self.record("b.rec", ticks=1)
        self.make_counter(2)
        self.reprise("run", "game", "--headless", "--ticks", 1)
        kept = list((self.folder / "game/.reprise/rules").glob("*.rules"))
        self.assertEqual(len(kept), 1)
        self.assertLess(kept[0].stat().st_size, 1000)
        self.assertEqual((self.folder / "game/.reprise/.gitignore").read_text(), "*\n")

        # Another copy of the project does not run what is in the folder that the recording names.
        shutil.copytree(self.folder / "game", self.folder / "copy", ignore=lambda *_: [".reprise"])
        failure = self.reprise("replay", "a.rec", "--project", "copy", "--headless", status=1)
        self.assertIn("no working copy", failure.stderr)

    def test_a_recording_goes_on_when_the_process_restarts(self):
        end, _ = self.record_with_reloads(
            (lambda: self.write("game/configs/game.json", {"tick_rate": 30}), "restarting")
        )
        self.assertEqual(self.result(*REPLAY), end)
        self.assertIn("every hash from tick 0 on is as recorded\n", self.reprise(*REPLAY).stdout)

    def test_a_fix_is_compared_with_the_code_that_faulted(self):
        self.make_counter("nil")
        flags = ("--headless", "--input", "in.jsonl", "--ticks", 100, "--record", "a.rec")
        self.reprise("run", "game", *flags, status=1)
        self.make_counter(1)
        failure = self.reprise(*REPLAY, status=1).stderr
        self.assertRegex(failure, "at tick 51,.*" + FIELDS.format(0, 1))
        self.assertNotIn("counter.lua", failure)

    def test_a_damaged_or_misnamed_version_is_not_run(self):
        (kept,) = (self.folder / "game/.reprise/rules").glob("*.rules")
        whole = kept.read_bytes()
        self.make_counter(2)
        self.record("b.rec", ticks=1)
        (other,) = set(kept.parent.glob("*.rules")) - {kept}
        for contents in (whole[:-1], whole[:-2] + b"??", b"", other.read_bytes()):
            kept.write_bytes(contents)
            self.assertIn("at tick 51, by its hash", self.reprise(*REPLAY, status=1).stderr)

    def test_a_cut_recording_with_no_later_keyframe_still_gives_the_tick(self):
        self.record(ticks=200)
        whole = (self.folder / "a.rec").read_bytes()
        (self.folder / "a.rec").write_bytes(whole[:-100])
        self.make_counter(2)
        self.assertRegex(self.reprise(*REPLAY, status=1).stderr, FIELDS.format(1, 2))
        self.forget_versions()
        self.assertRegex(self.reprise(*REPLAY, status=1).stderr, "tick 51, .*no keyframe follows")


if __name__ == "__main__":
    unittest.main()
