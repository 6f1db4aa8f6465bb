// The ready-made options menu. It uses only what a game could.
#include "reprise/options_menu.h"

#include "base/memory.h"
#include "reprise/settings.h"

#include <stdio.h>

#define CONFIRMATION "options.reset"

enum {
    MOST_CHOICES = 24,
    LONGEST_NAME = 32,
};

typedef struct row {
    const char *heading; ///< Of the group that it starts.
    rp_setting setting;
    const char *zero; ///< What a whole number's 0 is called.
    const char *unit;
} row;

static const row rows[] = {
    {.heading = "Sound", .setting = RP_SETTING_MASTER_VOLUME},
    {.setting = RP_SETTING_MUSIC_VOLUME},
    {.setting = RP_SETTING_EFFECTS_VOLUME},
    {.setting = RP_SETTING_INTERFACE_VOLUME},
    {.setting = RP_SETTING_VOICE_VOLUME},
    {.setting = RP_SETTING_MUTED},
    {.heading = "Display", .setting = RP_SETTING_WINDOW_MODE},
    {.setting = RP_SETTING_VSYNC},
    {.setting = RP_SETTING_FRAME_RATE_LIMIT, .zero = "None"},
    {.setting = RP_SETTING_SHOW_FRAME_RATE},
    {.setting = RP_SETTING_HIGH_DPI},
    {.setting = RP_SETTING_REDUCED_MOTION},
    {.heading = "Graphics", .setting = RP_SETTING_PRESET},
    {.setting = RP_SETTING_SHADOWS},
    {.setting = RP_SETTING_ANTI_ALIASING},
    {.setting = RP_SETTING_BLOOM},
    {.setting = RP_SETTING_REFLECTIONS},
    {.setting = RP_SETTING_EFFECTS},
    {.setting = RP_SETTING_ANISOTROPY, .unit = "×"},
    {.setting = RP_SETTING_RENDER_SCALE},
    {.setting = RP_SETTING_ADAPTIVE},
};

typedef struct choices {
    char texts[MOST_CHOICES][LONGEST_NAME];
    const char *names[MOST_CHOICES + 1];
    double values[MOST_CHOICES];
    int32_t count;
} choices;

/// Returns room for its name.
static char *add_choice(choices *all, double value) {
    all->values[all->count] = value;
    all->names[all->count] = all->texts[all->count];
    return all->texts[all->count++];
}

// Files spell names in small letters.
static void add_named(choices *all, const char *spelling) {
    char *name = add_choice(all, all->count);
    snprintf(name, LONGEST_NAME, "%c%s", spelling[0] - 'a' + 'A', spelling + 1);
}

static void add_number(choices *all, const row *shown, double value) {
    char *name = add_choice(all, value);
    if (value == 0 && shown->zero) {
        snprintf(name, LONGEST_NAME, "%s", shown->zero);
    } else {
        snprintf(name, LONGEST_NAME, "%.0f%s", value, shown->unit ? shown->unit : "");
    }
}

static bool show_choice(rp_frame_context *cx, const row *shown, const rp_setting_info *info,
                        double *value) {
    choices all = {0};
    while (info->choices && info->choices[all.count] && all.count < MOST_CHOICES) {
        add_named(&all, info->choices[all.count]);
    }
    // A number from a file may be none of the usual ones, and gets a place among them.
    bool is_listed = all.count > 0;
    for (size_t i = 0; i < RP_MIN(info->usual_count, MOST_CHOICES - 1); i++) {
        if (!is_listed && *value < info->usual[i]) {
            add_number(&all, shown, *value);
        }
        is_listed |= *value <= info->usual[i];
        add_number(&all, shown, info->usual[i]);
    }
    if (!is_listed) {
        add_number(&all, shown, *value);
    }
    int32_t index = 0;
    while (index < all.count - 1 && all.values[index] != *value) {
        index++;
    }
    bool is_changed = rp_ui_choice(cx, info->label, &index, all.names);
    *value = all.values[index];
    return is_changed;
}

static bool show_control(rp_frame_context *cx, const row *shown, double *value) {
    const rp_setting_info *info = rp_setting_describe(shown->setting);
    if (info->type == RP_SETTING_IS_SWITCH) {
        bool is_on = *value != 0, is_changed = rp_ui_toggle(cx, info->label, &is_on);
        *value = is_on;
        return is_changed;
    }
    if (info->type == RP_SETTING_IS_NUMBER) {
        float percent = (float)(*value * 100);
        rp_slider range = {(float)(info->min * 100), (float)(info->max * 100), 5, "%"};
        bool is_changed = rp_ui_slider(cx, info->label, &percent, range);
        *value = percent / 100.0;
        return is_changed;
    }
    return show_choice(cx, shown, info, value);
}

void rp_ui_settings(rp_frame_context *cx) {
    for (const row *shown = rows; shown < rows + RP_COUNT(rows); shown++) {
        if (shown->heading) {
            rp_ui_heading(cx, shown->heading);
        }
        double value = rp_settings_get(cx->settings, shown->setting);
        if (show_control(cx, shown, &value)) {
            rp_settings_set(cx->settings, shown->setting, value);
        }
    }
}

static void confirm_reset(rp_frame_context *cx, const rp_theme *theme) {
    rp_ui_begin_menu(cx, CONFIRMATION, (rp_panel){.title = "Reset all options?", .theme = theme});
    rp_ui_begin_row(cx);
    if (rp_ui_button(cx, "Reset")) {
        rp_settings_reset(cx->settings);
        rp_ui_close(cx, CONFIRMATION);
    }
    rp_ui_prefer_next(cx);
    if (rp_ui_button(cx, "Cancel") || rp_ui_back(cx)) {
        rp_ui_close(cx, CONFIRMATION);
    }
    rp_ui_end(cx);
    rp_ui_end(cx);
}

bool rp_ui_options(rp_frame_context *cx, const rp_theme *theme) {
    if (!rp_ui_is_open(cx, RP_UI_OPTIONS)) {
        rp_ui_close(cx, CONFIRMATION);
        return false;
    }
    rp_ui_begin_menu(cx, RP_UI_OPTIONS, (rp_panel){.title = "Options", .theme = theme});
    rp_ui_begin_list(cx, 0);
    rp_ui_settings(cx);
    rp_ui_end(cx);
    if (rp_settings_need_restart(cx->settings)) {
        rp_ui_format(cx, (rp_label){.size = 19, .align = RP_ANCHOR_CENTER, .is_faint = true},
                     "Some changes take effect when the game next starts.");
    }
    rp_ui_begin_row(cx);
    if (rp_ui_button(cx, "Back") || rp_ui_back(cx)) {
        rp_ui_close(cx, RP_UI_OPTIONS);
    }
    if (rp_ui_button(cx, "Reset all")) {
        rp_ui_open(cx, CONFIRMATION);
    }
    rp_ui_end(cx);
    rp_ui_end(cx);
    if (rp_ui_is_open(cx, CONFIRMATION)) {
        confirm_reset(cx, theme);
    }
    return true;
}
