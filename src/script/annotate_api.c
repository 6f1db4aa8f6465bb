// The annotations that are the same in every project: vectors, `field`, and the methods of `cx`.
#include "base/text.h"
#include "script/annotate.h"

extern const unsigned char rp_annotations_start[];

void rp_annotate_words(rp_buffer *out, const char *text) {
    for (; text && *text; text++) {
        rp_buffer_put_u8(out, (uint8_t)*text < ' ' ? ' ' : (uint8_t)*text);
    }
}

void rp_annotate_choices(rp_buffer *out, const char *const *choices) {
    for (size_t i = 0; choices[i]; i++) {
        rp_buffer_append_text(out, i ? "|\"" : "\"");
        for (const char *at = choices[i]; *at; at++) {
            rp_buffer_append_text(out, *at == '"' || *at == '\\' ? "\\" : "");
            rp_annotate_words(out, (char[]){*at, '\0'});
        }
        rp_buffer_append_text(out, "\"");
    }
}

// In these, $ stands for the vector's own type.
static const char operators[] = "---@operator add(Vector): $\n"
                                "---@operator sub(Vector): $\n"
                                "---@operator div(number|Vector): $\n"
                                "---@operator unm: $\n"
                                "---@operator len: integer\n";
static const char products[] = "---@operator mul(number|Vector): $\n";
static const char quat_products[] = "---@operator mul(quat): quat\n"
                                    "---@operator mul(Vec3Like): vec3\n";
static const char methods[] = "---@field [integer] number\n"
                              "---@field copy fun(self: $): $ One that is tied to no field\n"
                              "---@field unpack fun(self: $): number, number, number, number\n"
                              "---@field length fun(self: $): number\n"
                              "---@field distance fun(self: $, other: Vector): number\n"
                              "---@field dot fun(self: $, other: Vector): number\n"
                              "---@field normalized fun(self: $): $\n"
                              "---@field lerp fun(self: $, to: Vector, share: number): $\n";
static const char vec3_methods[] = "---@field cross fun(self: $, other: Vec3Like): $\n";
static const char quat_methods[] = "---@field inverse fun(self: $): $\n"
                                   "---@field forward fun(self: $): vec3 Where it turns -Z to\n"
                                   "---@field slerp fun(self: $, to: QuatLike, share: number): $\n"
                                   "---@field to_euler fun(self: $): vec3 In degrees\n";
static const char quat_functions[] =
    "---@field from_euler fun(degrees: number|Vec3Like, y?: number, z?: number): $\n"
    "---@field from_axis_angle fun(axis: Vec3Like, radians: number): $\n"
    "---@field look fun(direction: Vec3Like): $\n";

static void put_for_kind(rp_buffer *out, const char *text, rp_kind kind) {
    for (; *text; text++) {
        rp_buffer_append_text(out,
                              *text == '$' ? rp_kind_describe(kind)->name : (char[]){*text, '\0'});
    }
}

static void put_vector(rp_buffer *out, rp_kind kind) {
    const char *parts = kind == RP_KIND_COLOR ? "rgba" : "xyzw";
    uint32_t count = rp_kind_describe(kind)->part_count;
    put_for_kind(out, "\n---@class $.members\n", kind);
    for (uint32_t i = 0; i < count; i++) {
        rp_buffer_format(out, "---@field %c number\n", parts[i]);
    }
    put_for_kind(out, methods, kind);
    put_for_kind(out, kind == RP_KIND_VEC3 ? vec3_methods : "", kind);
    put_for_kind(out, kind == RP_KIND_QUAT ? quat_methods : "", kind);
    // LuaLS lets a table such as {1, 2, 3} stand for a partial class.
    put_for_kind(out, "\n---@class (partial) $: $.members\n", kind);
    put_for_kind(out, operators, kind);
    put_for_kind(out, kind == RP_KIND_QUAT ? quat_products : products, kind);
    put_for_kind(out, "\n---@class $.maker\n", kind);
    put_for_kind(out, kind == RP_KIND_QUAT ? quat_functions : "", kind);
    rp_buffer_format(out, "---@overload fun(%c?: number|%s", parts[0],
                     rp_lua_kind_type(kind, true));
    for (uint32_t i = 1; i < count; i++) {
        rp_buffer_format(out, ", %c?: number", parts[i]);
    }
    put_for_kind(out, "): $\n$ = {}\n", kind);
}

static void put_field_makers(rp_buffer *out) {
    const char *names[RP_KIND_COUNT + 1] = {0};
    for (int i = 0; i < RP_KIND_COUNT; i++) {
        names[i] = rp_kind_describe((rp_kind)i)->name;
        if (i != RP_KIND_ENUM && !rp_kind_names_entity((rp_kind)i)) {
            rp_buffer_format(out,
                             "\n---@param default? %s\n---@param options? FieldOptions\n"
                             "---@return Field\nfunction field.%s(default, options) end\n",
                             rp_lua_kind_type((rp_kind)i, true), names[i]);
        }
    }
    rp_buffer_append_text(out, "\n---@alias KindName ");
    rp_annotate_choices(out, names);
    rp_buffer_append_text(out, "\n");
}

