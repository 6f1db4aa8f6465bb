// Draws the three-dimensional part of a frame into the scene's target.
#include "render/scene_pass.h"

#include "render/uniforms.h"

rp_status rp_scene_pass_create(const rp_services *services, rp_scene_pass *scene) {
    scene->uniforms = rp_uniforms_create();
    rp_mesh_pass_create(services, &scene->meshes);
    scene->scenery = rp_scenery_pass_create(services);
    scene->flats = scene->scenery ? rp_flats_pass_create(services) : NULL;
    return scene->flats ? RP_OK : RP_OUT_OF_MEMORY;
}

void rp_scene_pass_destroy(const rp_allocator *allocator, rp_scene_pass *scene) {
    glDeleteBuffers(1, &scene->uniforms);
    rp_shadows_destroy(&scene->shadows);
    rp_lights_destroy(allocator, &scene->lights);
    rp_mesh_pass_destroy(&scene->meshes);
    rp_dot_pass_destroy(&scene->dots);
    rp_scenery_pass_destroy(scene->scenery);
    rp_flats_pass_destroy(scene->flats);
}

static rp_status prepare_light(rp_scene_pass *scene, rp_pass *pass) {
    rp_sky_light sky = {0};
    RP_TRY(rp_scenery_light(scene->scenery, pass, &sky));
    rp_texture_bind(RP_UNIT_SKY, GL_TEXTURE_CUBE_MAP, sky.reflections);
    rp_uniforms_upload(scene->uniforms, pass, &sky);
    rp_shadows_plan(&scene->shadows, pass);
    return rp_lights_upload(&scene->lights, pass, &scene->shadows,
                            sky.reflections && pass->graphics.reflections != RP_TIER_OFF);
}

rp_status rp_scene_pass_draw(rp_scene_pass *scene, rp_pass *pass) {
    RP_TRY(prepare_light(scene, pass));
    RP_TRY(rp_mesh_pass_draw_shadows(&scene->meshes, pass, &scene->shadows));
    rp_pass_resume(pass);
    rp_pass_mode(RP_MODE_OPAQUE);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    // Dots are cheap to shade, and spare the meshes whatever they hide.
    rp_dot_pass_draw(&scene->dots, pass);
    RP_TRY(rp_mesh_pass_draw_opaque(&scene->meshes, pass));
    rp_flats_draw_cutouts(scene->flats, pass);
    if (rp_scenery_needs_depth(pass->frame)) {
        rp_pass_depth(pass);
    }
    // The backdrop comes late, so that only what is left of it is shaded.
    RP_TRY(rp_scenery_draw_backdrop(scene->scenery, pass));
    RP_TRY(rp_scenery_draw_decals(scene->scenery, pass));
    RP_TRY(rp_mesh_pass_draw_blended(&scene->meshes, pass));
    rp_flats_draw(scene->flats, pass);
    RP_TRY(rp_scenery_draw_effects(scene->scenery, pass));
    rp_flats_draw_marks(scene->flats, pass);
    return RP_OK;
}
