// Rounded rectangles and glyphs. Both are distance fields, so their edges are smooth at any size.

VARYING vec2 point;      // In the atlas, or in pixels from a rectangle's centre.
flat VARYING vec4 form;  // A glyph's: sharpness, weight, 0, 1. A rectangle's: half size, radius, 0.
flat VARYING vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec4 corners; // Left, top, right and bottom, in pixels.
layout(location = 1) in vec4 points;  // What `point` is at those.
layout(location = 2) in vec4 quad_form;
layout(location = 3) in vec4 color;

uniform vec2 picture_size;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    point = mix(points.xy, points.zw, corner);
    form = quad_form;
    paint = color;
    vec2 at = mix(corners.xy, corners.zw, corner) / picture_size;
    gl_Position = vec4(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0);
}
#else
uniform sampler2D atlas;
out vec4 result;

void main() {
    float glyph = (textureLod(atlas, point, 0.0).r - 128.0 / 255.0 + form.y) * form.x;
    vec2 beyond = abs(point) - form.xy + form.z;
    float rectangle = form.z - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    result = vec4(paint.rgb, paint.a * saturate(0.5 + (form.w > 0.5 ? glyph : rectangle)));
}
#endif
