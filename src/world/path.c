// Reading and writing through resolved paths.
#include "world/entities.h"
#include "world/field.h"
#include "world/variant.h"

enum {
    MOST_PADDED_ITEMS = 1 << 20
};

static rp_status require_resolved(const rp_world *world, const rp_path *path, bool needs_field,
                                  rp_path_problem *problem) {
    if (path->type && (path->field || !needs_field)) {
        return RP_OK;
    }
    rp_path_complain(world, NULL, problem, RP_CODE_BAD_ARGUMENT,
                     "the path names no field; see whether resolving it failed");
    return RP_BAD_INPUT;
}

static rp_status refuse_index(const rp_world *world, const rp_path *path, size_t count,
                              rp_path_problem *problem) {
    rp_path_complain(world, path, problem, RP_CODE_OUT_OF_RANGE,
                     "is past the end: the count is %zu", count);
    return RP_BAD_INPUT;
}

rp_status rp_path_read_from(const rp_world *world, const void *component, const rp_path *path,
                            rp_variant *value, rp_path_problem *problem) {
    *value = (rp_variant){0};
    RP_TRY(require_resolved(world, path, true, problem));
    size_t count;
    const char *items = rp_field_items(world, path->field, component, &count);
    if (path->target == RP_PATH_COUNT) {
        *value = RP_INTEGER((int64_t)count);
        return RP_OK;
    }
    if (path->item >= count) {
        return refuse_index(world, path, count, problem);
    }
    size_t item_size = rp_kind_describe(path->field->kind)->size;
    *value = rp_variant_of_item(world, path, items + path->item * item_size);
    return RP_OK;
}

// Gives the list `count` items, and the path's item the bytes of `item` unless that is null.
static rp_status rebuild_list(rp_world *world, void *component, const rp_path *path, size_t count,
                              const void *item) {
    size_t item_size = rp_kind_describe(path->field->kind)->size;
    size_t old_count;
    const void *old = rp_field_items(world, path->field, component, &old_count);
    char *items = rp_allocate_zeroed(rp_world_allocator(world), count + 1, item_size);
    if (!items) {
        return rp_world_fail(world);
    }
    rp_copy(items, old, RP_MIN(count, old_count) * item_size);
    if (item) {
        memcpy(items + path->item * item_size, item, item_size);
    }
    rp_list list;
    rp_status status = rp_value_store(world, items, count * item_size, &list.key);
    if (status == RP_OK) {
        memcpy((char *)component + path->field->offset, &list, sizeof list);
    }
    rp_free(rp_world_allocator(world), items);
    return status;
}

static rp_status write_count(rp_world *world, void *component, const rp_path *path,
                             rp_variant value, rp_path_problem *problem) {
    if (path->field->shape != RP_SHAPE_LIST) {
        rp_path_complain(world, path, problem, RP_CODE_ACCESS_DENIED,
                         "cannot be set: an array's length is fixed");
        return RP_REFUSED;
    }
    bool negative;
    uint64_t count;
    if (!rp_variant_is_whole(value, &negative, &count) || negative || count > MOST_PADDED_ITEMS) {
        return rp_variant_refuse(world, path, value, problem, RP_CODE_OUT_OF_RANGE,
                                 "a whole number from 0 to 1048576");
    }
    return rebuild_list(world, component, path, (size_t)count, NULL);
}

rp_status rp_path_write_to(rp_world *world, void *component, const rp_path *path, rp_variant value,
                           rp_path_problem *problem) {
    RP_TRY(require_resolved(world, path, true, problem));
    const rp_field *field = path->field;
    size_t item_size = rp_kind_describe(field->kind)->size;
    if (path->target == RP_PATH_COUNT) {
        return write_count(world, component, path, value, problem);
    }
    if (field->shape != RP_SHAPE_LIST) {
        char *item = (char *)component + field->offset + path->item * item_size;
        return rp_variant_to_item(world, path, value, item, problem);
    }
    size_t count;
    const char *items = rp_field_items(world, field, component, &count);
    if (path->item > count) {
        return refuse_index(world, path, count, problem);
    }
    _Alignas(uint64_t) char item[sizeof(rp_vec4)] = {0};
    if (path->item < count) {
        memcpy(item, items + path->item * item_size, item_size);
    }
    RP_TRY(rp_variant_to_item(world, path, value, item, problem));
    return rebuild_list(world, component, path, RP_MAX(count, (size_t)path->item + 1), item);
}

static bool is_resource(const rp_path *path) {
    return path->type->storage == RP_STORAGE_RESOURCE;
}

static bool is_of(const rp_path *path, const rp_type_info *info) {
    return path->type == &info->type;
}

static rp_status deny(const rp_world *world, const rp_path *path, rp_path_problem *problem,
                      const char *why) {
    rp_path_complain(world, path, problem, RP_CODE_ACCESS_DENIED, "%s", why);
    return RP_REFUSED;
}

static rp_status allow_reading(const rp_world *world, rp_entity entity, const rp_path *path,
                               rp_path_problem *problem) {
    RP_TRY(require_resolved(world, path, false, problem));
    if (!is_resource(path) && !rp_slot_resolves(world, rp_slot_of(world, entity))) {
        if (problem) {
            rp_path_complain(world, path, problem, RP_CODE_MISSING_ACTOR,
                             "is of an entity that is null or has been despawned");
        }
        return RP_DEAD_HANDLE;
    }
    return path->type->presentation && world->in_tick
               ? deny(world, path, problem, "is presentation state, which only frame hooks see")
               : RP_OK;
}

