// Observers: a table of chosen fields, with a row for each tick. See docs/observing.md.
#pragma once

#include "reprise/services.h"

typedef struct rp_observer rp_observer;

/// `fields` is separated by commas, such as "cart:transform.position, result.score". With an
/// `every` above 1, only ticks that are multiples of it get a row. Null on failure.
RP_API rp_observer *rp_observer_create(const rp_services *services, const char *fields,
                                       uint32_t every);

/// Null is ignored.
RP_API void rp_observer_destroy(rp_observer *observer);

/// Call after each tick. It changes nothing in the world. Rows of this tick and later ones, which a
/// restore has taken back, are dropped. The first call settles the columns, and fails for a field
/// that does not exist. What cannot be read at some tick, such as a despawned actor's, is NaN.
RP_API rp_status rp_observer_sample(rp_observer *observer, const rp_world *world);

/// Replaces the file in one step: with a NumPy array that has named columns if `path` ends in .npy,
/// and otherwise with CSV.
RP_API rp_status rp_observer_write(const rp_observer *observer, const char *path);
