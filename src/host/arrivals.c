// Waiting for layers, postponing them, and journalling what came of their reads.
#include "base/report.h"
#include "host/state.h"
#include "host/supply.h"
#include "scene/layers.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    // A window that is hidden draws nothing, and its game must go on.
    MOST_UPLOAD_WAITS = 30,
    ID_SIZE = 17,
};

static const rp_journal_entry *find_entry(rp_journal journal, rp_journal_kind kind,
                                          const char *key) {
    for (size_t i = 0; i < journal.count; i++) {
        if (journal.entries[i].kind == kind && strcmp(journal.entries[i].name, key) == 0) {
            return &journal.entries[i];
        }
    }
    return NULL;
}

static bool is_settled(rp_journal journal, const char *key) {
    return find_entry(journal, RP_JOURNAL_POSTPONE, key) ||
           find_entry(journal, RP_JOURNAL_FAILURE, key);
}

static void spell_id(const rp_stock *stock, char id[static ID_SIZE]) {
    snprintf(id, ID_SIZE, "%016" PRIx64, rp_image_id(stock->reading->image));
}

static rp_status add_entry(rp_host *host, rp_journal_kind kind, const char *key, const char *id) {
    rp_journal_entry entry = {.kind = kind,
                              .name = rp_arena_text(&host->call_texts, key, strlen(key)),
                              .arguments = rp_arena_text(&host->call_texts, id, strlen(id))};
    return entry.name && entry.arguments ? rp_host_add_entry(host, entry)
                                         : rp_report_out_of_memory(host->services);
}

static bool may_postpone(const rp_host *host) {
    return (host->desc.postpones || rp_host_follows_lifecycle(host)) && !host->retrace.is_playing &&
           !host->lifecycle.first_ring.is_coming;
}

static bool is_drawn(const rp_asset_data *asset) {
    return asset->kind == RP_ASSET_MODEL || asset->kind == RP_ASSET_TEXTURE;
}

static bool is_uploaded(const rp_host *host, rp_supply *supply, const rp_stock *stock) {
    if (!rp_supply_is_read(supply, stock)) {
        return false;
    }
    size_t count;
    const rp_coming_asset *assets = rp_hold_fetched(stock->reading->hold, &count);
    while (count > 0 && !is_drawn(assets[count - 1].asset)) {
        count--;
    }
    return count == 0 ||
           (stock->first_frame && host->arrivals.uploaded_frame >= stock->first_frame);
}

static rp_status await_image(rp_host *host, rp_supply *supply, const char *key) {
    rp_stock *stock = rp_supply_order(supply, key);
    if (stock && may_postpone(host) && !rp_supply_is_read(supply, stock)) {
        return add_entry(host, RP_JOURNAL_POSTPONE, key, "");
    }
    stock = rp_supply_take(supply, key);
    if (!stock) {
        return add_entry(host, RP_JOURNAL_FAILURE, key, "");
    }
    uint64_t tick = rp_host_tick(host);
    bool is_announced = tick > 0 && stock->needed_until == tick;
    stock->needed_until = tick + 1;
    if (is_announced) {
        return RP_OK;
    }
    char id[ID_SIZE];
    spell_id(stock, id);
    return add_entry(host, RP_JOURNAL_ARRIVAL, key, id);
}

static rp_status await_upload(rp_host *host, rp_supply *supply, const char *key) {
    bool may_wait = host->arrivals.has_renderer && may_postpone(host);
    rp_stock *stock = may_wait ? rp_supply_order(supply, key) : NULL;
    if (!stock || stock->upload_waits == MOST_UPLOAD_WAITS || is_uploaded(host, supply, stock)) {
        return RP_OK;
    }
    stock->upload_waits++;
    return add_entry(host, RP_JOURNAL_POSTPONE, key, "");
}

void rp_host_prepare_supply(const rp_host *host) {
    rp_supply_set_habits(rp_supply_of(host->world),
                         (rp_supply_habits){.read_delay = host->desc.read_delay,
                                            .foresees_rewinds = host->desc.has_player});
}

