// Files that are not on the disk yet, laid over those that are. With these a project can be opened,
// cooked and played as it would be after a save.
#pragma once

#include "base/arena.h"
#include "base/array.h"

typedef struct rp_shadowed_file {
    const char *path;
    const char *bytes; ///< Null for one that counts as missing.
    size_t size;
} rp_shadowed_file;

typedef struct rp_shadow {
    rp_services base;
    rp_services services; ///< The same, with the files laid over.
    RP_ARRAY(rp_shadowed_file) files;
    rp_arena arena;
} rp_shadow;

/// It must not move afterwards.
void rp_shadow_init(rp_shadow *shadow, const rp_services *base);

/// Everything is copied. `path` must be spelt as readers will spell it. Only while no thread reads.
rp_status rp_shadow_add(rp_shadow *shadow, rp_shadowed_file file);

/// Lets the disk show again, and frees the copies. No shadowed file may be open.
void rp_shadow_clear(rp_shadow *shadow);
