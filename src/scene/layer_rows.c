// Finding, adding and removing the rows of layers.
#include "scene/layer_rows.h"

#include "reprise/time.h"

static RP_COMPONENT_DEFINE(rp_layer_row, .name = "layers.layer", .storage = RP_STORAGE_ROWS,
                           .managed = true);

#define layer_counters_FIELDS(F) F(u64, requests, 0) F(string, replaced_by, "")
RP_STRUCT_(layer_counters);
static RP_COMPONENT_DEFINE(layer_counters, .name = "layers.counters",
                           .storage = RP_STORAGE_RESOURCE, .managed = true);

rp_status rp_layer_rows_register(rp_world *world) {
    RP_TRY(rp_world_register(world, &rp_layer_row_type));
    return rp_world_register(world, &layer_counters_type);
}

const rp_layer_row *rp_layer_rows(const rp_world *world, size_t *count) {
    *count = 0;
    return rp_world_describe(world, &rp_layer_row_type)
               ? rp_rows_get(world, &rp_layer_row_type, count)
               : NULL;
}

bool rp_layer_rows_changed(const rp_world *world, uint64_t since) {
    return rp_type_changed(world, &rp_layer_row_type, since);
}

static size_t position_of(const rp_layer_row *rows, size_t count, rp_string key) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        bool is_before = rows[middle].key.key < key.key;
        low = is_before ? middle + 1 : low;
        count = is_before ? count : middle;
    }
    return low;
}

const rp_layer_row *rp_layer_row_find(const rp_world *world, rp_string key) {
    size_t count;
    const rp_layer_row *rows = rp_layer_rows(world, &count);
    size_t at = position_of(rows, count, key);
    return at < count && rp_string_equals(rows[at].key, key) ? &rows[at] : NULL;
}

const rp_layer_row *rp_layer_row_named(const rp_world *world, const char *key) {
    return key ? rp_layer_row_find(world, (rp_string){rp_value_key(key, strlen(key))}) : NULL;
}

static size_t index_of(const rp_world *world, const rp_layer_row *row) {
    size_t count;
    return (size_t)(row - rp_layer_rows(world, &count));
}

rp_layer_row *rp_layer_row_edit(rp_world *world, const rp_layer_row *row) {
    return rp_rows_edit(world, &rp_layer_row_type, index_of(world, row), 1);
}

void rp_layer_row_remove(rp_world *world, const rp_layer_row *row) {
    rp_rows_remove(world, &rp_layer_row_type, index_of(world, row));
}

static layer_counters *edit_counters(rp_world *world) {
    return rp_managed_edit_resource(world, &layer_counters_type);
}

static void request_again(rp_world *world, rp_layer_row *row, rp_layer_row wanted) {
    row->priority = wanted.priority;
    if (row->wants_unload || row->step == RP_STEP_LEAVING) {
        row->order = row->wants_load ? row->order : edit_counters(world)->requests++;
        row->wants_load = true;
        row->is_gated = wanted.is_gated;
        row->has_image = wanted.has_image;
    }
}

rp_status rp_layer_request(rp_world *world, const char *key, rp_layer_row wanted) {
    RP_TRY(rp_value_store(world, key, strlen(key), &wanted.key.key));
    const rp_layer_row *old = rp_layer_row_find(world, wanted.key);
    bool starts_anew = !old || old->step == RP_STEP_FAILED ||
                       (old->mode == RP_LAYER_REPLACE && old->step >= RP_STEP_STARTING);
    if (!starts_anew) {
        request_again(world, rp_layer_row_edit(world, old), wanted);
        return RP_OK;
    }
    wanted.roster =
        wanted.roster ? wanted.roster : (wanted.key.key & ~UINT64_C(63)) | RP_ROSTER_OF_LAYER;
    wanted.order = edit_counters(world)->requests++;
    if (old) {
        *rp_layer_row_edit(world, old) = wanted;
        return RP_OK;
    }
    size_t count;
    const rp_layer_row *rows = rp_layer_rows(world, &count);
    return rp_rows_insert(world, &rp_layer_row_type, position_of(rows, count, wanted.key), &wanted);
}

void rp_layers_note_replaced(rp_world *world, rp_string key) {
    edit_counters(world)->replaced_by = key;
}

const char *rp_layers_replaced_by(const rp_world *world) {
    const layer_counters *counters = RP_GET_RESOURCE(world, layer_counters);
    return counters ? rp_string_text(world, counters->replaced_by) : "";
}

bool rp_layer_owns(const rp_world *world, uint64_t layer, rp_entity actor) {
    return rp_roster_of(world, actor) / RP_ROSTER_KINDS == layer / RP_ROSTER_KINDS;
}

static bool needs_image(const rp_layer_row *row, uint64_t tick) {
    return row->has_image && row->step >= RP_STEP_READING && row->step <= RP_STEP_NOTING &&
           row->due <= tick && !rp_layer_is_at_gate(row) &&
           (!row->wants_unload || row->step == RP_STEP_NOTING);
}

bool rp_layers_next_need(const rp_world *world, size_t *cursor, rp_layer_need *need) {
    size_t count;
    const rp_layer_row *rows = rp_layer_rows(world, &count);
    while (*cursor < count) {
        const rp_layer_row *row = &rows[(*cursor)++];
        bool uploads = row->has_image && row->step == RP_STEP_UPLOADING;
        if (uploads || needs_image(row, RP_GET_RESOURCE(world, rp_clock)->tick)) {
            *need = (rp_layer_need){rp_string_text(world, row->key),
                                    uploads ? RP_LAYER_GPU : RP_LAYER_ENTITIES};
            return true;
        }
    }
    return false;
}

void rp_layers_postpone(rp_world *world, const char *key) {
    const rp_layer_row *row = rp_layer_row_named(world, key);
    if (row && row->step >= RP_STEP_READING && row->step <= RP_STEP_UPLOADING) {
        rp_layer_row_edit(world, row)->is_postponed = true;
    }
}

void rp_layers_fail(rp_world *world, const char *key) {
    const rp_layer_row *row = rp_layer_row_named(world, key);
    if (row && needs_image(row, RP_GET_RESOURCE(world, rp_clock)->tick)) {
        rp_layer_row_edit(world, row)->has_failed = true;
    }
}
