// The rotation and transform functions that are too long to be inline. They work in doubles, so
// that no square of a float can overflow or vanish.
#include "reprise/vector.h"

#include "base/math/trigonometry.h"
#include "reprise/math.h"

/// Adding zero turns -0 into 0, which reads better in a scene file.
static float tidy(double x) {
    return (float)x + 0.0f;
}

static rp_quat make_quat(double x, double y, double z, double w) {
    return (rp_quat){tidy(x), tidy(y), tidy(z), tidy(w)};
}

static double length_of(double x, double y, double z, double w) {
    return rp_sqrt_f64((x * x + y * y) + (z * z + w * w));
}

static bool has_direction(double length) {
    return length > 0 && rp_is_finite_f64(length);
}

static rp_quat unit_quat(double x, double y, double z, double w) {
    double length = length_of(x, y, z, w);
    if (!has_direction(length)) {
        return rp_quat_identity();
    }
    return make_quat(x / length, y / length, z / length, w / length);
}

rp_quat rp_quat_normalize(rp_quat q) {
    return unit_quat(q.x, q.y, q.z, q.w);
}

rp_quat rp_quat_from_axis_angle(rp_vec3 axis, float radians) {
    double length = length_of(axis.x, axis.y, axis.z, 0);
    if (!has_direction(length) || !rp_is_finite(radians)) {
        return rp_quat_identity();
    }
    float sine, cosine;
    rp_sincos(radians / 2, &sine, &cosine);
    double factor = sine / length;
    return make_quat(axis.x * factor, axis.y * factor, axis.z * factor, cosine);
}

static rp_quat from_euler(double pitch, double yaw, double roll) {
    double sx, cx, sy, cy, sz, cz;
    rp_sincos_degrees(pitch / 2, &sx, &cx);
    rp_sincos_degrees(yaw / 2, &sy, &cy);
    rp_sincos_degrees(roll / 2, &sz, &cz);
    return unit_quat(cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz,
                     cy * cx * sz - sy * sx * cz, cy * cx * cz + sy * sx * sz);
}

rp_quat rp_quat_from_euler(rp_vec3 degrees) {
    return from_euler(degrees.x, degrees.y, degrees.z);
}

static double atan2_degrees(double y, double x) {
    return rp_atan2_f64(y, x) / RP_PI_F64 * 180;
}

/// Takes an angle from -360 to 360 into the range from just above -180 to 180.
static float wrap_degrees(double degrees) {
    float wrapped = tidy(degrees > 180 ? degrees - 360 : degrees < -180 ? degrees + 360 : degrees);
    return wrapped == -180 ? 180 : wrapped;
}

rp_vec3 rp_quat_to_euler(rp_quat q) {
    double x = q.x, y = q.y, z = q.z, w = q.w;
    if (!has_direction(length_of(x, y, z, w))) {
        return rp_vec3_make(0, 0, 0);
    }
    // The point (w + x, y - z) lies at half of yaw - roll, and (w - x, y + z) at half of yaw +
    // roll. Their lengths give the pitch. Unlike an arcsine, this stays accurate next to the poles.
    double half_difference = atan2_degrees(y - z, w + x);
    double half_sum = atan2_degrees(y + z, w - x);
    double up = length_of(w + x, y - z, 0, 0);
    double down = length_of(w - x, y + z, 0, 0);
    // At a pole one of the points is only the rounding error of the floats.
    const double pole = 0x1p-22;
    if (down <= pole * up) {
        return rp_vec3_make(90, wrap_degrees(2 * half_difference), 0);
    }
    if (up <= pole * down) {
        return rp_vec3_make(-90, wrap_degrees(2 * half_sum), 0);
    }
    return rp_vec3_make(tidy(atan2_degrees(2 * (w * x - y * z), up * down)),
                        wrap_degrees(half_sum + half_difference),
                        wrap_degrees(half_sum - half_difference));
}

rp_quat rp_quat_look(rp_vec3 direction) {
    if (!has_direction(length_of(direction.x, direction.y, direction.z, 0))) {
        return rp_quat_identity();
    }
    double level = length_of(direction.x, direction.z, 0, 0);
    double yaw = level > 0 ? atan2_degrees(tidy(-direction.x), -direction.z) : 0;
    return from_euler(atan2_degrees(direction.y, level), yaw, 0);
}

rp_quat rp_quat_slerp(rp_quat a, rp_quat b, float t) {
    double dot = ((double)a.x * b.x + (double)a.y * b.y) + ((double)a.z * b.z + (double)a.w * b.w);
    float angle = rp_acos((float)rp_min_f64(rp_abs_f64(dot), 1));
    // With no angle to divide, a straight line is the arc. The length is put right afterwards.
    double from = angle > 0 ? rp_sin((1 - t) * angle) : 1 - t;
    double to = angle > 0 ? rp_sin(t * angle) : t;
    if (dot < 0) {
        to = -to;
    }
    return unit_quat(from * a.x + to * b.x, from * a.y + to * b.y, from * a.z + to * b.z,
                     from * a.w + to * b.w);
}

static rp_vec3 divide(rp_vec3 a, rp_vec3 b) {
    return rp_vec3_make(a.x / b.x, a.y / b.y, a.z / b.z);
}

static bool is_finite(rp_vec3 v) {
    return rp_is_finite(v.x) && rp_is_finite(v.y) && rp_is_finite(v.z);
}

bool rp_transform_relative(rp_transform parent, rp_transform world, rp_transform *local) {
    rp_quat back = rp_quat_inverse(parent.rotation);
    rp_vec3 offset = rp_quat_rotate(back, rp_vec3_subtract(world.position, parent.position));
    rp_transform found = {
        divide(offset, parent.scale),
        rp_quat_normalize(rp_quat_multiply(back, world.rotation)),
        divide(world.scale, parent.scale),
    };
    if (!is_finite(found.position) || !is_finite(found.scale)) {
        return false;
    }
    *local = found;
    return true;
}
