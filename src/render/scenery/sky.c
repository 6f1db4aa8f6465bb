// Draws the sky: as the backdrop, and into the cube map that surfaces mirror.
#include "render/scenery/sky.h"

#include "base/hash.h"

#include <math.h>
#include <stdio.h>

extern const unsigned char rp_shader_sky[];

enum {
    LEVELS = 5,
    SAMPLES = 32, ///< For each texel of the first blurred level.
};

void rp_sky_pass_destroy(rp_sky_pass *sky) {
    glDeleteTextures(2, (const GLuint[]){sky->air_texture, sky->cube});
    glDeleteFramebuffers(1, &sky->framebuffer);
}

/// Binds the sky's program, its values and its textures. 0 on failure.
static GLuint use_sky(const rp_sky_pass *sky, const rp_pass *pass, const char *variant) {
    const rp_drawn_sky *from = &pass->frame->scenery.sky;
    for (GLuint i = 0; from->kind == RP_DRAWN_SKYBOX && i < 2; i++) {
        if (from->skybox.pictures[i].is_named) {
            rp_textures_bind(pass->textures, i,
                             (rp_texture_use){.asset = from->skybox.pictures[i].asset,
                                              .is_srgb = true,
                                              .wrap_v = RP_WRAP_CLAMP});
        }
    }
    if (from->kind == RP_DRAWN_ATMOSPHERE) {
        rp_texture_bind(0, GL_TEXTURE_2D, sky->air_texture);
    }
    char defines[128];
    snprintf(defines, sizeof defines, "%s%s", sky->shading.defines, variant);
    GLuint program = rp_pass_use(pass, (rp_program_desc){"sky", rp_shader_sky, .defines = defines});
    if (program) {
        glUniform4fv(glGetUniformLocation(program, "values"), RP_COUNT(sky->shading.values),
                     &sky->shading.values[0].x);
    }
    return program;
}

/// Skies that a reflection could not tell apart have one key, so a sun that creeps along has the
/// cube map drawn only now and then.
static uint64_t key_of(const rp_sky_pass *sky, const rp_drawn_sky *from, uint32_t size) {
    uint64_t key = rp_hash_pair(rp_hash_text(sky->shading.defines), size);
    size_t count = from->kind == RP_DRAWN_SKYBOX ? 4 : 3;
    float numbers[RP_COUNT(sky->shading.values) * 4];
    memcpy(numbers, sky->shading.values, sizeof numbers);
    for (size_t i = 0; i < 4 * count; i++) {
        float root = copysignf(sqrtf(fabsf(numbers[i])), numbers[i]);
        key = rp_hash_pair(key, (uint64_t)llroundf(root * 96));
    }
    for (size_t i = 0; from->kind == RP_DRAWN_SKYBOX && i < 2; i++) {
        const rp_asset_data *asset = from->skybox.pictures[i].asset;
        key = rp_hash_pair(key, asset ? asset->id : 0);
    }
    return rp_hash_pair(key, (uint64_t)lroundf(from->atmosphere.haziness * 16));
}

static void make_cube(rp_sky_pass *sky, uint32_t size) {
    glDeleteTextures(1, &sky->cube);
    glGenTextures(1, &sky->cube);
    glBindTexture(GL_TEXTURE_CUBE_MAP, sky->cube);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, LEVELS - 1);
    for (GLint level = 0; level < LEVELS; level++) {
        for (GLenum face = 0; face < 6; face++) {
            GLsizei side = (GLsizei)size >> level;
            glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, GL_RGBA16F, side, side, 0,
                         GL_RGBA, GL_HALF_FLOAT, NULL);
        }
    }
    glBindTexture(GL_TEXTURE_CUBE_MAP, 0);
    if (!sky->framebuffer) {
        glGenFramebuffers(1, &sky->framebuffer);
    }
    sky->cube_size = size;
}

// A picture may hold a small bright sun, which too few samples would turn into blotches.
static float samples_for(GLint level, bool has_detail) {
    return (float)(level == 0 ? 1 : has_detail ? SAMPLES << (level - 1) : SAMPLES);
}

static void draw_cube(const rp_sky_pass *sky, const rp_pass *pass) {
    // Across, up and out of each face, in OpenGL's order.
    static const float faces[6][9] = {
        {0, 0, -1, 0, -1, 0, 1, 0, 0}, {0, 0, 1, 0, -1, 0, -1, 0, 0},
        {1, 0, 0, 0, 0, 1, 0, 1, 0},   {1, 0, 0, 0, 0, -1, 0, -1, 0},
        {1, 0, 0, 0, -1, 0, 0, 0, 1},  {-1, 0, 0, 0, -1, 0, 0, 0, -1},
    };
    GLuint program = use_sky(sky, pass, "#define FILTER\n");
    bool has_detail = pass->frame->scenery.sky.kind == RP_DRAWN_SKYBOX;
    rp_pass_mode(RP_MODE_REPLACE);
    glBindFramebuffer(GL_FRAMEBUFFER, sky->framebuffer);
    for (GLint level = 0; program && level < LEVELS; level++) {
        GLsizei side = (GLsizei)sky->cube_size >> level;
        glViewport(0, 0, side, side);
        glUniform4f(glGetUniformLocation(program, "lobe"), 2 / (float)side,
                    (float)level / (LEVELS - 1), samples_for(level, has_detail), 0);
        for (GLenum face = 0; face < 6; face++) {
            glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                   GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, sky->cube, level);
            glUniformMatrix3fv(glGetUniformLocation(program, "face"), 1, GL_FALSE, faces[face]);
            rp_pass_cover(pass);
        }
    }
}

void rp_sky_pass_light(rp_sky_pass *sky, const rp_pass *pass, rp_sky_light *light) {
    const rp_drawn_sky *from = &pass->frame->scenery.sky;
    rp_sky_pass_survey(sky, pass->frame, light);
    rp_tier tier = pass->graphics.reflections;
    if (tier == RP_TIER_OFF) {
        return;
    }
    // Only a picture has detail to mirror.
    uint32_t size = from->kind == RP_DRAWN_SKYBOX ? 32u << RP_MIN(tier, RP_TIER_HIGH) : 64;
    uint64_t key = key_of(sky, from, size);
    if (size != sky->cube_size) {
        make_cube(sky, size);
    }
    if (key != sky->cube_key) {
        sky->cube_key = key;
        draw_cube(sky, pass);
    }
    light->reflections = sky->cube;
    light->last_level = LEVELS - 1;
}

void rp_sky_pass_draw(const rp_sky_pass *sky, const rp_pass *pass) {
    const rp_view *camera = &pass->frame->camera;
    float veil = pass->frame->scenery.sky.veil;
    char variant[32];
    snprintf(variant, sizeof variant, "%s%s", sky->shading.is_night ? "#define NIGHT\n" : "",
             veil > 0 ? "#define VEIL\n" : "");
    GLuint program = use_sky(sky, pass, variant);
    if (program) {
        float half_height = camera->orthographic ? 0.25f : camera->extent.y;
        glUniform4f(glGetUniformLocation(program, "lobe"), 2 * half_height / (float)pass->height, 0,
                    0, veil);
        rp_pass_mode(RP_MODE_OPAQUE);
        rp_pass_cover(pass);
    }
}
