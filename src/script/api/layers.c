// Loading scenes as layers, and the streaming of a partition.
#include "reprise/layer.h"
#include "reprise/stream.h"
#include "script/api/api.h"

const char *const rp_lua_layer_stages[] = {"none", "entities", "assets", "gpu", "all", NULL};

static const rp_option load_keys[] = {
    RP_OPTION(rp_layer_desc, mode, ENUM, "\"replace\" by default",
              RP_CHOICES("replace", "additive")),
    {"gated", RP_KIND_BOOL, offsetof(rp_layer_desc, is_gated),
     .doc = "Its actors stay out of play until `present_layer`"},
    RP_OPTION(rp_layer_desc, priority, I32, "Lower goes first"),
};
static const rp_options load_options = {"LayerOptions", RP_ALL(load_keys), false};

static const rp_option layer_keys[] = {
    RP_OPTION(
        rp_layer_info, state, ENUM, "",
        RP_CHOICES("absent", "queued", "loading", "waiting", "loaded", "unloading", "failed")),
    RP_OPTION(rp_layer_info, stage, ENUM, "", .choices = rp_lua_layer_stages),
    RP_OPTION(rp_layer_info, progress, F32, "From 0 to 1"),
    RP_OPTION(rp_layer_info, actors, U32, "That it has spawned"),
};
static const rp_options layer_table = {"LayerStatus", RP_ALL(layer_keys), true};

static int load_layer(lua_State *L, rp_context *cx) {
    rp_layer_desc desc = {0};
    rp_lua_read_options(L, 3, &load_options, &desc);
    rp_layer_load(cx->world, rp_lua_check_text(L, 2), &desc);
    return 0;
}

static int cancel_layer(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_layer_cancel(cx->world, rp_lua_check_text(L, 2)));
}

static int unload_layer(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_layer_unload(cx->world, rp_lua_check_text(L, 2)));
}

static int present_layer(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_layer_present(cx->world, rp_lua_check_text(L, 2)));
}

static int layer_status(lua_State *L, rp_context *cx) {
    rp_layer_info info = rp_layer_status(cx->world, rp_lua_check_text(L, 2));
    rp_lua_push_options(L, &layer_table, &info);
    return 1;
}

static int layer_of(lua_State *L, rp_context *cx) {
    const char *key = rp_layer_of(cx->world, rp_lua_check_entity(L, 2));
    lua_pushstring(L, key[0] ? key : NULL);
    return 1;
}

static int layer_adopt(lua_State *L, rp_context *cx) {
    const char *key = lua_isnoneornil(L, 3) ? NULL : rp_lua_check_text(L, 3);
    return rp_lua_give_status(L, rp_layer_adopt(cx->world, rp_lua_check_entity(L, 2), key));
}

static const rp_binding layer_bindings[] = {
    {"load_layer", load_layer, RP_USE_SIMULATION, "key: string, options?: LayerOptions", "",
     "rp_layer_load", "Queues the scene `scenes/KEY.json`, to replace the world or to join it."},
    {"cancel_layer", cancel_layer, RP_USE_SIMULATION, "key: string", "boolean", "rp_layer_cancel",
     "Withdraws a load that has not been presented, and says whether there was one."},
    {"unload_layer", unload_layer, RP_USE_SIMULATION, "key: string", "boolean", "rp_layer_unload",
     "Despawns an additive layer's actors over some ticks, or cancels a load."},
    {"present_layer", present_layer, RP_USE_SIMULATION, "key: string", "boolean",
     "rp_layer_present", "Opens a layer's gate, also before it has come to it."},
    {"layer_status", layer_status, RP_USE_ANYWHERE, "key: string", "LayerStatus", "rp_layer_status",
     "How far a layer has come."},
    {"layer_of", layer_of, RP_USE_ANYWHERE, "actor: Entity?", "string?", "rp_layer_of",
     "The key of the additive layer or the cell that an actor belongs to."},
    {"layer_adopt", layer_adopt, RP_USE_SIMULATION, "actor: Entity?, key?: string", "boolean",
     "rp_layer_adopt",
     "Has a root actor go when a loaded layer goes, or with no key, go with none."},
};
const rp_topic rp_layer_topic = {"Layers", RP_ALL(layer_bindings), {&load_options, &layer_table}};

