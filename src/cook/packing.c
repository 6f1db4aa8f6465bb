// Gathering cooked files into packs. A pack is named by its contents and the catalog is written
// last, so that one rename takes a folder from the old packs to the new.
#include "assets/pack.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/report.h"
#include "cook/cache.h"
#include "cook/cooking.h"
#include "host/project.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct packing {
    const rp_services *services;
    const rp_catalog *cooked;
    rp_catalog *packed; ///< With the same packs and entries, in the same order.
    rp_buffer block;
    rp_map live;
    rp_cook_summary *summary;
} packing;

static bool copy_packs(rp_catalog *packed, const rp_catalog *cooked) {
    for (uint32_t i = 0; i < cooked->packs.count; i++) {
        const rp_pack *pack = &cooked->packs.items[i];
        bool is_copied = rp_catalog_add_pack(packed, pack->name, pack->is_boot) == i;
        for (size_t j = 0; is_copied && j < pack->dependencies.count; j++) {
            is_copied = rp_catalog_add_dependency(packed, i, pack->dependencies.items[j]);
        }
        if (!is_copied) {
            return false;
        }
    }
    return true;
}

// Gives each entry its place, and each pack that has any its id.
static rp_status lay_out(packing *state) {
    const rp_catalog *cooked = state->cooked;
    rp_catalog *packed = state->packed;
    uint64_t *sizes = rp_arena_zeroed(&packed->arena, cooked->packs.count, sizeof *sizes);
    bool is_whole = sizes && copy_packs(packed, cooked);
    for (size_t i = 0; is_whole && i < cooked->entries.count; i++) {
        rp_catalog_entry entry = cooked->entries.items[i];
        rp_pack *pack = &packed->packs.items[entry.pack];
        entry.offset = RP_PACK_HEADER_SIZE + sizes[entry.pack];
        entry.resident = NULL;
        if (entry.id) {
            sizes[entry.pack] += entry.stored_size;
            uint64_t before = pack->id ? pack->id : rp_hash_text(pack->name);
            pack->id = rp_hash_pair(before, rp_hash_pair(entry.id, entry.stored_size)) | 1;
        }
        is_whole = rp_catalog_add(packed, entry);
    }
    return is_whole ? RP_OK : rp_report_out_of_memory(state->services);
}

static bool is_in_pack(const packing *state, size_t index, uint32_t pack) {
    const rp_catalog_entry *entry = &state->packed->entries.items[index];
    return entry->id && entry->pack == pack;
}

static bool is_intact(packing *state, uint32_t pack) {
    rp_services quiet = rp_services_quiet(state->services);
    const rp_catalog *packed = state->packed;
    for (size_t i = 0; i < packed->entries.count; i++) {
        if (is_in_pack(state, i, pack) &&
            rp_pack_read_stored(&quiet, packed, &packed->entries.items[i], &state->block) !=
                RP_OK) {
            return false;
        }
    }
    return true;
}

static rp_status append_blocks(packing *state, uint32_t pack, const char *path, rp_file file) {
    const rp_services *services = state->services;
    const rp_files *files = &services->files;
    int error = 0;
    for (size_t i = 0; !error && i < state->cooked->entries.count; i++) {
        if (is_in_pack(state, i, pack)) {
            RP_TRY(rp_pack_read_stored(services, state->cooked, &state->cooked->entries.items[i],
                                       &state->block));
            error = files->write(files->user, file, state->block.bytes, state->block.size);
        }
    }
    error = error ? error : files->sync(files->user, file);
    return error ? rp_file_report_unwritten(services, path, error) : RP_OK;
}

