// Comparing two worlds through reflection.
#include "world/diff.h"

#include "base/text.h"
#include "world/actors.h"
#include "world/alike.h"
#include "world/field.h"
#include "world/rows.h"
#include "world/spell.h"

#include <stdio.h>

// One type as each world knows it. Either may be null.
typedef struct type_pair {
    const rp_type_info *infos[2];
    bool same_layout;
} type_pair;

typedef struct comparing {
    const rp_world *worlds[2];
    bool (*found)(void *context, const rp_difference *difference);
    void *context;
    RP_ARRAY(type_pair) types;
    bool only_shared;
    bool engine_pass; // Comparing the engine's own records.
    bool any, stopped, failed;
    rp_buffer texts[2];
    // What is being compared: an entity of each world, or else `subject`.
    rp_entity entities[2];
    const char *subject;
    char counted_swarm[128]; // The last whose counts were found to differ.
} comparing;

static void report(comparing *state, const char *type, const char *field) {
    char label[160];
    int side = state->entities[0].index ? 0 : 1;
    rp_difference difference = {
        state->subject ? state->subject
                       : rp_entity_label(state->worlds[side], state->entities[side], label),
        type,
        field,
        {rp_buffer_text(&state->texts[0]), rp_buffer_text(&state->texts[1])},
    };
    state->failed |= state->texts[0].failed || state->texts[1].failed;
    state->stopped = state->stopped || state->failed || !state->found(state->context, &difference);
    state->any = true;
    rp_buffer_clear(&state->texts[0]);
    rp_buffer_clear(&state->texts[1]);
}

static void report_presence(comparing *state, const char *type, const char *field, bool in_first) {
    rp_buffer_append_text(&state->texts[0], in_first ? "present" : "absent");
    rp_buffer_append_text(&state->texts[1], in_first ? "absent" : "present");
    report(state, type, field);
}

// For items at equal positions, the first position that differs. Else SIZE_MAX.
static size_t first_different_item(const comparing *state, const rp_field *const fields[2],
                                   const void *const values[2], const char *items[2]) {
    size_t counts[2];
    for (int side = 0; side < 2; side++) {
        items[side] =
            rp_field_items(state->worlds[side], fields[side], values[side], &counts[side]);
    }
    size_t size = rp_kind_describe(fields[0]->kind)->size;
    bool aligned = fields[0]->shape != RP_SHAPE_SINGLE && counts[0] == counts[1];
    for (size_t i = 0; aligned && i < counts[0]; i++) {
        if (memcmp(items[0] + i * size, items[1] + i * size, size) != 0) {
            items[0] += i * size;
            items[1] += i * size;
            return i;
        }
    }
    return SIZE_MAX;
}

static void compare_field(comparing *state, const char *type, const rp_field *const fields[2],
                          const void *const values[2]) {
    bool same_form = rp_field_same_form(fields[0], fields[1]);
    if (same_form &&
        memcmp((const char *)values[0] + fields[0]->offset,
               (const char *)values[1] + fields[1]->offset, rp_field_size(fields[0])) == 0) {
        return;
    }
    if (!same_form && state->only_shared && rp_fields_hold_alike(state->worlds, fields, values)) {
        return;
    }
    const char *items[2];
    size_t item = same_form ? first_different_item(state, fields, values, items) : SIZE_MAX;
    for (int side = 0; side < 2; side++) {
        if (item == SIZE_MAX) {
            rp_field_spell(&state->texts[side], state->worlds[side], fields[side], values[side]);
        } else {
            rp_item_spell(&state->texts[side], state->worlds[side], fields[side], items[side]);
        }
    }
    // A retyped field with the same value is no difference, nor is a reference to the same actor.
    bool reads_alike =
        strcmp(rp_buffer_text(&state->texts[0]), rp_buffer_text(&state->texts[1])) == 0;
    if (reads_alike && (!same_form || fields[0]->kind == RP_KIND_ENTITY)) {
        rp_buffer_clear(&state->texts[0]);
        rp_buffer_clear(&state->texts[1]);
        return;
    }
    char name[192];
    snprintf(name, sizeof name, item == SIZE_MAX ? "%s" : "%s[%zu]", fields[0]->name, item);
    report(state, type, name);
}

static bool have_same_bytes(type_pair pair, const void *const values[2]) {
    return pair.same_layout && values[0] && values[1] &&
           memcmp(values[0], values[1], pair.infos[0]->type.size) == 0;
}