static rp_status refuse_missing(const rp_world *world, rp_entity entity, const rp_path *path,
                                rp_path_problem *problem) {
    char label[160];
    rp_path_complain(world, path, problem, RP_CODE_UNKNOWN_COMPONENT, "is not there: %s has no %s",
                     rp_entity_label(world, entity, label), path->type->name);
    return RP_REFUSED;
}

rp_status rp_path_read(const rp_world *world, rp_entity entity, const rp_path *path,
                       rp_variant *value, rp_path_problem *problem) {
    *value = (rp_variant){0};
    RP_TRY(allow_reading(world, entity, path, problem));
    const void *component = is_resource(path) ? rp_resource_get(world, path->type)
                                              : rp_component_get(world, entity, path->type);
    if (path->target == RP_PATH_PRESENCE) {
        *value = RP_BOOL(component != NULL);
        return RP_OK;
    }
    rp_transform fresh;
    if (is_of(path, world->core.world_transform) && RP_HAS(world, entity, rp_actor)) {
        fresh = rp_actor_world_transform(world, entity);
        component = &fresh;
    }
    return component ? rp_path_read_from(world, component, path, value, problem)
                     : refuse_missing(world, entity, path, problem);
}

static rp_status write_presence(rp_world *world, rp_entity entity, const rp_path *path,
                                rp_variant value, rp_path_problem *problem) {
    if (value.kind != RP_VARIANT_BOOL) {
        return rp_variant_refuse(world, path, value, problem, RP_CODE_WRONG_TYPE,
                                 "true or false, to add or remove the component");
    }
    if (world->mode == RP_WORLD_PRESENTING) {
        return deny(world, path, problem, "cannot be added or removed in a frame hook");
    }
    if (!value.as_bool && is_of(path, world->core.transform) && RP_HAS(world, entity, rp_actor)) {
        return deny(world, path, problem, "cannot be removed: every actor has one");
    }
    if (!rp_entity_is_alive(world, entity)) {
        return RP_DEAD_HANDLE;
    }
    if (!value.as_bool) {
        return rp_component_remove(world, entity, path->type);
    }
    return rp_component_add(world, entity, path->type, NULL) ? RP_OK : RP_OUT_OF_MEMORY;
}

bool rp_path_is_actor_setting(const rp_world *world, const rp_path *path) {
    return path->field && is_of(path, world->core.actor) &&
           (path->field->offset == offsetof(rp_actor, name) ||
            path->field->offset == offsetof(rp_actor, active));
}

static rp_status write_managed(rp_world *world, rp_entity entity, const rp_path *path,
                               rp_variant value, rp_path_problem *problem) {
    if (!rp_path_is_actor_setting(world, path)) {
        return deny(world, path, problem, "cannot be set: the engine manages it");
    }
    rp_actor actor = {0};
    if (!RP_HAS(world, entity, rp_actor)) {
        return refuse_missing(world, entity, path, problem);
    }
    RP_TRY(rp_path_write_to(world, &actor, path, value, problem));
    return value.kind == RP_VARIANT_TEXT ? rp_actor_set_name(world, entity, value.as_text)
                                         : rp_actor_set_active(world, entity, actor.active);
}

static rp_status write_allowed(rp_world *world, rp_entity entity, const rp_path *path,
                               rp_variant value, rp_path_problem *problem) {
    if (path->type->managed) {
        return write_managed(world, entity, path, value, problem);
    }
    if (path->target == RP_PATH_PRESENCE) {
        return write_presence(world, entity, path, value, problem);
    }
    void *component = is_resource(path) ? rp_resource_edit(world, path->type)
                                        : rp_component_edit(world, entity, path->type);
    return component ? rp_path_write_to(world, component, path, value, problem)
                     : refuse_missing(world, entity, path, problem);
}

rp_status rp_path_write(rp_world *world, rp_entity entity, const rp_path *path, rp_variant value,
                        rp_path_problem *problem) {
    RP_TRY(allow_reading(world, entity, path, problem));
    if (world->mode == RP_WORLD_PRESENTING && !path->type->presentation) {
        return deny(world, path, problem,
                    "cannot be set: a frame hook writes only types with .presentation");
    }
    if (problem) {
        // Stands for the failures that the world has reported itself, such as a lack of memory.
        static const char message[] = "the world could not be changed";
        problem->code = RP_CODE_SYSTEM_FAILURE;
        memcpy(problem->message, message, sizeof message);
    }
    return write_allowed(world, entity, path, value, problem);
}

rp_status rp_path_get(const rp_world *world, rp_entity entity, const char *path,
                      rp_variant *value) {
    rp_path resolved;
    *value = (rp_variant){0};
    RP_TRY(rp_path_resolve(world, path, &resolved, NULL));
    return rp_path_read(world, entity, &resolved, value, NULL);
}

rp_status rp_path_set(rp_world *world, rp_entity entity, const char *path, rp_variant value) {
    rp_path resolved;
    RP_TRY(rp_path_resolve(world, path, &resolved, NULL));
    return rp_path_write(world, entity, &resolved, value, NULL);
}
