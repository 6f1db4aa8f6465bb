// Turns a simulation into frames, for the host. It never changes the world's hash.
#pragma once

#include "present/mailbox.h"
#include "reprise/graphics.h"
#include "reprise/sim.h"

typedef struct rp_presenter rp_presenter;

/// The simulation must outlive it, and have had rp_present_install. Null on failure.
rp_presenter *rp_presenter_create(rp_sim *sim);

/// Null is ignored.
void rp_presenter_destroy(rp_presenter *presenter);

/// Shows another simulation from now on, through the same mailbox. It counts as a cut.
rp_status rp_presenter_move(rp_presenter *presenter, rp_sim *sim);

/// Where frames are published. The presenter owns it.
rp_mailbox *rp_presenter_mailbox(rp_presenter *presenter);

/// Call after every tick and every step of a rewind. Frames then go from the state at the call
/// before to this one. The cost follows how much changed.
rp_status rp_presenter_step(rp_presenter *presenter);

/// Call in place of a step after a jump, such as a load or a seek. Frames then show the world as
/// it is, and the next step goes from there.
rp_status rp_presenter_cut(rp_presenter *presenter);

typedef enum rp_lens_use {
    RP_LENS_UNUSED,
    RP_LENS_REPLACES, ///< It takes the place of the game's camera.
    /// It only looks. The game's camera still decides what is culled, lit and fogged, so that
    /// shows.
    RP_LENS_LOOKS_ON,
} rp_lens_use;

/// What an editor adds to a picture.
typedef struct rp_lens {
    rp_lens_use use;
    rp_view view;
    const rp_frame_line *lines;
    size_t line_count;
} rp_lens;

typedef struct rp_publish_desc {
    float alpha; ///< How far the picture is from the step before to the latest, 0 to 1.
    float dt;    ///< Real seconds since the last frame.
    double time; ///< Real seconds on the visual clock.
    bool rewinding;
    uint32_t width, height;      ///< In pixels.
    const rp_graphics *graphics; ///< Null is the high preset.
    rp_ui *ui;                   ///< These three are for the frame hooks, and may be null.
    rp_settings *settings;
    rp_run *run;
    const rp_coming_asset *coming; ///< For the renderer to upload before they are shown.
    size_t coming_count;
    const struct rp_stand_in *stand_ins; ///< For cells that are not loaded.
    size_t stand_in_count;
    bool is_between_scenes; ///< So it is no mistake if there is no camera.
    rp_lens lens;
    bool skips_hooks; ///< For a world that has not started.
    /// Draws the engine's own displays over the game's. May be null.
    void (*overlay)(void *user, rp_frame_context *cx);
    void *user;
} rp_publish_desc;

/// Culls, runs the frame hooks and publishes a frame. On failure nothing is published.
rp_status rp_presenter_publish(rp_presenter *presenter, rp_publish_desc desc);
