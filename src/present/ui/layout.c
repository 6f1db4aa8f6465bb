// Laying out a panel: the widths that its nodes need, then their sizes, and then their places.
#include "present/ui/state.h"

#include <math.h>

// In units of the default theme.
#define ROW_HEIGHT 46.0f
#define GAP 8.0f
#define MENU_PADDING 24.0f
#define PANEL_PADDING 14.0f
#define NARROWEST_MENU 380.0f
#define WIDEST_LABEL 520.0f
#define FIELD 250.0f
#define SWITCH 48.0f
#define BAR 150.0f
#define SHORTEST_LIST 120.0f

#define MARGIN 16.0f // Around the picture, in its own units.

#define EACH_CHILD(child, node) for (rp_ui_node *child = (node)->first; child; child = child->next)

static float padding_of(const rp_ui_node *node) {
    return node->parent || node->panel.is_bare
               ? 0
               : rp_node_units(node, node->kind == RP_NODE_MENU ? MENU_PADDING : PANEL_PADDING);
}

// In a row, columns stand further apart, with room for a scroll bar. In a menu's column, so does
// what follows text or a list.
static float gap_after(const rp_ui_node *node) {
    if (!node->next) {
        return 0;
    }
    if (node->parent->kind == RP_NODE_ROW) {
        return rp_node_units(node,
                             RP_MIN(node->kind, node->next->kind) <= RP_NODE_LIST ? 3 * GAP : GAP);
    }
    bool ends_text = node->kind == RP_NODE_LABEL && node->next->kind != RP_NODE_LABEL;
    bool is_wide = node->root->kind == RP_NODE_MENU && (ends_text || node->kind == RP_NODE_LIST);
    return rp_node_units(node, is_wide ? 2 * GAP : GAP);
}

static rp_vec2 measure_text(rp_canvas *canvas, const rp_ui_node *node, float width) {
    float size = node->theme->text_size * (node->kind == RP_NODE_HEADING ? RP_UI_HEADING : 1);
    size = node->kind == RP_NODE_LABEL && node->label.size > 0 ? node->label.size : size;
    return rp_canvas_measure(
        canvas, (rp_text_style){.size = size, .width = width, .font = node->theme->font},
        node->text);
}

static float field_width(const rp_ui_node *node) {
    switch (node->kind) {
    case RP_NODE_TOGGLE:
        return rp_node_units(node, SWITCH);
    case RP_NODE_SLIDER:
        return rp_node_units(node, FIELD);
    case RP_NODE_CHOICE:
        return RP_MAX(rp_node_units(node, FIELD),
                      node->value_width + rp_node_units(node, 2 * RP_UI_ARROW));
    case RP_NODE_PROGRESS:
        return rp_node_units(node, BAR);
    default:
        return 0;
    }
}

// The fields of a column line up.
static bool lines_up(const rp_ui_node *node) {
    return node->kind != RP_NODE_TOGGLE && field_width(node) > 0 && *node->text &&
           node->parent->kind != RP_NODE_ROW;
}

rp_box rp_node_field(const rp_ui_node *node) {
    bool is_bar = node->kind == RP_NODE_PROGRESS;
    float inset = is_bar ? 0 : rp_node_units(node, RP_UI_INSET);
    float room = RP_MAX(node->box.width - 2 * inset, 0);
    float width = lines_up(node) ? node->parent->field_width : field_width(node);
    if (node->kind != RP_NODE_TOGGLE) {
        float label = lines_up(node) ? node->parent->label_width : node->text_width;
        float beside = room - label - rp_node_units(node, RP_UI_INSET);
        width = is_bar ? RP_MAX(width, room * 0.6f) : width;
        width = *node->text ? RP_MIN(width, RP_MAX(beside, room / 2)) : room;
    }
    return (rp_box){node->box.x + inset + room - width, node->box.y, width, node->box.height};
}

rp_box rp_node_track(const rp_ui_node *node) {
    rp_box box = node->box;
    if (node->kind == RP_NODE_LIST) {
        return (rp_box){box.x + box.width + rp_node_units(node, 1), box.y, rp_node_units(node, 14),
                        box.height};
    }
    box = rp_node_field(node);
    float knob = rp_node_units(node, 10);
    return (rp_box){box.x + knob, box.y,
                    RP_MAX(box.width - knob - rp_node_units(node, RP_UI_NUMBER), 1), box.height};
}

rp_box rp_list_thumb(const rp_ui_node *list) {
    rp_box thumb = rp_node_track(list);
    float length = thumb.height;
    thumb.height =
        RP_MAX(length * length / list->inner_height, RP_MIN(rp_node_units(list, 32), length / 2));
    thumb.y += (length - thumb.height) *
               rp_canvas_clamp(list->motion.value.x / rp_list_travel(list), 0, 1);
    return thumb;
}

static bool stretches(const rp_ui_node *node) {
    return node->kind == RP_NODE_SPACE ? node->size == 0
                                       : node->kind != RP_NODE_LABEL && node->kind != RP_NODE_IMAGE;
}

