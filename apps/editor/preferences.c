// Reading and writing the preferences.
#include "base/files.h"
#include "base/json/read.h"
#include "base/report.h"
#include "edit/parameters.h"
#include "editor/app.h"
#include "host/fault_files.h"

#define NUMBER(name, usual, least, most) \
    { #name, offsetof(ed_preferences, name), usual, least, most }
#define SWITCH(name, usual) NUMBER(name, usual, 0, 0)

static const struct preference {
    const char *name;
    size_t offset;
    float usual, least, most; ///< A switch has no range.
} preferences[] = {
    NUMBER(left, 15, ED_LEAST_PANEL, 200),
    NUMBER(right, 23, ED_LEAST_PANEL, 200),
    NUMBER(bottom, 14, ED_LEAST_PANEL, 200),
    NUMBER(move_step, 0.5f, 0.001f, 1e4f),
    NUMBER(turn_step, 15, 0.1f, 180),
    NUMBER(scale_step, 0.1f, 0.001f, 100),
    NUMBER(fly_speed, 8, 0.1f, 2000),
    SWITCH(snaps, false),
    SWITCH(is_local, false),
    SWITCH(shows_grid, true),
    SWITCH(shows_icons, true),
    SWITCH(shows_colliders, false),
    SWITCH(shows_cells, true),
};

static const char *file_of(ed_app *app, const rp_services *quiet) {
    const char *folder = rp_private_folder_make(quiet, &app->arena, app->editor->folder, "editor");
    return folder ? ed_format(app, "%s/window.json", folder) : "";
}

static void load_camera(ed_app *app, rp_json_document *document) {
    float parts[6];
    if (strcmp(rp_argument_text(document->root, "scene", ""), app->editor->scene) == 0 &&
        rp_json_read_floats(document, rp_json_find(document->root, "camera"),
                            (rp_json_range){-1e9, 1e9}, 6, parts) &&
        parts[5] > 0) {
        app->viewport.camera = (rp_fly_camera){{parts[0], parts[1], parts[2]},
                                               parts[3],
                                               parts[4],
                                               parts[5],
                                               app->viewport.camera.is_orthographic};
    }
}

static const char *camera_json(ed_app *app) {
    const rp_fly_camera *camera = app->play.was_running ? &app->play.parked : &app->viewport.camera;
    rp_vec3 at = camera->position;
    return ed_floats_json(
        app, (const float[]){at.x, at.y, at.z, camera->pitch, camera->yaw, camera->distance}, 6);
}

void ed_preferences_load(ed_app *app) {
    rp_services quiet = rp_services_quiet(app->services);
    rp_json_document document;
    rp_json_open_file(&document, &quiet, file_of(app, &quiet), RP_JSON_SINGLE);
    for (const struct preference *each = preferences; each < preferences + RP_COUNT(preferences);
         each++) {
        void *place = (char *)&app->preferences + each->offset;
        float value = each->usual;
        if (each->most > 0) {
            rp_json_read_f32(&document, rp_json_find(document.root, each->name),
                             (rp_json_range){each->least, each->most}, &value);
            *(float *)place = value;
        } else {
            *(bool *)place = rp_argument_bool(document.root, each->name, value != 0);
        }
    }
    load_camera(app, &document);
    rp_json_close(&document);
}

void ed_preferences_save(ed_app *app) {
    rp_services quiet = rp_services_quiet(app->services);
    rp_buffer text = {.allocator = &quiet.allocator};
    for (const struct preference *each = preferences; each < preferences + RP_COUNT(preferences);
         each++) {
        const void *place = (const char *)&app->preferences + each->offset;
        rp_buffer_format(&text, "%s\n  \"%s\": %s", text.size ? "," : "{", each->name,
                         each->most > 0 ? ed_float_json(app, *(const float *)place)
                                        : ed_bool_json(*(const bool *)place));
    }
    rp_buffer_format(&text, ",\n  \"scene\": %s,\n  \"camera\": %s\n}\n",
                     ed_quote(app, app->editor->scene), camera_json(app));
    if (!text.failed) {
        rp_file_write(&quiet, file_of(app, &quiet), text.bytes, text.size);
    }
    rp_buffer_free(&text);
}
