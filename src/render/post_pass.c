// From the scene as it was drawn to the picture: bloom, tone mapping, smooth edges and scaling.
#include "render/post_pass.h"

extern const unsigned char rp_shader_bloom[], rp_shader_tone[], rp_shader_smooth[];

void rp_post_pass_destroy(rp_post_pass *post) {
    for (int level = 0; level < RP_BLOOM_LEVELS; level++) {
        rp_target_release(&post->bloom[level]);
    }
}

static bool prepare_if(bool is_needed, rp_target *target, rp_target_desc desc) {
    if (!is_needed) {
        rp_target_release(target);
    }
    return !is_needed || rp_target_prepare(target, desc);
}

static bool prepare_bloom(rp_post_pass *post, const rp_pass *pass) {
    // Every tier ends on the same size, so the glow is as wide and only less fine.
    int first_shift = pass->graphics.bloom == RP_TIER_HIGH ? 1 : 2;
    int last_shift = pass->graphics.bloom == RP_TIER_LOW ? 5 : 6;
    bool prepared = true;
    for (int level = 0; prepared && level < RP_BLOOM_LEVELS; level++) {
        int shift = first_shift + level;
        rp_target_desc desc = {RP_MAX(pass->width >> shift, 1), RP_MAX(pass->height >> shift, 1),
                               .format = GL_RGBA16F};
        bool is_needed = level == 0 || (shift <= last_shift && desc.height >= 4);
        prepared = prepare_if(!pass->is_direct && is_needed, &post->bloom[level], desc);
    }
    return prepared;
}

bool rp_post_pass_prepare(rp_post_pass *post, const rp_pass *pass, uint32_t max_samples) {
    static const uint32_t samples_by_tier[] = {[RP_TIER_MEDIUM] = 4, [RP_TIER_HIGH] = 8};
    rp_targets *targets = pass->targets;
    uint32_t width = pass->width, height = pass->height;
    uint32_t samples = RP_MIN(samples_by_tier[pass->graphics.anti_aliasing], max_samples);
    GLenum format = pass->is_direct ? GL_RGBA8 : GL_RGBA16F;
    bool is_reworked = pass->graphics.anti_aliasing == RP_TIER_LOW || width != pass->frame->width ||
                       height != pass->frame->height;
    bool has_scene = is_reworked || !pass->is_direct;
    targets->drawn = samples ? &targets->sampled : has_scene ? &targets->scene : &targets->picture;
    targets->is_depth_copied = false;
    rp_target_desc picture = {pass->frame->width, pass->frame->height, GL_RGBA8,
                              .has_depth = targets->drawn == &targets->picture};
    return rp_target_prepare(&targets->picture, picture) &&
           prepare_if(samples > 0, &targets->sampled,
                      (rp_target_desc){width, height, format, samples, true}) &&
           prepare_if(has_scene, &targets->scene,
                      (rp_target_desc){width, height, format, .has_depth = !samples}) &&
           prepare_if(is_reworked && !pass->is_direct, &targets->toned,
                      (rp_target_desc){width, height, .format = GL_RGBA8}) &&
           prepare_bloom(post, pass);
}

/// Fills `to` with a shader that reads `from` as map0.
static void filter(const rp_pass *pass, rp_program_desc desc, const rp_target *from,
                   const rp_target *to) {
    rp_target_bind(to);
    GLuint program = rp_pass_use(pass, desc);
    if (program) {
        glBindTexture(GL_TEXTURE_2D, from->color);
        glUniform2f(glGetUniformLocation(program, "texel"), 1 / (float)from->desc.width,
                    1 / (float)from->desc.height);
        rp_pass_cover(pass);
    }
}

static void draw_bloom(const rp_post_pass *post, const rp_pass *pass) {
    rp_program_desc desc = {"bloom", rp_shader_bloom, .defines = "#define BRIGHT\n"};
    filter(pass, desc, &pass->targets->scene, &post->bloom[0]);
    int count = 1;
    desc.defines = NULL;
    for (; count < RP_BLOOM_LEVELS && post->bloom[count].framebuffer; count++) {
        filter(pass, desc, &post->bloom[count - 1], &post->bloom[count]);
    }
    // Going back up, each level is blended so that all end with the same share.
    glEnable(GL_BLEND);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    for (int level = count - 1; level > 0; level--) {
        float wider = (float)(count - level);
        glBlendColor(0, 0, 0, wider / (wider + 1));
        filter(pass, desc, &post->bloom[level], &post->bloom[level - 1]);
    }
    glDisable(GL_BLEND);
}

void rp_post_pass_draw(const rp_post_pass *post, const rp_pass *pass) {
    const rp_targets *targets = pass->targets;
    const rp_target *stage = targets->scene.framebuffer ? &targets->scene : &targets->picture;
    rp_pass_mode(RP_MODE_REPLACE);
    if (targets->drawn != stage) {
        rp_target_copy(targets->drawn, stage, GL_COLOR_BUFFER_BIT);
    }
    if (!pass->is_direct) {
        draw_bloom(post, pass);
        stage = targets->toned.framebuffer ? &targets->toned : &targets->picture;
        rp_texture_bind(1, GL_TEXTURE_2D, post->bloom[0].color);
        filter(pass, (rp_program_desc){"tone", .source = rp_shader_tone}, &targets->scene, stage);
        rp_texture_bind(1, GL_TEXTURE_2D, 0);
    }
    if (pass->graphics.anti_aliasing == RP_TIER_LOW) {
        filter(pass, (rp_program_desc){"smooth", .source = rp_shader_smooth}, stage,
               &targets->picture);
    } else if (stage != &targets->picture) {
        rp_target_copy(stage, &targets->picture, GL_COLOR_BUFFER_BIT);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
}
