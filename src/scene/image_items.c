// Reading the items of an image from a scene's actors, and putting them in order.
#include "base/json/stream.h"
#include "scene/image_writer.h"
#include "scene/reader.h"

#include <inttypes.h>

rp_image_writer *rp_image_writer_create(rp_json_document *document) {
    const rp_allocator *allocator = &document->services->allocator;
    rp_image_writer *writer = RP_NEW(allocator, rp_image_writer);
    if (!writer) {
        rp_json_out_of_memory(document);
        return NULL;
    }
    writer->document = document;
    writer->allocator = writer->shapes.arena.allocator = allocator;
    return writer;
}

void rp_image_writer_destroy(rp_image_writer *writer) {
    if (writer) {
        const rp_allocator *allocator = writer->allocator;
        rp_shapes_free(&writer->shapes);
        RP_ARRAY_FREE(allocator, &writer->items);
        RP_ARRAY_FREE(allocator, &writer->order);
        RP_ARRAY_FREE(allocator, &writer->uids);
        rp_map_free(allocator, &writer->by_id);
        rp_map_free(allocator, &writer->by_uid);
        rp_free(allocator, writer);
    }
}

// Null if it is missing or no string.
static const char *keep_text(rp_image_writer *writer, const rp_json *value) {
    if (!value || !rp_json_expect(writer->document, value, RP_JSON_STRING)) {
        return NULL;
    }
    const char *copy = rp_arena_text(&writer->shapes.arena, value->text, strlen(value->text));
    return copy || rp_json_out_of_memory(writer->document) ? copy : NULL;
}

static uint32_t read_identity(rp_image_writer *writer, const rp_json *actor,
                              rp_written_item *item) {
    rp_json_document *document = writer->document;
    const rp_json *id = rp_json_find(actor, "id");
    bool is_piece = !id && actor == document->root;
    if (!is_piece) {
        rp_json_require(document, actor, id, "id");
    }
    item->id = is_piece ? "actor" : keep_text(writer, id);
    item->offset = (id ? id : actor)->offset;
    if (item->id && !item->id[0]) {
        rp_json_error(document, item->offset, RP_CODE_OUT_OF_RANGE, "\"id\" must not be empty");
    }
    item->uid = item->id ? rp_scene_hash_id(item->id) : 0;
    bool states_uid = rp_json_read_u64(document, rp_json_find_given(actor, "uid"),
                                       (rp_json_range){1, __builtin_inf()}, &item->uid);
    item->name = keep_text(writer, rp_json_find_given(actor, "name"));
    const rp_json *parent = rp_json_find_given(actor, "parent_id");
    item->parent_id = keep_text(writer, parent);
    item->parent_offset = parent ? parent->offset : 0;
    item->is_instance = rp_json_find_given(actor, "prefab") != NULL;
    return (states_uid ? RP_SHAPE_STATES_UID : 0) | (item->name ? RP_SHAPE_HAS_NAME : 0);
}

static uint32_t read_place(rp_image_writer *writer, const rp_json *actor, rp_written_item *item) {
    const rp_json *transform = rp_json_find(actor, "transform");
    item->local = rp_transform_at((rp_vec3){0});
    rp_scene_read_transform(writer->document, transform, &item->local);
    rp_actor_partition partition = rp_partition_read_actor(
        writer->document, rp_json_find(actor, "partition"), writer->partition);
    bool is_turned =
        rp_json_find(transform, "rotation") || rp_json_find(transform, "rotation_euler");
    return (rp_json_find(transform, "position") ? RP_SHAPE_HAS_POSITION : 0) |
           (is_turned ? RP_SHAPE_HAS_ROTATION : 0) |
           (rp_json_find(transform, "scale") ? RP_SHAPE_HAS_SCALE : 0) |
           (partition.persists ? 0 : RP_SHAPE_IS_FLEETING);
}

static const rp_written_item *find(const rp_image_writer *writer, const rp_map *map, uint64_t key) {
    uintptr_t number = (uintptr_t)rp_map_get(map, key + (key == 0));
    return number ? &writer->items.items[number - 1] : NULL;
}

