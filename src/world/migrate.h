// Converting values from one layout of a type to another, field by field.
#pragma once

#include "world/state.h"

typedef struct rp_migration {
    const rp_type *from;
    const rp_type *to; ///< The world's description.
    bool is_identity;
    const rp_field **sources; ///< For each field of `to`. Null where it gets its default.
} rp_migration;

/// Matches fields by name or former name. Warns, naming `path`, of each that is left behind.
rp_status rp_migration_plan(rp_world *world, rp_arena *arena, const char *path, const rp_type *from,
                            const rp_type *to, rp_migration *migration);

/// Converts `count` values, which need not be aligned. Their strings and lists must be in the
/// world. Running out of memory sets the world's failure.
void rp_migration_apply(rp_world *world, const rp_migration *migration, void *to, const void *from,
                        size_t count);

/// Once all values are converted and all actors can be found: turns the handles in what is now a
/// reference into uids, and the other way round.
rp_status rp_migration_finish(rp_world *world, const rp_migration *migration);

/// An item of a kind that is one number, as a conversion to f64 reads it.
double rp_migration_read_real(rp_kind kind, const void *item);
