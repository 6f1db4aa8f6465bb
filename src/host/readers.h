// The threads that read layers and their assets, and that free them. Call everything here on the
// simulation's thread.
#pragma once

#include "assets/holds.h"
#include "base/errands.h"
#include "scene/image.h"
#include "scene/source.h"

#include <stdatomic.h>

/// One read of one layer. A reader has it until it is done.
typedef struct rp_reading {
    rp_errand errand;
    rp_image *image;    ///< Null if it failed.
    rp_hold *hold;      ///< Of the assets that the image names.
    rp_buffer messages; ///< What was reported meanwhile, for rp_reading_report.

    rp_services services;   ///< The image's, which report to `messages`.
    rp_scene_source source; ///< With a reference to its catalog.
    uint32_t delay;
    atomic_bool is_dropped;
    struct rp_reading *next; ///< Of those that were dropped while a reader had them.
    char key[];
} rp_reading;

typedef struct rp_readers rp_readers;

/// Threads start as there is work for them. With none, a layer is read when it is asked after. Null
/// on failure.
rp_readers *rp_readers_create(const rp_services *services, bool has_threads);

/// Drop every reading first. Null is ignored.
void rp_readers_destroy(rp_readers *readers);

/// Queues a read that takes `delay` milliseconds longer than it needs to. Null if memory ran out.
rp_reading *rp_readers_start(rp_readers *readers, const rp_world *world, rp_scene_source source,
                             const char *key, size_t rank, uint32_t delay);

/// Of those that wait, the lowest is read first.
void rp_readers_rank(rp_readers *readers, rp_reading *reading, size_t rank);
bool rp_readers_is_done(rp_readers *readers, rp_reading *reading);

/// Returns once it is done.
void rp_readers_wait(rp_readers *readers, rp_reading *reading);

/// Cancels it if it is not done, and has it freed. It never waits.
void rp_readers_drop(rp_readers *readers, rp_reading *reading);

/// Finishes with those that were dropped while they were being read.
void rp_readers_tidy(rp_readers *readers);

/// Passes on, once, what was reported of one that is done.
void rp_reading_report(rp_reading *reading, rp_reporter reporter);
