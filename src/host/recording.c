// Reading recordings.
#include "host/recording.h"

#include "base/files.h"
#include "base/report.h"

#include <inttypes.h>

const rp_format rp_recording_format = {
    {'R', 'P', 'P', 'L', 'A', 'Y', '\r', '\n'}, 4, .noun = "recording"};

static rp_status damaged(const rp_recording *recording, const char *problem) {
    return rp_report_damaged(recording->services, recording->path, problem);
}

static void read_about(rp_recording *recording, rp_reader *reader) {
    rp_recording_about *about = &recording->about;
    about->engine_version = rp_reader_text(reader);
    about->project_folder = rp_reader_text(reader);
    about->rules_hash = rp_reader_u64(reader);
    about->first_tick = rp_reader_u64(reader);
    about->first_hash = rp_reader_u64(reader);
    reader->failed |= about->first_tick > INT64_MAX;
}

static bool read_ticks(rp_recording *recording, rp_reader *reader) {
    const rp_allocator *allocator = &recording->services->allocator;
    reader->failed |= rp_reader_u64(reader) != rp_recording_last_tick(recording);
    while (reader->left > 0 && !reader->failed) {
        rp_recorded_tick tick = {.first_entry = recording->entries.count};
        for (uint32_t left = rp_reader_u32(reader); left > 0 && !reader->failed; left--) {
            if (!RP_ARRAY_PUSH(allocator, &recording->entries, rp_journal_read_entry(reader))) {
                return false;
            }
        }
        tick.hash = rp_reader_u64(reader);
        if (!RP_ARRAY_PUSH(allocator, &recording->ticks, tick)) {
            return false;
        }
    }
    return true;
}

static void read_rewind(rp_recording *recording, rp_reader *reader) {
    uint64_t tick = rp_reader_u64(reader);
    reader->failed |=
        tick < recording->about.first_tick || tick >= rp_recording_last_tick(recording);
    if (reader->failed) {
        return;
    }
    recording->ticks.count = (size_t)(tick - recording->about.first_tick);
    recording->entries.count = recording->ticks.items[recording->ticks.count].first_entry;
    while (recording->keyframes.items[recording->keyframes.count - 1].tick > tick) {
        recording->keyframes.count--;
    }
    while (recording->stretches.items[recording->stretches.count - 1].first_tick > tick) {
        recording->stretches.count--;
    }
}

static rp_stretch read_reload(const rp_recording *recording, rp_reader *reader) {
    uint64_t last = rp_recording_last_tick(recording);
    rp_stretch stretch = {.rules_hash = rp_reader_u64(reader)};
    stretch.first_tick = rp_reader_u64(reader);
    stretch.first_hash = rp_reader_u64(reader);
    stretch.skips_a_tick = stretch.first_tick == last + 1;
    reader->failed |= stretch.first_tick != last && !stretch.skips_a_tick;
    return stretch;
}

// Of several stretches that start at one tick, only the last has any effect.
static bool add_stretch(rp_recording *recording, rp_stretch stretch) {
    const rp_allocator *allocator = &recording->services->allocator;
    rp_recorded_tick skipped = {recording->entries.count, stretch.first_hash};
    if (stretch.skips_a_tick && !RP_ARRAY_PUSH(allocator, &recording->ticks, skipped)) {
        return false;
    }
    size_t count = recording->stretches.count;
    if (count > 0 && recording->stretches.items[count - 1].first_tick == stretch.first_tick) {
        stretch.skips_a_tick =
            recording->stretches.items[--recording->stretches.count].skips_a_tick;
    }
    return RP_ARRAY_PUSH(allocator, &recording->stretches, stretch);
}

static bool add_keyframe(rp_recording *recording, const rp_block *block) {
    rp_keyframe keyframe = {rp_recording_last_tick(recording), *block};
    size_t count = recording->keyframes.count;
    recording->keyframes.count -=
        count > 0 && recording->keyframes.items[count - 1].tick == keyframe.tick;
    return RP_ARRAY_PUSH(&recording->services->allocator, &recording->keyframes, keyframe);
}

// A stretch counts only once its keyframe has been read too, since a file may be cut between them.
typedef struct announcement {
    bool is_waiting;
    rp_stretch stretch;
} announcement;

static rp_status read_contents(rp_recording *recording, uint32_t kind, const rp_buffer *contents,
                               announcement *next) {
    // Names will point into this copy.
    rp_reader reader = {.next = rp_arena_copy(&recording->arena, contents->bytes, contents->size),
                        .left = contents->size};
    if (!reader.next || (kind == RP_BLOCK_TICKS && !read_ticks(recording, &reader))) {
        return rp_report_out_of_memory(recording->services);
    }
    if (kind == RP_BLOCK_ABOUT) {
        read_about(recording, &reader);
        const rp_recording_about *about = &recording->about;
        *next =
            (announcement){true, {about->rules_hash, about->first_tick, about->first_hash, false}};
    } else if (kind == RP_BLOCK_RELOAD) {
        *next = (announcement){true, read_reload(recording, &reader)};
    } else if (kind == RP_BLOCK_REWIND) {
        read_rewind(recording, &reader);
    }
    return reader.failed || reader.left > 0 ? damaged(recording, "a block's contents are not valid")
                                            : RP_OK;
}