static void compare_values(comparing *state, const char *name, type_pair pair,
                           const void *const values[2]) {
    if (!values[0] || !values[1]) {
        if (values[0] || values[1]) {
            report_presence(state, name, NULL, values[0] != NULL);
        }
        return;
    }
    if (have_same_bytes(pair, values)) {
        return;
    }
    for (int side = 0; side < (state->only_shared ? 1 : 2); side++) {
        const rp_type *type = &pair.infos[side]->type;
        for (uint32_t i = 0; i < type->field_count && !state->stopped; i++) {
            const rp_field *other =
                rp_type_find_field(&pair.infos[!side]->type, type->fields[i].name);
            if (!other && !state->only_shared) {
                report_presence(state, name, type->fields[i].name, side == 0);
            } else if (other && side == 0) {
                compare_field(state, name, (const rp_field *[]){&type->fields[i], other}, values);
            }
        }
    }
}

static const rp_type_info *either(type_pair pair) {
    return pair.infos[0] ? pair.infos[0] : pair.infos[1];
}

// What follows `prefix` in the name of a swarm's rows. Null for any other type.
static const char *swarm_part(const rp_type *type, const char *prefix) {
    bool matches = type->storage == RP_STORAGE_ROWS && type->field_count == 1 &&
                   rp_text_starts_with(type->name, prefix);
    return matches ? type->name + strlen(prefix) : NULL;
}

static bool is_in_this_pass(const comparing *state, const rp_type_info *info) {
    bool is_engine_record = info->type.managed && strcmp(info->type.name, "actor") != 0 &&
                            info->type.storage != RP_STORAGE_RESOURCE &&
                            !swarm_part(&info->type, RP_SWARM_COLUMN_PREFIX);
    return !state->stopped && is_engine_record == state->engine_pass;
}

static void compare_entities(comparing *state) {
    for (size_t i = 0; i < state->types.count; i++) {
        type_pair pair = state->types.items[i];
        if (!rp_type_is_component(either(pair)) || !is_in_this_pass(state, either(pair))) {
            continue;
        }
        const void *values[2];
        for (int side = 0; side < 2; side++) {
            values[side] = pair.infos[side]
                               ? rp_entity_stored(state->worlds[side], state->entities[side].index,
                                                  pair.infos[side])
                               : NULL;
        }
        compare_values(state, either(pair)->type.name, pair, values);
    }
}

static rp_entity counterpart(const rp_world *world, rp_entity entity, const rp_world *other) {
    const rp_actor *actor = RP_GET(world, entity, rp_actor);
    if (actor) {
        return rp_entity_at(other, rp_actor_index_of_uid(other, actor->uid));
    }
    bool matches = rp_entity_is_alive(other, entity) && !RP_HAS(other, entity, rp_actor);
    return matches ? entity : (rp_entity){0};
}

static void compare_all_entities(comparing *state, int side, bool actors) {
    const rp_world *world = state->worlds[side];
    state->subject = NULL;
    for (uint32_t index = 1; index < world->slots.count && !state->stopped; index++) {
        rp_entity entity = rp_entity_at(world, index);
        if (!rp_entity_is_alive(world, entity) || RP_HAS(world, entity, rp_actor) != actors) {
            continue;
        }
        state->entities[side] = entity;
        state->entities[!side] = counterpart(world, entity, state->worlds[!side]);
        if (state->entities[!side].index == 0 && !state->engine_pass) {
            report_presence(state, NULL, NULL, side == 0);
        } else if (state->entities[!side].index != 0 && side == 0) {
            compare_entities(state);
        }
    }
}

static void compare_stores(comparing *state, type_pair pair) {
    const rp_type *type = &either(pair)->type;
    bool is_resource = type->storage == RP_STORAGE_RESOURCE;
    state->subject = is_resource ? "resource" : "state";
    for (uint32_t row = 0; !state->stopped; row++) {
        const void *values[2];
        for (int side = 0; side < 2; side++) {
            const rp_type_info *info = pair.infos[side];
            bool has = info && !rp_type_is_component(info) && row < info->store.count;
            values[side] = has ? rp_column_at(rp_type_values(info), row) : NULL;
        }
        char name[192];
        snprintf(name, sizeof name, is_resource ? "%s" : "%s[%u]", type->name, row);
        compare_values(state, name, pair, values);
        if (!values[0] || !values[1]) {
            return;
        }
    }
}

static uint32_t row_count(const rp_type_info *info) {
    return info && !rp_type_is_component(info) ? info->store.count : 0;
}

