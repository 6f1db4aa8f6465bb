// The backdrop, on one triangle that covers the picture at the far plane.

VARYING vec3 direction;

#ifdef VERTEX
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    direction = ray_centre.xyz + corner.x * ray_right.xyz + corner.y * ray_up.xyz;
    gl_Position = vec4(corner, 1.0, 1.0);
}
#else
out vec4 result;

void main() {
    vec3 ray = normalize(direction);
    float low = 1.0 - abs(ray.y);
    float haze = low * low * low;
    // Blending square roots keeps the middle of the gradient from going grey.
    vec3 root = mix(sqrt(ray.y > 0.0 ? zenith.rgb : ground.rgb), sqrt(horizon.rgb),
                    ray.y > 0.0 ? haze * haze : haze);
    vec3 color = with_glow(root * root, ray);
    float off_sun = 1.0 - dot(ray, sun_direction.xyz);
    color += sun_glow.rgb * sun_glow.a * step(0.0, ray.y) * 0.0016 / (abs(off_sun) + 0.0002);
    result = to_display(color);
}
#endif
