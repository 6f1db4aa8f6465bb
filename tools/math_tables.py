"""Writes src/base/math/tables.h and tables.c. With --check, fails if they are out of date."""

import math
import sys
from collections.abc import Iterable
from decimal import Decimal, getcontext
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "src/base/math"
NOTICE = "// Written by tools/math_tables.py: change that file, not this one.\n// clang-format off"

getcontext().prec = 420  # The largest double needs about 1,200 bits of 1 / (2 pi).
NEGLIGIBLE = Decimal(10) ** -415

CIRCLE_STEPS = 64
ARCTANGENT_STEPS = 32
EXP_STEPS = 64
LOG_STEPS = 128
LOG_FIRST = LOG_STEPS * 3 // 4
TURN_WORDS = 38


def arctangent(x: Decimal) -> Decimal:
    if x > Decimal("0.1"):
        return 2 * arctangent(x / (1 + (1 + x * x).sqrt()))
    total, power, degree = Decimal(0), x, 1
    while abs(power) > NEGLIGIBLE:
        total += power / degree
        power *= -x * x
        degree += 2
    return total


def sine(x: Decimal) -> Decimal:
    total, term, degree = Decimal(0), x, 1
    while abs(term) > NEGLIGIBLE:
        total += term
        term *= -x * x / ((degree + 1) * (degree + 2))
        degree += 2
    return total


PI = 4 * arctangent(Decimal(1))
LN2 = Decimal(2).ln()


def rounded(x: Decimal, bits: int) -> float:
    """The nearest number that has only `bits` significant bits."""
    mantissa, exponent = math.frexp(float(x))
    return math.ldexp(round(math.ldexp(mantissa, bits)), exponent - bits)


def pieces(x: Decimal, *widths: int) -> str:
    """An initialiser: numbers with so many significant bits each, whose sum is nearest to x."""
    found = []
    for bits in widths:
        found.append(rounded(x, bits))
        x -= Decimal(found[-1])
    return "{" + ", ".join(piece.hex() for piece in found) + "}"


def wide(x: Decimal) -> str:
    # Rounding first turns what is left of sin(pi) into the zero that it should be.
    return pieces(round(x, 60) + 0, 53, 53)


def log_entry(step: int) -> str:
    inverse = rounded(Decimal(LOG_STEPS) / step, 24)
    return f"{{{inverse.hex()}, {wide(-Decimal(inverse).ln())}}}"


def turn_words() -> Iterable[str]:
    bits = int(2 ** (32 * (TURN_WORDS - 1)) / (2 * PI))
    words = [f"{bits >> 32 * i & 0xFFFFFFFF:#010x}" for i in reversed(range(TURN_WORDS))]
    return (", ".join(words[i : i + 7]) for i in range(0, TURN_WORDS, 7))


def table(declaration: str, rows: Iterable[str]) -> str:
    return f"const {declaration} = {{\n" + "".join(f"    {row},\n" for row in rows) + "};\n"


def header() -> str:
    return f"""// Constants and tables for the elementary functions.
{NOTICE}
#pragma once

#include "base/math/wide.h"

enum {{
    CIRCLE_STEPS = {CIRCLE_STEPS},
    ARCTANGENT_STEPS = {ARCTANGENT_STEPS},
    EXP_STEPS = {EXP_STEPS},
    LOG_STEPS = {LOG_STEPS},
    LOG_FIRST = {LOG_FIRST},
    TURN_WORDS = {TURN_WORDS},
}};

static const wide half_pi = {wide(PI / 2)};
static const wide ln2 = {wide(LN2)};
static const wide inverse_ln2 = {wide(1 / LN2)};
static const wide inverse_ln10 = {wide(1 / Decimal(10).ln())};

// Constants as sums. All pieces but the last are short: their product with a count is exact.
static const double circle_step_pieces[] =
    {pieces(2 * PI / CIRCLE_STEPS, 29, 29, 29, 53)};
static const double ln2_pieces[] = {pieces(LN2, 35, 53)};

/// sin(2 pi i / CIRCLE_STEPS)
extern const wide rp_sine_table[CIRCLE_STEPS];

/// The bits of 1 / (2 pi), highest first. The first word is its whole part.
extern const uint32_t rp_turn_table[TURN_WORDS];

/// atan(i / ARCTANGENT_STEPS)
extern const wide rp_arctangent_table[ARCTANGENT_STEPS + 1];

/// 2 to the power of i / EXP_STEPS
extern const wide rp_exp_table[EXP_STEPS];

typedef struct log_entry {{
    double inverse; ///< LOG_STEPS / (LOG_FIRST + i), rounded to 24 bits.
    wide log;       ///< -log(inverse)
}} log_entry;

extern const log_entry rp_log_table[LOG_FIRST + 1];
"""


def source() -> str:
    tables = [
        table(
            "wide rp_sine_table[CIRCLE_STEPS]",
            (wide(sine(2 * PI * i / CIRCLE_STEPS)) for i in range(CIRCLE_STEPS)),
        ),
        table("uint32_t rp_turn_table[TURN_WORDS]", turn_words()),
        table(
            "wide rp_arctangent_table[ARCTANGENT_STEPS + 1]",
            (wide(arctangent(Decimal(i) / ARCTANGENT_STEPS)) for i in range(ARCTANGENT_STEPS + 1)),
        ),
        table(
            "wide rp_exp_table[EXP_STEPS]",
            (wide((LN2 * i / EXP_STEPS).exp()) for i in range(EXP_STEPS)),
        ),
        table(
            "log_entry rp_log_table[LOG_FIRST + 1]",
            (log_entry(step) for step in range(LOG_FIRST, 2 * LOG_FIRST + 1)),
        ),
    ]
    top = f'// The tables that tables.h describes.\n{NOTICE}\n#include "base/math/tables.h"\n'
    return "\n".join([top, *tables])


def main() -> int:
    for path, text in {FOLDER / "tables.h": header(), FOLDER / "tables.c": source()}.items():
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            print(f"{path} is out of date: run {sys.argv[0]}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
