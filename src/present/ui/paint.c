// How panels and widgets look. Lengths are in units of the default theme.
#include "present/ui/state.h"

#define HUD_OPACITY 0.85f

typedef struct painter {
    rp_ui *ui;
    rp_canvas *canvas;
    const rp_theme *theme;
    float scale; ///< From the root's units to the canvas's.
    float unit;  ///< From the default theme's to the root's.
    uint64_t focus;
    bool is_bare;
} painter;

static rp_color mix(rp_color a, rp_color b, float t) {
    return (rp_color){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t,
                      a.a + (b.a - a.a) * t};
}

static rp_color faded(rp_color color, float opacity) {
    return (rp_color){color.r, color.g, color.b, color.a * opacity};
}

static rp_box grown(rp_box box, float by) {
    return (rp_box){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

// A strip along the middle of a box.
static rp_box strip(const painter *p, rp_box box, float height) {
    return (rp_box){box.x, box.y + (box.height - height * p->unit) / 2, box.width,
                    height * p->unit};
}

static void shape(const painter *p, rp_box box, rp_rectangle look) {
    look.offset = (rp_vec2){box.x * p->scale, box.y * p->scale};
    look.size = (rp_vec2){box.width * p->scale, box.height * p->scale};
    look.radius *= p->scale;
    look.outline *= p->scale;
    look.blur *= p->scale;
    rp_canvas_rectangle(p->canvas, look);
}

static void pill(const painter *p, rp_box box, rp_color color) {
    shape(p, box, (rp_rectangle){.radius = p->theme->radius > 0 ? box.height : 0, .color = color});
}

static void picture(const painter *p, rp_box box, rp_image image) {
    image.anchor = image.align = RP_ANCHOR_DEFAULT;
    image.offset = (rp_vec2){box.x * p->scale, box.y * p->scale};
    image.size = (rp_vec2){box.width * p->scale, box.height * p->scale};
    if (image.size.x > 0 && image.size.y > 0) {
        rp_canvas_scaled_image(p->canvas, image, p->scale);
    }
}

static void skin(const painter *p, rp_box box, const char *texture) {
    float edge = p->theme->image_border;
    picture(p, box, (rp_image){.texture = texture, .border = {edge, edge, edge, edge}});
}

// Centred from top to bottom. The offset and the font of `style` are set here.
static void text(const painter *p, rp_box box, rp_text_style style, const char *words) {
    float across = rp_anchor_fraction(style.align).x;
    style.align = RP_ANCHOR_LEFT + (int)(2 * across);
    style.offset =
        (rp_vec2){(box.x + across * box.width) * p->scale, (box.y + box.height / 2) * p->scale};
    style.size *= p->scale;
    style.width *= p->scale;
    style.font = p->theme->font;
    if (style.size > 0 && style.color.a > 0) {
        rp_canvas_text(p->canvas, style, words);
    }
}

// One line, made smaller if it would not fit.
static void caption(const painter *p, rp_box box, rp_anchor align, rp_color color,
                    const char *words) {
    rp_text_style style = {.align = align,
                           .size = p->theme->text_size,
                           .color = color,
                           .shadow = p->is_bare,
                           .font = p->theme->font};
    rp_vec2 size = rp_canvas_measure(p->canvas, style, words);
    style.size *= RP_MIN(size.x > box.width ? box.width / size.x : 1,
                         size.y > box.height ? box.height / size.y : 1);
    text(p, box, style, words);
}

static void paint_label(const painter *p, const rp_ui_node *node) {
    const rp_label *label = &node->label;
    text(p, node->box,
         (rp_text_style){.align = label->align,
                         .size = label->size > 0 ? label->size : p->theme->text_size,
                         .color = rp_color_or(label->color, label->is_faint ? p->theme->faint_text
                                                                            : p->theme->text),
                         .shadow = p->is_bare,
                         .width = RP_MAX(node->box.width, 1)},
         node->text);
}

static void paint_heading(const painter *p, const rp_ui_node *node) {
    rp_box line = node->box;
    line.y += line.height - 22 * p->unit;
    line.height = 22 * p->unit;
    float fit = node->text_width > line.width ? line.width / node->text_width : 1;
    text(p, line,
         (rp_text_style){.size = p->theme->text_size * RP_UI_HEADING * fit,
                         .color = p->theme->faint_text,
                         .shadow = p->is_bare},
         node->text);
    float taken = *node->text ? node->text_width + 12 * p->unit : 0;
    line.x += taken;
    line.width -= taken;
    pill(p, strip(p, line, 2), faded(p->theme->faint_text, 0.2f));
}

static rp_color groove_of(const painter *p) {
    return faded(p->theme->text, 0.17f);
}

static void paint_bar(const painter *p, rp_box bar, float fraction) {
    pill(p, bar, groove_of(p));
    bar.width *= fraction;
    pill(p, bar, p->theme->accent);
}

static void paint_progress(const painter *p, const rp_ui_node *node) {
    rp_box field = rp_node_field(node), name = node->box;
    name.width = field.x - name.x - 8 * p->unit;
    caption(p, name, RP_ANCHOR_LEFT, p->theme->text, node->text);
    if (p->is_bare) {
        pill(p, strip(p, field, 12), faded(p->theme->panel, HUD_OPACITY));
    }
    paint_bar(p, strip(p, field, 12), node->motion.value.x);
}

static void paint_knob(const painter *p, float x, rp_box row, float radius, rp_color color) {
    pill(p, grown((rp_box){x, row.y + row.height / 2, 0, 0}, radius * p->unit), color);
}

static void paint_toggle(const painter *p, const rp_ui_node *node, rp_box field) {
    float on = node->motion.value.x;
    rp_box body = strip(p, field, 26);
    pill(p, body, mix(groove_of(p), p->theme->accent, on));
    paint_knob(p, body.x + body.height / 2 + on * (body.width - body.height), body, 9.5f,
               mix(p->theme->faint_text, p->theme->panel, on));
}

static void paint_slider(const painter *p, const rp_ui_node *node, rp_box field) {
    rp_box track = rp_node_track(node);
    float place = node->motion.value.x;
    paint_bar(p, strip(p, track, 6), place);
    paint_knob(p, track.x + place * track.width, track, 8.5f + 2 * node->motion.glow.x,
               p->theme->text);
    float number = (RP_UI_NUMBER - 20) * p->unit;
    caption(p, (rp_box){field.x + field.width - number, field.y, number, field.height},
            RP_ANCHOR_RIGHT, mix(p->theme->faint_text, p->theme->text, node->motion.glow.x),
            node->value_text);
}

static void paint_choice(const painter *p, const rp_ui_node *node, rp_box field) {
    rp_text_style arrow = {.align = RP_ANCHOR_LEFT,
                           .size = 34 * p->unit,
                           .color =
                               mix(p->theme->faint_text, p->theme->accent, node->motion.glow.x)};
    rp_box raised = {field.x, field.y - 2 * p->unit, field.width, field.height};
    text(p, raised, arrow, "‹");
    arrow.align = RP_ANCHOR_RIGHT;
    text(p, raised, arrow, "›");
    field.x += 20 * p->unit;
    field.width -= 40 * p->unit;
    caption(p, field, RP_ANCHOR_CENTER, p->theme->text, node->value_text);
}

static void paint_ring(const painter *p, rp_box box, float glow) {
    float radius = p->theme->radius > 0 ? p->theme->radius + p->unit : 0;
    shape(p, grown(box, p->unit),
          (rp_rectangle){
              .radius = radius, .outline = 2.5f * p->unit, .color = faded(p->theme->accent, glow)});
}

static void paint_control(const painter *p, const rp_ui_node *node) {
    const rp_theme *theme = p->theme;
    float glow = node->motion.glow.x, inset = RP_UI_INSET * p->unit;
    bool is_held = p->ui->grabbed == node->id && p->ui->hovered == node->id;
    rp_canvas_push_opacity(p->canvas, node->is_disabled ? 0.4f : 1);
    if (p->is_bare && !theme->control_image) {
        shape(p, node->box,
              (rp_rectangle){.radius = theme->radius, .color = faded(theme->panel, HUD_OPACITY)});
    }
    if (theme->control_image) {
        skin(p, node->box, theme->control_image);
    } else {
        shape(p, node->box, (rp_rectangle){.radius = theme->radius, .color = theme->control});
    }
    shape(p, node->box,
          (rp_rectangle){.radius = theme->radius,
                         .color = faded(theme->text, is_held ? 0.14f : 0.07f * glow)});
    paint_ring(p, node->box, glow);
    rp_box field = rp_node_field(node);
    rp_box name = {node->box.x + inset, node->box.y, field.x - node->box.x - 1.5f * inset,
                   node->box.height};
    if (node->kind == RP_NODE_BUTTON) {
        name.width = node->box.width - 2 * inset;
    } else if (node->kind == RP_NODE_TOGGLE) {
        paint_toggle(p, node, field);
    } else if (node->kind == RP_NODE_SLIDER) {
        paint_slider(p, node, field);
    } else {
        paint_choice(p, node, field);
    }
    caption(p, name, node->kind == RP_NODE_BUTTON ? RP_ANCHOR_CENTER : RP_ANCHOR_LEFT, theme->text,
            node->text);
    rp_canvas_pop_opacity(p->canvas);
}

static void paint_scroll_bar(const painter *p, const rp_ui_node *list) {
    rp_box track = rp_node_track(list), thumb = rp_list_thumb(list);
    track.x = thumb.x = track.x + 6 * p->unit;
    track.width = thumb.width = 5 * p->unit;
    pill(p, track, faded(p->theme->text, 0.08f));
    pill(p, thumb, mix(faded(p->theme->faint_text, 0.7f), p->theme->accent, list->motion.glow.x));
}

static void paint_background(const painter *p, const rp_ui_node *root) {
    const rp_theme *theme = p->theme;
    float radius = 1.6f * theme->radius;
    if (theme->panel_image) {
        skin(p, root->box, theme->panel_image);
        return;
    }
    if (root->kind == RP_NODE_MENU) {
        rp_box below = root->box;
        below.y += 8 * p->unit;
        shape(p, below,
              (rp_rectangle){.radius = radius,
                             .blur = 40 * p->unit,
                             .color = {0, 0, 0, 0.45f * theme->panel.a}});
    }
    float opacity = root->kind == RP_NODE_MENU ? 1 : HUD_OPACITY;
    shape(p, root->box, (rp_rectangle){.radius = radius, .color = faded(theme->panel, opacity)});
    shape(p, root->box,
          (rp_rectangle){.radius = radius, .outline = p->unit, .color = faded(theme->text, 0.1f)});
}

static void animate(const painter *p, rp_ui_node *node) {
    const rp_ui *ui = p->ui;
    rp_node_motion *motion = &node->motion;
    bool is_pointed_at = (ui->hovered == node->id || ui->grabbed == node->id) &&
                         (node->root->kind == RP_NODE_PANEL || node->kind == RP_NODE_LIST);
    float glow = p->focus == node->id || is_pointed_at ? 1.0f : 0.0f;
    motion->glow = node->is_new ? (rp_spring){glow, 0} : rp_ui_spring(ui, motion->glow, glow, 0.1f);
    if (node->kind != RP_NODE_LIST) {
        bool jumps = node->is_new || (ui->command.id == node->id && ui->command.is_drag);
        motion->value = jumps ? (rp_spring){node->value, 0}
                              : rp_ui_spring(ui, motion->value, node->value, 0.15f);
    }
}

static void paint_node(const painter *p, rp_ui_node *node) {
    animate(p, node);
    rp_box box = node->box;
    if (node->rows.y <= RP_MAX(box.y, node->rows.x) || box.y + box.height <= node->rows.x) {
        return;
    }
    p->canvas->rows = (rp_vec2){node->rows.x * p->scale, node->rows.y * p->scale};
    if (rp_node_is_control(node)) {
        paint_control(p, node);
    } else if (node->kind == RP_NODE_LABEL) {
        paint_label(p, node);
    } else if (node->kind == RP_NODE_HEADING) {
        paint_heading(p, node);
    } else if (node->kind == RP_NODE_PROGRESS) {
        paint_progress(p, node);
    } else if (node->kind == RP_NODE_IMAGE) {
        float width = RP_MIN(box.width, node->image.size.x);
        picture(p, (rp_box){box.x + (box.width - width) / 2, box.y, width, box.height},
                node->image);
    } else if (rp_list_travel(node) > 0) {
        paint_scroll_bar(p, node);
    }
    for (rp_ui_node *child = node->first; child; child = child->next) {
        paint_node(p, child);
    }
}

void rp_ui_paint(rp_ui *ui, rp_canvas *canvas, rp_ui_node *root) {
    bool is_menu = root->kind == RP_NODE_MENU;
    bool is_covered = !root->is_new && ui->before->menu && ui->before->menu->id != root->id;
    painter p = {.ui = ui,
                 .canvas = canvas,
                 .theme = root->theme,
                 .scale = root->scale,
                 .unit = rp_node_units(root, 1),
                 .focus = is_menu && !is_covered ? rp_ui_focus_of(ui, root) : 0,
                 .is_bare = root->panel.is_bare};
    root->is_hidden = rp_canvas_opacity(canvas) == 0;
    rp_canvas_layer layer = canvas->layer;
    canvas->layer = is_menu ? RP_MAX(layer, RP_LAYER_MENUS) : layer;
    if (is_menu && !p.is_bare) {
        // The first veil stays while one menu gives way to another.
        float veil = ui->has_veil ? root->motion.glow.x : rp_ui_spring(ui, ui->veil, 1, 0.2f).x;
        ui->has_veil = true;
        rp_canvas_rectangle(canvas, (rp_rectangle){.size = rp_canvas_size(canvas),
                                                   .color = faded(p.theme->veil, veil)});
    }
    rp_canvas_push_opacity(canvas, is_menu ? root->motion.glow.x : 1);
    if (!p.is_bare) {
        paint_background(&p, root);
    }
    for (rp_ui_node *child = root->first; child; child = child->next) {
        paint_node(&p, child);
    }
    rp_canvas_pop_opacity(canvas);
    canvas->rows = (rp_vec2){0};
    canvas->layer = layer;
}
