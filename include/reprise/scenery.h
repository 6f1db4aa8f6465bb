// The environment and the placeable effects. All of it is ordinary world state, so change it as
// any component or resource. docs/scenery.md has the details.
#pragma once

#include "reprise/sim.h"

typedef enum rp_sky_source {
    RP_SKY_GRADIENT, ///< The colours of the resource rp_sky.
    RP_SKY_SKYBOX,
    RP_SKY_ATMOSPHERE,
} rp_sky_source;

/// Of a zone, a fog volume, or where particles are born. It is centred on the actor, whose scale
/// stretches it.
typedef enum rp_scenery_shape {
    RP_SCENERY_BOX,
    RP_SCENERY_SPHERE,
    RP_SCENERY_GLOBAL, ///< Everywhere. Only for a zone.
} rp_scenery_shape;

typedef enum rp_particle_space {
    RP_PARTICLES_IN_WORLD, ///< They stay behind when the actor moves.
    RP_PARTICLES_IN_ACTOR,
} rp_particle_space;

typedef enum rp_particle_blend {
    RP_PARTICLES_BLENDED,
    RP_PARTICLES_ADDITIVE,
} rp_particle_blend;

enum {
    RP_MAX_PARTICLES = 20000 ///< That one emitter shows at once. Beyond it they are thinned out.
};

// clang-format off
/// The resource that says where the backdrop and the light from all around come from.
#define rp_environment_FIELDS(F) \
    F(enum, source, RP_SKY_GRADIENT, RP_CHOICES("gradient", "skybox", "atmosphere"))
RP_COMPONENT_DECLARE(rp_environment);

/// The resource for a sky that is a picture: a panorama twice as wide as it is tall, or the faces
/// of a cube as a cross of 4 by 3 or a strip of 6 by 1.
#define rp_skybox_FIELDS(F) \
    F(asset, primary, "", .doc = "With none, the sky is of one colour", \
      .widget = RP_WIDGET_TEXTURE) \
    F(asset, secondary, "", .widget = RP_WIDGET_TEXTURE) \
    F(f32, blend, 0, .range = {0, 1}, .doc = "0 shows the primary and 1 the secondary") \
    F(color, color, {1, 1, 1, 1}, .doc = "Multiplies the pictures") \
    F(f32, intensity, 1, .range = {0, 1e4}) \
    F(f32, rotation_degrees, 0, .unit = "degrees", .doc = "About +Y, as an actor's yaw", \
      .label = "Rotation") \
    F(f32, haze_distance, 0, .unit = "m", .range = {0, 1e9}, \
      .doc = "At which haze hides half of a thing's colour. 0 is no haze.")
RP_COMPONENT_DECLARE(rp_skybox);

/// The resource for a sky of sunlit air. While it is the source, each tick sets the rotation,
/// colour and intensity of the lights that it names, after `update`.
#define rp_atmosphere_FIELDS(F) \
    F(f64, time_of_day, 12, .unit = "hours", .range = {0, 24}, .doc = "On the local clock", \
      .widget = RP_WIDGET_SLIDER) \
    F(i32, day_of_year, 172, .range = {1, 366}, .widget = RP_WIDGET_SLIDER) \
    F(f32, latitude_degrees, 45, .unit = "degrees", .range = {-90, 90}, .doc = "North is positive", \
      .label = "Latitude", .category = "Place", .order = 1) \
    F(f32, longitude_degrees, 0, .unit = "degrees", .range = {-360, 360}, \
      .doc = "East is positive", .label = "Longitude", .category = "Place", .order = 1) \
    F(f32, utc_offset_hours, 0, .unit = "hours", .range = {-24, 24}, \
      .label = "UTC offset", .category = "Place", .order = 1) \
    F(f32, world_north_degrees, 0, .unit = "degrees", \
      .doc = "The yaw of an actor that faces north. At 0, north is -Z and east is +X.", \
      .label = "North", .category = "Place", .order = 1) \
    F(f32, time_speed, 0, .range = {-1e6, 1e6}, \
      .doc = "Seconds that pass in the sky for each second of simulation time") \
    F(f64, moon_phase, 0.5, .range = {0, 1}, .doc = "0 is new, 0.5 full. It moves on with time.") \
    F(string, sun_light_id, "", .doc = "The actor whose light is the sun", \
      .label = "Sun light", .widget = RP_WIDGET_ACTOR_ID) \
    F(string, moon_light_id, "", .label = "Moon light", .widget = RP_WIDGET_ACTOR_ID) \
    F(f32, sun_intensity, 1, .range = {0, 1e6}, .doc = "Of its light, when it is overhead") \
    F(f32, moon_intensity, 0.12f, .range = {0, 1e6}, .doc = "The same for a full moon at night") \
    F(f32, haziness, 1, .range = {0, 20}, .doc = "How much dust and mist the air holds") \
    F(color, ground_color, {0.42f, 0.42f, 0.38f, 1}, .doc = "Below the horizon") \
    F(f32, aerial_perspective_distance_scale, 1, .range = {0, 1e6}, \
      .doc = "Things fade into the air as if they were this many times as far", \
      .label = "Distance scale", .category = "Aerial perspective") \
    F(f32, aerial_perspective_strength, 1, .range = {0, 1e6}, \
      .doc = "How fully they fade: not at all at 0, and wholly from 1", \
      .label = "Strength", .category = "Aerial perspective")
