// The widget for each kind of value.
#include "edit/parameters.h"
#include "editor/panels/fields.h"
#include "world/field.h"

#include <inttypes.h>

#define LARGEST_EXACT 9007199254740992.0

typedef struct slot {
    ed_app *app;
    const ed_owner *owner;
    const rp_field *field;
    const char *path;
    rp_variant value;
} slot;

static void set(const slot *at, const char *json) {
    ed_set_value(at->app, at->owner, at->path, json);
}

static ed_number form_of(const rp_field *field) {
    static const double limits[][2] = {
        [RP_KIND_U8] = {0, UINT8_MAX},      [RP_KIND_I32] = {INT32_MIN, INT32_MAX},
        [RP_KIND_U32] = {0, UINT32_MAX},    [RP_KIND_I64] = {-LARGEST_EXACT, LARGEST_EXACT},
        [RP_KIND_U64] = {0, LARGEST_EXACT},
    };
    bool has_range = field->range.min < field->range.max, is_whole = field->kind <= RP_KIND_U64;
    return (ed_number){
        .min = has_range || !is_whole ? field->range.min : limits[field->kind][0],
        .max = has_range || !is_whole ? field->range.max : limits[field->kind][1],
        .step = field->step,
        .is_whole = is_whole,
        .is_slider = has_range && (field->widget == RP_WIDGET_SLIDER ||
                                   (field->range.min == 0 && field->range.max == 1)),
        .unit = field->unit && strcmp(field->unit, "degrees") == 0 ? "°" : field->unit,
    };
}

// A double would round it.
static void show_huge(const slot *at) {
    char spelt[32];
    const char *text =
        ed_edit_text(at->app, "text", "",
                     rp_variant_spell(ed_world(at->app), at->value, spelt, sizeof spelt), 1);
    if (text) {
        set(at,
            text[0] && text[strspn(text, "-0123456789")] == '\0' ? text : ed_quote(at->app, text));
    }
}

static void show_number(const slot *at) {
    double number =
        at->value.kind == RP_VARIANT_NUMBER ? at->value.as_number : (double)at->value.as_integer;
    uint32_t bits = (uint32_t)at->value.as_integer;
    if (at->value.kind == RP_VARIANT_UNSIGNED ||
        (at->value.kind == RP_VARIANT_INTEGER && rp_abs_f64(number) >= LARGEST_EXACT)) {
        show_huge(at);
    } else if (at->field->widget == RP_WIDGET_BITS && at->field->kind == RP_KIND_U32) {
        if (ed_edit_bits(at->app, &bits)) {
            set(at, ed_format(at->app, "%" PRIu32, bits));
        }
    } else if (ed_edit_number(at->app, "number", &number, form_of(at->field), ed_value_width())) {
        set(at, at->field->kind == RP_KIND_F32 ? ed_float_json(at->app, (float)number)
                                               : ed_number_json(at->app, number));
    }
}

static void show_vector(slot *at) {
    int part = ed_edit_parts(at->app, at->value.as_parts, at->value.length, form_of(at->field));
    if (part >= 0) {
        ed_set_value(at->app, at->owner, ed_format(at->app, "%s.%c", at->path, "xyzw"[part]),
                     ed_float_json(at->app, at->value.as_parts[part]));
    }
}

static void angles_of(rp_quat rotation, float angles[static 3]) {
    rp_vec3 euler = rp_quat_to_euler(rotation);
    const float parts[] = {euler.x, euler.y, euler.z};
    for (int i = 0; i < 3; i++) {
        angles[i] = rp_round(parts[i] * 100) / 100;
    }
}

// Each of the selection keeps its other two angles.
static void turn_selection(ed_app *app, const float angles[static 3], int part) {
    for (size_t i = 0; i < app->selection.uids.count; i++) {
        rp_entity actor = ed_selected_at(app, i);
        float own[3] = {angles[0], angles[1], angles[2]};
        if (rp_entity_is_null(actor)) {
            continue;
        }
        if (!rp_entity_equals(actor, ed_primary(app))) {
            angles_of(RP_GET(ed_world(app), actor, rp_transform)->rotation, own);
            own[part] = angles[part];
        }
        ed_edit(app, "set_field",
                "\"id\": %s, \"path\": \"transform.rotation_euler\", \"value\": %s",
                ed_quote(app, ed_id_of(app, actor)), ed_floats_json(app, own, 3));
    }
}

