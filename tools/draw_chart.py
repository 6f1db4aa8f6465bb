"""Prints docs/images/benchmarks.svg, from the first table of docs/performance.md."""

import math
import re
from pathlib import Path
from typing import NamedTuple

PAGE = Path(__file__).resolve().parent.parent / "docs/performance.md"
LEFT, RIGHT, TOP, PITCH = 150, 640, 50, 19
LOWEST, HIGHEST = 0.01, 3.0
TITLE = "Our cost ÷ the baseline's. Left is better. A tick marks the target, and orange misses it."
MET, MISSED, INK, GRID = "#2a7ab0", "#d9822b", "#222", "#ddd"


class Row(NamedTuple):
    name: str
    against: str
    ratio: float
    target: float


def read_rows() -> list[Row]:
    table = re.search(r"(?m)(^\| `.*\n)+", PAGE.read_text(encoding="utf-8"))
    lines = table[0].splitlines() if table else []
    cells = [[re.sub("[`*]", "", cell).strip() for cell in line.split("|")] for line in lines]
    return [Row(row[1], row[5], float(row[6]), float(row[7])) for row in cells]


def x_of(ratio: float) -> float:
    return round(LEFT + (RIGHT - LEFT) * math.log(ratio / LOWEST) / math.log(HIGHEST / LOWEST), 1)


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{INK}">{words}</text>'


def upright(ratio: float, top: float, bottom: float, color: str) -> str:
    return f'<path d="M{x_of(ratio)} {top}V{bottom}" stroke="{color}" stroke-width="1.5"/>'


def bar(row: Row, y: int) -> str:
    color = MET if row.ratio <= row.target else MISSED
    return (
        text(LEFT - 8, y + 4, row.name, "end")
        + f'<path d="M{x_of(1)} {y}H{x_of(row.ratio)}" stroke="{color}" stroke-width="11"/>'
        + upright(row.target, y - 8, y + 8, INK)
        + text(RIGHT + 10, y + 4, f"{row.ratio:g} × {row.against}")
    )


def main() -> None:
    rows = read_rows()
    bottom = TOP + PITCH * len(rows)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 860 {bottom + 25}"', end=" ")
    print('font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="#fff"/>')
    print(text(LEFT, 22, TITLE))
    for ratio in (0.01, 0.03, 0.1, 0.3, 1, 3):
        print(upright(ratio, TOP - 14, bottom - 4, GRID), end="")
        print(text(x_of(ratio), bottom + 12, f"{ratio:g}", "middle"))
    for index, row in enumerate(rows):
        print(bar(row, TOP + PITCH * index))
    print("</svg>")


if __name__ == "__main__":
    main()
