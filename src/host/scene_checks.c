// Checks of assets and of the built-in components, with their places in the file.
#include "host/scene_checks.h"

#include "assets/holds.h"
#include "base/memory.h"
#include "physics/resolve.h"
#include "reprise/joint.h"
#include "reprise/present.h"
#include "robot/checks.h"
#include "world/field.h"

static void report_address(rp_scene_site *site, const char *field,
                           const rp_asset_problem *problem) {
    rp_severity severity =
        problem->code == RP_CODE_BAD_ADDRESS ? RP_SEVERITY_ERROR : RP_SEVERITY_WARNING;
    rp_scene_site_report(site, field, severity, problem->code, "%s", problem->message);
}

static void check_asset(void *hold, rp_scene_site *site, const char *address) {
    rp_asset_problem problem;
    if (!rp_assets_refer(rp_scene_site_world(site), hold, address, &problem)) {
        report_address(site, NULL, &problem);
    }
}

static void check_kind(rp_scene_site *site, const char *field, rp_asset asset, rp_asset_kind kind) {
    rp_asset_problem problem;
    if (!rp_assets_check_kind(rp_scene_site_world(site), asset, kind, &problem)) {
        report_address(site, field, &problem);
    }
}

// Of the other built-in components, whose asset fields each have the name of their kind.
static void check_kinds(rp_scene_site *site, const rp_type *type, const void *value) {
    static const struct {
        const char *component;
        rp_asset_kind kind;
    } users[] = {{"animation", RP_ASSET_GRAPH}, {"sound_emitter", RP_ASSET_SOUND},
                 {"sprite", RP_ASSET_TEXTURE},  {"world_text", RP_ASSET_FONT},
                 {"decal", RP_ASSET_TEXTURE},   {"particles", RP_ASSET_TEXTURE}};
    for (size_t i = 0; i < RP_COUNT(users); i++) {
        if (strcmp(type->name, users[i].component) == 0) {
            const rp_field *field = rp_type_find_field(type, rp_asset_kind_name(users[i].kind));
            rp_asset asset;
            memcpy(&asset, (const char *)value + field->offset, sizeof asset);
            check_kind(site, field->name, asset, users[i].kind);
        }
    }
}

// An actor has one slot for its shape, so the key that it gives replaces one that it inherits.
static void settle_render(void *user, rp_scene_site *site, const rp_type *type, void *value) {
    (void)user;
    rp_render *render = value;
    if (strcmp(type->name, "render") != 0) {
        return;
    }
    if (render->mesh.key && render->model.key &&
        rp_scene_site_has(site, "mesh") != rp_scene_site_has(site, "model")) {
        *(rp_scene_site_has(site, "mesh") ? &render->model : &render->mesh) = (rp_asset){0};
    }
    if (!render->material.key) {
        render->material = ((const rp_render *)type->defaults)->material;
    }
}

static void check_render(rp_scene_site *site, const rp_render *render) {
    if (render->mesh.key && render->model.key && rp_scene_site_has(site, "mesh") &&
        rp_scene_site_has(site, "model")) {
        rp_scene_site_report(site, "model", RP_SEVERITY_ERROR, RP_CODE_CONFLICTING_KEYS,
                             "an actor draws one shape; keep either \"mesh\" or \"model\"");
    }
    check_kind(site, "mesh", render->mesh, RP_ASSET_MODEL);
    check_kind(site, "model", render->model, RP_ASSET_MODEL);
    check_kind(site, "material", render->material, RP_ASSET_MATERIAL);
}

static void check_camera(rp_scene_site *site, const rp_camera *camera) {
    if (camera->near_plane >= camera->far_plane) {
        rp_scene_site_report(site, "near_plane", RP_SEVERITY_ERROR, RP_CODE_OUT_OF_RANGE,
                             "\"near_plane\" must be less than \"far_plane\"");
    }
}

// Other sizes wait for the step, since they depend on the actor's scale in the world.
static void check_size(rp_scene_site *site, const rp_collider *collider, bool has_depth,
                       const char *box_field, const char *radius_field) {
    rp_vec3 box = collider->box_size;
    bool is_round = collider->shape == RP_COLLIDER_SPHERE ||
                    collider->shape == RP_COLLIDER_CAPSULE || collider->shape == RP_COLLIDER_CIRCLE;
    bool is_flat = box.x == 0 || box.y == 0 || (has_depth && box.z == 0);
    if (is_round ? collider->radius == 0 : collider->shape == RP_COLLIDER_BOX && is_flat) {
        const char *field = is_round ? radius_field : box_field;
        rp_scene_site_report(site, field, RP_SEVERITY_WARNING, RP_CODE_BAD_COLLIDER,
                             "\"%s\" has a size of 0, which becomes 1 mm; give it a size above 0",
                             field);
    }
}

