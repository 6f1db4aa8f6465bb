// Compiled models, for all the simulations of a project to share, on any threads. Many worlds then
// compile a robot once, and step it in memory that is already in the cache.
#pragma once

#include "reprise/sim.h"
#include "robot/solver.h"

typedef struct rp_robot_shelf rp_robot_shelf;

/// The files are in `folder`. Null on failure.
rp_robot_shelf *rp_robot_shelf_create(const rp_services *services, const char *folder);

/// After its simulations. Null is ignored.
void rp_robot_shelf_destroy(rp_robot_shelf *shelf);

/// As rp_robots_install.
rp_status rp_robots_install_with(rp_sim *sim, rp_robot_shelf *shelf);

// For this layer.

enum {
    RP_ROBOT_PROBLEM_SIZE = RP_SOLVER_MESSAGE_SIZE + 512
};

typedef struct rp_shelved_model {
    const char *path;
    const rp_solver *solver;
    rp_robot_model *model;
    rp_robot_stage *alone; ///< Null if there is a problem.
    uint64_t source;       ///< A hash of all that was read for it.
    rp_code code;
    char problem[RP_ROBOT_PROBLEM_SIZE];
} rp_shelved_model;

const char *rp_robot_shelf_folder(const rp_robot_shelf *shelf);

/// Whether a path from the folder does not lead out of it.
bool rp_robot_path_stays_inside(const char *path);

/// Loads it if need be, and reports nothing. Null only if memory ran out.
const rp_shelved_model *rp_robot_shelf_model(rp_robot_shelf *shelf, const char *path);

/// The model with the mirrors that `key` stands for. With null `mirrors`, it is null unless it is
/// there already. Otherwise it is null on failure, with why in `message`.
rp_robot_stage *rp_robot_shelf_borrow(rp_robot_shelf *shelf, const rp_shelved_model *model,
                                      uint64_t key, const rp_mirrors *mirrors, char *message);

/// Null is ignored.
void rp_robot_shelf_give_back(rp_robot_shelf *shelf, const rp_robot_stage *stage);
