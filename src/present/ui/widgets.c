// The widgets: what each adds to the tree, and what it makes of the frame's command.
#include "present/ui/state.h"
#include "reprise/sound.h"

#include <math.h>
#include <stdio.h>

enum {
    USUAL_STEPS = 20
};

void rp_ui_label(rp_frame_context *cx, const char *text) {
    rp_ui_add(cx, RP_NODE_LABEL, text);
}

void rp_ui_format(rp_frame_context *cx, rp_label style, const char *format, ...) {
    rp_ui_node *node = rp_ui_add(cx, RP_NODE_LABEL, "");
    if (!node) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *text = rp_arena_format_list(&cx->ui->now->arena, format, arguments);
    va_end(arguments);
    cx->ui->failed |= !text;
    node->text = text ? text : "";
    node->label = style;
    node->label.size = rp_canvas_clamp(style.size, 0, RP_CANVAS_HEIGHT);
}

void rp_ui_heading(rp_frame_context *cx, const char *text) {
    rp_ui_add(cx, RP_NODE_HEADING, text);
}

void rp_ui_progress(rp_frame_context *cx, const char *label, float fraction) {
    rp_ui_node *node = rp_ui_add(cx, RP_NODE_PROGRESS, label);
    if (node) {
        node->value = rp_canvas_clamp(fraction, 0, 1);
    }
}

void rp_ui_image(rp_frame_context *cx, rp_image image) {
    rp_ui_node *node = rp_ui_add(cx, RP_NODE_IMAGE, image.texture);
    if (node) {
        rp_vec2 size = rp_canvas_image_size(cx->canvas, image);
        node->image = image;
        node->image.texture = node->text;
        node->image.size =
            size.x > 0 && size.y > 0 && isfinite(size.x * size.y) ? size : (rp_vec2){0};
    }
}

void rp_ui_space(rp_frame_context *cx, float size) {
    rp_ui_node *node = rp_ui_add(cx, RP_NODE_SPACE, "");
    if (node) {
        node->size = rp_canvas_clamp(size, 0, RP_CANVAS_HEIGHT * 4);
    }
}

static rp_ui_command command_for(const rp_ui *ui, const rp_ui_node *node) {
    return node && !node->is_disabled && ui->command.id == node->id ? ui->command
                                                                    : (rp_ui_command){0};
}

static void play(rp_frame_context *cx, const char *sound) {
    if (sound) {
        rp_sound_play_interface(cx, sound, 1, 1);
    }
}

static bool accept(rp_frame_context *cx, const rp_ui_node *node, bool is_changed) {
    if (is_changed) {
        play(cx,
             node->kind == RP_NODE_SLIDER ? node->theme->focus_sound : node->theme->accept_sound);
    }
    return is_changed;
}

static rp_ui_node *add_control(rp_frame_context *cx, rp_node_kind kind, const char *label) {
    rp_ui_node *node = rp_ui_add(cx, kind, label);
    if (node && cx->ui->has_focus_moved && cx->ui->focuses[0].id == node->id) {
        play(cx, node->theme->focus_sound);
    }
    return node;
}

bool rp_ui_button(rp_frame_context *cx, const char *label) {
    const rp_ui_node *node = add_control(cx, RP_NODE_BUTTON, label);
    return accept(cx, node, command_for(cx->ui, node).is_press);
}

bool rp_ui_toggle(rp_frame_context *cx, const char *label, bool *value) {
    rp_ui_node *node = add_control(cx, RP_NODE_TOGGLE, label);
    if (!node) {
        return false;
    }
    rp_ui_command command = command_for(cx->ui, node);
    bool was_on = *value;
    *value = command.steps ? command.steps > 0 : was_on != command.is_press;
    node->value = *value;
    return accept(cx, node, *value != was_on);
}

// With as many decimals as its steps need, and a full stop in any locale.
static const char *spell(rp_ui *ui, double value, rp_slider range) {
    int decimals = 0;
    double power = 1;
    for (; decimals < 4; decimals++) {
        double step = range.step * power, least = range.min * power;
        if (step > 0.5 && fabs(step - round(step)) + fabs(least - round(least)) < 1e-3) {
            break;
        }
        power *= 10;
    }
    double digits = round(fabs(value) * power), whole = floor(digits / power);
    char text[96];
    snprintf(text, sizeof text, "%s%.0f%s%.*d%.32s", value < 0 && digits > 0 ? "-" : "", whole,
             decimals ? "." : "", decimals,
             (int)rp_canvas_clamp((float)(digits - whole * power), 0, 9999),
             range.unit ? range.unit : "");
    return rp_ui_keep(ui, text);
}

static float slide(float value, rp_slider range, rp_ui_command command) {
    // From between two steps, a key goes to the nearer one in its direction.
    double steps = command.is_drag ? command.fraction * (range.max - range.min) / range.step
                                   : (value - range.min) / range.step + 0.51 * command.steps;
    if (command.is_drag && command.fraction == 1) {
        return range.max;
    }
    // As a float 0.05 is a little more than that, and yet seven steps should give 0.35.
    double step = round(range.step * 1e6) / 1e6;
    step = (float)step == range.step ? step : range.step;
    return rp_canvas_clamp((float)(range.min + round(steps) * step), range.min, range.max);
}

bool rp_ui_slider(rp_frame_context *cx, const char *label, float *value, rp_slider range) {
    rp_ui_node *node = add_control(cx, RP_NODE_SLIDER, label);
    if (!node) {
        return false;
    }
    bool is_percentage = !(range.max > range.min && isfinite(range.max - range.min));
    range.min = is_percentage ? 0 : range.min;
    range.max = is_percentage ? 1 : range.max;
    float span = range.max - range.min;
    range.step = range.step > 0 ? RP_MIN(range.step, span) : span / USUAL_STEPS;
    rp_ui_command command = command_for(cx->ui, node);
    float shown = rp_canvas_clamp(*value, range.min, range.max);
    bool is_changed = false;
    if (command.is_drag || command.steps) {
        shown = slide(shown, range, command);
        is_changed = shown != *value;
        *value = shown;
    }
    node->value = (shown - range.min) / span;
    node->value_text = is_percentage ? spell(cx->ui, shown * 100,
                                             (rp_slider){.step = range.step * 100, .unit = "%"})
                                     : spell(cx->ui, shown, range);
    return accept(cx, node, is_changed);
}

bool rp_ui_choice(rp_frame_context *cx, const char *label, int32_t *index,
                  const char *const *names) {
    rp_ui_node *node = add_control(cx, RP_NODE_CHOICE, label);
    if (!node) {
        return false;
    }
    rp_text_style style = {.size = node->theme->text_size, .font = node->theme->font};
    int32_t count = 0, was = *index;
    for (; names && names[count]; count++) {
        node->value_width =
            RP_MAX(node->value_width, rp_canvas_measure(cx->canvas, style, names[count]).x);
    }
    rp_ui_command command = command_for(cx->ui, node);
    int steps = command.is_press ? 1 : command.steps;
    if (steps && count) {
        *index = was >= 0 && was < count ? (was + steps + count) % count : 0;
    }
    node->value_text = rp_ui_keep(cx->ui, *index >= 0 && *index < count ? names[*index] : "");
    return accept(cx, node, *index != was);
}
