// The catalogue of tags. A tag's only identity is its id, so editing the catalogue moves nothing.
#include "world/actors.h"
#include "world/tags.h"

enum {
    LONGEST_ID = 100
};

static const rp_tag *find_even_retired(const rp_world *world, const char *id, size_t length) {
    return length ? rp_map_get(&world->tags_by_key, rp_value_key(id, length)) : NULL;
}

const rp_tag *rp_tag_find(const rp_world *world, const char *id) {
    const rp_tag *tag = find_even_retired(world, id, id ? strlen(id) : 0);
    return tag && !tag->retired ? tag : NULL;
}

const rp_tag *rp_tag_at(const rp_world *world, size_t index) {
    return index < world->tags.count ? world->tags.items[index] : NULL;
}

static bool may_be_in_id(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           (c & 0x80) || strchr("_-./", c);
}

static const char *problem_with_id(const rp_world *world, const char *id, size_t length) {
    bool is_valid = length > 0 && length <= LONGEST_ID;
    for (size_t i = 0; is_valid && i < length; i++) {
        is_valid = may_be_in_id(id[i]);
    }
    return !is_valid ? "cannot be a tag's id, which has 1 to 100 letters, digits and any of _ - . /"
           : find_even_retired(world, id, length) ? "is already in the catalogue; choose another id"
                                                  : NULL;
}

const char *rp_tag_id_problem(const rp_world *world, const char *id) {
    return problem_with_id(world, id, strlen(id));
}

static rp_status check_id(const rp_world *world, const char *id, size_t length) {
    const char *problem = problem_with_id(world, id, length);
    if (problem) {
        rp_report_error(&world->services, RP_CODE_BAD_DECLARATION, RP_NOWHERE, "\"%.*s\" %s",
                        (int)RP_MIN(length, (size_t)200), id, problem);
    }
    return problem ? RP_BAD_INPUT : RP_OK;
}

// The former names of a tag's type, through which old saves find it.
static const char *spell_former_names(rp_world *world, const char *was) {
    rp_buffer names = {.allocator = rp_world_allocator(world)};
    size_t length;
    for (const char *id; (id = rp_names_next(&was, &length));) {
        rp_buffer_format(&names, RP_TAG_PREFIX "%.*s,", (int)length, id);
    }
    const char *text = rp_buffer_text(&names);
    const char *kept = names.failed ? NULL : rp_arena_text(&world->arena, text, names.size);
    rp_buffer_free(&names);
    return kept;
}

static rp_status register_marker(rp_world *world, rp_tag *tag) {
    rp_type marker = {.name = rp_arena_format(&world->arena, RP_TAG_PREFIX "%s", tag->id),
                      .storage = RP_STORAGE_ATTACHABLE};
    const rp_type *kept = rp_arena_copy(&world->arena, &marker, sizeof marker);
    const char *was = spell_former_names(world, tag->was);
    if (!marker.name || !kept || !was) {
        return rp_world_fail(world);
    }
    rp_type_info *info;
    RP_TRY(rp_type_register(world, kept, false, &info));
    // Set here, since RP_TAG may have registered the type first.
    info->type.was = was[0] ? was : NULL;
    tag->type = &info->type;
    return RP_OK;
}

static rp_tag *copy_tag(rp_world *world, const rp_tag *tag) {
    rp_tag copy = {
        .id = rp_arena_format(&world->arena, "%s", tag->id),
        .label = rp_arena_format(&world->arena, "%s", tag->label ? tag->label : tag->id),
        .was = rp_arena_format(&world->arena, "%s", tag->was ? tag->was : ""),
        .retired = tag->retired,
    };
    return copy.id && copy.label && copy.was ? rp_arena_copy(&world->arena, &copy, sizeof copy)
                                             : NULL;
}

// In room that was reserved.
static void enter_tag(rp_world *world, rp_tag *tag) {
    const char *rest = tag->was;
    size_t length = strlen(tag->id);
    for (const char *id = tag->id; id; id = rp_names_next(&rest, &length)) {
        rp_map_put(rp_world_allocator(world), &world->tags_by_key, rp_value_key(id, length), tag);
    }
    if (!tag->retired) {
        size_t position = world->tags.count;
        while (position > 0 && strcmp(world->tags.items[position - 1]->id, tag->id) > 0) {
            position--;
        }
        RP_ARRAY_INSERT(&world->tags, position, tag);
    }
}

rp_status rp_tag_define(rp_world *world, const rp_tag *tag) {
    RP_TRY(rp_world_allow_between_ticks(world, "define a tag"));
    const char *first = tag && tag->id ? tag->id : "";
    const char *rest = tag ? tag->was : NULL;
    size_t length = strlen(first);
    size_t count = 0;
    for (const char *id = first; id; id = rp_names_next(&rest, &length), count++) {
        RP_TRY(check_id(world, id, length));
    }
    RP_ASSUME(tag);
    const rp_allocator *allocator = rp_world_allocator(world);
    rp_tag *copy = copy_tag(world, tag);
    if (!copy || !RP_ARRAY_RESERVE(allocator, &world->tags, world->tags.count + 1) ||
        !rp_map_reserve(allocator, &world->tags_by_key, world->tags_by_key.count + count)) {
        return rp_world_fail(world);
    }
    RP_TRY(copy->retired ? RP_OK : register_marker(world, copy));
    enter_tag(world, copy);
    return RP_OK;
}

const char *rp_tag_hint(const rp_world *world, rp_suggestion *suggestion) {
    const rp_tag *known = find_even_retired(world, suggestion->word, strlen(suggestion->word));
    if (known && known->retired) {
        return "; it has been retired";
    }
    suggestion->best = known ? known->id : NULL;
    for (size_t i = 0; !known && i < world->tags.count; i++) {
        rp_suggestion_offer(suggestion, world->tags.items[i]->id);
    }
    return suggestion->best ? rp_suggestion_hint(suggestion)
                            : "; add it to configs/gameplay_tags.json";
}

const rp_type *rp_tag_type(const rp_world *world, const char *id) {
    const rp_tag *tag = rp_tag_find(world, id);
    if (tag) {
        return tag->type;
    }
    rp_suggestion suggestion = {.word = id ? id : ""};
    rp_report_error(&world->services, RP_CODE_UNKNOWN_TAG, RP_NOWHERE,
                    "there is no tag \"%.200s\"%s", suggestion.word,
                    rp_tag_hint(world, &suggestion));
    return NULL;
}

const rp_type rp_unknown_tag_type = {.name = "unknown_tag"};

rp_term rp_tag_term(const rp_world *world, const char *id, rp_access access) {
    const rp_type *type = rp_tag_type(world, id);
    return (rp_term){type ? type : &rp_unknown_tag_type, access};
}

rp_status rp_tags_check_declared(const rp_world *world, rp_place place) {
    rp_status status = RP_OK;
    for (size_t i = 0; i < world->types.count; i++) {
        const rp_type *type = &world->types.items[i]->type;
        if (!rp_type_is_tag(type)) {
            continue;
        }
        rp_suggestion suggestion = {.word = type->name + strlen(RP_TAG_PREFIX)};
        const rp_tag *tag = rp_tag_find(world, suggestion.word);
        if (!tag || tag->type != type) {
            rp_report_error(&world->services, RP_CODE_UNKNOWN_TAG, place,
                            "the code has an RP_TAG for \"%s\", which is no tag's id%s",
                            suggestion.word, rp_tag_hint(world, &suggestion));
            status = RP_BAD_INPUT;
        }
    }
    return status;
}
