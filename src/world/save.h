// A world's state as self-describing bytes: the contents of a save, and of a recording's keyframe.
// docs/formats.md gives the layout.
#pragma once

#include "base/blocks.h"

extern const rp_format rp_save_format;

/// Appends the state to `state`. Worlds that are equal, presentation state too, give equal bytes.
rp_status rp_state_write(rp_world *world, rp_buffer *state);

/// What to do with a stored type that the world lacks.
typedef enum rp_unknown_types {
    RP_UNKNOWN_TYPES_DROP,  ///< With a warning.
    RP_UNKNOWN_TYPES_ADOPT, ///< Register it, so that a tool can read a state without the game.
} rp_unknown_types;

/// Replaces the world's state. On failure it is as it was. `path` is for messages.
rp_status rp_state_read(rp_world *world, const char *path, const void *bytes, size_t size,
                        rp_unknown_types unknown);

/// Reads a save file, and replaces `state` with what it holds.
rp_status rp_save_read_file(const rp_services *services, const char *path, rp_buffer *state);
