// The sky. As the backdrop, it is one triangle that covers the picture at the far plane. With
// FILTER it is one face of one level of the cube map that surfaces mirror.
//
//   SKYBOX      PICTURE0 and PICTURE1 are each an rp_panorama_layout, or -1 for a picture not shown
//   ATMOSPHERE  with NIGHT for the moon and the stars
//   VEIL        lays the haze over the backdrop

const float pi = 3.14159265;

VARYING vec3 direction;

#ifdef VERTEX
uniform mat3 face;

void main() {
    vec2 corner = screen_corner();
#ifdef FILTER
    direction = face * vec3(corner, 1.0);
#else
    direction = ray_centre.xyz + corner.x * ray_right.xyz + corner.y * ray_up.xyz;
#endif
    gl_Position = vec4(corner, 1.0, 1.0);
}
#else
uniform vec4 values[6]; // scenery/sky_light.c fills them.
uniform vec4 lobe;      // x: the angle that a pixel covers. y: roughness. z: samples. w: the veil.
uniform sampler2D map0, map1;
out vec4 result;

#if defined(SKYBOX)
// `margin` is half a texel, as a part of a face.
vec2 on_cube(vec3 ray, int arrangement, float margin) {
    vec3 size = abs(ray);
    vec2 at;
    vec3 cell; // In a cross, and in a strip.
    if (size.x >= size.y && size.x >= size.z) {
        at = vec2(ray.z / ray.x, -ray.y / size.x);
        cell = ray.x < 0.0 ? vec3(0.0, 1.0, 1.0) : vec3(2.0, 1.0, 0.0);
    } else if (size.y >= size.z) {
        at = vec2(ray.x / size.y, -ray.z / ray.y);
        cell = ray.y < 0.0 ? vec3(1.0, 2.0, 3.0) : vec3(1.0, 0.0, 2.0);
    } else {
        at = vec2(-ray.x / ray.z, -ray.y / size.z);
        cell = ray.z > 0.0 ? vec3(3.0, 1.0, 5.0) : vec3(1.0, 1.0, 4.0);
    }
    at = clamp(at * 0.5 + 0.5, margin, 1.0 - margin);
    return arrangement == 1 ? (cell.xy + at) / vec2(4.0, 3.0) : vec2((cell.z + at.x) / 6.0, at.y);
}

// The level is chosen here, since derivatives jump where the picture wraps.
vec3 look_up(sampler2D picture, int arrangement, vec3 ray, float blur) {
    float around = float(textureSize(picture, 0).x) * (arrangement == 2 ? 4.0 / 6.0 : 1.0);
    float level = max(log2(blur * around / (2.0 * pi)), 0.0);
    vec2 at = arrangement == 0
                  ? vec2(0.5 + atan(ray.x, 1e-9 - ray.z) / (2.0 * pi),
                         acos(clamp(ray.y, -1.0, 1.0)) / pi)
                  : on_cube(ray, arrangement, min(2.0 * exp2(ceil(level)) / around, 0.5));
    return clamp(textureLod(picture, at, level).rgb, 0.0, 60000.0);
}

vec3 radiance(vec3 ray, float blur) {
    vec2 turn = values[3].xy;
    ray.xz = vec2(turn.x * ray.x - turn.y * ray.z, turn.y * ray.x + turn.x * ray.z);
    vec3 color = values[2].rgb;
#if PICTURE0 >= 0
    color += values[0].rgb * look_up(map0, PICTURE0, ray, blur);
#endif
#if PICTURE1 >= 0
    color += values[1].rgb * look_up(map1, PICTURE1, ray, blur);
#endif
    return color;
}
#elif defined(ATMOSPHERE)
#define SUN values[0].xyz
#define SUN_DISC values[1].rgb
#define SUN_BEARING vec2(values[0].w, values[1].w)
#define GROUND values[2].rgb
#define STARLIGHT values[2].w
#define MOON values[3].xyz
#define MOONLIGHT values[3].w
#define TO_STARS values[4]
#define MOON_DISC values[5].rgb

// As rp_air_color, and add_air() in scenery/sky_light.c.
vec3 radiance(vec3 ray, float blur) {
    float facing = dot(ray.xz, SUN_BEARING) * inversesqrt(dot(ray.xz, ray.xz) + 1e-9);
    vec2 at = sqrt(max(vec2(0.5 - 0.5 * facing, 1.0 - sqrt(1.0 - saturate(ray.y))), 0.0));
    vec2 size = vec2(textureSize(map0, 0));
    vec3 air = textureLod(map0, (at * (size - 1.0) + 0.5) / size, 0.0).rgb;
    return mix(GROUND, air, 0.04 / (0.04 + max(-ray.y, 0.0)));
}

float disc(float away, float radius) {
    return saturate((radius - away) / lobe.x + 0.5);
}

vec3 scramble(vec3 cell) {
    cell = fract(cell * vec3(0.1031, 0.1030, 0.0973));
    cell += dot(cell, cell.yxz + 33.33);
    return fract((cell.xxy + cell.yxx) * cell.zyx);
}

