// Fields over time: sampling them as ticks run, and running the ticks that have no samples.
#include "base/hash.h"
#include "base/hush.h"
#include "base/real_time.h"
#include "base/report.h"
#include "host/state.h"
#include "host/timeline_state.h"
#include "world/field.h"
#include "world/lifecycle.h"

#include <stdio.h>

enum {
    TICKS_BETWEEN_RUNGS = 64
};

static rp_sample number_sample(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return (rp_sample){.key = bits, .parts = {(float)number}, .part_count = 1};
}

static rp_sample text_sample(const rp_field *field, const char *text) {
    for (uint32_t i = 0; field && field->kind == RP_KIND_ENUM && field->choices[i]; i++) {
        if (strcmp(field->choices[i], text) == 0) {
            return number_sample(i);
        }
    }
    return (rp_sample){.key = rp_hash_text(text)};
}

static rp_sample sample_of(const rp_world *world, const rp_field *field, rp_variant value) {
    rp_sample sample = {0};
    switch (value.kind) {
    case RP_VARIANT_BOOL:
        return number_sample(value.as_bool);
    case RP_VARIANT_NUMBER:
        return number_sample(value.as_number);
    case RP_VARIANT_INTEGER:
    case RP_VARIANT_UNSIGNED:
        sample = number_sample(value.kind == RP_VARIANT_INTEGER ? (double)value.as_integer
                                                                : (double)value.as_unsigned);
        sample.key = value.as_unsigned;
        return sample;
    case RP_VARIANT_TEXT:
        return text_sample(field, value.as_text);
    case RP_VARIANT_VECTOR:
        memcpy(sample.parts, value.as_parts, value.length * sizeof(float));
        sample.part_count = (uint8_t)value.length;
        sample.key = rp_hash_bytes(sample.parts, sizeof sample.parts);
        return sample;
    default:
        return (rp_sample){.key = rp_entity_uid(world, value.as_entity)};
    }
}

static rp_sample take_sample(const rp_world *world, const rp_watch_target *target) {
    rp_path path;
    rp_path_problem problem;
    rp_variant value;
    rp_entity actor = target->uid ? rp_actor_find_uid(world, target->uid) : (rp_entity){0};
    if (rp_path_resolve(world, target->path, &path, &problem) != RP_OK ||
        rp_path_read(world, actor, &path, &value, &problem) != RP_OK) {
        return (rp_sample){.is_known = true};
    }
    rp_sample sample = sample_of(world, path.field, value);
    sample.key = rp_hash_pair(sample.key, value.kind) | 1;
    sample.is_known = true;
    return sample;
}

void rp_timeline_sample(rp_host *host, bool has_run) {
    rp_timeline *timeline = host->timeline;
    size_t index = (size_t)(rp_host_tick(host) - timeline->first);
    bool has_start = true;
    for (size_t i = 0; i < timeline->watch_count; i++) {
        rp_watch *watch = &timeline->watches[i];
        watch->samples.items[index] = take_sample(host->world, &watch->target);
        has_start = has_start && has_run && watch->samples.items[index - 1].is_known;
    }
    if (has_run && has_start && !timeline->scanned.items[index - 1]) {
        uint64_t tick = rp_host_tick(host);
        if (tick < timeline->differs_from || timeline->differs_from == 0) {
            bool is_same = rp_world_hash(host->world) == rp_timeline_hash_at(timeline, tick);
            timeline->differs_from = is_same ? timeline->differs_from : tick;
        }
        timeline->scanned.items[index - 1] = true;
        timeline->scanned_count++;
    }
}

rp_status rp_timeline_fit_samples(rp_host *host) {
    rp_timeline *timeline = host->timeline;
    const rp_allocator *allocator = &host->services->allocator;
    size_t count = (size_t)(timeline->last_known - timeline->first);
    timeline->differs_from =
        timeline->differs_from > timeline->last_known ? 0 : timeline->differs_from;
    for (size_t i = 0; i < timeline->watch_count; i++) {
        rp_watch *watch = &timeline->watches[i];
        if (!RP_ARRAY_RESERVE(allocator, &watch->samples, count + 1)) {
            return rp_report_out_of_memory(host->services);
        }
        while (watch->samples.count <= count) {
            watch->samples.items[watch->samples.count++] = (rp_sample){0};
        }
        watch->samples.count = count + 1;
    }
    if (!RP_ARRAY_RESERVE(allocator, &timeline->scanned, count)) {
        return rp_report_out_of_memory(host->services);
    }
    while (timeline->scanned.count > count) {
        timeline->scanned_count -= timeline->scanned.items[--timeline->scanned.count];
    }
    while (timeline->scanned.count < count) {
        timeline->scanned.items[timeline->scanned.count++] = false;
    }
    return RP_OK;
}

void rp_timeline_forget_samples(rp_timeline *timeline) {
    timeline->scanned.count = timeline->scanned_count = 0;
    timeline->differs_from = 0;
    for (size_t i = 0; i < timeline->watch_count; i++) {
        timeline->watches[i].samples.count = 0;
    }
}

void rp_timeline_forget_resumption(rp_timeline *timeline) {
    rp_checkpoint_destroy(timeline->resumption.checkpoint);
    timeline->resumption = (rp_rung){0};
}

