// Images, with IMAGE defined. Otherwise rounded rectangles and glyphs, which are both distance
// fields, so that their edges are smooth at any size.

VARYING vec2 point; // In the texture, or in pixels from a rectangle's centre.
// An image's: its region. A glyph's: weight, 0, 0, 1. A rectangle's: half size, radius, 0.
flat VARYING vec4 form;
flat VARYING vec2 edge; // Its sharpness, and the width of an outline. An image's x: a gamma.
flat VARYING vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec4 corners; // Left, top, right and bottom, in clip space.
layout(location = 1) in vec4 points;  // What `point` is at those.
layout(location = 2) in vec4 quad_form;
layout(location = 3) in vec2 quad_edge;
layout(location = 4) in vec4 color;

void main() {
    bvec2 is_far = bvec2(gl_VertexID & 1, gl_VertexID >> 1);
    point = mix(points.xy, points.zw, is_far);
    form = quad_form;
    edge = quad_edge;
    paint = color;
    gl_Position = vec4(mix(corners.xy, corners.zw, is_far), 0.0, 1.0);
}
#else
uniform sampler2D map0;
out vec4 result;

#ifdef IMAGE
void main() {
    // Far enough inside the region that its neighbours in a sheet do not show, in mipmaps either.
    vec2 across = dFdx(point), down = dFdy(point), size = vec2(textureSize(map0, 0));
    float texels = max(abs(across.x) * size.x, abs(down.y) * size.y);
    vec2 margin = min((texels > 1.01 ? texels : 0.5) / size, 0.5 * (form.zw - form.xy));
    vec4 texel = textureGrad(map0, clamp(point, form.xy + margin, form.zw - margin), across, down);
    result = paint * vec4(pow(max(texel.rgb, 1e-9), vec3(edge.x)), texel.a);
}
#else
void main() {
    float inside;
    if (form.w > 0.5) {
        inside = textureLod(map0, point, 0.0).r - 128.0 / 255.0 + form.x;
    } else {
        vec2 beyond = abs(point) - form.xy + form.z;
        inside = form.z - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    }
    float cover = saturate(0.5 + inside * edge.x);
    if (form.w < 0.5) {
        cover -= saturate(0.5 + (inside - edge.y) * edge.x);
        cover = edge.x < 1.0 ? cover * cover * (3.0 - 2.0 * cover) : cover;
    }
    result = vec4(paint.rgb, paint.a * cover);
}
#endif
#endif
