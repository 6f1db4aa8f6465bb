// Loading a scene: spawning what is planned, and undoing it if anything is wrong.
#include "scene/plan.h"

#include "base/files.h"
#include "base/report.h"
#include "reprise/checkpoint.h"
#include "scene/environment.h"
#include "scene/image.h"
#include "scene/partition.h"

RP_COMPONENT_DEFINE(rp_placeholder, .name = "placeholder",
                    .doc = "Marks an actor whose archetype is unknown");

rp_status rp_scene_register(rp_world *world) {
    RP_TRY(rp_world_register(world, &rp_placeholder_type));
    RP_TRY(rp_partition_register(world));
    if (rp_archetype_find(world, "placeholder")) {
        return RP_OK;
    }
    // Other engines' tools put these names on actors that only carry the components listed.
    static const char *const hosts[] = {"_asset", "_script", "_audio", "_missing"};
    for (size_t i = 0; i < RP_COUNT(hosts); i++) {
        RP_TRY(rp_archetype_define(world, hosts[i], NULL, 0));
    }
    return rp_archetype_define(world, "placeholder", &RP_DEFAULT(rp_placeholder), 1);
}

rp_status rp_scene_spawn_planned(rp_world *world, rp_planned_actor *actor, rp_entity parent) {
    rp_actor_desc desc = {
        .id = actor->id,
        .name = actor->name,
        .uid = actor->uid,
        .parent = parent,
        .parent_joint = actor->parent_joint,
        .position = actor->transform.position,
        .rotation = actor->transform.rotation,
        .scale = &actor->transform.scale,
        .domain = actor->domain,
        .inactive = !actor->active,
        .components = actor->components.items,
        .component_count = actor->components.count,
    };
    return rp_actor_spawn_from(world, actor->archetype, &desc, actor->removed, &actor->entity);
}

void rp_scene_spawn_early(rp_scene_plan *plan) {
    rp_world *world = plan->decoder.world;
    rp_planned_actor *actor = &plan->actors[plan->count - 1];
    if (plan->only_reads || plan->spawned + 1 != plan->count ||
        !rp_json_is_valid(plan->decoder.document) ||
        !rp_entity_is_null(rp_actor_find(world, actor->id)) ||
        !rp_entity_is_null(rp_actor_find_uid(world, actor->uid))) {
        return;
    }
    rp_entity parent = actor->parent_id ? rp_actor_find(world, actor->parent_id) : (rp_entity){0};
    if (!actor->parent_id || !rp_entity_is_null(parent)) {
        rp_json_check(plan->decoder.document, rp_scene_spawn_planned(world, actor, parent));
        rp_arena_reset(&plan->decoder.values);
        plan->spawned++;
    }
}

