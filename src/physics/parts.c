// Gathers the parts of a body: its mesh or hull, and the colliders of its descendants.
#include "assets/built.h"
#include "assets/store.h"
#include "physics/model_geometry.h"
#include "physics/module.h"
#include "physics/search.h"
#include "world/sockets.h"

_Static_assert(sizeof(rp_part) == 80, "Its bytes are hashed, so it must have no padding");

rp_entity rp_body_actor_at(const rp_search *search, uint32_t slot, uint32_t sub_shape) {
    const rp_body_config *config = &search->configs[slot];
    size_t count, index = rp_jolt_part_at(search->jolt, slot, sub_shape);
    const rp_part *parts = RP_LIST_ITEMS(search->world, config->parts, rp_part, &count);
    return index < count && !rp_entity_is_null(parts[index].actor) ? parts[index].actor
                                                                   : config->entity;
}

rp_entity rp_body_owner(const rp_world *world, rp_entity actor) {
    while (!rp_entity_is_null(actor) && !RP_HAS(world, actor, rp_physics)) {
        actor = rp_actor_parent(world, actor);
    }
    return actor;
}

void rp_body_look_again(rp_physics_module *physics, rp_entity actor) {
    rp_managed_edit(physics->world, rp_body_owner(physics->world, actor), &rp_physics_type);
}

// Rows of actors that have `term`, in chunks where it, the transform or the geometry changed.
static rp_query *query_with_geometry(rp_physics_module *physics, rp_term term) {
    const rp_type *render = rp_geometry_render_type(&physics->geometry, physics->world);
    rp_term terms[] = {term,
                       RP_READ(rp_world_transform),
                       RP_OPTIONAL_READ(rp_collision_mesh),
                       RP_OPTIONAL_READ(rp_built),
                       {render, RP_ACCESS_OPTIONAL_READ}};
    return rp_query_get(physics->world, terms, RP_COUNT(terms) - (render ? 0 : 1));
}

static bool forget_old_models(rp_physics_module *physics) {
    uint64_t revision = rp_assets_revision(physics->world);
    if (revision == physics->geometry.asset_revision) {
        return false;
    }
    physics->geometry.asset_revision = revision;
    rp_model_geometries_free(physics->allocator, &physics->geometry.models);
    return true;
}

rp_status rp_parts_find_changes(rp_physics_module *physics) {
    bool any_with_parts = rp_slot_set_find(&physics->with_parts, 0, true) != RP_NO_SLOT;
    if (!any_with_parts && !physics->has_colliders) {
        return RP_OK;
    }
    rp_query *bodies = query_with_geometry(physics, RP_READ(rp_physics));
    rp_query *colliders = query_with_geometry(physics, RP_READ(rp_collider));
    if (!bodies || !colliders) {
        return RP_OUT_OF_MEMORY;
    }
    for (rp_iterator it = rp_query_iterate(bodies);
         rp_iterator_next_changed(&it, physics->synced);) {
        for (uint32_t i = 0; i < it.count; i++) {
            const rp_physics *component = (const rp_physics *)it.columns[0] + i;
            if (component->collider_shape >= RP_COLLIDER_MESH) {
                rp_body_look_again(physics, it.entities[i]);
            }
        }
    }
    rp_iterator it = rp_query_iterate(colliders);
    while (rp_iterator_next_changed(&it, physics->synced)) {
        for (uint32_t i = 0; i < it.count; i++) {
            rp_body_look_again(physics, it.entities[i]);
            if (it.entities[i].index < physics->owner_of_part.count) {
                rp_body_look_again(physics, physics->owner_of_part.items[it.entities[i].index]);
            }
        }
    }
    // Nothing tells which colliders have gone, or which models were loaded again.
    if (forget_old_models(physics) ||
        rp_type_changed(physics->world, &rp_collider_type, physics->synced)) {
        RP_EACH_SLOT(slot, &physics->with_parts) {
            rp_body_look_again(physics, rp_configs(physics)[slot].entity);
        }
    }
    return RP_OK;
}

rp_status rp_parts_index(rp_physics_module *physics, rp_entity body) {
    for (size_t i = 0; i < physics->part_actors.count; i++) {
        uint32_t index = physics->part_actors.items[i].index;
        while (physics->owner_of_part.count <= index) {
            if (!RP_ARRAY_PUSH(physics->allocator, &physics->owner_of_part, (rp_entity){0})) {
                return rp_world_fail(physics->world);
            }
        }
        physics->owner_of_part.items[index] = body;
    }
    return RP_OK;
}

