// Our side of draw: noting what moved, culling, publishing and submitting, at the low preset. The
// baseline has no shadows, so the sun here casts none.
#include "board.h"
#include "sides.h"

#include "present/presenter.h"
#include "reprise/actor.h"
#include "reprise/present.h"

typedef struct game {
    rp_renderer *renderer;
    rp_sim *sim;
    rp_world *world;
    rp_presenter *presenter;
    rp_graphics graphics;
    rp_entity *cubes;
    size_t size;
} game;

static void set_stage(const game *self) {
    rp_actor_desc desc = {.archetype = "camera", .position = {0, 0, 10}};
    rp_camera *camera = RP_EDIT(self->world, rp_actor_spawn(self->world, &desc), rp_camera);
    camera->camera_type = RP_CAMERA_ORTHOGRAPHIC;
    camera->ortho_size = (float)board_pixels(self->size) / BOARD_PIXELS_PER_METRE;
    rp_entity sun = rp_actor_spawn(self->world, &(rp_actor_desc){.archetype = "light"});
    RP_EDIT(self->world, sun, rp_light)->casts_shadow = false;
    *RP_EDIT_RESOURCE(self->world, rp_sky) = (rp_sky){0};
}

static void *create(size_t size) {
    game *self = bench_allocate(1, sizeof *self);
    *self = (game){.renderer = board_enter()->renderer,
                   .sim = rp_sim_create(NULL),
                   .graphics = rp_graphics_preset(RP_QUALITY_LOW),
                   .cubes = bench_allocate(size, sizeof(rp_entity)),
                   .size = size};
    BENCH_REQUIRE(self->sim);
    self->world = rp_sim_world(self->sim);
    BENCH_REQUIRE(rp_present_install(self->world) == RP_OK);
    set_stage(self);
    rp_asset cube = rp_asset_make(self->world, RP_MESH_CUBE);
    for (size_t i = 0; i < size; i++) {
        rp_actor_desc desc = {.position = board_position(i, size, 0)};
        self->cubes[i] = rp_actor_spawn(self->world, &desc);
        rp_render *render = RP_ADD(self->world, self->cubes[i], rp_render);
        render->mesh = cube;
        render->color = board_color(i);
        render->roughness = 1;
    }
    self->presenter = rp_presenter_create(self->sim);
    BENCH_REQUIRE(self->presenter);
    return self;
}

static void prepare(void *state, uint32_t repeat) {
    game *self = state;
    for (size_t i = 0; i < self->size; i += MOVING_SHARE) {
        RP_EDIT(self->world, self->cubes[i], rp_transform)->position =
            board_position(i, self->size, repeat);
    }
    BENCH_REQUIRE(rp_sim_tick(self->sim) == RP_OK);
    rp_renderer_finish(self->renderer);
}

static void run(void *state) {
    game *self = state;
    uint32_t pixels = board_pixels(self->size);
    // Just short of 1, so that what moved is blended as it is in a window.
    rp_publish_desc desc = {
        .alpha = 0.999f, .width = pixels, .height = pixels, .graphics = &self->graphics};
    BENCH_REQUIRE(rp_presenter_step(self->presenter) == RP_OK);
    BENCH_REQUIRE(rp_presenter_publish(self->presenter, desc) == RP_OK);
    const rp_frame *frame = rp_mailbox_take(rp_presenter_mailbox(self->presenter));
    BENCH_REQUIRE(rp_renderer_draw(self->renderer, frame, RP_EFFORT_FULL) == RP_OK);
}

static uint64_t digest(void *state) {
    game *self = state;
    uint32_t side = board_pixels(self->size);
    uint8_t *pixels = bench_allocate((size_t)side * side, 4);
    rp_renderer_read(self->renderer, pixels);
    uint64_t hash = board_digest(pixels, self->size);
    bench_free(pixels);
    return hash;
}

static void destroy(void *state) {
    game *self = state;
    rp_presenter_destroy(self->presenter);
    rp_sim_destroy(self->sim);
    bench_free(self->cubes);
    bench_free(self);
    board_leave();
}

const bench_side ours_draw = {create, prepare, run, digest, destroy};
