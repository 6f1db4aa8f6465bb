// Moving robots on in time, from the state in the world and back.
#include "reprise/profiler.h"
#include "robot/module.h"
#include "sim/engine.h"

static rp_list *list_of(const rp_robot_state *state, int array) {
    const rp_list *lists[] = {&state->positions, &state->velocities, &state->activations,
                              &state->controls,  &state->sensors,    &state->solver};
    return (rp_list *)lists[array];
}

// False if it has none, or another model's. Lists that the game has cut or grown make it start
// afresh.
static bool take_state(const rp_robots *module, rp_entity robot, rp_robot_file *file) {
    const rp_robot_state *state = RP_GET(module->world, robot, rp_robot_state);
    for (int i = 0; state && i < RP_ROBOT_ARRAY_COUNT; i++) {
        size_t count;
        const double *numbers = RP_LIST_ITEMS(module->world, *list_of(state, i), double, &count);
        if (count != file->model->sizes[i]) {
            RP_EDIT(module->world, robot, rp_robot_state)->source = 0;
            return false;
        }
        rp_copy(file->state[i], numbers, count * sizeof *numbers);
    }
    return state && state->source == file->shelved->source;
}

void rp_robot_put_state(const rp_robots *module, rp_entity robot, const rp_robot_file *file) {
    rp_robot_state *state = RP_EDIT(module->world, robot, rp_robot_state);
    for (int i = 0; i < RP_ROBOT_ARRAY_COUNT; i++) {
        *list_of(state, i) =
            rp_list_make(module->world, file->state[i], file->model->sizes[i], sizeof(double));
    }
}

void rp_robot_place_links(const rp_robots *module, rp_entity robot, const rp_robot_file *file) {
    size_t count;
    const rp_robot_state *state = RP_GET(module->world, robot, rp_robot_state);
    const rp_entity *links = RP_LIST_ITEMS(module->world, state->links, rp_entity, &count);
    file->shelved->solver->pose(file->shelved->alone, file->state, file->links);
    for (size_t i = 0; i < RP_MIN(count, (size_t)file->model->link_count); i++) {
        rp_transform *transform = RP_EDIT(module->world, links[i], rp_transform);
        if (transform) {
            transform->position = file->links[i].position;
            transform->rotation = file->links[i].rotation;
        }
    }
}

// How many steps of the control clock have fallen before physics step `step` starts, or with it.
static uint64_t controls_by(uint64_t step, uint64_t period, uint64_t rate) {
    uint64_t time = step * period;
    return 1 + time / RP_NANOSECONDS * rate + time % RP_NANOSECONDS * rate / RP_NANOSECONDS;
}

// Takes a step of the control clock if one is due, and returns the physics step at which the next
// is, or `end` if that is earlier.
static uint64_t control(rp_robots *module, rp_entity robot, rp_robot_file *file, uint64_t step,
                        uint64_t end) {
    const rp_robot_controller *controller = RP_GET(module->world, robot, rp_robot_controller);
    if (!controller) {
        return end;
    }
    uint64_t rate = RP_MAX(RP_MIN(controller->rate, (uint32_t)RP_MAX_CLOCK_RATE), 1u);
    uint64_t taken = controls_by(step, file->period, rate);
    uint64_t due = taken - (step ? controls_by(step - 1, file->period, rate) : 0);
    if (due > 0) {
        rp_robot_control(module, robot, file, (double)due / (double)rate);
    }
    while (++step < end && controls_by(step, file->period, rate) == taken) {
    }
    return step;
}

static rp_status advance(rp_robots *module, rp_entity robot, rp_robot_file *file, uint64_t step,
                         uint64_t end) {
    RP_ZONE(module->services->profiler, "robot");
    rp_robot_stage *stage = rp_robot_meet_scene(module, robot, file);
    if (!stage) {
        return RP_OUT_OF_MEMORY;
    }
    char message[RP_SOLVER_MESSAGE_SIZE];
    message[0] = '\0';
    for (uint64_t next; step < end; step = next) {
        next = control(module, robot, file, step, end);
        file->shelved->solver->step(stage, next - step, file->state,
                                    module->mirroring.motions.items, message);
    }
    if (message[0]) {
        rp_robot_warn(module, robot, "%s", message);
    }
    rp_robot_put_state(module, robot, file);
    rp_robot_place_links(module, robot, file);
    rp_robot_push_scene(module, robot);
    return RP_OK;
}

// Physics step n goes from n periods to n + 1, and is taken once time has passed its end.
rp_status rp_robots_advance(void *user, uint64_t from, uint64_t to) {
    rp_robots *module = user;
    RP_TRY(rp_robots_list(module));
    for (size_t i = 0; i < module->robots.count; i++) {
        rp_entity robot = module->robots.items[i];
        rp_robot_file *file =
            rp_robot_file_use(module, RP_GET(module->world, robot, rp_robot)->model, false);
        if (file && from / file->period < to / file->period && take_state(module, robot, file)) {
            RP_TRY(advance(module, robot, file, from / file->period, to / file->period));
        }
    }
    return RP_OK;
}