// Each cell of a grid that the sphere of the stars passes through may hold one. A star is never
// drawn smaller than a pixel, so that it does not flicker.
vec3 stars(vec3 ray) {
    const float cells = 64.0;
    vec3 at = rotate(TO_STARS, ray) * cells, cell = floor(at);
    vec3 chance = scramble(cell), star = normalize(cell + 0.3 + 0.4 * chance.yzx) * cells;
    float kept = step(length(star - cell - 0.5), 0.3);
    float width = clamp(0.9 * lobe.x * cells, 0.06, 0.2);
    float core = saturate(1.0 - distance(at, star) / (1.2 * width));
    float rank = fract(chance.x * 17.0 + chance.y * 5.0), rare = rank * rank * rank;
    vec3 hue = mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.82, 1.0), fract(chance.z * 13.0));
    return hue * (kept * core * core * (0.05 * rank + 0.9 * rare * rare * rare));
}

// A ball that the sun lights, with a few dark seas.
vec3 moon(vec3 off) {
    float depth = sqrt(saturate(1.0 - dot(off, off)));
    vec3 normal = off - MOON * depth;
    vec3 across = normalize(cross(MOON, vec3(0.0, 1.0, 1e-4)));
    vec2 spot = vec2(dot(off, across), dot(off, cross(across, MOON)));
    vec2 waves = sin(spot * 4.2 + 1.3 * sin(spot.yx * 5.3 + vec2(0.4, 2.0)) + vec2(4.2, 0.3));
    float seas = smoothstep(0.0, 1.3, waves.x + waves.y);
    return MOON_DISC * (1.0 - 0.4 * seas) * (0.008 + smoothstep(-0.05, 0.25, dot(normal, SUN)));
}

vec3 bodies(vec3 ray) {
    float off_sun = distance(ray, SUN);
    vec3 color = SUN_DISC * (16.0 * disc(off_sun, 0.016) + 3e-4 / (off_sun * off_sun + 4e-4));
#ifdef NIGHT
    const float radius = 0.022;
    float off_moon = distance(ray, MOON);
    vec3 behind = stars(ray) * (STARLIGHT * saturate(ray.y * 5.0));
    color += mix(behind, moon((ray - MOON) / radius), disc(off_moon, radius));
    color += vec3(0.5, 0.65, 1.0) * (MOONLIGHT * 4e-4 / (off_moon * off_moon + 5e-3));
#endif
    return color * saturate(ray.y / lobe.x + 0.5);
}
#else
// Blending square roots keeps the middle of the gradient from going grey.
vec3 radiance(vec3 ray, float blur) {
    float low = 1.0 - abs(ray.y);
    float haze = low * low * low;
    vec3 root = mix(ray.y > 0.0 ? values[0].rgb : values[2].rgb, values[1].rgb,
                    ray.y > 0.0 ? haze * haze : haze);
    return root * root;
}
#endif

#ifdef FILTER
// Samples GGX's lobe around the ray, each from a picture blurred to fill the gaps between them.
void main() {
    vec3 axis = normalize(direction);
    vec3 pole = abs(axis.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 across = normalize(cross(axis, pole));
    vec3 up = cross(axis, across);
    float rough = lobe.y * lobe.y, square = rough * rough;
    vec4 sum = vec4(0.0);
    for (float i = 0.0; i < lobe.z; i++) {
        float share = (i + 0.5) / lobe.z, spread = 1.0 + (square - 1.0) * share;
        float along = (1.0 - share) / spread; // The squared cosine of the half vector's angle.
        float height = 2.0 * along - 1.0, width = sqrt(saturate(1.0 - height * height));
        vec3 ray = axis * height + (across * cos(2.39996 * i) + up * sin(2.39996 * i)) * width;
        float gap = sqrt(4.0 * pi * square / lobe.z) / spread;
        sum += vec4(radiance(ray, clamp(2.0 * gap, lobe.x, 0.8)), 1.0) * max(height, 0.0);
    }
    result = vec4(min(sum.rgb / sum.a, 60000.0), 1.0);
}
#else
void main() {
    vec3 ray = normalize(direction);
    vec3 color = radiance(ray, lobe.x);
#if defined(ATMOSPHERE)
    color += bodies(ray);
#elif !defined(SKYBOX)
    float off_sun = 1.0 - dot(ray, towards_glow.xyz);
    color = mix(color, values[3].rgb, values[3].a * pow(saturate(1.0 - off_sun) + 1e-6, 8.0));
    color += values[3].rgb * values[3].a * step(0.0, ray.y) * 0.0016 / (abs(off_sun) + 0.0002);
#endif
#ifdef VEIL
    // The haze is taken to lie 40 m deep.
    float thickness = 40.0 * camera.w / max(ray.y, 1e-4);
    float hidden = haze_color.a * (1.0 - 1.0 / (1.0 + thickness * thickness));
    color = mix(color, with_glow(haze_color.rgb, ray), lobe.w * hidden);
#endif
    result = to_target(color, 1.0);
}
#endif
#endif