static rp_status set_references(rp_scene_plan *plan) {
    rp_decoder *decoder = &plan->decoder;
    decoder->defers = false;
    for (size_t i = 0; i < decoder->references.count; i++) {
        const rp_deferred_field *reference = &decoder->references.items[i];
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

static rp_status bind_instances(rp_scene_plan *plan) {
    rp_decoder *decoder = &plan->decoder;
    for (size_t i = 0; i < plan->instances.count; i++) {
        rp_planned_instance instance = plan->instances.items[i];
        uint32_t count = instance.prefab->part_count;
        rp_arena_reset(&decoder->values);
        rp_entity *actors = rp_arena_allocate(&decoder->values, count * sizeof *actors);
        if (!actors) {
            return rp_world_fail(decoder->world);
        }
        for (uint32_t part = 0; part < count; part++) {
            actors[part] = plan->actors[instance.first + part].entity;
        }
        RP_TRY(rp_prefab_bind(decoder->world, instance.prefab, actors));
    }
    return RP_OK;
}

rp_status rp_scene_bind(rp_scene_plan *plan) {
    RP_TRY(bind_instances(plan));
    return set_references(plan);
}

static rp_status finish(rp_scene_plan *plan) {
    rp_world *world = plan->decoder.world;
    RP_TRY(rp_actor_reserve(world, plan->count - plan->spawned));
    for (uint32_t i = plan->spawned; i < plan->count; i++) {
        rp_planned_actor *actor = &plan->actors[plan->order[i]];
        rp_entity parent = actor->parent ? actor->parent->entity : (rp_entity){0};
        if (actor->parent_id && !actor->parent) {
            parent = rp_actor_find(world, actor->parent_id);
        }
        RP_TRY(rp_scene_spawn_planned(world, actor, parent));
    }
    RP_TRY(rp_scene_bind(plan));
    RP_TRY(rp_scene_apply_environment(&plan->decoder, plan->environment, plan->sets_environment));
    return rp_world_update_transforms(world);
}

// A prefab's one actor with no parent. Otherwise null, with an error noted.
static const rp_planned_actor *find_root(const rp_scene_plan *plan) {
    rp_json_document *document = plan->decoder.document;
    const rp_planned_actor *root = NULL;
    for (const rp_planned_actor *at = plan->actors; at < plan->actors + plan->count; at++) {
        if (root && !at->parent_id) {
            rp_json_error(document, at->id_offset, RP_CODE_MISSING_PARENT,
                          "a prefab has one root, which is \"%.200s\"; give \"%.200s\" a "
                          "\"parent_id\"",
                          root->id, at->id);
        } else if (!root && (!at->parent_id || plan->is_one_actor)) {
            root = at;
        }
    }
    return root;
}

static rp_entity change_world(rp_world *world, rp_json_document *document,
                              const rp_scene_checks *checks, bool is_prefab) {
    rp_scene_plan plan = {.decoder = rp_decoder_make(document, world, checks),
                          .is_prefab = is_prefab};
    plan.decoder.defers = true;
    rp_scene_read(&plan);
    if (document->root && document->failure == RP_OK) {
        rp_scene_link(&plan);
    }
    if (rp_json_is_valid(document)) {
        rp_json_check(document, finish(&plan));
    }
    bool has_root = is_prefab && plan.count && rp_json_is_valid(document);
    const rp_planned_actor *root = has_root ? find_root(&plan) : NULL;
    rp_entity entity = root ? root->entity : (rp_entity){0};
    rp_free(&document->services->allocator, plan.actors);
    RP_ARRAY_FREE(&document->services->allocator, &plan.instances);
    rp_decoder_free(&plan.decoder);
    return entity;
}

rp_entity rp_scene_spawn_prefab(rp_world *world, rp_json_document *document,
                                const rp_scene_checks *checks) {
    rp_entity root = change_world(world, document, checks, true);
    if (rp_entity_is_null(root) && rp_json_is_valid(document)) {
        rp_json_error(document, document->root->offset, RP_CODE_MISSING_ACTOR,
                      "a prefab needs at least one actor in \"actors\"");
    }
    return root;
}

// Closes the document.
static rp_status load(rp_world *world, rp_json_document *document, const rp_scene_checks *checks) {
    if (document->root && rp_json_check(document, rp_scene_register(world))) {
        rp_checkpoint *before = rp_world_checkpoint(world);
        if (rp_json_check(document, before ? RP_OK : RP_OUT_OF_MEMORY)) {
            change_world(world, document, checks, false);
            if (!rp_json_is_valid(document)) {
                rp_world_restore(world, before);
            }
        }
        rp_checkpoint_destroy(before);
    }
    return rp_json_close(document);
}

static rp_status load_cooked(rp_world *world, const char *name, rp_buffer *bytes,
                             const rp_scene_checks *checks) {
    rp_image *image = rp_image_open(rp_world_services(world), name, bytes);
    rp_status status = image ? rp_image_load(world, image, checks) : RP_BAD_INPUT;
    rp_image_close(image);
    return status;
}

rp_status rp_scene_load(rp_world *world, const char *path, const rp_scene_checks *checks) {
    const rp_services *services = rp_world_services(world);
    rp_buffer bytes = {.allocator = &services->allocator};
    rp_status status = rp_file_read(services, path, RP_JSON_MAX_BYTES, &bytes);
    if (status == RP_OK) {
        status = rp_image_starts(bytes.bytes, bytes.size)
                     ? load_cooked(world, path, &bytes, checks)
                     : rp_scene_load_text(world, path, bytes.bytes, bytes.size, checks);
    }
    rp_buffer_free(&bytes);
    return status;
}

rp_status rp_scene_load_text(rp_world *world, const char *name, const char *text, size_t size,
                             const rp_scene_checks *checks) {
    const rp_services *services = rp_world_services(world);
    if (rp_image_starts(text, size)) {
        rp_buffer copy = {.allocator = &services->allocator};
        rp_buffer_append(&copy, text, size);
        return copy.failed ? rp_report_out_of_memory(services)
                           : load_cooked(world, name, &copy, checks);
    }
    rp_json_document document;
    rp_json_open_text(&document, services, name, text, size, RP_JSON_STREAMED("actors"));
    return load(world, &document, checks);
}
