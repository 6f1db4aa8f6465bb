// Bringing a running world's partition up to date with a scene that was edited.
#include "scene/cell_actors.h"
#include "scene/ledger.h"
#include "scene/stream.h"
#include "sim/absence.h"
#include "world/absence.h"

// A grid may have other cells now.
static rp_status move_to_new_cell(rp_world *world, rp_entity root) {
    rp_partition partition;
    rp_world_partition(world, &partition, NULL);
    uint32_t level = rp_roster_level(rp_roster_of(world, root));
    rp_vec3 position = RP_GET(world, root, rp_transform)->position;
    uint64_t roster = rp_cell_roster(rp_cell_home_of(&partition, level, position));
    return rp_roster_enter(world, root, roster + RP_ROSTER_ABSENT, true);
}

static rp_status despawn_all(rp_world *world, uint64_t roster, bool held) {
    for (rp_entity root; !rp_entity_is_null(root = rp_roster_first(world, roster, held));) {
        RP_TRY(rp_entity_despawn(world, root));
    }
    return RP_OK;
}

static rp_status remove_cell(rp_world *world, const rp_layer_row *row) {
    uint64_t roster = row->roster;
    rp_layer_row_remove(world, row);
    RP_TRY(despawn_all(world, roster + RP_ROSTER_ARRIVING, true));
    RP_TRY(despawn_all(world, roster + RP_ROSTER_LOOSE, true));
    return despawn_all(world, roster, false);
}

rp_status rp_stream_renew(rp_world *world, const void *manifest, size_t size, bool is_edited) {
    uint64_t before = rp_partition_hash(world);
    RP_TRY(rp_partition_store(world, manifest, size));
    if (rp_partition_hash(world) == before && (!is_edited || size == 0)) {
        return RP_OK;
    }
    size_t count;
    const rp_layer_row *rows = rp_layer_rows(world, &count);
    while (count-- > 0) {
        if (rows[count].mode == RP_LAYER_CELL && size == 0) {
            RP_TRY(remove_cell(world, &rows[count]));
        } else if (rows[count].mode == RP_LAYER_CELL) {
            rp_layer_unload(world, rp_string_text(world, rows[count].key));
        }
    }
    RP_TRY(rp_cells_each_absent(world, size ? move_to_new_cell : rp_sim_dismiss));
    if (size == 0) {
        rp_cells_forget_all(world);
    }
    return rp_stream_restart(world);
}

rp_status rp_stream_pin(rp_world *world, const char *id) {
    rp_entity actor = rp_actor_find_any(world, id);
    bool is_root = !rp_entity_is_null(actor) && rp_entity_is_null(rp_actor_parent(world, actor));
    if (!is_root || !rp_roster_is_of_cell(rp_roster_of(world, actor)) ||
        !rp_ledger_find(world, RP_GET(world, actor, rp_actor)->uid)) {
        return RP_OK;
    }
    rp_ledger_remove(world, RP_GET(world, actor, rp_actor)->uid);
    RP_TRY(rp_hierarchy_set_absent(world, actor, false));
    return rp_roster_enter(world, actor, 0, false);
}
