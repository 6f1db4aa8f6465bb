// Draws the three-dimensional part of a frame into the scene's target.
#pragma once

#include "render/dot_pass.h"
#include "render/flats/pass.h"
#include "render/lights.h"
#include "render/mesh_pass.h"
#include "render/scenery/pass.h"

typedef struct rp_scene_pass {
    GLuint uniforms;
    rp_shadows shadows;
    rp_lights lights;
    rp_mesh_pass meshes;
    rp_dot_pass dots;
    rp_scenery_pass *scenery;
    rp_flats_pass *flats;
} rp_scene_pass;

/// Sets up a zeroed pass. Destroy it even after a failure.
rp_status rp_scene_pass_create(const rp_services *services, rp_scene_pass *scene);
void rp_scene_pass_destroy(const rp_allocator *allocator, rp_scene_pass *scene);

rp_status rp_scene_pass_draw(rp_scene_pass *scene, rp_pass *pass);