RP_COMPONENT_DECLARE(rp_atmosphere);

/// Changes the picture while the camera is in it. Zones apply from the lowest priority up, and
/// among equals by uid. A value that is at its default leaves what the zones beneath gave.
#define rp_visual_zone_FIELDS(F) \
    F(enum, shape, RP_SCENERY_GLOBAL, RP_CHOICES("box", "sphere", "global")) \
    F(vec3, size, {10, 10, 10}, .unit = "m", .range = {0, 1e9}, .doc = "The whole of a box") \
    F(f32, radius, 5, .unit = "m", .range = {0, 1e9}) \
    F(f32, blend_distance, 2, .unit = "m", .range = {0, 1e9}, \
      .doc = "How far outside it its effect has faded out") \
    F(i32, priority, 0) \
    F(f32, weight, 1, .range = {0, 1}) \
    F(bool, resets, false, .doc = "Values that are at their defaults apply too") \
    F(f32, exposure, 0, .unit = "stops", .range = {-16, 16}) \
    F(f32, bloom, 1, .range = {0, 16}, .doc = "Multiplies its usual strength") \
    F(color, tint, {1, 1, 1, 1}) \
    F(f32, saturation, 1, .range = {0, 4}) \
    F(f32, contrast, 1, .range = {0, 4}) \
    F(f32, ambient, 1, .range = {0, 16}, .doc = "Multiplies the light from the sky") \
    F(f32, haze_distance, 0, .unit = "m", .range = {0, 1e9}, .doc = "0 is the environment's") \
    F(color, haze_color, {0, 0, 0, 0}, .doc = "Alpha is how much it replaces the environment's")
RP_COMPONENT_DECLARE(rp_visual_zone);

/// Paints the opaque surfaces inside a box, along its actor's -Y axis. The top of the texture is
/// towards -Z.
#define rp_decal_FIELDS(F) \
    F(asset, texture, "", .doc = "With none, it is a soft disc") \
    F(color, color, {1, 1, 1, 1}) \
    F(vec3, size, {1, 1, 1}, .unit = "m", .range = {0, 1e9}) \
    F(f32, angle_fade, 75, .unit = "degrees", .range = {0, 180}, \
      .doc = "It has faded out on a surface that is tilted this far from facing it") \
    F(f32, roughness, 0.8f, .range = {0, 1}) \
    F(f32, emission, 0, .range = {0, 16}, .doc = "How brightly it glows in its own colour") \
    F(i32, order, 0, .doc = "Higher is painted over lower")
RP_COMPONENT_DECLARE(rp_decal);

#define rp_fog_volume_FIELDS(F) \
    F(enum, shape, RP_SCENERY_BOX, RP_CHOICES("box", "sphere")) \
    F(vec3, size, {10, 4, 10}, .unit = "m", .range = {0, 1e9}, .doc = "The whole of a box") \
    F(f32, radius, 5, .unit = "m", .range = {0, 1e9}) \
    F(f32, density, 0.3f, .unit = "1/m", .range = {0, 1e3}, \
      .doc = "At 1, each metre hides 63% of what is behind") \
    F(color, color, {0.9f, 0.92f, 0.95f, 1}, .doc = "As the sun and the sky light it") \
    F(f32, emission, 0, .range = {0, 16}, .doc = "How brightly it glows in its own colour") \
    F(f32, edge_falloff, 0.5f, .range = {0, 1}, \
      .doc = "The part of the way from its edge to its centre over which it thickens") \
    F(f32, height_falloff, 0, .unit = "1/m", .range = {0, 1e3}, \
      .doc = "How often its density halves in each metre above its bottom")
RP_COMPONENT_DECLARE(rp_fog_volume);