// It is written under another name, since the old catalog may list a sound pack by this one.
static rp_status write_pack(packing *state, uint32_t index) {
    const rp_services *services = state->services;
    const rp_files *files = &services->files;
    rp_catalog *packed = state->packed;
    const rp_pack *pack = &packed->packs.items[index];
    const char *path = rp_pack_path(&packed->arena, packed->folder, pack->name, pack->id);
    const char *unfinished = rp_path_join(&packed->arena, packed->folder, ".reprise-pack.tmp");
    rp_buffer_clear(&state->block);
    rp_format_put_header(&state->block, &rp_pack_format);
    if (!path || !unfinished || state->block.failed) {
        return rp_report_out_of_memory(services);
    }
    rp_file file;
    RP_TRY(rp_file_start(services, unfinished, state->block.bytes, state->block.size, &file));
    rp_status status = append_blocks(state, index, path, file);
    int error = files->close(files->user, file);
    if (status == RP_OK) {
        error = error ? error : files->replace(files->user, unfinished, path);
        status = error ? rp_file_report_unwritten(services, path, error) : RP_OK;
    }
    if (status != RP_OK) {
        files->remove(files->user, unfinished);
    }
    return status;
}

static rp_status write_folder(packing *state) {
    rp_catalog *packed = state->packed;
    for (uint32_t i = 0; i < packed->packs.count; i++) {
        uint64_t id = packed->packs.items[i].id;
        if (id && !rp_map_put(&packed->allocator, &state->live, id, state)) {
            return rp_report_out_of_memory(state->services);
        }
        if (!is_intact(state, i)) {
            RP_TRY(write_pack(state, i));
            state->summary->packs_written++;
        }
    }
    const char *path = rp_path_join(&packed->arena, packed->folder, RP_CATALOG_FILE);
    RP_TRY(path ? rp_catalog_write(state->services, packed, path)
                : rp_report_out_of_memory(state->services));
    rp_sweep_packs(state->services, packed->folder, &state->live);
    state->summary->is_packed = true;
    return RP_OK;
}

static rp_status pack_project(packing *state, const char *project) {
    const rp_services *services = state->services;
    rp_catalog *packed = state->packed;
    char absolute[PATH_MAX] = "", out[PATH_MAX];
    if (realpath(project, absolute) && realpath(packed->folder, out) &&
        (strcmp(absolute, out) == 0 || strcmp(state->cooked->folder, out) == 0)) {
        rp_report_error(services, RP_CODE_CANNOT_WRITE, rp_place_of_file(packed->folder),
                        "the project needs this folder; give the packs one of their own");
        return RP_BAD_INPUT;
    }
    packed->project_name = rp_arena_format(&packed->arena, "%s", rp_path_name(absolute));
    RP_TRY(packed->project_name ? RP_OK : rp_report_out_of_memory(services));
    RP_TRY(rp_sources_hash(services, project, &packed->project_rules_hash));
    RP_TRY(rp_project_hash_content(services, project, state->cooked, &packed->project_rules_hash));
    RP_TRY(lay_out(state));
    RP_TRY(rp_folder_make(services, packed->folder));
    int lock = rp_folder_lock(packed->folder);
    rp_status status = write_folder(state);
    if (lock >= 0) {
        close(lock);
    }
    return status;
}

rp_status rp_cook_packs(const rp_services *services, const char *project, const char *out,
                        uint32_t threads, rp_cook_summary *summary) {
    rp_cook_outcome outcome;
    rp_cook_request request = {.folder = project, .threads = threads};
    packing state = {.services = services,
                     .cooked = rp_cook_project(services, &request, true, &outcome),
                     .block = {.allocator = &services->allocator},
                     .summary = &outcome.summary};
    state.packed = state.cooked ? rp_catalog_create(&services->allocator, out) : NULL;
    rp_status status = !state.cooked                     ? RP_BAD_INPUT
                       : !state.packed                   ? rp_report_out_of_memory(services)
                       : outcome.content == RP_IO_FAILED ? RP_IO_FAILED
                                                         : pack_project(&state, project);
    rp_buffer_free(&state.block);
    rp_map_free(&services->allocator, &state.live);
    rp_catalog_release(state.packed);
    rp_catalog_release(state.cooked);
    if (summary) {
        *summary = outcome.summary;
    }
    return rp_first_failure(status, outcome.content);
}
