// Building meshes on threads of their own, since one may take many ticks.
#include "kit/geometry/workshop.h"

#include "base/map.h"
#include "base/report.h"
#include "physics/model_geometry.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MOST_THREADS = 4,
    SPARE_BYTES = 4 << 20,
};

typedef struct job {
    rp_mesh_order order;
    rp_mesh_outcome outcome;
    size_t size;
    uint64_t kept_in; ///< The latest round of tidying that found it in use.
    bool is_collected;
    bool is_begun, is_done; ///< These and the next need the lock.
    struct job *next;
    uint64_t recipe[];
} job;

struct rp_workshop {
    rp_services services;
    rp_map by_key;
    RP_ARRAY(job *) jobs; ///< Oldest first.
    uint64_t round;
    atomic_size_t bytes;
    size_t bytes_when_tidy;
    pthread_t threads[MOST_THREADS];
    uint32_t thread_count, most_threads;

    pthread_mutex_t lock;
    pthread_cond_t has_work, has_news;
    job *first_waiting, **waiting_end;
    uint32_t unfinished;
    bool is_ending;
};

typedef struct generating {
    const rp_builder *builder;
    rp_mesh_draft *draft;
    rp_bytes input;
} generating;

static void generate(void *data) {
    const generating *what = data;
    what->builder->build(what->draft, what->input.bytes, what->input.size);
}

static void fill_draft(job *work, rp_mesh_draft *draft) {
    rp_recipe recipe;
    rp_trapped trapped;
    if (!rp_recipe_read(work->order.recipe, &recipe)) {
        rp_mesh_refuse(draft, "its recipe is damaged");
    } else if (recipe.kind != RP_SOURCE_GENERATED) {
        rp_recipe_build(&recipe, draft);
    } else if (!work->order.builder && recipe.lists[0].size > 0) {
        rp_mesh_refuse(draft, "there is no builder \"%.100s\"; declare one with RP_BUILDER",
                       (const char *)recipe.lists[0].bytes);
    } else if (work->order.builder &&
               !rp_trap_run(&work->order.watchdog, generate,
                            &(generating){work->order.builder, draft, recipe.lists[1]}, &trapped)) {
        rp_trapped *kept = rp_allocate(draft->allocator, sizeof *kept);
        work->outcome.trapped = kept ? memcpy(kept, &trapped, sizeof trapped) : NULL;
        draft->is_out_of_memory |= !kept;
        rp_mesh_refuse(draft, "its builder crashed");
    }
}

static bool make_mesh(const rp_services *services, job *work, const rp_mesh_draft *draft) {
    rp_built_mesh *mesh = &work->outcome.mesh;
    size_t size;
    mesh->has_colors = rp_mesh_draft_has_colors(draft);
    mesh->model = rp_mesh_draft_model(services, draft, &size);
    if (!mesh->model) {
        return false;
    }
    rp_model_data untrimmed = mesh->model->model;
    rp_mesh_data solid_part = *untrimmed.meshes;
    solid_part.index_count -= (uint32_t)draft->trim_count;
    untrimmed.meshes = &solid_part;
    mesh->solid = rp_solid_make(&services->allocator, &untrimmed,
                                work->order.is_for_collider ? &work->order.scale : NULL);
    work->size += 2 * size; // The collider takes about as much again.
    return mesh->solid != NULL;
}

static void build(rp_workshop *workshop, job *work) {
    rp_mesh_draft draft = {.allocator = &workshop->services.allocator};
    fill_draft(work, &draft);
    rp_mesh_draft_complete(&draft);
    bool has_mesh = !draft.problem[0] && !draft.is_out_of_memory && draft.indices.count > 0;
    work->size = sizeof *work + work->order.recipe.size;
    work->outcome.is_out_of_memory =
        draft.is_out_of_memory || (has_mesh && !make_mesh(&workshop->services, work, &draft));
    memcpy(work->outcome.problem, draft.problem, sizeof draft.problem);
    rp_mesh_draft_free(&draft);
    workshop->bytes += work->size;
}

// The three from here on have the lock.

static void leave_queue(rp_workshop *workshop, const job *work) {
    job **link = &workshop->first_waiting;
    while (*link != work) {
        link = &(*link)->next;
    }
    *link = work->next;
    workshop->waiting_end = work->next ? workshop->waiting_end : link;
}

static void perform(rp_workshop *workshop, job *work) {
    leave_queue(workshop, work);
    work->is_begun = true;
    pthread_mutex_unlock(&workshop->lock);
    build(workshop, work);
    pthread_mutex_lock(&workshop->lock);
    work->is_done = true;
    workshop->unfinished--;
    pthread_cond_broadcast(&workshop->has_news);
}

static void *labour(void *user) {
    rp_workshop *workshop = user;
    pthread_mutex_lock(&workshop->lock);
    while (!workshop->is_ending) {
        if (workshop->first_waiting) {
            perform(workshop, workshop->first_waiting);
        } else {
            pthread_cond_wait(&workshop->has_work, &workshop->lock);
        }
    }
    pthread_mutex_unlock(&workshop->lock);
    return NULL;
}

rp_workshop *rp_workshop_create(const rp_services *services, uint32_t threads) {
    rp_workshop *workshop = RP_NEW(&services->allocator, rp_workshop);
    if (workshop) {
        workshop->services = rp_services_quiet(services);
        workshop->most_threads = RP_MIN(threads, (uint32_t)MOST_THREADS);
        workshop->waiting_end = &workshop->first_waiting;
        workshop->round = 1;
        pthread_mutex_init(&workshop->lock, NULL);
        pthread_cond_init(&workshop->has_work, NULL);
        pthread_cond_init(&workshop->has_news, NULL);
    }
    return workshop;
}

