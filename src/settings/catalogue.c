// The table of settings, and their defaults.
#include "settings/catalogue.h"

#include <stdio.h>

const rp_settings_file_info rp_settings_files[RP_SETTINGS_FILE_COUNT] = {
    [RP_SETTINGS_GAME] = {"game", {"reprise.game", NULL, 1}},
    [RP_SETTINGS_RENDER] = {"render", {"reprise.render", NULL, 1}},
    [RP_SETTINGS_AUDIO] = {"audio", {"reprise.audio", NULL, 1}},
};

static const char *const presets[] = {"low", "medium", "high", "ultra", NULL};
static const char *const tiers[] = {"off", "low", "medium", "high", NULL};
static const char *const modes[] = {"windowed", "borderless", "fullscreen", NULL};
static const uint32_t anisotropies[] = {1, 2, 4, 8, 16};
static const uint32_t budgets[] = {0, 128, 256, 512, 1024, 2048, 4096};
static const uint32_t rates[] = {0, 30, 60, 90, 120, 144, 165, 240};

typedef struct row {
    rp_settings_group group;
    size_t offset;
    rp_setting_info info;
} row;

// clang-format off
#define ROW(SETTING, GROUP, field, name_, label_, ...) \
    [RP_SETTING_##SETTING] = {RP_GROUP_##GROUP, offsetof(rp_player_options, field), \
                              {.name = name_, .label = label_, __VA_ARGS__}}
#define SWITCH .type = RP_SETTING_IS_SWITCH, .max = 1
#define CHOICE(names) .type = RP_SETTING_IS_CHOICE, .max = (uint32_t)(RP_COUNT(names) - 2), .choices = names
#define WHOLE(least, most) .type = RP_SETTING_IS_WHOLE, .min = least, .max = most
#define NUMBER(least, most) .type = RP_SETTING_IS_NUMBER, .min = least, .max = most
#define USUAL(values) .usual = values, .usual_count = RP_COUNT(values)

static const row rows[RP_SETTING_COUNT] = {
    ROW(PRESET, RENDER, graphics.preset, "render.preset", "Quality", CHOICE(presets)),
    ROW(SHADOWS, RENDER, graphics.shadows, "render.shadows", "Shadows", CHOICE(tiers)),
    ROW(ANTI_ALIASING, RENDER, graphics.anti_aliasing, "render.anti_aliasing", "Anti-aliasing",
        CHOICE(tiers)),
    ROW(BLOOM, RENDER, graphics.bloom, "render.bloom", "Bloom", CHOICE(tiers)),
    ROW(REFLECTIONS, RENDER, graphics.reflections, "render.reflections", "Reflections",
        CHOICE(tiers)),
    ROW(EFFECTS, RENDER, graphics.effects, "render.effects", "Effects", CHOICE(tiers)),
    ROW(ANISOTROPY, RENDER, graphics.anisotropy, "render.anisotropy", "Texture filtering",
        WHOLE(1, 16), USUAL(anisotropies)),
    ROW(RENDER_SCALE, RENDER, graphics.render_scale, "render.render_scale", "Render scale",
        NUMBER(0.25, 1)),
    ROW(ADAPTIVE, RENDER, graphics.adaptive, "render.adaptive", "Adaptive quality", SWITCH),
    ROW(TEXTURE_BUDGET, RENDER, graphics.texture_budget_mb, "render.texture_budget_mb",
        "Texture memory", WHOLE(0, 1 << 20), USUAL(budgets)),
    ROW(WINDOW_MODE, WINDOW, window.mode, "window.mode", "Window", CHOICE(modes)),
    ROW(WINDOW_WIDTH, WINDOW, window.width, "window.width", "Width", WHOLE(1, 16384)),
    ROW(WINDOW_HEIGHT, WINDOW, window.height, "window.height", "Height", WHOLE(1, 16384)),
    ROW(VSYNC, WINDOW, window.vsync, "window.vsync", "Vertical sync", SWITCH),
    ROW(FRAME_RATE_LIMIT, WINDOW, window.frame_rate_limit, "window.frame_rate_limit",
        "Frame rate limit", WHOLE(0, 1000), USUAL(rates)),
    ROW(HIGH_DPI, WINDOW, window.high_dpi, "window.high_dpi", "High DPI", SWITCH,
        .needs_restart = true),
    ROW(MASTER_VOLUME, AUDIO, audio.master, "audio.master", "Master volume", NUMBER(0, 1)),
    ROW(MUSIC_VOLUME, AUDIO, audio.music, "audio.music", "Music", NUMBER(0, 1)),
    ROW(EFFECTS_VOLUME, AUDIO, audio.effects, "audio.effects", "Sound effects", NUMBER(0, 1)),
    ROW(INTERFACE_VOLUME, AUDIO, audio.interface, "audio.interface", "Interface", NUMBER(0, 1)),
    ROW(VOICE_VOLUME, AUDIO, audio.voice, "audio.voice", "Voices", NUMBER(0, 1)),
    ROW(MUTED, AUDIO, audio.muted, "audio.muted", "Mute", SWITCH),
    ROW(REDUCED_MOTION, INTERFACE, reduced_motion, "interface.reduced_motion", "Reduced motion",
        SWITCH),
    ROW(SHOW_FRAME_RATE, INTERFACE, show_frame_rate, "interface.show_frame_rate",
        "Show frame rate", SWITCH),
};
// clang-format on

