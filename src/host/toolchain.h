// The compiler, its flags and the engine's headers, as game code needs them.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/process.h"

typedef struct rp_toolchain {
    const rp_services *services;
    rp_arena *arena;
    const char **words; ///< The compiler and the flags that every command starts with.
    size_t word_count;
    rp_buffer *messages; ///< Unless null, gets a copy of what the compiler prints.
    uint64_t key;        ///< Differs between toolchains whose output must not be mixed.
} rp_toolchain;

/// The compiler is $CC if that is set, and otherwise the one that built the engine.
rp_status rp_toolchain_find(const rp_services *services, rp_arena *arena, rp_toolchain *toolchain);

/// $EMCC, or emcc.
rp_status rp_toolchain_find_for_web(const rp_services *services, rp_arena *arena,
                                    rp_toolchain *toolchain);

/// Starts the compiler with `count` more arguments.
rp_status rp_toolchain_start(const rp_toolchain *toolchain, const char *const *arguments,
                             size_t count, rp_process *process);

/// Waits for it, and returns whether it succeeded.
bool rp_toolchain_wait(const rp_toolchain *toolchain, rp_process process);

/// The absolute path of the running program, or null.
const char *rp_program_path(rp_arena *arena);
