// One frame of the editor, and where its panels go.
#include "editor/app.h"

#include "editor/panels/panels.h"
#include "editor/playing.h"

enum {
    SURVEYED_IN_A_FRAME = 2000
};

typedef struct tab {
    ed_tab tab;
    const char *label;
    void (*show)(ed_app *app);
} tab;

static const tab side_tabs[] = {
    {ED_TAB_INSPECTOR, "Inspector", ed_show_inspector},
    {ED_TAB_ENVIRONMENT, "Environment", ed_show_environment},
    {ED_TAB_PARTITION, "Partition", ed_show_partition},
    {ED_TAB_PROJECT, "Project", ed_show_project},
    {0},
};

static const tab bottom_tabs[] = {
    {ED_TAB_ASSETS, "Assets", ed_show_assets},
    {ED_TAB_CONSOLE, "Console", ed_show_console},
    {ED_TAB_TIMELINE, "Timeline", ed_show_timeline},
    {ED_TAB_PROFILER, "Profiler", ed_show_profiler},
    {0},
};

void ed_app_init(ed_app *app, rp_editor *editor, rp_renderer *renderer, const char *trace) {
    const rp_allocator *allocator = &editor->services->allocator;
    *app = (ed_app){.editor = editor, .services = editor->services, .trace.path = trace};
    app->arena.allocator = app->configs.arena.allocator = allocator;
    app->requests.edits.allocator = app->requests.calls.allocator = allocator;
    app->trace.marks.allocator = allocator;
    app->console.seen_errors = editor->log->errors;
    ed_painter_init(&app->painter, renderer);
    ed_take_up_scene(app);
    ed_preferences_load(app);
}

void ed_app_free(ed_app *app) {
    const rp_allocator *allocator = &app->services->allocator;
    ed_preferences_save(app);
    ed_thumbnails_free(app);
    ed_viewport_free(app);
    ed_selection_free(app);
    rp_items_free(&app->assets.items);
    rp_surveyor_free(allocator, &app->surveyor);
    RP_ARRAY_FREE(allocator, &app->hierarchy.live);
    rp_map_free(allocator, &app->hierarchy.unfolded);
    rp_buffer_free(&app->requests.edits);
    rp_buffer_free(&app->requests.calls);
    rp_buffer_free(&app->trace.marks);
    rp_arena_free(&app->configs.arena);
    rp_arena_free(&app->arena);
}

static void show_tabs(ed_app *app, const char *label, gui_rect rect, const tab *tabs) {
    gui_begin_panel(label, rect, GUI_PANEL_PLAIN);
    if (gui_begin_tabs(label)) {
        for (const tab *each = tabs; each->label; each++) {
            bool is_shown = gui_begin_tab(each->label, app->raises[each->tab]);
            app->raises[each->tab] = false;
            ed_mark(app, "tab", each->label);
            if (is_shown) {
                RP_ZONE(app->services->profiler, each->label);
                gui_begin_scroller("content", (rp_vec2){0}, false);
                each->show(app);
                gui_end_scroller();
                gui_end_tab();
            }
        }
        gui_end_tabs();
    }
    gui_end_panel();
}

typedef enum side {
    TOP,
    BOTTOM,
    LEFT,
    RIGHT,
} side;

static gui_rect cut(gui_rect *rest, side from, float size) {
    gui_rect piece = *rest;
    bool is_across = from >= LEFT;
    float *length = is_across ? &rest->width : &rest->height;
    size = rp_floor(RP_MIN(size, *length));
    *length -= size;
    *(is_across ? &piece.width : &piece.height) = size;
    if (from == TOP || from == LEFT) {
        *(is_across ? &rest->x : &rest->y) += size;
    } else {
        *(is_across ? &piece.x : &piece.y) += *length;
    }
    return piece;
}

