// The game's camera, as the simulation knows it.
#include "reprise/actor.h"
#include "reprise/present.h"
#include "reprise/query.h"

rp_entity rp_camera_primary(rp_world *world) {
    rp_entity best = {0};
    int32_t best_priority = 0;
    uint64_t best_uid = 0;
    rp_iterator it = RP_EACH(world, RP_READ(rp_camera), RP_READ(rp_actor));
    while (rp_iterator_next(&it)) {
        const rp_camera *cameras = it.columns[0];
        const rp_actor *actors = it.columns[1];
        for (uint32_t i = 0; i < it.count; i++) {
            if (rp_entity_is_null(best) || cameras[i].priority > best_priority ||
                (cameras[i].priority == best_priority && actors[i].uid < best_uid)) {
                best = it.entities[i];
                best_priority = cameras[i].priority;
                best_uid = actors[i].uid;
            }
        }
    }
    return best;
}