static void put_table(rp_buffer *out, const rp_options *table) {
    rp_buffer_format(out, "\n---@class %s\n", table->name);
    for (const rp_option *option = table->items; option < table->items + table->count; option++) {
        rp_buffer_format(out, "---@field %s%s ", option->name, table->is_result ? "" : "?");
        if (option->choices) {
            rp_annotate_choices(out, option->choices);
        } else {
            rp_buffer_append_text(out, option->type
                                           ? option->type
                                           : rp_lua_kind_type(option->kind, !table->is_result));
        }
        rp_buffer_format(out, "%s%s\n", option->doc[0] ? " " : "", option->doc);
    }
}

// Gives the length of the item at the start of a list separated by ", ", and moves past it.
static int take_item(const char **list) {
    const char *start = *list;
    size_t length = 0;
    for (int depth = 0; start[length] && (depth || start[length] != ','); length++) {
        depth += (start[length] == '<') - (start[length] == '>');
    }
    *list += length + (start[length] ? 2 : 0);
    return (int)length;
}

// A result that is a `Record` has the type that the call names, which LuaLS captures with `T`.
static void put_parameters(rp_buffer *out, const char *list, bool is_generic) {
    while (*list) {
        const char *item = list;
        int length = take_item(&list);
        int name = (int)strcspn(item, ":");
        bool names_type = is_generic && length > 4 && memcmp(item + length - 4, "Name", 4) == 0;
        rp_buffer_format(out, "---@param %.*s %s%.*s\n", name, item, names_type ? "`T`|" : "",
                         length - name - 2, item + name + 2);
    }
}

static void put_results(rp_buffer *out, const char *results) {
    const char *record = strstr(results, "Record");
    if (record) {
        rp_buffer_format(out, "---@return %.*sT\n", (int)(record - results), results);
    } else if (rp_text_ends_with(results, "...")) {
        rp_buffer_format(out, "---@return %.*s ...\n", (int)strlen(results) - 3, results);
    } else if (results[0]) {
        rp_buffer_format(out, "---@return %s\n", results);
    }
}

// LuaLS has no generics of any number, so the first few components of a query stand for all.
static void put_loop(rp_buffer *out, const rp_binding *binding) {
    rp_buffer_append_text(out, "---@generic A, B, C, D\n");
    for (const char *letter = "ABCD"; *letter; letter++) {
        rp_buffer_format(out, "---@param %c%s `%c`|ComponentName|Filter\n", *letter - 'A' + 'a',
                         *letter == 'A' ? "" : "?", *letter);
    }
    rp_buffer_format(out,
                     "---@param ... ComponentName|Filter\n"
                     "---@return fun(): Entity, A, B, C, D, any, any, any, any\n"
                     "function Context:%s(a, b, c, d, ...) end\n",
                     binding->name);
}

static void put_method(rp_buffer *out, const rp_binding *binding) {
    static const char *const uses[] = {"", "", " Only in a frame hook.", " Only in launch.",
                                       " Only in a tool."};
    rp_buffer_format(out, "\n---%s%s\n", binding->doc, uses[binding->use]);
    if (strstr(binding->results, "Record...")) {
        put_loop(out, binding);
        return;
    }
    bool is_generic = strstr(binding->results, "Record") != NULL;
    rp_buffer_append_text(out, is_generic ? "---@generic T\n" : "");
    put_parameters(out, binding->parameters, is_generic);
    put_results(out, binding->results);
    rp_buffer_format(out, "function Context:%s(", binding->name);
    for (const char *list = binding->parameters; *list; take_item(&list)) {
        rp_buffer_format(out, "%s%.*s", list == binding->parameters ? "" : ", ",
                         (int)strcspn(list, "?:"), list);
    }
    rp_buffer_append_text(out, ") end\n");
}

void rp_annotate_api(rp_buffer *out) {
    rp_buffer_append_text(out, (const char *)rp_annotations_start);
    const rp_topic *topic;
    for (size_t i = 0; (topic = rp_lua_topic_at(i)); i++) {
        for (size_t k = 0; k < topic->count; k++) {
            put_method(out, &topic->bindings[k]);
        }
        for (size_t k = 0; topic->tables[k]; k++) {
            put_table(out, topic->tables[k]);
        }
    }
    for (rp_kind kind = RP_KIND_VEC2; kind <= RP_KIND_COLOR; kind++) {
        put_vector(out, kind);
    }
    put_field_makers(out);
}
