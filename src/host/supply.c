// Keeping what has been read of layers, for as long as the world wants it.
#include "host/supply.h"

#include "base/hash.h"
#include "base/real_time.h"
#include "base/report.h"
#include "host/scene_checks.h"
#include "scene/layers.h"
#include "sim/engine.h"
#include "world/engine.h"

#define SUPPLY_EXTENSION "supply"

enum {
    REMEMBERED_DEPARTURES = 256,
    // Half a second of rewinding.
    TICKS_FORESEEN = 60,
};

/// A layer that was unloaded, which a rewind may bring back.
typedef struct departure {
    uint64_t tick;
    char *key;
} departure;

struct rp_supply {
    rp_layer_supply interface; ///< First, since it leads back here.
    const rp_project *project;
    const rp_allocator *allocator;
    rp_world *world;
    bool has_threads;
    rp_readers *readers; ///< Null until a layer is asked for.
    RP_ARRAY(rp_stock) stocks;
    uint64_t lists, listed_at;
    bool is_going_back;
    RP_ARRAY(departure) departures; ///< Oldest first.
    rp_map warned;                  ///< By the hash of a key and an image's id.
    rp_supply_habits habits;
    bool keeps_all;
    uint64_t dice;
};

rp_supply *rp_supply_of(const rp_world *world) {
    return rp_sim_find_extension(world, SUPPLY_EXTENSION);
}

void rp_supply_set_habits(rp_supply *supply, rp_supply_habits habits) {
    supply->habits = habits;
}

void rp_supply_keep_all(rp_supply *supply, bool is_on) {
    supply->keeps_all = is_on;
}

static uint32_t roll_delay(rp_supply *supply) {
    if (supply->habits.read_delay == 0) {
        return 0;
    }
    supply->dice = rp_hash_pair(supply->dice, (uint64_t)(rp_seconds_now() * 1e9));
    return (uint32_t)(supply->dice % ((uint64_t)supply->habits.read_delay + 1));
}

// Lists change little from one tick to the next, so the search starts at `likely`.
static rp_stock *find(const rp_supply *supply, const char *key, uint64_t hash, size_t likely) {
    size_t count = supply->stocks.count;
    for (size_t i = 0, at = likely < count ? likely : 0; i < count; i++) {
        rp_stock *stock = &supply->stocks.items[at];
        if (stock->key_hash == hash && strcmp(stock->reading->key, key) == 0) {
            return stock;
        }
        at = at + 1 < count ? at + 1 : 0;
    }
    return NULL;
}

static rp_stock *order(rp_supply *supply, const char *key, size_t rank) {
    uint64_t hash = rp_hash_text(key);
    rp_stock *stock = find(supply, key, hash, rank);
    if (stock) {
        return stock;
    }
    if (!supply->readers) {
        supply->readers = rp_readers_create(&supply->project->services, supply->has_threads);
    }
    if (!supply->readers ||
        !RP_ARRAY_RESERVE(supply->allocator, &supply->stocks, supply->stocks.count + 1)) {
        return NULL;
    }
    rp_reading *reading = rp_readers_start(supply->readers, supply->world, supply->project->scenes,
                                           key, rank, roll_delay(supply));
    if (!reading) {
        return NULL;
    }
    stock = &supply->stocks.items[supply->stocks.count++];
    *stock = (rp_stock){.reading = reading, .key_hash = hash, .wanted_in = supply->lists};
    return stock;
}

rp_stock *rp_supply_order(rp_supply *supply, const char *key) {
    return order(supply, key, 0);
}

rp_stock *rp_supply_stock_at(rp_supply *supply, size_t index) {
    return index < supply->stocks.count ? &supply->stocks.items[index] : NULL;
}

bool rp_supply_is_read(rp_supply *supply, const rp_stock *stock) {
    return stock->bound || rp_readers_is_done(supply->readers, stock->reading);
}

// The last takes its place.
static void drop(rp_supply *supply, rp_stock *stock) {
    rp_bound_image_destroy(stock->bound);
    rp_readers_drop(supply->readers, stock->reading);
    *stock = supply->stocks.items[--supply->stocks.count];
}

static void remember_departure(rp_supply *supply, const char *key) {
    if (supply->departures.count == REMEMBERED_DEPARTURES) {
        departure *items = supply->departures.items;
        rp_free(supply->allocator, items[0].key);
        memmove(items, items + 1, --supply->departures.count * sizeof *items);
    }
    size_t size = strlen(key) + 1;
    departure gone = {supply->listed_at, rp_allocate(supply->allocator, size)};
    if (gone.key && RP_ARRAY_PUSH(supply->allocator, &supply->departures, gone)) {
        memcpy(gone.key, key, size);
    } else {
        rp_free(supply->allocator, gone.key);
    }
}

// Running out of memory here only makes a later wait longer.
static void keep_wanted(rp_supply *supply, const char *key, size_t rank, bool is_foreseen) {
    rp_stock *stock = order(supply, key, rank);
    if (stock) {
        stock->is_foreseen = is_foreseen;
        stock->wanted_in = supply->lists;
    }
    if (stock && !stock->bound) {
        rp_readers_rank(supply->readers, stock->reading, rank);
    }
}