static bool claim_identity(rp_image_writer *writer, const rp_written_item *item) {
    rp_json_document *document = writer->document;
    uint64_t id_hash = rp_scene_hash_id(item->id);
    const rp_written_item *same_id = find(writer, &writer->by_id, id_hash);
    const rp_written_item *same_uid = find(writer, &writer->by_uid, item->uid);
    if (same_id) {
        rp_json_error(document, item->offset, RP_CODE_DUPLICATE_ID,
                      "duplicate id \"%.200s\", first used at line %u; give each actor its own",
                      item->id, rp_json_place(document, same_id->offset).line);
    } else if (same_uid) {
        rp_json_error(document, item->offset, RP_CODE_DUPLICATE_ID,
                      "duplicate uid %" PRIu64
                      ", first used at line %u; change one, or leave it out "
                      "to have one chosen",
                      item->uid, rp_json_place(document, same_uid->offset).line);
    }
    void *number = rp_map_number(writer->items.count + 1);
    return rp_map_put(writer->allocator, &writer->by_id, id_hash, number) &&
           rp_map_put(writer->allocator, &writer->by_uid, item->uid, number);
}

rp_status rp_image_writer_add(rp_image_writer *writer, const rp_json *actor) {
    rp_json_document *document = writer->document;
    if (!rp_json_expect(document, actor, RP_JSON_OBJECT)) {
        return RP_OK;
    }
    rp_written_item item = {.numbers = writer->shapes.numbers.count};
    uint32_t flags = read_identity(writer, actor, &item);
    flags |= read_place(writer, actor, &item);
    if (item.id && !(claim_identity(writer, &item) &&
                     rp_shapes_add(&writer->shapes, actor, flags, &item.shape) &&
                     RP_ARRAY_PUSH(writer->allocator, &writer->items, item))) {
        rp_json_out_of_memory(document);
    }
    return document->failure;
}

rp_status rp_image_writer_add_uid(rp_image_writer *writer, const char *id, uint64_t uid) {
    if (!RP_ARRAY_PUSH(writer->allocator, &writer->uids,
                       (rp_image_uid){rp_scene_hash_id(id), uid})) {
        rp_json_out_of_memory(writer->document);
    }
    return writer->document->failure;
}

static void find_parent(const rp_image_writer *writer, rp_written_item *item) {
    const char *id = item->parent_id;
    const rp_written_item *above = find(writer, &writer->by_id, rp_hash_text(id));
    for (const char *slash = id; !above && (slash = strchr(slash, '/')); slash++) {
        above = find(writer, &writer->by_id, rp_hash_bytes(id, (size_t)(slash - id)));
        above = above && above->is_instance ? above : NULL;
        item->has_inner_parent = above != NULL;
    }
    item->above = above ? (uint32_t)(above - writer->items.items) + 1 : 0;
}

static void place_with_waiting(rp_image_writer *writer, uint32_t index) {
    rp_written_item *items = writer->items.items;
    size_t next = writer->order.count;
    for (writer->order.items[writer->order.count++] = index; next < writer->order.count; next++) {
        rp_written_item *own = &items[writer->order.items[next]];
        own->position = (uint32_t)next + 1;
        for (uint32_t child = own->first_waiting; child; child = items[child - 1].next_waiting) {
            writer->order.items[writer->order.count++] = child - 1;
        }
    }
}

bool rp_image_writer_order(rp_image_writer *writer) {
    rp_written_item *items = writer->items.items;
    if (!RP_ARRAY_RESERVE(writer->allocator, &writer->order, writer->items.count)) {
        return rp_json_out_of_memory(writer->document);
    }
    for (uint32_t i = 0; i < writer->items.count; i++) {
        if (items[i].parent_id) {
            find_parent(writer, &items[i]);
        }
        rp_written_item *above = items[i].above ? &items[items[i].above - 1] : NULL;
        if (above && !above->position) {
            uint32_t last = above->last_waiting;
            *(last ? &items[last - 1].next_waiting : &above->first_waiting) = i + 1;
            above->last_waiting = i + 1;
        } else {
            place_with_waiting(writer, i);
        }
    }
    for (size_t i = 0; i < writer->items.count; i++) {
        if (!items[i].position) {
            rp_json_error(
                writer->document, items[i].parent_offset, RP_CODE_PARENT_CYCLE,
                "parent cycle at or above \"%.200s\"; an actor cannot be its own ancestor",
                items[i].id);
            return false;
        }
    }
    return true;
}
