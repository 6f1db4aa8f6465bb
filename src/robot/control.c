// The controller, and reaching a robot's numbers by name.
#include "base/text.h"
#include "reprise/math.h"
#include "robot/module.h"
#include "sim/engine.h"
#include "world/engine.h"

bool rp_key_is_of_motion(const char *key, const char *motion) {
    size_t length = strlen(motion);
    return strncmp(key, motion, length) == 0 && (key[length] == '\0' || key[length] == '.');
}

/// The keys of a motion on either side of a time, and its last.
typedef struct span {
    const rp_robot_key *before, *after, *last;
} span;

static span find_span(const rp_robot_model *model, const char *motion, double time) {
    span found = {0};
    for (const rp_robot_key *key = model->keys; key < model->keys + model->key_count; key++) {
        if (!rp_key_is_of_motion(key->name, motion)) {
            continue;
        }
        found.last = !found.last || key->time >= found.last->time ? key : found.last;
        if (key->time <= time) {
            found.before = !found.before || key->time >= found.before->time ? key : found.before;
        } else {
            found.after = !found.after || key->time < found.after->time ? key : found.after;
        }
    }
    return found;
}

static void add_motion(rp_robots *module, rp_entity robot, rp_robot_file *file, double seconds) {
    rp_robot_controller *controller = RP_EDIT(module->world, robot, rp_robot_controller);
    const char *motion = rp_string_text(module->world, controller->motion);
    bool goes_on = rp_string_equals(controller->motion, controller->playing);
    double time = goes_on ? controller->motion_time + seconds * controller->motion_speed : 0;
    const rp_robot_key *last = motion[0] ? find_span(file->model, motion, 0).last : NULL;
    controller->playing = controller->motion;
    if (!last) {
        controller->motion_time = 0;
        if (motion[0]) {
            rp_robot_warn(module, robot, "its model has no key of the motion \"%s\"", motion);
        }
        return;
    }
    time = controller->motion_loops && last->time > 0 ? rp_mod_f64(time, last->time) : time;
    time = controller->motion_time = rp_clamp_f64(time, 0, rp_max_f64(last->time, 0));
    span keys = find_span(file->model, motion, time);
    const rp_robot_key *from = keys.before ? keys.before : keys.after ? keys.after : last;
    const rp_robot_key *to = keys.after ? keys.after : from;
    double share = from == to ? 0 : (time - from->time) / (to->time - from->time);
    for (uint32_t i = 0; i < file->model->sizes[RP_ROBOT_CONTROLS]; i++) {
        file->state[RP_ROBOT_CONTROLS][i] +=
            from->controls[i] + (to->controls[i] - from->controls[i]) * share;
    }
}

void rp_robot_control(rp_robots *module, rp_entity robot, rp_robot_file *file, double seconds) {
    rp_world *world = module->world;
    rp_robot_controller controller = *RP_GET(world, robot, rp_robot_controller);
    const rp_robot_file *network = rp_robot_file_use(module, controller.policy, true);
    if (network) {
        rp_robot_put_state(module, robot, file); // It may read any field, so all must be current.
        rp_robot_place_links(module, robot, file);
    }
    double *controls = file->state[RP_ROBOT_CONTROLS];
    size_t count = file->model->sizes[RP_ROBOT_CONTROLS], given_count, action_count;
    const double *given = RP_LIST_ITEMS(world, controller.controls, double, &given_count);
    const rp_string *actions = RP_LIST_ITEMS(world, controller.actions, rp_string, &action_count);
    for (size_t i = 0; i < count; i++) {
        const char *action = i < action_count ? rp_string_text(world, actions[i]) : "";
        double value = action[0] ? rp_sim_action_value(module->sim, action) : 0;
        controls[i] = (i < given_count ? given[i] : 0) + value * controller.action_scale;
    }
    if (controller.motion.key || controller.playing.key) {
        add_motion(module, robot, file, seconds);
    }
    if (network && !rp_policy_add(network->policy, world, robot, controls, count)) {
        rp_robot_warn(module, robot, "its policy is for another number of inputs or actuators");
    }
}

// Null, with an error unless the robot is dead, if it has no state yet.
static const rp_robot_model *model_of(const rp_world *world, rp_entity robot) {
    rp_robots *module = rp_robots_of(world);
    const rp_robot *wanted = RP_GET(world, robot, rp_robot);
    const rp_robot_state *state = RP_GET(world, robot, rp_robot_state);
    const rp_robot_file *file =
        module && wanted && state ? rp_robot_file_use(module, wanted->model, false) : NULL;
    char label[160];
    if (!file && rp_entity_is_alive(world, robot)) {
        rp_report_error(rp_world_services(world), RP_CODE_BAD_ROBOT, RP_NOWHERE, "%s %s",
                        rp_entity_label(world, robot, label),
                        wanted ? "is a robot only from the next tick on, with a model that loads"
                               : "has no robot");
    }
    return file ? file->model : NULL;
}

