// The game that the reload benchmarks edit: one component, whose code holds a number.
#pragma once

#include "base/arena.h"

typedef struct bench_probe {
    rp_services services;
    rp_arena arena;
    const char *folder, *source;
    bool is_lua;
    uint64_t number; ///< The one in the source.
} bench_probe;

/// Writes the project into a temporary folder.
void bench_probe_create(bench_probe *probe, bool is_lua);

/// Saves the source with the next number, so that no cache has seen it.
void bench_probe_edit(bench_probe *probe);

/// Removes the folder.
void bench_probe_destroy(bench_probe *probe);

/// Removes any folder, with all that is in it.
void bench_remove_folder(const char *folder);
