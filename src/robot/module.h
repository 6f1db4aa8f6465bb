// The inside of the robots' extension of a simulation. All of it is a cache: the world has the
// state.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/report.h"
#include "reprise/actor.h"
#include "reprise/query.h"
#include "reprise/robot.h"
#include "robot/policy.h"
#include "robot/shelf.h"

#define RP_ROBOTS_EXTENSION "robots"

/// Marks the children that a robot has made.
extern const rp_type rp_robot_part_type;

/// A model or a policy, by its path. One that failed is kept too, with why.
typedef struct rp_robot_file {
    rp_string path;
    bool is_policy, has_been_reported;
    rp_code code;
    const char *problem; ///< Null if there is none.
    rp_policy *policy;

    const rp_shelved_model *shelved;
    const rp_robot_model *model;
    uint64_t period;                     ///< Of its physics, in nanoseconds.
    uint64_t stage_key;                  ///< Of the mirrors that it last met.
    rp_robot_stage *stage;               ///< With those. Null if MuJoCo refused them.
    double *state[RP_ROBOT_ARRAY_COUNT]; ///< Room to work in, as are the next two.
    double *noise;
    rp_pose *links;
} rp_robot_file;

/// The scene's bodies as one robot meets them.
typedef struct rp_mirroring {
    RP_ARRAY(uint32_t) slots;
    RP_ARRAY(rp_mirror_motion) motions;
    RP_ARRAY(rp_mirror_body) bodies;
    RP_ARRAY(rp_mirror_shape) shapes;
    RP_ARRAY(rp_vec3) points;
} rp_mirroring;

typedef struct rp_robots {
    rp_sim *sim;
    rp_world *world;
    const rp_services *services;
    rp_arena arena; ///< Lasts as long as this.
    rp_robot_shelf *shelf;
    bool owns_shelf;
    rp_query *formers;
    rp_query *all;
    RP_ARRAY(rp_robot_file *) files;
    RP_ARRAY(rp_entity) robots;
    rp_mirroring mirroring;
    uint64_t last_warning; ///< A hash, so that no tick repeats one.
} rp_robots;

// install.c

/// Null if robots were not installed.
rp_robots *rp_robots_of(const rp_world *world);

/// Fills `robots` with those that are in play.
rp_status rp_robots_list(rp_robots *module);

void rp_robot_warn(rp_robots *module, rp_entity robot, const char *format, ...) RP_PRINTF(3, 4);

// files.c

/// Loads it if need be, and reports nothing. Null only if memory ran out.
rp_robot_file *rp_robot_file_get(rp_robots *module, rp_string path, bool is_policy);

/// The same, but null for one that has a problem, which is reported once.
rp_robot_file *rp_robot_file_use(rp_robots *module, rp_string path, bool is_policy);

void rp_robot_files_free(rp_robots *module);

// assembly.c

/// Gives a state and links to each robot that lacks them.
rp_status rp_robots_assemble(void *user, float dt);

// hanging.c

/// Moves the robot's children whose `parent_joint` names a body to that body's link.
rp_status rp_robot_hang_actors(rp_robots *module, rp_entity robot);

/// The reverse, for a link that is about to go.
rp_status rp_robot_unhang_actors(rp_world *world, rp_entity robot, rp_entity link);

// state.c

/// Both go from the file's room to the world.
void rp_robot_put_state(const rp_robots *module, rp_entity robot, const rp_robot_file *file);
void rp_robot_place_links(const rp_robots *module, rp_entity robot, const rp_robot_file *file);
rp_status rp_robots_advance(void *user, uint64_t from, uint64_t to);

// mirrors.c

/// Gives the stage for this robot, with the `motions` of its mirrors. Null if memory ran out.
rp_robot_stage *rp_robot_meet_scene(rp_robots *module, rp_entity robot, rp_robot_file *file);

/// Hands the impulses in `motions` on to the scene's bodies.
void rp_robot_push_scene(const rp_robots *module, rp_entity robot);

// control.c

/// One step of the controller's clock, which sets the controls in the file's room.
void rp_robot_control(rp_robots *module, rp_entity robot, rp_robot_file *file, double seconds);

/// Whether the key is one of the motion's.
bool rp_key_is_of_motion(const char *key, const char *motion);
