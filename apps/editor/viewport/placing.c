// Adding actors where the user is looking or pointing.
#include "editor/app.h"
#include "reprise/present.h"
#include "world/engine.h"

#define SOLID(mesh, physics) \
    "\"components\": {\"render\": {\"mesh\": \"" mesh "\"}, \"physics\": {" physics "}}"
#define HAS(component) "\"components\": {\"" component "\": {}}"
#define LIGHT(type) \
    "\"archetype\": \"light\", \"components\": {\"light\": {\"light_type\": \"" type \
    "\", \"intensity\": 10}}"

static const struct preset {
    const char *name, *members; ///< With no name, it is a line.
    float lift, pitch;
} presets[] = {
    {"Empty", "\"archetype\": \"empty\"", 0, 0},
    {0},
    {"Cube", SOLID(RP_MESH_CUBE, ""), 0.5f, 0},
    {"Sphere", SOLID(RP_MESH_SPHERE, "\"collider_shape\": \"Sphere\""), 0.5f, 0},
    {"Capsule", SOLID(RP_MESH_CAPSULE, "\"collider_shape\": \"Capsule\""), 1, 0},
    {"Plane", SOLID(RP_MESH_PLANE, "\"collider_shape\": \"Mesh\""), 0.01f, 0},
    {0},
    {"Camera", "\"archetype\": \"camera\"", 2, 0},
    {"Sun", "\"archetype\": \"light\"", 4, -50},
    {"Point light", LIGHT("point"), 2, 0},
    {"Spot light", LIGHT("spot"), 4, -90},
    {0},
    {"Sprite", HAS("sprite"), 1, 0},
    {"Text", "\"components\": {\"world_text\": {\"text\": \"Text\"}}", 1, 0},
    {"Particles", HAS("particles"), 0.5f, 0},
    {"Decal", HAS("decal"), 0, 0},
    {"Fog volume", HAS("fog_volume"), 2, 0},
    {"Visual zone", HAS("visual_zone"), 2, 0},
    {"Sound", HAS("sound_emitter"), 1, 0},
};

// On the ground, if that is near along the line, and otherwise as far as the camera's pivot.
static rp_vec3 spot_along(const ed_app *app, rp_sight_line line) {
    float distance = app->viewport.camera.distance;
    rp_vec3 spot;
    if (!ed_meet_plane(line, (rp_vec3){0}, rp_vec3_make(0, 1, 0), &spot) ||
        rp_vec3_distance(spot, line.origin) > 4 * distance) {
        spot = rp_vec3_add(line.origin, rp_vec3_scale(line.direction, distance));
    }
    return spot;
}

static rp_vec3 spot_in_view(const ed_app *app) {
    return spot_along(app, rp_view_line(&app->viewport.sight.view, (rp_vec2){0}));
}

static float round_to(float value, float step) {
    return rp_round(rp_round(value / step) * step * 1000) / 1000 + 0.0f;
}

static void add(ed_app *app, struct preset preset, rp_vec3 spot) {
    float step = app->preferences.snaps ? app->preferences.move_step : 0.1f;
    rp_vec3 position = {round_to(spot.x, step), round_to(spot.y + preset.lift, 0.01f),
                        round_to(spot.z, step)};
    const char *turned = preset.pitch != 0
                             ? ed_format(app, ", \"rotation_euler\": %s",
                                         ed_vec3_json(app, rp_vec3_make(preset.pitch, 0, 0)))
                             : "";
    ed_edit(app, "add", "\"name\": %s, \"transform\": {\"position\": %s%s}, %s",
            ed_quote(app, preset.name), ed_vec3_json(app, position), turned, preset.members);
}

// "asset://./models/old_cart.glb" gives "Old cart".
static const char *name_for(ed_app *app, const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return ed_title(app, ed_format(app, "%.*s", (int)strcspn(name, "."), name));
}

static void add_named(ed_app *app, const char *key, const char *name, rp_vec3 spot) {
    add(app,
        (struct preset){name_for(app, name), ed_format(app, "\"%s\": %s", key, ed_quote(app, name)),
                        0, 0},
        spot);
}

