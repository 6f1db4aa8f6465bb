// Writing the trace.
#include "base/files.h"
#include "editor/app.h"
#include "host/timeline.h"

#include <inttypes.h>

void ed_mark_point(ed_app *app, const char *kind, const char *name, rp_vec2 point) {
    rp_buffer *marks = &app->trace.marks;
    if (app->trace.path && gui_shows_point(point)) {
        rp_buffer_format(marks, "%s\n  %s: [%d, %d]", marks->size ? "," : "",
                         ed_quote(app, ed_format(app, "%s:%s", kind, name)), rp_to_int(point.x),
                         rp_to_int(point.y));
    }
}

void ed_mark(ed_app *app, const char *kind, const char *name) {
    if (app->trace.path) {
        gui_rect rect = gui_last_rect();
        ed_mark_point(app, kind, name,
                      (rp_vec2){rect.x + rect.width / 2, rect.y + rect.height / 2});
    }
}

static void put_state(ed_app *app, rp_buffer *json) {
    static const char *const states[] = {"stopped", "starting", "running"};
    const rp_editor *editor = app->editor;
    const rp_host *host = ed_host(app);
    rp_entity primary = ed_primary(app);
    rp_buffer_format(json,
                     "{\"scene\": %s, \"modified\": %s, \"steps\": %zu, \"errors\": %" PRIu64 ",\n",
                     ed_quote(app, editor->scene), ed_bool_json(rp_editor_is_modified(editor)),
                     editor->history.done, editor->log->errors);
    rp_buffer_format(
        json, " \"actors\": %zu, \"selected\": %s, \"position\": %s,\n",
        rp_actor_count(ed_world(app)), ed_selected_json(app, NULL),
        rp_entity_is_null(primary)
            ? "null"
            : ed_vec3_json(app, rp_actor_world_transform(ed_world(app), primary).position));
    rp_buffer_format(json,
                     " \"play\": \"%s\", \"paused\": %s, \"seeking\": %s, \"tick\": %" PRIu64
                     ", \"last_tick\": %" PRIu64 ",\n",
                     states[editor->play.state], ed_bool_json(host && rp_frontend_is_paused(host)),
                     ed_bool_json(app->play.is_seeking || app->play.search),
                     host ? rp_host_tick(host) : 0, host ? rp_timeline_describe(host).last : 0);
    rp_buffer_format(json,
                     " \"hash\": \"%016" PRIx64 "\", \"echoes\": %" PRIu64 ", \"busy\": %s,\n",
                     rp_world_hash(ed_world(app)), app->trace.echoes, ed_bool_json(app->is_busy));
}

void ed_trace_frame(ed_app *app) {
    ed_trace *trace = &app->trace;
    if (!trace->path) {
        return;
    }
    rp_buffer json = {.allocator = app->arena.allocator};
    put_state(app, &json);
    rp_buffer_format(&json, " \"widgets\": {%s}}\n", rp_buffer_text(&trace->marks));
    uint64_t hash = rp_hash_bytes(json.bytes, json.size);
    rp_services unflushed = rp_services_for_cache(app->services);
    if (hash != trace->hash && !json.failed &&
        rp_file_write(&unflushed, trace->path, json.bytes, json.size) != RP_OK) {
        trace->path = NULL;
    }
    trace->hash = hash;
    rp_buffer_clear(&trace->marks);
    rp_buffer_free(&json);
}
