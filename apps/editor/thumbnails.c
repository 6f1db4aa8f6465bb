// Drawing thumbnails.
#include "base/report.h"
#include "editor/app.h"
#include "reprise/present.h"

enum {
    SIDE = 128,
    FRAMED_DESCENDANTS = 1000,
};

typedef struct ed_thumbnail {
    ed_picture picture;
    bool was_tried;
} ed_thumbnail;

void ed_thumbnails_free(ed_app *app) {
    ed_thumbnails *thumbnails = &app->assets.thumbnails;
    for (size_t i = 0; i < thumbnails->list.count; i++) {
        ed_picture_free(&thumbnails->list.items[i].picture);
    }
    RP_ARRAY_FREE(&app->services->allocator, &thumbnails->list);
    rp_stage_destroy(thumbnails->stage);
    rp_game_code_unload(&thumbnails->code);
    *thumbnails = (ed_thumbnails){0};
}

// The members of an actor that shows an item. Null if none can.
static const char *subject_of(ed_app *app, const rp_item *item) {
    const char *name = ed_quote(app, item->name);
    switch (item->is_broken ? RP_ITEM_KIND_COUNT : item->kind) {
    case RP_ASSET_MODEL:
        return ed_format(app, "\"components\": {\"render\": {\"%s\": %s}}",
                         item->is_built_in ? "mesh" : "model", name);
    case RP_ASSET_MATERIAL:
        return ed_format(app,
                         "\"components\": {\"render\": {\"mesh\": \"" RP_MESH_SPHERE
                         "\", \"material\": %s}}",
                         name);
    case RP_ASSET_TEXTURE:
        return ed_format(app, "\"components\": {\"sprite\": {\"texture\": %s}}", name);
    case RP_ITEM_PREFAB:
        return ed_format(app, "\"prefab\": %s", name);
    default:
        return NULL;
    }
}

static bool open_stage(ed_app *app) {
    ed_thumbnails *thumbnails = &app->assets.thumbnails;
    const rp_project *project = app->editor->stage->project;
    thumbnails->quiet = rp_services_quiet(app->services);
    if (!thumbnails->stage &&
        rp_game_code_share(&thumbnails->quiet, &project->code, &thumbnails->code) == RP_OK) {
        thumbnails->stage = rp_stage_create(&thumbnails->quiet);
        if (thumbnails->stage) {
            rp_stage_open(thumbnails->stage, app->editor->project, &thumbnails->code,
                          project->catalog);
        }
    }
    return thumbnails->stage && thumbnails->stage->world;
}

static void draw(ed_app *app, const char *subject, bool is_flat, ed_picture *picture) {
    rp_stage *stage = app->assets.thumbnails.stage;
    const char *scene = ed_format(
        app,
        "{\"resources\": {\"sky\": {\"zenith\": [0.3, 0.33, 0.39, 1], \"horizon\": [0.3, 0.33, "
        "0.39, 1], "
        "\"ground\": [0.2, 0.22, 0.26, 1], \"ambient\": 4, \"haze_distance\": 0}}, \"actors\": ["
        "{\"id\": \"sun\", \"archetype\": \"light\", \"transform\": {\"rotation_euler\": [-50, 60, "
        "0]}}, "
        "{\"id\": \"subject\", %s}]}",
        subject);
    if (rp_stage_load(stage, NULL, scene, strlen(scene)) != RP_OK) {
        return;
    }
    rp_box box =
        rp_actor_tree_box(stage->world, rp_actor_find(stage->world, "subject"), FRAMED_DESCENDANTS);
    rp_fly_camera camera = {.pitch = is_flat ? 0 : -22, .yaw = is_flat ? 0 : 30};
    camera.distance = rp_vec3_distance(box.low, box.high) * (is_flat ? 0.8f : 1.05f);
    camera.position =
        rp_vec3_subtract(rp_vec3_lerp(box.low, box.high, 0.5f), rp_fly_pivot(&camera));
    rp_publish_desc desc = {.width = SIDE,
                            .height = SIDE,
                            .lens = {RP_LENS_REPLACES, rp_fly_view(&camera, 1), NULL, 0}};
    if (camera.distance > 0) {
        ed_paint(&app->painter, rp_stage_publish(stage, desc), false, picture);
    }
}

uint32_t ed_thumbnail_of(ed_app *app, size_t item) {
    ed_thumbnails *thumbnails = &app->assets.thumbnails;
    const rp_item *described = &app->assets.items.list.items[item];
    if (thumbnails->staging != app->editor->stagings) {
        ed_thumbnails_free(app);
        thumbnails->staging = app->editor->stagings;
    }
    while (thumbnails->list.count <= item) {
        if (!app->painter.renderer ||
            !RP_ARRAY_PUSH(&app->services->allocator, &thumbnails->list, (ed_thumbnail){0})) {
            return 0;
        }
    }
    ed_thumbnail *thumbnail = &thumbnails->list.items[item];
    const char *subject = thumbnail->was_tried ? NULL : subject_of(app, described);
    app->is_busy |= subject != NULL;
    if (subject && thumbnails->drawn_at != app->time && !gui_is_any_active()) {
        thumbnails->drawn_at = app->time;
        thumbnail->was_tried = true;
        if (open_stage(app)) {
            draw(app, subject, described->kind == RP_ASSET_TEXTURE, &thumbnail->picture);
        }
    }
    return thumbnail->picture.texture;
}
