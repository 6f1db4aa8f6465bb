// Finding a project's source files.
#pragma once

#include "cook/task.h"

typedef struct rp_cook_plan {
    const rp_services *services;
    const char *project; ///< As it was given, for messages.
    rp_arena arena;
    RP_ARRAY(rp_cook_task) tasks;
    uint32_t left_out; ///< Sources that have another's address, and folders that cannot be read.
} rp_cook_plan;

/// Adds a task for each source under assets/. It warns of what it leaves out.
rp_status rp_cook_plan_assets(rp_cook_plan *plan);

/// Adds the scenes, configs, scripts and prefabs.
rp_status rp_cook_plan_content(rp_cook_plan *plan);

/// Adds only the scenes that may be partitioned.
rp_status rp_cook_plan_partitions(rp_cook_plan *plan);

void rp_cook_plan_free(rp_cook_plan *plan);
