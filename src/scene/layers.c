// The layers' share of a tick: which go next, how much each may do, and when reads begin.
#include "base/report.h"
#include "reprise/stream.h"
#include "reprise/time.h"
#include "scene/cell_actors.h"
#include "scene/file_supply.h"
#include "scene/layer_turn.h"
#include "scene/stream.h"
#include "sim/engine.h"

#define LAYERS_EXTENSION "layers"

RP_COMPONENT_DEFINE(rp_layer_settings, .name = "layers", .storage = RP_STORAGE_RESOURCE,
                    .doc = "How fast layers and cells come and go");
const rp_type rp_survivor_type = {.identifier = "rp_survivor",
                                  .name = "survivor",
                                  .storage = RP_STORAGE_ATTACHABLE,
                                  .doc = "Stays when a scene replaces the world"};

enum {
    MOST_JOBS = 4
};

typedef struct place_in_line {
    rp_string key;
    uint64_t order;
    int32_t priority;
    bool is_going;
} place_in_line;

typedef struct layers {
    rp_sim *sim;
    rp_world *world;
    const rp_allocator *allocator;
    rp_layer_supply *supply;
    rp_file_supply files; ///< The supply, unless a host gives another.
    bool (*is_busy)(rp_world *world, uint64_t layer);
    rp_wandering wandering;
    RP_ARRAY(place_in_line) line;
    RP_ARRAY(const char *) wanted;
    uint64_t wanted_at; ///< A moment.
} layers;

static int compare_places(const void *first, const void *second) {
    const place_in_line *a = first, *b = second;
    return a->is_going != b->is_going   ? RP_COMPARE(b->is_going, a->is_going)
           : a->priority != b->priority ? RP_COMPARE(a->priority, b->priority)
           : a->order != b->order       ? RP_COMPARE(a->order, b->order)
                                        : RP_COMPARE(a->key.key, b->key.key);
}

// Lists the layers that are at these steps, or that wish to go if `last` is RP_STEP_LEAVING.
static rp_status form_line(layers *self, rp_layer_step first, rp_layer_step last) {
    size_t count;
    const rp_layer_row *rows = rp_layer_rows(self->world, &count);
    self->line.count = 0;
    for (const rp_layer_row *row = rows; count > 0; row++, count--) {
        bool is_going =
            row->step == RP_STEP_LEAVING || (row->step == RP_STEP_LOADED && row->wants_unload);
        bool is_idle = row->step == RP_STEP_LOADED && !is_going;
        if (row->step >= first && row->step <= last && !is_idle &&
            !RP_ARRAY_PUSH(self->allocator, &self->line,
                           (place_in_line){row->key, row->order, row->priority, is_going})) {
            return rp_world_fail(self->world);
        }
    }
    RP_ARRAY_SORT(&self->line, compare_places);
    return RP_OK;
}

typedef struct survey {
    uint32_t jobs;
    bool is_replacing;      ///< The old world has gone, and the new one is not yet in play.
    uint64_t first_replace; ///< The order of the earliest that is still to come into play.
} survey;

static survey look_around(const rp_world *world) {
    size_t count;
    const rp_layer_row *rows = rp_layer_rows(world, &count);
    survey found = {.first_replace = UINT64_MAX};
    for (const rp_layer_row *row = rows; count > 0; row++, count--) {
        found.jobs += row->step >= RP_STEP_READING && row->step <= RP_STEP_NOTING &&
                      !rp_layer_is_at_gate(row);
        if (row->mode == RP_LAYER_REPLACE && row->step < RP_STEP_BUILDING && !row->is_gated) {
            found.first_replace = RP_MIN(found.first_replace, row->order);
        }
        found.is_replacing |= row->mode == RP_LAYER_REPLACE && row->step >= RP_STEP_EVICTING &&
                              row->step < RP_STEP_AT_GATE;
    }
    return found;
}

// Whatever is asked for after a replace waits until that has its actors.
static rp_status start_jobs(layers *self, uint32_t delay) {
    rp_world *world = self->world;
    survey now = look_around(world);
    RP_TRY(now.jobs < MOST_JOBS ? form_line(self, RP_STEP_QUEUED, RP_STEP_QUEUED) : RP_OK);
    for (size_t i = 0; now.jobs < MOST_JOBS && i < self->line.count; i++) {
        const rp_layer_row *row = rp_layer_row_find(world, self->line.items[i].key);
        if (row && (row->mode == RP_LAYER_CELL || row->order <= now.first_replace)) {
            rp_layer_row *started = rp_layer_row_edit(world, row);
            started->step = RP_STEP_READING;
            started->due = RP_GET_RESOURCE(world, rp_clock)->tick + RP_MAX(delay, 1u);
            now.jobs++;
        }
    }
    return RP_OK;
}

