// Checking a scene's robots against their models.
#include "robot/checks.h"

#include "base/text.h"
#include "robot/module.h"

// Null if it cannot be used. With a `field`, that is an error there.
static const rp_robot_file *load(rp_scene_site *site, const char *field, rp_string path,
                                 bool is_policy) {
    rp_robots *module = rp_robots_of(rp_scene_site_world(site));
    const rp_robot_file *file =
        module && path.key ? rp_robot_file_get(module, path, is_policy) : NULL;
    if (file && file->problem && field) {
        rp_scene_site_report(site, field, RP_SEVERITY_ERROR, file->code, "%s", file->problem);
    }
    return file && !file->problem ? file : NULL;
}

static void check_key(rp_scene_site *site, const rp_robot_model *model, const char *field,
                      rp_string name) {
    rp_suggestion suggestion = {.word = rp_string_text(rp_scene_site_world(site), name)};
    bool is_motion = strcmp(field, "motion") == 0, is_found = !name.key;
    for (const rp_robot_key *key = model->keys; key < model->keys + model->key_count; key++) {
        is_found |= is_motion ? rp_key_is_of_motion(key->name, suggestion.word)
                              : strcmp(key->name, suggestion.word) == 0;
        rp_suggestion_offer(&suggestion, key->name);
    }
    if (!is_found) {
        rp_scene_site_report(site, field, RP_SEVERITY_ERROR, RP_CODE_BAD_ROBOT,
                             "the model has no key \"%s\"%s", suggestion.word,
                             rp_suggestion_hint(&suggestion));
    }
}

void rp_robot_check(rp_scene_site *site, const rp_robot *robot) {
    const rp_robot_file *file = load(site, "model", robot->model, false);
    if (file) {
        check_key(site, file->model, "keyframe", robot->keyframe);
    }
}

static void check_count(rp_scene_site *site, const char *field, size_t count, bool is_exact,
                        const rp_robot_model *model) {
    uint32_t controls = model->sizes[RP_ROBOT_CONTROLS];
    if (count > controls || (is_exact && count < controls)) {
        rp_scene_site_report(site, field, RP_SEVERITY_ERROR, RP_CODE_BAD_ROBOT,
                             "this is for %zu controls, and the model has %u", count, controls);
    }
}

void rp_robot_check_controller(rp_scene_site *site, const rp_robot_controller *controller) {
    const rp_world *world = rp_scene_site_world(site);
    const rp_robot *robot = rp_scene_site_component(site, "robot");
    const rp_robot_file *file = robot ? load(site, NULL, robot->model, false) : NULL;
    const rp_robot_file *network = load(site, "policy", controller->policy, true);
    if (!file) {
        return;
    }
    size_t count;
    check_key(site, file->model, "motion", controller->motion);
    rp_list_items(world, controller->controls, sizeof(double), &count);
    check_count(site, "controls", count, false, file->model);
    rp_list_items(world, controller->actions, sizeof(rp_string), &count);
    check_count(site, "actions", count, false, file->model);
    if (network) {
        check_count(site, "policy", rp_policy_output_count(network->policy), true, file->model);
    }
}
