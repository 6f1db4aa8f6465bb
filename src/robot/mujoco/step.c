// Stepping a stage from the state that the world holds, and back.
#include "robot/mujoco/inside.h"

#include <string.h>

typedef struct run {
    mjtNum *numbers;
    mjtSize count;
} run;

enum {
    HIDDEN_RUNS = 7
};

// What mjSTATE_INTEGRATION has besides the public arrays, but for forces and switches, which
// nothing here sets. The robot's part of each comes first.
static void list_hidden(const mjModel *base, mjData *data, run runs[HIDDEN_RUNS]) {
    runs[0] = (run){&data->time, 1};
    runs[1] = (run){data->qacc_warmstart, base->nv};
    runs[2] = (run){data->history, base->nhistory};
    runs[3] = (run){data->mocap_pos, 3 * base->nmocap};
    runs[4] = (run){data->mocap_quat, 4 * base->nmocap};
    runs[5] = (run){data->userdata, base->nuserdata};
    runs[6] = (run){data->plugin_state, base->npluginstate};
}

uint32_t solver_hidden_size(const mjModel *model) {
    return (uint32_t)(1 + model->nv + model->nhistory + 7 * model->nmocap + model->nuserdata +
                      model->npluginstate);
}

static void exchange(mjtNum *own, double *state, mjtSize count, bool is_inwards) {
    if (count > 0) {
        memcpy(is_inwards ? own : state, is_inwards ? state : own, (size_t)count * sizeof *own);
    }
}

static void exchange_state(bench *on, double *const *state, bool is_inwards) {
    mjData *data = on->data;
    mjtNum *own[] = {data->qpos, data->qvel, data->act, data->ctrl, data->sensordata};
    for (size_t i = 0; i < RP_COUNT(own); i++) {
        exchange(own[i], state[i], on->base->described.sizes[i], is_inwards);
    }
    run runs[HIDDEN_RUNS];
    list_hidden(on->base->model, data, runs);
    double *hidden = state[RP_ROBOT_SOLVER];
    for (size_t i = 0; i < HIDDEN_RUNS; hidden += runs[i++].count) {
        exchange(runs[i].numbers, hidden, runs[i].count, is_inwards);
    }
}

static void start(bench *on, int32_t key, const double *noise, double *const *state) {
    const mjModel *model = on->model;
    mjData *data = on->data;
    mj_resetDataKeyframe(model, data, key);
    if (noise) {
        mj_integratePos(model, data->qpos, noise, 1);
        mju_addTo(data->qvel, noise + model->nv, (int)model->nv);
    }
    exchange_state(on, state, false);
    if (model->nsensor > 0) {
        mj_forward(model, data);
    }
    exchange(data->sensordata, state[RP_ROBOT_SENSORS], model->nsensordata, false);
}

static void place_mirrors(bench *on, const rp_mirror_motion *mirrors) {
    const mjModel *model = on->model;
    mjData *data = on->data;
    for (uint32_t i = 0; i < on->mirror_count; i++) {
        mjtSize body = on->base->model->nbody + i, mocap = model->body_mocapid[body];
        mjtNum *position = mocap >= 0 ? data->mocap_pos + 3 * mocap
                                      : data->qpos + model->jnt_qposadr[model->body_jntadr[body]];
        put_vec3(position, mirrors[i].pose.position);
        put_quat(mocap >= 0 ? data->mocap_quat + 4 * mocap : position + 3,
                 mirrors[i].pose.rotation);
        if (mocap < 0) {
            // A free joint's spin is on the body's own axes.
            rp_quat inverse = rp_quat_inverse(mirrors[i].pose.rotation);
            put_vec3(data->qvel + model->body_dofadr[body], mirrors[i].velocity);
            put_vec3(data->qvel + model->body_dofadr[body] + 3,
                     rp_quat_rotate(inverse, mirrors[i].angular_velocity));
            mju_zero(data->qacc_warmstart + model->body_dofadr[body], 6);
        }
    }
}

static void take_mirrors(const bench *on, rp_mirror_motion *mirrors) {
    const mjModel *model = on->model;
    for (uint32_t i = 0; i < on->mirror_count; i++) {
        mjtSize body = on->base->model->nbody + i;
        if (model->body_mocapid[body] < 0) {
            const mjtNum *position = on->data->qpos + model->jnt_qposadr[model->body_jntadr[body]];
            const mjtNum *velocity = on->data->qvel + model->body_dofadr[body];
            mirrors[i].pose = (rp_pose){vec3_from(position), quat_from(position + 3)};
            mirrors[i].velocity = vec3_from(velocity);
            mirrors[i].angular_velocity =
                rp_quat_rotate(mirrors[i].pose.rotation, vec3_from(velocity + 3));
        }
    }
}

