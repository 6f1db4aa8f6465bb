// Opening an image. A checksum shows only that the bytes are the ones written, so all is checked
// that a reader would otherwise have to trust.
#include "assets/address.h"
#include "base/blocks.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/json/tree.h"
#include "base/report.h"
#include "base/text.h"
#include "scene/image_format.h"

bool rp_image_starts(const char *bytes, size_t size) {
    return size >= 8 && memcmp(bytes, RP_IMAGE_MAGIC, 8) == 0;
}

uint64_t rp_image_hash(const rp_image_header *header, size_t spots_offset) {
    size_t start = offsetof(rp_image_header, scope), end = offsetof(rp_image_header, spots_size);
    return rp_hash_pair(rp_hash_bytes((const char *)header + start, end - start),
                        rp_hash_bytes(header + 1, spots_offset - sizeof *header)) |
           1;
}

static bool find_sections(rp_image *image) {
    const char *start = image->bytes.bytes;
    rp_reader file = {.next = start, .left = image->bytes.size};
    const rp_image_header *header = image->header = rp_reader_take(&file, 1, sizeof *header);
    for (size_t i = 0; header && i < RP_SECTION_COUNT; i++) {
        size_t at = (size_t)(file.next - start);
        size_t size = i == RP_SECTION_SPOTS ? header->spots_size : header->sizes[i];
        rp_reader_take(&file, rp_align_up(at, 8) - at, 1);
        image->sections[i] = (rp_reader){.next = rp_reader_take(&file, size, 1), .left = size};
    }
    return header && !file.failed && file.left == 0 && header->scope <= RP_IMAGE_CELL &&
           header->id ==
               rp_image_hash(header, (size_t)(image->sections[RP_SECTION_SPOTS].next - start));
}

static const void *array_of(const rp_image *image, rp_image_section section, size_t item_size,
                            uint32_t *count) {
    *count = (uint32_t)(image->sections[section].left / item_size);
    return image->sections[section].next;
}

static bool is_text(const rp_reader *names, uint64_t start, uint64_t size) {
    return start + size < names->left && names->next[start + size] == '\0';
}

static bool item_holds(const rp_image *image, uint32_t index, uint32_t number_count) {
    const rp_image_item *item = &image->items[index];
    const rp_reader *names = &image->sections[RP_SECTION_NAMES];
    uint64_t name = (uint64_t)item->id + item->id_size + 1;
    return item->shape < image->shape_count && item->id_size > 0 &&
           is_text(names, item->id, item->id_size) && is_text(names, name, item->name_size) &&
           (item->parent >= RP_PARENT_INNER ? name + item->name_size + 1 < names->left
                                            : item->parent <= index) &&
           (uint64_t)item->numbers + image->shapes[item->shape].number_count <= number_count;
}

static bool slots_hold(const rp_image *image, const rp_image_shape *shape, const rp_json *actor) {
    const rp_json *components = rp_json_find(actor, "components");
    uint64_t numbers = (shape->flags & RP_SHAPE_STATES_UID) != 0;
    if ((uint64_t)shape->first_slot + shape->slot_count > image->slot_count) {
        return false;
    }
    for (uint32_t i = 0; i < shape->slot_count; i++) {
        const rp_image_slot *slot = &image->slots[shape->first_slot + i];
        const rp_json *component =
            components && components->type == RP_JSON_OBJECT && slot->component < components->count
                ? &components->items[slot->component]
                : NULL;
        uint32_t width =
            component && component->type == RP_JSON_OBJECT && slot->field < component->count
                ? rp_slot_width(&component->items[slot->field])
                : 0;
        if (width == 0) {
            return false;
        }
        numbers += width;
    }
    return numbers == shape->number_count;
}

static bool arrays_hold(rp_image *image) {
    uint32_t number_count;
    image->items = array_of(image, RP_SECTION_ITEMS, sizeof(rp_image_item), &image->item_count);
    image->shapes = array_of(image, RP_SECTION_SHAPES, sizeof(rp_image_shape), &image->shape_count);
    image->slots = array_of(image, RP_SECTION_SLOTS, sizeof(rp_image_slot), &image->slot_count);
    image->numbers = array_of(image, RP_SECTION_NUMBERS, sizeof(double), &number_count);
    image->names = image->sections[RP_SECTION_NAMES].next;
    const rp_json *actors = rp_json_find(image->root, "actors");
    bool holds = actors && actors->type == RP_JSON_ARRAY && actors->count == image->shape_count &&
                 rp_tree_are_texts(image->names, image->sections[RP_SECTION_NAMES].left);
    for (uint32_t i = 0; holds && i < image->shape_count; i++) {
        holds = slots_hold(image, &image->shapes[i], &actors->items[i]);
    }
    for (uint32_t i = 0; holds && i < image->item_count; i++) {
        holds = item_holds(image, i, number_count);
    }
    return holds;
}

