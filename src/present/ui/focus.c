// Which control has the focus, and where it goes.
#include "present/ui/state.h"

#include <math.h>

// A menu that comes back after longer starts afresh. One that gave way to another does not.
#define MEMORY_SECONDS 0.1f

static bool holds_a_control(const rp_ui_node *node) {
    for (const rp_ui_node *child = node->first; child; child = child->next) {
        if (rp_node_takes_focus(child) || holds_a_control(child)) {
            return true;
        }
    }
    return false;
}

// A list of only text takes it too, as keys could not scroll it otherwise.
bool rp_node_takes_focus(const rp_ui_node *node) {
    return rp_node_is_control(node) ? !node->is_disabled
                                    : rp_list_travel(node) > 0 && !holds_a_control(node);
}

// Its place among the remembered ones, or the last.
static size_t place_of_menu(const rp_ui *ui, const rp_ui_node *menu) {
    size_t at = 0;
    while (at < RP_UI_REMEMBERED_MENUS - 1 && ui->focuses[at].menu != menu->id &&
           ui->focuses[at].menu) {
        at++;
    }
    return at;
}

uint64_t rp_ui_focus_of(const rp_ui *ui, const rp_ui_node *menu) {
    const rp_ui_focus *focus = &ui->focuses[place_of_menu(ui, menu)];
    return focus->menu == menu->id ? focus->id : 0;
}

// When its control goes, the focus stays in its place: on the next one, or on the same one under a
// new label.
uint64_t rp_ui_settle_focus(rp_ui *ui, const rp_ui_node *menu) {
    rp_ui_focus *focus = &ui->focuses[place_of_menu(ui, menu)];
    rp_ui_focus was = focus->menu == menu->id ? *focus : (rp_ui_focus){0}, best = {0};
    size_t place = 0;
    for (size_t i = 0; i < ui->now->nodes.count; i++) {
        const rp_ui_node *node = ui->now->nodes.items[i];
        if (node->root != menu || !rp_node_takes_focus(node)) {
            continue;
        }
        bool is_wanted = was.id ? node->id == was.id : node->is_preferred;
        if (is_wanted || place <= was.place) {
            best = (rp_ui_focus){.id = node->id, .place = place};
        }
        if (is_wanted) {
            break;
        }
        place++;
    }
    *focus = (rp_ui_focus){menu->id, best.id, best.place, was.has_been_on_top};
    return best.id;
}

// When the focus returns to a menu, those that it went through meanwhile are done with.
static void put_first(rp_ui *ui, const rp_ui_node *menu) {
    rp_ui_focus *all = ui->focuses;
    size_t at = place_of_menu(ui, menu);
    rp_ui_focus focus = all[at].menu == menu->id ? all[at] : (rp_ui_focus){.menu = menu->id};
    if (focus.has_been_on_top) {
        memmove(all, all + at, (RP_UI_REMEMBERED_MENUS - at) * sizeof *all);
        memset(all + RP_UI_REMEMBERED_MENUS - at, 0, at * sizeof *all);
    } else {
        memmove(all + 1, all, at * sizeof *all);
        all[0] = focus;
        all[0].has_been_on_top = true;
    }
}

void rp_ui_remember_menu(rp_ui *ui) {
    const rp_ui_node *menu = ui->now->menu, *earlier = ui->before->menu;
    if ((menu ? menu->id : 0) != (earlier ? earlier->id : 0)) {
        ui->devices.until_repeat = 0; // A key that is still held was meant for something else.
        ui->grabbed = 0;
    }
    ui->seconds_without_menu = menu ? 0 : ui->seconds_without_menu + ui->seconds;
    if (menu) {
        put_first(ui, menu);
    } else if (ui->seconds_without_menu > MEMORY_SECONDS) {
        memset(ui->focuses, 0, sizeof ui->focuses);
    }
}

void rp_ui_set_focus(rp_ui *ui, const rp_ui_node *node) {
    if (node && node->root == ui->before->menu && node->id != ui->focuses[0].id) {
        ui->focuses[0].id = node->id;
        ui->has_focus_moved = true;
    }
}

static const rp_ui_node *next_in_order(const rp_node_tree *tree, const rp_ui_node *from,
                                       bool is_forward) {
    size_t count = tree->nodes.count, at = 0;
    while (tree->nodes.items[at] != from) {
        at++;
    }
    do {
        at = (at + (is_forward ? 1 : count - 1)) % count;
    } while (tree->nodes.items[at]->root != from->root ||
             !rp_node_takes_focus(tree->nodes.items[at]));
    return tree->nodes.items[at];
}

/// Where a node starts and ends along a direction.
static rp_vec2 extent(const rp_ui_node *node, rp_ui_key key) {
    bool is_vertical = key == RP_UI_UP || key == RP_UI_DOWN;
    float start = is_vertical ? node->full_y : node->box.x;
    float end = start + (is_vertical ? node->full_height : node->box.width);
    return key == RP_UI_UP || key == RP_UI_LEFT ? (rp_vec2){-end, -start} : (rp_vec2){start, end};
}

// Whether the innermost container that holds them both is a row.
static bool are_side_by_side(const rp_ui_node *a, const rp_ui_node *b) {
    for (; a; a = a->parent) {
        for (const rp_ui_node *around = b; around; around = around->parent) {
            if (around == a) {
                return a->kind == RP_NODE_ROW;
            }
        }
    }
    return false;
}

// Up and down never cross to another column, and visit every row. Left and right keep to their
// line if they can. With nothing ahead, the farthest behind is best.
static const rp_ui_node *nearest(const rp_node_tree *tree, const rp_ui_node *from, rp_ui_key key,
                                 bool is_ahead) {
    bool is_vertical = key == RP_UI_UP || key == RP_UI_DOWN;
    rp_ui_key side = is_vertical ? RP_UI_RIGHT : RP_UI_DOWN;
    rp_vec2 own = extent(from, key), own_side = extent(from, side);
    const rp_ui_node *best = NULL;
    float least = INFINITY;
    for (size_t i = 0; i < tree->nodes.count; i++) {
        const rp_ui_node *node = tree->nodes.items[i];
        rp_vec2 along = extent(node, key), across = extent(node, side);
        if (node->root != from->root || node == from || !rp_node_takes_focus(node) ||
            (is_ahead ? along.x < own.y - 1 : along.y > own.x + 1) ||
            are_side_by_side(from, node) == is_vertical) {
            continue;
        }
        float aside = RP_MAX(RP_MAX(across.x - own_side.y, own_side.x - across.y), 0);
        float cost = along.x - own.y + (is_vertical ? 0.02f : 4) * aside;
        if (cost < least - 0.01f) {
            least = cost;
            best = node;
        }
    }
    return best;
}

void rp_ui_move_focus(rp_ui *ui, rp_ui_key key, bool wraps) {
    const rp_node_tree *tree = ui->before;
    const rp_ui_node *from = rp_tree_find(tree, ui->focuses[0].id), *to;
    if (!from || !rp_node_takes_focus(from)) {
        return;
    }
    if (key == RP_UI_NEXT || key == RP_UI_PREVIOUS) {
        to = next_in_order(tree, from, key == RP_UI_NEXT);
    } else {
        to = nearest(tree, from, key, true);
        to = !to && wraps && (key == RP_UI_UP || key == RP_UI_DOWN)
                 ? nearest(tree, from, key, false)
                 : to;
    }
    rp_ui_set_focus(ui, to);
}
