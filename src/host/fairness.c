// Checking a recording's first state and journal.
#include "host/fairness.h"

#include "base/report.h"
#include "host/host.h"

#include <inttypes.h>

enum {
    LONGEST_POSTPONEMENT = 60 ///< In ticks. A page has all its packs, and waits at most half that.
};

static rp_status refuse(const rp_recording *recording, uint64_t tick, const char *reason) {
    rp_report_error(recording->services, RP_CODE_UNFAIR, rp_place_of_file(recording->path),
                    "this is no fair game: at tick %" PRIu64 ", %s", tick, reason);
    return RP_REFUSED;
}

static bool postpones(rp_journal journal, const char *layer) {
    bool found = false;
    for (const rp_journal_entry *at = journal.entries; at < journal.entries + journal.count; at++) {
        found |= at->kind == RP_JOURNAL_POSTPONE && strcmp(at->name, layer) == 0;
    }
    return found;
}

static bool is_long_postponed(const rp_recording *recording, uint64_t tick, const char *layer) {
    uint64_t since = tick;
    while (since > recording->about.first_tick && tick - since < LONGEST_POSTPONEMENT &&
           postpones(rp_recording_journal(recording, since - 1), layer)) {
        since--;
    }
    return tick - since == LONGEST_POSTPONEMENT;
}

// Menus call the game's own tools.
static const char *objection_to(const rp_recording *recording, uint64_t tick,
                                const rp_journal_entry *entry) {
    switch (entry->kind) {
    case RP_JOURNAL_POSTPONE:
        return is_long_postponed(recording, tick, entry->name) ? "a layer is held back" : NULL;
    case RP_JOURNAL_TOOL:
        return strcmp(entry->name, "set_field") == 0 ? "a field is set from outside" : NULL;
    case RP_JOURNAL_FAULT:
        return "code is disabled";
    case RP_JOURNAL_RELOAD:
        return "the game is reloaded";
    case RP_JOURNAL_FAILURE:
        return "a layer is kept from loading";
    default:
        return NULL;
    }
}

static rp_status check_start(const rp_recording *recording, const rp_project *project) {
    const rp_keyframe *first = &recording->keyframes.items[0];
    rp_host_desc desc = {.project = project, .replay = recording, .replay_from = first->tick};
    rp_host *replayed = rp_host_create(&desc);
    RP_TRY(replayed ? RP_OK : RP_BAD_INPUT);
    rp_world *stored = rp_host_world(replayed);
    uint64_t hash = rp_world_hash(stored);
    desc = (rp_host_desc){.project = project, .seed = RP_GET_RESOURCE(stored, rp_clock)->seed};
    rp_host_destroy(replayed);
    rp_host *fresh = rp_host_create(&desc);
    RP_TRY(fresh ? RP_OK : RP_BAD_INPUT);
    bool is_same = rp_world_hash(rp_host_world(fresh)) == hash;
    rp_host_destroy(fresh);
    return is_same ? RP_OK : refuse(recording, first->tick, "the world is not that of a new game");
}

rp_status rp_recording_check_fair(const rp_recording *recording, const rp_project *project) {
    uint64_t first = recording->about.first_tick;
    if (recording->about.rules_hash != project->rules_hash) {
        return refuse(recording, first, "the code is not this project's");
    }
    if (recording->stretches.count > 1) {
        return refuse(recording, recording->stretches.items[1].first_tick, "the world is replaced");
    }
    for (uint64_t tick = first; tick < rp_recording_last_tick(recording); tick++) {
        rp_journal journal = rp_recording_journal(recording, tick);
        for (size_t i = 0; i < journal.count; i++) {
            const char *objection = objection_to(recording, tick, &journal.entries[i]);
            RP_TRY(objection ? refuse(recording, tick, objection) : RP_OK);
        }
    }
    return check_start(recording, project);
}
