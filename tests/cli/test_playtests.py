"""reprise test"""

import json
import unittest
from xml.etree import ElementTree

from harness import Case

# What goes wrong at tick 3 depends on the action's value.
TROUBLE = r"""
    int trouble = (int)rp_input_value(cx->input, "jump");
    self->count++;
    if (cx->tick != 3) return;
    if (trouble == 1) { puts("<last & \"words\"> ]]> \x01\xff"); abort(); }
    if (trouble == 2) _exit(0);
    if (trouble == 3) self->count += getpid();
    while (trouble == 4) pause();
"""
HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nRP_UNCHECKED_FILE;"


def count_is(count, **more):
    return {"actor": "box", "path": "counter.count", "equals": count, **more}


def trouble(number, **more):
    return {"ticks": 9, "input": [{"tick": 0, "action": "jump", "value": number}], **more}


class Playtests(Case):
    def test_a_new_project_passes_its_playtest(self):
        self.reprise("new", "game")
        self.assertIn("1 of 1 playtest passed", self.reprise("test", "game/").stdout)

    def test_each_kind_of_trouble_fails_only_its_own_test(self):
        game = self.make_game(TROUBLE, HEADERS)
        self.write("game/tests/crashes.json", trouble(1))
        self.write("game/tests/quits.json", trouble(2))
        self.write("game/tests/varies.json", trouble(3, twice=True))
        self.write("game/tests/hangs.json", trouble(4, timeout=1))
        self.write('game/tests/sums/<&">.json', {"ticks": 9, "expect": [count_is(5, tick=4)]})
        self.write("game/tests/sums/right.json", trouble(0, twice=True, expect=[count_is(9)]))
        run = self.reprise("test", game, "--junit", "out.xml", "--json", status=1)
        summary = json.loads(run.stdout.splitlines()[-1])
        self.assertEqual((summary["passed"], summary["failed"], summary["errors"]), (1, 5, 0))
        said = {test["name"]: test.get("message") for test in summary["tests"]}
        self.assertRegex(said["crashes"], "RP0502: the code aborted.* at tick 3")
        self.assertIn("ended early, with status 0", said["quits"])
        self.assertIn("RP0403: at tick 4, one process", said["varies"])
        self.assertIn("stopped in tick 3", said["hangs"])
        self.assertEqual(
            said['sums/<&">'],
            'game/tests/sums/<&">.json:4:3: error RP0404: at tick 4, expected counter.count of '
            'actor "box" to be 5, but it is 4',
        )
        self.assertIn(said['sums/<&">'], run.stderr)

        suite = ElementTree.parse(self.folder / "out.xml").find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("6", "5"))
        failures = {case.get("name"): case.find("failure") for case in suite}
        self.assertIsNone(failures.pop("sums/right"))
        for name, failure in failures.items():
            self.assertEqual(failure.get("message"), said[name])
        self.assertIn('<last & "words"> ]]> \ufffd\ufffd\n', failures["crashes"].text)

    def test_a_playtest_ends_on_the_hash_of_the_same_run_with_its_scene_seed_and_input(self):
        game = self.make_game("self->count = (int)rp_random_u32(rp_context_random(cx));")
        scene = {"actors": [{"id": "other", "components": {"counter": {}}}]}
        self.write("game/tests/other.json", {"kind": "reprise.scene", "version": 1, **scene})
        self.write("game/tests/in.jsonl", '{"tick": 4, "action": "jump", "value": 1}')
        flags = ["--scene", "tests/other.json", "--seed", 7, "--input", "game/tests/in.jsonl"]
        run = self.result("run", game, "--headless", *flags)
        playtest = {"scene": "other.json", "seed": 7, "input": "in.jsonl", "hash": run["hash"]}
        self.write("game/tests/same.json", playtest)
        self.write("game/tests/reseeded.json", playtest | {"seed": 8})
        (test,) = self.result("test", game, "--filter", "sam")["tests"]
        self.assertEqual((test["name"], test["tick"], test["hash"]), ("same", 5, run["hash"]))
        self.assertIn("expected the hash", self.reprise("test", game, status=1).stderr)

    def test_bad_input_is_status_2_and_the_other_tests_still_run(self):
        game = self.make_game("self->count++;")
        self.assertIn("no playtests", self.reprise("test", game, status=2).stderr)
        self.write("game/tests/broken.json", '{"ticks": ')
        self.write("game/tests/fine.json", {"ticks": 1})
        run = self.reprise("test", game, "--junit", "out.xml", status=2)
        self.assertIn("broken.json:1:", run.stderr)
        self.assertIn("1 of 2 playtests passed", run.stdout)
        self.assertIsNotNone(ElementTree.parse(self.folder / "out.xml").find(".//error"))
        self.reprise("test", game, "--filter", "absent", status=2)
        self.reprise("test", game, "--filter", "fine", "--junit", "no/folder.xml", status=2)

    def test_a_tool_call_that_fails_fails_the_test_unless_it_is_meant_to(self):
        game = self.make_game("self->count++;")
        arguments = {"actor": "nobody", "path": "counter.count", "value": 1}
        playtest = {"input": [{"tick": 1, "tool": "set_field", "arguments": arguments}]}
        self.write("game/tests/a.json", playtest)
        self.assertIn('no actor "nobody"', self.reprise("test", game, status=1).stderr)
        self.write("game/tests/a.json", playtest | {"failed_calls": 1})
        self.reprise("test", game)


if __name__ == "__main__":
    unittest.main()
