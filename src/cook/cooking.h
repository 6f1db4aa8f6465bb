// One cook of a project, into its cache.
#pragma once

#include "cook/cook.h"

typedef struct rp_cook_outcome {
    rp_cook_summary summary;
    /// RP_BAD_INPUT if a scene is broken, and RP_IO_FAILED if one or a plain file was not read.
    rp_status content;
} rp_cook_outcome;

/// As the cooker does. With `is_whole`, the catalog also has the scenes and the plain files.
rp_catalog *rp_cook_project(const rp_services *services, const rp_cook_request *request,
                            bool is_whole, rp_cook_outcome *outcome);
