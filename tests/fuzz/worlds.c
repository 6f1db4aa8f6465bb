// What fills a world: scenes, saves and recordings. One that is accepted is played a little, too.
//
// A fuzzer cannot guess checksums, so input is what lies under them.
#include "assets/pack.h"
#include "base/files.h"
#include "fuzz.h"
#include "host/replaying.h"
#include "host/scene_checks.h"
#include "reprise/query.h"
#include "reprise/scene.h"

enum {
    TICKS = 3,
    REPLAYED_TICKS = 12,
};

// A refusal leaves the world as it was.
static void try_out(fuzz *self, rp_status status, uint64_t hash_before) {
    rp_world *world = rp_host_world(self->host);
    FUZZ_REQUIRE(status == RP_OK || rp_world_hash(world) == hash_before);
    bool goes_on = status == RP_OK;
    for (int tick = 0; goes_on && tick < TICKS; tick++) {
        goes_on = rp_sim_tick(rp_host_sim(self->host)) == RP_OK;
    }
    rp_buffer state = {.allocator = &self->services.allocator};
    if (goes_on) {
        rp_frontend_publish(self->host, 64, 48);
        rp_world_hash(world);
        rp_state_write(world, &state);
    }
    rp_buffer_free(&state);
    FUZZ_REQUIRE(rp_host_start_over(self->host, self->start, 0, NULL) == RP_OK);
}

static void seed_scenes(fuzz *self) {
    fuzz_add_seed_file(self, "game/scenes/main.json");
    fuzz_add_seed_file(self, "game/scenes/extra.json");
    const rp_catalog *catalog = self->project->catalog;
    for (size_t i = 0; i < catalog->entries.count; i++) {
        rp_buffer image = {.allocator = &self->services.allocator};
        const rp_catalog_entry *entry = &catalog->entries.items[i];
        if (entry->kind == RP_ASSET_SCENE) {
            FUZZ_REQUIRE(rp_pack_read(&self->services, catalog, entry, &image) == RP_OK);
            fuzz_add_seed(self, &image);
        }
    }
}

static void run_scene(fuzz *self, rp_reader input) {
    rp_world *world = rp_host_world(self->host);
    rp_query *actors = RP_QUERY(world, RP_WITH(rp_actor));
    for (rp_iterator it; it = rp_query_iterate(actors), rp_iterator_next(&it);) {
        rp_entity_despawn(world, it.entities[0]); // Their ids would be taken.
    }
    uint64_t hash = rp_world_hash(world);
    try_out(self, rp_scene_load_text(world, "input", input.next, input.left, &rp_built_in_checks),
            hash);
    rp_scene_format(&self->services, fuzz_write(self, input.next, input.left), RP_FORMAT_CHECK,
                    NULL);
}

static void seed_saves(fuzz *self) {
    rp_buffer state = {.allocator = &self->services.allocator};
    FUZZ_REQUIRE(rp_save_read_file(&self->services, "40.save", &state) == RP_OK);
    fuzz_add_seed(self, &state);
}

static void run_save(fuzz *self, rp_reader input) {
    rp_world *world = rp_host_world(self->host);
    uint64_t hash = rp_world_hash(world);
    try_out(self, rp_state_read(world, "input", input.next, input.left, RP_UNKNOWN_TYPES_DROP),
            hash);
}

// A keyframe's piece is empty, and stands for the true first one. Saves have their own target.
static void seed_recordings(fuzz *self) {
    rp_buffer file = {.allocator = &self->services.allocator}, contents = file, input = file;
    FUZZ_REQUIRE(rp_file_read(&self->services, "40.rec", INT32_MAX, &file) == RP_OK);
    rp_reader reader = {.next = file.bytes, .left = file.size};
    FUZZ_REQUIRE(rp_format_read_header(&self->services, "", &rp_recording_format, &reader) ==
                 RP_OK);
    for (rp_block block; rp_block_read(&reader, &block) == RP_BLOCK_READ;) {
        FUZZ_REQUIRE(rp_block_expand(&self->services, "", &block, &contents) == RP_OK);
        fuzz_put_piece(&input, (uint8_t)block.kind, contents.bytes,
                       block.kind == RP_BLOCK_KEYFRAME ? 0 : contents.size);
    }
    fuzz_add_seed(self, &input);
    rp_buffer_free(&file);
    rp_buffer_free(&contents);
}

static void replay(fuzz *self, const char *path) {
    rp_recording recording;
    if (rp_recording_open(&self->services, path, &recording) == RP_OK) {
        rp_replay_review review = {.plays_on = true};
        rp_host *host = rp_host_create(&(rp_host_desc){.project = self->project,
                                                       .threads = 1,
                                                       .replay = &recording,
                                                       .replay_from = recording.about.first_tick,
                                                       .review = &review,
                                                       .ticks = REPLAYED_TICKS});
        while (host && !rp_host_has_ended(host)) {
            rp_host_step(host);
        }
        rp_host_destroy(host);
    }
    rp_recording_close(&recording);
}

static void run_recording(fuzz *self, rp_reader input) {
    rp_buffer file = {.allocator = &self->services.allocator}, first = file;
    FUZZ_REQUIRE(rp_state_write(rp_host_world(self->host), &first) == RP_OK);
    rp_format_put_header(&file, &rp_recording_format);
    uint8_t kind;
    rp_reader piece;
    for (int count = 0; count < 32 && fuzz_take_piece(&input, &kind, &piece); count++) {
        bool is_first = kind == RP_BLOCK_KEYFRAME && piece.left == 0;
        rp_block_put(&file, kind, is_first ? first.bytes : piece.next,
                     is_first ? first.size : piece.left);
    }
    replay(self, fuzz_write(self, file.bytes, file.size));
    rp_buffer_free(&file);
    rp_buffer_free(&first);
}

static void seed_blocks(fuzz *self) {
    fuzz_add_seed_file(self, "40.save");
    fuzz_add_seed_file(self, "box-1.rec");
    fuzz_add_seed_file(self, "packs/catalog");
}

// The files as they lie on a disk, checksums and all.
static void run_blocks(fuzz *self, rp_reader input) {
    const char *path = fuzz_write(self, input.next, input.left);
    rp_buffer state = {.allocator = &self->services.allocator};
    rp_save_read_file(&self->services, path, &state);
    rp_buffer_free(&state);
    rp_recording recording;
    rp_recording_open(&self->services, path, &recording);
    rp_recording_close(&recording);
    rp_catalog_release(rp_catalog_read(&self->services, path));
}

const fuzz_target fuzz_scene = {"scene", seed_scenes, run_scene};
const fuzz_target fuzz_save = {"save", seed_saves, run_save};
const fuzz_target fuzz_recording = {"recording", seed_recordings, run_recording};
const fuzz_target fuzz_blocks = {"blocks", seed_blocks, run_blocks};
