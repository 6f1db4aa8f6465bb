// Making a profiler, and timing zones.
#include "base/hash.h"
#include "base/memory.h"
#include "base/profiler/depth.h"
#include "base/profiler/state.h"
#include "base/report.h"

#include <stdio.h>
#include <time.h>

static uint64_t monotonic_now(void *user) {
    (void)user;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

// Cuts between characters, so that what is kept is still UTF-8.
static void copy_name(char to[static RP_ZONE_NAME_SIZE], const char *from) {
    size_t length = strnlen(from, RP_ZONE_NAME_SIZE - 1);
    while (length > 0 && ((uint8_t)from[length] & 0xc0) == 0x80) {
        length--;
    }
    memcpy(to, from, length);
    to[length] = 0;
}

// Sets `slot` to where the node is, or would go.
static uint32_t probe(rp_profiler *profiler, uint64_t key, size_t *slot) {
    for (*slot = key % RP_ZONE_SLOTS;; *slot = (*slot + 1) % RP_ZONE_SLOTS) {
        uint32_t node = atomic_load_explicit(&profiler->slots[*slot], memory_order_acquire);
        if (node == 0 || profiler->nodes[node].key == key) {
            return node;
        }
    }
}

static uint32_t add_node(rp_profiler *profiler, uint32_t parent, uint64_t key, const char *name,
                         const char *detail) {
    size_t slot;
    uint32_t index = probe(profiler, key, &slot);
    if (index || profiler->node_count == RP_MAX_ZONES) {
        return index;
    }
    index = profiler->node_count++;
    rp_zone_node *node = &profiler->nodes[index];
    node->key = key;
    node->parent = parent;
    copy_name(node->name, name);
    copy_name(node->detail, detail);
    rp_zone_node *above = &profiler->nodes[parent];
    *(above->last_child ? &profiler->nodes[above->last_child].next_sibling : &above->first_child) =
        index;
    above->last_child = index;
    atomic_store_explicit(&profiler->slots[slot], index, memory_order_release);
    return index;
}

// By the text and not its address, which a buffer or a reloaded module may use again.
static uint64_t key_of(uint32_t parent, const char *name, const char *detail) {
    return rp_hash_pair(rp_hash_text(name) + parent, detail[0] ? rp_hash_text(detail) : 0);
}

static uint32_t find_node(rp_profiler *profiler, uint32_t parent, const char *name,
                          const char *detail) {
    uint64_t key = key_of(parent, name, detail);
    size_t slot;
    uint32_t node = probe(profiler, key, &slot);
    if (RP_UNLIKELY(node == 0)) {
        pthread_mutex_lock(&profiler->lock);
        node = add_node(profiler, parent, key, name, detail);
        pthread_mutex_unlock(&profiler->lock);
    }
    return node;
}

static rp_profiled_thread *add_thread(rp_profiler *profiler, const char *name) {
    if (profiler->thread_count == RP_PROFILED_THREADS) {
        return NULL;
    }
    rp_profiled_thread *thread = &profiler->threads[profiler->thread_count];
    thread->id = pthread_self();
    thread->profiler = profiler;
    if (name) {
        copy_name(thread->name, name);
    } else {
        snprintf(thread->name, sizeof thread->name, "worker %u", ++profiler->worker_count);
    }
    if (thread != profiler->threads) {
        const char *group = name ? name : "workers";
        thread->root = add_node(profiler, 0, key_of(RP_MAX_ZONES, group, ""), group, "");
        profiler->nodes[thread->root].is_thread = true;
    }
    profiler->thread_count++;
    return thread;
}

// Null if there are too many.
static rp_profiled_thread *find_thread(rp_profiler *profiler, const char *name) {
    pthread_t self = pthread_self();
    for (uint32_t i = 0, count = profiler->thread_count; i < count; i++) {
        if (pthread_equal(profiler->threads[i].id, self)) {
            return &profiler->threads[i];
        }
    }
    pthread_mutex_lock(&profiler->lock);
    rp_profiled_thread *thread = add_thread(profiler, name);
    pthread_mutex_unlock(&profiler->lock);
    return thread;
}

void rp_profiler_name_thread(rp_profiler *profiler, const char *name) {
    if (profiler) {
        find_thread(profiler, name);
    }
}

rp_zone rp_zone_open_(rp_profiler *profiler, const char *name, const char *detail) {
    rp_profiled_thread *thread = profiler ? find_thread(profiler, NULL) : NULL;
    if (!thread || thread->depth == RP_ZONE_DEPTH) {
        return NULL;
    }
    uint32_t parent = thread->depth ? thread->open[thread->depth - 1].node : thread->root;
    uint32_t node = find_node(profiler, parent, name ? name : "", detail ? detail : "");
    if (node == 0) {
        return NULL;
    }
    rp_zone zone = &thread->open[thread->depth++];
    *zone = (struct rp_open_zone){thread, profiler->now(profiler->user), node};
    return zone;
}

void rp_zone_close_(rp_zone zone) {
    rp_profiled_thread *thread = zone->thread;
    rp_profiler *profiler = thread->profiler;
    uint32_t depth = (uint32_t)(zone - thread->open);
    if (depth >= thread->depth) {
        return;
    }
    thread->depth = depth;
    uint64_t nanoseconds = profiler->now(profiler->user) - zone->start;
    rp_zone_node *node = &profiler->nodes[zone->node];
    atomic_fetch_add_explicit(&node->nanoseconds, nanoseconds, memory_order_relaxed);
    atomic_fetch_add_explicit(&node->calls, 1, memory_order_relaxed);
    if (profiler->run_capacity) {
        uint64_t number = atomic_fetch_add_explicit(&profiler->run_count, 1, memory_order_relaxed);
        // Atomic, since a thread that has gone right round the ring may be writing here too.
        rp_zone_run *run = &profiler->runs[number % profiler->run_capacity];
        __atomic_store_n(&run->start, zone->start, __ATOMIC_RELAXED);
        __atomic_store_n(&run->nanoseconds, nanoseconds, __ATOMIC_RELAXED);
        __atomic_store_n(&run->node, zone->node, __ATOMIC_RELAXED);
        __atomic_store_n(&run->thread, (uint32_t)(thread - profiler->threads), __ATOMIC_RELAXED);
    }
}

uint32_t rp_profiler_depth(rp_profiler *profiler) {
    const rp_profiled_thread *thread = find_thread(profiler, NULL);
    return thread ? thread->depth : 0;
}

void rp_profiler_unwind(rp_profiler *profiler, uint32_t depth) {
    rp_profiled_thread *thread = find_thread(profiler, NULL);
    if (thread) {
        thread->depth = RP_MIN(thread->depth, depth);
    }
}

void rp_profiler_set_level(rp_profiler *profiler, rp_profile_level level) {
    if (profiler) {
        __atomic_store_n(&profiler->level, (int)RP_MIN(level, RP_PROFILE_DETAILED),
                         __ATOMIC_RELAXED);
    }
}

rp_profiler *rp_profiler_create(const rp_profiler_desc *desc) {
    desc = desc ? desc : &(const rp_profiler_desc){0};
    rp_services services = desc->services ? *desc->services : rp_services_default();
    rp_profiler *profiler = RP_NEW(&services.allocator, rp_profiler);
    rp_zone_run *runs = rp_allocate_zeroed(&services.allocator, desc->trace_length, sizeof *runs);
    if (!profiler || !runs) {
        rp_free(&services.allocator, profiler);
        rp_free(&services.allocator, runs);
        rp_report_out_of_memory(&services);
        return NULL;
    }
    profiler->services = services;
    profiler->now = desc->now ? desc->now : monotonic_now;
    profiler->user = desc->user;
    profiler->created = profiler->frame_ended = profiler->now(profiler->user);
    profiler->runs = runs;
    profiler->run_capacity = desc->trace_length;
    profiler->node_count = 1;
    pthread_mutex_init(&profiler->lock, NULL);
    rp_profiler_name_thread(profiler, "main");
    rp_profiler_set_level(profiler, desc->level);
    return profiler;
}

void rp_profiler_destroy(rp_profiler *profiler) {
    if (!profiler) {
        return;
    }
    rp_allocator allocator = profiler->services.allocator;
    pthread_mutex_destroy(&profiler->lock);
    rp_free(&allocator, profiler->runs);
    rp_free(&allocator, profiler);
}
