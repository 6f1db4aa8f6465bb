// From the fields of the scenery's components to what a frame may hold.
#include "present/scenery/fields.h"

#include "assets/store.h"
#include "base/report.h"
#include "world/engine.h"

rp_status rp_placed_start(rp_placed_walk *walk, const rp_gathering *gathering,
                          const rp_type *type) {
    *walk = (rp_placed_walk){.gathering = gathering, .size = type->size};
    // A query would register the type, which a program may have left out.
    if (!rp_world_describe(gathering->world, type)) {
        return RP_OK;
    }
    rp_query *query = RP_QUERY(gathering->world, {type, RP_ACCESS_READ},
                               RP_READ(rp_world_transform), RP_READ(rp_actor));
    walk->rows = rp_query_iterate(query);
    return query ? RP_OK : RP_OUT_OF_MEMORY;
}

bool rp_placed_next(rp_placed_walk *walk, rp_placed *actor) {
    rp_iterator *rows = &walk->rows;
    for (;;) {
        if (walk->next == rows->count) {
            walk->next = 0;
            if (!rp_iterator_next(rows)) {
                return false;
            }
        }
        uint32_t row = walk->next++;
        const rp_transform *poses = rows->columns[1];
        rp_transform pose = rp_motion_blend(walk->gathering->motion, rows->entities[row],
                                            &poses[row], walk->gathering->alpha);
        if (rp_pose_is_sound(&pose) && rp_vec3_length(pose.scale) < INFINITY) {
            pose.rotation = rp_quat_normalize(pose.rotation);
            *actor = (rp_placed){rows->entities[row], ((const rp_actor *)rows->columns[2])[row].uid,
                                 pose, (const char *)rows->columns[0] + row * walk->size};
            return true;
        }
    }
}

rp_drawn_volume rp_volume_around(const rp_transform *pose, bool is_round, rp_vec3 size,
                                 float radius) {
    rp_vec3 half = is_round ? rp_vec3_make(radius, radius, radius) : rp_vec3_scale(size, 0.5f);
    rp_vec3 scale = {fabsf(pose->scale.x), fabsf(pose->scale.y), fabsf(pose->scale.z)};
    return (rp_drawn_volume){
        pose->position, rp_limit_vec3(rp_vec3_multiply(half, scale), 1e-4f, 1e9f), pose->rotation};
}

rp_status rp_find_picture(const rp_gathering *gathering, rp_asset address,
                          rp_drawn_picture *picture) {
    *picture = (rp_drawn_picture){rp_assets_find(gathering->world, address, RP_ASSET_TEXTURE),
                                  address.key != 0};
    const rp_services *services = rp_world_services(gathering->world);
    return !picture->asset || rp_frame_hold(&services->allocator, gathering->frame, picture->asset)
               ? RP_OK
               : rp_report_out_of_memory(services);
}

static float to_linear(float channel) {
    channel = rp_limit(channel, 0, 1);
    return channel < 0.04045f ? channel / 12.92f : powf((channel + 0.055f) / 1.055f, 2.4f);
}

rp_vec3 rp_linear_rgb(rp_color color) {
    return rp_vec3_make(to_linear(color.r), to_linear(color.g), to_linear(color.b));
}
