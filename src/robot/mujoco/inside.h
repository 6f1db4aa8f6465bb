// What the files of the library over MuJoCo share.
//
// It is loaded into a link namespace of its own, with its own C library. So it allocates with that
// one's malloc, and hands nothing to the engine that the engine would free.
#pragma once

#include "robot/solver.h"

#include <mujoco/mujoco.h>
#include <setjmp.h>
#include <stdatomic.h>

typedef struct loaded_model {
    rp_robot_model described; ///< First, so that it leads back here.
    mjSpec *spec;
    mjModel *model;
    void **blocks; ///< What the description is in.
    size_t block_count;
} loaded_model;

enum {
    MOST_BENCHES = 64
};

/// Room for one thread to step a stage.
typedef struct bench {
    _Alignas(64) atomic_flag is_taken;
    const loaded_model *base;
    const mjModel *model;
    mjData *data; ///< Made when first needed.
    uint32_t mirror_count;
} bench;

struct rp_robot_stage {
    bench benches[MOST_BENCHES];
    const loaded_model *base;
    mjModel *model; ///< The base's, if there are no mirrors. Otherwise theirs come last in it.
    uint32_t mirror_count;
};

/// Where MuJoCo's callbacks, which have no argument for it, find the call that is under way.
typedef struct solver_call {
    jmp_buf on_error;
    rp_solver_files files;
    char *message;
} solver_call;

/// After this, setjmp on `on_error`. End with a null call.
void solver_begin(solver_call *call);
void solver_say(char *message, const char *text);

rp_robot_model *solver_load(rp_solver_files files, const char *path, char *message);
void solver_destroy_model(rp_robot_model *model);
bool solver_describe(loaded_model *loaded);

rp_robot_stage *solver_make_stage(const rp_robot_model *model, rp_solver_files files,
                                  rp_mirrors mirrors, char *message);
void solver_destroy_stage(rp_robot_stage *stage);

uint32_t solver_hidden_size(const mjModel *model);
bool solver_start(rp_robot_stage *stage, int32_t key, const double *noise, double *const *state,
                  char *message);
bool solver_step(rp_robot_stage *stage, uint64_t count, double *const *state,
                 rp_mirror_motion *mirrors, char *message);
bool solver_pose(rp_robot_stage *stage, double *const *state, rp_pose *links);

// MuJoCo's +Z is the engine's +Y, and its +Y the engine's -Z.

static inline rp_vec3 vec3_from(const mjtNum *v) {
    return rp_vec3_make((float)v[0], (float)v[2], (float)-v[1]);
}

static inline rp_quat quat_from(const mjtNum *q) {
    return (rp_quat){(float)q[1], (float)q[3], (float)-q[2], (float)q[0]};
}

static inline void put_vec3(mjtNum *to, rp_vec3 v) {
    to[0] = v.x;
    to[1] = -v.z;
    to[2] = v.y;
}

static inline void put_quat(mjtNum *to, rp_quat q) {
    to[0] = q.w;
    put_vec3(to + 1, rp_vec3_make(q.x, q.y, q.z));
    mju_normalize4(to);
}