// A built-in mesh becomes the exact shape where its scale allows, and otherwise a hull.
static void give_geometry(rp_body_config *body, rp_geometry *geometry, rp_vec3 scale,
                          rp_part *part) {
    if (!geometry->key) {
        rp_body_note(body, RP_PROBLEM_MESH);
        part->shape = RP_COLLIDER_BOX;
        return;
    }
    bool is_even =
        rp_abs(scale.x) == rp_abs(scale.y) && (body->is_2d || rp_abs(scale.x) == rp_abs(scale.z));
    rp_collider exact = {(int32_t)geometry->shape, {1, 1, 1}, 0.5f, 2};
    if (geometry->shape == RP_COLLIDER_BOX || (geometry->shape != RP_COLLIDER_MESH && is_even)) {
        rp_collider_resolve(body, &exact, scale, part);
        *geometry = (rp_geometry){0};
        return;
    }
    // Triangles enclose nothing, and Jolt has no collisions between two sets of them.
    if (geometry->shape != RP_COLLIDER_MESH || body->body_type == RP_BODY_DYNAMIC ||
        body->is_trigger) {
        part->shape = RP_COLLIDER_CONVEX;
    }
    geometry->index_count = part->shape == RP_COLLIDER_MESH ? geometry->index_count : 0;
    part->geometry = geometry->key;
    part->point_count = (uint32_t)geometry->point_count;
    part->index_count = (uint32_t)geometry->index_count;
    part->scale = scale;
}

// `place` is on the body's axes, with the scale that the actor has in the world.
static rp_status add_part(rp_physics_module *physics, rp_body_config *body, rp_entity actor,
                          rp_transform place, rp_part part) {
    if (part.shape == RP_COLLIDER_NONE) {
        return RP_OK;
    }
    rp_geometry geometry = {0};
    if (part.shape >= RP_COLLIDER_MESH) {
        geometry = rp_geometry_of(&physics->geometry, physics->world, actor);
        physics->has_void_part |= geometry.is_void;
        if (geometry.is_void) {
            return RP_OK;
        }
        give_geometry(body, &geometry, place.scale, &part);
    }
    part.position = place.position;
    part.position.z = body->is_2d ? 0 : part.position.z;
    part.rotation = rp_quat_normalize(place.rotation);
    bool added = RP_ARRAY_PUSH(physics->allocator, &physics->parts, part) &&
                 RP_ARRAY_PUSH(physics->allocator, &physics->part_geometry, geometry);
    return added ? RP_OK : rp_world_fail(physics->world);
}

static rp_status add_collider(rp_physics_module *physics, rp_body_config *body,
                              rp_placed_actor actor) {
    const rp_collider *collider = RP_GET(physics->world, actor.entity, rp_collider);
    if (!collider) {
        return RP_OK;
    }
    if (!RP_ARRAY_PUSH(physics->allocator, &physics->part_actors, actor.entity)) {
        return rp_world_fail(physics->world);
    }
    rp_part part = {.actor = actor.entity};
    if ((uint32_t)collider->shape > RP_COLLIDER_NONE ||
        !rp_vec3_is_within(actor.transform.position, -RP_MAX_HALF_SIZE, RP_MAX_HALF_SIZE) ||
        !rp_is_finite(rp_quat_square(actor.transform.rotation)) ||
        !rp_collider_resolve(body, collider, actor.transform.scale, &part)) {
        rp_body_note(body, RP_PROBLEM_PART);
        return RP_OK;
    }
    return add_part(physics, body, actor.entity, actor.transform, part);
}

