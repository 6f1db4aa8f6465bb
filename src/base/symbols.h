// From addresses of code to places in its source.
#pragma once

#include "reprise/base.h"

/// A program or a library in memory.
typedef struct rp_loaded_code {
    const char *path;     ///< Valid while it stays loaded.
    uintptr_t base;       ///< What was added to the addresses in its file.
    uintptr_t begin, end; ///< Of its instructions.
} rp_loaded_code;

/// The one that holds `address`, of code or of data. Zeroed if there is none.
rp_loaded_code rp_loaded_code_at(uintptr_t address);

/// Finds the first of `frames` that is in `code`, and not in a header of the engine or the system.
/// It takes addr2line and debug information: without them, it returns false.
bool rp_find_source_line(const rp_loaded_code *code, const uintptr_t *frames, size_t count,
                         char *file, size_t file_size, uint32_t *line);
