// Constants and tables for the elementary functions.
// Written by tools/math_tables.py: change that file, not this one.
// clang-format off
#pragma once

#include "base/math/wide.h"

enum {
    CIRCLE_STEPS = 64,
    ARCTANGENT_STEPS = 32,
    EXP_STEPS = 64,
    LOG_STEPS = 128,
    LOG_FIRST = 96,
    TURN_WORDS = 38,
};

static const wide half_pi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const wide ln2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const wide inverse_ln2 = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
static const wide inverse_ln10 = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};

// Constants as sums. All pieces but the last are short: their product with a count is exact.
static const double circle_step_pieces[] =
    {0x1.921fb54000000p-4, 0x1.10b4612000000p-34, -0x1.676733b000000p-64, 0x1.701b839a25205p-96};
static const double ln2_pieces[] = {0x1.62e42fefc0000p-1, -0x1.c610ca86c3899p-37};

/// sin(2 pi i / CIRCLE_STEPS)
extern const wide rp_sine_table[CIRCLE_STEPS];

/// The bits of 1 / (2 pi), highest first. The first word is its whole part.
extern const uint32_t rp_turn_table[TURN_WORDS];

/// atan(i / ARCTANGENT_STEPS)
extern const wide rp_arctangent_table[ARCTANGENT_STEPS + 1];

/// 2 to the power of i / EXP_STEPS
extern const wide rp_exp_table[EXP_STEPS];

typedef struct log_entry {
    double inverse; ///< LOG_STEPS / (LOG_FIRST + i), rounded to 24 bits.
    wide log;       ///< -log(inverse)
} log_entry;

extern const log_entry rp_log_table[LOG_FIRST + 1];
