// A fog volume, summed in STEPS steps along the part of each ray that is inside it. ROUND makes it
// an ellipsoid.

#define COLOR volume[3].rgb
#define DENSITY volume[3].a
#define EDGE volume[4].x
#define HEIGHT_FALLOFF volume[4].y
#define EMISSION volume[4].z

flat VARYING float sunlit;

#ifdef VERTEX
// The whole of it gets the sun that a few points in it do: a shadow map for each step of each pixel
// would cost many times all the rest.
void main() {
    sunlit = 0.0;
    for (int i = 0; i < 27; i++) {
        vec3 place = vec3(ivec3(i, i / 3, i / 9) % 3 - 1) * 0.5;
        sunlit += sunlight(out_of_volume(place + vec3(0.0, 0.2, 0.0)), vec3(0.0)) / 27.0;
    }
    gl_Position = volume_corner();
}
#else
out vec4 result;

// Where the line from `start` goes in and comes out, as multiples of `way`.
vec2 crossing(vec3 start, vec3 way) {
#ifdef ROUND
    float middle = -dot(start, way) / dot(way, way);
    vec3 nearest = start + way * middle;
    return middle + vec2(-1.0, 1.0) * sqrt(max(1.0 - dot(nearest, nearest), 0.0) / dot(way, way));
#else
    vec3 slope = (2.0 * step(0.0, way) - 1.0) / max(abs(way), 1e-20);
    vec3 enter = -start * slope - abs(slope), leave = -start * slope + abs(slope);
    return vec2(max(enter.x, max(enter.y, enter.z)), min(leave.x, min(leave.y, leave.z)));
#endif
}

// From 0 at the edge to 1 well inside.
float fullness(vec3 place) {
#ifdef ROUND
    float within = saturate((1.0 - length(place)) / EDGE);
    return within * within * (3.0 - 2.0 * within);
#else
    // The bottom keeps its edge, since a bank of fog lies on the ground.
    vec3 within = clamp((1.0 - vec3(abs(place.x), place.y, abs(place.z))) * (1.0 / EDGE), 0.0, 1.0);
    float all_ways = within.x * within.y * within.z;
    return all_ways * all_ways * (3.0 - 2.0 * all_ways);
#endif
}

void main() {
    vec3 near = position_at(lens.x), way = scene_position() - near;
    vec3 start = into_volume(near - volume[0].xyz), local_way = into_volume(way) + 1e-12;
    vec2 part = crossing(start, local_way);
    // No steps are spent above where it has halved ten times.
    float halvings = HEIGHT_FALLOFF * volume[1].y;
    float top = (10.0 / max(halvings, 1.0) - 1.0 - start.y) / local_way.y;
    part = local_way.y > 0.0 ? vec2(part.x, min(part.y, top)) : vec2(max(part.x, top), part.y);
    part = clamp(part, 0.0, 1.0);
    float stride = max(part.y - part.x, 0.0) / float(STEPS);
    vec3 place = start + local_way * (part.x + 0.5 * stride), pace = local_way * stride;
    float thickness = DENSITY * stride * length(way) * exp2(-halvings * max(place.y + 1.0, 0.0));
    float thinning = exp2(-halvings * pace.y), depth = 0.0, moment = 0.0;
    for (int i = 0; i < STEPS; i++) {
        float added = thickness * fullness(place);
        depth += added;
        moment += added * (float(i) + 0.5);
        place += pace;
        thickness *= thinning;
    }
    // It is lit and hazed at the middle of what is seen of it, which is nearer the thicker it is.
    float middle = moment / (max(depth, 1e-9) * (1.0 + 0.25 * depth));
    vec3 position = near + way * (part.x + middle * stride);
    float facing = dot(sun_direction.xyz, -towards_camera(near + way)) * 0.5 + 0.5;
    facing *= facing;
    vec3 light = sky_irradiance[0].rgb + 0.5 * all_lamplight(position) + EMISSION +
                 sun_color.rgb * (sunlit * (0.3 + 0.4 * facing * facing));
    result = to_target(with_haze(COLOR * light, position), 1.0 - exp(-depth));
}
#endif
