// What the fuzz targets share. Each runs in a copy of tests/formats/0.1, as its working folder.
#pragma once

#include "host/host.h"

typedef struct fuzz {
    /// Memory is limited, nothing is reported, and no file outside the folder changes.
    rp_services services;
    rp_project *project; ///< Of packs/.
    rp_host *host;       ///< Of that.
    rp_checkpoint *start;
    const char *corpus; ///< The folder for seeds.
} fuzz;

typedef struct fuzz_target {
    const char *name;
    void (*seed)(fuzz *self);
    void (*run)(fuzz *self, rp_reader input);
} fuzz_target;

extern const fuzz_target fuzz_scene, fuzz_save, fuzz_recording, fuzz_blocks, fuzz_catalog,
    fuzz_asset, fuzz_script, fuzz_packets, fuzz_mcp;

/// Ends the process as a finding.
#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

/// Adds the bytes to the corpus, and frees them.
void fuzz_add_seed(const fuzz *self, rp_buffer *bytes);
void fuzz_add_seed_file(const fuzz *self, const char *path);

/// Writes the file "input", and gives its path.
const char *fuzz_write(const fuzz *self, const void *bytes, size_t size);

/// Input is often a row of pieces, each a u8 kind, a u16 size and the bytes. The last may be short.
void fuzz_put_piece(rp_buffer *input, uint8_t kind, const void *bytes, size_t size);
bool fuzz_take_piece(rp_reader *input, uint8_t *kind, rp_reader *piece);
