// The shim over Jolt: making, moving and waking bodies.
#include "physics/jolt_state.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/StateRecorder.h>

using namespace JPH;
using namespace shim;

namespace {

// One body's saved state.
struct BodyState final : StateRecorder {
    char bytes[256];
    size_t written = 0, read = 0;

    void WriteBytes(const void *from, size_t size) override {
        memcpy(bytes + written, from, size);
        written += size;
    }

    void ReadBytes(void *to, size_t size) override {
        memcpy(to, bytes + read, size);
        read += size;
    }

    bool IsEOF() const override {
        return false;
    }

    bool IsFailed() const override {
        return false;
    }
};

} // namespace

// Jolt takes a position at the shape's origin, and adds the centre of mass with rounding. Only a
// saved state sets the centre itself, which is its first value.
static void set_center_exactly(rp_jolt *jolt, Body &body, rp_vec3 center) {
    if (body.GetShape()->GetCenterOfMass() == Vec3::sZero()) {
        return;
    }
    BodyState state;
    if (body.IsInBroadPhase()) {
        jolt->system.SaveBodyState(body, state);
        memcpy(state.bytes + sizeof(bool), &center, sizeof center); // After whether it is awake.
        jolt->system.RestoreBodyState(body, state);
    } else {
        body.SaveState(state);
        memcpy(state.bytes, &center, sizeof center);
        body.RestoreState(state);
    }
}

static Vec3 origin_of(const Shape *shape, const rp_body_motion *motion) {
    return to_jolt(motion->position) - to_jolt(motion->rotation) * shape->GetCenterOfMass();
}

static BodyCreationSettings settings_of(rp_jolt *jolt, uint32_t slot, const rp_body_config *body,
                                        const rp_body_motion *motion) {
    constexpr EMotionType types[] = {EMotionType::Static, EMotionType::Kinematic,
                                     EMotionType::Dynamic};
    const Shape *shape = shape_of(jolt->shapes, body);
    BodyCreationSettings settings(shape, origin_of(shape, motion), to_jolt(motion->rotation),
                                  types[body->body_type],
                                  body->body_type == RP_BODY_STATIC ? STATIC_LAYER : MOVING_LAYER);
    settings.mIsSensor = body->is_trigger;
    settings.mAllowedDOFs = freedom_of(body);
    settings.mMotionQuality =
        body->is_continuous ? EMotionQuality::LinearCast : EMotionQuality::Discrete;
    // So that it slides over the seams of a level made of tiles or triangles. It costs time, but
    // only in this body's contacts.
    settings.mEnhancedInternalEdgeRemoval = (body->is_2d && body->body_type == RP_BODY_DYNAMIC) ||
                                            (body->parts.key && has_mesh(jolt->shapes, body));
    settings.mCollisionGroup = CollisionGroup(&jolt->pair_filter, slot, 0);
    settings.mMaxLinearVelocity = RP_MAX_SPEED;
    settings.mMaxAngularVelocity = RP_MAX_ANGULAR_SPEED;
    settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = body->body_type == RP_BODY_DYNAMIC ? body->mass : 1;
    return settings;
}

void rp_jolt_tune(rp_jolt *jolt, uint32_t slot, const rp_body_config *body) {
    Body &target = *jolt->bodies[slot];
    target.SetUserData(uint64(body->layer) << 32 | body->mask);
    target.SetFriction(body->friction);
    target.SetRestitution(body->restitution);
    if (MotionProperties *motion = target.GetMotionPropertiesUnchecked()) {
        motion->SetLinearDamping(body->linear_damping);
        motion->SetAngularDamping(body->angular_damping);
        motion->SetGravityFactor(body->gravity_scale);
        target.SetAllowSleeping(to_jolt(body->own_velocity) == Vec3::sZero() &&
                                to_jolt(body->own_angular_velocity) == Vec3::sZero());
    }
}

void rp_jolt_put(rp_jolt *jolt, uint32_t slot, const rp_body_config *body,
                 const rp_body_motion *motion, bool awake) {
    BodyCreationSettings settings = settings_of(jolt, slot, body, motion);
    while (jolt->bodies.size() < slot) {
        BodyID filler(uint32(jolt->bodies.size()), 0);
        jolt->bodies.push_back(jolt->interface().CreateBodyWithID(filler, settings));
    }
    if (slot == jolt->bodies.size()) {
        jolt->bodies.push_back(nullptr);
    } else {
        rp_jolt_remove(jolt, slot);
        jolt->interface().DestroyBody(BodyID(jolt->bodies[slot]->GetID()));
    }
    BodyID id(slot, body->sequence);
    jolt->bodies[slot] = jolt->interface().CreateBodyWithID(id, settings);
    jolt->put_at.resize(jolt->bodies.size(), 0);
    jolt->put_at[slot] = ++jolt->puts;
    set_center_exactly(jolt, *jolt->bodies[slot], motion->position);
    rp_jolt_tune(jolt, slot, body);
    if (awake) {
        rp_jolt_set_velocity(jolt, slot, motion);
    }
    jolt->joining[awake].push_back(id);
}

