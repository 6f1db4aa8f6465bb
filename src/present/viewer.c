// The game's camera, as the simulation knows it and as each player has it.
#include "present/viewer.h"

#include "base/array.h"
#include "reprise/present.h"
#include "reprise/query.h"

bool rp_view_offer(rp_choice_of_view *best, const rp_world *world, rp_entity actor,
                   int32_t priority, uint32_t player) {
    const rp_viewpoint *own = player == RP_ANY_PLAYER ? NULL : RP_GET(world, actor, rp_viewpoint);
    rp_choice_of_view offered = {actor,
                                 !own                    ? 0
                                 : own->player == player ? 1
                                                         : -1,
                                 priority, RP_GET(world, actor, rp_actor)->uid};
    int order =
        rp_entity_is_null(best->entity) ? 1 : RP_COMPARE(offered.ownership, best->ownership);
    order = order ? order : RP_COMPARE(offered.priority, best->priority);
    order = order ? order : RP_COMPARE(best->uid, offered.uid);
    *best = order > 0 ? offered : *best;
    return order > 0;
}

rp_entity rp_camera_of_player(rp_world *world, uint32_t player) {
    rp_choice_of_view best = {0};
    rp_iterator it = RP_EACH(world, RP_READ(rp_camera), RP_READ(rp_actor));
    while (rp_iterator_next(&it)) {
        const rp_camera *cameras = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            rp_view_offer(&best, world, it.entities[i], cameras[i].priority, player);
        }
    }
    return best.entity;
}

rp_entity rp_camera_primary(rp_world *world) {
    return rp_camera_of_player(world, RP_ANY_PLAYER);
}
