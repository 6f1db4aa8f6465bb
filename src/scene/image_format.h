// The layout of an image, which docs/formats.md describes, and the inside of one that is open.
#pragma once

#include "scene/image.h"

#define RP_IMAGE_MAGIC "\x89RPSCEN\x01"

/// They follow the header in this order, each from a multiple of 8 bytes.
typedef enum rp_image_section {
    RP_SECTION_ITEMS,
    RP_SECTION_NUMBERS, ///< Doubles.
    RP_SECTION_NAMES,
    RP_SECTION_SHAPES,
    RP_SECTION_SLOTS,
    RP_SECTION_UIDS, ///< Pairs of an id's hash and a uid, in order of the first.
    RP_SECTION_MANIFEST,
    RP_SECTION_TEXTS, ///< With the next, a tree: the scene, with one actor for each shape.
    RP_SECTION_VALUES,
    RP_SECTION_SPOTS, ///< The tree's, and then three for each slot. The id leaves them out.
    RP_SECTION_COUNT,
} rp_image_section;

typedef struct rp_image_header {
    char magic[8];
    uint64_t id; ///< The hash of all from `scope` up to the spots.
    uint32_t scope, unused;
    uint32_t sizes[RP_SECTION_COUNT - 1];
    uint32_t spots_size;
} rp_image_header;

// Either parent is found by its id, which follows the name.
#define RP_PARENT_INNER (UINT32_MAX - 1) ///< Inside an instance.
#define RP_PARENT_OUTSIDE UINT32_MAX

typedef struct rp_image_item {
    rp_transform local;
    uint32_t shape;
    uint32_t parent; ///< 0, or 1 more than an earlier item's index, or one of the above.
    uint32_t id;     ///< An offset in the names. Its name follows it.
    uint32_t id_size, name_size; ///< Without their terminators.
    uint32_t numbers; ///< The first of its own: its uid if it states one, and then slots.
} rp_image_item;

enum {
    RP_SHAPE_STATES_UID = 1,
    RP_SHAPE_HAS_NAME = 2,
    RP_SHAPE_HAS_POSITION = 4,
    RP_SHAPE_HAS_ROTATION = 8,
    RP_SHAPE_HAS_SCALE = 16,
    RP_SHAPE_IS_FLEETING = 32,
    RP_MOST_SLOT_NUMBERS = 4,
    RP_WITNESSES = 3,
};

typedef struct rp_image_shape {
    uint32_t flags, first_slot, slot_count, number_count;
} rp_image_shape;

/// A field whose number, or short array of numbers, differs among the actors of a shape.
typedef struct rp_image_slot {
    uint32_t component, field; ///< Positions among the members of the shape's actor.
    /// The least, the greatest, and one that is not whole if any is. If these suit the field, all
    /// do.
    double witnesses[RP_WITNESSES];
} rp_image_slot;

typedef struct rp_image_uid {
    uint64_t id_hash, uid;
} rp_image_uid;

struct rp_image {
    rp_allocator allocator;
    rp_buffer bytes;
    rp_arena arena;
    const char *name;
    const rp_image_header *header;
    rp_reader sections[RP_SECTION_COUNT];
    const rp_image_item *items;
    const rp_image_shape *shapes;
    const rp_image_slot *slots;
    const double *numbers;
    const char *names;
    uint32_t item_count, shape_count, slot_count;
    const rp_json *root;
    RP_ARRAY(const char *) addresses;
};

uint64_t rp_image_hash(const rp_image_header *header, size_t spots_offset);

/// Opens its tree as a document, which needs closing.
void rp_image_document(const rp_image *image, const rp_services *services,
                       rp_json_document *document);

/// How many numbers a slot would have for this value of a field. 0 if it can be none.
static inline uint32_t rp_slot_width(const rp_json *value) {
    return value->type == RP_JSON_NUMBER                                          ? 1
           : value->type == RP_JSON_ARRAY && value->count <= RP_MOST_SLOT_NUMBERS ? value->count
                                                                                  : 0;
}
