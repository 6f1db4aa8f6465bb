// Making excerpts, each in one block of memory.
#include "edit/excerpt.h"

#include "assets/address.h"
#include "base/json/parse.h"
#include "base/json/stream.h"
#include "base/report.h"
#include "base/text.h"
#include "scene/plan.h"

static const char *text_of(const rp_json *object, const char *key) {
    const rp_json *value = rp_json_find(object, key);
    return value && value->type == RP_JSON_STRING ? value->text : NULL;
}

static bool is_type(const rp_json *value, rp_json_type type) {
    return value && value->type == type;
}

// A document knows no components, so any string may be an id. Counts, and fills `found` if it can.
static size_t find_mentions(const rp_json *value, rp_mention *found, size_t count) {
    if (!value) {
        return count;
    }
    if (value->type == RP_JSON_STRING && !rp_text_starts_with(value->text, RP_ADDRESS_SCHEME)) {
        if (found) {
            found[count] = (rp_mention){.key = rp_scene_hash_id(value->text)};
        }
        return count + 1;
    }
    if (value->type >= RP_JSON_ARRAY) {
        RP_JSON_EACH(item, value) {
            count = find_mentions(item, found, count);
        }
    }
    return count;
}

static const char *keep(char **next, const char *text, size_t size) {
    char *copy = *next;
    rp_copy(copy, text, size);
    copy[size] = '\0';
    *next += size + 1;
    return copy;
}

// Copies `form`, with the texts that it points to.
static rp_excerpt *make(const rp_services *services, rp_excerpt form) {
    const char **texts[] = {&form.id, &form.name, &form.parent_id, &form.prefab, &form.grid};
    size_t head = sizeof form + form.mention_count * sizeof(rp_mention), size = form.size + 1;
    for (size_t i = 0; i < RP_COUNT(texts); i++) {
        size += *texts[i] ? strlen(*texts[i]) + 1 : 0;
    }
    rp_excerpt *excerpt = rp_allocate(&services->allocator, head + size);
    if (!excerpt) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    char *next = (char *)excerpt + head;
    for (size_t i = 0; i < RP_COUNT(texts); i++) {
        *texts[i] = *texts[i] ? keep(&next, *texts[i], strlen(*texts[i])) : NULL;
    }
    form.text = keep(&next, form.text, form.size);
    form.key = rp_scene_hash_id(form.id);
    form.mentions = (rp_mention *)(excerpt + 1);
    form.references = 1;
    *excerpt = form;
    return excerpt;
}

static size_t find_all_mentions(const rp_json *actor, rp_mention *found) {
    size_t count = find_mentions(rp_json_find(actor, "components"), found, 0);
    return find_mentions(rp_json_find(actor, "overrides"), found, count);
}

rp_excerpt *rp_excerpt_of_actor(const rp_services *services, const rp_json *actor, const char *text,
                                size_t size) {
    const rp_json *partition = rp_json_find(actor, "partition");
    const char *id = text_of(actor, "id");
    if (!id || !id[0]) {
        rp_report_error(services, RP_CODE_MISSING_KEY, RP_NOWHERE,
                        "an actor is an object with an \"id\" that is not empty");
        return NULL;
    }
    rp_excerpt *excerpt =
        make(services, (rp_excerpt){
                           .text = text,
                           .size = size,
                           .id = id,
                           .name = text_of(actor, "name"),
                           .parent_id = text_of(actor, "parent_id"),
                           .prefab = text_of(actor, "prefab"),
                           .grid = text_of(partition, "grid"),
                           .is_pinned = is_type(rp_json_find(partition, "pinned"), RP_JSON_TRUE),
                           .persists = !is_type(rp_json_find(partition, "persist"), RP_JSON_FALSE),
                           .mention_count = find_all_mentions(actor, NULL),
                       });
    if (excerpt) {
        find_all_mentions(actor, excerpt->mentions);
    }
    return excerpt;
}

static rp_excerpt *close_for(rp_json_document *document, rp_excerpt *excerpt) {
    const rp_allocator *allocator = &document->services->allocator;
    if (rp_json_close(document) != RP_OK) {
        rp_excerpt_release(allocator, excerpt);
        return NULL;
    }
    return excerpt;
}

rp_excerpt *rp_excerpt_parse_actor(const rp_services *services, const char *text, size_t size) {
    rp_json_document document;
    rp_json_open_text(&document, services, NULL, text, size, RP_JSON_SINGLE);
    return close_for(
        &document, document.root ? rp_excerpt_of_actor(services, document.root, text, size) : NULL);
}

size_t rp_json_line_end(const rp_json_document *document, size_t at) {
    while (at < document->size && strchr(", /", document->source[at])) {
        at = rp_json_token_end(document, at);
    }
    return at;
}

rp_excerpt *rp_excerpt_parse_root(const rp_services *services, const char *text, size_t size) {
    rp_json_document document;
    rp_json_open_text(&document, services, NULL, text, size, RP_JSON_SINGLE);
    const rp_json *actors = rp_json_find(document.root, "actors");
    rp_excerpt *excerpt = NULL;
    if (is_type(actors, RP_JSON_ARRAY) && actors->count == 0) {
        size_t at = rp_json_line_end(&document, actors->offset + 1);
        excerpt =
            make(services, (rp_excerpt){.text = text, .size = size, .id = "", .actors_at = at});
    } else if (document.root) {
        rp_json_error(&document, 0, RP_CODE_WRONG_TYPE, "a scene's \"actors\" must be an array");
    }
    return close_for(&document, excerpt);
}

rp_excerpt *rp_excerpt_of_file(const rp_services *services, const char *path, const char *text,
                               size_t size) {
    return make(services, (rp_excerpt){.text = text, .size = size, .id = path});
}

rp_excerpt *rp_excerpt_retain(rp_excerpt *excerpt) {
    if (excerpt) {
        excerpt->references++;
    }
    return excerpt;
}

void rp_excerpt_release(const rp_allocator *allocator, rp_excerpt *excerpt) {
    if (excerpt && --excerpt->references == 0) {
        rp_free(allocator, excerpt);
    }
}

bool rp_excerpts_agree(const rp_excerpt *a, const rp_excerpt *b) {
    if (!a || !b) {
        return a == b;
    }
    const char *x = a->text, *y = b->text;
    for (bool starts_line = true;; starts_line = *x == '\n', x++, y++) {
        x += starts_line ? strspn(x, " ") : 0;
        y += starts_line ? strspn(y, " ") : 0;
        if (*x != *y || !*x) {
            return *x == *y;
        }
    }
}

const rp_json *rp_excerpt_read(const rp_services *services, rp_arena *arena,
                               const rp_excerpt *excerpt) {
    rp_json_document document;
    rp_json_open_text(&document, services, NULL, excerpt->text, excerpt->size, RP_JSON_SINGLE);
    const rp_json *copy = document.root ? rp_json_copy(arena, document.root) : NULL;
    if (document.root && !copy) {
        rp_json_out_of_memory(&document);
    }
    return rp_json_close(&document) == RP_OK ? copy : NULL;
}
