// Between variants and the items of fields, and how paths fail.
#pragma once

#include "reprise/path.h"

/// Puts a problem in `problem`, or reports it if that is null. `path`, unless null, is spelt in
/// front of the message.
void rp_path_complain(const rp_world *world, const rp_path *path, rp_path_problem *problem,
                      rp_code code, const char *format, ...) RP_PRINTF(5, 6);

/// Whether the path is actor.name or actor.active, which can be set though the engine manages them.
bool rp_path_is_actor_setting(const rp_world *world, const rp_path *path);

/// `item` is one item of the path's field. The path may name only a part of it.
rp_variant rp_variant_of_item(const rp_world *world, const rp_path *path, const void *item);

/// On failure `item` is as it was.
rp_status rp_variant_to_item(rp_world *world, const rp_path *path, rp_variant value, void *item,
                             rp_path_problem *problem);

/// Complains that the path takes `wanted`, and not this value. Returns RP_BAD_INPUT.
rp_status rp_variant_refuse(const rp_world *world, const rp_path *path, rp_variant value,
                            rp_path_problem *problem, rp_code code, const char *wanted);

/// Whether the value is a whole number of at most 64 bits and a sign. Zero is never negative.
bool rp_variant_is_whole(rp_variant value, bool *negative, uint64_t *magnitude);
