// What is wrong with a robot, at its place in a scene.
#pragma once

#include "reprise/robot.h"
#include "reprise/scene.h"

void rp_robot_check(rp_scene_site *site, const rp_robot *robot);

/// Once all of the actor's components are read.
void rp_robot_check_controller(rp_scene_site *site, const rp_robot_controller *controller);
