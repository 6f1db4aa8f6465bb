// The console.
#include "editor/app.h"
#include "editor/panels/panels.h"

static const struct {
    const char *name, *icon;
    gui_color color;
} kinds[RP_LOG_KIND_COUNT] = {
    [RP_LOG_NOTE] = {"Notes", ICON_NOTE, GUI_DIM},
    [RP_LOG_PRINTED] = {"Printed", ICON_PRINTED, GUI_TEXT},
    [RP_LOG_WARNING] = {"Warnings", ICON_WARNING, GUI_WARNING},
    [RP_LOG_ERROR] = {"Errors", ICON_ERROR, GUI_DANGER},
};

static void show_line(ed_app *app, const rp_log_line *line, size_t index) {
    rp_vec2 at = gui_cursor();
    float em = gui_em(), width = gui_room().x, height = rp_floor(1.3f * em);
    const char *repeats = line->repeats > 1 ? ed_format(app, "× %u", line->repeats) : "";
    float room = width - 2.2f * em - gui_text_width(repeats);
    gui_push_id(index + 1);
    if (gui_list_row("##line", false, (rp_vec2){width, height})) {
        gui_set_clipboard(line->text);
    }
    gui_pop_id();
    if (gui_is_hovered()) {
        gui_tooltip(ed_format(app, "%s\n\nClick to copy it.", line->text));
    }
    at.y += 0.15f * em;
    gui_draw_text((rp_vec2){at.x + 0.2f * em, at.y}, kinds[line->kind].color,
                  kinds[line->kind].icon, 0);
    gui_draw_text((rp_vec2){at.x + 1.6f * em, at.y}, kinds[line->kind].color,
                  ed_format(app, "%.*s", (int)strcspn(line->text, "\n"), line->text), room);
    gui_draw_text((rp_vec2){at.x + 1.9f * em + room, at.y}, GUI_DIM, repeats, 0);
}

static void show_lines(ed_app *app, const rp_logbook *log) {
    ed_console *console = &app->console;
    rp_vec2 origin = gui_cursor();
    gui_rect area = gui_area();
    float height = rp_floor(1.3f * gui_em()), y = origin.y;
    for (size_t i = 0; i < log->count; i++) {
        const rp_log_line *line = rp_logbook_at(log, i);
        if (console->hides[line->kind] || !rp_text_has_folded(line->text, console->search)) {
            continue;
        }
        if (y + height > area.y && y < area.y + area.height) {
            gui_set_cursor((rp_vec2){origin.x, y});
            show_line(app, line, i);
        }
        y += height;
    }
    gui_set_cursor(origin);
    gui_space((rp_vec2){0, y - origin.y});
    if (y == origin.y) {
        ed_placeholder("Errors, warnings and what the game prints appear here.");
    }
    // It follows new lines unless the user has scrolled away from the end.
    if (log->additions != console->seen_additions && gui_scroll() >= gui_scroll_limit() - height) {
        gui_set_scroll(y - origin.y);
    }
    console->seen_additions = log->additions;
}

void ed_show_console(ed_app *app) {
    ed_console *console = &app->console;
    rp_logbook *log = app->editor->log;
    ed_search_box(app, "Search lines", console->search, sizeof console->search, 11 * gui_em());
    pthread_mutex_lock(&log->lock);
    for (int kind = RP_LOG_KIND_COUNT; kind-- > 0;) {
        const char *label = ed_format(app, "%s %s %zu###%d", kinds[kind].icon, kinds[kind].name,
                                      log->counts[kind], kind);
        gui_same_line(gui_em() / 4);
        console->hides[kind] ^=
            gui_button(label, (rp_vec2){0}, console->hides[kind] ? 0 : GUI_RAISED,
                       console->hides[kind] || !log->counts[kind] ? GUI_DIM : kinds[kind].color);
    }
    gui_same_line(gui_em());
    bool clears = ed_button(app, "Clear", ICON_TRASH);
    gui_begin_scroller("lines", (rp_vec2){0}, true);
    show_lines(app, log);
    gui_end_scroller();
    pthread_mutex_unlock(&log->lock);
    if (clears) {
        rp_logbook_clear(log);
    }
}