void rp_jolt_flush(rp_jolt *jolt) {
    // A step frees the broad phase's nodes of removed bodies. While time stands still, this must.
    auto joining = uint32_t(jolt->joining[0].size() + jolt->joining[1].size());
    if (joining > 0 && jolt->added_since_step > jolt->system.GetMaxBodies() / 8) {
        jolt->system.OptimizeBroadPhase();
        jolt->added_since_step = 0;
    }
    jolt->added_since_step += joining;
    for (bool awake : {false, true}) {
        Array<BodyID> &ids = jolt->joining[awake];
        if (int count = int(ids.size())) {
            BodyInterface::AddState state = jolt->interface().AddBodiesPrepare(ids.data(), count);
            jolt->interface().AddBodiesFinalize(ids.data(), count, state,
                                                awake ? EActivation::Activate
                                                      : EActivation::DontActivate);
            ids.clear();
        }
    }
}

void rp_jolt_remove(rp_jolt *jolt, uint32_t slot) {
    if (jolt->bodies[slot]->IsInBroadPhase()) {
        jolt->interface().RemoveBody(jolt->bodies[slot]->GetID());
    }
}

void rp_jolt_set_pose(rp_jolt *jolt, uint32_t slot, const rp_body_motion *motion) {
    Body &body = *jolt->bodies[slot];
    jolt->interface().SetPositionAndRotation(body.GetID(), origin_of(body.GetShape(), motion),
                                             to_jolt(motion->rotation), EActivation::DontActivate);
    set_center_exactly(jolt, body, motion->position);
}

void rp_jolt_push(rp_jolt *jolt, uint32_t slot, rp_vec3 force, rp_vec3 torque) {
    if (Body &body = *jolt->bodies[slot]; body.IsActive()) {
        body.AddForce(to_jolt(force));
        body.AddTorque(to_jolt(torque));
    }
}

void rp_jolt_set_velocity(rp_jolt *jolt, uint32_t slot, const rp_body_motion *motion) {
    if (MotionProperties *target = jolt->bodies[slot]->GetMotionPropertiesUnchecked()) {
        target->SetLinearVelocity(to_jolt(motion->velocity));
        target->SetAngularVelocity(to_jolt(motion->angular_velocity));
    }
}

void rp_jolt_read(const rp_jolt *jolt, uint32_t slot, rp_body_motion *motion) {
    const Body &body = *jolt->bodies[slot];
    Quat rotation = body.GetRotation();
    motion->position = from_jolt(body.GetCenterOfMassPosition());
    motion->rotation = {rotation.GetX(), rotation.GetY(), rotation.GetZ(), rotation.GetW()};
    motion->velocity = from_jolt(body.GetLinearVelocity());
    motion->angular_velocity = from_jolt(body.GetAngularVelocity());
}

void rp_jolt_wake(rp_jolt *jolt, uint32_t slot) {
    if (!jolt->bodies[slot]->IsStatic()) {
        jolt->interface().ActivateBody(jolt->bodies[slot]->GetID());
    }
}

void rp_jolt_wake_near(rp_jolt *jolt, uint32_t slot) {
    // The broad phase's own bounds depend on its history, so each hit is checked again.
    struct Waker final : CollideShapeBodyCollector {
        rp_jolt *jolt = nullptr;
        AABox bounds;

        void AddHit(const BodyID &id) override {
            if (bounds.Overlaps(jolt->bodies[id.GetIndex()]->GetWorldSpaceBounds())) {
                rp_jolt_wake(jolt, id.GetIndex());
            }
        }
    } waker;
    waker.jolt = jolt;
    waker.bounds = bounds_near(*jolt->bodies[slot], 2 * NEAR);
    SpecifiedBroadPhaseLayerFilter moving(jolt->layers.GetBroadPhaseLayer(MOVING_LAYER));
    jolt->system.GetBroadPhaseQuery().CollideAABox(waker.bounds, waker, moving);
}

uint32_t rp_jolt_awake_count(const rp_jolt *jolt) {
    return jolt->system.GetNumActiveBodies(EBodyType::RigidBody);
}

void rp_jolt_sleep_all(rp_jolt *jolt) {
    const BodyID *awake = jolt->system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
    for (uint32_t count = rp_jolt_awake_count(jolt); count > 0; count--) {
        jolt->interface().DeactivateBody(BodyID(awake[count - 1]));
    }
}

void rp_jolt_add_awake(const rp_jolt *jolt, rp_slot_set *set) {
    const BodyID *awake = jolt->system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
    for (uint32_t i = 0, count = rp_jolt_awake_count(jolt); i < count; i++) {
        rp_slot_set_put(set, awake[i].GetIndex(), true);
    }
}
