"""The determinism matrix: every cell must give the hashes of hashes.json, also from any save.

usage: run.py [--write] [CELL...]

With no cells it runs them all, and ./dev matrix has built them. --write takes the table from the
first cell, which needs a higher RP_SIMULATION_VERSION if a hash has changed.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
BUILD, TABLE = ROOT / "build", Path(__file__).with_name("hashes.json")
TICKS = 120  # Before the save, and again after it.
EVERYWHERE = ("math", "systems", "hierarchy", "animation", "lua")
WITH_JOLT = (*EVERYWHERE, "physics")


class Cell(NamedTuple):
    command: tuple
    threads: tuple = (1, 8)
    scenes: tuple = EVERYWHERE


NATIVE = BUILD / "matrix_player"
CELLS = {
    "gcc": Cell((NATIVE,), tuple(range(1, 9)), WITH_JOLT),
    "masked": Cell(("env", "GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2", NATIVE), scenes=WITH_JOLT),
    "debug": Cell((BUILD / "debug/matrix_player",), scenes=WITH_JOLT),
    "clang": Cell((BUILD / "clang/matrix_player",), scenes=WITH_JOLT),
    "arm64": Cell(("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", BUILD / "arm64/matrix_player")),
    "wasm": Cell(("node", "--no-experimental-fetch", BUILD / "web/matrix_player.cjs"), (1,)),
    "windows": Cell(("wine", BUILD / "windows/matrix_player.exe")),
}
# No Mono, no Gecko and no display, so that Wine asks for nothing.
WINE = {"WINEPREFIX": str(BUILD / "wine"), "WINEDEBUG": "-all", "DISPLAY": ""}
WINE["WINEDLLOVERRIDES"] = "mscoree,mshtml=;winemenubuilder.exe=d"


def cook(folder):
    game = shutil.copytree(Path(__file__).with_name("game"), folder / "game")
    (game / "assets").mkdir()
    shutil.copy(ROOT / "examples/courtyard/assets/models/knight.glb", game / "assets")
    shutil.copy(ROOT / "tests/cli/everything/assets/knight.graph.json", game / "assets")
    command = [BUILD / "reprise", "cook", game, "--out", folder / "packs"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def play(folder, name, threads, runs):
    """The hash of each run, which is a start, a number of ticks and a save to write."""
    words = [str(word) for run in runs for word in run]
    command = [*CELLS[name].command, "packs", str(threads), *words]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | WINE, stdout=subprocess.PIPE, check=True
    )
    return done.stdout.decode().split()


def play_scenes(folder, name):
    """What this cell says of each scene: pairs of how it got there, and the hash."""
    cell = CELLS[name]
    play(folder, name, 1, [(f"scenes/{s}.json", TICKS, f"{name}-{s}.save") for s in cell.scenes])
    runs = [(f"scenes/{scene}.json", 2 * TICKS, "-") for scene in cell.scenes]
    return [
        (scene, f"{name} on {threads} threads", found)
        for threads in cell.threads
        for scene, found in zip(cell.scenes, play(folder, name, threads, runs), strict=True)
    ]


def play_saves(folder, name, names):
    pairs = [(n, s) for n in names for s in CELLS[n].scenes if s in CELLS[name].scenes]
    hashes = play(
        folder, name, 1, [(f"{maker}-{scene}.save", TICKS, "-") for maker, scene in pairs]
    )
    return [
        (scene, f"{name} from the save of {maker}", found)
        for (maker, scene), found in zip(pairs, hashes, strict=True)
    ]


def read_table(results, writes):
    header = (ROOT / "include/reprise/base.h").read_text()
    version = int(re.search(r"RP_SIMULATION_VERSION (\d+)", header)[1])
    table = json.loads(TABLE.read_text())
    found = {scene: value for scene, _, value in reversed(results)}
    has_changed = any(found.get(scene, old) != old for scene, old in table["hashes"].items())
    if writes and has_changed and version <= table["simulation_version"]:
        sys.exit("a hash has changed, so raise RP_SIMULATION_VERSION in include/reprise/base.h")
    if writes:
        table = {"simulation_version": version, "hashes": table["hashes"] | found}
        TABLE.write_text(json.dumps(table, indent=2, sort_keys=True) + "\n")
    if version != table["simulation_version"]:
        sys.exit("the table is of another RP_SIMULATION_VERSION; write it again with --write")
    return table["hashes"]


def main(arguments):
    names = [name for name in arguments if name != "--write"] or list(CELLS)
    with tempfile.TemporaryDirectory() as temporary, ThreadPoolExecutor(os.cpu_count()) as pool:
        folder = Path(temporary)
        cook(folder)
        results = sum(pool.map(lambda name: play_scenes(folder, name), names), [])
        results += sum(pool.map(lambda name: play_saves(folder, name, names), names), [])
    wanted = read_table(results, "--write" in arguments)
    wrong = [(scene, how, found) for scene, how, found in results if found != wanted[scene]]
    for scene, how, found in wrong:
        print(f"{scene}: {how} gives {found}, and the table has {wanted[scene]}")
    print(f"{len(results) - len(wrong)} of {len(results)} runs agree, in {', '.join(names)}")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
