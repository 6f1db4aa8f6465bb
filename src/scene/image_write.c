// Laying out an image's bytes.
#include "base/files.h"
#include "base/json/stream.h"
#include "base/json/tree.h"
#include "scene/image_writer.h"
#include "scene/schema.h"

typedef struct layout {
    const rp_image_writer *writer;
    rp_buffer sections[RP_SECTION_TEXTS];
    rp_tree_writer tree;
} layout;

static void put_name(rp_buffer *names, const char *text) {
    rp_buffer_append(names, text, strlen(text) + 1);
}

static void put_numbers(layout *out, const rp_written_item *item) {
    const rp_shapes_found *found = &out->writer->shapes;
    const rp_found_shape *shape = &found->shapes.items[item->shape];
    rp_buffer *numbers = &out->sections[RP_SECTION_NUMBERS];
    if (shape->flags & RP_SHAPE_STATES_UID) {
        rp_buffer_put_u64(numbers, item->uid);
    }
    size_t next = item->numbers;
    for (uint32_t i = 0; i < shape->slot_count; next += shape->slots[i++].width) {
        if (shape->slots[i].varies) {
            rp_buffer_append(numbers, &found->numbers.items[next],
                             shape->slots[i].width * sizeof(double));
        }
    }
}

static void put_item(layout *out, const rp_written_item *item) {
    rp_buffer *names = &out->sections[RP_SECTION_NAMES];
    const char *name = item->name ? item->name : "";
    rp_image_item stored = {
        .local = item->local,
        .shape = item->shape,
        .parent = !item->parent_id         ? 0
                  : !item->above           ? RP_PARENT_OUTSIDE
                  : item->has_inner_parent ? RP_PARENT_INNER
                                           : out->writer->items.items[item->above - 1].position,
        .id = (uint32_t)names->size,
        .id_size = (uint32_t)strlen(item->id),
        .name_size = (uint32_t)strlen(name),
        .numbers = (uint32_t)(out->sections[RP_SECTION_NUMBERS].size / sizeof(double)),
    };
    rp_buffer_append(&out->sections[RP_SECTION_ITEMS], &stored, sizeof stored);
    put_name(names, item->id);
    put_name(names, name);
    if (item->parent_id && stored.parent >= RP_PARENT_INNER) {
        put_name(names, item->parent_id);
    }
    put_numbers(out, item);
}

// A slot that has the same numbers in every actor is left to the shape's own.
static void put_shape(layout *out, const rp_found_shape *shape) {
    rp_buffer *slots = &out->sections[RP_SECTION_SLOTS];
    rp_image_shape stored = {.flags = shape->flags,
                             .first_slot = (uint32_t)(slots->size / sizeof(rp_image_slot)),
                             .number_count = (shape->flags & RP_SHAPE_STATES_UID) != 0};
    for (const rp_found_slot *slot = shape->slots; slot < shape->slots + shape->slot_count;
         slot++) {
        if (!slot->varies) {
            continue;
        }
        stored.slot_count++;
        stored.number_count += slot->width;
        rp_buffer_append(slots, &slot->slot, sizeof slot->slot);
        for (size_t i = 0; i < RP_WITNESSES; i++) {
            rp_tree_put_spot(&out->tree, rp_json_spot_at(out->writer->document, slot->offsets[i]));
        }
    }
    rp_buffer_append(&out->sections[RP_SECTION_SHAPES], &stored, sizeof stored);
}

static void put_actors(layout *out, uint32_t offset) {
    const rp_shapes_found *found = &out->writer->shapes;
    rp_json_document *document = out->writer->document;
    rp_json array = {.key = "actors", .offset = offset, .type = RP_JSON_ARRAY};
    rp_tree_put_head(&out->tree, document, &array, true, (uint32_t)found->shapes.count);
    for (size_t i = 0; i < found->shapes.count; i++) {
        rp_tree_put(&out->tree, document, found->shapes.items[i].actor, false);
    }
}

static bool is_copied(const rp_json *member) {
    return !rp_json_key_is(member, "kind") && !rp_json_key_is(member, "version") &&
           !rp_json_key_is(member, "actors") && !rp_json_key_is(member, "partition") &&
           !rp_json_is_remark(member->key);
}

// Whatever the document was, this is a whole scene. `root` has its other keys, unless it is null.
static void put_tree(layout *out, const rp_json *root) {
    rp_json_document *document = out->writer->document;
    uint32_t offset = document->root->offset, count = 3;
    for (uint32_t i = 0; root && i < root->count; i++) {
        count += is_copied(&root->items[i]);
    }
    rp_json object = {.offset = offset, .type = RP_JSON_OBJECT};
    rp_json kind = {"kind", {"reprise.scene"}, offset, 0, RP_JSON_STRING};
    rp_json version = {"version", {"1"}, offset, 1, RP_JSON_NUMBER};
    rp_tree_put_head(&out->tree, document, &object, false, count);
    rp_tree_put(&out->tree, document, &kind, true);
    rp_tree_put(&out->tree, document, &version, true);
    for (uint32_t i = 0; root && i < root->count; i++) {
        if (is_copied(&root->items[i])) {
            rp_tree_put(&out->tree, document, &root->items[i], true);
        }
    }
    put_actors(out, offset);
}

static int compare_uids(const void *first, const void *second) {
    return RP_COMPARE(((const rp_image_uid *)first)->id_hash,
                      ((const rp_image_uid *)second)->id_hash);
}

