// The world: its entities, their components, and resources.
//
// A pointer to a component is for immediate use. Inside a hook it lasts until the hook returns,
// whatever the hook spawns, adds or removes. Elsewhere it lasts until the next such change, tick,
// checkpoint, hash or restore.
#pragma once

#include "reprise/component.h"
#include "reprise/detail/accessor.h"
#include "reprise/services.h"

/// An empty world. Null `services` means the defaults. Null on failure.
RP_API rp_world *rp_world_create(const rp_services *services);

/// Frees the world and those of its checkpoints that are left. Null is ignored.
RP_API void rp_world_destroy(rp_world *world);

/// Makes a type known, so that scenes and saves can name it. Adding a component or querying for
/// it does this too. Registering it again does nothing; another type of the same name is an error.
RP_API rp_status rp_world_register(rp_world *world, const rp_type *type);

/// The world's description of a type, with its name, offsets and defaults filled in. A former
/// name finds it too. Null if there is none.
RP_API const rp_type *rp_world_find_type(const rp_world *world, const char *name);

/// The registered types, in order of name. Null past the last.
RP_API const rp_type *rp_world_type_at(const rp_world *world, size_t index);

/// How many entities are alive, actors included.
RP_API size_t rp_world_entity_count(const rp_world *world);

/// A component and its value. A null value means the defaults.
typedef struct rp_component_value {
    const rp_type *type;
    const void *value;
} rp_component_value;

/// `RP_VALUE(Health, .hp = 5)`. As in any C initialiser, fields left out are zero. To keep the
/// archetype's other fields when spawning an actor, use RP_OVERRIDES.
#define RP_VALUE(T, ...) ((rp_component_value){&T##_type, &(T){__VA_ARGS__}})
#define RP_DEFAULT(T) ((rp_component_value){&T##_type, NULL})

/// Makes an entity with these components. Null on failure. For something with a place in the
/// scene, see rp_actor_spawn.
RP_API rp_entity rp_entity_spawn(rp_world *world, const rp_component_value *components,
                                 size_t count);

/// `RP_SPAWN(world, RP_VALUE(Health, .hp = 5), RP_DEFAULT(Poison))`
#define RP_SPAWN(world, ...) \
    rp_entity_spawn(world, (const rp_component_value[]){__VA_ARGS__}, \
                    RP_COUNT(((const rp_component_value[]){__VA_ARGS__})))

/// One component of many new entities.
typedef struct rp_component_array {
    const rp_type *type;
    const void *values; ///< One for each entity. Null means the defaults.
    bool shared;        ///< `values` is one value, which every entity gets.
} rp_component_array;

/// Makes `count` entities at once, with the result of making them one by one. Their handles go
/// to `entities` unless it is null.
RP_API rp_status rp_entity_spawn_many(rp_world *world, size_t count,
                                      const rp_component_array *components, size_t component_count,
                                      rp_entity *entities);

/// Ends an entity, and an actor's descendants with it. Their handles die and their ids are free
/// at once. Their behaviours get on_destroy at the end of the tick.
RP_API rp_status rp_entity_despawn(rp_world *world, rp_entity entity);

RP_API bool rp_entity_is_alive(const rp_world *world, rp_entity entity);

/// A component to read. Null if the entity is dead or lacks it.
RP_API const void *rp_component_get(const rp_world *world, rp_entity entity, const rp_type *type);

/// A component to change. This is how the world learns of the change, so never cast the const
/// off another pointer instead. Null if the entity is dead or lacks it.
RP_API void *rp_component_edit(rp_world *world, rp_entity entity, const rp_type *type);

/// Gives the entity a component and returns it, to change. With a null `value`, a new component
/// has its defaults and one that was already there is kept. Null on failure.
RP_API void *rp_component_add(rp_world *world, rp_entity entity, const rp_type *type,
                              const void *value);

/// Takes a component away. It is no failure if the entity lacks it.
RP_API rp_status rp_component_remove(rp_world *world, rp_entity entity, const rp_type *type);

#define RP_GET(world, entity, T) ((const T *)rp_component_get(world, entity, &T##_type))
#define RP_HAS(world, entity, T) (rp_component_get(world, entity, &T##_type) != NULL)
#define RP_EDIT(world, entity, T) ((T *)rp_component_edit(world, entity, &T##_type))
#define RP_ADD(world, entity, T) ((T *)rp_component_add(world, entity, &T##_type, NULL))
#define RP_REMOVE(world, entity, T) rp_component_remove(world, entity, &T##_type)

/// For reading one component of many entities by handle, which it does faster than RP_GET. It lasts
/// as long as its world, whatever changes there.
typedef struct rp_accessor {
    const rp_world *world;
    const rp_type *type;
    rp_accessor_parts_ private_;
} rp_accessor;

RP_API rp_accessor rp_accessor_make(const rp_world *world, const rp_type *type);

/// As rp_component_get.
static inline const void *rp_accessor_get(const rp_accessor *accessor, rp_entity entity) {
    return rp_accessor_find_(accessor->private_, accessor->world, entity, accessor->type);
}

#define RP_ACCESSOR(world, T) rp_accessor_make(world, &T##_type)

/// A resource exists, with its defaults, from when its type is registered. Null if it is not.
RP_API const void *rp_resource_get(const rp_world *world, const rp_type *type);
RP_API void *rp_resource_edit(rp_world *world, const rp_type *type);

#define RP_GET_RESOURCE(world, T) ((const T *)rp_resource_get(world, &T##_type))
#define RP_EDIT_RESOURCE(world, T) ((T *)rp_resource_edit(world, &T##_type))
