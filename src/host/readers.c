// The threads that read layers. They have nothing to do with the job pool, since they wait for
// disks.
#include "host/readers.h"

#include "base/real_time.h"
#include "base/report.h"

#include <pthread.h>

enum {
    MOST_READERS = 4
};

struct rp_readers {
    rp_services services;
    bool may_start_threads;
    pthread_t threads[MOST_READERS];
    uint32_t thread_count;
    rp_reading *cancelled; ///< Dropped while a reader had them.

    pthread_mutex_t lock; ///< For all that follows, and for the flags and the rank of a reading.
    pthread_cond_t has_work, has_news;
    rp_reading *waiting, *spent;
    uint32_t unfinished; ///< Of those that wait or are being read.
    bool is_ending;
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

static bool is_dropped(rp_readers *readers, const rp_reading *reading) {
    pthread_mutex_lock(&readers->lock);
    bool answer = reading->is_dropped;
    pthread_mutex_unlock(&readers->lock);
    return answer;
}

// In steps, so that a cancelled read gives way.
static void dawdle(rp_readers *readers, const rp_reading *reading) {
    double end = rp_seconds_now() + reading->delay * 1e-3;
    while (rp_seconds_now() < end && !is_dropped(readers, reading)) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

static void read_layer(rp_readers *readers, rp_reading *reading) {
    dawdle(readers, reading);
    if (!is_dropped(readers, reading)) {
        reading->image = rp_scene_source_open(&reading->services, reading->source, reading->key);
    }
    const char *address;
    for (size_t i = 0; reading->image && (address = rp_image_address_at(reading->image, i)) &&
                       !is_dropped(readers, reading);
         i++) {
        rp_hold_fetch(reading->hold, address);
    }
}

static void free_reading(const rp_readers *readers, rp_reading *reading) {
    rp_image_close(reading->image);
    rp_hold_free(reading->hold);
    rp_catalog_release(reading->source.catalog);
    rp_buffer_free(&reading->messages);
    rp_free(&readers->services.allocator, reading);
}

// The functions from here to `work` have the lock.

static void leave_queue(rp_readers *readers, const rp_reading *reading) {
    rp_reading **link = &readers->waiting;
    while (*link != reading) {
        link = &(*link)->next;
    }
    *link = reading->next;
}

static void perform(rp_readers *readers, rp_reading *reading) {
    leave_queue(readers, reading);
    reading->is_begun = true;
    pthread_mutex_unlock(&readers->lock);
    read_layer(readers, reading);
    pthread_mutex_lock(&readers->lock);
    reading->is_done = true;
    readers->unfinished--;
    pthread_cond_broadcast(&readers->has_news);
}

static rp_reading *most_urgent(const rp_readers *readers) {
    rp_reading *best = readers->waiting;
    for (rp_reading *each = best; each; each = each->next) {
        best = each->rank <= best->rank ? each : best;
    }
    return best;
}

static void *work(void *user) {
    rp_readers *readers = user;
    pthread_mutex_lock(&readers->lock);
    while (readers->spent || !readers->is_ending) {
        rp_reading *spent = readers->spent;
        if (spent) {
            readers->spent = spent->next;
            pthread_mutex_unlock(&readers->lock);
            free_reading(readers, spent);
            pthread_mutex_lock(&readers->lock);
        } else if (readers->waiting) {
            perform(readers, most_urgent(readers));
        } else {
            pthread_cond_wait(&readers->has_work, &readers->lock);
        }
    }
    pthread_mutex_unlock(&readers->lock);
    return NULL;
}

rp_readers *rp_readers_create(const rp_services *services, bool has_threads) {
    rp_readers *readers = RP_NEW(&services->allocator, rp_readers);
    if (!readers) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    readers->services = rp_services_quiet(services);
    readers->may_start_threads = has_threads;
    pthread_mutex_init(&readers->lock, NULL);
    pthread_cond_init(&readers->has_work, NULL);
    pthread_cond_init(&readers->has_news, NULL);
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
    pthread_mutex_lock(&readers->lock);
    readers->is_ending = true;
    pthread_cond_broadcast(&readers->has_work);
    pthread_mutex_unlock(&readers->lock);
    for (uint32_t i = 0; i < readers->thread_count; i++) {
        pthread_join(readers->threads[i], NULL);
    }
    pthread_cond_destroy(&readers->has_news);
    pthread_cond_destroy(&readers->has_work);
    pthread_mutex_destroy(&readers->lock);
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
                            .rank = rank,
                            .services = readers->services,
                            .source = source,
                            .delay = delay};
    rp_catalog_retain(source.catalog);
    reading->services.reporter = (rp_reporter){.report = keep_message, .user = &reading->messages};
    memcpy(reading->key, key, key_size);
    pthread_mutex_lock(&readers->lock);
    reading->next = readers->waiting;
    readers->waiting = reading;
    bool wants_thread = ++readers->unfinished > readers->thread_count;
    pthread_mutex_unlock(&readers->lock);
    pthread_cond_signal(&readers->has_work);
    if (wants_thread && readers->may_start_threads && readers->thread_count < MOST_READERS) {
        readers->may_start_threads =
            pthread_create(&readers->threads[readers->thread_count], NULL, work, readers) == 0;
        readers->thread_count += readers->may_start_threads;
    }
    return reading;
}

void rp_readers_rank(rp_readers *readers, rp_reading *reading, size_t rank) {
    if (reading->rank != rank) {
        pthread_mutex_lock(&readers->lock);
        reading->rank = rank;
        pthread_mutex_unlock(&readers->lock);
    }
}

bool rp_readers_is_done(rp_readers *readers, rp_reading *reading) {
    pthread_mutex_lock(&readers->lock);
    if (readers->thread_count == 0 && !reading->is_begun) {
        perform(readers, reading);
    }
    bool is_done = reading->is_done;
    pthread_mutex_unlock(&readers->lock);
    return is_done;
}

// Whoever must wait may as well read.
void rp_readers_wait(rp_readers *readers, rp_reading *reading) {
    pthread_mutex_lock(&readers->lock);
    if (!reading->is_begun) {
        perform(readers, reading);
    }
    while (!reading->is_done) {
        pthread_cond_wait(&readers->has_news, &readers->lock);
    }
    pthread_mutex_unlock(&readers->lock);
}

static void discard(rp_readers *readers, rp_reading *reading) {
    rp_hold_let_go(reading->hold);
    if (readers->thread_count == 0) {
        free_reading(readers, reading);
        return;
    }
    pthread_mutex_lock(&readers->lock);
    reading->next = readers->spent;
    readers->spent = reading;
    pthread_mutex_unlock(&readers->lock);
    pthread_cond_signal(&readers->has_work);
}

void rp_readers_drop(rp_readers *readers, rp_reading *reading) {
    pthread_mutex_lock(&readers->lock);
    reading->is_dropped = true;
    bool is_being_read = reading->is_begun && !reading->is_done;
    if (!reading->is_begun) {
        leave_queue(readers, reading);
        readers->unfinished--;
    }
    pthread_mutex_unlock(&readers->lock);
    if (is_being_read) {
        reading->next = readers->cancelled;
        readers->cancelled = reading;
    } else {
        discard(readers, reading);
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
