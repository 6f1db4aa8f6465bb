// Loading a scene: read all of it, check all of it, and only then change the world.
#include "scene/plan.h"

#include "reprise/checkpoint.h"

RP_COMPONENT_DEFINE(rp_placeholder, .name = "placeholder",
                    .doc = "Marks an actor whose archetype is unknown");

rp_status rp_scene_register(rp_world *world) {
    RP_TRY(rp_world_register(world, &rp_placeholder_type));
    if (rp_archetype_find(world, "placeholder")) {
        return RP_OK;
    }
    return rp_archetype_define(world, "placeholder", &RP_DEFAULT(rp_placeholder), 1);
}

static rp_status remove_components(rp_world *world, const rp_planned_actor *actor) {
    RP_JSON_EACH(name, actor->removed) {
        const rp_type *type = rp_world_find_type(world, name->text);
        if (type) {
            RP_TRY(rp_component_remove(world, actor->entity, type));
        }
    }
    return RP_OK;
}

static rp_status spawn_actor(rp_world *world, rp_planned_actor *actor) {
    rp_actor_desc desc = {
        .archetype = actor->archetype,
        .id = actor->id,
        .name = actor->name,
        .uid = actor->uid,
        .position = actor->transform.position,
        .rotation = actor->transform.rotation,
        .scale = &actor->transform.scale,
        .domain = actor->domain,
        .inactive = !actor->active,
        .components = actor->components.items,
        .component_count = actor->components.count,
    };
    if (actor->parent) {
        desc.parent = actor->parent->entity;
    } else if (actor->parent_id) {
        desc.parent = rp_actor_find(world, actor->parent_id);
    }
    actor->entity = rp_actor_spawn(world, &desc);
    if (rp_entity_is_null(actor->entity)) {
        // The plan has been checked for every other cause.
        return RP_OUT_OF_MEMORY;
    }
    return actor->removed ? remove_components(world, actor) : RP_OK;
}

static rp_status set_references(rp_scene_plan *plan) {
    rp_decoder *decoder = &plan->decoder;
    decoder->defers = false;
    for (size_t i = 0; i < decoder->references.count; i++) {
        const rp_reference *reference = &decoder->references.items[i];
        void *component =
            reference->owner == RP_NO_ACTOR
                ? rp_resource_edit(decoder->world, reference->type)
                : rp_component_edit(decoder->world, plan->actors[reference->owner].entity,
                                    reference->type);
        if (!component) {
            return RP_REFUSED;
        }
        rp_decode_field(decoder, reference->field, reference->value, component);
    }
    return decoder->document->failure;
}

static rp_status change_world(rp_scene_plan *plan) {
    rp_world *world = plan->decoder.world;
    RP_TRY(rp_resources_set(world, plan->resources));
    RP_TRY(rp_actor_reserve(world, plan->count));
    for (uint32_t i = 0; i < plan->count; i++) {
        RP_TRY(spawn_actor(world, &plan->actors[plan->order[i]]));
    }
    RP_TRY(set_references(plan));
    return rp_world_update_transforms(world);
}

static rp_status carry_out(rp_scene_plan *plan) {
    rp_checkpoint *before = rp_world_checkpoint(plan->decoder.world);
    if (!before) {
        return RP_OUT_OF_MEMORY;
    }
    rp_status status = change_world(plan);
    if (status != RP_OK) {
        rp_world_restore(plan->decoder.world, before);
    }
    rp_checkpoint_destroy(before);
    return status;
}

// Closes the document.
static rp_status load(rp_world *world, rp_json_document *document, const rp_scene_checks *checks) {
    rp_scene_plan plan = {.decoder = rp_decoder_make(document, world, checks)};
    plan.decoder.defers = true;
    if (document->root && rp_json_check(document, rp_scene_register(world))) {
        rp_scene_read(&plan);
        if (document->root && document->failure == RP_OK) {
            rp_scene_link(&plan);
        }
        if (rp_json_is_valid(document)) {
            rp_json_check(document, carry_out(&plan));
        }
    }
    rp_free(&document->services->allocator, plan.actors);
    rp_decoder_free(&plan.decoder);
    return rp_json_close(document);
}

rp_status rp_scene_load(rp_world *world, const char *path, const rp_scene_checks *checks) {
    rp_json_document document;
    rp_json_open_file(&document, rp_world_services(world), path, RP_JSON_STREAMED("actors"));
    return load(world, &document, checks);
}

rp_status rp_scene_load_text(rp_world *world, const char *name, const char *text, size_t size,
                             const rp_scene_checks *checks) {
    rp_json_document document;
    rp_json_open_text(&document, rp_world_services(world), name, text, size,
                      RP_JSON_STREAMED("actors"));
    return load(world, &document, checks);
}
