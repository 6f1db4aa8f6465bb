// The baseline of draw: an array of instances that is kept ready, one upload, and one instanced
// draw with the least shader that turns, scales and lights a cube. It culls nothing.
#include "board.h"
#include "sides.h"

#include "render/program.h"

typedef struct instance {
    rp_transform transform;
    uint8_t color[4];
} instance;

typedef struct bare {
    instance *instances;
    size_t size;
    GLsizei pixels;
    GLuint program, layout, buffers[3], framebuffer, attachments[2];
} bare;

static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 vertex;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec3 position;\n"
    "layout(location = 3) in vec4 rotation;\n"
    "layout(location = 4) in vec3 scale;\n"
    "layout(location = 5) in vec4 color;\n"
    "uniform mat4 view;\n"
    "out vec3 lit;\n"
    "vec3 turn(vec3 v) {\n"
    "    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);\n"
    "}\n"
    "void main() {\n"
    "    lit = color.rgb * max(turn(normal).z, 0.0);\n"
    "    gl_Position = view * vec4(position + turn(vertex * scale), 1.0);\n"
    "}\n";

static const char fragment_shader[] = "#version 330 core\n"
                                      "in vec3 lit;\n"
                                      "out vec4 result;\n"
                                      "void main() { result = vec4(lit, 1.0); }\n";

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void create_program(bare *self) {
    self->program = glCreateProgram();
    attach_shader(self->program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(self->program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(self->program);
    glUseProgram(self->program);
    // Upside down, so that rows are read back from the top.
    float scale = 2.0f * BOARD_PIXELS_PER_METRE / (float)self->pixels;
    const float view[16] = {[0] = scale, [5] = -scale, [10] = -0.1f, [15] = 1};
    glUniformMatrix4fv(glGetUniformLocation(self->program, "view"), 1, GL_FALSE, view);
}

static void create_cube(bare *self) {
    rp_vec3 vertices[24][2];
    uint16_t indices[36];
    for (int face = 0; face < 6; face++) {
        float sign = face % 2 ? 1 : -1;
        for (int corner = 0; corner < 4; corner++) {
            float at[3], normal[3] = {0};
            normal[face / 2] = sign;
            at[face / 2] = sign / 2;
            at[(face / 2 + 1) % 3] = corner & 1 ? sign / 2 : -sign / 2;
            at[(face / 2 + 2) % 3] = corner & 2 ? 0.5f : -0.5f;
            vertices[4 * face + corner][0] = rp_vec3_make(at[0], at[1], at[2]);
            vertices[4 * face + corner][1] = rp_vec3_make(normal[0], normal[1], normal[2]);
        }
        for (int i = 0; i < 6; i++) {
            indices[6 * face + i] = (uint16_t)(4 * face + (const int[]){0, 1, 3, 0, 3, 2}[i]);
        }
    }
    glGenVertexArrays(1, &self->layout);
    glGenBuffers(3, self->buffers);
    glBindVertexArray(self->layout);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    rp_attribute_point(0, 3, GL_FLOAT, sizeof *vertices, 0);
    rp_attribute_point(1, 3, GL_FLOAT, sizeof *vertices, sizeof(rp_vec3));
    glBindBuffer(GL_ARRAY_BUFFER, self->buffers[2]);
    rp_attribute_point(2, 3, GL_FLOAT, sizeof(instance), offsetof(rp_transform, position));
    rp_attribute_point(3, 4, GL_FLOAT, sizeof(instance), offsetof(rp_transform, rotation));
    rp_attribute_point(4, 3, GL_FLOAT, sizeof(instance), offsetof(rp_transform, scale));
    rp_attribute_point(5, 4, GL_UNSIGNED_BYTE, sizeof(instance), offsetof(instance, color));
    for (GLuint location = 2; location <= 5; location++) {
        glVertexAttribDivisor(location, 1);
    }
}

static void create_target(bare *self) {
    glGenFramebuffers(1, &self->framebuffer);
    glGenRenderbuffers(2, self->attachments);
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, self->attachments[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, self->pixels,
                              self->pixels);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, self->attachments[i]);
    }
}

static void *create(size_t size) {
    board_enter();
    bare *self = bench_allocate(1, sizeof *self);
    *self =
        (bare){bench_allocate(size, sizeof(instance)), size, .pixels = (GLsizei)board_pixels(size)};
    for (size_t i = 0; i < size; i++) {
        rp_color c = board_color(i);
        self->instances[i] =
            (instance){{board_position(i, size, 0), {0, 0, 0, 1}, {1, 1, 1}},
                       {(uint8_t)(255 * c.r), (uint8_t)(255 * c.g), (uint8_t)(255 * c.b), 255}};
    }
    create_program(self);
    create_cube(self);
    create_target(self);
    return self;
}

static void prepare(void *state, uint32_t repeat) {
    bare *self = state;
    for (size_t i = 0; i < self->size; i += MOVING_SHARE) {
        self->instances[i].transform.position = board_position(i, self->size, repeat);
    }
    // The other side has left its own state in the context.
    glFinish();
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glViewport(0, 0, self->pixels, self->pixels);
    glUseProgram(self->program);
    glBindVertexArray(self->layout);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffers[2]);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    glDepthMask(GL_TRUE);
}

static void run(void *state) {
    bare *self = state;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(self->size * sizeof(instance)), self->instances,
                 GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, NULL, (GLsizei)self->size);
}

static uint64_t digest(void *state) {
    bare *self = state;
    uint8_t *pixels = bench_allocate((size_t)self->pixels * (size_t)self->pixels, 4);
    glReadPixels(0, 0, self->pixels, self->pixels, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    uint64_t hash = board_digest(pixels, self->size);
    bench_free(pixels);
    return hash;
}

static void destroy(void *state) {
    bare *self = state;
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->layout);
    glDeleteBuffers(3, self->buffers);
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteRenderbuffers(2, self->attachments);
    bench_free(self->instances);
    bench_free(self);
    board_leave();
}

const bench_side bare_draw = {create, prepare, run, digest, destroy};
