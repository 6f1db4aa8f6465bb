"""Runs clang-tidy on the project's files in a build folder, and on the example games.

usage: run_clang_tidy.py BUILD_FOLDER [PATH_PREFIX...]

The static analyser follows each function for a limited number of steps. With REPRISE_DEEP=1 that is
clang's own limit, and the whole tree takes a quarter of an hour on two cores.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Games are compiled by `reprise` and not by CMake, so the build folder has no flags for them.
GAME_FOLDERS = ("examples", "apps/cli/template", "tests")
GAME_FLAGS = ["--", "-std=gnu17", "-Wall", "-Wextra", f"-I{ROOT / 'include'}"]

ANALYSER_STEPS = 225_000 if os.environ.get("REPRISE_DEEP") else 20_000
ANALYSER_FLAGS = ["-Xclang", "-analyzer-config", "-Xclang", f"max-nodes={ANALYSER_STEPS}"]


def commands(build: Path) -> dict[Path, list[str]]:
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    built = {Path(entry["file"]) for entry in entries}
    found = {file: ["-p", str(build)] for file in built if not file.is_relative_to(build)}
    for folder in GAME_FOLDERS:
        found |= {file: GAME_FLAGS for file in (ROOT / folder).glob("**/src/*.c")}
    return found


def check(file: Path, arguments: list[str]) -> bool:
    extra = [f"--extra-arg={flag}" for flag in ANALYSER_FLAGS]
    command = ["clang-tidy", "--quiet", *extra, str(file), *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, file=sys.stderr)
    return result.returncode == 0


def main() -> int:
    prefixes = tuple(str(ROOT / prefix) for prefix in sys.argv[2:]) or ("",)
    found = commands(Path(sys.argv[1]).resolve())
    files = sorted(file for file in found if str(file).startswith(prefixes))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda file: check(file, found[file]), files))
    print(f"clang-tidy: {sum(passed)} of {len(files)} files are clean")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