// The tree has each text once.
static bool find_addresses(rp_image *image) {
    const rp_reader *texts = &image->sections[RP_SECTION_TEXTS];
    for (const char *text = texts->next; text < texts->next + texts->left;
         text += strlen(text) + 1) {
        if (rp_text_starts_with(text, RP_ADDRESS_SCHEME) &&
            !RP_ARRAY_PUSH(&image->allocator, &image->addresses, text)) {
            return false;
        }
    }
    return true;
}

static rp_status take_apart(const rp_services *services, rp_image *image) {
    rp_status status = find_sections(image) ? RP_OK : RP_BAD_INPUT;
    if (status == RP_OK) {
        const rp_reader *texts = &image->sections[RP_SECTION_TEXTS];
        image->root = rp_tree_read(&image->arena, texts->next, texts->left,
                                   image->sections[RP_SECTION_VALUES], &status);
    }
    if (status == RP_BAD_INPUT || (status == RP_OK && !arrays_hold(image))) {
        rp_report_error(services, RP_CODE_CORRUPT_FILE, rp_place_of_file(image->name),
                        "this cooked scene is damaged; cook it again");
        return RP_BAD_INPUT;
    }
    return status == RP_OK && find_addresses(image) ? RP_OK : rp_report_out_of_memory(services);
}

static rp_status take_bytes(const rp_services *services, rp_image *image, rp_buffer *bytes) {
    if (rp_image_starts(bytes->bytes, bytes->size)) {
        image->bytes = *bytes;
        image->bytes.allocator = &image->allocator;
        *bytes = (rp_buffer){.allocator = bytes->allocator};
        return RP_OK;
    }
    rp_json_document document;
    rp_json_open_text(&document, services, image->name, bytes->bytes, bytes->size,
                      RP_JSON_STREAMED("actors"));
    rp_image_put(&document, &image->bytes);
    return rp_json_close(&document);
}

rp_image *rp_image_open(const rp_services *services, const char *name, rp_buffer *bytes) {
    rp_image *image = RP_NEW(&services->allocator, rp_image);
    if (image) {
        image->allocator = services->allocator;
        image->arena.allocator = image->bytes.allocator = &image->allocator;
        image->name = rp_arena_text(&image->arena, name, strlen(name));
    }
    rp_status status = image && image->name ? take_bytes(services, image, bytes)
                                            : rp_report_out_of_memory(services);
    rp_buffer_free(bytes);
    if (status != RP_OK || take_apart(services, image) != RP_OK) {
        rp_image_close(image);
        return NULL;
    }
    return image;
}

rp_image *rp_image_open_file(const rp_services *services, const char *path) {
    rp_buffer bytes = {.allocator = &services->allocator};
    rp_status status = rp_file_read(services, path, RP_JSON_MAX_BYTES, &bytes);
    rp_image *image = status == RP_OK ? rp_image_open(services, path, &bytes) : NULL;
    rp_buffer_free(&bytes);
    return image;
}

void rp_image_close(rp_image *image) {
    if (image) {
        rp_allocator allocator = image->allocator;
        RP_ARRAY_FREE(&allocator, &image->addresses);
        rp_buffer_free(&image->bytes);
        rp_arena_free(&image->arena);
        rp_free(&allocator, image);
    }
}

uint64_t rp_image_id(const rp_image *image) {
    return image->header->id;
}

const char *rp_image_address_at(const rp_image *image, size_t index) {
    return index < image->addresses.count ? image->addresses.items[index] : NULL;
}

const char *rp_image_id_at(const rp_image *image, size_t index) {
    return index < image->item_count ? image->names + image->items[index].id : NULL;
}

rp_reader rp_image_manifest(const rp_image *image) {
    return image->sections[RP_SECTION_MANIFEST];
}

void rp_image_document(const rp_image *image, const rp_services *services,
                       rp_json_document *document) {
    uint32_t count;
    const rp_json_spot *spots = array_of(image, RP_SECTION_SPOTS, sizeof *spots, &count);
    rp_json_open_tree(document, services, image->name, image->root, spots, count);
}
