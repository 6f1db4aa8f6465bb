// Finding the rows.
#include "editor/panels/rows.h"

#include "base/real_time.h"
#include "edit/outline.h"
#include "world/prefabs.h"

static bool is_unfolded(const ed_app *app, rp_entity actor) {
    uint64_t uid = ed_uid_of(app, actor);
    return uid && rp_map_get(&app->hierarchy.unfolded, uid);
}

static bool list_row(ed_app *app, rp_entity actor, uint32_t depth) {
    return RP_ARRAY_PUSH(&app->services->allocator, &app->hierarchy.live,
                         (ed_live_row){ed_uid_of(app, actor), depth});
}

static void list_tree(ed_app *app, rp_entity at) {
    const rp_world *world = ed_world(app);
    for (uint32_t depth = 0; list_row(app, at, depth);) {
        rp_entity next = is_unfolded(app, at) ? rp_actor_first_child(world, at) : (rp_entity){0};
        depth += !rp_entity_is_null(next);
        while (rp_entity_is_null(next) && depth > 0) {
            next = rp_actor_next_sibling(world, at);
            at = rp_actor_parent(world, at);
            depth -= rp_entity_is_null(next);
        }
        if (rp_entity_is_null(next)) {
            return;
        }
        at = next;
    }
}

static int compare_handles(const void *first, const void *second) {
    return RP_COMPARE(((const rp_entity *)first)->index, ((const rp_entity *)second)->index);
}

// It costs a step for each actor, so a running game pays a fiftieth of its time for it at most.
static void list_living(ed_app *app) {
    ed_hierarchy *hierarchy = &app->hierarchy;
    rp_world *world = ed_world(app);
    bool is_filtered = app->editor->document->is_filtered;
    double start = rp_seconds_now();
    RP_ARRAY(rp_entity) tops = {0};
    for (rp_iterator each = RP_EACH(world, RP_WITH(rp_actor), RP_OPTIONAL_READ(rp_inactive));
         rp_iterator_next(&each);) {
        for (uint32_t i = 0; i < each.count; i++) {
            rp_entity actor = each.entities[i];
            if (is_filtered ? rp_filter_matches(app->editor->filter, world, actor, NULL)
                            : rp_entity_is_null(rp_actor_parent(world, actor))) {
                (void)RP_ARRAY_PUSH(&app->services->allocator, &tops, actor);
            }
        }
    }
    RP_ARRAY_SORT(&tops, compare_handles);
    hierarchy->live.count = 0;
    for (size_t i = 0; i < tops.count; i++) {
        if (is_filtered) {
            list_row(app, tops.items[i], 0);
        } else {
            list_tree(app, tops.items[i]);
        }
    }
    RP_ARRAY_FREE(&app->services->allocator, &tops);
    hierarchy->is_stale = false;
    hierarchy->listed_tick = rp_host_tick(ed_host(app));
    hierarchy->list_again_at = app->time + 50 * (rp_seconds_now() - start);
}

size_t ed_count_rows(ed_app *app) {
    ed_hierarchy *hierarchy = &app->hierarchy;
    if (!ed_host(app)) {
        return rp_outline_row_count(app->editor->document);
    }
    if (hierarchy->is_stale || (hierarchy->listed_tick != rp_host_tick(ed_host(app)) &&
                                app->time >= hierarchy->list_again_at)) {
        list_living(app);
    }
    return hierarchy->live.count;
}

static ed_row inner_row(ed_app *app, rp_outline_row place) {
    const rp_prefab *prefab = rp_prefab_find(ed_world(app), place.node->excerpt->prefab);
    ed_row row = {.depth = place.depth, .is_inner = true};
    row.actor = rp_actor_find(ed_world(app), ed_format(app, "%s/%s", place.node->excerpt->id,
                                                       prefab->parts[place.part].id));
    for (uint32_t part = place.part; part > 0; part = prefab->parts[part].parent) {
        row.depth++;
    }
    return row;
}

ed_row ed_row_at(ed_app *app, size_t index) {
    const rp_world *world = ed_world(app);
    bool is_filtered = app->editor->document->is_filtered;
    if (ed_host(app)) {
        ed_live_row live = app->hierarchy.live.items[index];
        rp_entity actor = rp_actor_find_uid(world, live.uid);
        return (ed_row){.actor = actor,
                        .depth = live.depth,
                        .is_open = is_unfolded(app, actor),
                        .has_children = !is_filtered && !rp_entity_is_null(actor) &&
                                        !rp_entity_is_null(rp_actor_first_child(world, actor))};
    }
    rp_outline_row place = rp_outline_row_at(app->editor->document, index);
    rp_node *node = place.node;
    return place.part
               ? inner_row(app, place)
               : (ed_row){.actor = rp_actor_find(world, node->excerpt->id),
                          .node = node,
                          .depth = place.depth,
                          .has_children = !is_filtered && (node->children || node->inner_count),
                          .is_open = node->is_open,
                          .is_context = is_filtered && !node->is_match};
}

void ed_fold_row(ed_app *app, ed_row row) {
    ed_hierarchy *hierarchy = &app->hierarchy;
    if (row.node) {
        row.node->is_open = !row.is_open;
        rp_outline_refresh(app->editor->document, row.node);
    } else if (row.is_open) {
        rp_map_remove(&hierarchy->unfolded, ed_uid_of(app, row.actor));
    } else {
        rp_map_put(&app->services->allocator, &hierarchy->unfolded, ed_uid_of(app, row.actor),
                   hierarchy);
    }
    hierarchy->is_stale = true;
}

static bool reveal_living(ed_app *app, rp_entity actor, size_t *index) {
    for (rp_entity above = actor;
         !rp_entity_is_null(above = rp_actor_parent(ed_world(app), above));) {
        if (!is_unfolded(app, above)) {
            ed_fold_row(app, (ed_row){.actor = above});
        }
    }
    size_t count = ed_count_rows(app);
    uint64_t uid = ed_uid_of(app, actor);
    for (*index = 0; *index < count && app->hierarchy.live.items[*index].uid != uid;) {
        ++*index;
    }
    return *index < count;
}

bool ed_reveal_row(ed_app *app, rp_entity actor, size_t *index) {
    if (rp_entity_is_null(actor) || ed_host(app)) {
        return !rp_entity_is_null(actor) && reveal_living(app, actor, index);
    }
    rp_document *document = app->editor->document;
    const char *id = ed_id_of(app, actor);
    rp_node *node = rp_document_owner(document, id);
    if (!node || !rp_outline_reveal(document, node, index)) {
        return false;
    }
    size_t length = strlen(node->excerpt->id);
    if (id[length] && !document->is_filtered) {
        const rp_prefab *prefab = rp_prefab_find(ed_world(app), node->excerpt->prefab);
        ed_fold_row(app, (ed_row){.node = node});
        *index += (size_t)(rp_prefab_find_part(prefab, id + length + 1, strlen(id + length + 1)) -
                           prefab->parts);
    }
    return true;
}
