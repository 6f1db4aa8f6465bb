// A report on a partitioned scene: how full its cells are, and which actors reach out of theirs.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "scene/partition.h"

typedef struct rp_surveyed_cell {
    rp_home home;
    uint32_t actors; ///< Those inside instances too.
} rp_surveyed_cell;

typedef struct rp_spanning_actor {
    const char *id; ///< In the world that was surveyed.
    uint64_t uid;
    rp_home home;
    int32_t rings;   ///< That its shape or its collider reaches beyond its home.
    bool may_pop_in; ///< A focus can be in it before its cell has loaded.
} rp_spanning_actor;

typedef struct rp_survey {
    rp_partition partition; ///< If this is not enabled, all else is empty.
    uint32_t pinned;
    RP_ARRAY(rp_surveyed_cell) cells;     ///< The fullest first.
    RP_ARRAY(rp_spanning_actor) spanning; ///< The farthest reaching first.
    rp_map cell_numbers; ///< While it is being made: 1 more than each cell's index, by its hash.
} rp_survey;

/// `world` has all of the scene at `path`. With `warns`, each actor that may pop in gets a warning.
/// The survey needs freeing, also after a failure.
rp_status rp_survey_scene(const rp_world *world, const char *path, bool warns, rp_survey *survey);

/// For one item of a scene: how far it reaches, which may be 0 rings, and how many actors it is.
rp_spanning_actor rp_survey_measure(const rp_partition *partition, const rp_world *world,
                                    rp_entity actor, rp_home home, uint32_t *actors);
void rp_survey_sort(rp_survey *survey);

void rp_survey_free(const rp_allocator *allocator, rp_survey *survey);