// Cuts off a panel of `*ems`, and a gap that can be dragged to change that.
static gui_rect cut_resizable(ed_app *app, gui_rect *rest, const char *label, side from,
                              float *ems) {
    bool is_across = from >= LEFT;
    float em = gui_em(), most = is_across ? rest->width * 0.45f : rest->height * 0.7f;
    gui_rect panel = cut(rest, from, RP_MIN(*ems * em, most));
    gui_rect gap = cut(rest, from, em * 0.32f);
    gui_begin_panel(label, gap, GUI_PANEL_BARE);
    gui_hotspot("gap", (rp_vec2){gap.width, gap.height});
    ed_mark(app, "gap", label);
    if (gui_is_hovered() || gui_is_active()) {
        gui_use_resize_cursor(is_across);
        gui_fill_rect(gap, GUI_CHOSEN, 0);
    }
    if (gui_is_active() && gui_has_dragged(GUI_LEFT)) {
        rp_vec2 at = gui_pointer();
        float size = from == LEFT    ? at.x - panel.x
                     : from == RIGHT ? panel.x + panel.width - at.x
                                     : panel.y + panel.height - at.y;
        *ems = RP_MAX(RP_MIN(size, most) / em, ED_LEAST_PANEL);
    }
    gui_end_panel();
    return panel;
}

static void show_bar(ed_app *app, const char *label, gui_rect rect, void (*show)(ed_app *app)) {
    gui_begin_panel(label, rect, GUI_PANEL_BAR);
    show(app);
    gui_end_panel();
}

// Returns what is left for the viewport.
static gui_rect show_panels(ed_app *app) {
    ed_preferences *sizes = &app->preferences;
    float row = gui_row_height();
    gui_rect rest = {0, row, app->input.size.x, RP_MAX(app->input.size.y - row, 0)};
    gui_rect tools = cut(&rest, TOP, row * 1.5f), status = cut(&rest, BOTTOM, row * 1.1f);
    // The inspector comes first, so that typed text goes to the selection that it was typed for.
    show_tabs(app, "side", cut_resizable(app, &rest, "right", RIGHT, &sizes->right), side_tabs);
    show_tabs(app, "below", cut_resizable(app, &rest, "bottom", BOTTOM, &sizes->bottom),
              bottom_tabs);
    gui_begin_panel("hierarchy", cut_resizable(app, &rest, "left", LEFT, &sizes->left),
                    GUI_PANEL_PLAIN);
    ed_show_hierarchy(app);
    gui_end_panel();
    ed_show_menus(app);
    show_bar(app, "tools", tools, ed_show_toolbar);
    show_bar(app, "status", status, ed_show_status);
    if (ed_has_banner(app)) {
        show_bar(app, "banner", cut(&rest, TOP, row * 1.5f), ed_show_banner);
    }
    ed_show_dialog(app);
    return rest;
}

static void look_around(ed_app *app) {
    rp_editor *editor = app->editor;
    RP_ZONE(app->services->profiler, "follow the project");
    rp_editor_poll(editor, false);
    if (app->assets.listed_staging != editor->stagings + 1) {
        app->assets.listed_staging = editor->stagings + 1;
        rp_editor_list_items(editor, &app->assets.items);
    }
    app->is_busy |= editor->refresher.is_working || editor->play.is_working;
}

void ed_app_frame(ed_app *app, const gui_input *input) {
    rp_profiler *profiler = app->services->profiler;
    if (profiler && app->profile_level != app->asked_level) {
        rp_profiler_set_level(profiler, app->asked_level = app->profile_level);
    }
    app->profile_level = RP_PROFILE_OFF;
    if (!ed_host(app) && rp_profiler_level(profiler) != RP_PROFILE_OFF) {
        rp_profiler_end_frame(profiler); // A host does that when it publishes.
    }
    rp_arena_reset(&app->arena);
    app->widgets.row = "";
    app->input = *input;
    app->time += input->seconds;
    app->is_busy = false;
    look_around(app);
    ed_advance_play(app);

    rp_zone panels = rp_zone_begin(profiler, "panels");
    gui_begin_frame(input);
    gui_begin_panel("viewport", app->viewport.sight.rect = show_panels(app), GUI_PANEL_BARE);
    ed_steer_viewport(app);
    rp_zone_end(panels);
    ed_serve_requests(app);
    app->is_busy |= !rp_surveyor_step(&app->surveyor, app->editor, SURVEYED_IN_A_FRAME);
    ed_show_viewport(app);
    gui_end_panel();
    gui_end_frame();
    ed_trace_frame(app);
}
