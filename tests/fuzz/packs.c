// What a folder of packs holds, under its checksums, and input scripts.
#include "assets/pack.h"
#include "base/files.h"
#include "fuzz.h"

static const rp_format catalog_format = {
    {'R', 'P', 'C', 'A', 'T', 'L', '\r', '\n'}, 2, .noun = "catalog"};

static void seed_catalog(fuzz *self) {
    rp_buffer contents = {.allocator = &self->services.allocator};
    FUZZ_REQUIRE(rp_block_file_read(&self->services, "packs/catalog", &catalog_format, &contents) ==
                 RP_OK);
    fuzz_add_seed(self, &contents);
}

static void run_catalog(fuzz *self, rp_reader input) {
    rp_buffer file = {.allocator = &self->services.allocator};
    rp_format_put_header(&file, &catalog_format);
    rp_block_put(&file, 0, input.next, input.left);
    rp_catalog *catalog = rp_catalog_read(&self->services, fuzz_write(self, file.bytes, file.size));
    for (size_t i = 0; catalog && i < catalog->entries.count; i++) {
        catalog->folder = "packs";
        rp_pack_read(&self->services, catalog, &catalog->entries.items[i], &file);
    }
    rp_catalog_release(catalog);
    rp_buffer_free(&file);
}

// The kind, and then the cooked bytes.
static void seed_assets(fuzz *self) {
    const rp_catalog *catalog = self->project->catalog;
    for (size_t i = 0; i < catalog->entries.count; i++) {
        const rp_catalog_entry *entry = &catalog->entries.items[i];
        rp_buffer cooked = {.allocator = &self->services.allocator}, input = cooked;
        if (rp_asset_kind_has_address(entry->kind)) {
            FUZZ_REQUIRE(rp_pack_read(&self->services, catalog, entry, &cooked) == RP_OK);
            rp_buffer_append(&input, &(uint8_t){(uint8_t)entry->kind}, 1);
            rp_buffer_append(&input, cooked.bytes, cooked.size);
            fuzz_add_seed(self, &input);
        }
        rp_buffer_free(&cooked);
    }
}

// Encoding reads every part of it.
static void run_asset(fuzz *self, rp_reader input) {
    rp_asset_kind kind = (rp_asset_kind)(rp_reader_u8(&input) % RP_ASSET_KIND_COUNT);
    const rp_asset_data *asset = rp_asset_decode(
        &self->services, kind, (rp_bytes){(const void *)input.next, input.left}, "input");
    rp_buffer cooked = {.allocator = &self->services.allocator};
    if (asset) {
        rp_asset_encode(asset, &cooked);
    }
    rp_buffer_free(&cooked);
    rp_asset_release(asset);
}

static void seed_scripts(fuzz *self) {
    fuzz_add_seed_file(self, "game/tests/play.jsonl");
    rp_buffer input = {.allocator = &self->services.allocator};
    rp_buffer_append_text(&input,
                          "{\"tick\": 1, \"tool\": \"set_field\", \"arguments\": {\"actor\": "
                          "\"crate\", \"path\": \"keeper.marks[1]\", \"value\": 4}}\n");
    fuzz_add_seed(self, &input);
}

static void run_script(fuzz *self, rp_reader input) {
    rp_input_script script;
    const char *path = fuzz_write(self, input.next, input.left);
    if (rp_project_load_input(self->project, path, &script) == RP_OK) {
        rp_host *host = rp_host_create(&(rp_host_desc){
            .project = self->project, .threads = 1, .script = &script, .ticks = 10});
        while (host && !rp_host_has_ended(host)) {
            rp_host_step(host);
        }
        rp_host_destroy(host);
    }
    rp_input_script_free(&script);
}

const fuzz_target fuzz_catalog = {"catalog", seed_catalog, run_catalog};
const fuzz_target fuzz_asset = {"asset", seed_assets, run_asset};
const fuzz_target fuzz_script = {"script", seed_scripts, run_script};
