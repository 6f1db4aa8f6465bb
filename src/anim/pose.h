// An animated actor's pose, for drawing.
#pragma once

#include "assets/data.h"
#include "reprise/world.h"

/// Writes where each node of `model` is in the model, `alpha` of the way from the tick before to
/// the latest. It follows from the world alone. False, with nothing written, for an actor at rest.
bool rp_pose_of_actor(const rp_world *world, rp_entity actor, const rp_model_data *model,
                      float alpha, rp_affine *nodes);
