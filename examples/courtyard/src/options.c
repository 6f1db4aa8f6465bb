// The options menu. The player's choices are kept in a document, which only frame hooks can read.
// Those that the simulation needs reach it through a tool, and so are in a recording.
#include "courtyard.h"

#define choose_ARGUMENTS(F) Choices_FIELDS(F)
RP_TOOL(choose, .doc = "Sets the time of day, and how the view turns") {
    *RP_EDIT_RESOURCE(cx->world, Choices) =
        (Choices){arguments->hour, arguments->look_speed, arguments->inverts_look};
    RP_EDIT_RESOURCE(cx->world, rp_atmosphere)->time_of_day = arguments->hour;
    return RP_OK;
}

static const char document[] = "options";

static const rp_slider hours = {.min = 5, .max = 23, .step = 0.5f, .unit = "h"};
static const rp_slider speeds = {.min = 0.25f, .max = 3, .step = 0.25f, .unit = "×"};

static float stored_number(rp_frame_context *cx, const char *key, float otherwise,
                           rp_slider range) {
    double value = rp_document_get_number(cx->settings, document, key, otherwise);
    return rp_clamp((float)value, range.min, range.max);
}

static Choices stored_choices(rp_frame_context *cx, const Choices *now) {
    return (Choices){
        .hour = stored_number(cx, "hour", now->hour, hours),
        .look_speed = stored_number(cx, "look_speed", now->look_speed, speeds),
        .inverts_look = rp_document_get_bool(cx->settings, document, "invert", now->inverts_look),
    };
}

static void draw_menu(rp_frame_context *cx, Choices *choices) {
    rp_ui_begin_menu(cx, "game", (rp_panel){.title = "Options", .width = 560});
    if (rp_ui_slider(cx, "Time of day", &choices->hour, hours)) {
        rp_document_set_number(cx->settings, document, "hour", choices->hour);
    }
    if (rp_ui_slider(cx, "Look speed", &choices->look_speed, speeds)) {
        rp_document_set_number(cx->settings, document, "look_speed", choices->look_speed);
    }
    if (rp_ui_toggle(cx, "Invert up and down", &choices->inverts_look)) {
        rp_document_set_bool(cx->settings, document, "invert", choices->inverts_look);
    }
    if (rp_ui_button(cx, "Picture and sound…")) {
        rp_ui_open(cx, RP_UI_OPTIONS);
    }
    if (rp_ui_button(cx, "Back") || rp_ui_back(cx)) {
        rp_run_close_options(cx);
    }
    rp_ui_end(cx);
}

void options_draw(rp_frame_context *cx) {
    const Choices *now = RP_GET_RESOURCE(cx->world, Choices);
    Choices wanted = stored_choices(cx, now);
    // The second of these is the engine's menu, while that is open.
    if (rp_run_wants_options(cx) && !rp_ui_options(cx, NULL)) {
        draw_menu(cx, &wanted);
    }
    // Also at the start of each run, whose world knows nothing of the one before.
    if (!cx->rewinding && (wanted.hour != now->hour || wanted.look_speed != now->look_speed ||
                           wanted.inverts_look != now->inverts_look)) {
        RP_UI_CALL(cx, choose, wanted.hour, wanted.look_speed, wanted.inverts_look);
    }
}
