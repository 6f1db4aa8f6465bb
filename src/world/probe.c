// From the text of a choice of fields to numbers.
#include "world/probe.h"

#include "reprise/actor.h"
#include "world/field.h"
#include "world/variant.h"

#include <stdlib.h>

// Cuts "[2..5]" off the end of `text`, if that is there.
static void take_range(char *text, rp_probe_field *field, uint32_t *first) {
    char *open = strrchr(text, '['), *at = open;
    unsigned long from = open ? strtoul(open + 1, &at, 10) : 0, to = UINT32_MAX;
    if (!open || strncmp(at, "..", 2) != 0) {
        return;
    }
    at += 2;
    to = *at == ']' ? to : strtoul(at, &at, 10);
    if (strcmp(at, "]") == 0 && from < to && to <= UINT32_MAX) {
        *open = '\0';
        *first = (uint32_t)from;
        field->end = (uint32_t)to;
        field->is_range = true;
    }
}

static bool has_numbers(const rp_world *world, rp_probe_field *field, rp_path_problem *problem) {
    const rp_path *path = &field->path;
    rp_kind kind = path->target == RP_PATH_ITEM ? path->field->kind : RP_KIND_F32;
    field->parts = kind == RP_KIND_VEC2   ? 2
                   : kind == RP_KIND_VEC3 ? 3
                   : kind > RP_KIND_VEC3  ? 4
                                          : 1;
    if (kind > RP_KIND_COLOR) {
        rp_path_complain(world, path, problem, RP_CODE_WRONG_TYPE, "is not made of numbers");
    }
    return kind <= RP_KIND_COLOR;
}

static bool lacks_memory(const rp_world *world, rp_path_problem *problem) {
    rp_path_complain(world, NULL, problem, RP_CODE_OUT_OF_MEMORY, "out of memory");
    return false;
}

bool rp_probe_add(rp_probe *probe, const rp_world *world, const char *text,
                  rp_path_problem *problem) {
    const char *colon = strrchr(text, ':');
    char *name = rp_arena_text(&probe->arena, text, strlen(text));
    rp_probe_field field = {.name = name, .end = UINT32_MAX};
    field.actor = colon ? rp_arena_text(&probe->arena, text, (size_t)(colon - text)) : NULL;
    if (!name || (colon && !field.actor)) {
        return lacks_memory(world, problem);
    }
    uint32_t first = 0;
    char *path = name + (colon ? colon - text + 1 : 0);
    take_range(path, &field, &first);
    const char *item = rp_arena_format(&probe->arena, "%s[%u]", path, first);
    rp_path_problem of_item;
    if (!item) {
        return lacks_memory(world, problem);
    }
    if (rp_path_resolve(world, item, &field.path, field.is_range ? problem : &of_item) == RP_OK) {
        field.is_range = true;
    } else if (field.is_range || rp_path_resolve(world, path, &field.path, problem) != RP_OK) {
        return false;
    }
    return has_numbers(world, &field, problem) &&
           (RP_ARRAY_PUSH(probe->arena.allocator, &probe->fields, field) ||
            lacks_memory(world, problem));
}

// Past the field's last item as it is now.
static uint32_t end_of(const rp_probe_field *field, const rp_world *world, rp_entity owner) {
    if (!field->is_range || field->end != UINT32_MAX) {
        return field->is_range ? field->end : field->path.item + 1;
    }
    rp_path count = {field->path.type, field->path.field, .target = RP_PATH_COUNT};
    rp_variant value;
    rp_path_problem ignored;
    bool is_read = rp_path_read(world, owner, &count, &value, &ignored) == RP_OK;
    return is_read ? (uint32_t)value.as_integer : 0;
}

bool rp_probe_fix(rp_probe *probe, const rp_world *world, rp_path_problem *problem) {
    rp_probe_field *field = &probe->fields.items[probe->fields.count - 1];
    rp_entity owner = field->actor ? rp_actor_find(world, field->actor) : (rp_entity){0};
    rp_path last = field->path;
    field->end = end_of(field, world, owner);
    last.item = RP_MAX(field->end, last.item + 1) - 1;
    if (rp_entity_is_null(owner) && last.type->storage != RP_STORAGE_RESOURCE) {
        if (field->actor) {
            rp_path_complain(world, NULL, problem, RP_CODE_MISSING_ACTOR,
                             "there is no actor \"%.200s\"", field->actor);
        } else {
            rp_path_complain(world, &last, problem, RP_CODE_MISSING_ACTOR,
                             "is of an actor; put its id and a colon first");
        }
        return false;
    }
    rp_variant value;
    return rp_path_read(world, owner, &last, &value, problem) == RP_OK;
}

static double number_of(const rp_path *path, const rp_variant *value, uint32_t part) {
    switch (value->kind) {
    case RP_VARIANT_BOOL:
        return value->as_bool;
    case RP_VARIANT_INTEGER:
        return (double)value->as_integer;
    case RP_VARIANT_UNSIGNED:
        return (double)value->as_unsigned;
    case RP_VARIANT_VECTOR:
        return value->as_parts[part];
    case RP_VARIANT_TEXT: {
        size_t index = 0;
        while (path->field->choices[index] &&
               strcmp(path->field->choices[index], value->as_text) != 0) {
            index++;
        }
        return (double)index;
    }
    default:
        return value->as_number;
    }
}

size_t rp_probe_read(const rp_probe *probe, const rp_world *world, rp_entity self, double missing,
                     double *values, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; i < probe->fields.count; i++) {
        const rp_probe_field *field = &probe->fields.items[i];
        rp_entity owner = field->actor ? rp_actor_find(world, field->actor) : self;
        rp_path path = field->path;
        for (uint32_t end = end_of(field, world, owner); path.item < end; path.item++) {
            rp_variant value;
            rp_path_problem ignored;
            bool is_read = rp_path_read(world, owner, &path, &value, &ignored) == RP_OK;
            for (uint32_t part = 0; part < field->parts; part++, count++) {
                if (count < capacity) {
                    values[count] = is_read ? number_of(&path, &value, part) : missing;
                }
            }
        }
    }
    return count;
}

void rp_probe_put_names(const rp_probe *probe, rp_buffer *names) {
    for (size_t i = 0; i < probe->fields.count; i++) {
        const rp_probe_field *field = &probe->fields.items[i];
        for (uint32_t item = field->path.item; item < field->end; item++) {
            for (uint32_t part = 0; part < field->parts; part++) {
                rp_buffer_append_text(names, field->name);
                if (field->is_range) {
                    rp_buffer_format(names, "[%u]", item);
                }
                if (field->parts > 1) {
                    bool is_color = field->path.field->kind == RP_KIND_COLOR;
                    rp_buffer_format(names, ".%c", (is_color ? "rgba" : "xyzw")[part]);
                }
                rp_buffer_put_u8(names, 0);
            }
        }
    }
}

void rp_probe_free(rp_probe *probe) {
    RP_ARRAY_FREE(probe->arena.allocator, &probe->fields);
    rp_arena_free(&probe->arena);
}
