// What games ask of layers. It changes their rows alone, and the next tick does the rest.
#include "base/report.h"
#include "base/text.h"
#include "scene/cell_actors.h"
#include "world/lifecycle.h"

enum {
    LONGEST_KEY = 255
};

static const char *objection_to_key(const char *key) {
    if (!key[0] || strlen(key) > LONGEST_KEY) {
        return "a key is 1 to 255 bytes long";
    }
    if (rp_text_ends_with(key, ".json")) {
        return "a key is the path from scenes/ with no ending, such as \"town\" for "
               "scenes/town.json";
    }
    for (const char *part = key;; part += strcspn(part, "/") + 1) {
        if (part[0] == '/' || part[0] == '.' || part[0] == '\0' || strchr(part, '\\')) {
            return "a key is a path inside scenes/, with no \"..\", \"//\" or backslash";
        }
        if (!strchr(part, '/')) {
            return NULL;
        }
    }
}

static const char *objection_to_load(const rp_world *world, const char *key, rp_layer_mode mode) {
    const rp_layer_row *row = rp_layer_row_named(world, key);
    if (!rp_world_describe(world, &rp_layer_settings_type)) {
        return "call rp_layers_install first";
    }
    if ((unsigned)mode > RP_LAYER_ADDITIVE) {
        return "its mode is neither RP_LAYER_REPLACE nor RP_LAYER_ADDITIVE";
    }
    if (row && row->mode != mode && row->step != RP_STEP_FAILED) {
        return mode == RP_LAYER_REPLACE ? "it is an additive layer now; unload it first"
                                        : "it is, or is about to be, the whole world";
    }
    return objection_to_key(key);
}

static bool may_change(const rp_world *world) {
    return rp_world_allow_simulating(world, "load or unload a layer") == RP_OK;
}

rp_status rp_layer_load(rp_world *world, const char *key, const rp_layer_desc *desc) {
    rp_layer_desc wanted = desc ? *desc : (rp_layer_desc){0};
    RP_TRY(may_change(world) ? RP_OK : RP_REFUSED);
    const char *objection = objection_to_load(world, key ? key : "", wanted.mode);
    if (objection) {
        rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "cannot load the layer \"%.200s\": %s", key ? key : "", objection);
        return RP_BAD_INPUT;
    }
    return rp_layer_request(world, key,
                            (rp_layer_row){.priority = wanted.priority,
                                           .mode = (uint8_t)wanted.mode,
                                           .has_image = true,
                                           .is_gated = wanted.is_gated});
}

// `last` is the last step from which it may be sent away.
static bool withdraw(rp_world *world, const char *key, rp_layer_step last) {
    const rp_layer_row *row = may_change(world) ? rp_layer_row_named(world, key) : NULL;
    if (!row) {
        return false;
    }
    if (row->step <= RP_STEP_READING || row->step == RP_STEP_FAILED) {
        bool was_coming = row->step != RP_STEP_FAILED;
        rp_layer_row_remove(world, row);
        return was_coming;
    }
    bool is_going = row->wants_unload || row->step == RP_STEP_LEAVING;
    if (row->mode == RP_LAYER_REPLACE || (is_going ? !row->wants_load : row->step > last)) {
        return false;
    }
    rp_layer_row *edited = rp_layer_row_edit(world, row);
    edited->wants_unload = edited->step != RP_STEP_LEAVING;
    edited->wants_load = false;
    return true;
}

bool rp_layer_cancel(rp_world *world, const char *key) {
    return withdraw(world, key, RP_STEP_AT_GATE);
}

bool rp_layer_unload(rp_world *world, const char *key) {
    return withdraw(world, key, RP_STEP_LOADED);
}

bool rp_layer_present(rp_world *world, const char *key) {
    const rp_layer_row *row = may_change(world) ? rp_layer_row_named(world, key) : NULL;
    if (row && row->is_gated) {
        rp_layer_row *edited = rp_layer_row_edit(world, row);
        edited->is_gated = false;
        edited->is_presented_whole = true;
    }
    return row != NULL;
}