static const rp_option stream_keys[] = {
    RP_OPTION(rp_stream_info, is_active, BOOL, "Whether the scene is partitioned"),
    RP_OPTION(rp_stream_info, is_warming_up, BOOL, "For a loading screen"),
    RP_OPTION(rp_stream_info, has_focus, BOOL, ""),
    RP_OWN_OPTION("focus_cell", "vec3", "Of the default grid"),
    RP_OPTION(rp_stream_info, authored, U32, "Cells that the scene has actors in"),
    RP_OPTION(rp_stream_info, resident, U32, "Loaded, or near and with nothing to load"),
    RP_OPTION(rp_stream_info, pending, U32, "Still to come"),
    RP_OPTION(rp_stream_info, failed, U32, "Their last try failed"),
    RP_OPTION(rp_stream_info, kept, U32, "Actors that have changed and are not loaded"),
    RP_OPTION(rp_stream_info, progress, F32, "From 0 to 1"),
};
static const rp_options stream_table = {"StreamStatus", RP_ALL(stream_keys), true};

static int set_stream_focus(lua_State *L, rp_context *cx) {
    rp_entity actor;
    return rp_lua_give_status(L, rp_lua_to_entity(L, 2, &actor)
                                     ? rp_stream_follow(cx->world, actor)
                                     : rp_stream_set_focus(cx->world, rp_lua_check_vec3(L, 2)));
}

static int stream_status(lua_State *L, rp_context *cx) {
    rp_stream_info info = rp_stream_status(cx->world);
    rp_lua_charge(L, 10 * ((uint64_t)info.resident + info.pending));
    rp_lua_push_options(L, &stream_table, &info);
    rp_lua_push_cell(L, info.focus_cell);
    lua_setfield(L, -2, "focus_cell");
    return 1;
}

static int is_warming_up(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_stream_is_warming_up(cx->world));
}

static int warm_up(lua_State *L, rp_context *cx) {
    (void)L;
    rp_stream_warm_up(cx->world);
    return 0;
}

static int is_resident(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_stream_is_resident(cx->world, rp_lua_check_vec3(L, 2)));
}

static int stream_adopt(lua_State *L, rp_context *cx) {
    return rp_lua_give_status(L, rp_stream_adopt(cx->world, rp_lua_check_entity(L, 2)));
}

static int forget_changes(lua_State *L, rp_context *cx) {
    (void)L;
    rp_stream_forget_changes(cx->world);
    return 0;
}

static const rp_binding stream_bindings[] = {
    {"set_stream_focus", set_stream_focus, RP_USE_SIMULATION, "focus?: Entity|Vec3Like", "boolean",
     "rp_stream_set_focus rp_stream_follow",
     "Has cells load around an actor or a point, or with neither around the camera."},
    {"stream_status", stream_status, RP_USE_ANYWHERE, "", "StreamStatus", "rp_stream_status",
     "Counts of cells, over all grids."},
    {"is_warming_up", is_warming_up, RP_USE_ANYWHERE, "", "boolean", "rp_stream_is_warming_up",
     "Whether the first cells around the focus are still to come."},
    {"warm_up", warm_up, RP_USE_SIMULATION, "", "", "rp_stream_warm_up",
     "Waits for the cells around the focus again, as after a teleport."},
    {"is_resident", is_resident, RP_USE_ANYWHERE, "position: vec3", "boolean",
     "rp_stream_is_resident", "Whether the cells at a position are loaded."},
    {"stream_adopt", stream_adopt, RP_USE_SIMULATION, "actor: Entity?", "boolean",
     "rp_stream_adopt",
     "Has a root actor come and go with the cell that it is in, as those of the scene do."},
    {"forget_changes", forget_changes, RP_USE_SIMULATION, "", "", "rp_stream_forget_changes",
     "Drops what is kept of actors that are not loaded, so that their cells load as the scene has "
     "them."},
};
const rp_topic rp_stream_topic = {"Streaming", RP_ALL(stream_bindings), {&stream_table}};
