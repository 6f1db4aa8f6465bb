// Loading all of an image at once, as fast as memory allows.
#include "base/report.h"
#include "reprise/checkpoint.h"
#include "scene/image_bound.h"
#include "scene/plan.h"

enum {
    // Each actor misses the cache in four tables. Those of so many are fetched side by side.
    AHEAD = 8
};

static rp_status expect_rows(const rp_bound_image *bound) {
    rp_map rows = {0};
    rp_status status = RP_OK;
    for (const rp_bound_shape *shape = bound->shapes; shape < bound->shapes + bound->shape_count;
         shape++) {
        for (uint32_t i = 0; status == RP_OK && i < shape->part_count; i++) {
            status = shape->parts[i].active
                         ? rp_mold_expect(shape->parts[i].mold, shape->item_count, &rows)
                         : RP_OK;
        }
    }
    rp_map_free(&rp_world_services(bound->world)->allocator, &rows);
    return status;
}

static rp_status expect_actors(rp_bound_image *bound) {
    size_t actors = 0;
    for (uint32_t i = 0; i < bound->image->item_count; i++) {
        rp_bound_shape *shape = &bound->shapes[bound->image->items[i].shape];
        shape->item_count++;
        actors += shape->part_count;
    }
    if (actors > RP_MAX_SCENE_ACTORS && actors > bound->image->item_count) {
        rp_report_error(rp_world_services(bound->world), RP_CODE_LIMIT_EXCEEDED,
                        rp_place_of_file(bound->image->name),
                        "instances take this scene past its limit of %d actors",
                        RP_MAX_SCENE_ACTORS);
        return RP_BAD_INPUT;
    }
    RP_TRY(expect_rows(bound));
    return rp_molds_expect(bound->world, actors, bound->image->sections[RP_SECTION_NAMES].left);
}

static rp_status find_parent(const rp_bound_image *bound, uint32_t item, const rp_entity *roots,
                             rp_casting *casting) {
    const char *id = rp_item_parent_id(bound->image, item);
    uint32_t parent = bound->image->items[item].parent;
    casting->parent = id       ? rp_actor_find(bound->world, id)
                      : parent ? roots[parent - 1]
                               : (rp_entity){0};
    if (id && rp_entity_is_null(casting->parent)) {
        rp_report_error(rp_world_services(bound->world), RP_CODE_MISSING_PARENT,
                        rp_place_of_file(bound->image->name),
                        "missing parent: \"%.200s\" names \"%.200s\", and no actor has that id",
                        casting->id.bytes, id);
        return RP_BAD_INPUT;
    }
    return RP_OK;
}

static rp_status spawn_all(rp_bound_image *bound, rp_entity *roots) {
    uint32_t count = bound->image->item_count;
    rp_casting coming[AHEAD];
    for (uint32_t next = 0; next < count + AHEAD; next++) {
        rp_casting *casting = &coming[next % AHEAD];
        if (next >= AHEAD) {
            RP_TRY(find_parent(bound, next - AHEAD, roots, casting));
            RP_TRY(rp_item_cast(bound, next - AHEAD, casting, (rp_spawn_filter){0},
                                &roots[next - AHEAD]));
        }
        if (next < count) {
            rp_item_casting(bound, next, casting);
            rp_casting_prefetch(bound->world, casting);
        }
    }
    return RP_OK;
}

static rp_status change_world(rp_bound_image *bound) {
    const rp_image *image = bound->image;
    RP_TRY(expect_actors(bound));
    rp_entity *roots = rp_allocate(bound->arena.allocator, image->item_count * sizeof *roots);
    rp_status status =
        roots ? spawn_all(bound, roots) : rp_report_out_of_memory(rp_world_services(bound->world));
    rp_free(bound->arena.allocator, roots);
    RP_TRY(status == RP_REFUSED ? RP_BAD_INPUT : status);
    rp_linking linking = {bound, .is_lenient = image->header->scope != RP_IMAGE_WHOLE};
    bool has_links = false;
    for (uint32_t i = 0; i < bound->shape_count; i++) {
        has_links |= bound->shapes[i].link_count > 0;
    }
    for (uint32_t i = 0; has_links && i < image->item_count; i++) {
        RP_TRY(rp_bound_image_has_links(bound, i) ? rp_item_link(&linking, i) : RP_OK);
    }
    RP_TRY(rp_image_set_root(&linking, RP_ENVIRONMENT_IF_FIRST));
    return rp_world_update_transforms(bound->world);
}

rp_status rp_image_load(rp_world *world, const rp_image *image, const rp_scene_checks *checks) {
    RP_TRY(rp_scene_register(world));
    rp_checkpoint *before = rp_world_checkpoint(world);
    rp_bound_image *bound = before ? rp_image_bind(image, world, checks) : NULL;
    rp_status status = bound ? change_world(bound) : before ? RP_BAD_INPUT : RP_OUT_OF_MEMORY;
    if (bound && status != RP_OK) {
        rp_world_restore(world, before);
    }
    rp_bound_image_destroy(bound);
    rp_checkpoint_destroy(before);
    return status;
}