bool rp_host_layers_are_read(const rp_host *host) {
    bool are_read = true;
    rp_layer_need need;
    for (size_t cursor = 0; rp_layers_next_need(host->world, &cursor, &need);) {
        rp_supply *supply = rp_supply_of(host->world);
        const rp_stock *stock =
            need.stage == RP_LAYER_ENTITIES ? rp_supply_order(supply, need.key) : NULL;
        are_read &= !stock || rp_supply_is_read(supply, stock);
    }
    return are_read;
}

rp_status rp_host_await_layers(rp_host *host) {
    if (rp_layers_replaced_by(host->world)[0]) {
        rp_assets_leave_scene(host->world);
    }
    rp_layer_need need;
    for (size_t cursor = 0; rp_layers_next_need(host->world, &cursor, &need);) {
        if (!is_settled((rp_journal){host->journal.items, host->journal.count}, need.key)) {
            RP_ZONE(host->services->profiler, "await layer");
            rp_supply *supply = rp_supply_of(host->world);
            RP_TRY(need.stage == RP_LAYER_GPU ? await_upload(host, supply, need.key)
                                              : await_image(host, supply, need.key));
        }
    }
    return RP_OK;
}

static void report_difference(rp_host *host, const char *key, const char *how) {
    host->arrivals.differs = true;
    rp_report_error(host->services, RP_CODE_LAYER_DIFFERS,
                    rp_place_of_file(host->desc.replay->path),
                    "the layer \"%s\", which the recorded run read at tick %" PRIu64 ", %s", key,
                    rp_host_tick(host), how);
}

static void check_arrival(rp_host *host, const rp_stock *stock, const char *key,
                          const rp_journal_entry *recorded) {
    char id[ID_SIZE];
    if (!stock) {
        report_difference(host, key,
                          host->desc.project->scenes.folder
                              ? "cannot be read here; put its scene back to replay this"
                              : "cannot be read with no project; add --project PROJECT");
    } else if (recorded && (spell_id(stock, id), strcmp(id, recorded->arguments) != 0)) {
        report_difference(host, key,
                          "has been edited since; put its scene back, or --seek past the edit if "
                          "it was made during the run");
    }
}

void rp_host_await_recorded_layers(rp_host *host, rp_journal journal) {
    rp_layer_need need;
    for (size_t cursor = 0; rp_layers_next_need(host->world, &cursor, &need);) {
        if (need.stage != RP_LAYER_ENTITIES || is_settled(journal, need.key)) {
            continue;
        }
        const rp_journal_entry *recorded = find_entry(journal, RP_JOURNAL_ARRIVAL, need.key);
        const rp_stock *stock = rp_supply_take(rp_supply_of(host->world), need.key);
        if (rp_host_replay_is_checked(host)) {
            check_arrival(host, stock, need.key, recorded);
        }
    }
}

void rp_frontend_uploaded(rp_host *host, uint64_t frame) {
    host->arrivals.has_renderer = true;
    host->arrivals.uploaded_frame = frame;
}

// If memory runs out, the rest are uploaded as they are first drawn.
static void add_coming(rp_host *host, const rp_stock *stock) {
    size_t count;
    const rp_coming_asset *assets = rp_hold_fetched(stock->reading->hold, &count);
    for (size_t i = 0; i < count; i++) {
        (void)RP_ARRAY_PUSH(&host->services->allocator, &host->arrivals.coming, assets[i]);
    }
}

const rp_coming_asset *rp_host_coming_assets(rp_host *host, size_t *count) {
    rp_arrivals *arrivals = &host->arrivals;
    rp_supply *supply = rp_supply_of(host->world);
    uint64_t frame = rp_mailbox_published(rp_presenter_mailbox(host->presenter)) + 1;
    arrivals->coming.count = 0;
    rp_stock *stock;
    for (size_t i = 0; arrivals->has_renderer && (stock = rp_supply_stock_at(supply, i)); i++) {
        if (!rp_supply_is_read(supply, stock)) {
            continue;
        }
        // What a loaded layer has behind the camera stays on the GPU too, for when that turns.
        stock->first_frame = stock->first_frame ? stock->first_frame : frame;
        add_coming(host, stock);
    }
    *count = arrivals->coming.count;
    return arrivals->coming.items;
}
