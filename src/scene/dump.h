// The world as JSON, for people and tools to read. docs/scenes.md describes the result.
#pragma once

#include "base/array.h"
#include "base/buffer.h"

/// Appends the dump. It brings world transforms up to date first, so call it between ticks.
rp_status rp_scene_dump(rp_world *world, uint64_t tick, rp_buffer *json);

/// Its parts. World transforms must be up to date.
void rp_scene_dump_resources(rp_buffer *json, const rp_world *world);
void rp_scene_dump_actor(rp_buffer *json, const rp_world *world, rp_entity entity);

typedef RP_ARRAY(rp_entity) rp_entities;

/// Appends the actors by handle, which unlike row order stays put as components come and go.
rp_status rp_world_list_actors(rp_world *world, rp_entities *actors);