static void check_collision_mesh(rp_scene_site *site, const rp_collision_mesh *mesh) {
    const rp_world *world = rp_scene_site_world(site);
    size_t point_count, count;
    rp_list_items(world, mesh->points, sizeof(rp_vec3), &point_count);
    const uint32_t *indices = RP_LIST_ITEMS(world, mesh->triangles, uint32_t, &count);
    for (size_t i = 0; i < count; i++) {
        if (indices[i] >= point_count) {
            rp_scene_site_report(site, "triangles", RP_SEVERITY_WARNING, RP_CODE_BAD_COLLIDER,
                                 "triangles[%zu] names point %u, but there are %zu points, counted "
                                 "from 0; that triangle is left out",
                                 i, indices[i], point_count);
            return;
        }
    }
}

static void check_physics(rp_scene_site *site, const rp_physics *physics) {
    rp_collider own = {physics->collider_shape, physics->collider_box_size,
                       physics->collider_radius, physics->collider_height};
    check_size(site, &own, !physics->is_2d, "collider_box_size", "collider_radius");
    rp_transform unscaled = rp_transform_at(rp_vec3_make(0, 0, 0));
    if (rp_body_config_resolve(physics, &unscaled).problem == RP_PROBLEM_MASS) {
        rp_scene_site_report(site, "mass", RP_SEVERITY_WARNING, RP_CODE_BAD_COLLIDER,
                             "this body %s", rp_body_problem_text(RP_PROBLEM_MASS));
    }
}

static void check_joint(rp_scene_site *site, const rp_joint *joint) {
    bool has_axis = joint->joint_type == RP_JOINT_HINGE || joint->joint_type == RP_JOINT_SLIDER;
    if (has_axis && rp_vec3_is_none(joint->axis)) {
        rp_scene_site_report(site, "axis", RP_SEVERITY_ERROR, RP_CODE_BAD_JOINT,
                             "a hinge or a slider needs an \"axis\" that is not zero");
    }
    if (joint->has_limits && joint->min_limit > joint->max_limit) {
        rp_scene_site_report(site, "min_limit", RP_SEVERITY_ERROR, RP_CODE_BAD_JOINT,
                             "\"min_limit\" must not be above \"max_limit\"");
    } else if (!rp_scene_site_has(site, "has_limits") && rp_scene_site_has(site, "max_limit") &&
               !joint->has_limits) {
        rp_scene_site_report(site, "max_limit", RP_SEVERITY_WARNING, RP_CODE_BAD_JOINT,
                             "limits have no effect without \"has_limits\": true");
    }
}

static void check_component(void *user, rp_scene_site *site, const rp_type *type,
                            const void *value) {
    (void)user;
    if (strcmp(type->name, "render") == 0) {
        check_render(site, value);
    } else if (strcmp(type->name, "camera") == 0) {
        check_camera(site, value);
    } else if (strcmp(type->name, "physics") == 0) {
        check_physics(site, value);
    } else if (strcmp(type->name, "joint") == 0) {
        check_joint(site, value);
    } else if (strcmp(type->name, "collider") == 0) {
        check_size(site, value, false, "box_size", "radius"); // Its body may be 2D.
    } else if (strcmp(type->name, "collision_mesh") == 0) {
        check_collision_mesh(site, value);
    } else if (strcmp(type->name, "robot") == 0) {
        rp_robot_check(site, value);
    } else {
        check_kinds(site, type, value);
    }
}

static bool takes_geometry(int32_t shape) {
    return shape == RP_COLLIDER_MESH || shape == RP_COLLIDER_CONVEX;
}

static void check_mesh_is_used(rp_scene_site *site) {
    const rp_physics *body = rp_scene_site_component(site, "physics");
    const rp_collider *collider = rp_scene_site_component(site, "collider");
    bool is_used = (body && takes_geometry(body->collider_shape)) ||
                   (collider && takes_geometry(collider->shape));
    if ((body || collider) && !is_used) {
        rp_scene_site_report(
            site, NULL, RP_SEVERITY_WARNING, RP_CODE_BAD_COLLIDER,
            "\"collision_mesh\" has no effect unless \"%s\" is \"Mesh\" or \"Convex\"",
            collider ? "shape" : "collider_shape");
    }
}

// Entity fields are not set yet, so an inherited joint may have another body.
static void check_joint_can_move(rp_scene_site *site) {
    const rp_physics *body = rp_scene_site_component(site, "physics");
    if (body && body->body_type == RP_BODY_STATIC && !rp_scene_site_has(site, "other") &&
        !rp_scene_site_inherits(site)) {
        rp_scene_site_report(site, NULL, RP_SEVERITY_WARNING, RP_CODE_BAD_JOINT,
                             "a joint between a Static body and the world moves nothing; set "
                             "\"body_type\" to \"Dynamic\", or name a dynamic body in \"other\"");
    }
}

static void check_in_actor(void *user, rp_scene_site *site, const rp_type *type,
                           const void *value) {
    (void)user;
    if (strcmp(type->name, "collision_mesh") == 0) {
        check_mesh_is_used(site);
    } else if (strcmp(type->name, "joint") == 0) {
        check_joint_can_move(site);
    } else if (strcmp(type->name, "robot_controller") == 0) {
        rp_robot_check_controller(site, value);
    }
}

const rp_scene_checks rp_built_in_checks = {.asset = check_asset,
                                            .component = check_component,
                                            .in_actor = check_in_actor,
                                            .settle = settle_render};
