// The profiler's zones: the editor's own, and in Play the game's too.
#include "editor/app.h"
#include "editor/panels/panels.h"

enum {
    MOST_ROWS = 400
};

static void draw_columns(rp_vec2 at, gui_color color, const char *const texts[static 3]) {
    for (int i = 0; i < 3; i++) {
        gui_draw_text(
            (rp_vec2){at.x + (21.0f + 4.5f * (float)i) * gui_em() - gui_text_width(texts[i]), at.y},
            color, texts[i], 0);
    }
}

static void show_zone(ed_app *app, const rp_profile_row *row, float longest) {
    rp_vec2 at = gui_cursor();
    float em = gui_em(), indent = (0.4f + 0.9f * (float)row->depth) * em,
          bar = RP_MAX(gui_room().x - 32 * em, 0);
    gui_color color = row->is_on_main_thread ? GUI_TEXT : GUI_DIM;
    const char *texts[] = {ed_format(app, "%.2f", row->milliseconds),
                           ed_format(app, "%.2f", row->peak_milliseconds),
                           ed_format(app, "%.1f", row->calls)};
    gui_space((rp_vec2){1, em});
    ed_mark(app, "zone", row->name);
    gui_draw_text((rp_vec2){at.x + indent, at.y}, color,
                  ed_format(app, "%s %s", row->name, row->detail), RP_MAX(17 * em - indent, 1));
    draw_columns(at, color, texts);
    gui_fill_rect((gui_rect){at.x + 31 * em, at.y + em / 5,
                             RP_MAX(bar * row->milliseconds / longest, 1), 0.6f * em},
                  row->depth ? GUI_CHOSEN : GUI_ACCENT, 2);
}

void ed_show_profiler(ed_app *app) {
    rp_profiler *profiler = app->services->profiler;
    rp_profile_row *rows = rp_arena_allocate(&app->arena, MOST_ROWS * sizeof *rows);
    rp_vec2 at = gui_cursor();
    if (!profiler || !rows) {
        return;
    }
    gui_checkbox("Each hook and message", &app->profiles_detail);
    draw_columns((rp_vec2){at.x, at.y + gui_em() / 5}, GUI_DIM,
                 (const char *const[]){"ms a frame", "worst", "calls"});
    app->profile_level = app->profiles_detail ? RP_PROFILE_DETAILED : RP_PROFILE_ON;
    size_t count = rp_profiler_rows(profiler, rows, MOST_ROWS);
    float longest = 1;
    for (size_t i = 0; i < count; i++) {
        longest = RP_MAX(longest, rows[i].milliseconds);
    }
    gui_begin_scroller("zones", (rp_vec2){0}, true);
    gui_space((rp_vec2){0});
    for (size_t i = 0; i < count; i++) {
        show_zone(app, &rows[i], longest);
    }
    gui_end_scroller();
}
