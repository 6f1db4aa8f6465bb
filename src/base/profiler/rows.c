// Smoothing zones' times over frames, and listing them as a tree.
#include "base/memory.h"
#include "base/profiler/state.h"

#define SMOOTHING_SECONDS 0.5f
#define PEAK_SECONDS 2.0f
// A zone that runs only now and then keeps its row this long, so that the list holds still.
#define RECENT_NANOSECONDS 3000000000u

static void fold(rp_zone_node *node, float weight, float peak_kept, uint64_t now) {
    uint64_t calls = atomic_exchange(&node->calls, 0);
    uint64_t nanoseconds = atomic_exchange(&node->nanoseconds, 0);
    float milliseconds = (float)nanoseconds * 1e-6f;
    node->mean_milliseconds += (milliseconds - node->mean_milliseconds) * weight;
    node->mean_calls += ((float)calls - node->mean_calls) * weight;
    node->peak_milliseconds = RP_MAX(milliseconds, node->peak_milliseconds * peak_kept);
    if (calls) {
        node->last_seen = now;
    }
    node->is_recent = calls || (node->is_recent && now - node->last_seen < RECENT_NANOSECONDS);
    if (!node->is_recent) {
        node->mean_milliseconds = node->mean_calls = node->peak_milliseconds = 0;
    }
}

void rp_profiler_end_frame(rp_profiler *profiler) {
    if (!profiler) {
        return;
    }
    uint64_t now = profiler->now(profiler->user);
    float seconds = (float)(now - profiler->frame_ended) * 1e-9f;
    profiler->frame_ended = now;
    // Counting the frames makes the first ones a plain mean, which does not creep up from zero.
    profiler->history = 1 + profiler->history * RP_MAX(1 - seconds / SMOOTHING_SECONDS, 0);
    pthread_mutex_lock(&profiler->lock);
    // Backwards, since a node comes after its parent.
    for (uint32_t i = profiler->node_count; i-- > 1;) {
        rp_zone_node *node = &profiler->nodes[i];
        rp_zone_node *parent = &profiler->nodes[node->parent];
        if (node->parent && parent->is_thread) {
            parent->nanoseconds += node->nanoseconds;
            parent->calls += node->calls;
        }
        fold(node, 1 / profiler->history, RP_MAX(1 - seconds / PEAK_SECONDS, 0), now);
    }
    pthread_mutex_unlock(&profiler->lock);
}

typedef struct listing {
    const rp_zone_node *nodes;
    rp_profile_row *rows;
    size_t count, capacity;
    bool is_on_main_thread;
} listing;

static void list_children(listing *list, uint32_t parent, uint32_t depth, bool threads) {
    for (uint32_t i = list->nodes[parent].first_child; i && list->count < list->capacity;
         i = list->nodes[i].next_sibling) {
        const rp_zone_node *node = &list->nodes[i];
        if (node->is_recent && node->is_thread == threads) {
            list->rows[list->count++] = (rp_profile_row){
                .name = node->name,
                .detail = node->detail,
                .depth = depth,
                .is_on_main_thread = list->is_on_main_thread,
                .milliseconds = node->mean_milliseconds,
                .peak_milliseconds = node->peak_milliseconds,
                .calls = node->mean_calls,
            };
            list_children(list, i, depth + 1, false);
        }
    }
}

size_t rp_profiler_rows(rp_profiler *profiler, rp_profile_row *rows, size_t capacity) {
    if (!profiler) {
        return 0;
    }
    listing list = {profiler->nodes, rows, 0, capacity, true};
    pthread_mutex_lock(&profiler->lock);
    list_children(&list, 0, 0, false);
    list.is_on_main_thread = false;
    list_children(&list, 0, 0, true);
    pthread_mutex_unlock(&profiler->lock);
    return list.count;
}