/// An emitter. Particles are no part of the world: each picture works out where they are from
/// these fields, and from when and where the emitter made them.
#define rp_particles_FIELDS(F) \
    F(bool, is_emitting, true, .doc = "Those that it has made live on while this is off") \
    F(f32, rate, 20, .unit = "1/s", .range = {0, 1e6}) \
    F(u32, burst, 0, .range = {0, 1e6}, .doc = "How many it makes at once as it starts") \
    F(f32, burst_interval, 0, .unit = "s", .range = {0, 1e9}, .doc = "0 is one burst only") \
    F(f32, duration, 0, .unit = "s", .range = {0, 1e9}, .doc = "Of emitting. 0 is for ever.") \
    F(bool, prewarm, false, .doc = "It starts as if it had been running for a lifetime") \
    F(bool, despawns, false, .doc = "The actor goes once it will make no more and all have died") \
    F(enum, shape, RP_SCENERY_SPHERE, RP_CHOICES("box", "sphere"), .doc = "Where they are born") \
    F(vec3, size, {0, 0, 0}, .unit = "m", .range = {0, 1e9}, \
      .doc = "Of that shape. Axes of 0 make a disc, a rectangle, a line or a point.") \
    F(enum, space, RP_PARTICLES_IN_WORLD, RP_CHOICES("world", "local")) \
    F(f32, lifetime, 2, .unit = "s", .range = {0.001, 1e4}) \
    F(vec3, velocity, {0, 1, 0}, .unit = "m/s", .doc = "At birth, along the actor's axes") \
    F(f32, spread, 20, .unit = "degrees", .range = {0, 180}, .doc = "Of the cone around that") \
    F(vec3, gravity, {0, 0, 0}, .unit = "m/s^2", .doc = "Along the world's axes") \
    F(f32, drag, 0, .unit = "1/s", .range = {0, 1e3}) \
    F(f32, variation, 0.3f, .range = {0, 1}, \
      .doc = "The most that each one's lifetime, speed and size fall short, as a part of them") \
    F(f32, start_size, 0.25f, .unit = "m", .range = {0, 1e4}) \
    F(f32, end_size, 0.25f, .unit = "m", .range = {0, 1e4}) \
    F(color, start_color, {1, 1, 1, 1}) \
    F(color, end_color, {1, 1, 1, 0}) \
    F(f32, fade_in, 0.1f, .range = {0, 1}, .doc = "As a part of its life") \
    F(f32, spin, 0, .unit = "degrees/s", .doc = "At most, either way. With any, angles are random.") \
    F(f32, stretch, 0, .unit = "s", .range = {0, 10}, \
      .doc = "Draws each as a streak, as long as it travels in this time") \
    F(asset, texture, "", .doc = "With none, each is a soft disc") \
    F(enum, blend, RP_PARTICLES_BLENDED, RP_CHOICES("blended", "additive"), \
      .doc = "Blended ones are lit by the sun and the sky. Additive ones are light.") \
    F(f32, emission, 0, .range = {0, 16}, .doc = "Adds this many times their own colour") \
    F(f32, softness, 0.3f, .unit = "m", .range = {0, 1e3}, \
      .doc = "They fade over this distance in front of a surface") \
    F(f32, sleep_distance, 150, .unit = "m", .range = {0, 1e9}, \
      .doc = "From the camera, beyond which it is not drawn. 0 is never.") \
    F(f64, time, 0, .unit = "s", .transient = true, .doc = "Its clock. Set it to 0 to start again.") \
    F(u32, extra_burst, 0, .transient = true, .doc = "So many are made in this tick or the next")
RP_COMPONENT_DECLARE(rp_particles);
// clang-format on

/// Unit vectors in the world, towards each. One is below the horizon while its Y is negative.
typedef struct rp_sky_bodies {
    rp_vec3 sun, moon;
} rp_sky_bodies;

/// Where the world's rp_atmosphere has them, whatever the source is. The same on every machine.
RP_API rp_sky_bodies rp_atmosphere_bodies(const rp_world *world);

/// Makes an actor at `position` with the rotation, scale and rp_particles of `emitter`, which may
/// be switched off. It emits `count` particles at once and nothing else, and goes when they have
/// died. Null on failure.
RP_API rp_entity rp_particles_burst(rp_world *world, rp_entity emitter, rp_vec3 position,
                                    uint32_t count);

/// Registers the types above, named without their prefix, and defines an archetype of the same name
/// for each component. Call it once, after rp_present_install.
RP_API rp_status rp_scenery_install(rp_sim *sim);
