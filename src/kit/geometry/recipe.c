// The components that meshes are built from, and their recipes.
#include "kit/geometry/recipe.h"

#include "base/hash.h"
#include "world/engine.h"
#include "world/field.h"

RP_COMPONENT_DEFINE(rp_height_field, .name = "height_field", .doc = "Ground made from heights");
RP_COMPONENT_DEFINE(rp_triangle_mesh, .name = "triangle_mesh", .doc = "A mesh made from points");
RP_COMPONENT_DEFINE(rp_voxel_chunk, .name = "voxel_chunk", .doc = "A cube of blocks");
RP_COMPONENT_DEFINE(rp_generated_mesh, .name = "generated_mesh",
                    .doc = "A mesh made by the game's own builder");

const rp_type *const rp_source_types[RP_SOURCE_KIND_COUNT] = {
    &rp_height_field_type, &rp_triangle_mesh_type, &rp_voxel_chunk_type, &rp_generated_mesh_type};

typedef union any_source {
    rp_height_field height_field;
    rp_triangle_mesh triangles;
    rp_voxel_chunk voxels;
    rp_generated_mesh generated;
} any_source;

typedef struct header {
    uint32_t kind, source_size;
    uint32_t list_sizes[RP_MOST_SOURCE_LISTS];
} header;

#define EACH_FIELD(field, type) \
    for (const rp_field *field = (type)->fields; field < (type)->fields + (type)->field_count; \
         field++)

bool rp_recipe_of_actor(const rp_world *world, rp_entity actor, rp_recipe *recipe) {
    *recipe = (rp_recipe){0};
    while (!(recipe->source = rp_component_get(world, actor, rp_source_types[recipe->kind]))) {
        if (++recipe->kind == RP_SOURCE_KIND_COUNT) {
            return false;
        }
    }
    const rp_type *type = rp_world_describe(world, rp_source_types[recipe->kind]);
    rp_bytes *list = recipe->lists;
    EACH_FIELD(field, type) {
        if (field->shape == RP_SHAPE_LIST || field->kind == RP_KIND_STRING) {
            const rp_list *handle = (const void *)((const char *)recipe->source + field->offset);
            list->bytes = rp_list_items(world, *handle, 1, &list->size);
            list++;
        }
    }
    return true;
}

// Returns its size.
static uint32_t copy_unpadded(const rp_world *world, rp_source_kind kind, const void *source,
                              any_source *copy) {
    const rp_type *type = rp_world_describe(world, rp_source_types[kind]);
    memset(copy, 0, sizeof *copy);
    EACH_FIELD(field, type) {
        memcpy((char *)copy + field->offset, (const char *)source + field->offset,
               rp_field_size(field));
    }
    return type->size;
}

uint64_t rp_source_hash(const rp_world *world, rp_source_kind kind, const void *source) {
    any_source copy;
    uint32_t size = copy_unpadded(world, kind, source, &copy);
    return rp_hash_pair(kind, rp_hash_bytes(&copy, size)) | 1;
}

static size_t room_for(size_t size) {
    return rp_align_up(size + 1, 8);
}

static void put_padded(rp_buffer *bytes, const void *part, size_t size) {
    rp_buffer_append(bytes, part, size);
    rp_buffer_append(bytes, &(uint64_t){0}, room_for(size) - size);
}

void rp_recipe_write(const rp_world *world, const rp_recipe *recipe, rp_buffer *bytes) {
    any_source copy;
    header head = {recipe->kind,
                   .source_size = copy_unpadded(world, recipe->kind, recipe->source, &copy)};
    for (size_t i = 0; i < RP_MOST_SOURCE_LISTS; i++) {
        head.list_sizes[i] = (uint32_t)recipe->lists[i].size;
    }
    rp_buffer_append(bytes, &head, sizeof head);
    put_padded(bytes, &copy, head.source_size);
    for (size_t i = 0; i < RP_MOST_SOURCE_LISTS; i++) {
        put_padded(bytes, recipe->lists[i].bytes, recipe->lists[i].size);
    }
}

bool rp_recipe_read(rp_bytes bytes, rp_recipe *recipe) {
    rp_reader reader = {.next = bytes.bytes, .left = bytes.size};
    const header *head = rp_reader_take(&reader, 1, sizeof *head);
    if (!head || head->kind >= RP_SOURCE_KIND_COUNT ||
        head->source_size != rp_source_types[head->kind]->size) {
        return false;
    }
    *recipe = (rp_recipe){(rp_source_kind)head->kind,
                          .source = rp_reader_take(&reader, room_for(head->source_size), 1)};
    for (size_t i = 0; i < RP_MOST_SOURCE_LISTS; i++) {
        const char *list = rp_reader_take(&reader, room_for(head->list_sizes[i]), 1);
        recipe->lists[i] = (rp_bytes){list, head->list_sizes[i]};
        reader.failed |= !list || list[head->list_sizes[i]] != '\0';
    }
    return !reader.failed;
}

void rp_recipe_build(const rp_recipe *recipe, rp_mesh_draft *mesh) {
    static void (*const builders[])(rp_mesh_draft *, const void *, const rp_bytes *) = {
        [RP_SOURCE_HEIGHT_FIELD] = rp_build_height_field,
        [RP_SOURCE_TRIANGLES] = rp_build_triangles,
        [RP_SOURCE_VOXELS] = rp_build_voxels,
    };
    builders[recipe->kind](mesh, recipe->source, recipe->lists);
}
