// The world partition: its grids, its report, how it streams in Play, and an actor's place in it.
#include "edit/outline.h"
#include "editor/app.h"
#include "editor/panels/panels.h"
#include "reprise/stream.h"

enum {
    LISTED = 8
};

static void set(ed_app *app, uint32_t level, const char *key, const char *value) {
    ed_edit(app, "set_partition", "\"path\": \"%s%s\", \"value\": %s",
            level ? ed_format(app, "grids[%u].", level - 1) : "", key, value);
}

static void show_rings(ed_app *app, uint32_t level, const char *key, int32_t rings,
                       const char *tip) {
    double value = rings;
    ed_label(app, GUI_TEXT, ed_title(app, key), tip);
    if (ed_edit_number(
            app, key, &value,
            (ed_number){.max = RP_MAX_RINGS, .is_whole = true, .is_costly = true, .unit = "rings"},
            ed_value_width())) {
        set(app, level, key, ed_number_json(app, value));
    }
}

static void show_grid(ed_app *app, uint32_t level) {
    const rp_partition *partition = &app->editor->partition;
    const rp_grid *grid = &partition->levels[level];
    float size[] = {grid->cell_size.x, grid->cell_size.y, grid->cell_size.z};
    gui_push_id(level + 1);
    if (level > 0) {
        gui_separator();
        ed_label(app, GUI_TEXT, "Name", NULL);
        const char *name = ed_edit_text(app, "text", "", partition->names[level], 1);
        if (name) {
            set(app, level, "name", ed_quote(app, name));
        }
        if (ed_row_button(app, "Remove grid", "×", GUI_DIM)) {
            ed_edit(app, "remove_grid", "\"grid\": %s", ed_quote(app, partition->names[level]));
        }
    }
    ed_label(app, GUI_TEXT, "Cell size", "In metres. An axis with 0 is not divided.");
    if (ed_edit_parts(app, size, 3, (ed_number){.max = 1e6, .step = 1, .is_costly = true}) >= 0) {
        set(app, level, "cell_size", ed_floats_json(app, size, 3));
    }
    show_rings(app, level, "load_radius", grid->load_radius, "Cells so near the focus are loaded");
    show_rings(app, level, "unload_padding", grid->unload_padding,
               "So many more rings stay loaded once they are");
    show_rings(app, level, "far_radius", partition->far_radii[level],
               "Unloaded cells so near show their stand-ins");
    gui_pop_id();
}

static const char *spell_home(ed_app *app, rp_home home) {
    return home.is_base
               ? "Always loaded"
               : ed_format(app, "%s (%d, %d, %d)", app->editor->partition.names[home.level],
                           home.cell.x, home.cell.y, home.cell.z);
}

static void show_fullest(ed_app *app, const rp_survey *survey) {
    for (size_t i = 0; i < RP_MIN(survey->cells.count, LISTED); i++) {
        rp_surveyed_cell cell = survey->cells.items[i];
        if (ed_list_line(app, ICON_CELLS, spell_home(app, cell.home),
                         ed_format(app, "%u", cell.actors), false)) {
            rp_vec3 size = survey->partition.levels[cell.home.level].cell_size;
            rp_vec3 low = rp_vec3_multiply(size, rp_vec3_make((float)cell.home.cell.x,
                                                              (float)cell.home.cell.y,
                                                              (float)cell.home.cell.z));
            rp_fly_frame(&app->viewport.camera, (rp_box){low, rp_vec3_add(low, size)});
        }
    }
}

static void show_spanning(ed_app *app, const rp_survey *survey) {
    for (size_t i = 0; i < RP_MIN(survey->spanning.count, 3 * (size_t)LISTED); i++) {
        const rp_spanning_actor *spanning = &survey->spanning.items[i];
        rp_entity actor = rp_actor_find_uid(ed_world(app), spanning->uid);
        const char *reach =
            ed_format(app, "%d ring%s%s", spanning->rings, spanning->rings == 1 ? "" : "s",
                      spanning->may_pop_in ? ", may pop in" : "");
        gui_push_id(spanning->uid);
        if (ed_list_line(app, spanning->may_pop_in ? ICON_WARNING : ICON_CUBE,
                         ed_name_of(app, actor), reach, ed_is_selected(app, actor))) {
            ed_select(app, actor, ED_SELECT_ONLY);
        }
        gui_tooltip(spanning->may_pop_in ? "It reaches beyond the load radius. Pin it, split it, "
                                           "or put it on a coarser grid."
                                         : NULL);
        gui_pop_id();
    }
}

static void show_report(ed_app *app) {
    if (!rp_surveyor_step(&app->surveyor, app->editor, 0)) {
        gui_text(GUI_DIM, "Counting…");
        return;
    }
    // Sorting again for each step of a drag would slow that down.
    const rp_survey *survey = app->editor->is_in_gesture
                                  ? &app->surveyor.report
                                  : rp_surveyor_report(&app->surveyor, app->editor);
    ed_fact(app, "Cells", ed_format(app, "%zu", survey->cells.count));
    ed_fact(app, "Always loaded",
            ed_format(app, "%u actor%s", survey->pinned, survey->pinned == 1 ? "" : "s"));
    ed_fact(app, "Spanning cells",
            ed_format(app, "%zu actor%s", survey->spanning.count,
                      survey->spanning.count == 1 ? "" : "s"));
    if (survey->cells.count > 0 && ed_category(app, "Fullest cells")) {
        show_fullest(app, survey);
    }
    if (survey->spanning.count > 0 && ed_category(app, "Actors that span cells")) {
        show_spanning(app, survey);
    }
}

