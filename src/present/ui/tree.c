// Building a frame's tree of nodes: ids, and containers.
#include "base/hash.h"
#include "base/report.h"
#include "present/ui/state.h"

#define TITLE_SIZE 36.0f

void rp_ui_complain(rp_ui *ui, const char *format, ...) {
    if (!ui->has_warned) {
        ui->has_warned = true;
        va_list arguments;
        va_start(arguments, format);
        rp_report_list(ui->services, RP_SEVERITY_WARNING, RP_CODE_BAD_MENU, RP_NOWHERE, format,
                       arguments);
        va_end(arguments);
    }
}

const char *rp_ui_keep(rp_ui *ui, const char *text) {
    const char *copy = text && *text ? rp_arena_text(&ui->now->arena, text, strlen(text)) : "";
    ui->failed |= !copy;
    return copy ? copy : "";
}

// An id comes from the root, the kind and the text, so that it outlasts changes around the node.
static rp_ui_node *make_node(rp_ui *ui, uint64_t scope, rp_node_kind kind, const char *text) {
    const rp_allocator *allocator = &ui->services->allocator;
    rp_node_tree *tree = ui->now;
    if (tree->nodes.count == RP_UI_MOST_NODES) {
        rp_ui_complain(ui, "a frame has more than %d widgets, and the rest are left out",
                       RP_UI_MOST_NODES);
        return NULL;
    }
    text = rp_ui_keep(ui, text);
    uint64_t id = rp_hash_pair(scope + kind, rp_hash_text(text)) | 1;
    rp_ui_node *namesake = rp_tree_find(tree, id);
    id = namesake ? rp_hash_pair(id, ++namesake->namesakes) | 1 : id;
    rp_ui_node *node = rp_arena_allocate(&tree->arena, sizeof *node);
    if (!node || !RP_ARRAY_RESERVE(allocator, &tree->nodes, tree->nodes.count + 1) ||
        !rp_map_put(allocator, &tree->by_id, id, node)) {
        ui->failed = true;
        return NULL;
    }
    tree->nodes.items[tree->nodes.count++] = node;
    const rp_ui_node *earlier = rp_tree_find(ui->before, id);
    *node = (rp_ui_node){.kind = kind,
                         .id = id,
                         .text = text,
                         .value_text = "",
                         .is_new = !earlier,
                         .motion = earlier ? earlier->motion : (rp_node_motion){.scroll = 0}};
    return node;
}

static rp_ui_node *add_child(rp_ui *ui, rp_ui_node *parent, rp_node_kind kind, const char *text) {
    rp_ui_node *node = parent ? make_node(ui, parent->root->id, kind, text) : NULL;
    if (node) {
        node->root = parent->root;
        node->parent = parent;
        node->theme = parent->theme;
        *(parent->last ? &parent->last->next : &parent->first) = node;
        parent->last = node;
    }
    return node;
}

static rp_ui_node *container_of(const rp_ui *ui) {
    return ui && ui->depth > 0 && ui->depth <= RP_UI_DEEPEST ? ui->open[ui->depth - 1].node : NULL;
}

rp_ui_node *rp_ui_add(rp_frame_context *cx, rp_node_kind kind, const char *text) {
    rp_ui *ui = cx->ui;
    if (ui && ui->depth == 0) {
        rp_ui_complain(ui, "the widget \"%.100s\" is outside any panel or menu, and is left out",
                       text ? text : "");
    }
    rp_ui_node *node = add_child(ui, container_of(ui), kind, text);
    if (node) {
        node->is_disabled = ui->open[ui->depth - 1].is_disabled;
    }
    if (node && rp_node_is_control(node)) {
        node->is_preferred = ui->prefers_next;
        ui->prefers_next = false;
    }
    return node;
}

static void enter(rp_ui *ui, rp_ui_node *node) {
    if (ui && ui->depth++ < RP_UI_DEEPEST) {
        ui->open[ui->depth - 1].node = node;
        ui->open[ui->depth - 1].is_disabled = node && node->is_disabled;
    } else if (ui) {
        rp_ui_complain(ui, "containers are nested more than %d deep", RP_UI_DEEPEST);
    }
}