static rp_layer_state state_of(const rp_layer_row *row) {
    return row->step == RP_STEP_FAILED                         ? RP_LAYER_FAILED
           : row->wants_unload || row->step >= RP_STEP_LEAVING ? RP_LAYER_UNLOADING
           : row->step == RP_STEP_LOADED                       ? RP_LAYER_LOADED
           : rp_layer_is_at_gate(row)                          ? RP_LAYER_WAITING
           : row->step == RP_STEP_QUEUED                       ? RP_LAYER_QUEUED
                                                               : RP_LAYER_LOADING;
}

static rp_layer_stage stage_of(const rp_layer_row *row) {
    return row->step > RP_STEP_LOADED       ? RP_LAYER_NONE
           : row->step == RP_STEP_LOADED    ? RP_LAYER_ALL
           : row->step >= RP_STEP_AT_GATE   ? RP_LAYER_GPU
           : row->step == RP_STEP_UPLOADING ? RP_LAYER_ASSETS
           : row->step == RP_STEP_BUILDING  ? RP_LAYER_ENTITIES
                                            : RP_LAYER_NONE;
}

// Spawning has most of it.
static float progress_of(const rp_layer_row *row) {
    float spawned =
        row->item_count ? (float)RP_MIN(row->cursor, row->item_count) / (float)row->item_count : 0;
    return row->step > RP_STEP_LOADED                                 ? 0
           : row->step >= RP_STEP_AT_GATE || rp_layer_is_at_gate(row) ? 1
           : row->step >= RP_STEP_BUILDING                            ? 0.9f
           : row->step > RP_STEP_SPAWNING                             ? 0.8f
           : row->step == RP_STEP_SPAWNING                            ? 0.2f + 0.6f * spawned
           : row->step >= RP_STEP_EVICTING                            ? 0.1f
                                                                      : 0;
}

rp_layer_info rp_layer_status(const rp_world *world, const char *key) {
    const rp_layer_row *row = rp_layer_row_named(world, key);
    return row ? (rp_layer_info){state_of(row), stage_of(row), progress_of(row), row->actors}
               : (rp_layer_info){0};
}

const char *rp_layer_of(const rp_world *world, rp_entity actor) {
    size_t count;
    const rp_layer_row *rows = rp_layer_rows(world, &count);
    uint64_t roster = rp_roster_of(world, actor);
    for (size_t i = 0; roster && i < count; i++) {
        if (rows[i].roster / RP_ROSTER_KINDS == roster / RP_ROSTER_KINDS &&
            rows[i].mode != RP_LAYER_REPLACE) {
            return rp_string_text(world, rows[i].key);
        }
    }
    return "";
}

rp_status rp_layers_allow_adoption(const rp_world *world, rp_entity actor, const char *objection) {
    RP_TRY(rp_entity_is_alive(world, actor) ? RP_OK : RP_DEAD_HANDLE);
    RP_TRY(rp_world_allow_simulating(world, "move an actor to a layer"));
    objection = !RP_HAS(world, actor, rp_actor) ? "it is no actor"
                : !rp_entity_is_null(rp_actor_parent(world, actor))
                    ? "it has a parent, and goes where its root does"
                : rp_actor_is_held(world, actor) ? "it is on its way in or out"
                                                 : objection;
    if (!objection) {
        return RP_OK;
    }
    char label[160];
    rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                    "%s cannot be adopted: %s", rp_entity_label(world, actor, label), objection);
    return RP_BAD_INPUT;
}

rp_status rp_layer_adopt(rp_world *world, rp_entity actor, const char *key) {
    const rp_layer_row *row = rp_layer_row_named(world, key);
    // A layer's actors start, and may spawn, before all of it is in play.
    bool takes = row && row->mode != RP_LAYER_REPLACE && row->step >= RP_STEP_RELEASING &&
                 row->step <= RP_STEP_LOADED;
    RP_TRY(rp_layers_allow_adoption(
        world, actor, key && !takes ? "no additive layer with that key is loaded" : NULL));
    RP_TRY(rp_roster_of(world, actor) ? rp_roster_set_former(world, actor, 0) : RP_OK);
    return row && row->mode == RP_LAYER_CELL
               ? rp_cell_take_in(world, actor, rp_roster_level(row->roster))
               : rp_roster_enter(world, actor, row ? row->roster : 0, false);
}
