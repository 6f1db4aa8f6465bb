// Building meshes on threads of their own, since one may take many ticks.
#include "kit/geometry/workshop.h"

#include "base/errands.h"
#include "base/map.h"
#include "base/report.h"
#include "physics/model_geometry.h"

#include <stdatomic.h>

enum {
    SPARE_BYTES = 4 << 20,
};

typedef struct job {
    rp_errand errand;
    rp_mesh_order order;
    rp_mesh_outcome outcome;
    size_t size;
    uint64_t kept_in; ///< The latest round of tidying that found it in use.
    bool is_collected;
    uint64_t recipe[];
} job;

struct rp_workshop {
    rp_services services;
    rp_map by_key;
    RP_ARRAY(job *) jobs; ///< Oldest first.
    uint64_t round;
    atomic_size_t bytes;
    size_t bytes_when_tidy;
    rp_errands errands;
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

static void build(rp_errand *errand, void *owner) {
    rp_workshop *workshop = owner;
    job *work = (job *)errand;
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

rp_workshop *rp_workshop_create(const rp_services *services, uint32_t threads) {
    rp_workshop *workshop = RP_NEW(&services->allocator, rp_workshop);
    if (workshop) {
        workshop->services = rp_services_quiet(services);
        workshop->round = 1;
        rp_errands_init(&workshop->errands, workshop, threads);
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
    for (size_t i = 0; i < workshop->jobs.count; i++) {
        rp_errands_withdraw(&workshop->errands, &workshop->jobs.items[i]->errand);
    }
    rp_errands_finish(&workshop->errands);
    for (size_t i = 0; i < workshop->jobs.count; i++) {
        free_job(workshop, workshop->jobs.items[i]);
    }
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
    *work = (job){.errand.run = build, .order = *order};
    rp_copy(work->recipe, order->recipe.bytes, order->recipe.size);
    work->order.recipe.bytes = work->recipe;
    workshop->jobs.items[workshop->jobs.count++] = work;
    rp_errands_add(&workshop->errands, &work->errand);
    return true;
}

const rp_mesh_outcome *rp_workshop_collect(rp_workshop *workshop, uint64_t key) {
    job *work = rp_map_get(&workshop->by_key, key);
    if (work->is_collected) {
        return &work->outcome;
    }
    rp_errands_wait(&workshop->errands, &work->errand);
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

void rp_workshop_tidy(rp_workshop *workshop) {
    size_t spare = 0, kept = workshop->jobs.count;
    job **jobs = workshop->jobs.items;
    for (size_t i = workshop->jobs.count; i-- > 0;) {
        job *work = jobs[i];
        bool is_unused = work->kept_in != workshop->round;
        spare += is_unused && work->is_collected ? work->size : 0;
        // One that a thread has just now is left for next time.
        if (is_unused && (!work->is_collected || spare > SPARE_BYTES) &&
            rp_errands_withdraw(&workshop->errands, &work->errand)) {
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
