// Splitting a scene. One pass finds each actor's home. Then the parts are made one after another,
// each from its actors parsed again, so memory holds the text and little more than one cell.
#include "cook/split.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/report.h"
#include "cook/scratch.h"
#include "cook/stand_in.h"
#include "reprise/present.h"
#include "scene/homes.h"
#include "scene/image.h"
#include "scene/source.h"

typedef struct splitting {
    const rp_services *services;
    const char *source, *key;
    rp_import *result;
    rp_split *split;
    rp_json_document *document;
    rp_homes homes;
    rp_scratch scratch;
    rp_stand_in_maker maker;
    rp_image_writer *base;
    uint32_t *order; ///< Of all actors, by part and then as in the file.
    uint32_t *ends;  ///< In `order`, of each part.
    rp_buffer image, stand_in;
    bool has_camera, has_sun; ///< In the base, or warned of.
} splitting;

// The cook knows no component, so it takes any string for a possible id. An image can work out the
// uid of any other actor by itself.
static rp_status add_uids(splitting *state, rp_image_writer *writer, const rp_json *value) {
    if (value && value->type == RP_JSON_STRING) {
        const char *inner;
        const rp_dweller *named = rp_homes_look_up(&state->homes, value->text, &inner);
        if (named && (named->states_uid || strchr(value->text, '/'))) {
            uint64_t uid = inner ? rp_prefab_inner_uid(named->uid, inner) : named->uid;
            return rp_image_writer_add_uid(writer, value->text, uid);
        }
    } else if (value && value->type >= RP_JSON_ARRAY) {
        RP_JSON_EACH(item, value) {
            RP_TRY(item->type >= RP_JSON_STRING ? add_uids(state, writer, item) : RP_OK);
        }
    }
    return RP_OK;
}

static rp_status add_actors(splitting *state, rp_image_writer *writer, uint32_t part) {
    for (uint32_t i = part ? state->ends[part - 1] : 0; i < state->ends[part]; i++) {
        const rp_json *actor = rp_homes_item(&state->homes, state->order[i]);
        RP_TRY(actor ? rp_image_writer_add(writer, actor) : RP_OUT_OF_MEMORY);
        RP_TRY(add_uids(state, writer, rp_json_find(actor, "components")));
        RP_TRY(add_uids(state, writer, rp_json_find(actor, "overrides")));
    }
    return RP_OK;
}

// A counting sort.
static rp_status sort_actors(splitting *state) {
    const rp_homes *homes = &state->homes;
    const rp_allocator *allocator = &state->services->allocator;
    state->order = rp_allocate_zeroed(allocator, homes->dwellers.count, sizeof *state->order);
    state->ends = rp_allocate_zeroed(allocator, homes->cells.count + 2, sizeof *state->ends);
    if (!state->order || !state->ends) {
        return RP_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < homes->dwellers.count; i++) {
        state->ends[homes->dwellers.items[i].part + 1]++;
    }
    for (size_t part = 1; part <= homes->cells.count; part++) {
        state->ends[part] += state->ends[part - 1];
    }
    for (uint32_t i = 0; i < homes->dwellers.count; i++) {
        state->order[state->ends[homes->dwellers.items[i].part]++] = i;
    }
    return RP_OK;
}

static rp_entity find_sun(rp_world *world) {
    rp_iterator it = RP_EACH(world, RP_READ(rp_light));
    while (rp_iterator_next(&it)) {
        const rp_light *lights = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            if (lights[i].light_type == RP_LIGHT_DIRECTIONAL && lights[i].enabled) {
                return it.entities[i];
            }
        }
    }
    return (rp_entity){0};
}

