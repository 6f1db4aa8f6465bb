"""Writes the knight to assets/models/knight.glb, or to the path that is given."""

import sys
from pathlib import Path

from character.glb import make_file

if __name__ == "__main__":
    usual = Path(__file__).resolve().parents[1] / "assets/models/knight.glb"
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else usual
    # So that a running game never reloads half a file.
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(make_file())
    partial.replace(path)