static float find_natural_width(rp_canvas *canvas, rp_ui_node *node) {
    float width = 0;
    if (node->kind <= RP_NODE_LIST) {
        EACH_CHILD(child, node) {
            float needed = find_natural_width(canvas, child);
            width = node->kind == RP_NODE_ROW ? width + needed + gap_after(child)
                                              : RP_MAX(width, needed);
            if (lines_up(child)) {
                node->label_width = RP_MAX(node->label_width, child->text_width);
                node->field_width = RP_MAX(node->field_width, field_width(child));
            }
        }
        width += 2 * padding_of(node);
    } else if (node->kind == RP_NODE_IMAGE) {
        width = node->image.size.x;
    } else if (node->kind == RP_NODE_SPACE) {
        width = node->parent->kind == RP_NODE_ROW ? node->size : 0;
    } else {
        node->text_width = measure_text(canvas, node, 0).x;
        float field = field_width(node), inset = rp_node_units(node, RP_UI_INSET);
        width = node->text_width + field + (field > 0 && *node->text ? inset : 0) +
                (rp_node_is_control(node) ? 2 * inset : 0);
        width =
            node->kind == RP_NODE_LABEL ? RP_MIN(width, rp_node_units(node, WIDEST_LABEL)) : width;
    }
    return node->natural_width = width;
}

// Those that stretch get equal widths if each then has enough, and otherwise equal extras.
static void share_row(rp_ui_node *row) {
    float count = 0, widest = 0, stretching = 0, gaps = 0;
    EACH_CHILD(child, row) {
        gaps += gap_after(child);
        if (stretches(child)) {
            count++;
            stretching += child->natural_width;
            widest = RP_MAX(widest, child->natural_width);
        }
    }
    float spare = row->box.width - row->natural_width;
    EACH_CHILD(child, row) {
        float width = child->natural_width;
        if (spare < 0) {
            width *= rp_canvas_clamp((row->box.width - gaps) / (row->natural_width - gaps), 0, 1);
        } else if (stretches(child)) {
            float share = (stretching + spare) / count;
            width = share >= widest ? share : width + spare / count;
        }
        child->box.width = width;
    }
}

static float widget_height(rp_canvas *canvas, const rp_ui_node *node) {
    switch (node->kind) {
    case RP_NODE_LABEL:
        return measure_text(canvas, node, RP_MAX(node->box.width, 1)).y;
    case RP_NODE_HEADING:
        return rp_node_units(node, node->parent->first == node ? 22 : 34);
    case RP_NODE_PROGRESS:
        return rp_node_units(node, *node->text ? 24 : 12);
    case RP_NODE_IMAGE:
        return node->image.size.y *
               (node->box.width < node->image.size.x ? node->box.width / node->image.size.x : 1);
    case RP_NODE_SPACE:
        return node->parent->kind == RP_NODE_ROW ? 0 : node->size;
    default:
        return rp_node_units(node, ROW_HEIGHT);
    }
}

static void add_up_heights(rp_ui_node *node) {
    float height = 0, full = 0;
    EACH_CHILD(child, node) {
        float gap = gap_after(child);
        bool is_row = node->kind == RP_NODE_ROW;
        height = is_row ? RP_MAX(height, child->box.height) : height + child->box.height + gap;
        full = is_row ? RP_MAX(full, child->full_height) : full + child->full_height + gap;
    }
    node->inner_height = height;
    bool is_limited = node->kind == RP_NODE_LIST && node->size > 0;
    node->box.height = (is_limited ? RP_MIN(height, node->size) : height) + 2 * padding_of(node);
    node->full_height = full + 2 * padding_of(node);
}

// Its width is set.
static void find_sizes(rp_canvas *canvas, rp_ui_node *node) {
    if (node->kind > RP_NODE_LIST) {
        node->box.height = node->full_height = widget_height(canvas, node);
        return;
    }
    if (node->kind == RP_NODE_ROW) {
        share_row(node);
    }
    EACH_CHILD(child, node) {
        if (node->kind != RP_NODE_ROW) {
            child->box.width = RP_MAX(node->box.width - 2 * padding_of(node), 0);
        }
        find_sizes(canvas, child);
    }
    add_up_heights(node);
}

// Shortens lists, the innermost first, until the node is no higher than `height`.
static void squeeze(rp_ui_node *node, float height) {
    float excess = node->box.height - height;
    if (excess <= 0 || node->kind > RP_NODE_LIST) {
        return;
    }
    if (node->kind != RP_NODE_LIST || !node->parent->parent) {
        EACH_CHILD(child, node) {
            float before = child->box.height;
            squeeze(child, node->kind == RP_NODE_ROW ? height : before - excess);
            excess -= before - child->box.height;
        }
    }
    if (node->kind == RP_NODE_LIST) {
        node->size = RP_MIN(RP_MAX(height, rp_node_units(node, SHORTEST_LIST)), node->box.height);
    }
    add_up_heights(node);
}

