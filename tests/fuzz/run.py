"""Fuzzes every reader.

usage: run.py [SECONDS [TARGET...]]

With no time, each target gets a fixed number of inputs from a fixed seed. With one, it goes on
from its corpus in build/fuzz/corpus. A finding goes to build/fuzz/findings: once its fault is
fixed, move it to found/TARGET beside this file, whose inputs every run begins with.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build/fuzz"
SHORT_RUNS = {
    "mcp": 100,
    "packets": 100,
    "save": 1000,
    "scene": 1000,
    "recording": 300,
    "script": 500,
    "catalog": 3000,
    "asset": 20000,
    "blocks": 3000,
}


def fuzz(target, seconds):
    """What it printed, if it has found something."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(HERE.parent / "formats/0.1", Path(temporary) / "work")
        shutil.copy(HERE / "requests.jsonl", folder)
        corpus = BUILD / "corpus" / target if seconds else Path(temporary) / "corpus"
        for made in (corpus, BUILD / "findings"):
            made.mkdir(parents=True, exist_ok=True)
        length = (
            [f"-max_total_time={seconds}"]
            if seconds
            else [f"-runs={SHORT_RUNS[target]}", "-seed=1"]
        )
        command = [BUILD / "reprise_fuzz", *length, f"-artifact_prefix={BUILD}/findings/{target}-"]
        command += ["-timeout=30", "-rss_limit_mb=4096", corpus, *HERE.glob(f"found/{target}")]
        variables = {"REPRISE_FUZZ": target, "REPRISE_CORPUS": str(corpus)}
        done = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True)
    lines = done.stderr.decode(errors="replace").splitlines()
    print(f"{target}: {lines[-1]}", flush=True)
    return "\n".join(line for line in lines if not line.startswith("#")) if done.returncode else ""


def main(seconds=0, *targets):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        findings = "\n".join(
            filter(None, pool.map(lambda each: fuzz(each, int(seconds)), targets or SHORT_RUNS))
        )
    return findings or 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
