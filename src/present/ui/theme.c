// The default theme.
#include "present/ui/state.h"

static const rp_theme usual = {
    .text_size = 24,
    .radius = 10,
    .text = {0.95f, 0.96f, 0.98f, 1},
    .faint_text = {0.63f, 0.68f, 0.76f, 1},
    .accent = {1, 0.77f, 0.28f, 1},
    .panel = {0.065f, 0.08f, 0.115f, 1},
    .control = {0.66f, 0.75f, 1, 0.135f},
    .veil = {0.01f, 0.015f, 0.03f, 0.5f},
};

static const char *keep_address(rp_ui *ui, const char *address) {
    return address && *address ? rp_ui_keep(ui, address) : NULL;
}

const rp_theme *rp_ui_complete_theme(rp_ui *ui, const rp_theme *given) {
    rp_theme *theme = given ? rp_arena_allocate(&ui->now->arena, sizeof *theme) : NULL;
    if (!theme) {
        ui->failed |= given != NULL;
        return &usual;
    }
    *theme = (rp_theme){
        .font = keep_address(ui, given->font),
        .text_size = given->text_size > 0
                         ? rp_canvas_clamp(given->text_size, 1, RP_CANVAS_HEIGHT / 4)
                         : usual.text_size,
        .radius =
            given->radius == 0 ? usual.radius : rp_canvas_clamp(given->radius, 0, RP_CANVAS_HEIGHT),
        .text = rp_color_or(given->text, usual.text),
        .faint_text = rp_color_or(given->faint_text, usual.faint_text),
        .accent = rp_color_or(given->accent, usual.accent),
        .panel = rp_color_or(given->panel, usual.panel),
        .control = rp_color_or(given->control, usual.control),
        .veil = rp_color_or(given->veil, usual.veil),
        .panel_image = keep_address(ui, given->panel_image),
        .control_image = keep_address(ui, given->control_image),
        .image_border = given->image_border,
        .focus_sound = keep_address(ui, given->focus_sound),
        .accept_sound = keep_address(ui, given->accept_sound),
    };
    return theme;
}
