// Reading settings, and changing them as the player.
#include "base/json/number.h"
#include "base/report.h"
#include "settings/state.h"

static rp_player_options combine(const rp_settings *settings, const rp_settings_layer *player) {
    rp_player_options options = rp_options_default();
    rp_options_overlay(&options, &settings->project);
    rp_options_overlay(&options, player);
    return options;
}

static bool differ(const rp_player_options *a, const rp_player_options *b, rp_setting setting) {
    return rp_options_get(a, setting) != rp_options_get(b, setting);
}

static bool any_differ(const rp_player_options *a, const rp_player_options *b) {
    for (rp_setting setting = 0; setting < RP_SETTING_COUNT; setting++) {
        if (differ(a, b, setting)) {
            return true;
        }
    }
    return false;
}

void rp_settings_resolve(rp_settings *settings) {
    settings->options = combine(settings, &settings->player);
}

rp_player_options rp_settings_options(const rp_settings *settings) {
    return settings ? settings->options : rp_options_default();
}

double rp_settings_get(const rp_settings *settings, rp_setting setting) {
    rp_player_options options = rp_settings_options(settings);
    return rp_setting_describe(setting) ? rp_options_get(&options, setting) : 0;
}

bool rp_settings_get_override(const rp_settings *settings, rp_setting setting, double *value) {
    bool has = settings && rp_setting_describe(setting) && settings->player.has[setting];
    if (has && value) {
        *value = settings->player.values[setting];
    }
    return has;
}

static bool waits_for_restart(const rp_settings *settings, rp_setting setting) {
    return rp_setting_describe(setting)->needs_restart &&
           differ(&settings->options, &settings->at_start, setting);
}

bool rp_settings_need_restart(const rp_settings *settings) {
    for (rp_setting setting = 0; settings && setting < RP_SETTING_COUNT; setting++) {
        if (waits_for_restart(settings, setting)) {
            return true;
        }
    }
    return false;
}

// Makes `player` the player's layer.
static rp_applied commit(rp_settings *settings, const rp_settings_layer *player) {
    rp_settings_layer before = settings->player;
    settings->player = *player;
    rp_settings_resolve(settings);
    rp_applied applied = RP_APPLIED_LIVE;
    for (rp_setting setting = 0; setting < RP_SETTING_COUNT; setting++) {
        if (before.has[setting] != player->has[setting] ||
            (player->has[setting] && before.values[setting] != player->values[setting])) {
            settings->unwritten[setting] = true;
            rp_settings_touch(settings);
            applied = waits_for_restart(settings, setting) ? RP_APPLIED_AT_RESTART : applied;
        }
    }
    return applied;
}

static bool is_setting(const rp_settings *settings, rp_setting setting) {
    if (!rp_setting_describe(setting)) {
        rp_report_error(&settings->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "there is no setting with the number %u", (unsigned)setting);
    }
    return rp_setting_describe(setting) != NULL;
}

static bool admit(const rp_settings *settings, rp_setting_change change,
                  rp_settings_layer *wanted) {
    if (!is_setting(settings, change.setting)) {
        return false;
    }
    const rp_setting_info *info = rp_setting_describe(change.setting);
    double value = rp_setting_clamp(change.setting, change.value);
    char text[RP_OBJECTION_SIZE];
    const char *expected = rp_setting_objection(change.setting, value, text);
    if (expected) {
        char spelt[RP_NUMBER_TEXT_SIZE];
        rp_report_error(&settings->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "the setting %s must be %s, not %s", info->name, expected,
                        rp_json_spell_f64(value, spelt));
        return false;
    }
    wanted->has[change.setting] = true;
    wanted->values[change.setting] = value;
    return true;
}

// Only what makes a difference becomes an override, so that the rest goes on following the project.
static void override(const rp_settings *settings, rp_settings_layer *player, rp_setting setting,
                     double value) {
    for (rp_setting tier = 0; setting == RP_SETTING_PRESET && tier < RP_SETTING_COUNT; tier++) {
        player->has[tier] &= !rp_setting_is_tier(tier);
    }
    rp_settings_layer changed = *player;
    changed.has[setting] = true;
    changed.values[setting] = value;
    rp_player_options before = combine(settings, player);
    rp_player_options after = combine(settings, &changed);
    if (player->has[setting] || any_differ(&before, &after)) {
        *player = changed;
    }
}

rp_applied rp_settings_apply(rp_settings *settings, const rp_setting_change *changes,
                             size_t count) {
    if (!settings) {
        return RP_APPLIED_NOTHING;
    }
    rp_settings_layer wanted = {0};
    for (size_t i = 0; i < count; i++) {
        if (!admit(settings, changes[i], &wanted)) {
            return RP_APPLIED_NOTHING;
        }
    }
    // The preset is the first setting, so tiers go on top of it.
    rp_settings_layer player = settings->player;
    for (rp_setting setting = 0; setting < RP_SETTING_COUNT; setting++) {
        if (wanted.has[setting]) {
            override(settings, &player, setting, wanted.values[setting]);
        }
    }
    return commit(settings, &player);
}

rp_applied rp_settings_set(rp_settings *settings, rp_setting setting, double value) {
    return rp_settings_apply(settings, &(rp_setting_change){setting, value}, 1);
}

rp_applied rp_settings_reset_one(rp_settings *settings, rp_setting setting) {
    if (!settings || !is_setting(settings, setting)) {
        return RP_APPLIED_NOTHING;
    }
    rp_settings_layer player = settings->player;
    player.has[setting] = false;
    return commit(settings, &player);
}

rp_applied rp_settings_reset(rp_settings *settings) {
    if (!settings) {
        return RP_APPLIED_NOTHING;
    }
    // The files may also have values that are not valid, and so are not in the layer.
    memset(settings->unwritten, true, sizeof settings->unwritten);
    rp_settings_touch(settings);
    return commit(settings, &(rp_settings_layer){0});
}
