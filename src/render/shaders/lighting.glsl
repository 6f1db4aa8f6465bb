// Lights a point: light_surface() for what has a normal, and light_volume() for smoke. Both work in
// either stage.
//
// A software renderer runs both sides of a branch, so what a frame lacks is compiled out:
//   SHADOWS      0 for none, or the tier, which chooses the filter
//   LIGHTS       0 for only the sun, 1 for a few more that every point tries, 2 for clusters
//   SPOT_SHADOWS whether any of those casts shadows
//   REFLECTIONS  whether the sky is mirrored from its cubemap

const int cluster_columns = 16, cluster_rows = 9, cluster_slices = 24, cluster_size = 32;

struct lamp {
    vec4 place; // w: 1 / range, or 0 if xyz is the direction towards the light.
    vec4 color; // w: which of the spot matrices is its own, or -1.
    vec4 cone;  // How far into the beam a direction towards it is: dot(xyz, direction) + w.
};

// Laid out as light_uniforms in lights.c.
layout(std140) uniform light_block {
    mat4 sun_matrix;      // To the widest cascade, from -1 to 1.
    vec4 cascades[3];     // From there to each, widest first. xy: the offset. z: the scale.
    vec4 shadow_form;     // Metres across a texel of the widest, texels on a side, 1 if it is used.
    mat4 spot_matrices[4];
    vec4 spot_texels;     // The metres across a texel of each, 1 m from the light.
    vec4 lamp_form;       // x: their number. y: the first spot layer. zw: see cluster_of().
    lamp lamps[255];
};

uniform highp sampler2DArrayShadow shadow_map;
uniform highp usampler2D cluster_map;
uniform samplerCube sky_map;

float shadow_tap(vec2 at, float layer, float depth) {
    return textureGrad(shadow_map, vec4(at, layer, depth), vec2(0.0), vec2(0.0));
}

// Bilinear taps, placed and weighted so that they add up to a tent.
#if SHADOWS < 2
const float filter_reach = 1.4; // In texels.

float filtered_shadow(vec3 at, float layer) {
    return shadow_tap(at.xy, layer, at.z);
}
#elif SHADOWS == 2
const float filter_reach = 2.2;

float filtered_shadow(vec3 at, float layer) {
    vec2 within = fract(at.xy * shadow_form.y + 0.5);
    vec2 near = 3.0 - 2.0 * within, far = 1.0 + 2.0 * within;
    vec2 low = at.xy + ((2.0 - within) / near - 1.0 - within) / shadow_form.y;
    vec2 high = at.xy + (within / far + 1.0 - within) / shadow_form.y;
    return (near.x * near.y * shadow_tap(low, layer, at.z) +
            far.x * near.y * shadow_tap(vec2(high.x, low.y), layer, at.z) +
            near.x * far.y * shadow_tap(vec2(low.x, high.y), layer, at.z) +
            far.x * far.y * shadow_tap(high, layer, at.z)) / 16.0;
}
#else
const float filter_reach = 3.0;

float filtered_shadow(vec3 at, float layer) {
    vec2 within = fract(at.xy * shadow_form.y + 0.5);
    vec2 weights[3] = vec2[](4.0 - 3.0 * within, vec2(7.0), 1.0 + 3.0 * within);
    vec2 offsets[3] = vec2[]((3.0 - 2.0 * within) / weights[0] - 2.0, (3.0 + within) / weights[1],
                             within / weights[2] + 2.0);
    float lit = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            vec2 offset = (vec2(offsets[x].x, offsets[y].y) - within) / shadow_form.y;
            lit += weights[x].x * weights[y].y * shadow_tap(at.xy + offset, layer, at.z);
        }
    }
    return lit / 144.0;
}
#endif

// Looking from this many texels off a surface, the further the more the light grazes it, keeps it
// from shadowing itself.
float shadow_lift(vec3 normal, vec3 light) {
    float facing = dot(normal, light);
    return 0.4 + filter_reach * sqrt(saturate(1.0 - facing * facing));
}

