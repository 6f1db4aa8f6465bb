// A pack's file: a header, and then one block for each asset. The catalog says where each is.
#pragma once

#include "assets/catalog.h"
#include "base/blocks.h"

#define RP_PACK_ENDING ".pack"

enum {
    RP_PACK_HEADER_SIZE = 16
};

extern const rp_format rp_pack_format;

/// Whether a name may stand in an address and in the name of a file.
bool rp_pack_name_is_valid(const char *name);

/// An entry's `id`, once that of any annex has been added to it.
uint64_t rp_cooked_id(rp_asset_kind kind, rp_bytes cooked);

/// The path of a pack, or with a null name that of a single asset. Null if memory ran out.
const char *rp_pack_path(rp_arena *arena, const char *folder, const char *name, uint64_t id);

/// The path of the file that has an entry. Null if memory ran out.
const char *rp_pack_path_of(rp_arena *arena, const rp_catalog *catalog,
                            const rp_catalog_entry *entry);

/// Replaces `stored` with an entry's block and annex, once their checksums have been found right.
rp_status rp_pack_read_stored(const rp_services *services, const rp_catalog *catalog,
                              const rp_catalog_entry *entry, rp_buffer *stored);

/// Replaces `cooked` with an entry's bytes. No other part of the pack is read.
rp_status rp_pack_read(const rp_services *services, const rp_catalog *catalog,
                       const rp_catalog_entry *entry, rp_buffer *cooked);

/// Replaces `bytes` with a range of what is stored for an entry. No checksum is looked at.
rp_status rp_pack_read_range(const rp_services *services, const rp_catalog *catalog,
                             const rp_catalog_entry *entry, uint64_t offset, size_t size,
                             rp_buffer *bytes);

/// As rp_report_damaged, for the file that has an entry.
rp_status rp_pack_report_damaged(const rp_services *services, const rp_catalog *catalog,
                                 const rp_catalog_entry *entry, const char *problem);
