// The life of the menu kit, the edges of its frames, and the names that are open.
#include "base/hash.h"
#include "base/report.h"
#include "present/ui/state.h"

rp_ui *rp_ui_create(const rp_services *services) {
    rp_ui *ui = RP_NEW(&services->allocator, rp_ui);
    if (!ui) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    ui->services = services;
    ui->now = &ui->trees[0];
    ui->before = &ui->trees[1];
    ui->now->arena.allocator = ui->before->arena.allocator = &services->allocator;
    ui->json.allocator = &services->allocator;
    return ui;
}

void rp_ui_destroy(rp_ui *ui) {
    if (!ui) {
        return;
    }
    const rp_allocator *allocator = &ui->services->allocator;
    for (size_t i = 0; i < RP_COUNT(ui->trees); i++) {
        rp_arena_free(&ui->trees[i].arena);
        RP_ARRAY_FREE(allocator, &ui->trees[i].nodes);
        rp_map_free(allocator, &ui->trees[i].by_id);
    }
    RP_ARRAY_FREE(allocator, &ui->names);
    RP_ARRAY_FREE(allocator, &ui->requests);
    rp_buffer_free(&ui->json);
    rp_free(allocator, ui);
}

// The arena is left, as texts of requests may still be in use.
static void empty(rp_node_tree *tree) {
    if (tree->by_id.count) {
        memset(tree->by_id.entries, 0, tree->by_id.capacity * sizeof(rp_map_entry));
    }
    tree->by_id.count = tree->nodes.count = 0;
    tree->menu = NULL;
}

void rp_ui_reset(rp_ui *ui) {
    empty(ui->now);
    empty(ui->before);
    ui->names.count = ui->requests.count = ui->requests_taken = 0;
    memset(ui->focuses, 0, sizeof ui->focuses);
    ui->devices.waiting_count = 0;
    ui->grabbed = 0;
    ui->has_warned = false;
}

void rp_ui_set_reduced_motion(rp_ui *ui, bool is_reduced) {
    ui->has_reduced_motion = is_reduced;
}

bool rp_ui_has_focus(const rp_ui *ui) {
    return ui->now->menu;
}

void rp_ui_begin_frame(rp_ui *ui, rp_sim *sim, float seconds) {
    rp_node_tree *next = ui->before;
    ui->before = ui->now;
    ui->now = next;
    empty(next);
    rp_arena_reset(&next->arena);
    ui->sim = sim;
    ui->seconds = rp_canvas_clamp(seconds, 0, 1);
    ui->depth = ui->requests.count = ui->requests_taken = 0;
    ui->prefers_next = ui->has_veil = false;
    size_t kept = 0;
    for (size_t i = 0; i < ui->names.count; i++) {
        if (ui->names.items[i].will_be_open) {
            ui->names.items[kept++] = (rp_ui_name){ui->names.items[i].hash, true, true};
        }
    }
    ui->names.count = kept;
    rp_ui_read_devices(ui);
}

void rp_ui_begin_overlay(rp_frame_context *cx) {
    if (cx->ui && cx->ui->depth > 0) {
        rp_ui_complain(cx->ui, "a panel, menu, row, column or list was begun and not ended");
        while (cx->ui->depth > 0) {
            rp_ui_end(cx);
        }
    }
    cx->canvas->opacity_count = 0;
    cx->canvas->layer = RP_LAYER_OVERLAY;
}

rp_status rp_ui_end_frame(rp_ui *ui) {
    rp_ui_remember_menu(ui);
    ui->veil = ui->now->menu ? rp_ui_spring(ui, ui->veil, 1, 0.2f) : (rp_spring){0};
    bool failed = ui->failed;
    ui->failed = false;
    return failed ? rp_report_out_of_memory(ui->services) : RP_OK;
}

static rp_ui_name *find_name(const rp_ui *ui, const char *name) {
    uint64_t hash = rp_hash_text(name ? name : "");
    for (size_t i = 0; ui && i < ui->names.count; i++) {
        if (ui->names.items[i].hash == hash) {
            return &ui->names.items[i];
        }
    }
    return NULL;
}

void rp_ui_open(rp_frame_context *cx, const char *name) {
    rp_ui_name *known = find_name(cx->ui, name);
    if (known) {
        known->will_be_open = true;
    } else if (cx->ui && cx->ui->names.count == RP_UI_MOST_NAMES) {
        rp_ui_complain(cx->ui, "%d menus are open, and no more can be", RP_UI_MOST_NAMES);
    } else if (cx->ui && name) {
        cx->ui->failed |= !RP_ARRAY_PUSH(&cx->ui->services->allocator, &cx->ui->names,
                                         (rp_ui_name){rp_hash_text(name), false, true});
    }
}

void rp_ui_close(rp_frame_context *cx, const char *name) {
    rp_ui_name *known = find_name(cx->ui, name);
    if (known) {
        known->will_be_open = false;
    }
}

bool rp_ui_is_open(const rp_frame_context *cx, const char *name) {
    const rp_ui_name *known = find_name(cx->ui, name);
    return known && known->is_open;
}
