// What menus ask of the simulation, queued for the host to put in the journal.
#include "base/json/write.h"
#include "present/ui/state.h"
#include "scene/encode.h"

#include <math.h>

static void add_request(rp_ui *ui, const char *name, const char *arguments, float value) {
    if (!ui || !name) {
        return;
    }
    rp_ui_request request = {rp_ui_keep(ui, name), arguments ? rp_ui_keep(ui, arguments) : NULL,
                             value};
    // After a failure, some of it may be missing.
    ui->failed = ui->failed || !RP_ARRAY_PUSH(&ui->services->allocator, &ui->requests, request);
}

void rp_ui_call_json(rp_frame_context *cx, const char *tool, const char *arguments) {
    add_request(cx->ui, tool, arguments ? arguments : "{}", 0);
}

// A tool that does not exist is left for the host to report, which suggests one that does.
void rp_ui_call(rp_frame_context *cx, const char *tool, const void *arguments) {
    rp_ui *ui = cx->ui;
    if (!ui || !tool) {
        return;
    }
    const rp_tool *known = arguments ? rp_sim_find_tool(ui->sim, tool) : NULL;
    rp_buffer *json = &ui->json;
    rp_buffer_clear(json);
    rp_buffer_append_text(json, "{");
    for (uint32_t i = 0; known && i < known->argument_count; i++) {
        rp_buffer_append_text(json, i ? ", " : "");
        rp_json_put_string(json, known->arguments[i].name);
        rp_buffer_append_text(json, ": ");
        rp_encode_field(json, cx->world, &known->arguments[i], arguments);
    }
    rp_buffer_append_text(json, "}");
    const char *text = rp_buffer_text(json);
    ui->failed |= json->failed;
    add_request(ui, tool, text, 0);
}

void rp_ui_set_action(rp_frame_context *cx, const char *action, float value) {
    if (isfinite(value)) {
        add_request(cx->ui, action, NULL, value);
    }
}

void rp_ui_tap_action(rp_frame_context *cx, const char *action) {
    rp_ui_set_action(cx, action, 1);
    rp_ui_set_action(cx, action, 0);
}

bool rp_ui_take_request(rp_ui *ui, rp_ui_request *request) {
    if (ui->requests_taken == ui->requests.count) {
        return false;
    }
    *request = ui->requests.items[ui->requests_taken++];
    return true;
}
