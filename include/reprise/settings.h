// The player's settings: the engine's defaults, then the project's configs, then what the player
// changed. docs/settings.md describes the files.
//
// Only frame hooks have them, as `cx->settings`, so none can change a hash. Every function accepts
// the null that stands there where no host runs the game: it gives the defaults and keeps nothing.
#pragma once

#include "reprise/behaviour.h"
#include "reprise/graphics.h"

typedef enum rp_window_mode {
    RP_WINDOW_WINDOWED,
    RP_WINDOW_BORDERLESS, ///< A window with no frame.
    RP_WINDOW_FULLSCREEN, ///< Covers the display, at the desktop's resolution.
} rp_window_mode;

typedef struct rp_window_options {
    rp_window_mode mode;
    uint32_t width, height;    ///< While it is not full screen.
    uint32_t frame_rate_limit; ///< Frames a second. 0 is no limit.
    bool vsync;
    bool high_dpi; ///< Use every pixel of a dense display. Needs a restart.
} rp_window_options;

/// Volumes go from 0 to 1.
typedef struct rp_audio_options {
    float master, music, effects, interface, voice;
    bool muted;
} rp_audio_options;

/// The value of every setting.
typedef struct rp_player_options {
    rp_graphics graphics;
    rp_window_options window;
    rp_audio_options audio;
    bool reduced_motion;
    bool show_frame_rate;
} rp_player_options;

typedef enum rp_setting {
    RP_SETTING_PRESET, ///< Resets the tiers: those that follow, up to the render scale.
    RP_SETTING_SHADOWS,
    RP_SETTING_ANTI_ALIASING,
    RP_SETTING_BLOOM,
    RP_SETTING_REFLECTIONS,
    RP_SETTING_EFFECTS,
    RP_SETTING_ANISOTROPY,
    RP_SETTING_RENDER_SCALE,
    RP_SETTING_ADAPTIVE,
    RP_SETTING_TEXTURE_BUDGET,
    RP_SETTING_WINDOW_MODE,
    RP_SETTING_WINDOW_WIDTH,
    RP_SETTING_WINDOW_HEIGHT,
    RP_SETTING_VSYNC,
    RP_SETTING_FRAME_RATE_LIMIT,
    RP_SETTING_HIGH_DPI,
    RP_SETTING_MASTER_VOLUME,
    RP_SETTING_MUSIC_VOLUME,
    RP_SETTING_EFFECTS_VOLUME,
    RP_SETTING_INTERFACE_VOLUME,
    RP_SETTING_VOICE_VOLUME,
    RP_SETTING_MUTED,
    RP_SETTING_REDUCED_MOTION,
    RP_SETTING_SHOW_FRAME_RATE,
    RP_SETTING_COUNT,
} rp_setting;

/// Every value travels as a double.
typedef enum rp_setting_type {
    RP_SETTING_IS_SWITCH, ///< 0 or 1.
    RP_SETTING_IS_CHOICE, ///< An index into `choices`, which is the enum's value.
    RP_SETTING_IS_WHOLE,
    RP_SETTING_IS_NUMBER,
} rp_setting_type;

/// What a menu needs to show a setting.
typedef struct rp_setting_info {
    const char *name;  ///< Such as "render.shadows".
    const char *label; ///< In English, such as "Shadows".
    rp_setting_type type;
    double min, max;
    const char *const *choices; ///< Of a choice, as files spell them. It ends in null.
    const uint32_t *usual;      ///< Of a whole number: values for a menu to offer, rising.
    size_t usual_count;
    bool needs_restart;
} rp_setting_info;

/// Null for what is no setting.
RP_API const rp_setting_info *rp_setting_describe(rp_setting setting);

/// RP_SETTING_COUNT if none has the name.
RP_API rp_setting rp_setting_find(const char *name);

/// What the layers give, including what waits for a restart.
RP_API rp_player_options rp_settings_options(const rp_settings *settings);
RP_API double rp_settings_get(const rp_settings *settings, rp_setting setting);

/// Reads the player's layer alone. False if it does not have the setting. `value` may be null.
RP_API bool rp_settings_get_override(const rp_settings *settings, rp_setting setting,
                                     double *value);

typedef struct rp_setting_change {
    rp_setting setting;
    double value;
} rp_setting_change;

typedef enum rp_applied {
    RP_APPLIED_LIVE,
    RP_APPLIED_AT_RESTART, ///< It is kept, but some of it takes effect at the next start.
    RP_APPLIED_NOTHING,    ///< A value is not valid, which has been reported.
} rp_applied;

/// Changes settings as the player, all or none. They are written once they have stood still for a
/// moment. A preset drops the player's tiers, and tiers among the same changes go on top of it. A
/// value that the setting has already is no change, and a number beyond its range is clamped.
RP_API rp_applied rp_settings_apply(rp_settings *settings, const rp_setting_change *changes,
                                    size_t count);
RP_API rp_applied rp_settings_set(rp_settings *settings, rp_setting setting, double value);

/// Drop one of the player's overrides, or all, so that the project's values hold again.
RP_API rp_applied rp_settings_reset_one(rp_settings *settings, rp_setting setting);
RP_API rp_applied rp_settings_reset(rp_settings *settings);

/// Whether a setting that needs a restart differs from what the game started with.
RP_API bool rp_settings_need_restart(const rp_settings *settings);

/// Frames a second that the renderer completes, over the last 16 at most. It falls during a stall.
/// 0 until it is known, and with no window. It neither allocates nor waits.
RP_API float rp_settings_frame_rate(const rp_settings *settings);

// Documents are a game's own JSON files, of any shape: configs/NAME.json in the player's folder, or
// else in the project. A name has letters, digits, `_` and `-`, with `/` between folders. They are
// kept in memory, so all of this is cheap enough for every frame, and written as settings are.

/// The text of the player's document, or else of the project's. Null if neither has one. It lasts
/// until the hook returns or changes that document.
RP_API const char *rp_document_load(rp_settings *settings, const char *name);

/// The same for the player's alone.
RP_API const char *rp_document_load_override(rp_settings *settings, const char *name);

/// Replaces the player's document. It fails if `json` is not JSON.
RP_API rp_status rp_document_save(rp_settings *settings, const char *name, const char *json);

/// Removes the player's document, so that the project's holds again.
RP_API rp_status rp_document_reset(rp_settings *settings, const char *name);

/// One value of what rp_document_load gives, by its keys with dots between them: "subtitles.size".
/// The result is `otherwise` if there is no value of that type. A text lasts as the document's
/// does.
RP_API bool rp_document_get_bool(rp_settings *settings, const char *name, const char *path,
                                 bool otherwise);
RP_API double rp_document_get_number(rp_settings *settings, const char *name, const char *path,
                                     double otherwise);
RP_API const char *rp_document_get_text(rp_settings *settings, const char *name, const char *path,
                                        const char *otherwise);

/// Save what rp_document_load gives, or an empty object, with one value changed.
RP_API rp_status rp_document_set_bool(rp_settings *settings, const char *name, const char *path,
                                      bool value);
RP_API rp_status rp_document_set_number(rp_settings *settings, const char *name, const char *path,
                                        double value);
RP_API rp_status rp_document_set_text(rp_settings *settings, const char *name, const char *path,
                                      const char *value);
