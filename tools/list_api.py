"""Prints docs/c-api.md: what each public header declares, with the first sentence said of it."""

import re
from collections.abc import Iterator
from pathlib import Path

HEADERS = Path(__file__).resolve().parent.parent / "include/reprise"
INTRODUCTION = """\
# The C API

`#include <reprise/reprise.h>` brings in what a game needs. This page finds a name. Its header \
has the arguments and the whole contract, and [Writing a game](games.md) shows them in use. A name \
that ends in `_`, and anything in `detail/`, is not for games.

`./dev format` writes this page from the headers."""

DECLARATIONS = [
    re.compile(r"(?:RP_API|static inline)\b[^(;]*?\b(rp_\w+)\("),
    re.compile(r"typedef (?:struct|union|enum) (rp_\w+) \{"),
    re.compile(r"typedef [^(;]*\(\*?(rp_\w+)\)\("),
    re.compile(r"#define (rp_\w+)_FIELDS\b"),
    re.compile(r"#define (RP_\w+)\("),
]


def declared_name(text: str) -> str | None:
    """What the declaration that `text` begins with is called, unless it is private."""
    for pattern in DECLARATIONS:
        if found := pattern.match(text):
            return None if found[1].endswith("_") else found[1]
    return None


def first_sentence(comment: list[str]) -> str:
    text = " ".join(comment)
    sentence = re.match(r"(?:`[^`]*`|[^`])*?\.(?= [A-Z`]| {2}|$)", text)
    return (sentence[0] if sentence else text).replace("|", "\\|")


def groups(lines: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Names and their comment. A comment holds up to the next one, or to an empty line."""
    names: list[str] = []
    comment: list[str] = []
    for at, line in enumerate([*lines, ""]):
        if not line or (names and line.startswith("///")):
            if names:
                yield names, comment
            names, comment = [], []
        if line.startswith("///"):
            comment.append(line[4:])
        elif name := declared_name(" ".join(lines[at : at + 2])):
            names.append(name)


def section(header: Path) -> str:
    lines = header.read_text(encoding="utf-8").splitlines()
    opening = [line[3:] for line in lines[: lines.index("#pragma once")]]
    rows = [
        f"| {', '.join(f'`{name}`' for name in dict.fromkeys(names))} | {first_sentence(comment)} |"
        for names, comment in groups(lines)
    ]
    title = f"## [{header.name}](../include/reprise/{header.name})"
    table = "\n".join(["| Names | Purpose |", "| --- | --- |", *rows])
    return f"{title}\n\n{first_sentence(opening)}\n\n{table}" if rows else ""


if __name__ == "__main__":
    sections = filter(None, map(section, sorted(HEADERS.glob("*.h"))))
    print(INTRODUCTION, *sections, sep="\n\n")
