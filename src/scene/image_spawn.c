// Spawning the items of a bound image.
#include "base/report.h"
#include "scene/image_bound.h"
#include "world/absence.h"
#include "world/field.h"
#include "world/lifecycle.h"

static uint64_t uid_of(const rp_image *image, const rp_image_item *item, uint64_t id_key) {
    uint64_t uid = 0;
    if (image->shapes[item->shape].flags & RP_SHAPE_STATES_UID) {
        memcpy(&uid, &image->numbers[item->numbers], sizeof uid);
    }
    return uid ? uid : id_key;
}

// Member by member: the processor stalls on copying a struct that was only just written.
void rp_item_casting(const rp_bound_image *bound, uint32_t index, rp_casting *casting) {
    const rp_image *image = bound->image;
    const rp_image_item *item = &image->items[index];
    const rp_bound_shape *shape = &bound->shapes[item->shape];
    const rp_bound_part *root = shape->parts;
    const char *id = image->names + item->id;
    rp_keyed_set(&casting->id, id, item->id_size);
    if (shape->flags & RP_SHAPE_HAS_NAME) {
        rp_keyed_set(&casting->name, id + item->id_size + 1, item->name_size);
    } else {
        casting->name = root->name;
    }
    casting->uid = uid_of(image, item, casting->id.key);
    casting->local = item->local;
    casting->parent = (rp_entity){0};
    casting->parent_joint = root->parent_joint;
    casting->domain = root->domain;
    casting->active = root->active;
    casting->is_held = false;
    if (shape->prefab) {
        rp_transform *local = &casting->local;
        local->position =
            shape->flags & RP_SHAPE_HAS_POSITION ? local->position : root->local.position;
        local->rotation =
            shape->flags & RP_SHAPE_HAS_ROTATION ? local->rotation : root->local.rotation;
        local->scale = shape->flags & RP_SHAPE_HAS_SCALE ? local->scale : root->local.scale;
    }
}

const char *rp_item_parent_id(const rp_image *image, uint32_t index) {
    const rp_image_item *item = &image->items[index];
    return item->parent >= RP_PARENT_INNER
               ? image->names + item->id + item->id_size + item->name_size + 2
               : NULL;
}

// The witnesses have shown that it fits. A forged file could say otherwise, and then gets 0.
static void put_number(void *place, rp_kind kind, size_t size, double number) {
    number = number > -1e15 && number < 1e15 ? number : 0;
    if (kind == RP_KIND_F32) {
        *(float *)place = (float)number;
    } else if (kind == RP_KIND_F64) {
        *(double *)place = number;
    } else {
        memcpy(place, &(int64_t){(int64_t)number}, size);
    }
}

static rp_status apply_patch(rp_world *world, rp_entity actor, const rp_patch *patch,
                             const double *numbers) {
    char *place = (char *)rp_stored_edit(world, actor, patch->type) + patch->field->offset;
    bool is_list = patch->field->shape == RP_SHAPE_LIST;
    double room[RP_MOST_SLOT_NUMBERS];
    char *items = is_list ? (char *)room : place;
    size_t size = rp_kind_describe(patch->number_kind)->size;
    for (uint32_t i = 0; i < patch->width; i++) {
        put_number(items + i * size, patch->number_kind, size, numbers[patch->first + i]);
    }
    if (patch->field->kind == RP_KIND_QUAT) {
        rp_quat_parts_normalize((float *)(void *)items);
    }
    return is_list ? rp_value_store(world, items, patch->width * size, (uint64_t *)(void *)place)
                   : RP_OK;
}

