// Sockets: actors that hang from a joint of their parent. The world keeps each joint's name and
// where it was last put. Whoever knows the parent's rig puts it there.
#pragma once

#include "reprise/actor.h"

// clang-format off
/// Managed and attachable. The transform is the joint's, in the parent's own space.
#define rp_socket_FIELDS(F) \
    F(string, joint, "") \
    F(vec3, position, {0, 0, 0}) \
    F(quat, rotation, {0, 0, 0, 1}) \
    F(vec3, scale, {1, 1, 1}) \
    F(bool, is_placed, false)
// clang-format on
RP_STRUCT_(rp_socket);
extern const rp_type rp_socket_type;

static inline rp_socket rp_socket_make(rp_string joint, rp_transform place) {
    return (rp_socket){joint, place.position, place.rotation, place.scale, true};
}

static inline rp_transform rp_socket_place(const rp_socket *socket) {
    return (rp_transform){socket->position, socket->rotation, socket->scale};
}

/// As rp_actor_set_parent, onto `socket` unless that is null.
rp_status rp_actor_hang(rp_world *world, rp_entity actor, rp_entity parent, const rp_socket *socket,
                        rp_keep keep);

/// What an actor's own transform is relative to, given its parent's in the world: that, or the
/// joint that it hangs from.
rp_transform rp_actor_anchor(const rp_world *world, rp_entity actor, rp_transform parent);