// Only the robot's pushes count: the scene's own physics has the rest.
static void add_impulse(const bench *on, int index, rp_mirror_motion *mirrors) {
    const mjModel *model = on->model;
    const mjContact *contact = &on->data->contact[index];
    if (contact->geom[0] < 0 || contact->geom[1] < 0) {
        return;
    }
    mjtSize first = model->geom_bodyid[contact->geom[0]],
            second = model->geom_bodyid[contact->geom[1]];
    mjtSize mirror = first > second ? first : second, own = first + second - mirror;
    mjtSize bodies = on->base->model->nbody;
    if (mirror < bodies || own >= bodies || model->body_mocapid[mirror] >= 0 ||
        model->body_weldid[own] == 0) {
        return;
    }
    mjtNum local[6], impulse[3], arm[3], twist[3];
    mj_contactForce(model, on->data, index, local);
    mju_mulMatTVec3(impulse, contact->frame, local);
    mju_scl3(impulse, impulse, mirror == second ? model->opt.timestep : -model->opt.timestep);
    mju_sub3(arm, contact->pos, on->data->xipos + 3 * mirror);
    mju_cross(twist, arm, impulse);
    rp_mirror_motion *motion = &mirrors[mirror - bodies];
    motion->impulse = rp_vec3_add(motion->impulse, vec3_from(impulse));
    motion->angular_impulse = rp_vec3_add(motion->angular_impulse, vec3_from(twist));
}

static void step(bench *on, uint64_t count, double *const *state, rp_mirror_motion *mirrors) {
    bool has_dynamic = on->model->nv > on->base->model->nv;
    memset(on->data->warning, 0, sizeof on->data->warning); // MuJoCo tells only of the first.
    exchange_state(on, state, true);
    place_mirrors(on, mirrors);
    for (uint64_t i = 0; i < count; i++) {
        mj_step(on->model, on->data);
        for (int contact = 0; has_dynamic && contact < on->data->ncon; contact++) {
            add_impulse(on, contact, mirrors);
        }
    }
    exchange_state(on, state, false);
    take_mirrors(on, mirrors);
}

static void pose(bench *on, double *const *state, rp_pose *links) {
    const rp_robot_model *described = &on->base->described;
    mjData *data = on->data;
    exchange_state(on, state, true); // Mocap bodies are not in the positions.
    mj_kinematics(on->model, data);
    for (size_t i = 1; i <= described->link_count; i++) {
        links[i - 1] = (rp_pose){vec3_from(data->xpos + 3 * i), quat_from(data->xquat + 4 * i)};
    }
}

// A thread gets the one that it had before if it can, since that is still in its core's cache.
static bench *take_bench(rp_robot_stage *stage) {
    static _Thread_local size_t usual;
    while (atomic_flag_test_and_set(&stage->benches[usual].is_taken)) {
        usual = (usual + 1) % MOST_BENCHES;
    }
    bench *taken = &stage->benches[usual];
    taken->base = stage->base;
    taken->model = stage->model;
    taken->mirror_count = stage->mirror_count;
    return taken;
}

// After an error, its stack is in the middle of something.
static bool give_back(bench *on, bool is_sound) {
    solver_begin(NULL);
    if (!is_sound) {
        mj_deleteData(on->data);
        on->data = NULL;
    }
    atomic_flag_clear(&on->is_taken);
    return is_sound;
}

// The body of a function that does `work` on the bench `on`, and says whether MuJoCo got through
// it.
#define ON_A_BENCH(stage, to_say, work) \
    bench *on = take_bench(stage); \
    solver_call call; \
    call.files = (rp_solver_files){0}; \
    call.message = to_say; \
    solver_begin(&call); \
    if (setjmp(call.on_error)) { \
        return give_back(on, false); \
    } \
    on->data = on->data ? on->data : mj_makeData(on->model); \
    work; \
    return give_back(on, true)

bool solver_start(rp_robot_stage *stage, int32_t key, const double *noise, double *const *state,
                  char *message) {
    ON_A_BENCH(stage, message, start(on, key, noise, state));
}

bool solver_step(rp_robot_stage *stage, uint64_t count, double *const *state,
                 rp_mirror_motion *mirrors, char *message) {
    ON_A_BENCH(stage, message, step(on, count, state, mirrors));
}

bool solver_pose(rp_robot_stage *stage, double *const *state, rp_pose *links) {
    char message[RP_SOLVER_MESSAGE_SIZE];
    ON_A_BENCH(stage, message, pose(on, state, links));
}