// What was unloaded just before this tick is what going further back will show.
static void foresee_rewind(rp_supply *supply, size_t first_rank) {
    size_t left = supply->departures.count;
    for (; left > 0 && supply->departures.items[left - 1].tick > supply->listed_at; left--) {
        rp_free(supply->allocator, supply->departures.items[left - 1].key);
    }
    supply->departures.count = left;
    for (; left > 0; left--) {
        const departure *gone = &supply->departures.items[left - 1];
        if (gone->tick + TICKS_FORESEEN < supply->listed_at) {
            return;
        }
        keep_wanted(supply, gone->key, first_rank++, true);
    }
}

static void want(rp_layer_supply *interface, const char *const *keys, size_t count) {
    rp_supply *supply = (rp_supply *)interface;
    if (count == 0 && !supply->readers) {
        return;
    }
    uint64_t tick = RP_GET_RESOURCE(supply->world, rp_clock)->tick;
    supply->is_going_back =
        tick == supply->listed_at ? supply->is_going_back : tick < supply->listed_at;
    supply->listed_at = tick;
    supply->lists++;
    if (supply->is_going_back) {
        foresee_rewind(supply, count);
    }
    for (size_t i = 0; i < count; i++) {
        keep_wanted(supply, keys[i], i, false);
    }
    for (size_t i = supply->stocks.count; i-- > 0;) {
        rp_stock *stock = &supply->stocks.items[i];
        if (stock->wanted_in == supply->lists || supply->keeps_all) {
            continue;
        }
        if (supply->habits.foresees_rewinds && !stock->is_foreseen && !supply->is_going_back) {
            remember_departure(supply, stock->reading->key);
        }
        drop(supply, stock);
    }
    if (supply->readers) {
        rp_readers_tidy(supply->readers);
    }
}

typedef struct sieve {
    rp_reporter reporter;
    bool drops_warnings, has_warned;
} sieve;

static void sift(void *user, const rp_diagnostic *diagnostic) {
    sieve *state = user;
    bool is_warning = diagnostic->severity == RP_SEVERITY_WARNING;
    state->has_warned |= is_warning;
    if (!is_warning || !state->drops_warnings) {
        state->reporter.report(state->reporter.user, diagnostic);
    }
}

// A cell may come and go many times, and its warnings are the same each time.
static void bind(rp_supply *supply, rp_stock *stock) {
    RP_ZONE(rp_world_services(supply->world)->profiler, "bind layer");
    rp_reading *reading = stock->reading;
    uint64_t id = reading->image ? rp_image_id(reading->image) : 0;
    uint64_t version = rp_hash_pair(stock->key_hash, id) | 1;
    sieve state = {.reporter = rp_world_services(supply->world)->reporter,
                   .drops_warnings = rp_map_get(&supply->warned, version) != NULL};
    rp_reporter sifter = {.report = sift, .user = &state};
    rp_reading_report(reading, sifter);
    if (reading->image) {
        rp_scene_checks checks = rp_built_in_checks;
        checks.user = reading->hold;
        rp_world_set_reporter(supply->world, sifter);
        stock->bound = rp_image_bind(reading->image, supply->world, &checks);
        rp_world_set_reporter(supply->world, state.reporter);
    }
    if (state.has_warned) {
        rp_map_put(supply->allocator, &supply->warned, version, supply);
    }
}

rp_stock *rp_supply_take(rp_supply *supply, const char *key) {
    rp_stock *stock = order(supply, key, 0);
    if (!stock) {
        rp_report_out_of_memory(rp_world_services(supply->world));
        return NULL;
    }
    if (!stock->bound) {
        rp_readers_wait(supply->readers, stock->reading);
        bind(supply, stock);
    }
    if (!stock->bound) {
        drop(supply, stock);
        return NULL;
    }
    return stock;
}

static rp_bound_image *take(rp_layer_supply *interface, const char *key) {
    const rp_stock *stock = rp_supply_take((rp_supply *)interface, key);
    return stock ? stock->bound : NULL;
}

static void destroy(void *user) {
    rp_supply *supply = user;
    const rp_allocator *allocator = supply->allocator;
    while (supply->stocks.count > 0) {
        drop(supply, &supply->stocks.items[0]);
    }
    rp_readers_destroy(supply->readers);
    for (size_t i = 0; i < supply->departures.count; i++) {
        rp_free(allocator, supply->departures.items[i].key);
    }
    RP_ARRAY_FREE(allocator, &supply->departures);
    RP_ARRAY_FREE(allocator, &supply->stocks);
    rp_map_free(allocator, &supply->warned);
    rp_free(allocator, supply);
}

rp_status rp_supply_install(const rp_project *project, rp_sim *sim) {
    rp_supply *supply = RP_NEW(&project->services.allocator, rp_supply);
    if (!supply) {
        return rp_report_out_of_memory(&project->services);
    }
    *supply = (rp_supply){.interface = {.want = want, .take = take},
                          .project = project,
                          .allocator = &project->services.allocator,
                          .world = rp_sim_world(sim),
                          .has_threads = rp_sim_jobs(sim) != NULL};
    return rp_sim_extend(
        sim, (rp_sim_extension){.name = SUPPLY_EXTENSION, .destroy = destroy, .user = supply});
}

void rp_supply_connect(rp_sim *sim) {
    rp_layers_set_supply(sim, &rp_supply_of(rp_sim_world(sim))->interface);
}
