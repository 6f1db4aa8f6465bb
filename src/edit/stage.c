// Making the edit world, and keeping it up with the document.
#include "edit/stage.h"

#include "base/report.h"
#include "host/scene_checks.h"
#include "host/tool_calls.h"
#include "reprise/scenery.h"
#include "scene/conform.h"
#include "sim/engine.h"
#include "world/prefabs.h"
#include "world/values.h"

rp_stage *rp_stage_create(const rp_services *services) {
    rp_stage *stage = RP_NEW(&services->allocator, rp_stage);
    if (!stage) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    rp_shadow_init(&stage->shadow, services);
    stage->arena.allocator = &stage->shadow.base.allocator;
    return stage;
}

static rp_status keep_resources(rp_stage *stage) {
    size_t count = 0;
    while (rp_world_type_at(stage->world, count)) {
        count++;
    }
    rp_value_set *set = &stage->resources;
    bool is_whole =
        (set->items = rp_arena_zeroed(&stage->arena, count, sizeof *set->items)) != NULL;
    for (size_t i = 0; is_whole && i < count; i++) {
        const rp_type *type = rp_world_type_at(stage->world, i);
        if (type->storage == RP_STORAGE_RESOURCE && !type->managed) {
            const void *value =
                rp_arena_copy(&stage->arena, rp_resource_get(stage->world, type), type->size);
            set->items[set->count++] = (rp_component_value){type, value};
            is_whole = value != NULL;
        }
    }
    return is_whole ? RP_OK : rp_report_out_of_memory(&stage->shadow.base);
}

rp_status rp_stage_open(rp_stage *stage, const char *path, const rp_game_code *code,
                        const rp_catalog *catalog) {
    stage->project = rp_project_open_cooked(&stage->shadow.services, path, code, catalog);
    stage->sim = stage->project ? rp_project_make_sim(stage->project, NULL, 0) : NULL;
    RP_TRY(stage->sim ? RP_OK : RP_BAD_INPUT);
    stage->world = rp_sim_world(stage->sim);
    RP_TRY(rp_built_in_tools_install(stage->sim));
    // The launch hook may define archetypes and prefabs. No other hook ever runs here.
    RP_TRY(rp_sim_launch(stage->sim));
    stage->empty = rp_world_checkpoint(stage->world);
    return stage->empty ? keep_resources(stage) : RP_OUT_OF_MEMORY;
}

void rp_stage_destroy(rp_stage *stage) {
    if (!stage) {
        return;
    }
    rp_allocator allocator = stage->shadow.base.allocator;
    rp_presenter_destroy(stage->presenter);
    if (stage->sim) {
        rp_sim_terminate(stage->sim);
    }
    rp_sim_destroy(stage->sim);
    rp_project_close(stage->project);
    rp_arena_free(&stage->arena);
    rp_shadow_clear(&stage->shadow);
    rp_free(&allocator, stage);
}

rp_status rp_stage_load(rp_stage *stage, const char *name, const char *text, size_t size) {
    rp_checkpoint *before = rp_world_checkpoint(stage->world);
    RP_TRY(before ? RP_OK : RP_OUT_OF_MEMORY);
    rp_world_restore(stage->world, stage->empty);
    rp_status status = rp_scene_load_text(stage->world, name, text, size, &rp_built_in_checks);
    status = status == RP_OK ? rp_sim_preview(stage->sim) : status;
    if (status != RP_OK) {
        rp_world_restore(stage->world, before);
        rp_world_update_transforms(stage->world);
    }
    rp_checkpoint_destroy(before);
    return status;
}

rp_status rp_stage_load_document(rp_stage *stage, const rp_document *document) {
    rp_buffer text = {.allocator = &stage->shadow.base.allocator};
    rp_document_compose(document, NULL, 0, &text);
    rp_status status = text.failed ? rp_report_out_of_memory(&stage->shadow.base)
                                   : rp_stage_load(stage, NULL, text.bytes, text.size);
    rp_buffer_free(&text);
    return status;
}

// The prefab of which an actor is the root. Null if there is none.
static const rp_prefab *prefab_of_actor(const rp_world *world, rp_entity actor) {
    const rp_instance *instance = RP_GET(world, actor, rp_instance);
    return instance ? rp_prefab_find(world, rp_string_text(world, instance->prefab)) : NULL;
}

