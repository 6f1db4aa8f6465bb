// The world as JSON, for people and tools to read. docs/scenes.md describes the result.
#pragma once

#include "base/buffer.h"

/// Appends the dump. It brings world transforms up to date first, so call it between ticks.
rp_status rp_scene_dump(rp_world *world, uint64_t tick, rp_buffer *json);
