// A catalog as a file. docs/assets.md gives the layout.
#include "assets/annex.h"
#include "assets/pack.h"
#include "base/files.h"
#include "base/report.h"

#include <stdio.h>

static const rp_format format = {
    {'R', 'P', 'C', 'A', 'T', 'L', '\r', '\n'}, 2, .noun = "catalog of packs"};

static void put_pack(rp_buffer *contents, const rp_pack *pack) {
    rp_buffer_put_text(contents, pack->name);
    rp_buffer_put_u64(contents, pack->id);
    rp_buffer_put_u8(contents, pack->is_boot);
    rp_buffer_put_u32(contents, (uint32_t)pack->dependencies.count);
    for (size_t i = 0; i < pack->dependencies.count; i++) {
        rp_buffer_put_u32(contents, pack->dependencies.items[i]);
    }
}

static void put_entry(rp_buffer *contents, const rp_catalog_entry *entry) {
    rp_buffer_put_text(contents, entry->path);
    rp_buffer_put_text(contents, entry->source);
    rp_buffer_put_u32(contents, entry->kind);
    rp_buffer_put_u32(contents, entry->pack);
    rp_buffer_put_u64(contents, entry->id);
    rp_buffer_put_u64(contents, entry->rules_id);
    rp_buffer_put_u64(contents, entry->offset);
    rp_buffer_put_u64(contents, entry->stored_size);
    if (entry->kind == RP_ASSET_SCENE) {
        rp_annex_put(contents, entry->annex);
    }
}

rp_status rp_catalog_write(const rp_services *services, const rp_catalog *catalog,
                           const char *path) {
    rp_buffer contents = {.allocator = &services->allocator};
    rp_buffer_put_text(&contents, catalog->project_name);
    rp_buffer_put_u64(&contents, catalog->project_rules_hash);
    rp_buffer_put_u32(&contents, (uint32_t)catalog->packs.count);
    for (size_t i = 0; i < catalog->packs.count; i++) {
        put_pack(&contents, &catalog->packs.items[i]);
    }
    for (size_t i = 0; i < catalog->entries.count; i++) {
        if (catalog->entries.items[i].id) {
            put_entry(&contents, &catalog->entries.items[i]);
        }
    }
    rp_status status = rp_block_file_write(services, path, &format, &contents);
    rp_buffer_free(&contents);
    return status;
}

static rp_status read_pack(rp_catalog *catalog, rp_reader *reader, uint32_t pack_count) {
    size_t count = catalog->packs.count;
    const char *name = rp_reader_text(reader);
    uint64_t id = rp_reader_u64(reader);
    uint32_t index = rp_catalog_add_pack(catalog, name, rp_reader_u8(reader));
    if (index != count || !rp_pack_name_is_valid(name)) {
        return index == RP_NO_INDEX ? RP_OUT_OF_MEMORY : RP_BAD_INPUT;
    }
    catalog->packs.items[index].id = id;
    for (uint32_t left = rp_reader_u32(reader); left > 0; left--) {
        uint32_t needed = rp_reader_u32(reader);
        RP_TRY(needed < pack_count && !reader->failed ? RP_OK : RP_BAD_INPUT);
        RP_TRY(rp_catalog_add_dependency(catalog, index, needed) ? RP_OK : RP_OUT_OF_MEMORY);
    }
    return RP_OK;
}

static rp_status read_entry(rp_catalog *catalog, rp_reader *reader) {
    rp_catalog_entry entry = {0};
    entry.path = rp_reader_text(reader);
    entry.source = rp_reader_text(reader);
    uint32_t kind = rp_reader_u32(reader);
    entry.pack = rp_reader_u32(reader);
    entry.id = rp_reader_u64(reader);
    entry.rules_id = rp_reader_u64(reader);
    entry.offset = rp_reader_u64(reader);
    entry.stored_size = rp_reader_u64(reader);
    if (kind == RP_ASSET_SCENE) {
        entry.annex = rp_annex_take(reader);
    }
    if (reader->failed || kind >= RP_ASSET_KIND_COUNT || entry.pack >= catalog->packs.count) {
        return RP_BAD_INPUT;
    }
    entry.kind = (rp_asset_kind)kind;
    return rp_catalog_add(catalog, entry) ? RP_OK : RP_OUT_OF_MEMORY;
}

static rp_status read_contents(rp_catalog *catalog, rp_reader reader) {
    const char *name = rp_reader_text(&reader);
    catalog->project_name = rp_arena_text(&catalog->arena, name, strlen(name));
    RP_TRY(catalog->project_name ? RP_OK : RP_OUT_OF_MEMORY);
    catalog->project_rules_hash = rp_reader_u64(&reader);
    uint32_t pack_count = rp_reader_u32(&reader);
    for (uint32_t i = 0; i < pack_count; i++) {
        RP_TRY(read_pack(catalog, &reader, pack_count));
    }
    while (reader.left > 0) {
        RP_TRY(read_entry(catalog, &reader));
    }
    rp_catalog_seal(catalog);
    return reader.failed ? RP_BAD_INPUT : RP_OK;
}

rp_catalog *rp_catalog_read(const rp_services *services, const char *path) {
    rp_buffer contents = {.allocator = &services->allocator};
    if (rp_block_file_read(services, path, &format, &contents) != RP_OK) {
        rp_buffer_free(&contents);
        return NULL;
    }
    rp_catalog *catalog = rp_catalog_create(&services->allocator, "");
    rp_status status = RP_OUT_OF_MEMORY;
    if (catalog && (catalog->folder = rp_path_folder(&catalog->arena, path))) {
        status = read_contents(catalog, (rp_reader){.next = contents.bytes, .left = contents.size});
    }
    rp_buffer_free(&contents);
    if (status == RP_OK) {
        return catalog;
    }
    if (status == RP_OUT_OF_MEMORY) {
        rp_report_out_of_memory(services);
    } else {
        rp_report_damaged(services, path, "its contents make no sense");
    }
    rp_catalog_release(catalog);
    return NULL;
}

bool rp_catalog_is_in(const rp_services *services, const char *folder) {
    char path[4096];
    return (size_t)snprintf(path, sizeof path, "%s/" RP_CATALOG_FILE, folder) < sizeof path &&
           rp_format_is_of_file(&format, &services->files, path);
}