static void add_asset(ed_app *app, const rp_item *item, rp_vec3 spot) {
    const char *component = item->kind == RP_ASSET_MODEL     ? "render"
                            : item->kind == RP_ASSET_TEXTURE ? "sprite"
                                                             : "sound_emitter";
    const char *field =
        item->kind == RP_ASSET_MODEL && item->is_built_in ? "mesh" : rp_item_kind_name(item->kind);
    rp_mesh_shape shape = rp_shape_at(item->name);
    float lift = shape == RP_MESH_SHAPE_CAPSULE                                 ? 1
                 : item->kind == RP_ASSET_MODEL && shape == RP_MESH_SHAPE_COUNT ? 0
                                                                                : 0.5f;
    add(app,
        (struct preset){name_for(app, item->name),
                        ed_format(app, "\"components\": {\"%s\": {\"%s\": %s}}", component, field,
                                  ed_quote(app, item->name)),
                        lift, 0},
        spot);
}

void ed_place_item(ed_app *app, size_t index, const rp_vec2 *point) {
    if (index >= app->assets.items.list.count) {
        return;
    }
    const rp_item *item = &app->assets.items.list.items[index];
    rp_vec3 spot = spot_in_view(app);
    rp_entity target = ed_primary(app);
    if (point) {
        rp_sight_line line = ed_line_through(&app->viewport.sight, *point);
        rp_pick pick = rp_world_pick(ed_world(app), line);
        target = pick.actor;
        spot = rp_entity_is_null(target)
                   ? spot_along(app, line)
                   : rp_vec3_add(line.origin, rp_vec3_scale(line.direction, pick.distance));
    }
    if (item->kind == RP_ITEM_PREFAB) {
        add_named(app, "prefab", item->name, spot);
    } else if (item->kind == RP_ASSET_MODEL || item->kind == RP_ASSET_TEXTURE ||
               item->kind == RP_ASSET_SOUND) {
        add_asset(app, item, spot);
    } else if (item->kind == RP_ASSET_MATERIAL && RP_GET(ed_world(app), target, rp_render)) {
        ed_edit(app, "set_field", "\"id\": %s, \"path\": \"render.material\", \"value\": %s",
                ed_quote(app, ed_id_of(app, target)), ed_quote(app, item->name));
    } else if (item->kind == RP_ASSET_SCENE || item->kind == RP_ITEM_RECORDING) {
        (item->kind == RP_ASSET_SCENE ? ed_open_scene : ed_open_recording)(app, item->name);
    } else {
        ed_refuse(app, item->kind == RP_ASSET_MATERIAL ? "drop a material on an actor that is drawn"
                                                       : "drop this on a field in the inspector");
    }
}

static void show_named(ed_app *app, const char *key, const char *name) {
    if (ed_list_line(app, NULL, name, NULL, false)) {
        add_named(app, key, name, spot_in_view(app));
        gui_close_popup();
    }
}

static bool begin_list(ed_app *app, const char *label) {
    bool is_open = gui_begin_menu(label, true);
    ed_mark(app, "menu", label);
    if (is_open) {
        gui_begin_scroller("list", (rp_vec2){14 * gui_em(), 9.5f * gui_row_height()}, false);
    }
    return is_open;
}

static void end_list(void) {
    gui_end_scroller();
    gui_end_menu();
}

void ed_show_add_menu(ed_app *app) {
    const rp_items *items = &app->assets.items;
    const rp_archetype *archetype;
    for (size_t i = 0; i < RP_COUNT(presets); i++) {
        if (!presets[i].name) {
            gui_separator();
        } else if (ed_menu_item(app, presets[i].name, false, true)) {
            add(app, presets[i], spot_in_view(app));
        }
    }
    gui_separator();
    if (begin_list(app, "Archetype")) {
        for (size_t i = 0; (archetype = rp_archetype_at(ed_world(app), i)); i++) {
            show_named(app, "archetype", archetype->name);
        }
        end_list();
    }
    if (begin_list(app, "Prefab")) {
        for (size_t i = 0; i < items->list.count; i++) {
            if (items->list.items[i].kind == RP_ITEM_PREFAB) {
                show_named(app, "prefab", items->list.items[i].name);
            }
        }
        end_list();
    }
}