// Returns whether there is such an actor.
static bool require_pin(splitting *state, rp_entity actor, const char *role, const char *outcome) {
    const rp_world *world = state->scratch.world;
    const rp_actor *identity = RP_GET(world, actor, rp_actor);
    const char *id = identity ? rp_string_text(world, identity->id) : "", *inner;
    const rp_dweller *own = identity ? rp_homes_look_up(&state->homes, id, &inner) : NULL;
    if (own && own->part != RP_BASE_PART) {
        rp_json_warn(state->document, own->offset, RP_CODE_MAY_POP_IN,
                     "the %s \"%.200s\" is not pinned, so %s; "
                     "give this actor \"partition\": {\"pinned\": true}",
                     role, id, outcome);
    }
    return own != NULL;
}

static rp_status look_at(splitting *state, const rp_buffer *image) {
    rp_world *world = state->scratch.world;
    RP_TRY(rp_scratch_show(&state->scratch, (rp_bytes){image->bytes, image->size}));
    state->has_camera = state->has_camera ||
                        require_pin(state, rp_camera_primary(world), "camera",
                                    "no cell loads, not even its own, until the game sets a focus");
    state->has_sun = state->has_sun || require_pin(state, find_sun(world), "sun",
                                                   "it is there only while its cell is loaded");
    return RP_OK;
}

static rp_status make_base(splitting *state) {
    const rp_homes *homes = &state->homes;
    rp_buffer *manifest = &state->image;
    rp_partition_put_manifest(manifest, &homes->partition, state->key, homes->cells.items,
                              homes->cells.count);
    RP_TRY(add_actors(state, state->base, RP_BASE_PART));
    RP_TRY(add_uids(state, state->base, rp_json_find(state->document->root, "resources")));
    RP_TRY(rp_image_writer_finish(state->base, RP_IMAGE_BASE, manifest, &state->result->cooked));
    return look_at(state, &state->result->cooked);
}

static rp_status make_cell(splitting *state, uint32_t part) {
    const rp_partition *partition = &state->homes.partition;
    rp_home home = state->homes.cells.items[part - 1];
    rp_buffer *image = &state->image, *stand_in = &state->stand_in;
    rp_buffer_clear(image);
    rp_buffer_clear(stand_in);
    rp_image_writer *writer = rp_image_writer_create(state->document);
    rp_status status = writer ? add_actors(state, writer, part) : RP_OUT_OF_MEMORY;
    status = status == RP_OK ? rp_image_writer_finish(writer, RP_IMAGE_CELL, NULL, image) : status;
    rp_image_writer_destroy(writer);
    RP_TRY(status);
    RP_TRY(look_at(state, image));
    if (partition->far_radii[home.level] > 0) {
        RP_TRY(rp_stand_in_make(&state->maker, &partition->levels[home.level], stand_in));
    }
    char key[RP_CELL_KEY_SIZE];
    rp_cell_key(partition, state->key, home, key);
    rp_annex_writer *annex = &state->split->annex;
    rp_annex_add(annex, rp_cell_key_name(key), RP_CELL_IMAGE,
                 (rp_bytes){image->bytes, image->size});
    if (stand_in->size > 0) {
        rp_annex_add(annex, rp_cell_key_name(key), RP_CELL_STAND_IN,
                     (rp_bytes){stand_in->bytes, stand_in->size});
    }
    return annex->bytes.failed ? RP_OUT_OF_MEMORY : state->scratch.failure;
}

// Errors in the document are left for its close to tell.
static rp_status split_scene(splitting *state, const rp_cook_cache *cache) {
    rp_json_document *document = state->document;
    state->key = rp_scene_key_of(&state->result->arena, state->source);
    state->base = rp_image_writer_create(state->document);
    RP_TRY(state->key && state->base ? RP_OK : RP_OUT_OF_MEMORY);
    if (strlen(state->key) > RP_LONGEST_SPLIT_KEY || rp_cell_key_name(state->key)) {
        rp_json_error(document, document->root->offset, RP_CODE_LIMIT_EXCEEDED,
                      "the path of a partitioned scene is at most %d bytes long, from scenes/, "
                      "and has no \"" RP_CELL_MARK "\"; rename it",
                      RP_LONGEST_SPLIT_KEY);
    }
    RP_TRY(rp_scratch_open(&state->scratch, state->services, cache->project, cache->assets));
    if (!rp_homes_find(&state->homes, state->scratch.world)) {
        return RP_OK;
    }
    state->maker = rp_stand_in_maker_make(state->scratch.world, state->result);
    RP_TRY(sort_actors(state));
    RP_TRY(make_base(state));
    for (uint32_t part = 1; part <= state->homes.cells.count; part++) {
        RP_TRY(make_cell(state, part));
    }
    state->split->cell_count = (uint32_t)state->homes.cells.count;
    return RP_OK;
}