static void show_rotation(const slot *at) {
    bool is_transform = !ed_host(at->app) && strcmp(at->owner->type->name, "transform") == 0;
    float angles[3];
    // The scene's own angles, where it has them: the same turn can be spelt in many ways.
    if (!is_transform || !rp_argument_floats(at->owner->stated, "rotation_euler", angles)) {
        angles_of(at->value.as_quat, angles);
    }
    int part = ed_edit_parts(at->app, angles, 3, (ed_number){.step = 1});
    rp_quat q = rp_quat_from_euler(rp_vec3_make(angles[0], angles[1], angles[2]));
    if (part >= 0 && is_transform) {
        turn_selection(at->app, angles, part);
    } else if (part >= 0) {
        set(at, ed_floats_json(at->app, (const float[]){q.x, q.y, q.z, q.w}, 4));
    }
}

static void show_color(slot *at) {
    float *parts = at->value.as_parts;
    ed_mark_point(at->app, "color", at->app->widgets.row,
                  (rp_vec2){gui_cursor().x + gui_em(), gui_cursor().y + gui_em() / 2});
    if (!gui_edit_color("##color", parts, RP_MAX(RP_MAX(parts[0], parts[1]), parts[2]) > 1)) {
        return;
    }
    for (int i = 0; i < 4; i++) {
        parts[i] = rp_round(parts[i] * 1000) / 1000;
    }
    at->app->requests.is_drag = true;
    set(at, ed_floats_json(at->app, parts, 4));
}

static void show_text(const slot *at) {
    const rp_field *field = at->field;
    const char *text = at->value.as_text;
    int choice = -1;
    if (field->kind == RP_KIND_ENUM) {
        for (int i = 0; field->choices[i]; i++) {
            choice = at->value.kind == RP_VARIANT_TEXT && strcmp(field->choices[i], text) == 0
                         ? i
                         : choice;
        }
        text = ed_edit_choice(at->app, field->choices, &choice) ? field->choices[choice] : NULL;
    } else if (field->kind == RP_KIND_ASSET) {
        text = ed_pick_asset(at->app, (int)rp_field_asset_kind(field), text);
    } else if (field->widget == RP_WIDGET_ACTOR_ID) {
        text = ed_pick_actor(at->app, text);
    } else {
        text =
            ed_edit_text(at->app, "text", "", text, field->widget == RP_WIDGET_MULTILINE ? 3 : 1);
    }
    if (text) {
        set(at, ed_quote(at->app, text));
    }
}

static void show_actor(const slot *at) {
    const char *id = ed_pick_actor(at->app, ed_name_of(at->app, at->value.as_entity));
    if (id) {
        set(at, id[0] ? ed_quote(at->app, id) : "null");
    }
}

void ed_show_value(ed_app *app, const ed_owner *owner, const rp_field *field, uint32_t item,
                   const char *path) {
    slot at = {app, owner, field, path, {0}};
    rp_path_problem problem;
    rp_path resolved = {owner->type, field, RP_PATH_ITEM, item, 0};
    gui_set_width(ed_value_width());
    if (rp_path_read_from(ed_world(app), owner->value, &resolved, &at.value, &problem) != RP_OK) {
        gui_text(GUI_DANGER, problem.message);
    } else if (field->kind == RP_KIND_BOOL) {
        if (ed_edit_switch(app, &at.value.as_bool)) {
            set(&at, ed_bool_json(at.value.as_bool));
        }
    } else if (field->kind <= RP_KIND_F64) {
        show_number(&at);
    } else if (field->kind == RP_KIND_ENUM || rp_kind_is_text(field->kind)) {
        show_text(&at);
    } else if (field->kind == RP_KIND_QUAT) {
        show_rotation(&at);
    } else if (field->kind == RP_KIND_COLOR) {
        show_color(&at);
    } else if (rp_kind_names_entity(field->kind)) {
        show_actor(&at);
    } else {
        show_vector(&at);
    }
}
