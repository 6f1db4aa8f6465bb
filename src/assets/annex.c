// Writing and reading an annex. Its index is a hash table in which a name is always within one
// window of slots, so a lookup is one small read, and a damaged slot hides no other.
#include "assets/annex.h"

#include "assets/pack.h"
#include "base/hash.h"
#include "base/report.h"

enum {
    WINDOW = 32
};

typedef struct rp_annex_slot {
    uint64_t key; ///< 0 in an unused one.
    uint64_t offset;
    uint32_t size, kind;
} slot;

static uint64_t key_of(const char *name, uint32_t kind) {
    return rp_hash_pair(kind, rp_hash_text(name)) | 1;
}

// A block repeats this as its kind, so a wrong offset cannot pass another piece off as this one.
static uint32_t mark_of(uint64_t key) {
    return (uint32_t)(key >> 32);
}

static size_t window_of(uint64_t key, uint32_t slot_count) {
    return (size_t)((key >> 1) % (slot_count - WINDOW + 1));
}

void rp_annex_add(rp_annex_writer *writer, const char *name, uint32_t kind, rp_bytes piece) {
    slot own = {.key = key_of(name, kind), .offset = writer->bytes.size, .kind = kind};
    rp_block_put(&writer->bytes, mark_of(own.key), piece.bytes, piece.size);
    own.size = (uint32_t)(writer->bytes.size - own.offset);
    writer->bytes.failed |= !RP_ARRAY_PUSH(writer->bytes.allocator, &writer->slots, own);
}

static bool fill_index(const rp_annex_writer *writer, slot *index, uint32_t slot_count) {
    for (size_t i = 0; i < writer->slots.count; i++) {
        slot *at = index + window_of(writer->slots.items[i].key, slot_count), *end = at + WINDOW;
        while (at < end && at->key) {
            at++;
        }
        if (at == end) {
            return false;
        }
        *at = writer->slots.items[i];
    }
    return true;
}

rp_annex rp_annex_finish(rp_annex_writer *writer) {
    rp_buffer *bytes = &writer->bytes;
    uint32_t slot_count = (uint32_t)writer->slots.count + WINDOW;
    for (bool fits = false; !fits && !bytes->failed;) {
        slot_count += slot_count / 2;
        slot *index = rp_allocate(bytes->allocator, slot_count * sizeof *index);
        bytes->failed |= !index;
        fits =
            index && fill_index(writer, memset(index, 0, slot_count * sizeof *index), slot_count);
        rp_buffer_append(bytes, index, fits ? slot_count * sizeof *index : 0);
        rp_free(bytes->allocator, index);
    }
    return bytes->failed
               ? (rp_annex){0}
               : (rp_annex){rp_hash_bytes(bytes->bytes, bytes->size), bytes->size, slot_count};
}

void rp_annex_writer_free(rp_annex_writer *writer) {
    RP_ARRAY_FREE(writer->bytes.allocator, &writer->slots);
    rp_buffer_free(&writer->bytes);
}

static bool has_index(const rp_catalog_entry *entry) {
    return entry->annex.slot_count >= WINDOW && entry->annex.size <= entry->stored_size &&
           (uint64_t)entry->annex.slot_count * sizeof(slot) <= entry->annex.size;
}

static rp_status read_slots(const rp_services *services, const rp_catalog *catalog,
                            const rp_catalog_entry *entry, size_t first, size_t count,
                            rp_buffer *slots) {
    uint64_t offset = entry->stored_size - (entry->annex.slot_count - first) * sizeof(slot);
    return rp_pack_read_range(services, catalog, entry, offset, count * sizeof(slot), slots);
}

uint32_t rp_annex_count_dropped(const rp_services *services, const rp_catalog *catalog,
                                const rp_catalog_entry *entry, const rp_annex_writer *writer,
                                uint32_t kind) {
    rp_buffer bytes = {.allocator = &services->allocator};
    rp_map kept = {0};
    uint32_t dropped = 0;
    if (has_index(entry) && rp_map_reserve(bytes.allocator, &kept, writer->slots.count) &&
        read_slots(services, catalog, entry, 0, entry->annex.slot_count, &bytes) == RP_OK) {
        for (size_t i = 0; i < writer->slots.count; i++) {
            rp_map_put(bytes.allocator, &kept, writer->slots.items[i].key, &kept);
        }
        const slot *slots = (const void *)bytes.bytes;
        for (size_t i = 0; i < entry->annex.slot_count; i++) {
            dropped += slots[i].key && slots[i].kind == kind && !rp_map_get(&kept, slots[i].key);
        }
    }
    rp_map_free(bytes.allocator, &kept);
    rp_buffer_free(&bytes);
    return dropped;
}

static rp_status read_piece(const rp_services *services, const rp_catalog *catalog,
                            const rp_catalog_entry *entry, uint64_t key, rp_buffer *stored,
                            rp_buffer *piece) {
    RP_TRY(read_slots(services, catalog, entry, window_of(key, entry->annex.slot_count), WINDOW,
                      stored));
    slot found = {0};
    for (size_t i = 0; i < WINDOW && found.key != key; i++) {
        memcpy(&found, stored->bytes + i * sizeof found, sizeof found);
    }
    if (found.key != key) {
        return RP_REFUSED;
    }
    uint64_t offset = entry->stored_size - entry->annex.size + found.offset;
    RP_TRY(rp_pack_read_range(services, catalog, entry, offset, found.size, stored));
    rp_reader reader = {.next = stored->bytes, .left = stored->size};
    rp_block block;
    if (rp_block_read(&reader, &block) != RP_BLOCK_READ || block.kind != mark_of(key)) {
        return rp_pack_report_damaged(services, catalog, entry, "a checksum is wrong");
    }
    return rp_block_expand(services, entry->path, &block, piece);
}

rp_status rp_annex_read(const rp_services *services, const rp_catalog *catalog,
                        const rp_catalog_entry *entry, const char *name, uint32_t kind,
                        rp_buffer *piece) {
    rp_buffer stored = {.allocator = &services->allocator};
    rp_status status =
        has_index(entry) ? read_piece(services, catalog, entry, key_of(name, kind), &stored, piece)
                         : RP_REFUSED;
    rp_buffer_free(&stored);
    return status;
}

void rp_annex_put(rp_buffer *contents, rp_annex annex) {
    rp_buffer_put_u64(contents, annex.id);
    rp_buffer_put_u64(contents, annex.size);
    rp_buffer_put_u32(contents, annex.slot_count);
}

rp_annex rp_annex_take(rp_reader *reader) {
    rp_annex annex = {.id = rp_reader_u64(reader)};
    annex.size = rp_reader_u64(reader);
    annex.slot_count = rp_reader_u32(reader);
    return annex;
}
