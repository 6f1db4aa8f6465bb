// From the text of a path to a type, a field and a part of it, and back for messages.
#include "base/text.h"
#include "world/field.h"
#include "world/state.h"
#include "world/tags.h"
#include "world/variant.h"

#include <stdio.h>

enum {
    NAME_SIZE = 128
};

static const char *part_letters(const rp_field *field) {
    return field->kind == RP_KIND_COLOR ? "rgba" : "xyzw";
}

static int spell_path(const rp_path *path, char *text, size_t size) {
    char item[16] = "";
    char part[3] = "";
    if (path->field && path->field->shape != RP_SHAPE_SINGLE) {
        snprintf(item, sizeof item, path->target == RP_PATH_COUNT ? ".count" : "[%u]", path->item);
    }
    if (path->field && path->target == RP_PATH_PART) {
        snprintf(part, sizeof part, ".%c", part_letters(path->field)[path->part]);
    }
    return snprintf(text, size, "\"%.80s%s%.80s%s%s\" ", path->type->name, path->field ? "." : "",
                    path->field ? path->field->name : "", item, part);
}

void rp_path_complain(const rp_world *world, const rp_path *path, rp_path_problem *problem,
                      rp_code code, const char *format, ...) {
    rp_path_problem own;
    rp_path_problem *to = problem ? problem : &own;
    to->code = code;
    size_t used = path ? (size_t)spell_path(path, to->message, sizeof to->message) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to->message + used, sizeof to->message - used, format, arguments);
    va_end(arguments);
    if (!problem) {
        rp_report_error(&world->services, code, RP_NOWHERE, "%s", own.message);
    }
}

// A name that is cut here is longer than any type's.
static const char *copy_name(char name[static NAME_SIZE], const char *text, size_t length) {
    length = RP_MIN(length, (size_t)NAME_SIZE - 1);
    memcpy(name, text, length);
    name[length] = '\0';
    return name;
}

static rp_status refuse_field(const rp_world *world, const rp_type *type, const char *name,
                              rp_path_problem *problem) {
    rp_suggestion suggestion = {.word = name};
    char all[200] = "";
    for (uint32_t i = 0; i < type->field_count; i++) {
        rp_suggestion_offer(&suggestion, type->fields[i].name);
        size_t used = strlen(all);
        snprintf(all + used, sizeof all - used, "%s %s", i ? "," : "; it has",
                 type->fields[i].name);
    }
    rp_path_complain(world, NULL, problem, RP_CODE_UNKNOWN_FIELD, "\"%s\" has no field \"%s\"%s",
                     type->name, name, suggestion.best ? rp_suggestion_hint(&suggestion) : all);
    return RP_BAD_INPUT;
}

// Returns what follows "[index]", or null if the text does not start so.
static const char *read_index(const char *text, uint32_t *index) {
    size_t digits = text[0] == '[' ? strspn(text + 1, "0123456789") : 0;
    if (digits == 0 || digits > 9 || text[1 + digits] != ']') {
        return NULL;
    }
    *index = 0;
    for (size_t i = 1; i <= digits; i++) {
        *index = *index * 10 + (uint32_t)(text[i] - '0');
    }
    return text + digits + 2;
}

static rp_status resolve_part(const rp_world *world, const char *rest, rp_path *path,
                              rp_path_problem *problem) {
    uint32_t count = rp_kind_describe(path->field->kind)->part_count;
    const char *letters = part_letters(path->field);
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        if (rest[0] == '.' && rest[1] == letters[i] && rest[2] == '\0') {
            path->target = RP_PATH_PART;
            path->part = i;
            return RP_OK;
        }
    }
    if (count > 1) {
        rp_path_complain(world, path, problem, RP_CODE_UNKNOWN_FIELD,
                         "has no \"%.60s\"; its parts are .%c to .%c", rest, letters[0],
                         letters[count - 1]);
    } else {
        rp_path_complain(world, path, problem, RP_CODE_UNKNOWN_FIELD,
                         "is one %s, and has no \"%.60s\"",
                         rp_kind_describe(path->field->kind)->name, rest);
    }
    return RP_BAD_INPUT;
}

