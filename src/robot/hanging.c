// The game's own actors that hang from a robot's links.
//
// A scene cannot name a link as a parent, since there is none until the robot is assembled. It
// names the robot, and the body as `parent_joint`. An actor also waits like that while the links
// are made anew.
#include "reprise/present.h"
#include "robot/module.h"
#include "world/lifecycle.h"
#include "world/sockets.h"

// Null if the model has no such body.
static rp_entity link_named(const rp_world *world, const rp_robot_state *state, rp_string name) {
    size_t count;
    const rp_entity *links = RP_LIST_ITEMS(world, state->links, rp_entity, &count);
    for (size_t i = 0; i < count; i++) {
        const rp_actor *link = RP_GET(world, links[i], rp_actor);
        if (link && link->name.key == name.key) {
            return links[i];
        }
    }
    return (rp_entity){0};
}

rp_status rp_robot_hang_actors(rp_robots *module, rp_entity robot) {
    rp_world *world = module->world;
    if (rp_stored_attachments(world, &rp_socket_type).count == 0) {
        return RP_OK;
    }
    for (rp_entity next, child = rp_actor_first_child(world, robot); !rp_entity_is_null(child);
         child = next) {
        next = rp_actor_next_sibling(world, child);
        const rp_socket *socket = RP_GET(world, child, rp_socket);
        const rp_robot_state *state = socket ? RP_GET(world, robot, rp_robot_state) : NULL;
        rp_entity link = state ? link_named(world, state, socket->joint) : (rp_entity){0};
        if (!rp_entity_is_null(link)) {
            RP_TRY(rp_actor_set_parent(world, child, link, RP_KEEP_LOCAL));
        } else if (state && !RP_HAS(world, robot, rp_render)) {
            rp_robot_warn(module, robot, "its model has no body \"%s\" for an actor to hang from",
                          rp_string_text(world, socket->joint));
        }
    }
    return RP_OK;
}

rp_status rp_robot_unhang_actors(rp_world *world, rp_entity robot, rp_entity link) {
    rp_socket socket =
        rp_socket_make(RP_GET(world, link, rp_actor)->name, rp_transform_at((rp_vec3){0}));
    for (rp_entity next, child = rp_actor_first_child(world, link); !rp_entity_is_null(child);
         child = next) {
        next = rp_actor_next_sibling(world, child);
        if (!RP_HAS(world, child, rp_robot_part)) {
            RP_TRY(rp_actor_hang(world, child, robot, socket.joint.key ? &socket : NULL,
                                 RP_KEEP_LOCAL));
        }
    }
    return RP_OK;
}