static rp_status read_block(rp_recording *recording, const rp_block *block, announcement *next) {
    bool fits = next->is_waiting ? block->kind == RP_BLOCK_KEYFRAME
                : recording->stretches.count == 0
                    ? block->kind == RP_BLOCK_ABOUT
                    : block->kind > RP_BLOCK_ABOUT && block->kind <= RP_BLOCK_RELOAD;
    if (!fits) {
        return damaged(recording, "a block is out of place");
    }
    const rp_services *services = recording->services;
    if (block->kind == RP_BLOCK_KEYFRAME) {
        bool added = (!next->is_waiting || add_stretch(recording, next->stretch)) &&
                     add_keyframe(recording, block);
        next->is_waiting = false;
        return added ? RP_OK : rp_report_out_of_memory(services);
    }
    rp_buffer contents = {.allocator = &services->allocator};
    rp_status status = rp_block_expand(services, recording->path, block, &contents);
    status = status == RP_OK ? read_contents(recording, block->kind, &contents, next) : status;
    rp_buffer_free(&contents);
    return status;
}

static rp_status read_blocks(rp_recording *recording, rp_reader file) {
    rp_block block;
    rp_block_result result;
    announcement next = {0};
    while ((result = rp_block_read(&file, &block)) == RP_BLOCK_READ) {
        RP_TRY(read_block(recording, &block, &next));
        if (block.kind == RP_BLOCK_END) {
            return file.left == 0 ? RP_OK : damaged(recording, "it goes on after its end");
        }
        recording->open_size =
            next.is_waiting ? recording->open_size : recording->file.size - file.left;
    }
    if (result == RP_BLOCK_DAMAGED) {
        return damaged(recording, "a block has the wrong checksum");
    }
    if (recording->keyframes.count == 0) {
        return damaged(recording, "it is cut short before its first tick");
    }
    rp_report_warning(recording->services, RP_CODE_CUT_SHORT, rp_place_of_file(recording->path),
                      "the recording is cut short, and whole up to tick %" PRIu64,
                      rp_recording_last_tick(recording));
    return RP_OK;
}

rp_status rp_recording_open(const rp_services *services, const char *path,
                            rp_recording *recording) {
    *recording = (rp_recording){.services = services,
                                .path = path,
                                .file = {.allocator = &services->allocator},
                                .arena = {.allocator = &services->allocator}};
    RP_TRY(rp_file_read(services, path, RP_LARGEST_STORED_FILE, &recording->file));
    rp_reader file = {.next = recording->file.bytes, .left = recording->file.size};
    RP_TRY(rp_format_read_header(services, path, &rp_recording_format, &file));
    return read_blocks(recording, file);
}

void rp_recording_close(rp_recording *recording) {
    if (recording->services) {
        const rp_allocator *allocator = &recording->services->allocator;
        RP_ARRAY_FREE(allocator, &recording->ticks);
        RP_ARRAY_FREE(allocator, &recording->entries);
        RP_ARRAY_FREE(allocator, &recording->keyframes);
        RP_ARRAY_FREE(allocator, &recording->stretches);
        rp_buffer_free(&recording->file);
        rp_arena_free(&recording->arena);
    }
}

uint64_t rp_recording_hash_at(const rp_recording *recording, uint64_t tick) {
    const rp_stretch *stretch = rp_recording_stretch_at(recording, tick);
    return stretch->first_tick == tick ? stretch->first_hash
                                       : rp_recording_hash_reached(recording, tick);
}

uint64_t rp_recording_hash_reached(const rp_recording *recording, uint64_t tick) {
    return recording->ticks.items[tick - recording->about.first_tick - 1].hash;
}

const rp_stretch *rp_recording_stretch_at(const rp_recording *recording, uint64_t tick) {
    const rp_stretch *stretch = recording->stretches.items;
    for (size_t count = recording->stretches.count; count > 1; count -= count / 2) {
        stretch += stretch[count / 2].first_tick <= tick ? count / 2 : 0;
    }
    return stretch;
}

uint64_t rp_recording_stretch_end(const rp_recording *recording, const rp_stretch *stretch) {
    bool is_last = stretch + 1 == recording->stretches.items + recording->stretches.count;
    return is_last ? rp_recording_last_tick(recording) : stretch[1].first_tick;
}

rp_journal rp_recording_journal(const rp_recording *recording, uint64_t tick) {
    size_t at = (size_t)(tick - recording->about.first_tick);
    size_t first = recording->ticks.items[at].first_entry;
    size_t end = at + 1 < recording->ticks.count ? recording->ticks.items[at + 1].first_entry
                                                 : recording->entries.count;
    return (rp_journal){end > first ? &recording->entries.items[first] : NULL, end - first};
}

const rp_keyframe *rp_recording_keyframe_before(const rp_recording *recording, uint64_t tick) {
    const rp_keyframe *keyframe = recording->keyframes.items;
    for (size_t count = recording->keyframes.count; count > 1; count -= count / 2) {
        keyframe += keyframe[count / 2].tick <= tick ? count / 2 : 0;
    }
    return keyframe;
}

rp_status rp_recording_load_keyframe(const rp_recording *recording, const rp_keyframe *keyframe,
                                     rp_world *world, rp_unknown_types unknown) {
    rp_buffer state = {.allocator = &recording->services->allocator};
    rp_status status =
        rp_block_expand(recording->services, recording->path, &keyframe->block, &state);
    if (status == RP_OK) {
        status = rp_state_read(world, recording->path, state.bytes, state.size, unknown);
    }
    rp_buffer_free(&state);
    return status;
}

rp_world *rp_recording_keyframe_world(const rp_recording *recording, const rp_keyframe *keyframe) {
    rp_world *world = rp_world_create(recording->services);
    if (world &&
        rp_recording_load_keyframe(recording, keyframe, world, RP_UNKNOWN_TYPES_ADOPT) != RP_OK) {
        rp_world_destroy(world);
        return NULL;
    }
    return world;
}