rp_status rp_timeline_watch(rp_host *host, uint64_t uid, const char *path, size_t *index) {
    rp_timeline *timeline = host->timeline;
    rp_path resolved;
    RP_TRY(timeline ? rp_path_resolve(host->world, path, &resolved, NULL) : RP_REFUSED);
    if (strlen(path) >= RP_WATCHED_PATH_SIZE) {
        rp_report_error(host->services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE,
                        "a watched path is at most %d bytes long", RP_WATCHED_PATH_SIZE - 1);
        return RP_BAD_INPUT;
    }
    for (*index = 0; *index < timeline->watch_count; ++*index) {
        const rp_watch_target *target = &timeline->watches[*index].target;
        if (target->uid == uid && strcmp(target->path, path) == 0) {
            return RP_OK;
        }
    }
    if (timeline->watch_count == RP_MAX_WATCHES) {
        rp_timeline_unwatch(host, 0);
    }
    *index = timeline->watch_count++;
    timeline->watches[*index] = (rp_watch){.target.uid = uid};
    snprintf(timeline->watches[*index].target.path, RP_WATCHED_PATH_SIZE, "%s", path);
    if (rp_timeline_fit_samples(host) != RP_OK) {
        rp_timeline_unwatch(host, *index);
        return RP_OUT_OF_MEMORY;
    }
    if (timeline->scanned.count > 0) {
        memset(timeline->scanned.items, 0, timeline->scanned.count);
    }
    timeline->scanned_count = 0;
    rp_timeline_sample(host, false);
    return RP_OK;
}

void rp_timeline_unwatch(rp_host *host, size_t index) {
    rp_timeline *timeline = host->timeline;
    rp_watch *watch = &timeline->watches[index];
    RP_ARRAY_FREE(&host->services->allocator, &watch->samples);
    memmove(watch, watch + 1, (--timeline->watch_count - index) * sizeof *watch);
}

const rp_watch_target *rp_timeline_watch_at(const rp_host *host, size_t index) {
    const rp_timeline *timeline = host->timeline;
    return timeline && index < timeline->watch_count ? &timeline->watches[index].target : NULL;
}

const rp_sample *rp_timeline_samples(const rp_host *host, size_t watch) {
    return host->timeline->watches[watch].samples.items;
}

// The latest before the present, or else the first after it. There must be one.
static uint64_t next_unscanned(const rp_timeline *timeline, uint64_t present) {
    const uint8_t *flags = timeline->scanned.items;
    size_t at = (size_t)(present - timeline->first);
    const uint8_t *found = memrchr(flags, 0, at);
    found = found ? found : memchr(flags + at, 0, timeline->scanned.count - at);
    return timeline->first + (uint64_t)(found - flags);
}

// Up to the end of the unscanned ticks around `target`.
static rp_status scan_through(rp_host *host, uint64_t target, uint64_t present, double deadline) {
    rp_timeline *timeline = host->timeline;
    RP_TRY(rp_timeline_approach(host, target, &timeline->resumption, false));
    rp_timeline_sample(host, false);
    uint64_t tick;
    do {
        RP_TRY(rp_timeline_repeat(host));
        RP_TRY(rp_timeline_heed_keyframe(host, false));
        rp_timeline_sample(host, true);
        tick = rp_host_tick(host);
        RP_TRY(tick % TICKS_BETWEEN_RUNGS ? RP_OK
                                          : rp_ladder_keep(&timeline->ladder, tick, present));
    } while (tick < timeline->last_known &&
             (tick <= target || !timeline->scanned.items[tick - timeline->first]) &&
             rp_seconds_now() < deadline);
    return RP_OK;
}

static rp_status scan(rp_host *host, double deadline) {
    rp_timeline *timeline = host->timeline;
    uint64_t present = rp_host_tick(host);
    do {
        RP_TRY(scan_through(host, next_unscanned(timeline, present), present, deadline));
    } while (timeline->scanned_count < timeline->scanned.count && rp_seconds_now() < deadline);
    rp_timeline_forget_resumption(timeline);
    if (timeline->scanned_count < timeline->scanned.count) {
        timeline->resumption = (rp_rung){rp_host_tick(host), rp_world_checkpoint(host->world)};
        RP_TRY(timeline->resumption.checkpoint ? RP_OK : RP_OUT_OF_MEMORY);
    }
    return RP_OK;
}

bool rp_timeline_scan(rp_host *host, double seconds) {
    const rp_timeline *timeline = host->timeline;
    if (!timeline || host->failure != RP_OK || timeline->scanned_count == timeline->scanned.count) {
        return true;
    }
    RP_ZONE(host->services->profiler, "scan");
    rp_checkpoint *present = rp_world_checkpoint(host->world);
    rp_hush hush = rp_hush_begin();
    host->failure = present ? scan(host, rp_seconds_now() + seconds) : RP_OUT_OF_MEMORY;
    rp_hush_end(hush);
    if (host->failure == RP_OK) {
        rp_world_restore(host->world, present);
        host->failure = rp_world_update_transforms(host->world);
    }
    rp_checkpoint_destroy(present);
    return host->failure != RP_OK || timeline->scanned_count == timeline->scanned.count;
}

rp_change_search rp_timeline_find_change(const rp_host *host, size_t watch, bool goes_back,
                                         uint64_t *tick) {
    const rp_timeline *timeline = host->timeline;
    const rp_sample *samples = timeline->watches[watch].samples.items;
    uint64_t at =
        goes_back ? RP_MIN(*tick, timeline->last_known) : RP_MAX(*tick, timeline->first + 1);
    for (; at > timeline->first && at <= timeline->last_known; at += goes_back ? -1ull : 1) {
        const rp_sample *sample = &samples[at - timeline->first];
        if (!sample->is_known || !sample[-1].is_known) {
            return RP_CHANGE_UNSCANNED;
        }
        if (sample->key != sample[-1].key) {
            *tick = at;
            return RP_CHANGE_FOUND;
        }
    }
    return RP_CHANGE_NONE;
}
