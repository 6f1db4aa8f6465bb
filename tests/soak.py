"""Plays each example for a long time with random input, and replays its recording.

usage: soak.py [TICKS [EXAMPLE...]]

It fails at a fault, at a replay that differs, or if the second half of a run takes more memory than
the first did. Random play loses some games early, so those also play as many ticks in short runs.
"""

import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
REPRISE = ROOT / "build/reprise"
SLACK = 1.1  # Random play sometimes reaches a busier moment late.
SHORT_GAME = 500
HOW = ("--threads", "1", "--json")


def resident_megabytes(process):
    """Its own, without the files that it maps. None once it is ending."""
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) / 1000 for line in lines if "RssAnon" in line), None)


def run(*words):
    """The closing line, and whether the memory stayed level."""
    samples = []
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen([REPRISE, *map(str, words), *HOW], stdout=output) as process:
            while process.poll() is None:
                samples.append(resident_megabytes(process))
                time.sleep(0.1)
        if process.returncode:
            sys.exit(f"{words} ended with status {process.returncode}")
        output.seek(0)
        last = json.loads(output.readlines()[-1])
    samples = [sample for sample in samples if sample] or [0]
    first, whole = max(samples[: len(samples) // 2 + 1]), max(samples)
    print(f"{words[0]} {words[1]}: {first:.1f} MB by half way, {whole:.1f} MB in all", flush=True)
    return last, whole <= SLACK * first


def soak(name, ticks):
    project = ROOT / "examples" / name
    with tempfile.TemporaryDirectory() as folder:
        recording = Path(folder) / f"{name}.rec"
        played, is_level = run(
            "run", project, "--random-input", "--ticks", ticks, "--record", recording, "--headless"
        )
        replayed, _ = run("replay", recording, "--project", project, "--headless")
    if is_level and played.get("over"):
        games = ("--runs", max(1, ticks // SHORT_GAME), "--ticks", SHORT_GAME)
        _, is_level = run("batch", project, "--random-input", *games)
    return is_level and replayed["hash"] == played["hash"]


def main(ticks="1000000", *names):
    names = names or sorted(path.name for path in (ROOT / "examples").iterdir())
    with ThreadPoolExecutor(2) as pool:
        return not all(list(pool.map(lambda name: soak(name, int(ticks)), names)))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
