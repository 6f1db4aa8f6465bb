// Keeping the last moments of a run, and playing them again.
#include "host/black_box.h"

#include "base/hush.h"
#include "base/report.h"
#include "host/recorder.h"
#include "world/engine.h"

static const rp_services *services_of(const rp_black_box *box) {
    return rp_world_services(rp_sim_world(box->sim));
}

rp_status rp_black_box_start(rp_black_box *box, rp_sim *sim) {
    rp_world *world = rp_sim_world(sim);
    rp_checkpoint_destroy(box->start);
    box->sim = sim;
    box->start = rp_world_checkpoint(world);
    box->first_tick = RP_GET_RESOURCE(world, rp_clock)->tick;
    box->entries.count = box->ends.count = 0;
    box->texts.allocator = &services_of(box)->allocator;
    rp_arena_reset(&box->texts);
    return box->start ? RP_OK : RP_OUT_OF_MEMORY;
}

void rp_black_box_free(rp_black_box *box) {
    if (box->sim) {
        rp_checkpoint_destroy(box->start);
        RP_ARRAY_FREE(box->texts.allocator, &box->entries);
        RP_ARRAY_FREE(box->texts.allocator, &box->ends);
        rp_arena_free(&box->texts);
    }
    *box = (rp_black_box){0};
}

static bool keep_text(rp_black_box *box, const char **text) {
    return !*text || (*text = rp_arena_text(&box->texts, *text, strlen(*text)));
}

rp_status rp_black_box_add(rp_black_box *box, rp_journal_entry entry) {
    return keep_text(box, &entry.name) && keep_text(box, &entry.arguments) &&
                   RP_ARRAY_PUSH(box->texts.allocator, &box->entries, entry)
               ? RP_OK
               : rp_report_out_of_memory(services_of(box));
}

rp_status rp_black_box_end_tick(rp_black_box *box) {
    return RP_ARRAY_PUSH(box->texts.allocator, &box->ends, box->entries.count)
               ? RP_OK
               : rp_report_out_of_memory(services_of(box));
}

static rp_journal journal_of(const rp_black_box *box, size_t tick) {
    size_t first = tick ? box->ends.items[tick - 1] : 0;
    size_t end = tick < box->ends.count ? box->ends.items[tick] : box->entries.count;
    return (rp_journal){end > first ? box->entries.items + first : NULL, end - first};
}

static rp_status apply(const rp_black_box *box, rp_journal journal) {
    uint64_t failed_calls = 0;
    for (size_t i = 0; i < journal.count; i++) {
        RP_TRY(rp_journal_apply_entry(&journal.entries[i], box->sim, &failed_calls));
    }
    return RP_OK;
}

// `recorder` may be null.
static rp_status play(const rp_black_box *box, size_t ticks, rp_recorder *recorder) {
    for (size_t tick = 0; tick < ticks; tick++) {
        RP_TRY(apply(box, journal_of(box, tick)));
        RP_TRY(rp_sim_tick(box->sim));
        RP_TRY(recorder ? rp_recorder_add_tick(recorder, journal_of(box, tick)) : RP_OK);
    }
    return RP_OK;
}

rp_status rp_black_box_go_back(const rp_black_box *box) {
    RP_TRY(rp_world_restore(rp_sim_world(box->sim), box->start));
    rp_hush hush = rp_hush_begin();
    rp_status status = play(box, box->ends.count, NULL);
    status = status == RP_OK ? apply(box, journal_of(box, box->ends.count)) : status;
    rp_hush_end(hush);
    return status;
}

static rp_status record(const rp_black_box *box, const char *path, rp_recording_about about) {
    rp_world *world = rp_sim_world(box->sim);
    RP_TRY(rp_world_restore(world, box->start));
    rp_recorder *recorder = rp_recorder_start(world, path, about);
    if (!recorder) {
        return RP_IO_FAILED;
    }
    rp_hush hush = rp_hush_begin();
    rp_status status =
        play(box, box->ends.count + (journal_of(box, box->ends.count).count > 0), recorder);
    rp_hush_end(hush);
    status = status == RP_OK ? rp_recorder_finish(recorder, true) : status;
    rp_recorder_destroy(recorder);
    return status;
}

rp_status rp_black_box_record(const rp_black_box *box, const char *path, rp_recording_about about) {
    rp_world *world = rp_sim_world(box->sim);
    rp_checkpoint *present = rp_world_checkpoint(world);
    if (!present) {
        return RP_OUT_OF_MEMORY;
    }
    rp_status status = record(box, path, about);
    rp_world_restore(world, present);
    rp_checkpoint_destroy(present);
    return status;
}