// A root holds its title, and a list for all the rest, which scrolls if nothing else can.
static void begin_root(rp_ui *ui, rp_node_kind kind, const char *name, rp_panel panel) {
    rp_ui_node *root = ui && ui->depth < RP_UI_DEEPEST ? make_node(ui, 0, kind, name) : NULL;
    if (root) {
        root->root = root;
        root->theme = rp_ui_complete_theme(ui, panel.theme);
        root->panel = panel;
    }
    rp_ui_node *title = root && panel.title && *panel.title
                            ? add_child(ui, root, RP_NODE_LABEL, panel.title)
                            : NULL;
    if (title) {
        title->label = kind == RP_NODE_MENU ? (rp_label){.size = rp_node_units(root, TITLE_SIZE),
                                                         .align = RP_ANCHOR_CENTER}
                                            : (rp_label){.color = root->theme->accent};
    }
    enter(ui, add_child(ui, root, RP_NODE_LIST, ""));
}

void rp_ui_begin_panel(rp_frame_context *cx, rp_panel panel) {
    begin_root(cx->ui, RP_NODE_PANEL, panel.title, panel);
}

void rp_ui_begin_menu(rp_frame_context *cx, const char *name, rp_panel panel) {
    panel.anchor = panel.anchor == RP_ANCHOR_DEFAULT ? RP_ANCHOR_CENTER : panel.anchor;
    begin_root(cx->ui, RP_NODE_MENU, name, panel);
    if (container_of(cx->ui)) {
        cx->ui->now->menu = container_of(cx->ui)->root;
    }
}

void rp_ui_begin_row(rp_frame_context *cx) {
    enter(cx->ui, rp_ui_add(cx, RP_NODE_ROW, "row"));
}

void rp_ui_begin_column(rp_frame_context *cx) {
    enter(cx->ui, rp_ui_add(cx, RP_NODE_COLUMN, "column"));
}

void rp_ui_begin_list(rp_frame_context *cx, float height) {
    rp_ui_node *list = rp_ui_add(cx, RP_NODE_LIST, "list");
    if (list) {
        list->size = height;
    }
    enter(cx->ui, list);
}

static void show(rp_frame_context *cx, rp_ui_node *root) {
    rp_ui *ui = cx->ui;
    ui->pixels_per_unit = (float)cx->canvas->frame->height / RP_CANVAS_HEIGHT;
    rp_ui_lay_out(ui, cx->canvas, root);
    rp_ui_paint(ui, cx->canvas, root);
}

// A menu that was begun inside another is shown after that one, to lie over it.
void rp_ui_end(rp_frame_context *cx) {
    rp_ui *ui = cx->ui;
    if (ui && ui->depth == 0) {
        rp_ui_complain(ui, "rp_ui_end has nothing to end");
    } else if (ui && --ui->depth == 0 && ui->open[0].node) {
        rp_ui_node **nodes = ui->now->nodes.items;
        size_t first = ui->now->nodes.count - 1;
        while (nodes[first] != ui->open[0].node->root) {
            first--;
        }
        for (size_t i = first; i < ui->now->nodes.count; i++) {
            if (!nodes[i]->parent) {
                show(cx, nodes[i]);
            }
        }
    }
}

void rp_ui_set_enabled(rp_frame_context *cx, bool is_enabled) {
    const rp_ui_node *container = container_of(cx->ui);
    if (container) {
        cx->ui->open[cx->ui->depth - 1].is_disabled = !is_enabled || container->is_disabled;
    }
}

void rp_ui_prefer_next(rp_frame_context *cx) {
    if (cx->ui) {
        cx->ui->prefers_next = true;
    }
}

bool rp_ui_back(rp_frame_context *cx) {
    rp_ui *ui = cx->ui;
    if (!ui || !ui->is_back_pressed) {
        return false;
    }
    const rp_ui_node *container = container_of(ui), *focused = ui->before->menu;
    bool is_in_menu = container && container->root->kind == RP_NODE_MENU;
    bool is_taken = is_in_menu ? focused && focused->id == container->root->id : !focused;
    ui->is_back_pressed = !is_taken;
    return is_taken;
}