// How much of the sun reaches a point. Shadows fade towards the edges of the widest cascade.
float sunlight(vec3 position, vec3 normal) {
#if SHADOWS
    vec3 clip = (sun_matrix * vec4(position, 1.0)).xyz;
    vec4 chosen = vec4(0.0, 0.0, 1.0, 0.0);
    for (int i = 1; i < SHADOWS; i++) {
        vec2 within = abs(clip.xy * cascades[i].z + cascades[i].xy);
        chosen = max(within.x, within.y) < 0.98 ? vec4(cascades[i].xyz, float(i)) : chosen;
    }
    float edge = max(abs(clip.x), max(abs(clip.y), abs(clip.z)));
    float lift = shadow_form.x / chosen.z * shadow_lift(normal, sun_direction.xyz);
    clip += mat3(sun_matrix) * normal * lift;
    vec3 at = vec3(clip.xy * chosen.z + chosen.xy, clip.z - 4.0 / 65535.0) * 0.5 + 0.5;
    return mix(1.0, filtered_shadow(at, chosen.w), shadow_form.z * saturate((1.0 - edge) * 10.0));
#else
    return 1.0;
#endif
}

// What a white matt face shows of the light from all around.
vec3 ambient(vec3 n) {
    vec3 sum = sky_irradiance[0].rgb + sky_irradiance[1].rgb * n.x + sky_irradiance[2].rgb * n.y +
               sky_irradiance[3].rgb * n.z + sky_irradiance[4].rgb * (n.x * n.y) +
               sky_irradiance[5].rgb * (n.y * n.z) + sky_irradiance[6].rgb * (n.x * n.z) +
               sky_irradiance[7].rgb * (n.x * n.x - n.z * n.z) +
               sky_irradiance[8].rgb * (n.y * n.y);
    return max(sum, 0.0);
}

struct surface {
    vec3 position;
    vec3 normal;      // Of length 1.
    vec3 face_normal; // Without a normal map, for shadows.
    vec3 albedo;
    float metallic, roughness;
    float openness; // How much of the sky reaches it.
};

vec3 specular_of(surface s) {
    return mix(vec3(0.04), s.albedo, s.metallic);
}

// Lambert and a GGX highlight, scaled so that white light on a white matt face gives 1.
vec3 reflected(surface s, vec3 view, vec3 light) {
    vec3 between = light + view;
    between *= inversesqrt(dot(between, between) + 1e-9);
    float rough = max(s.roughness * s.roughness, 0.02);
    float aligned = saturate(dot(s.normal, between)), grazing = dot(light, between);
    float spread = aligned * aligned * (rough * rough - 1.0) + 1.0;
    float highlight =
        rough * rough / (spread * spread * max(0.1, grazing * grazing) * (4.0 * rough + 2.0));
    // Light that bounces twice is not in GGX, and without it rough metal is too dark.
    vec3 specular = specular_of(s) * (1.0 + specular_of(s) * (2.0 * rough * s.roughness));
    return (s.albedo * (1.0 - s.metallic) + specular * highlight) * saturate(dot(s.normal, light));
}

// A polished surface mirrors the sky, and a matt one a blur of it.
vec3 skylight(surface s, vec3 view) {
    vec3 diffuse = s.albedo * (1.0 - s.metallic);
#if REFLECTIONS
    // Karis's fit to the integral of GGX over a hemisphere.
    vec4 fit = s.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = min(fit.x * fit.x, exp2(-9.28 * saturate(dot(s.normal, view)))) * fit.x + fit.y;
    vec2 share = vec2(-1.04, 1.04) * edge + fit.zw;
    vec3 specular = specular_of(s);
    vec3 bounced = 1.0 + specular * (1.0 / (share.x + share.y) - 1.0);
    vec3 strength = (specular * share.x + share.y) * bounced;
    vec3 ray = mix(reflect(-view, s.normal), s.normal, s.roughness * s.roughness);
    vec3 mirrored = textureLod(sky_map, ray, s.roughness * sky_mirror.x).rgb * sky_mirror.y;
    return diffuse * ambient(s.normal) + strength * mirrored;
#else
    return (diffuse + specular_of(s)) * ambient(s.normal);
#endif
}