static_assert(sizeof(rp_tier) == sizeof(uint32_t), "choices are stored as whole numbers are");

const rp_setting_info *rp_setting_describe(rp_setting setting) {
    return (uint32_t)setting < RP_SETTING_COUNT ? &rows[setting].info : NULL;
}

rp_setting rp_setting_find(const char *name) {
    rp_setting setting = 0;
    while (setting < RP_SETTING_COUNT && (!name || strcmp(rows[setting].info.name, name) != 0)) {
        setting++;
    }
    return setting;
}

rp_setting_place rp_setting_place_of(rp_setting setting) {
    rp_settings_group group = rows[setting].group;
    const char *name = rows[setting].info.name;
    const char *key = strchr(name, '.') + 1;
    rp_settings_file file = group == RP_GROUP_RENDER  ? RP_SETTINGS_RENDER
                            : group == RP_GROUP_AUDIO ? RP_SETTINGS_AUDIO
                                                      : RP_SETTINGS_GAME;
    return (rp_setting_place){group, file, file == RP_SETTINGS_GAME ? name : key, key};
}

double rp_setting_clamp(rp_setting setting, double value) {
    const rp_setting_info *info = &rows[setting].info;
    if (info->type != RP_SETTING_IS_NUMBER) {
        return value;
    }
    return value <= info->min ? info->min : value > info->max ? info->max : (float)value;
}

const char *rp_setting_objection(rp_setting setting, double value,
                                 char text[static RP_OBJECTION_SIZE]) {
    const rp_setting_info *info = &rows[setting].info;
    bool is_in_range = value >= info->min && value <= info->max;
    if (info->type == RP_SETTING_IS_NUMBER) {
        return is_in_range ? NULL : "a number";
    }
    uint32_t whole = is_in_range ? (uint32_t)value : 0;
    bool is_whole = is_in_range && whole == value;
    if (setting == RP_SETTING_ANISOTROPY) {
        return is_whole && (whole & (whole - 1)) == 0 ? NULL : "1, 2, 4, 8 or 16";
    }
    // A slower window could hardly be used to put the limit right.
    if (setting == RP_SETTING_FRAME_RATE_LIMIT) {
        return is_whole && (whole == 0 || whole >= 10) ? NULL
                                                       : "0, or a whole number from 10 to 1000";
    }
    if (is_whole) {
        return NULL;
    }
    snprintf(text, RP_OBJECTION_SIZE, "a whole number from %u to %u", (unsigned)info->min,
             (unsigned)info->max);
    return text;
}

rp_player_options rp_options_default(void) {
    return (rp_player_options){
        .graphics = rp_graphics_preset(RP_QUALITY_HIGH),
        .window = {.width = 1280, .height = 720, .vsync = true, .high_dpi = true},
        .audio = {1, 1, 1, 1, 1, false},
    };
}

double rp_options_get(const rp_player_options *options, rp_setting setting) {
    const void *field = (const char *)options + rows[setting].offset;
    switch (rows[setting].info.type) {
    case RP_SETTING_IS_SWITCH:
        return *(const bool *)field;
    case RP_SETTING_IS_NUMBER:
        return *(const float *)field;
    default:
        return *(const uint32_t *)field;
    }
}

static void put(rp_player_options *options, rp_setting setting, double value) {
    void *field = (char *)options + rows[setting].offset;
    switch (rows[setting].info.type) {
    case RP_SETTING_IS_SWITCH:
        *(bool *)field = value != 0;
        break;
    case RP_SETTING_IS_NUMBER:
        *(float *)field = (float)value;
        break;
    default:
        *(uint32_t *)field = (uint32_t)value;
    }
}

void rp_options_overlay(rp_player_options *options, const rp_settings_layer *layer) {
    rp_player_options preset = {
        .graphics = rp_graphics_preset((rp_quality)layer->values[RP_SETTING_PRESET])};
    for (rp_setting setting = 0; setting < RP_SETTING_COUNT; setting++) {
        if (layer->has[setting]) {
            put(options, setting, layer->values[setting]);
        } else if (layer->has[RP_SETTING_PRESET] && rp_setting_is_tier(setting)) {
            put(options, setting, rp_options_get(&preset, setting));
        }
    }
}