// The top of `node` within the contents of `list`, as the lists between them will show it.
static float top_within(const rp_ui_node *list, const rp_ui_node *node) {
    float top = 0;
    for (; node != list; node = node->parent) {
        const rp_ui_node *parent = node->parent;
        for (const rp_ui_node *earlier = parent->first;
             parent->kind != RP_NODE_ROW && earlier != node; earlier = earlier->next) {
            top += earlier->box.height + gap_after(earlier);
        }
        top -= parent != list ? parent->motion.scroll : 0;
    }
    return top;
}

// Shows a row more on each side, so that the player sees what is coming, and a heading.
static void reveal(const rp_ui_node *node) {
    for (rp_ui_node *list = node->parent; list; list = list->parent) {
        float travel = rp_list_travel(list);
        if (travel > 0) {
            float top = top_within(list, node), spare = list->box.height - node->box.height;
            float ahead = rp_canvas_clamp(spare / 2, 0, rp_node_units(node, ROW_HEIGHT + GAP));
            float scroll = rp_canvas_clamp(list->motion.scroll, top - spare + ahead, top - ahead);
            list->motion.scroll = rp_canvas_clamp(scroll, 0, travel);
        }
    }
}

static void place_children(const rp_ui *ui, rp_ui_node *node) {
    float padding = padding_of(node), travel = rp_list_travel(node);
    float x = node->box.x + padding, y = node->box.y + padding, full_y = node->full_y + padding;
    rp_vec2 rows = node->rows;
    rp_node_motion *motion = &node->motion;
    if (node->kind == RP_NODE_LIST) {
        motion->scroll = rp_canvas_clamp(motion->scroll, 0, travel);
        motion->value = rp_ui_spring(ui, motion->value, motion->scroll, 0.16f);
        if (node->is_new || ui->grabbed == node->id || motion->value.x > travel) {
            motion->value = (rp_spring){motion->scroll, 0};
        }
    }
    if (travel > 0) {
        float room = rp_node_units(node, RP_UI_RING_ROOM);
        rows = (rp_vec2){RP_MAX(rows.x, y - room), RP_MIN(rows.y, y + node->box.height + room)};
        y -= motion->value.x;
    }
    EACH_CHILD(child, node) {
        bool is_row = node->kind == RP_NODE_ROW;
        float drop =
            is_row && child->kind > RP_NODE_LIST ? (node->box.height - child->box.height) / 2 : 0;
        child->box.x = x;
        child->box.y = y + drop;
        child->full_y = full_y + drop;
        child->rows = rows;
        place_children(ui, child);
        x += is_row ? child->box.width + gap_after(child) : 0;
        y += is_row ? 0 : child->box.height + gap_after(child);
        full_y += is_row ? 0 : child->full_height + gap_after(child);
    }
}

static void size_root(rp_canvas *canvas, rp_ui_node *root, rp_vec2 room) {
    float natural = find_natural_width(canvas, root);
    float least = root->kind == RP_NODE_MENU ? rp_node_units(root, NARROWEST_MENU) : 0;
    float width =
        root->panel.width > 0 ? RP_MIN(root->panel.width, 16 * room.x) : RP_MAX(natural, least);
    // Controls take a little squeezing. Beyond that, all of it is drawn smaller.
    root->box.width = width > room.x ? RP_MAX(room.x, width * 0.85f) : width;
    root->scale = root->box.width > room.x ? room.x / root->box.width : 1;
    find_sizes(canvas, root);
    squeeze(root, room.y / root->scale);
    if (root->box.height * root->scale > room.y + 1) {
        root->scale = room.y / root->box.height;
    }
}

void rp_ui_lay_out(rp_ui *ui, rp_canvas *canvas, rp_ui_node *root) {
    const rp_panel *panel = &root->panel;
    rp_vec2 picture = rp_canvas_size(canvas);
    rp_vec2 offset = isfinite(panel->offset.x + panel->offset.y) ? panel->offset : (rp_vec2){0};
    size_root(canvas, root, (rp_vec2){RP_MAX(picture.x - 2 * MARGIN, 1), picture.y - 2 * MARGIN});
    rp_vec2 start = rp_anchor_fraction(panel->anchor);
    rp_vec2 pivot = panel->align == RP_ANCHOR_DEFAULT ? start : rp_anchor_fraction(panel->align);
    rp_box *box = &root->box;
    box->x = (start.x * picture.x + offset.x) / root->scale - pivot.x * box->width;
    box->y = (start.y * picture.y + offset.y) / root->scale - pivot.y * box->height;
    root->rows = (rp_vec2){0, picture.y / root->scale};
    if (root->kind == RP_NODE_MENU) {
        // A panel may slide out of the picture, but all of a menu must be within reach.
        box->x = rp_canvas_clamp(box->x, 0, picture.x / root->scale - box->width);
        box->y = rp_canvas_clamp(box->y, 0, root->rows.y - box->height);
        root->motion.glow = rp_ui_spring(ui, root->motion.glow, 1, 0.2f);
        box->y += (1 - root->motion.glow.x) * MARGIN;
        uint64_t before = rp_ui_focus_of(ui, root), focus = rp_ui_settle_focus(ui, root);
        if (focus && (ui->must_reveal_focus || root->is_new || focus != before)) {
            reveal(rp_tree_find(ui->now, focus));
        }
    }
    place_children(ui, root);
}
