// The partition's cells in the viewport: one sheet of one grid, around where the camera looks.
#include "editor/app.h"
#include "scene/stream.h"

enum {
    RINGS = 10
};

typedef struct sheet {
    rp_partition partition;
    rp_home middle, selected;
    int axes[2];  ///< Along which it lies.
    float height; ///< On the third.
} sheet;

static int32_t *index_on(rp_cell *cell, int axis) {
    return axis == 0 ? &cell->x : axis == 1 ? &cell->y : &cell->z;
}

static float part_of(rp_vec3 vector, int axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

// It is of the grid that the selection is on.
static bool find_sheet(const ed_app *app, sheet *found) {
    const rp_editor *editor = app->editor;
    *found = (sheet){.partition = editor->partition, .selected.is_base = true};
    if (!app->preferences.shows_cells ||
        !(ed_host(app) ? rp_world_partition(ed_world(app), &found->partition, NULL)
                       : found->partition.is_enabled)) {
        return false;
    }
    const rp_node *node =
        ed_host(app) ? NULL : rp_document_owner(editor->document, ed_id_of(app, ed_primary(app)));
    if (node) {
        found->selected = rp_editor_home(editor, node);
        found->middle.level = found->selected.is_base ? 0 : found->selected.level;
    }
    const rp_grid *grid = &found->partition.levels[found->middle.level];
    bool is_upright = grid->cell_size.y > 0 && rp_grid_divided_axes(grid) < 3;
    found->axes[0] = is_upright && grid->cell_size.z > 0 ? 2 : 0;
    found->axes[1] = is_upright ? 1 : 2;
    found->middle.cell = rp_grid_cell_of(grid, rp_fly_pivot(&app->viewport.camera));
    found->height = is_upright ? 0 : (float)found->middle.cell.y * grid->cell_size.y;
    return true;
}

// In cells from the low corner of one. An axis that is not divided is shown as wide as the other.
static rp_vec3 point_in(const sheet *on, rp_cell cell, float first, float second) {
    rp_vec3 size = on->partition.levels[on->middle.level].cell_size;
    float parts[3] = {on->height, on->height, on->height},
          widest = RP_MAX(RP_MAX(size.x, size.y), size.z);
    for (int i = 0; i < 2; i++) {
        float length = part_of(size, on->axes[i]), amount = i ? second : first;
        parts[on->axes[i]] = length > 0 ? ((float)*index_on(&cell, on->axes[i]) + amount) * length
                                        : (amount - 0.5f) * widest;
    }
    return rp_vec3_make(parts[0], parts[1], parts[2]);
}

static void add_square(ed_app *app, const sheet *on, rp_cell cell, float low, float high,
                       gui_color color) {
    rp_vec3 corners[] = {point_in(on, cell, low, low), point_in(on, cell, high, low),
                         point_in(on, cell, high, high), point_in(on, cell, low, high)};
    for (int i = 0; i < 4; i++) {
        ed_add_line(app, corners[i], corners[(i + 1) % 4], color, true);
    }
}

typedef struct cell_look {
    gui_color color; ///< 0 for a cell that has nothing.
    uint32_t actors;
} cell_look;

static cell_look look_of(const ed_app *app, const sheet *on, rp_home home) {
    static const gui_color states[] = {[RP_CELL_ABSENT] = GUI_DIM,
                                       [RP_CELL_LOADING] = GUI_WARNING,
                                       [RP_CELL_LOADED] = GUI_GOOD,
                                       [RP_CELL_FAILED] = GUI_DANGER,
                                       [RP_CELL_UNLOADING] = GUI_WARNING};
    if (ed_host(app)) {
        return (cell_look){rp_world_has_cell(ed_world(app), home)
                               ? states[rp_stream_cell_state(ed_world(app), home)]
                               : 0,
                           0};
    }
    const rp_cell_tally *tally = rp_surveyor_cell(&app->surveyor, home);
    bool is_selected = !on->selected.is_base && rp_home_hash(on->selected) == rp_home_hash(home);
    return (cell_look){is_selected      ? GUI_ACCENT
                       : !tally         ? 0
                       : tally->at_risk ? GUI_WARNING
                                        : GUI_TEXT,
                       tally ? tally->actors : 0};
}

static void visit_cells(ed_app *app, const sheet *on,
                        void (*visit)(ed_app *, const sheet *, rp_cell, cell_look)) {
    rp_vec3 size = on->partition.levels[on->middle.level].cell_size;
    int32_t reach[] = {part_of(size, on->axes[0]) > 0 ? RINGS : 0,
                       part_of(size, on->axes[1]) > 0 ? RINGS : 0};
    for (int32_t first = -reach[0]; first <= reach[0]; first++) {
        for (int32_t second = -reach[1]; second <= reach[1]; second++) {
            rp_home home = on->middle;
            *index_on(&home.cell, on->axes[0]) += first;
            *index_on(&home.cell, on->axes[1]) += second;
            visit(app, on, home.cell, look_of(app, on, home));
        }
    }
}

// Far ones fade, or they would crowd the horizon.
static void add_cell(ed_app *app, const sheet *on, rp_cell cell, cell_look look) {
    int32_t nearness = RINGS + 1 - rp_cell_distance(cell, on->middle.cell);
    int32_t strength = 140 * nearness * nearness / ((RINGS + 1) * (RINGS + 1));
    bool is_plain = look.color == GUI_TEXT || look.color == GUI_DIM;
    gui_color ruling = GUI_FADED(GUI_TEXT, strength / 2);
    ed_add_line(app, point_in(on, cell, 0, 0), point_in(on, cell, 1, 0), ruling, true);
    ed_add_line(app, point_in(on, cell, 0, 0), point_in(on, cell, 0, 1), ruling, true);
    if (look.color) {
        add_square(app, on, cell, 0.02f, 0.98f, GUI_FADED(look.color, is_plain ? strength : 240));
    }
}

void ed_add_cell_lines(ed_app *app) {
    sheet on;
    rp_cell focus;
    if (!find_sheet(app, &on)) {
        return;
    }
    visit_cells(app, &on, add_cell);
    if (ed_host(app) && rp_stream_focus_cell(ed_world(app), 0, &focus)) {
        float radius = (float)on.partition.levels[0].load_radius;
        add_square(app, &on, focus, 0.1f, 0.9f, GUI_ACCENT);
        add_square(app, &on, focus, -radius, radius + 1, GUI_ACCENT);
    }
}

static void draw_cell(ed_app *app, const sheet *on, rp_cell cell, cell_look look) {
    const ed_sight *sight = &app->viewport.sight;
    rp_vec2 corners[4], middle;
    bool is_whole = look.color && look.color != GUI_TEXT && look.color != GUI_DIM;
    for (int i = 0; i < 4 && is_whole; i++) {
        is_whole = ed_project(
            sight, point_in(on, cell, i == 1 || i == 2 ? 0.98f : 0.02f, i >= 2 ? 0.98f : 0.02f),
            &corners[i]);
    }
    if (is_whole) {
        gui_fill_convex(corners, 4, GUI_FADED(look.color, 36));
    }
    rp_vec3 centre = point_in(on, cell, 0.5f, 0.5f);
    rp_vec2 first, second;
    if (!look.color || !ed_project(sight, centre, &middle) ||
        !gui_rect_holds(sight->rect, middle) ||
        !ed_project(sight, point_in(on, cell, 1, 0.5f), &first) ||
        !ed_project(sight, point_in(on, cell, 0.5f, 1), &second)) {
        return;
    }
    float em = gui_em();
    float area = 4 * rp_abs((first.x - middle.x) * (second.y - middle.y) -
                            (first.y - middle.y) * (second.x - middle.x));
    if (area > 24 * em * em) {
        const char *text =
            ed_format(app, "%d, %d%s", *index_on(&cell, on->axes[0]), *index_on(&cell, on->axes[1]),
                      look.actors ? ed_format(app, "  " ICON_CUBE "%u", look.actors) : "");
        float width = gui_text_width(text);
        gui_fill_rect((gui_rect){middle.x - width / 2 - em / 4, middle.y - 0.6f * em,
                                 width + em / 2, 1.2f * em},
                      GUI_FADED(GUI_GAP, 150), em / 4);
        gui_draw_text((rp_vec2){middle.x - width / 2, middle.y - em / 2}, look.color, text, 0);
    }
}

void ed_draw_cells(ed_app *app) {
    sheet on;
    if (find_sheet(app, &on)) {
        visit_cells(app, &on, draw_cell);
    }
}
