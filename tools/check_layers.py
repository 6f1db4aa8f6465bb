"""Checks that each file includes only what its layer may. docs/architecture.md has the rule."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A layer may include the layers in earlier rows, and not the others in its own.
ROWS = [
    ["src/base"],
    ["src/world"],
    ["src/sim"],
    ["src/assets"],
    ["src/scene"],
    ["src/physics", "src/anim"],
    ["src/present"],
    ["src/kit", "src/settings"],
    ["src/robot"],
    ["src/script"],
    ["src/host"],
    ["src/cook", "src/render", "src/audio", "src/net"],
    ["src/edit", "src/train"],
    ["platform/sdl", "platform/web"],
    ["apps/editor", "apps/mcp", "apps/library", "apps/web"],
    ["apps/cli"],
]
ROW_OF = {layer: number for number, row in enumerate(ROWS) for layer in row}

PUBLIC_HEADERS = {
    "src/base": "base diagnostics services jobs math vector random profiler determinism",
    "src/world": "component declare values world actor query commands checkpoint "
    "accessor tag prefab path domain",
    "src/sim": "input system behaviour module sim swarm tool message time lod game observer",
    "src/assets": "assets",
    "src/scene": "scene layer grid stream streamer overlay",
    "src/physics": "physics joint cast character",
    "src/anim": "animation",
    "src/present": "present canvas graphics scenery flats sound ui spring run",
    "src/settings": "settings options_menu",
    "src/kit": "geometry motor camera_rig",
    "src/robot": "robot",
    "src/host": "reprise",
    "src/train": "gym",
}
LAYER_OF_PUBLIC = {name: layer for layer, all_ in PUBLIC_HEADERS.items() for name in all_.split()}

# A platform sees the host through its front end, and nothing of the simulation.
PLATFORM_MAY_SEE = ("src/base", "src/render", "src/audio", "src/net")
PLATFORM_HEADERS = (
    "host/frontend.h",
    "present/frame.h",
    "present/mailbox.h",
    "present/sound/frame.h",
    "settings/meter.h",
)
DEVICE_LIBRARIES = re.compile(r"SDL|epoxy/|GL/|GLES|EGL/|AL/")
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')


def layer_of_file(path: str) -> str | None:
    if path.startswith("include/"):
        return LAYER_OF_PUBLIC.get(Path(path).stem)
    folder = "/".join(path.split("/")[:2])
    return folder if folder in ROW_OF else None


def layer_of_header(header: str) -> str | None:
    if header.startswith("reprise/"):
        return LAYER_OF_PUBLIC.get(Path(header).stem)
    first = header.split("/")[0]
    return next((layer for layer in ROW_OF if layer.endswith("/" + first)), None)


def objection(path: str, layer: str, header: str) -> str | None:
    """Why the file at `path` may not include `header`, or None if it may."""
    if ".." in header.split("/"):
        return "name a header from its layer's folder on, without .."
    if DEVICE_LIBRARIES.match(header) and (
        ROW_OF[layer] <= ROW_OF["src/host"] or layer == "src/edit"
    ):
        return f"{layer} must not need a window, graphics or sound library"
    target = layer_of_header(header)
    if target is None:
        return None
    if path.startswith("include/") and not header.startswith("reprise/"):
        return "a public header includes only public headers"
    if target == layer:
        return None
    if ROW_OF[target] >= ROW_OF[layer]:
        return f"{layer} may not include {target}"
    is_platform = layer.startswith("platform/")
    if is_platform and target not in PLATFORM_MAY_SEE and header not in PLATFORM_HEADERS:
        return "a platform sees the game only through host/frontend.h"
    return None


def problems(root: Path) -> Iterator[str]:
    for folder in ("include", "src", "platform", "apps"):
        for file in sorted((root / folder).rglob("*")):
            path = file.relative_to(root).as_posix()
            if file.suffix not in (".c", ".h", ".cpp") or "/template/" in path:
                continue
            layer = layer_of_file(path)
            if layer is None:
                yield f"{path}: belongs to no layer; add it to tools/check_layers.py"
                continue
            for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
                include = INCLUDE.match(line)
                if include and (reason := objection(path, layer, include[1])):
                    yield f"{path}:{number}: {include[1]}: {reason}"


def main() -> int:
    found = list(problems(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT))
    for problem in found:
        print(problem, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
