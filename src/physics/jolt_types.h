// What the files of the shim over Jolt share. C++ only.
#pragma once

#include "physics/jolt.h"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

/// A body's index in it is its slot.
const JPH::PhysicsSystem &rp_jolt_system(const rp_jolt *jolt);

inline JPH::Vec3 to_jolt(rp_vec3 v) {
    return {v.x, v.y, v.z};
}

inline JPH::Quat to_jolt(rp_quat q) {
    return {q.x, q.y, q.z, q.w};
}

inline rp_vec3 from_jolt(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}
