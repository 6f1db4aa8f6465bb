// The player's settings and documents, in frame hooks.
#include "base/text.h"
#include "script/api/api.h"
#include "script/api/documents.h"
#include "settings/catalogue.h"
#include "settings/documents.h"

static rp_settings *settings_of(const rp_context *cx) {
    return ((const rp_call *)cx)->frame->settings;
}

static rp_setting check_setting(lua_State *L, int index) {
    rp_suggestion suggestion = {.word = rp_lua_check_text(L, index)};
    rp_setting setting = rp_setting_find(suggestion.word);
    if (setting == RP_SETTING_COUNT) {
        for (setting = 0; setting < RP_SETTING_COUNT; setting++) {
            rp_suggestion_offer(&suggestion, rp_setting_describe(setting)->name);
        }
        rp_lua_fail(L, "there is no setting \"%.100s\"%s", suggestion.word,
                    rp_suggestion_hint(&suggestion));
    }
    return setting;
}

static int give_value(lua_State *L, rp_setting setting, double value) {
    const rp_setting_info *info = rp_setting_describe(setting);
    switch (info->type) {
    case RP_SETTING_IS_SWITCH:
        return rp_lua_give_bool(L, value != 0);
    case RP_SETTING_IS_CHOICE:
        lua_pushstring(L, info->choices[(size_t)value]);
        return 1;
    case RP_SETTING_IS_WHOLE:
        return rp_lua_give_integer(L, (lua_Integer)value);
    default:
        return rp_lua_give_number(L, value);
    }
}

static double check_choice(lua_State *L, int index, const rp_setting_info *info) {
    const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
    for (size_t i = 0; info->choices[i]; i++) {
        if (rp_text_equals_folded(text, info->choices[i])) {
            return (double)i;
        }
    }
    lua_pushstring(L, info->choices[0]);
    for (size_t i = 1; info->choices[i]; i++) {
        lua_pushfstring(L, "%s, %s", lua_tostring(L, -1), info->choices[i]);
    }
    rp_lua_fail(L, "the setting %s must be one of %s", info->name, lua_tostring(L, -1));
}

static double check_value(lua_State *L, int index, rp_setting setting) {
    const rp_setting_info *info = rp_setting_describe(setting);
    if (info->type == RP_SETTING_IS_CHOICE) {
        return check_choice(L, index, info);
    }
    if (info->type == RP_SETTING_IS_SWITCH) {
        if (!lua_isboolean(L, index)) {
            rp_lua_fail(L, "the setting %s must be true or false", info->name);
        }
        return lua_toboolean(L, index);
    }
    double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : __builtin_nan("");
    char text[RP_OBJECTION_SIZE];
    const char *expected = rp_setting_objection(setting, rp_setting_clamp(setting, value), text);
    if (expected) {
        rp_lua_fail(L, "the setting %s must be %s", info->name, expected);
    }
    return value;
}

static int get_setting(lua_State *L, rp_context *cx) {
    rp_setting setting = check_setting(L, 2);
    return give_value(L, setting, rp_settings_get(settings_of(cx), setting));
}

static int setting_override(lua_State *L, rp_context *cx) {
    rp_setting setting = check_setting(L, 2);
    double value;
    return rp_settings_get_override(settings_of(cx), setting, &value)
               ? give_value(L, setting, value)
               : rp_lua_give_nil(L);
}

static int give_applied(lua_State *L, rp_applied applied) {
    return rp_lua_give_bool(L, applied == RP_APPLIED_AT_RESTART);
}

static int set_setting(lua_State *L, rp_context *cx) {
    rp_setting setting = check_setting(L, 2);
    return give_applied(L, rp_settings_set(settings_of(cx), setting, check_value(L, 3, setting)));
}

static int apply_settings(lua_State *L, rp_context *cx) {
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    rp_setting_change changes[RP_SETTING_COUNT];
    size_t count = (size_t)rp_lua_push_keys(L, 2);
    // Each key names another setting, so there is an error before they could outnumber those.
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 3, (lua_Integer)i + 1);
        rp_setting setting = check_setting(L, 4);
        lua_gettable(L, 2);
        double value = check_value(L, 4, setting);
        changes[i] = (rp_setting_change){setting, value};
        lua_settop(L, 3);
    }
    return give_applied(L, rp_settings_apply(settings_of(cx), changes, count));
}

static int reset_settings(lua_State *L, rp_context *cx) {
    return give_applied(L, lua_isnoneornil(L, 2)
                               ? rp_settings_reset(settings_of(cx))
                               : rp_settings_reset_one(settings_of(cx), check_setting(L, 2)));
}

static int needs_restart(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_settings_need_restart(settings_of(cx)));
}

static int frame_rate(lua_State *L, rp_context *cx) {
    return rp_lua_give_number(L, rp_settings_frame_rate(settings_of(cx)));
}

static const char *const types[] = {"switch", "choice", "whole", "number", NULL};

