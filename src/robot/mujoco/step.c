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

static void exchange_state(rp_robot_stage *stage, double *const *state, bool is_inwards) {
    mjData *data = stage->data;
    mjtNum *own[] = {data->qpos, data->qvel, data->act, data->ctrl, data->sensordata};
    for (size_t i = 0; i < RP_COUNT(own); i++) {
        exchange(own[i], state[i], stage->base->described.sizes[i], is_inwards);
    }
    run runs[HIDDEN_RUNS];
    list_hidden(stage->base->model, data, runs);
    double *hidden = state[RP_ROBOT_SOLVER];
    for (size_t i = 0; i < HIDDEN_RUNS; hidden += runs[i++].count) {
        exchange(runs[i].numbers, hidden, runs[i].count, is_inwards);
    }
}

static void start(rp_robot_stage *stage, int32_t key, const double *noise, double *const *state) {
    const mjModel *model = stage->model;
    mjData *data = stage->data;
    mj_resetDataKeyframe(model, data, key);
    if (noise) {
        mj_integratePos(model, data->qpos, noise, 1);
        mju_addTo(data->qvel, noise + model->nv, (int)model->nv);
    }
    exchange_state(stage, state, false);
    mj_forward(model, data);
    exchange(data->sensordata, state[RP_ROBOT_SENSORS], model->nsensordata, false);
}

bool solver_start(rp_robot_stage *stage, int32_t key, const double *noise, double *const *state,
                  char *message) {
    solver_call call = {.message = message};
    solver_begin(&call);
    if (setjmp(call.on_error)) {
        solver_begin(NULL);
        return false;
    }
    start(stage, key, noise, state);
    solver_begin(NULL);
    return true;
}

static void place_mirrors(rp_robot_stage *stage, const rp_mirror_motion *mirrors) {
    const mjModel *model = stage->model;
    mjData *data = stage->data;
    for (uint32_t i = 0; i < stage->mirror_count; i++) {
        mjtSize body = stage->base->model->nbody + i, mocap = model->body_mocapid[body];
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

static void take_mirrors(const rp_robot_stage *stage, rp_mirror_motion *mirrors) {
    const mjModel *model = stage->model;
    for (uint32_t i = 0; i < stage->mirror_count; i++) {
        mjtSize body = stage->base->model->nbody + i;
        if (model->body_mocapid[body] < 0) {
            const mjtNum *position =
                stage->data->qpos + model->jnt_qposadr[model->body_jntadr[body]];
            const mjtNum *velocity = stage->data->qvel + model->body_dofadr[body];
            mirrors[i].pose = (rp_pose){vec3_from(position), quat_from(position + 3)};
            mirrors[i].velocity = vec3_from(velocity);
            mirrors[i].angular_velocity =
                rp_quat_rotate(mirrors[i].pose.rotation, vec3_from(velocity + 3));
        }
    }
}

// Only the robot's pushes count: the scene's own physics has the rest.
static void add_impulse(const rp_robot_stage *stage, int index, rp_mirror_motion *mirrors) {
    const mjModel *model = stage->model;
    const mjContact *contact = &stage->data->contact[index];
    if (contact->geom[0] < 0 || contact->geom[1] < 0) {
        return;
    }
    mjtSize first = model->geom_bodyid[contact->geom[0]],
            second = model->geom_bodyid[contact->geom[1]];
    mjtSize mirror = first > second ? first : second, own = first + second - mirror;
    mjtSize bodies = stage->base->model->nbody;
    if (mirror < bodies || own >= bodies || model->body_mocapid[mirror] >= 0 ||
        model->body_weldid[own] == 0) {
        return;
    }
    mjtNum local[6], impulse[3], arm[3], twist[3];
    mj_contactForce(model, stage->data, index, local);
    mju_mulMatTVec3(impulse, contact->frame, local);
    mju_scl3(impulse, impulse, mirror == second ? model->opt.timestep : -model->opt.timestep);
    mju_sub3(arm, contact->pos, stage->data->xipos + 3 * mirror);
    mju_cross(twist, arm, impulse);
    rp_mirror_motion *motion = &mirrors[mirror - bodies];
    motion->impulse = rp_vec3_add(motion->impulse, vec3_from(impulse));
    motion->angular_impulse = rp_vec3_add(motion->angular_impulse, vec3_from(twist));
}

static void step(rp_robot_stage *stage, uint64_t count, double *const *state,
                 rp_mirror_motion *mirrors) {
    bool has_dynamic = stage->model->nv > stage->base->model->nv;
    exchange_state(stage, state, true);
    place_mirrors(stage, mirrors);
    for (uint64_t i = 0; i < count; i++) {
        mj_step(stage->model, stage->data);
        for (int contact = 0; has_dynamic && contact < stage->data->ncon; contact++) {
            add_impulse(stage, contact, mirrors);
        }
    }
    exchange_state(stage, state, false);
    take_mirrors(stage, mirrors);
}

bool solver_step(rp_robot_stage *stage, uint64_t count, double *const *state,
                 rp_mirror_motion *mirrors, char *message) {
    solver_call call;
    call.files = (rp_solver_files){0};
    call.message = message;
    solver_begin(&call);
    if (setjmp(call.on_error)) {
        solver_begin(NULL);
        mj_resetData(stage->model, stage->data); // Its stack is in the middle of something.
        return false;
    }
    step(stage, count, state, mirrors);
    solver_begin(NULL);
    return true;
}

void solver_pose(rp_robot_stage *stage, const double *positions, rp_pose *links) {
    const rp_robot_model *described = &stage->base->described;
    mjData *data = stage->data;
    exchange(data->qpos, (double *)positions, described->sizes[RP_ROBOT_POSITIONS], true);
    mj_kinematics(stage->model, data);
    for (size_t i = 1; i <= described->link_count; i++) {
        links[i - 1] = (rp_pose){vec3_from(data->xpos + 3 * i), quat_from(data->xquat + 4 * i)};
    }
}
