// Turns a simulation into frames.
#include "present/presenter.h"

#include "base/report.h"
#include "present/canvas.h"
#include "present/flats/gather.h"
#include "present/gather.h"
#include "present/run.h"
#include "present/scenery/gather.h"
#include "reprise/present.h"
#include "sim/engine.h"
#include "world/engine.h"

struct rp_presenter {
    rp_sim *sim;
    rp_world *world;
    const rp_services *services;
    rp_mailbox *mailbox;
    rp_motion motion;
    rp_framing framing;
    rp_fonts fonts;
    bool warned_of_camera;
};

rp_presenter *rp_presenter_create(rp_sim *sim) {
    rp_world *world = rp_sim_world(sim);
    const rp_services *services = rp_world_services(world);
    rp_presenter *presenter = RP_NEW(&services->allocator, rp_presenter);
    if (!presenter) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    *presenter = (rp_presenter){.sim = sim, .world = world, .services = services};
    presenter->fonts.allocator = services->allocator;
    presenter->mailbox = rp_mailbox_create(services);
    if (!presenter->mailbox || rp_presenter_cut(presenter) != RP_OK) {
        rp_presenter_destroy(presenter);
        return NULL;
    }
    return presenter;
}

void rp_presenter_destroy(rp_presenter *presenter) {
    if (!presenter) {
        return;
    }
    const rp_allocator *allocator = &presenter->services->allocator;
    rp_mailbox_destroy(presenter->mailbox);
    rp_motion_free(allocator, &presenter->motion);
    rp_fonts_free(&presenter->fonts);
    rp_free(allocator, presenter);
}

rp_status rp_presenter_move(rp_presenter *presenter, rp_sim *sim) {
    rp_motion_free(&presenter->services->allocator, &presenter->motion);
    presenter->motion = (rp_motion){0};
    presenter->sim = sim;
    presenter->world = rp_sim_world(sim);
    presenter->services = rp_world_services(presenter->world);
    return rp_motion_cut(&presenter->motion, presenter->world);
}

rp_mailbox *rp_presenter_mailbox(rp_presenter *presenter) {
    return presenter->mailbox;
}

rp_status rp_presenter_step(rp_presenter *presenter) {
    return rp_motion_step(&presenter->motion, presenter->world);
}

rp_status rp_presenter_cut(rp_presenter *presenter) {
    presenter->framing = (rp_framing){0};
    return rp_motion_cut(&presenter->motion, presenter->world);
}

static rp_status gather(rp_presenter *presenter, rp_gathering *gathering,
                        const rp_publish_desc *desc) {
    rp_frame *frame = gathering->frame;
    frame->camera = desc->lens.view;
    RP_TRY(desc->lens.use == RP_LENS_REPLACES ? RP_OK : rp_gather_camera(gathering));
    frame->game_camera = frame->camera;
    if (gathering->uses_default_view && !desc->is_between_scenes && presenter->framing.radius > 0 &&
        !presenter->warned_of_camera) {
        presenter->warned_of_camera = true;
        rp_report_warning(presenter->services, RP_CODE_NO_CAMERA, RP_NOWHERE,
                          "no camera is active, so a default view is shown; add an actor with "
                          "\"archetype\": \"camera\" to choose the view");
    }
    RP_TRY(rp_gather_lights(gathering));
    RP_TRY(rp_gather_environment(gathering));
    RP_TRY(rp_gather_placeables(gathering));
    RP_TRY(rp_gather_instances(gathering));
    return rp_gather_swarms(gathering);
}

static rp_status announce(const rp_presenter *presenter, rp_frame *frame,
                          const rp_publish_desc *desc) {
    const rp_allocator *allocator = &presenter->services->allocator;
    for (size_t i = 0; i < desc->coming_count; i++) {
        if (!rp_frame_hold(allocator, frame, desc->coming[i].asset) ||
            !RP_ARRAY_PUSH(allocator, &frame->coming, desc->coming[i])) {
            return rp_report_out_of_memory(presenter->services);
        }
    }
    return RP_OK;
}

// This comes last, so that nothing of the game's can tell.
static rp_status apply_lens(const rp_presenter *presenter, rp_frame *frame, const rp_lens *lens) {
    if (lens->use == RP_LENS_LOOKS_ON) {
        frame->camera = lens->view;
        frame->is_onlooker = true;
        rp_frame_canvas_clear(&frame->canvas); // It was laid out over the game's own view.
    }
    for (size_t i = 0; i < lens->line_count; i++) {
        if (!RP_ARRAY_PUSH(&presenter->services->allocator, &frame->flats.lines, lens->lines[i])) {
            return rp_report_out_of_memory(presenter->services);
        }
    }
    return RP_OK;
}

rp_status rp_presenter_publish(rp_presenter *presenter, rp_publish_desc desc) {
    float alpha = rp_limit(desc.alpha, 0, 1);
    rp_frame *frame = rp_mailbox_begin(presenter->mailbox);
    RP_TRY(rp_motion_follow_joints(&presenter->motion, presenter->world, alpha));
    frame->width = RP_MAX(desc.width, 1);
    frame->height = RP_MAX(desc.height, 1);
    frame->graphics = desc.graphics ? *desc.graphics : rp_graphics_preset(RP_QUALITY_HIGH);
    rp_gathering gathering = {.world = presenter->world,
                              .motion = &presenter->motion,
                              .alpha = alpha,
                              .player = desc.run ? desc.run->player : 1,
                              .frame = frame,
                              .framing = &presenter->framing};
    RP_TRY(gather(presenter, &gathering, &desc));
    RP_TRY(rp_gather_stand_ins(&gathering, desc.stand_ins, desc.stand_in_count));
    RP_TRY(announce(presenter, frame, &desc));

    rp_canvas canvas = {.allocator = &presenter->services->allocator,
                        .frame = frame,
                        .world = presenter->world,
                        .fonts = &presenter->fonts};
    rp_frame_context cx = {.world = presenter->world,
                           .canvas = &canvas,
                           .alpha = alpha,
                           .dt = desc.dt,
                           .time = desc.time,
                           .rewinding = desc.rewinding,
                           .ui = desc.ui,
                           .settings = desc.settings,
                           .run = desc.run};
    if (!desc.skips_hooks) {
        rp_sim_run_frame_hooks(presenter->sim, cx);
    }
    if (desc.overlay) {
        desc.overlay(desc.user, &cx);
    }
    if (canvas.failed) {
        return rp_report_out_of_memory(presenter->services);
    }
    RP_TRY(rp_gather_flats(&gathering));
    RP_TRY(apply_lens(presenter, frame, &desc.lens));
    rp_mailbox_publish(presenter->mailbox);
    return RP_OK;
}
