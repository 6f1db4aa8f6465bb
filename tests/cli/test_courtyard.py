"""Every way of playing 3,000 ticks of courtyard ends in one hash. Labels: hashes"""

import unittest

from harness import ROOT, Case, display

GAME = ROOT / "examples/courtyard"
PLAY = ("run", GAME, "--input", GAME / "tests/play.jsonl")

# The same for every compiler and build type. It changes only with the game or the simulation.
HASH = "a8d09b2c20513bf7"


class Courtyard(Case):
    def assert_the_end(self, result):
        self.assertEqual((result["tick"], result["hash"], result["faults"]), (3000, HASH, []))

    def test_on_1_2_and_8_threads(self):
        for threads in (1, 2, 8):
            self.assert_the_end(
                self.result(*PLAY, "--headless", "--ticks", 3000, "--threads", threads)
            )

    def test_when_libm_takes_the_paths_of_another_processor(self):
        masked = "glibc.cpu.hwcaps=-FMA,-AVX2"
        self.assert_the_end(
            self.result(*PLAY, "--headless", "--ticks", 3000, GLIBC_TUNABLES=masked)
        )

    def test_in_a_window_and_in_its_replay(self):
        with display() as name:
            self.assert_the_end(
                self.result(
                    *PLAY, "--ticks", 3000, "--speed", 20, "--record", "a.rec", DISPLAY=name
                )
            )
        self.assert_the_end(self.result("replay", "a.rec", "--project", GAME, "--headless"))
        sought = self.result(
            "replay", "a.rec", "--project", GAME, "--headless", "--seek", 2000, "--ticks", 1000
        )
        self.assert_the_end(sought)

    def test_from_a_save_in_a_new_process(self):
        self.result(*PLAY, "--headless", "--ticks", 1000, "--save", "a.save")
        self.assert_the_end(self.result(*PLAY, "--headless", "--load", "a.save", "--ticks", 2000))

    def test_it_is_clean_and_verifies(self):
        self.assertEqual(self.reprise("check", GAME).stderr.count("RP0"), 0)
        self.reprise("fmt", "--check", GAME / "scenes/main.json")
        self.assert_the_end(self.result("verify", *PLAY[1:], "--ticks", 3000))


if __name__ == "__main__":
    unittest.main()
