// Tags, overrides and removals, laid over the components of an actor that is about to be made.
#include "world/actors.h"
#include "world/tags.h"
#include "world/variant.h"

static rp_change *find_change(const rp_world *world, const rp_type *type) {
    for (size_t i = 0; i < world->changes.count; i++) {
        if (&world->changes.items[i].type->type == type) {
            return &world->changes.items[i];
        }
    }
    return NULL;
}

void rp_changes_drop(rp_world *world, const rp_type *type) {
    rp_change *change = find_change(world, type);
    if (change) {
        const rp_change *end = world->changes.items + world->changes.count--;
        memmove(change, change + 1, (size_t)(end - change - 1) * sizeof *change);
    }
}

rp_status rp_changes_add_tags(rp_world *world, const char *ids) {
    size_t length;
    for (const char *start; (start = rp_names_next(&ids, &length));) {
        const char *id = rp_arena_text(&world->drafts, start, length);
        if (!id) {
            return rp_world_fail(world);
        }
        const rp_type *type = rp_tag_type(world, id);
        RP_TRY(type ? rp_changes_add(world, type, NULL, false) : RP_BAD_INPUT);
    }
    return RP_OK;
}

static rp_status override_presence(rp_world *world, const rp_path *path, rp_variant value) {
    if (value.kind != RP_VARIANT_BOOL) {
        return rp_variant_refuse(world, path, value, NULL, RP_CODE_WRONG_TYPE,
                                 "true or false, to add or remove the component");
    }
    if (value.as_bool) {
        return rp_changes_add(world, path->type, NULL, false);
    }
    if (path->type == &world->core.transform->type) {
        rp_path_complain(world, path, NULL, RP_CODE_ACCESS_DENIED,
                         "cannot be removed: every actor has one");
        return RP_REFUSED;
    }
    rp_changes_drop(world, path->type);
    return RP_OK;
}

rp_status rp_changes_override(rp_world *world, rp_override override, rp_actor *actor) {
    rp_path path;
    RP_TRY(rp_path_resolve(world, override.path, &path, NULL));
    if (rp_path_is_actor_setting(world, &path)) {
        return rp_path_write_to(world, actor, &path, override.value, NULL);
    }
    if (path.type->managed) {
        rp_path_complain(world, &path, NULL, RP_CODE_ACCESS_DENIED,
                         "cannot be set: the engine manages it");
        return RP_REFUSED;
    }
    if (path.target == RP_PATH_PRESENCE) {
        return override_presence(world, &path, override.value);
    }
    RP_TRY(rp_changes_add(world, path.type, NULL, false));
    rp_change *change = find_change(world, path.type);
    RP_ASSUME(change);
    void *copy = rp_arena_copy(&world->drafts, change->value, path.type->size);
    if (!copy) {
        return rp_world_fail(world);
    }
    change->value = copy;
    return rp_path_write_to(world, copy, &path, override.value, NULL);
}
