// The files under a project's src/ as they were at one moment. Code keeps those that it was built
// from, since the folder may have moved on by the time that the code is hashed or kept.
#pragma once

#include "base/buffer.h"

enum {
    RP_MOST_PACKED_BYTES = 32 << 20
};

typedef struct rp_sources {
    uint64_t hash;                   ///< Of the C sources. 0 if there are none.
    rp_buffer packed;                ///< All the files, since a C file may include anything.
    bool is_whole;                   ///< Whether `packed` has them all.
    const struct rp_catalog *assets; ///< Those of the project that runs the code, which owns them.
} rp_sources;

/// Whether a file of this name under src/ reloads when it is saved, and counts towards the hash.
bool rp_is_source_name(const char *name);

/// `folder` is the project's. `services` must outlive the result. Free it also after a failure.
rp_status rp_sources_read(const rp_services *services, const char *folder, rp_sources *sources);

/// Only the hash that rp_sources_read would give.
rp_status rp_sources_hash(const rp_services *services, const char *folder, uint64_t *hash);

/// If memory runs out, the copy has only the hash.
rp_sources rp_sources_copy(const rp_services *services, const rp_sources *from);

void rp_sources_free(rp_sources *sources);

/// Mixes a text file's contents into `hash`.
rp_status rp_hash_text_file(const rp_services *services, const char *path, uint64_t *hash);

/// Appends a file under `name`, as a kept version of the rules stores it.
rp_status rp_pack_file(const rp_services *services, const char *path, const char *name,
                       rp_buffer *packed);
