// Changing living actors into what a plan says.
#include "scene/conform.h"

#include "scene/environment.h"
#include "scene/plan.h"
#include "world/lifecycle.h"
#include "world/sockets.h"

typedef struct conformer {
    rp_world *world;
    const rp_conforming *edit;
    rp_scene_plan plan;
    rp_map leaving; ///< The replaced actors, less those that the plan has again.
} conformer;

static uint64_t key_of(rp_entity actor) {
    return actor.index + 1ull;
}

// False if an actor's uid has changed.
static bool find_survivors(conformer *state) {
    for (uint32_t i = 0; i < state->plan.count; i++) {
        rp_planned_actor *actor = &state->plan.actors[i];
        actor->entity = rp_actor_find(state->world, actor->id);
        if (rp_entity_is_null(actor->entity)) {
            continue;
        }
        if (rp_entity_uid(state->world, actor->entity) != actor->uid) {
            return false;
        }
        rp_map_remove(&state->leaving, key_of(actor->entity));
    }
    return true;
}

static rp_entity planned_parent(const conformer *state, const rp_planned_actor *actor) {
    return actor->parent_id ? rp_actor_find(state->world, actor->parent_id) : (rp_entity){0};
}

// Whatever is about to move becomes a root first, so that no order of moves can close a cycle.
static rp_status detach_movers(conformer *state) {
    for (uint32_t i = 0; i < state->plan.count; i++) {
        const rp_planned_actor *actor = &state->plan.actors[i];
        rp_entity parent = rp_actor_parent(state->world, actor->entity);
        if (!rp_entity_is_null(parent) && !rp_entity_equals(parent, planned_parent(state, actor))) {
            RP_TRY(rp_actor_set_parent(state->world, actor->entity, (rp_entity){0}, RP_KEEP_LOCAL));
        }
    }
    return RP_OK;
}

static rp_status despawn_leavers(conformer *state) {
    for (size_t i = 0; i < state->edit->replaced_count; i++) {
        rp_entity actor = state->edit->replaced[i];
        if (rp_map_get(&state->leaving, key_of(actor)) && rp_entity_is_alive(state->world, actor)) {
            RP_TRY(rp_entity_despawn(state->world, actor));
        }
    }
    size_t dying;
    rp_world_dying(state->world, &dying);
    return dying > 0 ? rp_world_purge(state->world, dying) : RP_OK;
}

// Null if the actor is to lack the component.
static const void *planned_value(const rp_planned_actor *actor, const rp_type *type) {
    for (const rp_type *const *removed = actor->removed; removed && *removed; removed++) {
        if (*removed == type) {
            return NULL;
        }
    }
    rp_value_set inherited = {(rp_component_value *)actor->archetype->components,
                              actor->archetype->component_count};
    const rp_component_value *found = rp_value_set_find(actor->components, type);
    found = found ? found : rp_value_set_find(inherited, type);
    return !found ? NULL : found->value ? found->value : type->defaults;
}

static rp_status conform_components(rp_world *world, const rp_planned_actor *actor) {
    const rp_type *transform = rp_world_describe(world, &rp_transform_type);
    const rp_type *instance = rp_world_describe(world, &rp_instance_type);
    const rp_type *type;
    for (size_t i = 0; (type = rp_world_type_at(world, i)); i++) {
        if ((type->managed && type != instance) || type->storage >= RP_STORAGE_RESOURCE) {
            continue;
        }
        const void *wanted = type == transform ? &actor->transform : planned_value(actor, type);
        const void *present = rp_stored_get(world, actor->entity, type);
        if (!wanted && present) {
            RP_TRY(rp_managed_remove(world, actor->entity, type));
        } else if (wanted && (!present || memcmp(present, wanted, type->size) != 0)) {
            RP_TRY(rp_managed_add(world, actor->entity, type, wanted) ? RP_OK : RP_OUT_OF_MEMORY);
        }
    }
    return RP_OK;
}

static rp_status conform_identity(rp_world *world, const rp_planned_actor *actor) {
    rp_actor *identity = rp_managed_edit(world, actor->entity, &rp_actor_type);
    const char *archetype = actor->archetype->name;
    identity->domain = actor->domain;
    bool is_switched = identity->active != actor->active;
    RP_TRY(rp_value_store(world, archetype, strlen(archetype), &identity->archetype.key));
    RP_TRY(rp_actor_set_name(world, actor->entity, actor->name));
    return is_switched ? rp_actor_set_active(world, actor->entity, actor->active) : RP_OK;
}

