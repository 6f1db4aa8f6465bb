// Sprites, the letters of world text, and debug lines. TEXT, TEXTURED, LIT, CUTOUT and HAZY are
// each 0 or 1.

VARYING vec3 place;
VARYING vec2 point;
flat VARYING vec4 region; // A letter's x is its weight.
flat VARYING vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 corner_point;
layout(location = 2) in vec4 corner_region;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 lift_and_weight;

void main() {
    place = position;
    point = corner_point;
    region = TEXT == 1 ? vec4(lift_and_weight.y) : corner_region;
    paint = vec4(to_linear(color.rgb), color.a);
    gl_Position = view_matrix * vec4(position, 1.0);
    // A few steps of the depth buffer for each lift, so that order decides among those in a plane.
    gl_Position.z -= (lift_and_weight.x * 255.0 + 1.0) * exp2(-21.0) * gl_Position.w;
}
#else
uniform sampler2D map0;
out vec4 result;

void main() {
    vec4 color = paint;
#if TEXT
    float inside = textureLod(map0, point, 0.0).r - 128.0 / 255.0 + region.x;
    // The field rises by 1 over 16 texels. Its edge is a pixel wide, but keeps off the rim.
    vec2 texel = point * vec2(textureSize(map0, 0));
    float softness = 0.5 * (length(dFdx(texel)) + length(dFdy(texel))) / 16.0;
    color.a *= saturate(0.5 + inside / clamp(softness, 1e-4, 1.0 - 2.0 * region.x));
#elif TEXTURED
    // Half a texel inside the region, so that its neighbours in a sheet do not show.
    vec2 margin = min(0.5 / vec2(textureSize(map0, 0)), 0.5 * (region.zw - region.xy));
    color *= texture(map0, clamp(point, region.xy + margin, region.zw - margin));
#endif
#if LIT
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    color.rgb = light_surface(surface(place, normal, normal, color.rgb, 0.0, 1.0, 1.0));
#endif
#if CUTOUT
    if (color.a < 0.5) {
        discard;
    }
    color.a = 1.0;
#endif
#if HAZY
    color.rgb = with_haze(color.rgb, place);
#endif
    result = to_target(color.rgb, color.a);
}
#endif
