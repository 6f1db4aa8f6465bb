// Commands: changes that are recorded now and made later, in the order recorded. Systems make
// their structural changes this way. A command for an entity that has died by then does nothing.
#pragma once

#include "reprise/actor.h"

typedef struct rp_commands rp_commands;

/// An empty list of commands, for one thread at a time. Destroy it before its world.
RP_API rp_commands *rp_commands_create(rp_world *world);
RP_API void rp_commands_destroy(rp_commands *commands);

/// Both return a provisional handle. Until the list is applied, later commands may use it as their
/// entity, as a parent or in the entity fields of a value; in a system, those of the same call may.
/// Anywhere else it is a dead handle, so store it in a component only through rp_commands_add.
RP_API rp_entity rp_commands_spawn(rp_commands *commands, const rp_component_value *components,
                                   size_t count);
RP_API rp_entity rp_commands_spawn_actor(rp_commands *commands, const rp_actor_desc *desc);

RP_API void rp_commands_despawn(rp_commands *commands, rp_entity entity);

/// As rp_component_add. The value is copied.
RP_API void rp_commands_add(rp_commands *commands, rp_entity entity, const rp_type *type,
                            const void *value);
RP_API void rp_commands_remove(rp_commands *commands, rp_entity entity, const rp_type *type);
RP_API void rp_commands_set_parent(rp_commands *commands, rp_entity actor, rp_entity parent,
                                   rp_keep keep);
RP_API void rp_commands_set_active(rp_commands *commands, rp_entity actor, bool active);

/// Makes the changes and empties the list. If memory ran out while recording, none is made.
RP_API rp_status rp_commands_apply(rp_commands *commands);
