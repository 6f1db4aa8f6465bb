// An annex: any number of named pieces that follow an entry's block in its file, with an index at
// their end. A reader touches one piece and a little of the index, so neither the catalog nor a
// running game holds anything for each piece. docs/formats.md gives the layout.
#pragma once

#include "assets/catalog.h"
#include "base/buffer.h"

/// Start one with the allocator of its `bytes` set.
typedef struct rp_annex_writer {
    rp_buffer bytes;
    RP_ARRAY(struct rp_annex_slot) slots;
} rp_annex_writer;

/// Compresses a piece and adds it. `kind` tells apart pieces of one name. A failure is left in the
/// writer's `bytes`.
void rp_annex_add(rp_annex_writer *writer, const char *name, uint32_t kind, rp_bytes piece);

/// Adds the index, which makes `bytes` the whole annex.
rp_annex rp_annex_finish(rp_annex_writer *writer);
void rp_annex_writer_free(rp_annex_writer *writer);

/// How many pieces of a kind an entry has whose names the writer has not been given.
uint32_t rp_annex_count_dropped(const rp_services *services, const rp_catalog *catalog,
                                const rp_catalog_entry *entry, const rp_annex_writer *writer,
                                uint32_t kind);

/// Replaces `piece` with one of an entry's. RP_REFUSED, with nothing reported, if it has no such.
rp_status rp_annex_read(const rp_services *services, const rp_catalog *catalog,
                        const rp_catalog_entry *entry, const char *name, uint32_t kind,
                        rp_buffer *piece);

/// As a catalog and the cook's records have it.
void rp_annex_put(rp_buffer *contents, rp_annex annex);
rp_annex rp_annex_take(rp_reader *reader);
