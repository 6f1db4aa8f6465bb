// Keeping journals, and playing them again.
#include "base/report.h"
#include "host/state.h"

// The first that is of this tick or a later one.
static size_t find_journal(const rp_retrace *retrace, uint64_t tick) {
    return rp_find_tick(retrace->journals.items, retrace->journals.count, sizeof(rp_kept_journal),
                        tick);
}

static size_t offset_of(const rp_retrace *retrace, size_t index) {
    return index < retrace->journals.count ? retrace->journals.items[index].offset
                                           : retrace->bytes.size;
}

bool rp_host_retrace(rp_host *host) {
    rp_retrace *retrace = &host->retrace;
    if (rp_host_tick(host) >= retrace->end) {
        return false;
    }
    if (!retrace->is_playing) {
        retrace->start = rp_host_tick(host);
        retrace->pauses_at_end = rp_frontend_is_paused(host);
    }
    retrace->is_playing = true;
    rp_devices_skip(host->devices);
    rp_frontend_set_paused(host, false);
    return true;
}

// Letting go of a key is not taking over.
static bool player_takes_over(rp_host *host) {
    size_t count;
    const rp_action_change *changes = rp_devices_take(host->devices, &count);
    bool acts = host->applied_entries > 0;
    for (size_t i = 0; i < count; i++) {
        acts |= changes[i].value != 0;
    }
    return acts;
}

rp_status rp_host_gather_retraced(rp_host *host) {
    rp_retrace *retrace = &host->retrace;
    if (player_takes_over(host)) {
        retrace->is_playing = false;
        host->must_catch_up = true;
        return RP_OK;
    }
    size_t index = find_journal(retrace, rp_host_tick(host));
    if (index == retrace->journals.count ||
        retrace->journals.items[index].tick != rp_host_tick(host)) {
        return RP_OK;
    }
    size_t offset = offset_of(retrace, index);
    rp_reader reader = {.next = retrace->bytes.bytes + offset,
                        .left = offset_of(retrace, index + 1) - offset};
    for (uint32_t count = rp_reader_u32(&reader); count > 0; count--) {
        // The rest tell what the old code did, and not what the player did or met.
        rp_journal_entry entry = rp_journal_read_entry(&reader);
        if (entry.kind == RP_JOURNAL_ACTION || entry.kind == RP_JOURNAL_TOOL ||
            entry.kind == RP_JOURNAL_POSTPONE) {
            RP_TRY(rp_host_add_entry(host, entry));
        }
    }
    return RP_OK;
}

// Only once they are the greater part, so that each is moved about once.
static void forget_before(rp_retrace *retrace, uint64_t tick) {
    size_t gone = find_journal(retrace, tick);
    if (gone * 2 <= retrace->journals.count) {
        return;
    }
    size_t offset = offset_of(retrace, gone);
    retrace->bytes.size -= offset;
    memmove(retrace->bytes.bytes, retrace->bytes.bytes + offset, retrace->bytes.size);
    retrace->journals.count -= gone;
    for (size_t i = 0; i < retrace->journals.count; i++) {
        retrace->journals.items[i] = retrace->journals.items[gone + i];
        retrace->journals.items[i].offset -= offset;
    }
}

static void end_playing(rp_host *host) {
    host->retrace.is_playing = false;
    host->must_catch_up = true;
    if (host->retrace.pauses_at_end) {
        rp_frontend_set_paused(host, true);
    }
}

rp_status rp_host_keep_journal(rp_host *host, rp_journal journal) {
    rp_retrace *retrace = &host->retrace;
    uint64_t next = rp_host_tick(host);
    if (retrace->is_playing) {
        if (next >= retrace->end) {
            end_playing(host);
        }
        return RP_OK;
    }
    size_t kept = find_journal(retrace, next - 1);
    retrace->bytes.size = offset_of(retrace, kept);
    retrace->journals.count = kept;
    retrace->end = next;
    // A script gives its entries again by itself.
    if (journal.count == 0 || !rp_host_follows_devices(host)) {
        return RP_OK;
    }
    forget_before(retrace, next - RP_MIN(next, (uint64_t)host->rewind.count));
    retrace->bytes.allocator = &host->services->allocator;
    bool has_room = RP_ARRAY_PUSH(retrace->bytes.allocator, &retrace->journals,
                                  (rp_kept_journal){next - 1, retrace->bytes.size});
    rp_journal_write(journal, &retrace->bytes);
    return has_room && !retrace->bytes.failed ? RP_OK : rp_report_out_of_memory(host->services);
}

void rp_host_free_retrace(rp_host *host) {
    rp_free(&host->services->allocator, host->retrace.bytes.bytes);
    RP_ARRAY_FREE(&host->services->allocator, &host->retrace.journals);
    host->retrace = (rp_retrace){0};
}
