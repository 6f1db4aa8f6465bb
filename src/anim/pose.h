// An animated actor's pose, for drawing. It follows from the world alone. Only for the thread that
// runs the world.
//
// `alpha` is how far the picture is from the tick before to the latest. The world holds no later
// tick to come back from, so give 1 while going back in time.
#pragma once

#include "assets/data.h"
#include "reprise/world.h"

/// Writes where each node of `model` is in the model. False, with nothing written, for an actor at
/// rest, or if `model` is not the one that its `render.model` names.
bool rp_pose_of_actor(const rp_world *world, rp_entity actor, const rp_model_data *model,
                      float alpha, rp_affine *nodes);

/// Where the joint that `actor` hangs from is in its parent's space, in step with the parent's
/// pose. The identity if it hangs from none.
rp_transform rp_pose_of_socket(const rp_world *world, rp_entity actor, float alpha);
