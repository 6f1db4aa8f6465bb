// Sprites, world text and debug lines. See docs/sprites.md.
#pragma once

#include "reprise/sim.h"

typedef enum rp_billboard {
    RP_BILLBOARD_NONE,    ///< In its actor's XY plane, to be seen from +Z.
    RP_BILLBOARD_FULL,    ///< Square to the camera, whatever its actor's rotation.
    RP_BILLBOARD_UPRIGHT, ///< Turns to the camera only about the world's Y axis.
} rp_billboard;

#define RP_BILLBOARD_CHOICES_ RP_CHOICES("none", "full", "upright")
#define RP_MAX_ORDER 4000

// clang-format off
/// Draws a picture at its actor, whose scale stretches it. A texture that is missing is drawn as a
/// magenta chequer.
#define rp_sprite_FIELDS(F) \
    F(asset, texture, "", .doc = "With none, it is a rectangle of its colour") \
    F(vec4, region, {0, 0, 0, 0}, .unit = "px", \
      .doc = "Left, top, width and height in the texture. With no area, it is all of it.") \
    F(u32, columns, 1, .range = {1, 16384}, .doc = "Of the frames that the region is cut into") \
    F(u32, rows, 1, .range = {1, 16384}) \
    F(u32, frame, 0, .doc = "Row by row from the top left. It wraps round.") \
    F(vec2, size, {0, 0}, .unit = "m", .range = {0, 1e9}, \
      .doc = "A 0 keeps the frame's proportions. With two, pixels_per_metre gives the size.") \
    F(f32, pixels_per_metre, 100, .range = {0.001f, 1e6}) \
    F(vec2, pivot, {0.5f, 0.5f}, .doc = "The point that is at the actor, from the top left") \
    F(bool, flip_x, false, .doc = "Mirrors it about its pivot") \
    F(bool, flip_y, false) \
    F(color, color, {1, 1, 1, 1}, .doc = "Multiplies the texture") \
    F(enum, billboard, RP_BILLBOARD_NONE, RP_BILLBOARD_CHOICES_) \
    F(bool, is_pixelated, false) \
    F(bool, is_cutout, false, .doc = "Solid where alpha is a half or more, instead of blended") \
    F(bool, is_lit, false, .doc = "By the sun, the sky and the lights") \
    F(i32, order, 0, .range = {-RP_MAX_ORDER, RP_MAX_ORDER}, .doc = "Higher is drawn over lower") \
    F(bool, is_visible, true)
RP_COMPONENT_DECLARE(rp_sprite);

/// Draws text at its actor, whose scale stretches it.
#define rp_world_text_FIELDS(F) \
    F(string, text, "", .doc = "UTF-8. A newline starts another line.", \
      .widget = RP_WIDGET_MULTILINE) \
    F(asset, font, "", .doc = "With none, it is the built-in one") \
    F(f32, size, 0.5f, .unit = "m", .range = {0, 1e9}, .doc = "The height of a line") \
    F(f32, width, 0, .unit = "m", .range = {0, 1e9}, .doc = "Longer lines wrap. 0 is no limit.") \
    F(vec2, pivot, {0.5f, 0.5f}, \
      .doc = "The point that is at the actor, from the top left. Its x also aligns the lines.") \
    F(color, color, {1, 1, 1, 1}) \
    F(color, outline, {0.03f, 0.04f, 0.08f, 1}, .doc = "With an alpha of 0 there is none") \
    F(enum, billboard, RP_BILLBOARD_FULL, RP_BILLBOARD_CHOICES_) \
    F(bool, is_on_top, false, .doc = "Nothing in the scene hides it") \
    F(i32, order, 0, .range = {-RP_MAX_ORDER, RP_MAX_ORDER}, .doc = "As a sprite's") \
    F(bool, is_visible, true)
RP_COMPONENT_DECLARE(rp_world_text);
// clang-format on

/// Zero is the default for each, and so is a null pointer for all.
typedef struct rp_debug_style {
    rp_color color; ///< Yellow by default.
    float seconds;  ///< Of simulation time. By default it lasts until the next tick ends.
    bool is_on_top; ///< Nothing in the scene hides it.
} rp_debug_style;

// Debug lines. Call these in any hook. They are no part of the world, so they change no hash, and a
// tick that runs again draws in place of what it drew before. What a frame hook draws lasts for
// that frame. A shape with a number that is not finite is left out.

RP_API void rp_debug_line(rp_world *world, rp_vec3 from, rp_vec3 to, const rp_debug_style *style);
RP_API void rp_debug_arrow(rp_world *world, rp_vec3 from, rp_vec3 to, const rp_debug_style *style);
RP_API void rp_debug_sphere(rp_world *world, rp_vec3 centre, float radius,
                            const rp_debug_style *style);

/// A box whose size is the transform's scale.
RP_API void rp_debug_box(rp_world *world, rp_transform box, const rp_debug_style *style);

/// X in red, Y in green and Z in blue, each as long as the transform's scale along it.
RP_API void rp_debug_axes(rp_world *world, rp_transform transform, const rp_debug_style *style);

/// Registers the types above as `sprite` and `world_text`. Until then, debug lines do nothing.
RP_API rp_status rp_flats_install(rp_sim *sim);
