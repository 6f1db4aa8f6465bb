// Printing where two worlds differ.
#pragma once

#include "cli/cli.h"

#include <stdio.h>

/// Prints the first few differences, each with both values under the names in `sides`, and sets
/// how many there are in all.
rp_status cli_print_differences(FILE *stream, const rp_world *a, const rp_world *b,
                                const char *const sides[2], size_t *count);

/// The same for two versions of a game, with only the fields that both have.
rp_status cli_print_shared_differences(FILE *stream, const rp_world *a, const rp_world *b,
                                       const char *const sides[2]);

/// A copy of a world that needs none of the game's code. Null on failure.
rp_world *cli_copy_world(rp_world *world);

/// The same for a save.
rp_world *cli_world_of_save(const rp_services *services, const char *path);

/// The tick of such a world.
uint64_t cli_tick_of(const rp_world *world);
