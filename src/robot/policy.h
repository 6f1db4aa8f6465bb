// A policy: a small neural network from fields of the world to a robot's controls. It uses the
// engine's own math, so it gives the same bits everywhere. docs/robots.md has the file's format.
#pragma once

#include "reprise/services.h"

typedef struct rp_policy rp_policy;

/// It is good for as long as the world. Null on failure.
rp_policy *rp_policy_load(const rp_services *services, const rp_world *world, const char *path);

/// Null is ignored.
void rp_policy_destroy(rp_policy *policy);

size_t rp_policy_output_count(const rp_policy *policy);

/// Adds its outputs to `controls`. False, with nothing added, if the inputs or the outputs are not
/// as many as it has weights for.
bool rp_policy_add(rp_policy *policy, const rp_world *world, rp_entity robot, double *controls,
                   size_t count);