static rp_status resolve_rest(const rp_world *world, const char *rest, rp_path *path,
                              rp_path_problem *problem) {
    const rp_field *field = path->field;
    if (field->shape != RP_SHAPE_SINGLE && strcmp(rest, ".count") == 0) {
        path->target = RP_PATH_COUNT;
        return RP_OK;
    }
    rest = field->shape == RP_SHAPE_SINGLE ? rest : read_index(rest, &path->item);
    if (!rest) {
        rp_path_complain(world, NULL, problem, RP_CODE_UNKNOWN_FIELD,
                         "\"%s.%s\" has many items; follow it with an index, as in [0], or .count",
                         path->type->name, field->name);
        return RP_BAD_INPUT;
    }
    if (field->shape == RP_SHAPE_ARRAY && path->item >= field->length) {
        rp_path_complain(world, path, problem, RP_CODE_OUT_OF_RANGE,
                         "is past the end: the count is %u", field->length);
        return RP_BAD_INPUT;
    }
    return rest[0] ? resolve_part(world, rest, path, problem) : RP_OK;
}

rp_status rp_path_resolve_in(const rp_world *world, const rp_type *type, const char *text,
                             rp_path *path, rp_path_problem *problem) {
    *path = (rp_path){0};
    text = text ? text : "";
    char name[NAME_SIZE];
    size_t length = strcspn(text, ".[");
    rp_path found = {.type = type,
                     .field = rp_type_find_field(type, copy_name(name, text, length))};
    if (!found.field) {
        return refuse_field(world, type, name, problem);
    }
    RP_TRY(resolve_rest(world, text + length, &found, problem));
    *path = found;
    return RP_OK;
}

static bool has_paths(const rp_type *type) {
    return type && type->storage != RP_STORAGE_ROWS;
}

// A type's name may have dots in it. A name with a field of its own to follow wins; failing that,
// the longest.
static const rp_type *find_type(const rp_world *world, const char *text, size_t *length) {
    const rp_type *found = NULL;
    char name[NAME_SIZE];
    for (size_t end = 0; text[end] && end < NAME_SIZE;) {
        end += 1 + strcspn(text + end + 1, ".");
        const rp_type *type = rp_world_find_type(world, copy_name(name, text, end));
        if (has_paths(type)) {
            found = type;
            *length = end;
            const char *next = text + end + (text[end] != '\0');
            if (rp_type_find_field(type, copy_name(name, next, strcspn(next, ".[")))) {
                break;
            }
        }
    }
    return found;
}

static rp_status refuse_tag(const rp_world *world, const char *id, rp_path_problem *problem) {
    rp_suggestion suggestion = {.word = id};
    rp_path_complain(world, NULL, problem, RP_CODE_UNKNOWN_TAG, "there is no tag \"%.100s\"%s", id,
                     rp_tag_hint(world, &suggestion));
    return RP_BAD_INPUT;
}

static rp_status refuse_type(const rp_world *world, const char *text, rp_path_problem *problem) {
    char name[NAME_SIZE];
    rp_suggestion suggestion = {.word = copy_name(name, text, strcspn(text, ".["))};
    const rp_type *type;
    for (size_t i = 0; (type = rp_world_type_at(world, i)); i++) {
        if (has_paths(type)) {
            rp_suggestion_offer(&suggestion, type->name);
        }
    }
    rp_path_complain(world, NULL, problem, RP_CODE_UNKNOWN_COMPONENT,
                     "the path \"%.100s\" starts with no component or resource%s", text,
                     rp_suggestion_hint(&suggestion));
    return RP_BAD_INPUT;
}

rp_status rp_path_resolve(const rp_world *world, const char *text, rp_path *path,
                          rp_path_problem *problem) {
    *path = (rp_path){0};
    text = text ? text : "";
    size_t length = 0;
    const rp_type *type = find_type(world, text, &length);
    if (!type) {
        return rp_text_starts_with(text, RP_TAG_PREFIX)
                   ? refuse_tag(world, text + strlen(RP_TAG_PREFIX), problem)
                   : refuse_type(world, text, problem);
    }
    if (text[length] || type->storage == RP_STORAGE_RESOURCE) {
        return rp_path_resolve_in(world, type, text + length + (text[length] != '\0'), path,
                                  problem);
    }
    *path = (rp_path){.type = type, .target = RP_PATH_PRESENCE};
    return RP_OK;
}
