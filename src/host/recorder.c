// Writing recordings.
#include "host/recorder.h"

#include "base/files.h"
#include "base/report.h"
#include "reprise/checkpoint.h"
#include "world/engine.h"

enum {
    SECONDS_BETWEEN_KEYFRAMES = 5,
    // A large world gets keyframes less often, so that they cost about this much for each tick.
    KEYFRAME_BYTES_PER_TICK = 8192,
};

struct rp_recorder {
    rp_world *world;
    const rp_services *services;
    const char *path;
    rp_file file;
    bool is_open;
    rp_status failure;
    uint64_t tick; // That the file, with `ticks`, reaches.
    bool ends_in_keyframe;
    uint64_t keyframe_interval;
    rp_buffer ticks;  // The next block's contents.
    rp_buffer state;  // Kept for its memory.
    rp_buffer blocks; // About to be written.
};

static const rp_clock *clock_of(const rp_recorder *recorder) {
    return RP_GET_RESOURCE(recorder->world, rp_clock);
}

static void put_ticks(rp_recorder *recorder) {
    if (recorder->ticks.size > 0) {
        rp_block_put(&recorder->blocks, RP_BLOCK_TICKS, recorder->ticks.bytes,
                     recorder->ticks.size);
    }
    recorder->blocks.failed |= recorder->ticks.failed;
    rp_buffer_clear(&recorder->ticks);
}

static rp_status put_keyframe(rp_recorder *recorder) {
    put_ticks(recorder);
    rp_buffer_clear(&recorder->state);
    RP_TRY(rp_state_write(recorder->world, &recorder->state));
    rp_block_put(&recorder->blocks, RP_BLOCK_KEYFRAME, recorder->state.bytes, recorder->state.size);
    recorder->ends_in_keyframe = true;
    // Doubling keeps two recordings of one game with keyframes at the same ticks, to compare.
    uint64_t interval = (uint64_t)RP_MAX(clock_of(recorder)->rate, 1u) * SECONDS_BETWEEN_KEYFRAMES;
    while (interval * KEYFRAME_BYTES_PER_TICK < recorder->state.size) {
        interval *= 2;
    }
    recorder->keyframe_interval = interval;
    return RP_OK;
}

static void go_back_to(rp_recorder *recorder, uint64_t tick) {
    if (tick < recorder->tick) {
        put_ticks(recorder);
        rp_block_put(&recorder->blocks, RP_BLOCK_REWIND, &tick, sizeof tick);
        recorder->tick = tick;
        recorder->ends_in_keyframe = false;
    }
}

static rp_status write_blocks(rp_recorder *recorder) {
    const rp_files *files = &recorder->services->files;
    if (recorder->blocks.failed) {
        return rp_report_out_of_memory(recorder->services);
    }
    int error =
        files->write(files->user, recorder->file, recorder->blocks.bytes, recorder->blocks.size);
    rp_buffer_clear(&recorder->blocks);
    return error ? rp_file_report_unwritten(recorder->services, recorder->path, error) : RP_OK;
}

static rp_status start_file(rp_recorder *recorder, rp_recording_about about) {
    rp_buffer *contents = &recorder->state;
    recorder->tick = clock_of(recorder)->tick;
    rp_buffer_put_text(contents, about.engine_version);
    rp_buffer_put_text(contents, about.project_folder);
    rp_buffer_put_u64(contents, about.rules_hash);
    rp_buffer_put_u64(contents, recorder->tick);
    rp_buffer_put_u64(contents, rp_world_hash(recorder->world));
    rp_format_put_header(&recorder->blocks, &rp_recording_format);
    rp_block_put(&recorder->blocks, RP_BLOCK_ABOUT, contents->bytes, contents->size);
    recorder->blocks.failed |= contents->failed;
    RP_TRY(put_keyframe(recorder));
    if (recorder->blocks.failed) {
        return rp_report_out_of_memory(recorder->services);
    }
    RP_TRY(rp_file_start(recorder->services, recorder->path, recorder->blocks.bytes,
                         recorder->blocks.size, &recorder->file));
    recorder->is_open = true;
    rp_buffer_clear(&recorder->blocks);
    return RP_OK;
}

rp_recorder *rp_recorder_start(rp_world *world, const char *path, rp_recording_about about) {
    const rp_services *services = rp_world_services(world);
    rp_recorder *recorder = RP_NEW(&services->allocator, rp_recorder);
    if (!recorder) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    rp_buffer empty = {.allocator = &services->allocator};
    *recorder = (rp_recorder){.world = world,
                              .services = services,
                              .path = path,
                              .ticks = empty,
                              .state = empty,
                              .blocks = empty};
    if (start_file(recorder, about) != RP_OK) {
        rp_recorder_destroy(recorder);
        return NULL;
    }
    return recorder;
}

static rp_status add_tick(rp_recorder *recorder, rp_journal journal) {
    rp_clock clock = *clock_of(recorder);
    go_back_to(recorder, clock.tick - 1);
    if (recorder->ticks.size == 0) {
        rp_buffer_put_u64(&recorder->ticks, recorder->tick);
    }
    rp_journal_write(journal, &recorder->ticks);
    rp_buffer_put_u64(&recorder->ticks, rp_world_hash(recorder->world));
    recorder->tick = clock.tick;
    recorder->ends_in_keyframe = false;
    if (clock.tick % recorder->keyframe_interval == 0) {
        RP_TRY(put_keyframe(recorder));
    } else if (clock.tick % RP_MAX(clock.rate, 1u) != 0) {
        return RP_OK;
    }
    put_ticks(recorder);
    return write_blocks(recorder);
}

rp_status rp_recorder_add_tick(rp_recorder *recorder, rp_journal journal) {
    if (recorder->failure == RP_OK) {
        recorder->failure = add_tick(recorder, journal);
    }
    return recorder->failure;
}

rp_status rp_recorder_finish(rp_recorder *recorder, bool is_unchanged) {
    RP_TRY(recorder->failure);
    recorder->failure = RP_REFUSED;
    go_back_to(recorder, clock_of(recorder)->tick);
    put_ticks(recorder);
    if (is_unchanged && !recorder->ends_in_keyframe) {
        RP_TRY(put_keyframe(recorder));
    }
    rp_block_put(&recorder->blocks, RP_BLOCK_END, "", 0);
    RP_TRY(write_blocks(recorder));
    const rp_files *files = &recorder->services->files;
    int error = files->sync(files->user, recorder->file);
    int close_error = files->close(files->user, recorder->file);
    recorder->is_open = false;
    error = error ? error : close_error;
    return error ? rp_file_report_unwritten(recorder->services, recorder->path, error) : RP_OK;
}

void rp_recorder_destroy(rp_recorder *recorder) {
    if (!recorder) {
        return;
    }
    const rp_services *services = recorder->services;
    if (recorder->is_open) {
        services->files.close(services->files.user, recorder->file);
    }
    rp_buffer_free(&recorder->ticks);
    rp_buffer_free(&recorder->state);
    rp_buffer_free(&recorder->blocks);
    rp_free(&services->allocator, recorder);
}
