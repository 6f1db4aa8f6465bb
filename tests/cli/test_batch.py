"""`reprise batch`, on threads and under mpirun on this machine."""

import json
import shutil
import signal
import subprocess
import unittest

from harness import REPRISE, ROOT, Case, environment

MPIRUN = (
    *("mpirun", "-n", "3", "--oversubscribe", "--allow-run-as-root", "--bind-to", "none"),
    *("--mca", "pml", "ob1", "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"),
)
UPDATE = """printf("noise\\n");
    self->count += rp_input_pressed(cx->input, "jump");
    if (cx->tick == 20 && rp_random_chance(rp_context_random(cx), 0.2f)) *(volatile int *)8 = 1;"""


class Batch(Case):
    def setUp(self):
        super().setUp()
        self.make_game(UPDATE, before="#include <stdio.h>")
        self.batch = ("batch", "game", "--ticks", 200, "--random-input", "--json")

    def under_mpirun(self, *arguments):
        return subprocess.run(
            [*MPIRUN, REPRISE, *map(str, arguments)],
            cwd=self.folder,
            env=environment(ASAN_OPTIONS="detect_leaks=0"),  # Open MPI keeps much until the end.
            capture_output=True,
            text=True,
            timeout=300,
        )

    def test_the_lines_are_the_same_on_one_thread_on_two_and_under_mpirun(self):
        batch = (*self.batch, "--runs", 60, "--fields", "box:counter.count")
        one = self.reprise(*batch, "--threads", 1, status=1)
        self.assertEqual(self.reprise(*batch, "--threads", 2, status=1).stdout, one.stdout)
        shutil.rmtree(self.folder / "game/.reprise/batch")
        spread = self.under_mpirun(*batch, "--threads", 1)
        self.assertEqual((spread.returncode, spread.stdout), (1, one.stdout), spread.stderr)

        lines = list(map(json.loads, one.stdout.splitlines()))
        self.assertEqual([line["seed"] for line in lines], list(range(60)))
        self.assertGreater(len({line["fields"]["box:counter.count"] for line in lines}), 3)
        failed = [line for line in lines if line["failed"]]
        self.assertTrue(3 < len(failed) < 25)
        self.assertEqual(len(list(self.folder.glob("game/.reprise/batch/*.rec"))), len(failed))
        self.assertIn(f"seed {failed[0]['seed']}: counter.c:", one.stderr)
        replay = self.reprise("replay", failed[-1]["recording"], "--headless", "--json", status=1)
        self.assertEqual(json.loads(replay.stdout.splitlines()[-1])["hash"], failed[-1]["hash"])
        passed = next(line for line in lines if line["seed"] > 9 and not line["failed"])
        flags = ("--headless", "--ticks", 200, "--random-input", "--seed", passed["seed"])
        self.assertEqual(self.result("run", "game", *flags)["hash"], passed["hash"])

    def test_robots_give_the_same_lines_too(self):
        batch = (
            "batch",
            ROOT / "examples/balance",
            "--runs",
            6,
            "--ticks",
            50,
            "--random-input",
            "--json",
        )
        one = self.reprise(*batch, "--threads", 1).stdout
        self.assertEqual(self.reprise(*batch, "--threads", 2).stdout, one)
        self.assertEqual(self.under_mpirun(*batch).stdout, one)

    def test_it_goes_on_after_an_interruption_a_kill_and_a_torn_line(self):
        batch = (*self.batch, "--runs", 80, "--seed", 5, "--results", "runs.jsonl")
        results = self.folder / "runs.jsonl"
        for count, stop in ((5, signal.SIGINT), (30, signal.SIGKILL)):
            process = self.start(*batch)
            for _ in range(count):
                process.stdout.readline()
            process.send_signal(stop)
            process.communicate()
        results.write_bytes(results.read_bytes()[:-20])
        kept = results.read_text().count("\n")
        self.assertGreaterEqual(kept, 29)
        resumed = self.reprise(*batch, status=1)
        whole = self.reprise(*batch[:-2], status=1)
        self.assertEqual([resumed.stdout, results.read_text()], [whole.stdout] * 2)
        self.assertLess(resumed.stderr.count("RP0901"), whole.stderr.count("RP0901"))

    def test_a_file_of_another_batch_or_of_anything_else_is_left_alone(self):
        self.reprise(*self.batch[:2], "--runs", 2, "--ticks", 5, "--results", "runs.jsonl")
        for path in (self.folder / "runs.jsonl", self.write("notes.txt", "my notes")):
            before = path.read_text()
            said = self.reprise(*self.batch, "--runs", 2, "--results", path, status=2)
            self.assertIn(":1:1: error RP1200", said.stderr)
            self.assertEqual(path.read_text(), before)

    def test_scripted_input_sets_the_length_and_mistakes_come_before_any_run(self):
        self.write("in.jsonl", [{"tick": 9, "action": "jump", "value": 1}])
        line = self.result(
            "batch", "game", "--runs", 2, "--input", "in.jsonl", "--fields", "box:counter.count"
        )
        self.assertEqual(
            (line["seed"], line["tick"], line["fields"]), (1, 10, {"box:counter.count": 1})
        )
        for wrong in (
            ("--scene", "none.json"),
            ("--fields", "box:nothing.x"),
            ("--input", "in.jsonl"),
        ):
            self.assertEqual(self.reprise(*self.batch, "--runs", 2, *wrong, status=2).stdout, "")


if __name__ == "__main__":
    unittest.main()
