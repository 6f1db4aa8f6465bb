// Lit instances of a mesh. FAST trades looks for speed, and LIGHTS adds the lights beside the sun.
// These are variants and not branches because a software renderer runs both sides of a branch.

VARYING vec3 world;
VARYING vec3 local;        // In metres from the centre, before rotation.
VARYING vec3 local_normal;
VARYING vec3 face_normal;  // In the world, with no bevel.
flat VARYING vec4 turn;
flat VARYING vec4 box;     // xyz: half the size. w: the width of the bevel.
flat VARYING vec4 paint;   // rgb: linear colour. a: 1 for a stand-in.
flat VARYING vec4 surface; // Roughness, metallic, emission, and the height of the lowest point.

#ifdef VERTEX
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 position;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec3 scale;
layout(location = 5) in vec4 color;
layout(location = 6) in vec4 material;

uniform vec4 shape; // xyz: half the mesh's size. w: 1 if it has edges to bevel.

void main() {
    // Every built-in mesh is its own mirror image, so a negative scale changes nothing.
    vec3 size = max(abs(scale), 1e-6);
    local = vertex * size;
    local_normal = normalize(normal / size);
    world = position + rotate(rotation, local);
    face_normal = rotate(rotation, local_normal);
    turn = rotation;

    vec3 reach = shape.xyz * size;
    box = vec4(reach, shape.w * min(0.04, 0.2 * min(reach.x, min(reach.y, reach.z))));
    vec3 local_up = rotate(vec4(-rotation.xyz, rotation.w), vec3(0.0, 1.0, 0.0));
    float depth = mix(length(local_up * reach), dot(abs(local_up), reach), shape.w);
    paint = vec4(to_linear(color.rgb), material.w);
    surface = vec4(material.xy, 16.0 * material.z * material.z, position.y - depth);
    gl_Position = view_matrix * vec4(world, 1.0);
}
#else
uniform highp sampler2DShadow shadow_map;
out vec4 result;

// How far into the bevel this is along each axis of the face. A bevel narrower than a pixel is
// drawn wider and weaker, so that it does not sparkle.
vec3 bevel() {
    vec3 width = max(vec3(box.w), 1.5 * fwidth(local)) + 1e-9;
    vec3 depth = clamp(1.0 - (box.xyz - abs(local)) / width, 0.0, 1.0);
    return depth * (box.w / width) * (1.0 - abs(local_normal));
}

#ifdef FAST
const float filter_reach = 1.4; // In texels.

float filtered_shadow(vec3 at) {
    return textureLod(shadow_map, at, 0.0);
}
#else
const float filter_reach = 3.0;

// Nine bilinear taps, placed and weighted so that they add up to a tent five texels wide.
float filtered_shadow(vec3 at) {
    vec2 size = vec2(textureSize(shadow_map, 0));
    vec2 within = fract(at.xy * size + 0.5);
    vec2 weights[3] = vec2[](4.0 - 3.0 * within, vec2(7.0), 1.0 + 3.0 * within);
    vec2 offsets[3] = vec2[]((3.0 - 2.0 * within) / weights[0] - 2.0, (3.0 + within) / weights[1],
                             within / weights[2] + 2.0);
    float lit = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            vec2 offset = (vec2(offsets[x].x, offsets[y].y) - within) / size;
            lit += weights[x].x * weights[y].y *
                   textureLod(shadow_map, vec3(at.xy + offset, at.z), 0.0);
        }
    }
    return lit / 144.0;
}
#endif

// How much of the sun reaches this point. Looking from a little off the surface, the further the
// lower the sun, keeps a surface from shadowing itself. Shadows fade towards the map's edges.
float sunlight(vec3 normal) {
    float facing = dot(normal, sun_direction.xyz);
    float lift = sun_direction.w * (0.4 + filter_reach * sqrt(saturate(1.0 - facing * facing)));
    vec3 clip = (shadow_matrix * vec4(world + normal * lift, 1.0)).xyz;
    float lit = filtered_shadow(clip * 0.5 + vec3(0.5, 0.5, 0.5 - 2.0 / 65535.0));
    float edge = max(abs(clip.x), max(abs(clip.y), abs(clip.z)));
    return mix(1.0, lit, sun_color.w * saturate((1.0 - edge) * 10.0));
}