// Places come from local transforms alone, so they keep their bits as the body moves.
static rp_status add_colliders(rp_physics_module *physics, rp_body_config *body,
                               rp_placed_actor actor) {
    const rp_world *world = physics->world;
    for (physics->placed.count = 0;; actor = physics->placed.items[--physics->placed.count]) {
        RP_TRY(add_collider(physics, body, actor));
        for (rp_entity child = rp_actor_first_child(world, actor.entity); !rp_entity_is_null(child);
             child = rp_actor_next_sibling(world, child)) {
            if (!rp_actor_is_active(world, child) || RP_HAS(world, child, rp_physics)) {
                continue;
            }
            rp_transform anchor = rp_actor_anchor(world, child, actor.transform);
            rp_placed_actor next = {
                child, rp_transform_compose(anchor, *RP_GET(world, child, rp_transform))};
            if (!RP_ARRAY_PUSH(physics->allocator, &physics->placed, next)) {
                return rp_world_fail(physics->world);
            }
        }
        if (physics->placed.count == 0) {
            return RP_OK;
        }
    }
}

// The record holds the geometry itself, since the components may change before the next step. For a
// body with one mesh these are the component's own lists, and take no more room.
static rp_status store_lists(rp_physics_module *physics, rp_body_config *config) {
    rp_buffer points = {.allocator = physics->allocator}, indices = points;
    for (size_t i = 0; i < physics->part_geometry.count; i++) {
        const rp_geometry *geometry = &physics->part_geometry.items[i];
        if (geometry->point_count > 0) {
            rp_buffer_append(&points, geometry->points, geometry->point_count * sizeof(rp_vec3));
        }
        if (geometry->index_count > 0) {
            rp_buffer_append(&indices, geometry->indices, geometry->index_count * sizeof(uint32_t));
        }
    }
    rp_world *world = physics->world;
    rp_status status = points.failed || indices.failed ? rp_world_fail(world) : RP_OK;
    if (status == RP_OK) {
        status = rp_value_store(world, points.bytes, points.size, &config->points.key);
    }
    if (status == RP_OK) {
        status = rp_value_store(world, indices.bytes, indices.size, &config->triangles.key);
    }
    rp_buffer_free(&points);
    rp_buffer_free(&indices);
    RP_TRY(status);
    return rp_value_store(world, physics->parts.items, physics->parts.count * sizeof(rp_part),
                          &config->parts.key);
}

static bool uses_model(const rp_physics_module *physics) {
    for (size_t i = 0; i < physics->part_geometry.count; i++) {
        if (physics->part_geometry.items[i].is_of_model) {
            return true;
        }
    }
    return false;
}

rp_status rp_parts_resolve(rp_physics_module *physics, rp_body_config *config, rp_vec3 scale,
                           const rp_body_config *old, rp_body_problem *problem) {
    physics->parts.count = physics->part_geometry.count = physics->part_actors.count = 0;
    physics->has_void_part = false;
    rp_placed_actor top = {config->entity, {{0, 0, 0}, rp_quat_identity(), scale}};
    RP_TRY(add_part(physics, config, top.entity, top.transform,
                    (rp_part){.shape = config->shape, .half_size = config->half_size}));
    RP_TRY(add_colliders(physics, config, top));
    if (physics->parts.count == 0) {
        *config = (rp_body_config){.entity = config->entity,
                                   .problem = physics->has_void_part ? RP_PROBLEM_NONE
                                                                     : RP_PROBLEM_NO_COLLIDER};
        return RP_OK;
    }
    if (config->shape < RP_COLLIDER_MESH && physics->parts.count == 1) {
        return RP_OK;
    }
    config->shape = RP_COLLIDER_NONE;
    config->half_size = rp_vec3_make(0, 0, 0);
    uint64_t key = rp_value_key(physics->parts.items, physics->parts.count * sizeof(rp_part));
    if (key == old->parts.key && config->body_type == old->body_type &&
        config->is_2d == old->is_2d) {
        config->parts = old->parts;
        config->points = old->points;
        config->triangles = old->triangles;
        config->center = old->center;
        return RP_OK;
    }
    RP_TRY(store_lists(physics, config));
    for (size_t i = 0; !config->is_2d && i < physics->parts.count; i++) {
        rp_shapes_offer(rp_physics_shapes(physics), &physics->parts.items[i],
                        physics->part_geometry.items[i].prepared);
    }
    rp_shape_facts facts = rp_shapes_inspect(rp_physics_shapes(physics), config);
    config->center = facts.center;
    // A model is made to be looked at, and slivers that physics leaves out are no fault in it.
    *problem = facts.problem == RP_PROBLEM_TRIANGLES && uses_model(physics) ? RP_PROBLEM_NONE
                                                                            : facts.problem;
    return RP_OK;
}