static rp_status cast_inner(rp_bound_image *bound, const rp_bound_shape *shape,
                            const rp_casting *root, rp_spawn_filter filter) {
    char id[RP_MAX_INNER_ID + 1];
    if (root->id.size + 1 + shape->prefab->longest_id > RP_MAX_INNER_ID) {
        rp_report_error(
            rp_world_services(bound->world), RP_CODE_LIMIT_EXCEEDED,
            rp_place_of_file(bound->image->name),
            "the id of an actor inside \"%.200s\" would be over %d bytes long; use shorter ids",
            root->id.bytes, RP_MAX_INNER_ID);
        return RP_REFUSED;
    }
    memcpy(id, root->id.bytes, root->id.size);
    id[root->id.size] = '/';
    for (uint32_t i = 1; i < shape->part_count; i++) {
        const rp_prefab_part *part = &shape->prefab->parts[i];
        const rp_bound_part *own = &shape->parts[i];
        size_t size = strlen(part->id);
        memcpy(id + root->id.size + 1, part->id, size + 1);
        rp_casting casting = {.uid = rp_prefab_inner_uid(root->uid, part->id),
                              .id = rp_keyed(id, root->id.size + 1 + size),
                              .name = own->name,
                              .local = own->local,
                              .parent = bound->actors[part->parent],
                              .parent_joint = own->parent_joint,
                              .domain = own->domain,
                              .active = own->active};
        // An entity field that names one which is left out finds it by its uid.
        bound->actors[i] = rp_stand_in_handle(casting.uid);
        if (!rp_entity_is_stand_in(casting.parent) &&
            !(filter.skips && filter.skips(filter.user, id, casting.uid))) {
            RP_TRY(rp_mold_cast(own->mold, &casting, &bound->actors[i]));
        }
    }
    return RP_OK;
}

rp_status rp_item_cast(rp_bound_image *bound, uint32_t index, const rp_casting *casting,
                       rp_spawn_filter filter, rp_entity *entity) {
    const rp_image_item *item = &bound->image->items[index];
    const rp_bound_shape *shape = &bound->shapes[item->shape];
    RP_TRY(rp_mold_cast(shape->parts->mold, casting, entity));
    for (uint32_t i = 0; i < shape->patch_count; i++) {
        RP_TRY(apply_patch(bound->world, *entity, &shape->patches[i],
                           bound->image->numbers + item->numbers));
    }
    bound->actors[0] = *entity;
    RP_TRY(shape->part_count > 1 ? cast_inner(bound, shape, casting, filter) : RP_OK);
    return shape->refers_to_parts ? rp_prefab_bind(bound->world, shape->prefab, bound->actors)
                                  : RP_OK;
}

rp_status rp_bound_image_require_parents(const rp_bound_image *bound) {
    const rp_image *image = bound->image;
    for (uint32_t i = 0; image->header->scope == RP_IMAGE_WHOLE && i < image->item_count; i++) {
        if (image->items[i].parent == RP_PARENT_OUTSIDE) {
            rp_report_error(rp_world_services(bound->world), RP_CODE_MISSING_PARENT,
                            rp_place_of_file(image->name),
                            "missing parent: \"%.200s\" names \"%.200s\", and a layer's actors "
                            "must have their parents in it",
                            image->names + image->items[i].id, rp_item_parent_id(image, i));
            return RP_BAD_INPUT;
        }
    }
    return RP_OK;
}

static uint64_t uid_at(const rp_image *image, uint32_t index) {
    const rp_image_item *item = &image->items[index];
    return uid_of(image, item, rp_value_key(image->names + item->id, item->id_size));
}

rp_item_facts rp_bound_image_describe(const rp_bound_image *bound, uint32_t index) {
    const rp_image *image = bound->image;
    const rp_image_item *item = &image->items[index];
    const rp_bound_shape *shape = &bound->shapes[item->shape];
    const char *parent_id = rp_item_parent_id(image, index);
    return (rp_item_facts){
        .id = image->names + item->id,
        .uid = uid_at(image, index),
        .actors = shape->part_count,
        .has_parent = item->parent != 0,
        .parent = parent_id ? rp_actor_find_any(bound->world, parent_id)
                  : item->parent
                      ? rp_actor_find_any_uid(bound->world, uid_at(image, item->parent - 1))
                      : (rp_entity){0},
        .persists = !(shape->flags & RP_SHAPE_IS_FLEETING),
    };
}

bool rp_bound_image_has_links(const rp_bound_image *bound, uint32_t item) {
    return bound->shapes[bound->image->items[item].shape].link_count > 0;
}

rp_status rp_bound_image_spawn(rp_bound_image *bound, uint32_t item, rp_entity parent,
                               rp_spawn_filter filter, rp_entity *entity) {
    rp_casting casting;
    rp_item_casting(bound, item, &casting);
    casting.parent = parent;
    casting.is_held = rp_entity_is_null(parent);
    *entity = (rp_entity){0};
    return rp_item_cast(bound, item, &casting, filter, entity);
}
