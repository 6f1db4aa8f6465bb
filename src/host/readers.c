// Reading layers, as errands.
#include "host/readers.h"

#include "base/real_time.h"
#include "base/report.h"

struct rp_readers {
    rp_services services;
    rp_errands errands;
    rp_reading *cancelled;
};

static void keep_message(void *user, const rp_diagnostic *diagnostic) {
    rp_buffer *messages = user;
    rp_buffer_put_u8(messages, (uint8_t)diagnostic->severity);
    rp_buffer_put_u32(messages, (uint32_t)diagnostic->code);
    rp_buffer_put_text(messages, diagnostic->place.file ? diagnostic->place.file : "");
    rp_buffer_put_u32(messages, diagnostic->place.line);
    rp_buffer_put_u32(messages, diagnostic->place.column);
    rp_buffer_put_text(messages, diagnostic->message);
}

void rp_reading_report(rp_reading *reading, rp_reporter reporter) {
    rp_reader reader = {.next = reading->messages.bytes, .left = reading->messages.size};
    while (reader.left > 0 && !reader.failed && !reading->messages.failed) {
        rp_diagnostic diagnostic = {.severity = (rp_severity)rp_reader_u8(&reader)};
        diagnostic.code = (rp_code)rp_reader_u32(&reader);
        const char *file = rp_reader_text(&reader);
        diagnostic.place.file = file[0] ? file : NULL;
        diagnostic.place.line = rp_reader_u32(&reader);
        diagnostic.place.column = rp_reader_u32(&reader);
        diagnostic.message = rp_reader_text(&reader);
        reporter.report(reporter.user, &diagnostic);
    }
    if (reading->messages.failed) {
        rp_report_out_of_memory(&(rp_services){.reporter = reporter});
    }
    rp_buffer_free(&reading->messages);
}

// In steps, so that a cancelled read gives way.
static void dawdle(const rp_reading *reading) {
    double end = rp_seconds_now() + reading->delay * 1e-3;
    while (rp_seconds_now() < end && !reading->is_dropped) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

static void read_layer(rp_errand *errand, void *readers) {
    (void)readers;
    rp_reading *reading = (rp_reading *)errand;
    dawdle(reading);
    if (!reading->is_dropped) {
        reading->image = rp_scene_source_open(&reading->services, reading->source, reading->key);
    }
    const char *address;
    for (size_t i = 0; reading->image && (address = rp_image_address_at(reading->image, i)) &&
                       !reading->is_dropped;
         i++) {
        rp_hold_fetch(reading->hold, address);
    }
}

static void free_reading(rp_errand *errand, void *readers) {
    rp_reading *reading = (rp_reading *)errand;
    rp_image_close(reading->image);
    rp_hold_free(reading->hold);
    rp_catalog_release(reading->source.catalog);
    rp_buffer_free(&reading->messages);
    rp_free(&((rp_readers *)readers)->services.allocator, reading);
}

rp_readers *rp_readers_create(const rp_services *services, bool has_threads) {
    rp_readers *readers = RP_NEW(&services->allocator, rp_readers);
    if (!readers) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    readers->services = rp_services_quiet(services);
    rp_errands_init(&readers->errands, readers, has_threads ? RP_MOST_ERRAND_THREADS : 0);
    return readers;
}

void rp_readers_destroy(rp_readers *readers) {
    if (!readers) {
        return;
    }
    for (rp_reading *each = readers->cancelled; each; each = each->next) {
        rp_readers_wait(readers, each);
    }
    rp_readers_tidy(readers);
    rp_errands_finish(&readers->errands);
    rp_allocator allocator = readers->services.allocator;
    rp_free(&allocator, readers);
}

rp_reading *rp_readers_start(rp_readers *readers, const rp_world *world, rp_scene_source source,
                             const char *key, size_t rank, uint32_t delay) {
    const rp_allocator *allocator = &readers->services.allocator;
    size_t key_size = strlen(key) + 1;
    rp_reading *reading = rp_allocate(allocator, sizeof *reading + key_size);
    rp_hold *hold = reading ? rp_hold_create_for_layer(world) : NULL;
    if (!hold) {
        rp_free(allocator, reading);
        return NULL;
    }
    *reading = (rp_reading){.hold = hold,
                            .messages.allocator = allocator,
                            .errand = {.run = read_layer, .rank = rank + (rank < SIZE_MAX)},
                            .services = readers->services,
                            .source = source,
                            .delay = delay};
    rp_catalog_retain(source.catalog);
    reading->services.reporter = (rp_reporter){.report = keep_message, .user = &reading->messages};
    memcpy(reading->key, key, key_size);
    rp_errands_add(&readers->errands, &reading->errand);
    return reading;
}

// Rank 0 is for freeing.
void rp_readers_rank(rp_readers *readers, rp_reading *reading, size_t rank) {
    rp_errands_rank(&readers->errands, &reading->errand, rank + (rank < SIZE_MAX));
}

bool rp_readers_is_done(rp_readers *readers, rp_reading *reading) {
    return rp_errands_is_done(&readers->errands, &reading->errand);
}

void rp_readers_wait(rp_readers *readers, rp_reading *reading) {
    rp_errands_wait(&readers->errands, &reading->errand);
}

// Freeing a large image takes long enough to show in a tick.
static void discard(rp_readers *readers, rp_reading *reading) {
    rp_hold_let_go(reading->hold);
    reading->errand = (rp_errand){.run = free_reading, .frees_itself = true};
    rp_errands_add(&readers->errands, &reading->errand);
}

void rp_readers_drop(rp_readers *readers, rp_reading *reading) {
    reading->is_dropped = true;
    if (rp_errands_withdraw(&readers->errands, &reading->errand)) {
        discard(readers, reading);
    } else {
        reading->next = readers->cancelled;
        readers->cancelled = reading;
    }
}

void rp_readers_tidy(rp_readers *readers) {
    for (rp_reading **link = &readers->cancelled; *link;) {
        rp_reading *reading = *link;
        if (rp_readers_is_done(readers, reading)) {
            *link = reading->next;
            discard(readers, reading);
        } else {
            link = &reading->next;
        }
    }
}
