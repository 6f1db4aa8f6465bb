// Writing recordings.
#include "host/recorder.h"

#include "base/files.h"
#include "base/report.h"
#include "host/kept_rules.h"
#include "reprise/checkpoint.h"
#include "world/engine.h"

#include <inttypes.h>

enum {
    SECONDS_BETWEEN_KEYFRAMES = 5,
    // A large world gets keyframes less often, so that they cost about this much for each tick.
    KEYFRAME_BYTES_PER_TICK = 8192,
};

struct rp_recorder {
    rp_world *world;
    rp_services services; // A copy, since a reload may destroy the world.
    const char *path;
    rp_buffer project_folder; // A copy, since a reload may close the project.
    rp_file file;
    bool is_open, is_sparse;
    rp_status failure;
    uint64_t tick; // That the file, with `ticks`, reaches.
    bool ends_in_keyframe;
    uint64_t rules_hash;
    // A reload rewrites the history, so a state before this tick is not the one in the file.
    uint64_t first_faithful_tick;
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

// Returns whether the file's state at that tick is still the world's.
static bool go_back_to(rp_recorder *recorder, uint64_t tick) {
    if (tick >= recorder->tick) {
        return true;
    }
    put_ticks(recorder);
    rp_block_put(&recorder->blocks, RP_BLOCK_REWIND, &tick, sizeof tick);
    recorder->tick = tick;
    recorder->ends_in_keyframe = false;
    return tick >= recorder->first_faithful_tick;
}

// The world is at the file's tick, or at the one after it.
static rp_status put_reload(rp_recorder *recorder) {
    uint64_t tick = clock_of(recorder)->tick;
    uint64_t contents[] = {recorder->rules_hash, tick, rp_world_hash(recorder->world)};
    put_ticks(recorder);
    rp_block_put(&recorder->blocks, RP_BLOCK_RELOAD, contents, sizeof contents);
    recorder->tick = tick;
    recorder->first_faithful_tick = tick + 1;
    return put_keyframe(recorder);
}

static rp_status write_blocks(rp_recorder *recorder) {
    const rp_files *files = &recorder->services.files;
    if (recorder->blocks.failed) {
        return rp_report_out_of_memory(&recorder->services);
    }
    int error =
        files->write(files->user, recorder->file, recorder->blocks.bytes, recorder->blocks.size);
    rp_buffer_clear(&recorder->blocks);
    return error ? rp_file_report_unwritten(&recorder->services, recorder->path, error) : RP_OK;
}

static rp_status open_file(rp_recorder *recorder) {
    if (recorder->blocks.failed) {
        return rp_report_out_of_memory(&recorder->services);
    }
    RP_TRY(rp_file_start(&recorder->services, recorder->path, recorder->blocks.bytes,
                         recorder->blocks.size, &recorder->file));
    recorder->is_open = true;
    rp_buffer_clear(&recorder->blocks);
    return RP_OK;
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
    return open_file(recorder);
}

static rp_status copy_recording(rp_recorder *recorder, const rp_recording *recording) {
    uint64_t tick = clock_of(recorder)->tick;
    recorder->tick = rp_recording_last_tick(recording);
    if (tick < recording->about.first_tick || tick > recorder->tick) {
        rp_report_error(&recorder->services, RP_CODE_CUT_SHORT, rp_place_of_file(recorder->path),
                        "the recording cannot go on from tick %" PRIu64
                        ", which it does not hold; record to another file",
                        tick);
        return RP_BAD_INPUT;
    }
    // The file may be of an older version, which has no reloads.
    rp_format_put_header(&recorder->blocks, &rp_recording_format);
    size_t header = recorder->blocks.size;
    rp_buffer_append(&recorder->blocks, recording->file.bytes + header,
                     recording->open_size - header);
    go_back_to(recorder, tick);
    return put_reload(recorder);
}

static rp_status resume_file(rp_recorder *recorder) {
    rp_recording recording;
    rp_status status = rp_recording_open(&recorder->services, recorder->path, &recording);
    status = status == RP_OK ? copy_recording(recorder, &recording) : status;
    rp_recording_close(&recording);
    return status == RP_OK ? open_file(recorder) : status;
}

static rp_recorder *create(rp_world *world, const char *path, rp_recording_about about,
                           bool resumes) {
    const rp_services *services = rp_world_services(world);
    rp_recorder *recorder = RP_NEW(&services->allocator, rp_recorder);
    if (!recorder) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    rp_buffer empty = {.allocator = &recorder->services.allocator};
    *recorder = (rp_recorder){.world = world,
                              .services = *services,
                              .path = path,
                              .is_sparse = about.is_sparse,
                              .rules_hash = about.rules_hash,
                              .project_folder = empty,
                              .ticks = empty,
                              .state = empty,
                              .blocks = empty};
    if ((resumes ? resume_file(recorder) : start_file(recorder, about)) != RP_OK) {
        rp_recorder_destroy(recorder);
        return NULL;
    }
    rp_buffer_append_text(&recorder->project_folder, about.project_folder);
    rp_rules_keep(services, about.project_folder, about.rules_hash, about.sources);
    return recorder;
}

rp_recorder *rp_recorder_start(rp_world *world, const char *path, rp_recording_about about) {
    return create(world, path, about, false);
}

rp_recorder *rp_recorder_resume(rp_world *world, const char *path, rp_recording_about about) {
    return create(world, path, about, true);
}

static rp_status write_reload(rp_recorder *recorder) {
    RP_TRY(put_reload(recorder));
    return write_blocks(recorder);
}

rp_status rp_recorder_reloaded(rp_recorder *recorder, rp_world *world, uint64_t rules_hash,
                               const rp_sources *sources) {
    recorder->world = world;
    if (recorder->failure == RP_OK && rules_hash != recorder->rules_hash) {
        rp_rules_keep(&recorder->services, rp_buffer_text(&recorder->project_folder), rules_hash,
                      sources);
    }
    recorder->rules_hash = rules_hash;
    if (recorder->failure == RP_OK) {
        go_back_to(recorder, clock_of(recorder)->tick);
        recorder->failure = write_reload(recorder);
    }
    return recorder->failure;
}

static rp_status add_tick(rp_recorder *recorder, rp_journal journal) {
    rp_clock clock = *clock_of(recorder);
    if (!go_back_to(recorder, clock.tick - 1)) {
        // The state that this tick started from is gone, so its result stands in for it.
        return write_reload(recorder);
    }
    if (recorder->ticks.size == 0) {
        rp_buffer_put_u64(&recorder->ticks, recorder->tick);
    }
    rp_journal_write(journal, &recorder->ticks);
    rp_buffer_put_u64(&recorder->ticks, rp_world_hash(recorder->world));
    recorder->tick = clock.tick;
    recorder->ends_in_keyframe = false;
    if (!recorder->is_sparse && clock.tick % recorder->keyframe_interval == 0) {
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

rp_status rp_recorder_flush(rp_recorder *recorder) {
    RP_TRY(recorder->failure);
    put_ticks(recorder);
    return recorder->failure = write_blocks(recorder);
}

rp_status rp_recorder_finish(rp_recorder *recorder, bool is_unchanged) {
    RP_TRY(recorder->failure);
    bool is_faithful = go_back_to(recorder, clock_of(recorder)->tick);
    if (is_unchanged && !recorder->ends_in_keyframe) {
        recorder->failure = is_faithful ? put_keyframe(recorder) : put_reload(recorder);
    }
    return rp_recorder_close(recorder);
}

rp_status rp_recorder_close(rp_recorder *recorder) {
    RP_TRY(recorder->failure);
    recorder->failure = RP_REFUSED;
    put_ticks(recorder);
    rp_block_put(&recorder->blocks, RP_BLOCK_END, "", 0);
    RP_TRY(write_blocks(recorder));
    const rp_files *files = &recorder->services.files;
    int error = files->sync(files->user, recorder->file);
    int close_error = files->close(files->user, recorder->file);
    recorder->is_open = false;
    error = error ? error : close_error;
    return error ? rp_file_report_unwritten(&recorder->services, recorder->path, error) : RP_OK;
}

rp_status rp_recorder_copy(rp_recorder *recorder, rp_buffer *bytes) {
    RP_TRY(rp_recorder_flush(recorder));
    RP_TRY(rp_file_read(&recorder->services, recorder->path, SIZE_MAX / 2, bytes));
    rp_block_put(bytes, RP_BLOCK_END, "", 0);
    return bytes->failed ? rp_report_out_of_memory(&recorder->services) : RP_OK;
}

void rp_recorder_destroy(rp_recorder *recorder) {
    if (!recorder) {
        return;
    }
    rp_services services = recorder->services;
    if (recorder->is_open) {
        services.files.close(services.files.user, recorder->file);
    }
    rp_buffer_free(&recorder->project_folder);
    rp_buffer_free(&recorder->ticks);
    rp_buffer_free(&recorder->state);
    rp_buffer_free(&recorder->blocks);
    rp_free(&services.allocator, recorder);
}
