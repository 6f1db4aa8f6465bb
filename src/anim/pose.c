// An animated actor's pose, for drawing.
#include "anim/pose.h"

bool rp_pose_of_actor(const rp_world *world, rp_entity actor, const rp_model_data *model,
                      float alpha, rp_affine *nodes) {
    (void)world, (void)actor, (void)model, (void)alpha, (void)nodes;
    return false;
}
