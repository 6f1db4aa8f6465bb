// The kit's components.
#include "reprise/camera_rig.h"
#include "reprise/character.h"
#include "reprise/motor.h"

#include "base/memory.h"

RP_COMPONENT_DEFINE(rp_motor, .name = "motor", .doc = "Runs, falls and jumps");
RP_COMPONENT_DEFINE(rp_camera_rig, .name = "camera_rig", .doc = "Keeps a camera on a target");

rp_status rp_kit_install(rp_world *world) {
    RP_TRY(rp_world_register(world, &rp_character_type));
    RP_TRY(rp_world_register(world, &rp_motor_type));
    return rp_world_register(world, &rp_camera_rig_type);
}