// If memory runs out, some image is only read again.
static void tell_supply(layers *self) {
    if (rp_layer_rows_changed(self->world, self->wanted_at)) {
        size_t count;
        const rp_layer_row *rows = rp_layer_rows(self->world, &count);
        self->wanted.count = 0;
        self->wanted_at = rp_world_moment(self->world);
        for (const rp_layer_row *row = rows; count > 0; row++, count--) {
            bool has_actors = row->step == RP_STEP_LEAVING && row->image && !row->has_failed;
            if (row->has_image && row->step >= RP_STEP_READING &&
                (row->step <= RP_STEP_LOADED || has_actors)) {
                (void)RP_ARRAY_PUSH(self->allocator, &self->wanted,
                                    rp_string_text(self->world, row->key));
            }
        }
    }
    self->supply->want(self->supply, self->wanted.items, self->wanted.count);
}

static rp_layer_turn turn_for(const layers *self) {
    return (rp_layer_turn){
        .sim = self->sim, .world = self->world, .supply = self->supply, .is_busy = self->is_busy};
}

// Those that go have half of the budget, and those that come have the rest.
static rp_status advance_all(layers *self, uint32_t budget) {
    RP_TRY(form_line(self, RP_STEP_READING, RP_STEP_LEAVING));
    rp_layer_turn turn = turn_for(self);
    turn.budget = budget - budget / 2;
    uint32_t reserved = budget / 2;
    for (size_t i = 0; i < self->line.count; i++) {
        turn.budget += self->line.items[i].is_going ? 0 : reserved;
        reserved = self->line.items[i].is_going ? reserved : 0;
        RP_TRY(rp_layer_advance(&turn, self->line.items[i].key));
    }
    return turn.has_released ? rp_cells_resolve_stand_ins(self->world) : RP_OK;
}

bool rp_layers_are_loading(const rp_world *world) {
    return rp_stream_is_warming_up(world) || look_around(world).is_replacing;
}

static rp_status step(void *user, float dt) {
    (void)dt;
    layers *self = user;
    rp_world *world = self->world;
    rp_layer_settings settings = *RP_GET_RESOURCE(world, rp_layer_settings);
    uint32_t budget = rp_layers_are_loading(world) ? settings.loading_budget : settings.budget;
    RP_TRY(rp_cells_put_away(world, &budget));
    RP_TRY(rp_cells_follow_wanderers(world, &self->wandering));
    RP_TRY(advance_all(self, RP_MAX(budget, 1u)));
    RP_TRY(start_jobs(self, rp_stream_is_warming_up(world) ? 1 : settings.delay));
    tell_supply(self);
    // Survivors have no floor meanwhile.
    if (look_around(world).is_replacing && RP_GET_RESOURCE(world, rp_stream_settings)->stops_time) {
        rp_sim_stop_time(self->sim);
    }
    return RP_OK;
}

static rp_status finish_started(void *user, float dt) {
    (void)dt;
    layers *self = user;
    RP_TRY(form_line(self, RP_STEP_STARTING, RP_STEP_STARTING));
    rp_layer_turn turn = turn_for(self);
    for (size_t i = 0; i < self->line.count; i++) {
        RP_TRY(rp_layer_finish(&turn, self->line.items[i].key));
    }
    return RP_OK;
}

static void restored(void *user) {
    layers *self = user;
    self->wandering.since = 0; // A move from before the checkpoint may be still to be followed.
    tell_supply(self);
}

static void destroy(void *user) {
    layers *self = user;
    rp_file_supply_free(&self->files);
    RP_ARRAY_FREE(self->allocator, &self->wandering.found);
    RP_ARRAY_FREE(self->allocator, &self->line);
    RP_ARRAY_FREE(self->allocator, &self->wanted);
    rp_free(self->allocator, self);
}

rp_status rp_layers_install(rp_sim *sim) {
    rp_world *world = rp_sim_world(sim);
    const rp_services *services = rp_world_services(world);
    RP_TRY(rp_scene_register(world));
    RP_TRY(rp_world_register(world, &rp_layer_settings_type));
    RP_TRY(rp_world_register(world, &rp_survivor_type));
    RP_TRY(rp_layer_rows_register(world));
    RP_TRY(rp_cells_register(world));
    RP_TRY(rp_stream_install(sim));
    layers *self = RP_NEW(&services->allocator, layers);
    if (!self) {
        return rp_report_out_of_memory(services);
    }
    *self = (layers){sim, world, &services->allocator, &self->files.interface,
                     .files = rp_file_supply_make(world)};
    RP_TRY(rp_sim_extend(sim, (rp_sim_extension){LAYERS_EXTENSION, RP_PHASE_BOUNDARY, step,
                                                 .destroy = destroy, .user = self}));
    RP_TRY(rp_sim_extend(
        sim, (rp_sim_extension){"layers started", RP_PHASE_STARTED, finish_started, .user = self}));
    return rp_world_add_outside_state(world,
                                      (rp_outside_state){.restored = restored, .user = self});
}

static layers *layers_of(rp_sim *sim) {
    return rp_sim_find_extension(rp_sim_world(sim), LAYERS_EXTENSION);
}

void rp_layers_set_supply(rp_sim *sim, rp_layer_supply *supply) {
    layers_of(sim)->supply = supply;
}

void rp_layers_set_wait(rp_sim *sim, bool (*is_busy)(rp_world *world, uint64_t layer)) {
    if (layers_of(sim)) {
        layers_of(sim)->is_busy = is_busy;
    }
}
