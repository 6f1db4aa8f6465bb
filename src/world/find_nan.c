// Finding NaN through reflection.
#include "world/find_nan.h"

#include "base/text.h"
#include "reprise/math.h"
#include "world/field.h"
#include "world/rows.h"
#include "world/state.h"

#include <stdio.h>

typedef struct search {
    const rp_world *world;
    uint64_t since;
    bool (*found)(void *context, const char *field);
    void *context;
    bool stopped;
} search;

// The position of the first NaN among `count` numbers, or else `count`.
static size_t first_nan(const char *numbers, size_t count, rp_kind kind) {
    for (size_t i = 0; i < count; i++) {
        float narrow = 0;
        double wide = 0;
        if (kind == RP_KIND_F32) {
            memcpy(&narrow, numbers + i * sizeof narrow, sizeof narrow);
        } else {
            memcpy(&wide, numbers + i * sizeof wide, sizeof wide);
        }
        if (rp_is_nan(narrow) || rp_is_nan_f64(wide)) {
            return i;
        }
    }
    return count;
}

static void report(search *state, const rp_store *store, const rp_type_info *info, uint32_t row,
                   const rp_field *field, size_t item) {
    const char *name = info->type.name;
    char owner[320];
    if (rp_type_is_component(info)) {
        char label[160];
        snprintf(owner, sizeof owner, "%s %s",
                 rp_entity_label(state->world, rp_store_entities(store)[row], label), name);
    } else if (info->type.storage == RP_STORAGE_RESOURCE) {
        snprintf(owner, sizeof owner, "resource %s", name);
    } else if (rp_text_starts_with(name, RP_SWARM_COLUMN_PREFIX)) {
        name += strlen(RP_SWARM_COLUMN_PREFIX);
        const char *dot = strrchr(name, '.');
        snprintf(owner, sizeof owner, "swarm %.*s[%u]",
                 (int)(dot ? (size_t)(dot - name) : strlen(name)), name, row);
    } else {
        snprintf(owner, sizeof owner, "state %s[%u]", name, row);
    }
    char text[512];
    snprintf(text, sizeof text, field->shape == RP_SHAPE_SINGLE ? "%s.%s" : "%s.%s[%zu]", owner,
             field->name, item);
    state->stopped = !state->found(state->context, text);
}

static void search_chunk(search *state, const rp_store *store, const rp_column *column,
                         uint32_t chunk) {
    const rp_type *type = &column->type->type;
    uint32_t first = chunk * RP_CHUNK_ROWS;
    uint32_t end = first + rp_chunk_rows(store->count, chunk);
    for (const rp_field *field = type->fields; field < type->fields + type->field_count; field++) {
        const rp_kind_info *kind = rp_kind_describe(field->kind);
        if (kind->part_kind != RP_KIND_F32 && kind->part_kind != RP_KIND_F64) {
            continue;
        }
        size_t per_row = field->shape == RP_SHAPE_ARRAY ? field->length : 1;
        for (uint32_t row = first; row < end && !state->stopped; row++) {
            const char *value = rp_column_at(column, row);
            size_t count = per_row;
            const char *items = field->shape == RP_SHAPE_LIST
                                    ? rp_field_items(state->world, field, value, &count)
                                    : value + field->offset;
            size_t part = first_nan(items, count * kind->part_count, kind->part_kind);
            if (part < count * kind->part_count) {
                report(state, store, column->type, row, field, part / kind->part_count);
            }
        }
    }
}

static void search_store(search *state, const rp_store *store, bool engine_records) {
    for (uint32_t i = 0; i < store->column_count; i++) {
        const rp_column *column = &store->columns[i];
        if (column->role != RP_COLUMN_STATE || !column->type ||
            column->type->type.field_count == 0 ||
            !rp_column_changed(store, column, state->since)) {
            continue;
        }
        const rp_type *type = &column->type->type;
        if (engine_records !=
            (type->managed && !rp_text_starts_with(type->name, RP_SWARM_COLUMN_PREFIX))) {
            continue;
        }
        for (uint32_t chunk = 0; chunk < rp_chunk_count(store->count) && !state->stopped; chunk++) {
            if (rp_chunk_changed(store, column, chunk, state->since)) {
                search_chunk(state, store, column, chunk);
            }
        }
    }
}

void rp_world_find_nan(const rp_world *world, uint64_t since,
                       bool (*found)(void *context, const char *field), void *context) {
    search state = {world, since, found, context, false};
    for (int engine_records = 0; engine_records < 2; engine_records++) {
        for (size_t i = 0; i < world->ordered_tables.count; i++) {
            search_store(&state, &world->ordered_tables.items[i]->store, engine_records);
        }
        for (size_t i = 0; i < world->types.count; i++) {
            if (world->types.items[i]->type.storage != RP_STORAGE_EMBEDDED) {
                search_store(&state, &world->types.items[i]->store, engine_records);
            }
        }
    }
}
