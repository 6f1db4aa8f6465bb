// A decal, on whatever the depth buffer has inside its box. PICTURE gives it a texture.

#define COLOR volume[3]
#define FADE volume[4].xy
#define ROUGHNESS volume[4].z
#define EMISSION volume[4].w

#ifdef VERTEX
void main() {
    gl_Position = volume_corner();
}
#else
uniform sampler2D map0;
out vec4 result;

// Relative to the camera, where floats are finest.
vec3 seen_beside(ivec2 offset) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(depth_map, 0) - 1);
    float along = scene_distance_at(pixel);
    vec2 at = (2.0 * (gl_FragCoord.xy + vec2(offset)) * lens.zw - 1.0) *
              vec2(camera_right.w, camera_up.w);
    return camera_forward.xyz * along +
           (at.x * camera_right.xyz + at.y * camera_up.xyz) * mix(1.0, along, eye.w);
}

// Of the two neighbours, the nearer is on the same surface even at a silhouette.
vec3 step_along(vec3 here, ivec2 offset) {
    vec3 ahead = seen_beside(offset) - here, behind = here - seen_beside(-offset);
    vec3 forward = camera_forward.xyz;
    return abs(dot(ahead, forward)) < abs(dot(behind, forward)) ? ahead : behind;
}

void main() {
    vec3 here = seen_beside(ivec2(0)), position = camera.xyz + here;
    vec3 place = into_volume(here + (camera.xyz - volume[0].xyz));
    if (any(greaterThan(abs(place), vec3(1.0))) || dot(here, camera_forward.xyz) > 0.999 * lens.y) {
        discard;
    }
    vec3 right = step_along(here, ivec2(1, 0)), up = step_along(here, ivec2(0, 1));
    vec3 normal = normalize(cross(right, up));
    vec4 paint = COLOR;
#ifdef PICTURE
    paint *= textureGrad(map0, place.xz * 0.5 + 0.5, into_volume(right).xz * 0.5,
                         into_volume(up).xz * 0.5);
#else
    paint.a *= 1.0 - smoothstep(0.5, 1.0, length(place.xz));
#endif
    paint.a *= smoothstep(FADE.y, FADE.x, dot(normal, rotate(volume[2], vec3(0.0, 1.0, 0.0))));
    paint.a *= saturate((1.0 - abs(place.y)) * 8.0);
    vec3 color = light_surface(surface(position, normal, normal, paint.rgb, 0.0, ROUGHNESS, 1.0));
    result = to_target(with_haze(color + paint.rgb * EMISSION, position), saturate(paint.a));
}
#endif
