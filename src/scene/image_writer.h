// The inside of an image's writer.
#pragma once

#include "scene/image_shapes.h"
#include "scene/partition.h"

/// An item as it was read. Its texts are in the shapes' arena.
typedef struct rp_written_item {
    rp_transform local;
    const char *id, *name, *parent_id;
    uint64_t uid;
    size_t numbers;                 ///< The first of its own among the shapes'.
    uint32_t offset, parent_offset; ///< In the document.
    uint32_t shape;
    uint32_t above;    ///< 1 more than the index of the item that its parent is in, or 0.
    uint32_t position; ///< In the image, plus 1. 0 until it has one.
    uint32_t first_waiting, last_waiting, next_waiting; ///< For their parents. Indexes, plus 1.
    bool is_instance, has_inner_parent;
} rp_written_item;

struct rp_image_writer {
    rp_json_document *document;
    const rp_allocator *allocator;
    const rp_partition *partition; ///< For the names of grids, or null.
    rp_shapes_found shapes;
    RP_ARRAY(rp_written_item) items; ///< In file order.
    RP_ARRAY(uint32_t) order;
    RP_ARRAY(rp_image_uid) uids;
    rp_map by_id, by_uid; ///< Indexes of items, plus 1.
};

/// Fills `order` as rp_scene_link would. False, with an error noted, if there is none.
bool rp_image_writer_order(rp_image_writer *writer);
