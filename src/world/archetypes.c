// Archetypes: named sets of components that actors start from.
#include "world/actors.h"

const rp_archetype *rp_archetype_find(const rp_world *world, const char *name) {
    return rp_map_get(&world->archetypes_by_key, rp_value_key(name, strlen(name)));
}

const rp_archetype *rp_archetype_at(const rp_world *world, size_t index) {
    return index < world->defined_archetypes.count ? world->defined_archetypes.items[index] : NULL;
}

const void *rp_archetype_value(const rp_archetype *archetype, const rp_type *type) {
    for (size_t i = 0; archetype && i < archetype->component_count; i++) {
        if (archetype->components[i].type == type) {
            return archetype->components[i].value;
        }
    }
    return type->defaults;
}

rp_archetype *rp_archetype_keep(rp_world *world, const char *name) {
    rp_arena *arena = &world->arena;
    size_t count = world->changes.count;
    rp_component_value *components = rp_arena_zeroed(arena, count, sizeof *components);
    rp_archetype archetype = {rp_arena_text(arena, name, strlen(name)), components, count};
    for (size_t i = 0; components && i < count; i++) {
        const rp_change *change = &world->changes.items[i];
        components[i].type = &change->type->type;
        components[i].value = rp_arena_copy(arena, change->value, change->type->type.size);
        if (!components[i].value) {
            return NULL;
        }
    }
    rp_archetype *kept =
        components && archetype.name ? rp_arena_copy(arena, &archetype, sizeof archetype) : NULL;
    // Listing it keeps its strings and lists from being reclaimed.
    return kept && RP_ARRAY_PUSH(rp_world_allocator(world), &world->archetypes, kept) ? kept : NULL;
}

rp_status rp_archetype_define(rp_world *world, const char *name,
                              const rp_component_value *components, size_t count) {
    RP_TRY(rp_world_allow_between_ticks(world, "define an archetype"));
    if (!name || !name[0] || rp_archetype_find(world, name)) {
        rp_report_error(&world->services, RP_CODE_BAD_DECLARATION, RP_NOWHERE,
                        "an archetype needs a name of its own, and \"%s\" is not one",
                        name ? name : "");
        return RP_BAD_INPUT;
    }
    world->changes.count = 0;
    for (size_t i = 0; i < count; i++) {
        RP_TRY(rp_changes_add(world, components[i].type, components[i].value, false));
    }
    const rp_allocator *allocator = rp_world_allocator(world);
    rp_archetype *archetype = rp_archetype_keep(world, name);
    if (!archetype ||
        !RP_ARRAY_RESERVE(allocator, &world->defined_archetypes,
                          world->defined_archetypes.count + 1) ||
        !rp_map_put(allocator, &world->archetypes_by_key, rp_value_key(name, strlen(name)),
                    archetype)) {
        return rp_world_fail(world);
    }
    world->defined_archetypes.items[world->defined_archetypes.count++] = archetype;
    return RP_OK;
}