rp_status rp_cook_scene(const rp_services *services, const rp_cook_cache *cache, const char *source,
                        rp_import *result, rp_split *split) {
    const rp_allocator *allocator = &services->allocator;
    const char *path = rp_path_join(&result->arena, cache->project, source);
    if (!path) {
        return RP_OUT_OF_MEMORY;
    }
    rp_json_document document;
    rp_json_open_file(&document, services, path, RP_JSON_STREAMED("actors"));
    splitting state = {.services = services,
                       .source = source,
                       .result = result,
                       .split = split,
                       .document = &document,
                       .image = {.allocator = allocator},
                       .stand_in = {.allocator = allocator}};
    split->is_partitioned = rp_homes_begin(&state.homes, &document);
    if (split->is_partitioned) {
        rp_status status = split_scene(&state, cache);
        rp_json_check(&document, status == RP_BAD_INPUT && document.errors ? RP_OK : status);
    } else {
        rp_image_put(&document, &result->cooked);
    }
    rp_stand_in_maker_free(&state.maker);
    rp_scratch_close(&state.scratch);
    rp_image_writer_destroy(state.base);
    rp_homes_free(&state.homes);
    rp_free(allocator, state.order);
    rp_free(allocator, state.ends);
    rp_buffer_free(&state.image);
    rp_buffer_free(&state.stand_in);
    return rp_json_close(&document);
}

uint64_t rp_split_hash_inputs(const rp_cook_cache *cache, const char *const *addresses,
                              size_t count) {
    uint64_t hash = cache->templates_hash;
    for (size_t i = 0; i < count; i++) {
        rp_address address;
        const rp_catalog_entry *entry = NULL;
        bool is_fine = rp_address_read(addresses[i], &address) == RP_ADDRESS_FINE;
        while (is_fine &&
               (entry = rp_catalog_resolve(cache->assets, address, RP_ANY_ASSET, entry))) {
            hash = rp_hash_pair(hash, rp_hash_pair(i, entry->id));
        }
    }
    return hash | 1;
}

// UTF-16 and escapes could spell the key in other ways.
static bool may_have_key(const char *text, size_t size) {
    return memmem(text, size, "\"partition\"", strlen("\"partition\"")) ||
           memmem(text, size, "\\u00", strlen("\\u00")) || memchr(text, 0, size);
}

bool rp_scene_may_be_partitioned(const rp_services *services, const char *path) {
    enum {
        CHUNK_SIZE = 64 << 10,
        OVERLAP = 16
    };
    const rp_files *files = &services->files;
    rp_file file;
    if (rp_file_is_stream(services, path) ||
        files->open(files->user, path, RP_FILE_READ, &file) != 0) {
        return !rp_file_is_stream(services, path);
    }
    char chunk[OVERLAP + CHUNK_SIZE];
    memset(chunk, ' ', OVERLAP);
    bool may = false;
    for (size_t size = 1; !may && size > 0; memmove(chunk, chunk + size, OVERLAP)) {
        size = 0;
        may = files->read(files->user, file, chunk + OVERLAP, CHUNK_SIZE, &size) != 0 ||
              may_have_key(chunk, OVERLAP + size);
    }
    files->close(files->user, file);
    return may;
}