static void free_job(rp_workshop *workshop, job *work) {
    const rp_allocator *allocator = &workshop->services.allocator;
    workshop->bytes -= work->size;
    rp_map_remove(&workshop->by_key, work->order.key);
    rp_asset_release(work->outcome.mesh.model);
    rp_solid_destroy(allocator, (rp_solid *)work->outcome.mesh.solid);
    rp_free(allocator, (void *)work->outcome.trapped);
    rp_free(allocator, work);
}

void rp_workshop_destroy(rp_workshop *workshop) {
    if (!workshop) {
        return;
    }
    pthread_mutex_lock(&workshop->lock);
    workshop->is_ending = true;
    pthread_cond_broadcast(&workshop->has_work);
    pthread_mutex_unlock(&workshop->lock);
    for (uint32_t i = 0; i < workshop->thread_count; i++) {
        pthread_join(workshop->threads[i], NULL);
    }
    for (size_t i = 0; i < workshop->jobs.count; i++) {
        free_job(workshop, workshop->jobs.items[i]);
    }
    pthread_cond_destroy(&workshop->has_news);
    pthread_cond_destroy(&workshop->has_work);
    pthread_mutex_destroy(&workshop->lock);
    rp_allocator allocator = workshop->services.allocator;
    rp_map_free(&allocator, &workshop->by_key);
    RP_ARRAY_FREE(&allocator, &workshop->jobs);
    rp_free(&allocator, workshop);
}

bool rp_workshop_has(const rp_workshop *workshop, uint64_t key) {
    return rp_map_get(&workshop->by_key, key) != NULL;
}

bool rp_workshop_order(rp_workshop *workshop, const rp_mesh_order *order) {
    const rp_allocator *allocator = &workshop->services.allocator;
    job *work = rp_allocate(allocator, sizeof *work + order->recipe.size);
    if (!work || !RP_ARRAY_RESERVE(allocator, &workshop->jobs, workshop->jobs.count + 1) ||
        !rp_map_put(allocator, &workshop->by_key, order->key, work)) {
        rp_free(allocator, work);
        return false;
    }
    *work = (job){.order = *order};
    rp_copy(work->recipe, order->recipe.bytes, order->recipe.size);
    work->order.recipe.bytes = work->recipe;
    workshop->jobs.items[workshop->jobs.count++] = work;
    pthread_mutex_lock(&workshop->lock);
    *workshop->waiting_end = work;
    workshop->waiting_end = &work->next;
    bool wants_thread = ++workshop->unfinished > workshop->thread_count;
    pthread_mutex_unlock(&workshop->lock);
    pthread_cond_signal(&workshop->has_work);
    if (wants_thread && workshop->thread_count < workshop->most_threads) {
        bool has_started =
            pthread_create(&workshop->threads[workshop->thread_count], NULL, labour, workshop) == 0;
        workshop->thread_count += has_started;
        workshop->most_threads = has_started ? workshop->most_threads : workshop->thread_count;
    }
    return true;
}

const rp_mesh_outcome *rp_workshop_collect(rp_workshop *workshop, uint64_t key) {
    job *work = rp_map_get(&workshop->by_key, key);
    if (work->is_collected) {
        return &work->outcome;
    }
    pthread_mutex_lock(&workshop->lock);
    if (!work->is_begun) {
        perform(workshop, work);
    }
    while (!work->is_done) {
        pthread_cond_wait(&workshop->has_news, &workshop->lock);
    }
    pthread_mutex_unlock(&workshop->lock);
    work->is_collected = true;
    return &work->outcome;
}

bool rp_workshop_is_crowded(const rp_workshop *workshop) {
    return workshop->bytes > workshop->bytes_when_tidy + SPARE_BYTES / 4;
}

void rp_workshop_keep(rp_workshop *workshop, uint64_t key) {
    job *work = key ? rp_map_get(&workshop->by_key, key) : NULL;
    if (work) {
        work->kept_in = workshop->round;
    }
}

// One that a thread has just now is left for next time.
static bool withdraw(rp_workshop *workshop, const job *work) {
    pthread_mutex_lock(&workshop->lock);
    bool is_free = work->is_done || !work->is_begun;
    if (!work->is_begun) {
        leave_queue(workshop, work);
        workshop->unfinished--;
    }
    pthread_mutex_unlock(&workshop->lock);
    return is_free;
}

void rp_workshop_tidy(rp_workshop *workshop) {
    size_t spare = 0, kept = workshop->jobs.count;
    job **jobs = workshop->jobs.items;
    for (size_t i = workshop->jobs.count; i-- > 0;) {
        job *work = jobs[i];
        bool is_unused = work->kept_in != workshop->round;
        spare += is_unused && work->is_collected ? work->size : 0;
        if (is_unused && (!work->is_collected || spare > SPARE_BYTES) && withdraw(workshop, work)) {
            free_job(workshop, work);
        } else {
            jobs[--kept] = work;
        }
    }
    workshop->jobs.count -= kept;
    memmove((void *)jobs, (const void *)(jobs + kept), workshop->jobs.count * sizeof(job *));
    workshop->round++;
    workshop->bytes_when_tidy = workshop->bytes;
}