static const rp_option info_keys[] = {
    RP_OWN_OPTION("name", "string", ""),
    RP_OWN_OPTION("label", "string", "In English"),
    RP_OWN_OPTION("values", "(string|integer)[]", "For a menu to offer. Empty if any will do"),
    RP_OPTION(rp_setting_info, type, ENUM, "", .choices = types),
    RP_OPTION(rp_setting_info, min, F64, ""),
    RP_OPTION(rp_setting_info, max, F64, ""),
    RP_OPTION(rp_setting_info, needs_restart, BOOL, ""),
};
static const rp_options info_options = {"SettingInfo", RP_ALL(info_keys), true};

static void push_info(lua_State *L, rp_setting setting) {
    const rp_setting_info *info = rp_setting_describe(setting);
    rp_options plain = {.items = info_keys + 3, .count = RP_COUNT(info_keys) - 3};
    rp_lua_push_options(L, &plain, info);
    lua_pushstring(L, info->name);
    lua_setfield(L, -2, "name");
    lua_pushstring(L, info->label);
    lua_setfield(L, -2, "label");
    lua_newtable(L);
    size_t count = info->choices ? (size_t)info->max + 1 : info->usual_count;
    for (size_t i = 0; i < count; i++) {
        give_value(L, setting, info->choices ? (double)i : info->usual[i]);
        lua_seti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "values");
}

static int list_settings(lua_State *L, rp_context *cx) {
    (void)cx;
    rp_lua_charge(L, (uint64_t)RP_SETTING_COUNT * 20);
    lua_newtable(L);
    for (rp_setting setting = 0; setting < RP_SETTING_COUNT; setting++) {
        push_info(L, setting);
        lua_seti(L, -2, (lua_Integer)setting + 1);
    }
    return 1;
}

static const char *check_document(lua_State *L, int index) {
    const char *name = rp_lua_check_text(L, index);
    const char *objection = rp_document_objection(name);
    if (objection) {
        rp_lua_fail(L, "\"%.120s\" cannot be a document: %s", name, objection);
    }
    return name;
}

static int load_document(lua_State *L, rp_context *cx) {
    rp_lua_push_document(
        L, rp_document_root(settings_of(cx), check_document(L, 2), RP_DOCUMENT_EITHER));
    return 1;
}

static int document_override(lua_State *L, rp_context *cx) {
    rp_lua_push_document(
        L, rp_document_root(settings_of(cx), check_document(L, 2), RP_DOCUMENT_PLAYER));
    return 1;
}

static int save_document(lua_State *L, rp_context *cx) {
    const char *name = check_document(L, 2);
    lua_settop(L, 3);
    const char *json = rp_lua_spell_document(L, 3);
    rp_document_save(settings_of(cx), name, json);
    return 0;
}

static int reset_document(lua_State *L, rp_context *cx) {
    rp_document_reset(settings_of(cx), check_document(L, 2));
    return 0;
}

static const rp_binding bindings[] = {
    {"setting", get_setting, RP_USE_FRAME, "name: string", "any",
     "rp_settings_get rp_settings_options rp_setting_find",
     "The value of a setting such as `render.shadows`, as its file spells it."},
    {"setting_override", setting_override, RP_USE_FRAME, "name: string", "any",
     "rp_settings_get_override", "The player's own value, or nil."},
    {"set_setting", set_setting, RP_USE_FRAME, "name: string, value: any", "boolean",
     "rp_settings_set", "Changes a setting as the player. True if that needs a restart."},
    {"apply_settings", apply_settings, RP_USE_FRAME, "changes: table", "boolean",
     "rp_settings_apply",
     "The same for a table of names and values, all or none. Its tiers go on top of its preset."},
    {"reset_settings", reset_settings, RP_USE_FRAME, "name?: string", "boolean",
     "rp_settings_reset rp_settings_reset_one",
     "Drops one of the player's overrides, or all. True if that needs a restart."},
    {"settings_need_restart", needs_restart, RP_USE_FRAME, "", "boolean",
     "rp_settings_need_restart", "Whether a change is waiting for the next start."},
    {"list_settings", list_settings, RP_USE_FRAME, "", "SettingInfo[]", "rp_setting_describe",
     "Describes every setting, for a menu."},
    {"frame_rate", frame_rate, RP_USE_FRAME, "", "number", "rp_settings_frame_rate",
     "Frames a second that the renderer completes. 0 until it is known."},
    {"load_document", load_document, RP_USE_FRAME, "name: string", "any",
     "rp_document_load rp_document_get_bool rp_document_get_number rp_document_get_text",
     "A copy of the player's `configs/NAME.json`, or else of the project's, or nil."},
    {"document_override", document_override, RP_USE_FRAME, "name: string", "any",
     "rp_document_load_override", "The same for the player's alone."},
    {"save_document", save_document, RP_USE_FRAME, "name: string, value: any", "",
     "rp_document_save rp_document_set_bool rp_document_set_number rp_document_set_text",
     "Replaces the player's document with booleans, numbers, strings and tables of them."},
    {"reset_document", reset_document, RP_USE_FRAME, "name: string", "", "rp_document_reset",
     "Removes the player's document."},
};
const rp_topic rp_settings_topic = {"Settings", RP_ALL(bindings), {&info_options}};
