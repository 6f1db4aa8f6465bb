// Walking documents that have already loaded, for the names of the fields that they set.
#include "scene/stated.h"

#include "base/hash.h"
#include "base/json/document.h"
#include "base/report.h"
#include "base/text.h"
#include "world/engine.h"
#include "world/field.h"

enum {
    DEEPEST_NESTING = 64
};

typedef struct file {
    rp_json_document document;
    bool is_being_walked;
    struct file *next;
} file;

typedef struct walk {
    rp_stated_fields *stated;
    rp_services quiet;
    rp_arena arena;
    rp_map by_path;
    file *files;
    const rp_json *archetypes;
    uint32_t depth;
} walk;

static uint64_t key_of(const char *id, const rp_type *type, const rp_field *field) {
    uint64_t names = rp_hash_pair(rp_hash_text(type->name), rp_hash_text(field->name));
    return rp_hash_pair(rp_hash_text(id), names) | 1;
}

// Null if memory ran out. A file that is missing has no root.
static file *open_file(walk *state, const char *path) {
    uint64_t key = path ? rp_hash_text(path) | 1 : 0;
    file *found = path ? rp_map_get(&state->by_path, key) : NULL;
    if (path && !found && (found = rp_arena_zeroed(&state->arena, 1, sizeof *found))) {
        rp_json_open_file(&found->document, &state->quiet, path, RP_JSON_SINGLE);
        found->next = state->files;
        state->files = found;
        state->stated->is_incomplete |=
            found->document.out_of_memory ||
            !rp_map_put(&state->quiet.allocator, &state->by_path, key, found);
    }
    state->stated->is_incomplete |= !found;
    return found;
}

static const rp_json *read_config(walk *state, const char *name, const char *key) {
    const file *config = open_file(
        state, rp_arena_format(&state->arena, "%s/configs/%s", state->stated->project, name));
    return config ? rp_json_find(config->document.root, key) : NULL;
}

static bool is_object(const rp_json *value) {
    return value && value->type == RP_JSON_OBJECT;
}

static const char *find_text(const rp_json *object, const char *key) {
    const rp_json *value = rp_json_find(object, key);
    return value && value->type == RP_JSON_STRING ? value->text : NULL;
}

static void note_values(walk *state, const char *id, const rp_json *values) {
    rp_stated_fields *stated = state->stated;
    for (uint32_t i = 0; is_object(values) && i < values->count; i++) {
        const rp_json *value = &values->items[i];
        const rp_type *type = rp_world_find_type(stated->world, value->key);
        for (uint32_t j = 0; type && is_object(value) && j < value->count; j++) {
            const rp_field *field = rp_type_find_field(type, value->items[j].key);
            stated->is_incomplete |= field && !rp_map_put(&state->quiet.allocator, &stated->keys,
                                                          key_of(id, type, field), stated);
        }
    }
}

// The block is the value of the resource of its name, and holds the values of others.
static void note_environment(walk *state, const rp_json *block) {
    if (block) {
        rp_json around = {.type = RP_JSON_OBJECT, .items = block, .count = 1};
        note_values(state, "", &around);
        note_values(state, "", block);
    }
}

// Null if there is no `inner`, or memory ran out.
static const char *join_ids(walk *state, const char *outer, const char *inner) {
    const char *id = outer && inner ? rp_arena_format(&state->arena, "%s/%s", outer, inner) : inner;
    state->stated->is_incomplete |= inner && !id;
    return id;
}

static void walk_actors(walk *state, file *document, const char *instance);

static void walk_actor(walk *state, const rp_json *actor, const char *id) {
    const char *project = state->stated->project;
    const char *prefab = find_text(actor, "prefab");
    const char *archetype = prefab ? NULL : find_text(actor, "archetype");
    const rp_json *overrides = rp_json_find(actor, "overrides");
    note_values(state, id, rp_json_find(actor, "components"));
    for (uint32_t i = 0; archetype && is_object(state->archetypes) && i < state->archetypes->count;
         i++) {
        if (rp_text_equals_folded(state->archetypes->items[i].key, archetype)) {
            note_values(state, id, &state->archetypes->items[i]);
        }
    }
    for (uint32_t i = 0; is_object(overrides) && i < overrides->count; i++) {
        const char *inner = join_ids(state, id, overrides->items[i].key);
        if (inner) {
            note_values(state, inner, rp_json_find(&overrides->items[i], "components"));
        }
    }
    if (prefab && project) {
        const char *path = rp_arena_format(&state->arena, "%s/prefabs/%s.json", project, prefab);
        walk_actors(state, open_file(state, path), id);
    }
}

// `instance` is null for the scene. A prefab's root takes the id of its instance.
static void walk_actors(walk *state, file *document, const char *instance) {
    const rp_json *root = document ? document->document.root : NULL;
    if (!root || document->is_being_walked || state->depth > DEEPEST_NESTING) {
        return;
    }
    const rp_json *actors = rp_json_find(root, "actors");
    actors = actors ? actors : root;
    bool is_one = actors->type != RP_JSON_ARRAY;
    document->is_being_walked = true;
    state->depth++;
    for (uint32_t i = 0; i < (is_one ? 1u : actors->count); i++) {
        const rp_json *actor = is_one ? actors : &actors->items[i];
        bool is_root = instance && (is_one || !find_text(actor, "parent_id"));
        const char *id = is_root ? instance : join_ids(state, instance, find_text(actor, "id"));
        if (id) {
            walk_actor(state, actor, id);
        }
    }
    state->depth--;
    document->is_being_walked = false;
}

static void read_documents(rp_stated_fields *stated) {
    walk state = {.stated = stated, .quiet = *rp_world_services(stated->world)};
    state.quiet.reporter = (rp_reporter){.report = rp_report_nothing};
    state.arena.allocator = &state.quiet.allocator;
    if (stated->project) {
        state.archetypes = read_config(&state, "archetypes.json", "archetypes");
        note_values(&state, "", read_config(&state, "game.json", "resources"));
    }
    file *scene = stated->scene ? open_file(&state, stated->scene) : NULL;
    if (scene) {
        note_values(&state, "", rp_json_find(scene->document.root, "resources"));
        note_environment(&state, rp_json_find(scene->document.root, "environment"));
        walk_actors(&state, scene, NULL);
    }
    for (file *each = state.files; each; each = each->next) {
        rp_json_close(&each->document);
    }
    rp_map_free(&state.quiet.allocator, &state.by_path);
    rp_arena_free(&state.arena);
}

bool rp_field_is_stated(void *stated, const char *id, const rp_type *type, const rp_field *field) {
    rp_stated_fields *fields = stated;
    if (!fields->is_read) {
        fields->is_read = true;
        read_documents(fields);
    }
    return rp_map_get(&fields->keys, key_of(id, type, field)) != NULL;
}

void rp_stated_fields_free(rp_stated_fields *stated) {
    rp_map_free(&rp_world_services(stated->world)->allocator, &stated->keys);
}