// Lambert and a GGX highlight, scaled so that white light on a white matt face gives 1.
vec3 reflected(vec3 normal, vec3 view, vec3 light, vec3 diffuse, vec3 specular) {
    vec3 between = light + view;
    between *= inversesqrt(dot(between, between) + 1e-9);
    float rough = max(surface.x * surface.x, 0.02);
    float aligned = saturate(dot(normal, between)), grazing = dot(light, between);
    float spread = aligned * aligned * (rough * rough - 1.0) + 1.0;
    float highlight =
        rough * rough / (spread * spread * max(0.1, grazing * grazing) * (4.0 * rough + 2.0));
    return (diffuse + specular * highlight) * saturate(dot(normal, light));
}

vec3 ambient(vec3 direction) {
    return mix(light_below.rgb, light_above.rgb, 0.5 + 0.5 * direction.y);
}

// The light from all around. A polished surface mirrors the sky, and a matt one a blur of it.
vec3 skylight(vec3 normal, vec3 view, vec3 diffuse, vec3 specular) {
#ifdef FAST
    return (diffuse + 1.3 * specular) * ambient(normal);
#else
    vec3 ray = reflect(-view, normal);
    float low = 1.0 - abs(ray.y);
    vec3 sharp = mix(ray.y > 0.0 ? zenith.rgb : ground.rgb, horizon.rgb, low * low * low);
    float grazing = 1.0 - saturate(dot(normal, view)), polish = 1.0 - surface.x;
    grazing *= grazing;
    vec3 strength = mix(specular, vec3(1.0), grazing * grazing * polish * polish);
    vec3 mirrored = mix(sharp * light_above.w, 1.3 * ambient(ray), surface.x);
    return diffuse * ambient(normal) + strength * mirrored;
#endif
}

vec3 lamplight(vec3 normal, vec3 view, vec3 diffuse, vec3 specular) {
    vec3 sum = vec3(0.0);
#ifdef LIGHTS
    int i = 0;
    do {
        vec4 place = light_place[i];
        vec3 towards = place.xyz - (place.w > 0.0 ? world : vec3(0.0));
        float squared = dot(towards, towards) + 1e-9;
        float away = squared * place.w * place.w, left = saturate(1.0 - away);
        sum += reflected(normal, view, towards * inversesqrt(squared), diffuse, specular) *
               light_color[i].rgb * (left * left / (1.0 + 8.0 * away));
    } while (++i < light_count.x);
#endif
    return sum;
}

void main() {
    vec3 edge = bevel();
    vec3 normal = normalize(rotate(turn, local_normal + sign(local) * edge));
    vec3 view = normalize(eye.xyz - world * eye.w);

    vec3 cell = floor(local / max(box.xyz, 1e-6) * 1.999);
    float chequer = fract((cell.x + cell.y + cell.z) * 0.5) * 2.0;
    vec3 albedo = mix(paint.rgb, vec3(0.9, 0.0, 0.9) * (0.04 + chequer), paint.a);
    float seam = max(edge.x, max(edge.y, edge.z));
    albedo *= 1.0 - 0.35 * seam * seam;
    vec3 diffuse = albedo * (1.0 - surface.y);
    vec3 specular = mix(vec3(0.04), albedo, surface.y);

    // Less of the sky reaches the foot of a thing, since it usually stands on something.
    float foot = 0.3 / (0.3 + max(world.y - surface.w, 0.0));
    float open = 1.0 - 0.5 * foot * (1.0 - saturate(normal.y));
    vec3 color = open * skylight(normal, view, diffuse, specular);
    color += reflected(normal, view, sun_direction.xyz, diffuse, specular) * sun_color.rgb *
             (sunlight(face_normal) * (0.6 + 0.4 * open));
    color += lamplight(normal, view, diffuse, specular);
    color = tone_map(color + albedo * (surface.z + 0.25 * paint.a));

    // Haze comes after tone mapping, since the sky that it fades into is shown as it was given.
    float far = distance(world, camera.xyz) * camera.w;
    float clear = 1.0 / (1.0 + far * far);
    result = to_display(mix(with_glow(horizon.rgb, -view), color, clear));
}
#endif