static rp_status conform_parent(rp_world *world, const rp_planned_actor *actor, rp_entity parent) {
    const char *joint = actor->parent_id && actor->parent_joint ? actor->parent_joint : "";
    if (rp_entity_equals(parent, rp_actor_parent(world, actor->entity)) &&
        strcmp(joint, rp_actor_parent_joint(world, actor->entity)) == 0) {
        return RP_OK;
    }
    rp_socket socket = *(const rp_socket *)rp_world_describe(world, &rp_socket_type)->defaults;
    RP_TRY(rp_value_store(world, joint, strlen(joint), &socket.joint.key));
    return rp_actor_hang(world, actor->entity, parent, joint[0] ? &socket : NULL, RP_KEEP_LOCAL);
}

static rp_status conform_actors(conformer *state) {
    rp_world *world = state->world;
    for (uint32_t i = 0; i < state->plan.count; i++) {
        rp_planned_actor *actor = &state->plan.actors[state->plan.order[i]];
        rp_entity parent = planned_parent(state, actor);
        if (rp_entity_is_null(actor->entity)) {
            RP_TRY(rp_scene_spawn_planned(world, actor, parent));
        } else {
            RP_TRY(conform_components(world, actor));
            RP_TRY(conform_identity(world, actor));
            RP_TRY(conform_parent(world, actor, parent));
        }
    }
    return rp_scene_bind(&state->plan);
}

static rp_status conform_root(conformer *state) {
    rp_decoder *decoder = &state->plan.decoder;
    const rp_json *root = decoder->document->root;
    decoder->document->drops_warnings = true; // Planning has given those.
    RP_TRY(rp_resources_set(state->world, state->edit->resources));
    RP_TRY(rp_resources_set(state->world,
                            rp_decode_resources(decoder, rp_json_find(root, "resources"))));
    rp_scene_read_environment(decoder, state->plan.environment, RP_ENVIRONMENT_OVER);
    return RP_OK;
}

static rp_status change_world(conformer *state) {
    RP_TRY(detach_movers(state));
    RP_TRY(despawn_leavers(state));
    RP_TRY(conform_actors(state));
    RP_TRY(state->edit->resources.items ? conform_root(state) : RP_OK);
    RP_TRY(rp_scene_apply_environment(&state->plan.decoder, NULL, true));
    return rp_world_update_transforms(state->world);
}

static bool make_plan(conformer *state, rp_json_document *document) {
    const rp_conforming *edit = state->edit;
    for (size_t i = 0; i < edit->replaced_count; i++) {
        if (!rp_map_put(&document->services->allocator, &state->leaving, key_of(edit->replaced[i]),
                        state)) {
            return rp_json_out_of_memory(document);
        }
    }
    state->plan.decoder.defers = true;
    rp_scene_read(&state->plan);
    if (document->root && document->failure == RP_OK) {
        rp_scene_link(&state->plan);
    }
    return rp_json_is_valid(document);
}

rp_status rp_scene_conform(rp_world *world, const rp_conforming *edit) {
    const rp_services *services = rp_world_services(world);
    rp_json_document document;
    rp_json_open_text(&document, services, NULL, edit->text, edit->size, RP_JSON_SINGLE);
    conformer state = {
        .world = world,
        .edit = edit,
        .plan = {.decoder = rp_decoder_make(&document, world, edit->checks), .only_reads = true}};
    state.plan.replaced = &state.leaving;
    rp_status status = RP_OK;
    if (make_plan(&state, &document)) {
        status = !find_survivors(&state)         ? RP_REFUSED
                 : change_world(&state) == RP_OK ? RP_OK
                                                 : RP_OUT_OF_MEMORY;
    }
    rp_map_free(&services->allocator, &state.leaving);
    rp_free(&services->allocator, state.plan.actors);
    RP_ARRAY_FREE(&services->allocator, &state.plan.instances);
    rp_decoder_free(&state.plan.decoder);
    rp_status closed = rp_json_close(&document);
    return rp_first_failure(status, closed);
}
