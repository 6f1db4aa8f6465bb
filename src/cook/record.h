// What the cook remembers of each source file, so that it need not cook it again.
#pragma once

#include "assets/catalog.h"
#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"

/// A file as it was found.
typedef struct rp_stamp {
    const char *path; ///< From the project's folder.
    uint64_t hash;    ///< Of its bytes. 0 if there was no such file.
    /// While these two stay the same, so does the hash. The time is 0 if it was too recent to tell.
    uint64_t size, changed_at;
} rp_stamp;

/// Start one with the allocator of its arena set.
typedef struct rp_record {
    const char *source; ///< From the project's folder.
    rp_asset_kind kind;
    uint64_t id, rules_id, stored_size; ///< As in a catalog.
    rp_annex annex;
    uint64_t inputs_hash; ///< For a partitioned scene, by rp_split_hash_inputs. Otherwise 0.
    uint32_t cell_count;
    RP_ARRAY(rp_stamp) stamps; ///< Of all that it depends on, its own cooked file included.
    RP_ARRAY(const char *) addresses;
    RP_ARRAY(rp_diagnostic) problems; ///< With paths from the project's folder.
    rp_arena arena;
} rp_record;

/// These copy the texts. False if memory ran out.
bool rp_record_add_stamp(rp_record *record, rp_stamp stamp);
bool rp_record_add_address(rp_record *record, const char *address);
bool rp_record_add_problem(rp_record *record, rp_diagnostic problem);

/// Leaves it empty, with its allocator.
void rp_record_free(rp_record *record);

typedef RP_ARRAY(rp_record) rp_records;

/// A file that is missing, damaged or from other importers has none, and nothing is reported.
void rp_records_read(const rp_services *services, const char *path, rp_records *records);

/// Building that file: the start, each record, and then the writing.
void rp_records_begin(rp_buffer *contents);
void rp_records_put(rp_buffer *contents, const rp_record *record);
rp_status rp_records_write(const rp_services *services, const char *path,
                           const rp_buffer *contents);