// Those that compare as equal are the same bytes.
static void put_uids(layout *out, rp_image_writer *writer) {
    RP_ARRAY_SORT(&writer->uids, compare_uids);
    for (size_t i = 0; i < writer->uids.count; i++) {
        const rp_image_uid *uid = &writer->uids.items[i];
        if (i == 0 || uid->id_hash != uid[-1].id_hash) {
            rp_buffer_append(&out->sections[RP_SECTION_UIDS], uid, sizeof *uid);
        }
    }
}

static bool join_sections(const layout *out, rp_image_scope scope, rp_buffer *bytes) {
    const rp_buffer *last[] = {&out->tree.texts, &out->tree.values, &out->tree.places};
    rp_image_header header = {.scope = scope};
    memcpy(header.magic, RP_IMAGE_MAGIC, sizeof header.magic);
    rp_buffer_clear(bytes);
    rp_buffer_append(bytes, &header, sizeof header);
    size_t start = 0;
    for (size_t i = 0; i < RP_SECTION_COUNT; i++) {
        const rp_buffer *section =
            i < RP_SECTION_TEXTS ? &out->sections[i] : last[i - RP_SECTION_TEXTS];
        rp_buffer_append(bytes, &(uint64_t){0}, rp_align_up(bytes->size, 8) - bytes->size);
        start = bytes->size;
        rp_buffer_append(bytes, section->bytes, section->size);
        bytes->failed |= section->failed;
        *(i == RP_SECTION_SPOTS ? &header.spots_size : &header.sizes[i]) = (uint32_t)section->size;
    }
    if (!bytes->failed) {
        rp_image_header *stored = memcpy(bytes->bytes, &header, sizeof header);
        stored->id = rp_image_hash(stored, start);
    }
    return !bytes->failed;
}

static rp_status finish(rp_image_writer *writer, rp_image_scope scope, const rp_json *root,
                        const rp_buffer *manifest, rp_buffer *bytes) {
    rp_json_document *document = writer->document;
    if (!document->root || !rp_image_writer_order(writer) || !rp_json_is_valid(document)) {
        return rp_first_failure(document->failure, RP_BAD_INPUT);
    }
    layout out = {.writer = writer, .tree = rp_tree_writer_make(writer->allocator)};
    for (size_t i = 0; i < RP_COUNT(out.sections); i++) {
        out.sections[i].allocator = writer->allocator;
    }
    put_tree(&out, root);
    for (size_t i = 0; i < writer->shapes.shapes.count; i++) {
        put_shape(&out, &writer->shapes.shapes.items[i]);
    }
    for (size_t i = 0; i < writer->order.count; i++) {
        put_item(&out, &writer->items.items[writer->order.items[i]]);
    }
    put_uids(&out, writer);
    if (manifest) {
        rp_buffer_append(&out.sections[RP_SECTION_MANIFEST], manifest->bytes, manifest->size);
    }
    if (!join_sections(&out, scope, bytes) || (manifest && manifest->failed)) {
        rp_json_out_of_memory(document);
    } else if (bytes->size > RP_JSON_MAX_BYTES) {
        rp_json_error(document, document->root->offset, RP_CODE_LIMIT_EXCEEDED,
                      "cooked, this would be over %d MiB; partition it", RP_JSON_MAX_BYTES >> 20);
    }
    for (size_t i = 0; i < RP_COUNT(out.sections); i++) {
        rp_buffer_free(&out.sections[i]);
    }
    rp_tree_writer_free(&out.tree);
    return rp_json_is_valid(document) ? RP_OK : rp_first_failure(document->failure, RP_BAD_INPUT);
}

rp_status rp_image_writer_finish(rp_image_writer *writer, rp_image_scope scope,
                                 const rp_buffer *manifest, rp_buffer *bytes) {
    return finish(writer, scope, scope == RP_IMAGE_CELL ? NULL : writer->document->root, manifest,
                  bytes);
}

static void add_all(rp_image_writer *writer, const rp_json *actors) {
    rp_json_document *document = writer->document;
    const rp_json *actor;
    for (uint32_t i = 0;
         document->failure == RP_OK && (actor = rp_json_next_item(document, actors, i)); i++) {
        rp_image_writer_add(writer, actor);
    }
}

void rp_image_put(rp_json_document *document, rp_buffer *bytes) {
    rp_scene_shape shape = rp_scene_read_shape(document);
    rp_image_writer *writer = shape == RP_SCENE_INVALID ? NULL : rp_image_writer_create(document);
    if (!writer) {
        return;
    }
    const rp_json *root = document->root;
    const rp_json *actors = shape == RP_SCENE_WHOLE ? rp_json_find(root, "actors") : root;
    rp_partition partition;
    if (shape == RP_SCENE_WHOLE) {
        rp_partition_read(document, rp_json_find(root, "partition"), &partition);
        writer->partition = &partition;
    }
    if (shape == RP_SCENE_ONE_ACTOR) {
        rp_image_writer_add(writer, root);
    } else if (rp_json_expect(document, actors, RP_JSON_ARRAY)) {
        add_all(writer, actors);
    }
    finish(writer, RP_IMAGE_WHOLE, shape == RP_SCENE_WHOLE ? root : NULL, NULL, bytes);
    rp_image_writer_destroy(writer);
}

rp_status rp_scene_cook(const rp_services *services, const char *path, const char *cooked_path) {
    rp_services used = services ? *services : rp_services_default();
    rp_buffer bytes = {.allocator = &used.allocator};
    rp_json_document document;
    rp_json_open_file(&document, &used, path, RP_JSON_STREAMED("actors"));
    rp_image_put(&document, &bytes);
    rp_status status = rp_json_close(&document);
    status = status == RP_OK ? rp_file_write(&used, cooked_path, bytes.bytes, bytes.size) : status;
    rp_buffer_free(&bytes);
    return status;
}
