// Collecting requests, and serving them once the panels are drawn.
#include "base/json/number.h"
#include "base/json/write.h"
#include "base/report.h"
#include "editor/app.h"

#include <inttypes.h>

const char *ed_format(ed_app *app, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = rp_arena_format_list(&app->arena, format, arguments);
    va_end(arguments);
    return text ? text : "";
}

const char *ed_keep(ed_app *app, rp_buffer *text) {
    const char *kept =
        text->failed ? NULL : rp_arena_text(&app->arena, rp_buffer_text(text), text->size);
    rp_buffer_free(text);
    return kept ? kept : "";
}

const char *ed_quote(ed_app *app, const char *text) {
    rp_buffer json = {.allocator = app->arena.allocator};
    rp_json_put_string(&json, text);
    return ed_keep(app, &json);
}

const char *ed_number_json(ed_app *app, double value) {
    rp_buffer json = {.allocator = app->arena.allocator};
    rp_json_put_f64(&json, value);
    return ed_keep(app, &json);
}

const char *ed_float_json(ed_app *app, float value) {
    rp_buffer json = {.allocator = app->arena.allocator};
    rp_json_put_f32(&json, value);
    return ed_keep(app, &json);
}

const char *ed_floats_json(ed_app *app, const float *parts, size_t count) {
    rp_buffer json = {.allocator = app->arena.allocator};
    rp_json_put_floats(&json, parts, count);
    return ed_keep(app, &json);
}

const char *ed_vec3_json(ed_app *app, rp_vec3 value) {
    return ed_floats_json(app, (const float[]){value.x, value.y, value.z}, 3);
}

void ed_refuse(ed_app *app, const char *message) {
    rp_report_error(app->services, RP_CODE_EDIT_REFUSED, RP_NOWHERE, "%s", message);
}

void ed_edit(ed_app *app, const char *operation, const char *members, ...) {
    rp_buffer *edits = &app->requests.edits;
    va_list arguments;
    va_start(arguments, members);
    const char *text = rp_arena_format_list(&app->arena, members, arguments);
    va_end(arguments);
    edits->failed |= !text;
    rp_buffer_format(edits, "%s{\"op\": \"%s\", %s}", edits->size ? ", " : "[", operation,
                     text ? text : "");
}

void ed_call_set_field(ed_app *app, uint64_t uid, const char *path, const char *value) {
    rp_buffer *calls = &app->requests.calls;
    rp_buffer_format(calls, "{\"path\": %s, \"value\": %s", ed_quote(app, path), value);
    if (uid) {
        rp_buffer_format(calls, ", \"actor\": {\"uid\": \"%" PRIu64 "\"}", uid);
    }
    rp_buffer_append(calls, "}", 2);
}

void ed_request(ed_app *app, ed_command command) {
    ed_requests *requests = &app->requests;
    if (requests->command_count < RP_COUNT(requests->commands)) {
        requests->commands[requests->command_count++] = command;
    }
}

static void select_what_was_made(ed_app *app) {
    const rp_editor *editor = app->editor;
    const char *id = app->requests.select_afterwards;
    if (id) {
        ed_select(app, rp_actor_find(ed_world(app), id), ED_SELECT_ONLY);
    }
    for (size_t i = 0; !id && i < editor->made.count; i++) {
        const rp_node *node = rp_map_get(&editor->document->nodes, editor->made.items[i]);
        if (node) {
            ed_select(app, rp_actor_find(ed_world(app), node->excerpt->id),
                      i ? ED_SELECT_TOO : ED_SELECT_ONLY);
        }
    }
}

static void apply_edits(ed_app *app) {
    ed_requests *requests = &app->requests;
    if (requests->edits.size > 0) {
        (requests->is_drag ? rp_editor_begin_gesture : rp_editor_end_gesture)(app->editor);
        rp_buffer_append_text(&requests->edits, "]");
        if (requests->edits.failed) {
            rp_report_out_of_memory(app->services);
        } else if (rp_editor_apply_text(app->editor, rp_buffer_text(&requests->edits)) == RP_OK) {
            select_what_was_made(app);
        }
        app->is_busy = true;
    }
    rp_buffer_clear(&requests->edits);
    requests->is_drag = false;
    requests->select_afterwards = NULL;
}

static void call_tools(ed_app *app) {
    rp_buffer *calls = &app->requests.calls;
    for (size_t at = 0; at < calls->size && !calls->failed && ed_host(app);
         at += strlen(calls->bytes + at) + 1) {
        rp_host_call_tool(ed_host(app), "set_field", calls->bytes + at);
        app->is_busy = true;
    }
    rp_buffer_clear(calls);
}

void ed_serve_requests(ed_app *app) {
    ed_requests *requests = &app->requests;
    const char *prefab = requests->opened_prefab;
    requests->opened_prefab = NULL;
    RP_ZONE(app->services->profiler, "edit");
    if (requests->cancels_drag) {
        requests->cancels_drag = false;
        rp_editor_cancel_gesture(app->editor);
    }
    if (requests->placed_item) {
        ed_place_item(app, requests->placed_item - 1,
                      requests->is_dropped ? &app->input.pointer : NULL);
        requests->placed_item = 0;
        requests->is_dropped = false;
    }
    apply_edits(app);
    call_tools(app);
    if (!gui_is_down(GUI_LEFT)) {
        rp_editor_end_gesture(app->editor);
    }
    app->is_busy |= requests->command_count > 0;
    if (requests->command_count > 0 && gui_is_typing()) {
        gui_stop_typing(); // The next frame takes up what was typed, and then the commands.
        return;
    }
    for (size_t i = 0; i < requests->command_count; i++) {
        ed_command_run(app, requests->commands[i]);
        apply_edits(app);
    }
    requests->command_count = 0;
    if (prefab) {
        ed_open_scene(app, ed_format(app, "prefabs/%s.json", prefab));
    }
    ed_serve_dialog(app);
    apply_edits(app);
}