// The light that reaches a point from one lamp, and the direction towards that.
vec3 lamplight(int index, vec3 position, vec3 normal, out vec3 towards) {
    vec4 place = lamps[index].place, color = lamps[index].color, cone = lamps[index].cone;
    towards = place.xyz - (place.w > 0.0 ? position : vec3(0.0));
    float squared = dot(towards, towards) + 1e-9;
    towards *= inversesqrt(squared);
    float away = squared * place.w * place.w, left = saturate(1.0 - away);
    float beam = saturate(dot(cone.xyz, towards) + cone.w);
    float strength = beam * beam * left * left / (1.0 + 8.0 * away);
#if SPOT_SHADOWS
    int spot = int(max(color.w, 0.0));
    float texel = spot_texels[spot] * sqrt(squared);
    vec3 lifted = position + texel * (normal * shadow_lift(normal, towards) + towards);
    vec4 clip = spot_matrices[spot] * vec4(lifted, 1.0);
    vec3 at = clip.xyz / max(clip.w, 1e-6) * 0.5 + vec3(0.5, 0.5, 0.5 - 1.5 / 65535.0);
    if (color.w >= 0.0 && strength > 0.0) {
        strength *= filtered_shadow(at, lamp_form.y + color.w);
    }
#endif
    return color.rgb * strength;
}

// Where the list of the lamps that may reach a point starts, in cluster_map.
ivec2 cluster_of(vec3 position) {
    vec4 clip = view_matrix * vec4(position, 1.0);
    float along = max(dot(position - camera.xyz, camera_forward.xyz), 1e-6);
    vec3 at = vec3(clip.xy / max(clip.w, 1e-6) * 0.5 + 0.5, log2(along) * lamp_form.z + lamp_form.w);
    ivec3 cell = ivec3(clamp(at, 0.0, 0.9999) * vec3(cluster_columns, cluster_rows, cluster_slices));
    return ivec2(cell.x * cluster_size, cell.z * cluster_rows + cell.y);
}

// The lamp at a place in a cluster's list, or -1 at its end.
int lamp_at(ivec2 cluster, int place) {
    return int(texelFetch(cluster_map, cluster + ivec2(place, 0), 0).r) - 1;
}

#if LIGHTS == 2
#define EACH_LAMP(index, position) \
    ivec2 cluster = cluster_of(position); \
    for (int place = 0, index = lamp_at(cluster, 0); index >= 0; index = lamp_at(cluster, ++place))
#else
#define EACH_LAMP(index, position) for (int index = 0; index < int(lamp_form.x); index++)
#endif

// Linear, before emission and haze.
vec3 light_surface(surface s) {
    vec3 view = towards_camera(s.position);
    vec3 color = s.openness * skylight(s, view);
    color += reflected(s, view, sun_direction.xyz) * sun_color.rgb *
             (sunlight(s.position, s.face_normal) * (0.6 + 0.4 * s.openness));
#if LIGHTS
    EACH_LAMP(index, s.position) {
        vec3 towards;
        vec3 light = lamplight(index, s.position, s.face_normal, towards);
        color += reflected(s, view, towards) * light;
    }
#endif
    return color;
}

// The light of all lamps at a point, from whatever side.
vec3 all_lamplight(vec3 position) {
    vec3 sum = vec3(0.0);
#if LIGHTS
    EACH_LAMP(index, position) {
        vec3 towards;
        sum += lamplight(index, position, vec3(0.0), towards);
    }
#endif
    return sum;
}

// What white smoke shows.
vec3 light_volume(vec3 position) {
    vec3 direct = sun_color.rgb * sunlight(position, vec3(0.0)) + all_lamplight(position);
    return sky_irradiance[0].rgb + sky_irradiance[8].rgb / 3.0 + 0.5 * direct;
}
