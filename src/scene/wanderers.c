// Keeping each root of a cell in the cell that it stands in, so that it goes when its floor does.
#include "scene/cell_actors.h"
#include "scene/stream.h"
#include "world/absence.h"

rp_home rp_cell_home_of(const rp_partition *partition, uint32_t level, rp_vec3 position) {
    return rp_partition_home(
        partition, (rp_placement){position, .level = level < partition->level_count ? level : 0});
}

// A cell near the focus that has nothing to load is as good as loaded.
static rp_status open_vacant(rp_world *world, rp_home home, const char *key,
                             const rp_layer_row **row) {
    bool is_taken;
    RP_TRY(rp_stream_take_vacant(world, home, &is_taken));
    rp_layer_row loaded = {
        .roster = rp_cell_roster(home), .step = RP_STEP_LOADED, .mode = RP_LAYER_CELL};
    RP_TRY(is_taken ? rp_layer_request(world, key, loaded) : RP_OK);
    *row = rp_layer_row_named(world, key);
    return RP_OK;
}

static rp_status place(rp_world *world, rp_entity root, uint32_t level, bool has_left) {
    rp_partition partition;
    const char *scene;
    if (!rp_world_partition(world, &partition, &scene)) {
        return rp_roster_enter(world, root, 0, false);
    }
    rp_home home = rp_cell_home_of(&partition, level, RP_GET(world, root, rp_transform)->position);
    uint64_t roster = rp_cell_roster(home);
    char key[RP_CELL_KEY_SIZE];
    rp_cell_key(&partition, scene, home, key);
    const rp_layer_row *row = rp_layer_row_named(world, key);
    RP_TRY(row ? RP_OK : open_vacant(world, home, key, &row));
    if (row && row->step >= RP_STEP_BUILDING && row->step <= RP_STEP_LOADED) {
        bool waits = row->step < RP_STEP_STARTING;
        return rp_roster_enter(world, root, roster + (waits ? RP_ROSTER_LOOSE : RP_ROSTER_IN_PLAY),
                               waits);
    }
    if (!has_left) {
        return rp_roster_enter(world, root, RP_ROSTER_LEAVING + home.level, true);
    }
    RP_TRY(rp_roster_enter(world, root, roster + RP_ROSTER_ABSENT, true));
    RP_TRY(rp_hierarchy_set_absent(world, root, true));
    return rp_stream_look_again(world, home);
}

rp_status rp_cell_take_in(rp_world *world, rp_entity root, uint32_t level) {
    return place(world, root, level, false);
}

rp_status rp_cell_keep(rp_world *world, rp_entity root, uint32_t level) {
    return place(world, root, level, true);
}

// A root can only come to stand in another cell by a write to its transform.
static bool find_wanderers(rp_world *world, const rp_partition *partition,
                           rp_wandering *wandering) {
    rp_query *query = RP_QUERY(world, RP_READ(rp_transform), RP_OPTIONAL_READ(rp_inactive));
    bool is_whole = query != NULL;
    wandering->found.count = 0;
    for (rp_iterator it = rp_query_iterate(query);
         rp_iterator_next_changed(&it, wandering->since);) {
        const rp_transform *transforms = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            uint64_t roster = rp_roster_of_free_root(world, it.entities[i]);
            if (rp_roster_is_of_cell(roster) &&
                roster != rp_cell_roster(rp_cell_home_of(partition, rp_roster_level(roster),
                                                         transforms[i].position))) {
                is_whole &= RP_ARRAY_PUSH(&rp_world_services(world)->allocator, &wandering->found,
                                          it.entities[i]);
            }
        }
    }
    wandering->since = rp_world_moment(world);
    return is_whole;
}

// What came from a cell goes back to the cells. What came from another layer stays for good.
static rp_status place_put_down(rp_world *world) {
    for (rp_entity root;
         !rp_entity_is_null(root = rp_roster_first(world, RP_ROSTER_PUT_DOWN, false));) {
        const uint64_t *former = rp_roster_former(world, root);
        RP_TRY(former && rp_roster_is_of_cell(*former)
                   ? rp_cell_take_in(world, root, rp_roster_level(*former))
                   : rp_roster_enter(world, root, 0, false));
    }
    return RP_OK;
}

rp_status rp_cells_follow_wanderers(rp_world *world, rp_wandering *wandering) {
    RP_TRY(place_put_down(world));
    rp_partition partition;
    if (!rp_world_partition(world, &partition, NULL)) {
        wandering->since = 0;
        return RP_OK;
    }
    RP_TRY(find_wanderers(world, &partition, wandering) ? RP_OK : rp_world_fail(world));
    for (size_t i = 0; i < wandering->found.count; i++) {
        rp_entity root = wandering->found.items[i];
        RP_TRY(rp_cell_take_in(world, root, rp_roster_level(rp_roster_of(world, root))));
    }
    return RP_OK;
}

rp_status rp_stream_adopt(rp_world *world, rp_entity actor) {
    rp_partition partition;
    RP_TRY(rp_layers_allow_adoption(
        world, actor,
        rp_world_partition(world, &partition, NULL) ? NULL : "the scene is not partitioned"));
    return rp_cell_take_in(world, actor, 0);
}