// The part of the scene that is to be read again.
typedef struct batch {
    const rp_allocator *allocator;
    const rp_world *world;
    const rp_document *document;
    rp_map seen;
    RP_ARRAY(rp_node *) nodes;
    RP_ARRAY(rp_entity) replaced;
    bool has_root, failed;
} batch;

// `old` is what the world still has for the key, or null.
static void include(batch *work, uint64_t key, const rp_excerpt *old) {
    if (rp_map_get(&work->seen, key)) {
        return;
    }
    rp_node *node = rp_map_get(&work->document->nodes, key);
    work->failed |= !rp_map_put(work->allocator, &work->seen, key, work) ||
                    (node && !RP_ARRAY_PUSH(work->allocator, &work->nodes, node));
    if (!old) {
        return;
    }
    rp_entity actor = rp_actor_find(work->world, old->id);
    const rp_prefab *prefab = prefab_of_actor(work->world, actor);
    work->failed |= !RP_ARRAY_PUSH(work->allocator, &work->replaced, actor);
    for (uint32_t i = 1; prefab && i < prefab->part_count; i++) {
        rp_entity inner = rp_prefab_find_actor(work->world, actor, prefab->parts[i].id);
        work->failed |= !RP_ARRAY_PUSH(work->allocator, &work->replaced, inner);
    }
}

// The sky has written to its lights, which it may be about to let go of.
static void include_driven_lights(batch *work) {
    const rp_atmosphere *air = RP_GET_RESOURCE(work->world, rp_atmosphere);
    const rp_string ids[] = {air->sun_light_id, air->moon_light_id};
    for (size_t i = 0; i < RP_COUNT(ids); i++) {
        const rp_node *node =
            rp_document_owner(work->document, rp_string_text(work->world, ids[i]));
        if (node) {
            include(work, node->excerpt->key, node->excerpt);
        }
    }
}

static rp_status conform(rp_stage *stage, const batch *work) {
    static rp_node *const none[1];
    rp_buffer text = {.allocator = work->allocator};
    rp_document_compose(work->document, work->nodes.items ? work->nodes.items : none,
                        work->nodes.count, &text);
    rp_conforming edit = {
        .text = text.bytes,
        .size = text.size,
        .replaced = work->replaced.items,
        .replaced_count = work->replaced.count,
        .resources = work->has_root ? stage->resources : (rp_value_set){0},
        .checks = &rp_built_in_checks,
    };
    rp_status status = text.failed || work->failed ? rp_report_out_of_memory(&stage->shadow.base)
                                                   : rp_scene_conform(stage->world, &edit);
    rp_buffer_free(&text);
    return status;
}

rp_status rp_stage_follow(rp_stage *stage, const rp_document *document, rp_sweep sweep) {
    batch work = {&stage->shadow.base.allocator, stage->world, document, .has_root = false};
    for (size_t i = 0; i < sweep.count; i++) {
        const rp_delta *delta = rp_sweep_at(sweep, i);
        work.has_root |= delta->kind == RP_DELTA_ROOT;
        if (delta->kind == RP_DELTA_ACTOR) {
            include(&work, delta->key, delta->sides[sweep.goes_back].excerpt);
        }
    }
    if (work.has_root) {
        include_driven_lights(&work);
    }
    rp_status status = conform(stage, &work);
    rp_map_free(work.allocator, &work.seen);
    RP_ARRAY_FREE(work.allocator, &work.nodes);
    RP_ARRAY_FREE(work.allocator, &work.replaced);
    if (status == RP_REFUSED) {
        return rp_stage_load_document(stage, document);
    }
    RP_TRY(status);
    RP_TRY(rp_sim_preview(stage->sim) == RP_OK ? RP_OK : RP_OUT_OF_MEMORY);
    rp_values_reclaim_some(stage->world);
    return RP_OK;
}

const rp_frame *rp_stage_publish(rp_stage *stage, rp_publish_desc desc) {
    stage->presenter = stage->presenter ? stage->presenter : rp_presenter_create(stage->sim);
    desc.alpha = 1;
    desc.skips_hooks = desc.is_between_scenes = true;
    return stage->presenter && rp_presenter_publish(stage->presenter, desc) == RP_OK
               ? rp_mailbox_take(rp_presenter_mailbox(stage->presenter))
               : NULL;
}
