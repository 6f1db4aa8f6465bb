// Drawing frames into textures that panels can show.
#pragma once

#include "edit/stage.h"
#include "editor/commands.h"
#include "render/governor.h"

typedef struct ed_picture {
    uint32_t texture; ///< 0 until it has been drawn.
    uint32_t framebuffer, width, height;
} ed_picture;

typedef struct ed_painter {
    rp_renderer *renderer; ///< May be null.
    rp_governor governor;
} ed_painter;

void ed_painter_init(ed_painter *painter, rp_renderer *renderer);

/// With `is_moving`, a renderer on the CPU gives up quality for speed. Returns whether it has.
bool ed_paint(ed_painter *painter, const rp_frame *frame, bool is_moving, ed_picture *picture);
void ed_picture_free(ed_picture *picture);

/// Small pictures of assets and prefabs. They are drawn from a world of their own, one a frame.
typedef struct ed_thumbnails {
    uint64_t staging;
    rp_services quiet; ///< The edit world has reported whatever is wrong with the project.
    rp_game_code code;
    rp_stage *stage;
    RP_ARRAY(struct ed_thumbnail) list; ///< One for each item of the catalogue.
    double drawn_at;
} ed_thumbnails;

/// The texture for an item of the catalogue, or 0 if there is none so far.
uint32_t ed_thumbnail_of(ed_app *app, size_t item);
void ed_thumbnails_free(ed_app *app);