static void show_streaming(ed_app *app) {
    rp_stream_info info = rp_stream_status(ed_world(app));
    if (!info.is_active) {
        gui_wrapped_text(GUI_DIM, "The scene that is playing has no partition.");
        return;
    }
    ed_fact(app, "Focus",
            info.has_focus ? ed_format(app, "(%d, %d, %d)", info.focus_cell.x, info.focus_cell.y,
                                       info.focus_cell.z)
                           : "None");
    ed_fact(app, "Resident",
            ed_format(app, "%u cells, of %u authored", info.resident, info.authored));
    ed_fact(app, "In flight",
            ed_format(app, "%u%s", info.pending, info.is_warming_up ? ", warming up" : ""));
    ed_fact(app, "Failed", ed_format(app, "%u", info.failed));
    ed_fact(app, "Kept changes",
            ed_format(app, "%u actor%s", info.kept, info.kept == 1 ? "" : "s"));
    gui_progress(info.progress, (rp_vec2){-1, gui_em() / 3});
    gui_wrapped_text(GUI_DIM, "The free camera (F10) shows the cells: green is resident, amber in "
                              "flight and red failed.");
}

void ed_show_partition(ed_app *app) {
    const rp_partition *partition = &app->editor->partition;
    bool is_enabled = partition->is_enabled;
    if (ed_host(app) && ed_section(app, "Streaming in Play", true)) {
        show_streaming(app);
    }
    gui_begin_disabled(!ed_is_editing(app));
    if (ed_section(app, "Default grid", true)) {
        ed_label(app, GUI_TEXT, "Stream cells",
                 "Divides the scene into cells, which load around the player");
        if (ed_edit_switch(app, &is_enabled)) {
            set(app, 0, "enabled", ed_bool_json(is_enabled));
        }
        if (partition->is_enabled) {
            show_grid(app, 0);
        } else {
            gui_wrapped_text(
                GUI_DIM,
                "The whole scene loads at once. Switch this on for a world too large for that.");
        }
    }
    if (partition->is_enabled && ed_section(app, "Named grids", true)) {
        gui_begin_disabled(partition->level_count == RP_MAX_GRIDS);
        if (ed_button(app, "Add grid", "+")) {
            set(app, 0, "grid_count", ed_format(app, "%u", partition->level_count));
        }
        gui_end_disabled();
        for (uint32_t level = 1; level < partition->level_count; level++) {
            show_grid(app, level);
        }
    }
    gui_end_disabled();
    if (partition->is_enabled && !ed_host(app) && ed_section(app, "Report", true)) {
        show_report(app);
    }
}

static void show_root_choices(ed_app *app, const rp_node *root) {
    const rp_partition *partition = &app->editor->partition;
    const char *names[RP_MAX_GRIDS + 1] = {0};
    uint32_t found = 0;
    for (uint32_t level = 0; level < partition->level_count; level++) {
        names[level] = partition->names[level];
    }
    rp_partition_find_level(partition, root->excerpt->grid ? root->excerpt->grid : names[0],
                            &found);
    int level = (int)found;
    bool persists = root->excerpt->persists;
    ed_label(app, GUI_TEXT, "Grid",
             "Large things go on a coarse one. Descendants go with their root.");
    if (ed_edit_choice(app, names, &level)) {
        ed_edit(app, "set_grid", "\"id\": %s, \"grid\": %s", ed_selected_json(app, NULL),
                ed_quote(app, level ? names[level] : ""));
    }
    ed_label(app, GUI_TEXT, "Keeps changes",
             "Whether what happens to it outlasts the unloading of its cell");
    if (ed_edit_switch(app, &persists)) {
        ed_edit(app, "set_persist", "\"id\": %s, \"persist\": %s", ed_selected_json(app, NULL),
                ed_bool_json(persists));
    }
}

void ed_show_actor_home(ed_app *app) {
    const char *id = ed_id_of(app, ed_primary(app));
    const rp_node *node =
        app->editor->partition.is_enabled ? rp_document_owner(app->editor->document, id) : NULL;
    if (!node || !ed_section(app, "World partition", true)) {
        return;
    }
    bool is_pinned = node->excerpt->is_pinned, is_own = strcmp(node->excerpt->id, id) == 0;
    gui_begin_disabled(!is_own);
    ed_label(app, GUI_TEXT, "Always loaded", "Keeps its whole hierarchy out of the cells");
    if (ed_edit_switch(app, &is_pinned)) {
        ed_edit(app, "set_pinned", "\"id\": %s, \"pinned\": %s", ed_selected_json(app, NULL),
                ed_bool_json(is_pinned));
    }
    gui_end_disabled();
    gui_begin_disabled(!is_own || !rp_node_is_root(node));
    show_root_choices(app, rp_node_root(node));
    gui_end_disabled();
    ed_fact(app, "Cell", spell_home(app, rp_editor_home(app->editor, node)));
}