static void compare_swarm_column(comparing *state, type_pair pair, const char *part) {
    char swarm[sizeof state->counted_swarm];
    char label[192];
    const char *dot = strrchr(part, '.');
    snprintf(swarm, sizeof swarm, "%.*s", (int)(dot ? (size_t)(dot - part) : strlen(part)), part);
    uint32_t counts[2] = {row_count(pair.infos[0]), row_count(pair.infos[1])};
    state->subject = "swarm";
    if (!pair.infos[0] || !pair.infos[1]) {
        if (counts[0] != counts[1]) {
            report_presence(state, swarm, either(pair)->type.fields->name, counts[0] > 0);
        }
        return;
    }
    if (counts[0] != counts[1] && strcmp(state->counted_swarm, swarm) != 0) {
        memcpy(state->counted_swarm, swarm, strlen(swarm) + 1);
        rp_buffer_format(&state->texts[0], "%u members", counts[0]);
        rp_buffer_format(&state->texts[1], "%u members", counts[1]);
        report(state, swarm, NULL);
    }
    const rp_column *a = rp_type_values(pair.infos[0]);
    const rp_column *b = rp_type_values(pair.infos[1]);
    for (uint32_t row = 0; row < RP_MIN(counts[0], counts[1]) && !state->stopped; row++) {
        const void *values[2] = {rp_column_at(a, row), rp_column_at(b, row)};
        if (!have_same_bytes(pair, values)) {
            snprintf(label, sizeof label, "%s[%u]", swarm, row);
            compare_values(state, label, pair, values);
        }
    }
}

static uint64_t marks_in(const rp_type_info *info, uint32_t word) {
    uint64_t marks = 0;
    if (word < row_count(info) && info->type.size == sizeof marks) {
        memcpy(&marks, rp_column_at(rp_type_values(info), word), sizeof marks);
    }
    return marks;
}

static void compare_retired(comparing *state, type_pair pair, const char *swarm) {
    state->subject = "swarm";
    uint32_t words = RP_MAX(row_count(pair.infos[0]), row_count(pair.infos[1]));
    for (uint32_t word = 0; word < words; word++) {
        uint64_t first = marks_in(pair.infos[0], word);
        uint64_t left = first ^ marks_in(pair.infos[1], word);
        for (; left && !state->stopped; left &= left - 1) {
            int bit = __builtin_ctzll(left);
            char label[192];
            snprintf(label, sizeof label, "%s[%u]", swarm, word * 64 + (uint32_t)bit);
            rp_buffer_append_text(&state->texts[!(first >> bit & 1)], "retired");
            rp_buffer_append_text(&state->texts[first >> bit & 1], "not retired");
            report(state, label, NULL);
        }
    }
}

static void compare_worlds(comparing *state) {
    for (int actors = 1; actors >= 0; actors--) {
        compare_all_entities(state, 0, actors);
        compare_all_entities(state, 1, actors);
    }
    for (size_t i = 0; i < state->types.count; i++) {
        const rp_type_info *info = either(state->types.items[i]);
        if (rp_type_is_component(info) || !is_in_this_pass(state, info)) {
            continue;
        }
        const char *column = swarm_part(&info->type, RP_SWARM_COLUMN_PREFIX);
        const char *retired = swarm_part(&info->type, RP_SWARM_RETIRED_PREFIX);
        if (column) {
            compare_swarm_column(state, state->types.items[i], column);
        } else if (retired) {
            compare_retired(state, state->types.items[i], retired);
        } else {
            compare_stores(state, state->types.items[i]);
        }
    }
}

// With every value equal, two worlds can still hand out rows in different orders.
static void compare_order(comparing *state, const rp_store *a, const rp_store *b,
                          const char *type) {
    for (uint32_t row = 0; row < RP_MIN(a->count, b->count) && !state->any; row++) {
        rp_entity entities[2] = {rp_store_entities(a)[row], rp_store_entities(b)[row]};
        if (!rp_entity_equals(entities[0], entities[1])) {
            for (int side = 0; side < 2; side++) {
                char label[160];
                rp_buffer_format(&state->texts[side], "row %u is %s, with handle %u:%u", row,
                                 rp_entity_label(state->worlds[side], entities[side], label),
                                 entities[side].index, entities[side].generation);
            }
            state->subject = "order";
            report(state, type, NULL);
        }
    }
}

static void compare_orders(comparing *state) {
    const rp_world *a = state->worlds[0];
    for (size_t i = 0; i < a->ordered_tables.count; i++) {
        const rp_store *store = &a->ordered_tables.items[i]->store;
        const rp_table *other = rp_map_get(&state->worlds[1]->tables_by_key, store->key);
        if (other) {
            compare_order(state, store, &other->store, NULL);
        }
    }
    for (size_t i = 0; i < state->types.count; i++) {
        const rp_type_info *const *infos = state->types.items[i].infos;
        if (infos[0] && infos[1] && infos[0]->type.storage == RP_STORAGE_ATTACHABLE &&
            infos[1]->type.storage == RP_STORAGE_ATTACHABLE) {
            compare_order(state, &infos[0]->store, &infos[1]->store, infos[0]->type.name);
        }
    }
}

