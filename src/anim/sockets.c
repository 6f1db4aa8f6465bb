// Joints as the game sees them: asking where one is, and hanging actors from them.
#include "world/sockets.h"

#include "anim/player.h"
#include "anim/pose.h"
#include "world/engine.h"
#include "world/lifecycle.h"

// Before the parent has a model there is nothing to warn of.
static rp_transform find_place(rp_rig *rig, rp_entity actor, rp_entity parent, rp_string joint,
                               float alpha) {
    uint32_t index = rp_rig_find_joint(rig, joint.key);
    if (index != RP_NO_INDEX) {
        return rp_joint_in_model(rig, parent, index, alpha);
    }
    if (rig->model_id) {
        rp_rig_warn(rig, actor, RP_RIG_JOINT, rp_string_text(rig->world, joint));
    }
    return rp_transform_at((rp_vec3){0});
}

rp_status rp_sockets_place(rp_rigs *rigs, rp_world *world, bool only_new) {
    rp_attachments all = rp_stored_attachments(world, &rp_socket_type);
    rp_rig *rig = NULL;
    for (size_t i = 0; i < all.count; i++) {
        const rp_socket *socket = (const rp_socket *)all.values + i;
        rp_entity actor = all.entities[i];
        if ((only_new && socket->is_placed) || !rp_entity_is_in_play(world, actor)) {
            continue;
        }
        rp_entity parent = rp_actor_parent(world, actor);
        rig = rp_rigs_find(rigs, parent, RP_GET(world, parent, rp_animation), rig);
        if (!rig) {
            return rp_world_fail(world);
        }
        rp_transform before = rp_socket_place(socket);
        rp_transform now = find_place(rig, actor, parent, socket->joint, 1);
        if (!socket->is_placed ||
            memcmp((const void *)&before, (const void *)&now, sizeof now) != 0) {
            *(rp_socket *)rp_stored_edit(world, actor, &rp_socket_type) =
                rp_socket_make(socket->joint, now);
        }
    }
    return RP_OK;
}

rp_transform rp_pose_of_socket(const rp_world *world, rp_entity actor, float alpha) {
    const rp_socket *socket = RP_GET(world, actor, rp_socket);
    rp_entity parent = rp_actor_parent(world, actor);
    rp_rig *rig = socket ? rp_rig_of_actor(world, parent) : NULL;
    return rig ? find_place(rig, actor, parent, socket->joint, alpha)
               : rp_transform_at((rp_vec3){0});
}

rp_status rp_actor_attach_to_joint(rp_world *world, rp_entity actor, rp_entity parent,
                                   const char *joint, rp_keep keep) {
    if (!rp_entity_is_alive(world, actor) || !rp_entity_is_alive(world, parent)) {
        return RP_DEAD_HANDLE;
    }
    rp_string name;
    RP_TRY(rp_value_store(world, joint, joint ? strlen(joint) : 0, &name.key));
    rp_rig *rig;
    RP_TRY(rp_rig_require(world, parent, &rig));
    rp_socket socket = rp_socket_make(name, name.key ? find_place(rig, actor, parent, name, 1)
                                                     : (rp_transform){0});
    return rp_actor_hang(world, actor, parent, name.key ? &socket : NULL, keep);
}

rp_status rp_actor_joint_transform(const rp_world *world, rp_entity actor, const char *joint,
                                   rp_transform *transform) {
    rp_rig *rig;
    RP_TRY(rp_rig_require(world, actor, &rig));
    joint = joint ? joint : "";
    uint32_t index = rp_rig_find_joint(rig, rp_name_key(joint));
    if (index == RP_NO_INDEX) {
        rp_rig_warn(rig, actor, RP_RIG_JOINT, joint);
        return RP_BAD_INPUT;
    }
    *transform = rp_transform_compose(rp_actor_world_transform(world, actor),
                                      rp_joint_in_model(rig, actor, index, 1));
    return RP_OK;
}

const char *rp_actor_joint_at(const rp_world *world, rp_entity actor, size_t index) {
    const rp_rig *rig = rp_rig_of_actor(world, actor);
    return rig && index < rig->model->node_count ? rig->model->nodes[index].name : NULL;
}
