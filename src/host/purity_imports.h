// Which functions and variables from outside a game its simulation code may use.
#pragma once

#include "reprise/base.h"

typedef struct rp_objection {
    char name[96];    ///< As the source would spell it.
    char reason[320]; ///< What is wrong with it, and what to use instead.
} rp_objection;

/// True if simulation code may use this symbol. If not, says why in `objection`.
bool rp_import_is_pure(const char *symbol, rp_objection *objection);

/// If a processor instruction whose result varies starts at `code`, returns true and says why.
bool rp_instruction_varies(const uint8_t *code, size_t size, rp_objection *objection);

/// The length of the instruction that ends at `end`, if it could be one that loads an operand of
/// such an instruction. Otherwise 0. There are `size` bytes before `end`.
size_t rp_instruction_setup_before(const uint8_t *end, size_t size);