static bool is_hashed(const rp_type_info *info) {
    return !info->is_derived && !info->type.presentation;
}

static const rp_type_info *successor_in(const rp_world *world, const rp_type_info *info) {
    const rp_type *type = rp_world_find_type(world, info->type.name);
    return type ? rp_type_lookup(world, type) : NULL;
}

static bool pair_shared_types(comparing *state) {
    const rp_world *a = state->worlds[0];
    for (size_t i = 0; i < a->types.count; i++) {
        const rp_type_info *old = a->types.items[i];
        type_pair pair = {.infos = {old, successor_in(state->worlds[1], old)}};
        bool is_shared = pair.infos[1] && is_hashed(old) && is_hashed(pair.infos[1]) &&
                         rp_type_is_component(old) == rp_type_is_component(pair.infos[1]);
        if (is_shared && !RP_ARRAY_PUSH(rp_world_allocator(a), &state->types, pair)) {
            return false;
        }
    }
    return true;
}

// Merges the two worlds' lists of types, which are in order of name.
static bool pair_types(comparing *state) {
    const rp_world *a = state->worlds[0];
    const rp_world *b = state->worlds[1];
    for (size_t i = 0, j = 0; i < a->types.count || j < b->types.count;) {
        int order = i == a->types.count ? 1
                    : j == b->types.count
                        ? -1
                        : strcmp(a->types.items[i]->type.name, b->types.items[j]->type.name);
        type_pair pair = {0};
        pair.infos[0] = order <= 0 ? a->types.items[i++] : NULL;
        pair.infos[1] = order >= 0 ? b->types.items[j++] : NULL;
        if (is_hashed(either(pair)) && !RP_ARRAY_PUSH(rp_world_allocator(a), &state->types, pair)) {
            return false;
        }
    }
    return true;
}

static rp_status compare(comparing state) {
    const rp_allocator *allocator = rp_world_allocator(state.worlds[0]);
    state.texts[0] = state.texts[1] = (rp_buffer){.allocator = allocator};
    state.failed = !(state.only_shared ? pair_shared_types(&state) : pair_types(&state));
    for (size_t i = 0; i < state.types.count; i++) {
        type_pair *pair = &state.types.items[i];
        pair->same_layout = pair->infos[0] && pair->infos[1] &&
                            rp_type_same_layout(&pair->infos[0]->type, &pair->infos[1]->type);
    }
    if (!state.failed) {
        compare_worlds(&state);
        state.engine_pass = true;
        compare_worlds(&state);
    }
    if (!state.failed && !state.only_shared) {
        compare_orders(&state);
    }
    RP_ARRAY_FREE(allocator, &state.types);
    rp_buffer_free(&state.texts[0]);
    rp_buffer_free(&state.texts[1]);
    return state.failed ? rp_report_out_of_memory(&state.worlds[0]->services) : RP_OK;
}

rp_status rp_world_diff(const rp_world *a, const rp_world *b,
                        bool (*found)(void *context, const rp_difference *difference),
                        void *context) {
    return compare((comparing){.worlds = {a, b}, .found = found, .context = context});
}

rp_status rp_world_diff_shared(const rp_world *a, const rp_world *b,
                               bool (*found)(void *context, const rp_difference *difference),
                               void *context) {
    return compare(
        (comparing){.worlds = {a, b}, .found = found, .context = context, .only_shared = true});
}

static bool stop_at_first(void *context, const rp_difference *difference) {
    (void)difference;
    *(bool *)context = true;
    return false;
}

bool rp_world_shared_fields_differ(const rp_world *a, const rp_world *b) {
    bool differ = false;
    return rp_world_diff_shared(a, b, stop_at_first, &differ) != RP_OK || differ;
}

bool rp_world_keeps_layouts(const rp_world *a, const rp_world *b) {
    for (size_t i = 0; i < a->types.count; i++) {
        const rp_type_info *old = a->types.items[i];
        const rp_type_info *next = successor_in(b, old);
        bool is_kept = next && is_hashed(next) && strcmp(next->type.name, old->type.name) == 0 &&
                       next->type.storage == old->type.storage &&
                       rp_type_same_layout(&old->type, &next->type);
        if (is_hashed(old) && !is_kept) {
            return false;
        }
    }
    return true;
}
