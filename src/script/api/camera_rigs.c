// The camera rig.
#include "reprise/camera_rig.h"
#include "script/api/api.h"

static const rp_option look_keys[] = {
    RP_OPTION(rp_look, yaw, F32, "Degrees turned to the left in this step"),
    RP_OPTION(rp_look, pitch, F32, "Degrees turned up"),
};
static const rp_options look_options = {"Look", RP_ALL(look_keys), false};

// Null if the entity, argument 2, is dead.
static const rp_camera_rig *check_rig(lua_State *L) {
    return rp_lua_require_component(L, rp_lua_check_entity(L, 2), &rp_camera_rig_type);
}

static rp_camera_rig *edit_rig(lua_State *L, rp_context *cx) {
    return check_rig(L) ? RP_EDIT(cx->world, rp_lua_check_entity(L, 2), rp_camera_rig) : NULL;
}

static int apply_rig(lua_State *L, rp_context *cx) {
    rp_entity camera = rp_lua_check_entity(L, 3);
    rp_entity target = rp_lua_check_entity(L, 4);
    float dt = rp_lua_optional_dt(L, 6, cx);
    rp_look look = {0};
    rp_lua_read_options(L, 5, &look_options, &look);
    rp_camera_rig *rig = edit_rig(L, cx);
    return rp_lua_give_status(L, rig ? rp_camera_rig_apply(rig, cx->world, camera, target, look, dt)
                                     : RP_DEAD_HANDLE);
}

static int update_rig(lua_State *L, rp_context *cx) {
    float dt = rp_lua_optional_dt(L, 5, cx);
    lua_settop(L, 5);
    rp_transform target = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    rp_look look = {0};
    rp_lua_read_options(L, 3, &rp_lua_pose, &target);
    rp_lua_read_options(L, 4, &look_options, &look);
    rp_camera_rig *rig = edit_rig(L, cx);
    if (!rig) {
        return rp_lua_give_nil(L);
    }
    rp_transform pose = rp_camera_rig_update(rig, look, target, dt);
    rp_lua_push_options(L, &rp_lua_pose, &pose);
    return 1;
}

static int snap_rig(lua_State *L, rp_context *cx) {
    rp_camera_rig *rig = edit_rig(L, cx);
    rp_camera_rig_snap(rig);
    return rp_lua_give_bool(L, rig != NULL);
}

static int give_both(lua_State *L, rp_vec3 first, rp_vec3 second) {
    rp_lua_push_vec3(L, first);
    rp_lua_push_vec3(L, second);
    return 2;
}

static int rig_basis(lua_State *L, rp_context *cx) {
    (void)cx;
    const rp_camera_rig *rig = check_rig(L);
    rp_basis basis = rp_camera_rig_basis(rig);
    return rig ? give_both(L, basis.forward, basis.right) : rp_lua_give_nil(L);
}

static int rig_aim(lua_State *L, rp_context *cx) {
    (void)cx;
    const rp_camera_rig *rig = check_rig(L);
    rp_ray ray = rp_camera_rig_aim(rig);
    return rig ? give_both(L, ray.origin, ray.direction) : rp_lua_give_nil(L);
}

static const rp_binding bindings[] = {
    {"apply_rig", apply_rig, RP_USE_SIMULATION,
     "rig: Entity?, camera: Entity?, target: Entity?, look?: Look, dt?: number", "boolean",
     "rp_camera_rig_apply",
     "Has the `camera_rig` of the entity `rig` follow `target`, and puts `camera` there, short of "
     "any body in the way. Call it once the target has moved."},
    {"update_rig", update_rig, RP_USE_SIMULATION,
     "rig: Entity?, target: PoseOptions|Pose, look?: Look, dt?: number", "Pose",
     "rp_camera_rig_update", "Advances the rig and returns the camera's pose. It meets no bodies."},
    {"snap_rig", snap_rig, RP_USE_SIMULATION, "rig: Entity?", "boolean", "rp_camera_rig_snap",
     "Makes the next update a cut, with no lag. Call it after a teleport."},
    {"rig_basis", rig_basis, RP_USE_ANYWHERE, "rig: Entity?", "vec3, vec3", "rp_camera_rig_basis",
     "The view's forward and right along the ground, for moving relative to it."},
    {"rig_aim", rig_aim, RP_USE_ANYWHERE, "rig: Entity?", "vec3, vec3", "rp_camera_rig_aim",
     "The origin and the direction of the ray through the middle of the picture."},
};
const rp_topic rp_rig_topic = {"The camera rig", RP_ALL(bindings), {&look_options}};