static void report_unknown(const rp_world *world, const char *kind, rp_suggestion *suggestion) {
    rp_report_error(rp_world_services(world), RP_CODE_BAD_ROBOT, RP_NOWHERE,
                    "the robot's model has no %s \"%s\"%s", kind, suggestion->word,
                    rp_suggestion_hint(suggestion));
}

// The index in the array, or SIZE_MAX.
static size_t find_number(const rp_world *world, rp_entity robot, rp_robot_array array,
                          const char *name, uint32_t part) {
    const char *kind = array == RP_ROBOT_CONTROLS  ? "actuator"
                       : array == RP_ROBOT_SENSORS ? "sensor"
                                                   : "joint";
    const rp_robot_model *model = model_of(world, robot);
    if (!model) {
        return SIZE_MAX;
    }
    const rp_robot_entry *entries = model->entries[array],
                         *end = entries + model->entry_counts[array];
    for (const rp_robot_entry *entry = entries; entry < end; entry++) {
        if (strcmp(entry->name, name) != 0) {
            continue;
        }
        if (part >= entry->count) {
            rp_report_error(rp_world_services(world), RP_CODE_OUT_OF_RANGE, RP_NOWHERE,
                            "the %s \"%s\" has no such part: it has %u", kind, name, entry->count);
        }
        return part < entry->count ? entry->first + part : SIZE_MAX;
    }
    rp_suggestion suggestion = {.word = name};
    for (const rp_robot_entry *entry = entries; entry < end; entry++) {
        rp_suggestion_offer(&suggestion, entry->name);
    }
    report_unknown(world, kind, &suggestion);
    return SIZE_MAX;
}

static double read_number(const rp_world *world, rp_entity robot, rp_robot_array array,
                          const char *name, uint32_t part) {
    size_t count = 0, index = find_number(world, robot, array, name, part);
    const rp_robot_state *state = RP_GET(world, robot, rp_robot_state);
    if (index == SIZE_MAX) {
        return 0;
    }
    rp_list list = array == RP_ROBOT_SENSORS     ? state->sensors
                   : array == RP_ROBOT_POSITIONS ? state->positions
                                                 : state->velocities;
    const double *numbers = RP_LIST_ITEMS(world, list, double, &count);
    return index < count ? numbers[index] : 0;
}

double rp_robot_sensor(const rp_world *world, rp_entity robot, const char *sensor, uint32_t part) {
    return read_number(world, robot, RP_ROBOT_SENSORS, sensor, part);
}

double rp_robot_joint_position(const rp_world *world, rp_entity robot, const char *joint,
                               uint32_t part) {
    return read_number(world, robot, RP_ROBOT_POSITIONS, joint, part);
}

double rp_robot_joint_velocity(const rp_world *world, rp_entity robot, const char *joint,
                               uint32_t part) {
    return read_number(world, robot, RP_ROBOT_VELOCITIES, joint, part);
}

static rp_list *edit_controls(rp_world *world, rp_entity robot) {
    if (RP_HAS(world, robot, rp_robot_controller)) {
        rp_robot_controller *controller = RP_EDIT(world, robot, rp_robot_controller);
        return controller ? &controller->controls : NULL;
    }
    rp_robot_state *state = RP_EDIT(world, robot, rp_robot_state);
    return state ? &state->controls : NULL;
}

rp_status rp_robot_set_control(rp_world *world, rp_entity robot, const char *actuator,
                               double value) {
    RP_TRY(rp_entity_is_alive(world, robot) ? RP_OK : RP_DEAD_HANDLE);
    if (!rp_is_finite_f64(value)) {
        rp_report_error(rp_world_services(world), RP_CODE_NOT_FINITE, RP_NOWHERE,
                        "a control must be finite");
        return RP_BAD_INPUT;
    }
    size_t count, index = find_number(world, robot, RP_ROBOT_CONTROLS, actuator, 0);
    rp_list *controls = index == SIZE_MAX ? NULL : edit_controls(world, robot);
    if (!controls) {
        return index == SIZE_MAX ? RP_BAD_INPUT : RP_REFUSED;
    }
    for (rp_list_items(world, *controls, sizeof value, &count); count < index; count++) {
        *controls = RP_LIST_APPEND(world, *controls, double, &(double){0});
    }
    *controls = rp_list_splice(world, *controls, sizeof value, index, 1, &value, 1);
    return RP_OK;
}

rp_entity rp_robot_link(const rp_world *world, rp_entity robot, const char *body) {
    const rp_robot_model *model = model_of(world, robot);
    if (!model) {
        return (rp_entity){0};
    }
    size_t count;
    const rp_entity *links =
        RP_LIST_ITEMS(world, RP_GET(world, robot, rp_robot_state)->links, rp_entity, &count);
    rp_suggestion suggestion = {.word = body};
    for (uint32_t i = 0; i < model->link_count; i++) {
        if (strcmp(model->links[i], body) == 0) {
            return i < count ? links[i] : (rp_entity){0};
        }
    }
    for (uint32_t i = 0; i < model->link_count; i++) {
        rp_suggestion_offer(&suggestion, model->links[i]);
    }
    report_unknown(world, "body", &suggestion);
    return (rp_entity){0};
}
